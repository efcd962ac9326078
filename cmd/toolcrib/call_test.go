//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"toolcrib/internal/testenv"
)

func TestGiteaFromItsOwnDocument(t *testing.T) {
	s := newShell(t)
	url, token := testenv.Gitea(t)
	s.serve()
	contains(t, s.run("import", url+"/swagger.v1.json", "--source", "gitea", "--base-url", url), "0 skipped")
	contains(t, s.run("select", "create a repository for the current user"), "createCurrentUserRepo")
	contains(t, s.fail("call", "createCurrentUserRepo", `{"name":"notes"}`), "Error (auth)")

	set := s.command("sources", "credential", "gitea")
	set.Stdin = strings.NewReader(token + "\n")
	if out, err := set.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	owner := regexp.MustCompile(`"full_name":"(\w+)/notes"`).FindStringSubmatch(s.run("call", "createCurrentUserRepo", `{"name":"notes","private":"true"}`))[1]
	repo := fmt.Sprintf(`{"owner":%q,"repo":"notes"}`, owner)
	contains(t, s.run("call", "repoGet", repo), `"private":true`)

	id := regexp.MustCompile(`call_\w+`).FindString(s.run("call", "repoDelete", repo, "--json"))
	contains(t, s.fail("approvals", "approve", id), "never approves its own")
	s.run("approvals", "approve", id, "--key", strings.TrimSpace(s.run("keys", "create", "boss", "--permissions", "approve")))
	contains(t, s.fail("call", "repoGet", repo), "Error (not_found)")
	contains(t, s.run("events", "--failed"), "not_found", "auth")
	contains(t, s.run("sources", "set", "gitea", "--base-url", "http://127.0.0.1:1", "--json"), `"base_url"`)
	contains(t, s.run("audit", "gitea"), "credentials are dropped")
}

func TestMCPServersAndBuiltinTools(t *testing.T) {
	s := newShell(t)
	note := s.file("note.txt", "Buy milk.")
	folder, _ := filepath.EvalSymlinks(filepath.Dir(note))
	config := fmt.Sprintf(`{"mcpServers":{"files":{"command":%q,"args":[%q]}}}`, testenv.Program(t, "mcp-server-filesystem"), folder)
	server := s.serve("--mcp-config", s.file("mcp.json", config), "--files-root", folder)
	contains(t, s.run("sources"), "healthy", "builtin")
	contains(t, s.run("call", "read_text_file", fmt.Sprintf(`{"path":%q}`, filepath.Join(folder, "note.txt"))), "Buy milk.")
	contains(t, s.run("call", "read_file", `{"path":"note.txt"}`), "Buy milk.")
	if err := os.Symlink(s.file("outside.txt", "Secret."), filepath.Join(folder, "link.txt")); err != nil {
		t.Fatal(err)
	}
	contains(t, s.fail("call", "read_file", `{"path":"link.txt"}`), "Error (sandbox)")
	server.stop(t)

	s.serve()
	contains(t, s.run("events"), "sandbox") // they were written at shutdown
	contains(t, s.fail("call", "list_dir"), "unknown_tool")
}
