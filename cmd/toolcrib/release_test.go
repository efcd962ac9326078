//go:build unix

package main

import (
	"bufio"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"toolcrib/internal/testenv"
)

func TestEveryCommandShowsAnExample(t *testing.T) {
	var help strings.Builder
	parser := kong.Must(&commands{}, kong.Vars{"data": "", "listen": ""}, kong.Writers(&help, &help), kong.Exit(func(int) {}))
	var check func(*kong.Node, []string)
	check = func(node *kong.Node, path []string) {
		help.Reset()
		_, _ = parser.Parse(append(path, "--help")) // it goes on past the help, and may miss arguments
		if !regexp.MustCompile(`(?s)\nExample.*toolcrib `).MatchString(help.String()) {
			t.Errorf("%q has no example:\n%s", path, &help)
		}
		for _, child := range node.Children {
			check(child, append(path, child.Name))
		}
	}
	check(parser.Model.Node, nil)
}

// script runs shell commands in a folder, and returns what they print.
func script(t *testing.T, dir, commands string, env ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", commands)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", commands, err, out)
	}
	return string(out)
}

func TestAnInstalledCopyRunsTheMainJobOffline(t *testing.T) {
	t.Parallel()
	model := os.Getenv("TOOLCRIB_TEST_MODEL_FOLDER")
	if model == "" {
		testenv.Missing(t, "needs a model's files: run .ci/deploy DIR, and set TOOLCRIB_TEST_MODEL_FOLDER to DIR/minilm")
	}
	hub := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("the hub was asked for %s", r.URL) }))
	defer hub.Close()

	// Each leaves the program and the examples in the folder "installed".
	for name, install := range map[string]string{
		"from an archive": `DIST=. "$ROOT/scripts/release" ` + runtime.GOOS + "/" + runtime.GOARCH + `
			shasum -c SHA256SUMS; mkdir installed; tar -xzf toolcrib_v*.tar.gz -C installed --strip-components 1`,
		"from a clone": `git clone -q "file://$ROOT" installed; cd installed; GOBIN=$PWD go install -buildvcs=true ./cmd/toolcrib`,
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			script(t, dir, install, "ROOT="+testenv.Root(), "GOFLAGS=-trimpath", "CGO_ENABLED=0") // so that both share one compilation
			dir = filepath.Join(dir, "installed")
			contains(t, script(t, dir, "./toolcrib --version"), "toolcrib v")

			home := "HOME=" + t.TempDir()
			server := exec.CommandContext(t.Context(), "./toolcrib", "serve", "--listen", "127.0.0.1:0", "--import", "examples/tools")
			server.Dir, server.Stderr = dir, t.Output()
			server.Env = []string{home, "HF_ENDPOINT=" + hub.URL, "TOOLCRIB_EMBEDDING_MODEL=" + model}
			out, _ := server.StdoutPipe()
			if err := server.Start(); err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = server.Wait() })
			greeting, _ := bufio.NewReader(out).ReadString('\n')
			_, url, started := strings.Cut(strings.TrimSpace(greeting), " at ")
			if !started {
				t.Fatal("the server did not start")
			}
			contains(t, script(t, dir, `./toolcrib select "the customer wants their money back" --k 3`, home, "TOOLCRIB_URL="+url), "refund_payment")
		})
	}
}
