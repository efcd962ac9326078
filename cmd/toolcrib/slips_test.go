//go:build unix

package main

import (
	"encoding/json/v2"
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
	"time"

	"toolcrib/internal/testenv"
	"toolcrib/web/api"
)

// says returns all that a command prints, whether or not it succeeds.
func (s *shell) says(args ...string) string {
	out, _ := s.command(args...).CombinedOutput()
	return string(out)
}

func TestASlipOnTheCommandLineShowsTheWay(t *testing.T) {
	s := newShell(t)
	for line, want := range map[string]string{
		"slect":                          "`toolcrib --help` lists",
		"toolsets set billing":           "toolsets list|create|replace|delete",
		"tools rollback get_order":       "Usage: toolcrib tools rollback <name> <version>",
		"tools list extra":               "`toolcrib tools list --help`",
		"keys create a --expires-in 1w":  "such as 30d",
		"keys create a --expires-in -1d": "--expires-in",
		"tools --url localhost:1":        "--url, or TOOLCRIB_URL",
	} {
		contains(t, s.fail(strings.Fields(line)...), want)
	}
	contains(t, s.run("help", "keys"), "keys create helpdesk")
	contains(t, s.run("version"), "toolcrib ")
}

func TestOnlySettingsComeFromTheEnvironment(t *testing.T) {
	s := newShell(t, "TOOLCRIB_MAX_TOKENS=1", "TOOLCRIB_PERMISSIONS=admin", "TOOLCRIB_DRY_RUN=true", "TOOLCRIB_VECTOR_SEARCH=")
	s.serve()
	s.run("import", s.file("t.yaml", "name: get_weather"))
	contains(t, s.run("select", "will", "it", "rain,", "or", "not?"), "get_weather")
	contains(t, s.says("keys", "create", "app"), "the permissions select.")
	contains(t, s.fail("select", "rain", "--tools", s.file("t.yaml", "name: a"), "--max-k", "1"), "--max-k")
	s.env = append(s.env, "TOOLCRIB_MAX_K=1")
	contains(t, s.fail("select", "rain", "--tools", s.file("t.yaml", "name: a")), "--max-k")
}

func TestThePrintedVariablesFindTheServer(t *testing.T) {
	s := newShell(t)
	env := slices.Concat(s.env, []string{"TOOLCRIB_DATA=" + t.TempDir()})
	export := regexp.MustCompile(`export .*`).FindString(s.serve().greeting)
	self, _ := os.Executable()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", export+`; "$0" keys --url "${TOOLCRIB_URL:?}/v1/"`, self)
	cmd.Env = env
	out, _ := cmd.CombinedOutput()
	contains(t, string(out), "admin,approve")
}

func TestGivingATeamItsKey(t *testing.T) {
	s := newShell(t)
	s.serve("--import", s.file("t.yaml", "[{name: a, namespace: orders}, {name: b, namespace: crm}]"))
	contains(t, s.says("toolsets", "create", "support"), "An empty filter matches nothing")
	if out := s.says("toolsets", "replace", "support", "--namespace", "orders,cmr"); !strings.Contains(out, "holds 1 tool\n") ||
		!strings.Contains(out, `namespace "cmr"`) || strings.Contains(out, `"orders"`) {
		t.Errorf("got %s", out)
	}

	var first api.Key
	if err := json.Unmarshal([]byte(s.run("keys", "create", "desk", "--toolset", "support", "--expires-in", "30d", "--json")), &first); err != nil {
		t.Fatal(err)
	}
	if days := first.ExpiresAt.Sub(first.CreatedAt).Round(time.Hour).Hours() / 24; days != 30 {
		t.Errorf("it lasts %v days", days)
	}
	contains(t, s.run("keys", "tools", "desk"), "orders")
	s.run("keys", "create", "desk")
	contains(t, s.fail("keys", "revoke", "desk"), "several keys", first.ID)
	s.run("keys", "revoke", first.ID)
	contains(t, s.run("keys", "tools", "desk"), "crm")
	if out := s.fail("keys", "revoke", first.Secret); strings.Contains(out, first.Secret) {
		t.Errorf("the secret is in %s", out)
	}
}

func TestAFailedCallSpeaksToAPerson(t *testing.T) {
	s := newShell(t)
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "who?", http.StatusUnauthorized) }))
	defer service.Close()
	server := s.serve()
	s.run("tools", "add", s.file("t.json", fmt.Sprintf(`{"name":"look","http":{"method":"GET","url":%q}}`, service.URL)))
	out := s.fail("call", "look")
	if contains(t, out, "Error (auth)", "who?", "sources credential"); strings.Contains(out, "tell the user") {
		t.Errorf("a model's advice is in %s", out)
	}
	contains(t, s.fail("sources", "credential", "custom"), "standard input")
	contains(t, s.fail("sources", "set", "custom"), "--base-url")
	server.stop(t) // which writes the events
	s.serve()
	contains(t, s.run("events"), " admin ")
	contains(t, s.says("events", "lok"), "None found")
}

func TestARefusedCopyLeavesNothing(t *testing.T) {
	s := newShell(t)
	other, target := filepath.Dir(s.file("toolcrib.db", "")), filepath.Join(t.TempDir(), "backup")
	contains(t, s.fail("copy", other, target), "not a Toolcrib database")
	contains(t, s.fail("copy", other, target+"/postgress://127.0.0.1/db"), "should look like postgres://")
	t.Run("from Postgres", func(t *testing.T) {
		contains(t, s.says("copy", testenv.Postgres(t), target), "not a Toolcrib database")
	})
	if _, err := os.Stat(target); err == nil {
		t.Error("a folder was left")
	}
}
