//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"toolcrib/internal/testenv"
	"toolcrib/router/encoder/encodertest"
	"toolcrib/router/eval"
)

// The tests run this binary as toolcrib, so that they cover flags, signals and exit codes.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_TOOLCRIB") != "" {
		main()
		return
	}
	_ = flag.Set("test.parallel", "6") // many mostly wait; the command line can still override it
	os.Exit(m.Run())
}

// A shell runs commands from the repository's root, with a data folder of its own.
type shell struct {
	t    *testing.T
	data string
	env  []string
}

func newShell(t *testing.T, env ...string) *shell {
	t.Parallel()
	encodertest.Open(t) // skip without the model
	data := filepath.Join(t.TempDir(), "it's data")
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "TOOLCRIB_") })
	return &shell{t, data, slices.Concat(inherited, []string{"RUN_AS_TOOLCRIB=1", "TOOLCRIB_DATA=" + data, "GORACE=atexit_sleep_ms=0"}, env)}
}

func (s *shell) command(args ...string) *exec.Cmd {
	self, _ := os.Executable()
	cmd := exec.CommandContext(s.t.Context(), self, args...)
	cmd.Dir, cmd.Env = testenv.Root(), s.env
	return cmd
}

// run returns the standard output of a command that succeeds.
func (s *shell) run(args ...string) string {
	s.t.Helper()
	out, err := s.command(args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		s.t.Fatalf("%q: %v: %s", args, err, exit.Stderr)
	}
	return string(out)
}

// fail returns the standard error of a command that fails.
func (s *shell) fail(args ...string) string {
	s.t.Helper()
	out, err := s.command(args...).Output()
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok {
		s.t.Fatalf("%q succeeded: %s", args, out)
	}
	return string(exit.Stderr)
}

func (s *shell) file(name, content string) string {
	path := filepath.Join(s.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		s.t.Fatal(err)
	}
	return path
}

type process struct {
	*exec.Cmd
	url, greeting string
}

// serve starts a server, and points the shell's later commands at it.
func (s *shell) serve(args ...string) *process {
	s.t.Helper()
	p := &process{Cmd: s.command(append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)}
	p.Stderr = s.t.Output()
	out, _ := p.StdoutPipe()
	if err := p.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = p.Wait() })
	for lines := bufio.NewScanner(out); !strings.Contains(p.greeting, " -d "); p.greeting += lines.Text() + "\n" {
		if !lines.Scan() {
			s.t.Fatal("the server did not start")
		}
	}
	p.url = regexp.MustCompile(`http://\S+`).FindString(p.greeting)
	s.env = append(s.env, "TOOLCRIB_URL="+p.url)
	return p
}

func (p *process) stop(t *testing.T) {
	t.Helper()
	if err := errors.Join(p.Process.Signal(syscall.SIGTERM), p.Wait()); err != nil {
		t.Fatal(err)
	}
}

func contains(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%.2000s", want, got)
		}
	}
}

func TestTheMainJob(t *testing.T) {
	for _, database := range []string{"sqlite", "postgres", "pgvector"} {
		t.Run(database, func(t *testing.T) {
			s := newShell(t)
			if database == "pgvector" {
				s.env = append(s.env, "TOOLCRIB_VECTOR_SEARCH=pgvector")
				contains(t, s.fail("serve"), "needs Postgres")
			}
			if database != "sqlite" {
				s.env = append(s.env, "TOOLCRIB_DATABASE_URL="+testenv.Postgres(t))
			}
			server := s.serve("--import", "examples/tools")
			if info, err := os.Stat(adminKeyFile(s.data)); err != nil || info.Mode().Perm() != 0o600 {
				t.Errorf("the admin key's file: %v, %v", info, err)
			}
			before := s.run("select", "the customer wants their money back", "--json")
			contains(t, before, "refund")
			server.stop(t)

			s.serve("--import", "examples/tools")
			if after := s.run("select", "the customer wants their money back", "--json"); after != before {
				t.Errorf("after a restart:\n%s\nbefore:\n%s", after, before)
			}
		})
	}
}

func TestThePrintedRequestWorksAsPasted(t *testing.T) {
	testenv.Program(t, "curl")
	_, request, _ := strings.Cut(newShell(t).serve("--import", "examples/tools").greeting, "needs:")
	out, err := exec.CommandContext(t.Context(), "sh", "-c", request).Output()
	if err != nil {
		t.Fatal(err)
	}
	contains(t, string(out), `"matches"`, "refund")
}

