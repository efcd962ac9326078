//go:build unix

package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"toolcrib/agentloop/model/modeltest"
	"toolcrib/internal/testenv"
	"toolcrib/router/encoder/encodertest"
)

// manual returns the text of each page, by its path from the repository's root.
func manual(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))
	pages := map[string]string{}
	for _, path := range append(paths, filepath.Join(testenv.Root(), "README.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		name, _ := filepath.Rel(testenv.Root(), path)
		pages[name] = string(text)
	}
	return pages
}

func matches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func codeBlocks(page, language string) []string {
	return matches("(?s)```"+language+"\n(.*?)```", page)
}

// asToolcrib stands for the installed program. A server that an example starts is stopped once it greets.
const asToolcrib = `toolcrib() {
	[ "$1" = serve ] || { "$SELF" "$@"; return; }
	rm -f greeting; mkfifo greeting
	"$SELF" "$@" --listen 127.0.0.1:0 --data "$(mktemp -d data.XXXX)" >greeting &
	read -r <greeting
	kill $! && wait $! || true
}
`

// Each page's commands run in order, on a server that has the example tools. Those of other
// programs, such as docker, are left out.
func TestTheManualsCommandsWork(t *testing.T) {
	for name, page := range manual(t) {
		blocks := strings.ReplaceAll(strings.Join(codeBlocks(page, "sh"), ""), "go run ./cmd/toolcrib", "toolcrib")
		commands := strings.Join(matches(`(?m)^((?:export|curl|(?:\w+=\S+ )*toolcrib) .*)`, strings.ReplaceAll(blocks, "\\\n", "")), "\n")
		if commands == "" || name == "docs/backup.md" || name == "docs/deploying.md" { // they have tests of their own
			continue
		}
		t.Run(name, func(t *testing.T) {
			bash, s := testenv.Program(t, "bash"), newShell(t, "TOOLCRIB_ADMIN_KEY=secret", "TOOLCRIB_KEY=secret")
			if strings.Contains(commands, "curl ") {
				testenv.Program(t, "curl")
			}
			if strings.Contains(commands, "$DATABASE_URL") {
				s.env = append(s.env, "DATABASE_URL="+testenv.Postgres(t))
			}
			model := modeltest.Serve(t, "chat", modeltest.Reply{Text: "Done."}).URL
			s.serve("--import", "examples/tools", "--model", "m", "--model-url", model)
			commands = s.standIns(commands, model)
			for _, host := range matches(`://([^/:\s]+)`, commands) {
				if host != "127.0.0.1" {
					t.Fatalf("%s needs a stand-in", host)
				}
			}
			self, _ := os.Executable()
			cmd := exec.CommandContext(t.Context(), bash, "-euc", asToolcrib+"set -x\n"+commands)
			cmd.Dir, cmd.Env = readersFolder(t, page), slices.Concat(s.env, []string{"SELF=" + self})
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v, at the end of:\n%s", err, out[max(0, len(out)-2000):])
			}
		})
	}
}

// standIns replaces what only a reader has: their services, and the ids that they were given.
func (s *shell) standIns(commands, model string) string {
	waitingCall := func() string {
		service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "done") }))
		s.t.Cleanup(service.Close)
		name := fmt.Sprint("wipe_", service.URL[len("http://127.0.0.1:"):])
		s.run("tools", "add", s.file("t.json", fmt.Sprintf(`{"name":%q,"http":{"method":"DELETE","url":%q}}`, name, service.URL)))
		key := strings.TrimSpace(s.run("keys", "create", name, "--permissions", "call"))
		out, _ := s.command("call", name, "{}", "--key", key, "--json").Output()
		return matches(`"id": "(\S+)"`, string(out))[0]
	}
	embeddings := func() string { return encodertest.Endpoint(s.t, "", 1).URL }
	for pattern, standIn := range map[string]func() string{
		`CALL_ID`:              waitingCall,
		`https://\S+/mcp`:      func() string { return mcpFixture(s.t) },
		`intfloat/e5-small-v2`: func() string { return "e5-small-v2 --endpoint " + embeddings() },
		`EMBEDDING_URL=\S+`:    func() string { return "EMBEDDING_URL=" + embeddings() },
		`MODEL_URL=\S+`:        func() string { return "MODEL_URL=" + model },
		`--base-url \S+`:       func() string { return "--base-url http://127.0.0.1:1" },
	} {
		commands = regexp.MustCompile(pattern).ReplaceAllStringFunc(commands, func(string) string { return standIn() })
	}
	return commands
}

// readersFolder has the examples, an API's document, and each file that a page shows below its name.
func readersFolder(t *testing.T, page string) string {
	dir := t.TempDir()
	files := map[string]string{"openapi.yaml": `{openapi: 3.0.0, servers: [{url: "http://127.0.0.1:1"}], paths: {/invoices: {get: {summary: List invoices}}}}`}
	for _, shown := range regexp.MustCompile("(?s)`(\\w+\\.\\w+)`:\n\n```\\w+\n(.*?)```").FindAllStringSubmatch(page, -1) {
		files[shown[1]] = shown[2]
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(filepath.Join(testenv.Root(), "examples"), filepath.Join(dir, "examples")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// A reader has imported the example tools, so those sources' names are taken.
func TestTheManualsMCPServersHaveFreeNames(t *testing.T) {
	names := matches(`"(\w+)": \{"(?:command|url)"`, manual(t)["docs/mcp-servers.md"])
	if len(names) == 0 {
		t.Fatal("the page configures no server")
	}
	for _, name := range names {
		if taken, _ := filepath.Glob(filepath.Join(testenv.Root(), "examples", "tools", name+".*")); taken != nil {
			t.Errorf("%s is also an example's source", name)
		}
	}
}

func TestTheManualsProgramsWork(t *testing.T) {
	for _, tt := range []struct{ page, language, installed string }{
		{"docs/clients.md", "python", "venv/bin/python"},
		{"docs/openai.md", "python", "venv/bin/python"},
		{"docs/clients.md", "ts", "typescript/examples"},
	} {
		t.Run(tt.page+" "+tt.language, func(t *testing.T) {
			installed, s := installedClient(t, tt.installed), newShell(t)
			program := strings.ReplaceAll(codeBlocks(manual(t)[tt.page], tt.language)[0], "http://127.0.0.1:8750", serveClients(s))
			command := []string{installed, "-c", program}
			if tt.language == "ts" { // it imports from the folder that it is run in
				command = []string{"sh", "-c", `cd "$0" && exec node --input-type=module-typescript -e "$1"`, installed, program}
			}
			contains(t, s.runClient(nil, command[0], command[1:]...), "Booked.")
		})
	}
}

func TestTheManualsLinksLead(t *testing.T) {
	pages := manual(t)
	for name, page := range pages {
		for _, link := range matches(`\]\(([^):]+)\)`, page) {
			file, anchor, _ := strings.Cut(link, "#")
			target := filepath.Join(filepath.Dir(name), file)
			if file == "" {
				target = name
			}
			_, err := os.Stat(filepath.Join(testenv.Root(), target))
			found := slices.ContainsFunc(matches(`(?m)^#+ (.*)`, pages[target]), func(heading string) bool {
				return anchor == strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
			})
			if err != nil || anchor != "" && !found {
				t.Errorf("%s: %s leads nowhere", name, link)
			}
		}
		if name != "README.md" && !strings.Contains(pages["README.md"], "("+name+")") {
			t.Errorf("the README does not list %s", name)
		}
	}
}