func TestImportCommand(t *testing.T) {
	s := newShell(t)
	contains(t, s.fail("select", "anything"), "toolcrib serve")
	s.serve()
	file := s.file("Billing.JSONL", `{"name":"pay_invoice"}`+"\n"+`{"description":"nameless"}`)
	contains(t, s.run("import", file, "--dry-run"), "Billing (dry run): 1 added", "added pay_invoice")
	contains(t, s.run("import", filepath.Dir(file)), "Billing: 1 added", "1 skipped")
	contains(t, s.run("import", file, "--json"), `"unchanged": 1`)
	contains(t, s.fail("import", s.file("bad.json", "[\n{\"name\": }]")), "bad.json", "line 2")
	contains(t, s.fail("import", file, "--key", "wrong"), "unknown or revoked")
	contains(t, s.run("select", "settle the bill", "--format", "anthropic"), `"input_schema"`)
}

func TestFilesOfOneNameAreSeparateSources(t *testing.T) {
	s := newShell(t)
	a, b := s.file("tools.json", `{"name":"a"}`), s.file("tools.json", `{"name":"a","description":"Another."}`)
	contains(t, s.serve("--import", a, "--import", b).greeting, "serving 2 tools")
}

func TestTheSavedKeyGoesOnlyToTheLocalServer(t *testing.T) {
	_, err := (&remote{URL: "https://tools.example"}).client()
	contains(t, fmt.Sprint(err), "set TOOLCRIB_KEY to a key for tools.example")
}

func TestAModelIsNotHandedTheSavedKey(t *testing.T) {
	s := newShell(t)
	s.serve()
	contains(t, s.fail("mcp"), "set TOOLCRIB_KEY")
}

func TestEvalNeedsNoServer(t *testing.T) {
	s := newShell(t)
	var report eval.Report
	if err := json.Unmarshal([]byte(s.run("eval", "--queries", "examples/queries.jsonl", "--tools", "examples/tools", "--json")), &report); err != nil {
		t.Fatal(err)
	}
	if report.RecallAt10 < 0.75 || report.TokensSaved < 0.7 {
		t.Errorf("got %+v", report)
	}
	queries := s.file("q.jsonl", `{"query":"say hi","tools":["wave"]}`)
	contains(t, s.run("eval", "--queries", queries, "--tools", s.file("t.yaml", "name: greet")), "0.0%", "missing: wave", "found:   greet")
	if _, err := os.Stat(s.data); err == nil {
		t.Error("a data folder was made")
	}
}

func TestShutdownFinishesRequests(t *testing.T) {
	s := newShell(t, "TOOLCRIB_ADMIN_KEY=secret")
	server := s.serve()
	body, upload := io.Pipe()
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, server.url+"/v1/imports", body)
	req.Header.Set("Authorization", "Bearer secret")
	req.Header.Set("Expect", "100-continue") // the body is not read until the handler has begun
	go func() {
		fmt.Fprint(upload, `{"name":`)
		_ = server.Process.Signal(syscall.SIGTERM)
		fmt.Fprint(upload, `"late"}`)
		upload.Close()
	}()
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	if err := server.Wait(); err != nil || resp.StatusCode != http.StatusOK {
		t.Fatalf("got %s and exit %v", resp.Status, err)
	}
	contains(t, s.serve().greeting, "serving 1 tool")
}

func TestAnEndpointThatGoesDown(t *testing.T) {
	endpoint := encodertest.Endpoint(t, "", 1)
	s := newShell(t, "TOOLCRIB_EMBEDDING_URL="+endpoint.URL+"/v1", "TOOLCRIB_EMBEDDING_MODEL=remote")
	server := s.serve("--import", s.file("t.yaml", "[{name: get_weather}, {name: play_music}]"))
	if out := s.run("select", "will it rain?", "-k1", "--json"); strings.Contains(out, "degraded") || !strings.Contains(out, "get_weather") {
		t.Errorf("got %s", out)
	}
	endpoint.Close()
	server.stop(t)
	s.serve()
	contains(t, s.run("select", "some music", "-k1", "--json"), `"degraded": true`, "play_music")
}
