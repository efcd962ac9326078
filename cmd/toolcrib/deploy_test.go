//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"toolcrib/internal/testenv"
	"toolcrib/toolcall"
)

var composeSecrets = []string{
	"POSTGRES_PASSWORD=p@ss/word", "TOOLCRIB_ADMIN_KEY=a-long-enough-admin-key", "TOOLCRIB_MASTER_KEY=a-long-enough-master-key", "GRAFANA_PASSWORD=graphs",
}

// composeConfig resolves the compose file with these variables and no others.
func composeConfig(t *testing.T, env []string) ([]byte, error) {
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "docker-compose"), "--env-file", os.DevNull, "--profile", "monitoring", "config", "--format", "json")
	cmd.Dir, cmd.Env = testenv.Root(), env
	return cmd.CombinedOutput()
}

// findIn returns what a pattern's group matches in files of the repository. Each file must match.
func findIn(t *testing.T, pattern string, files ...string) (found []string) {
	t.Helper()
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(testenv.Root(), file))
		inFile := matches(pattern, string(text))
		if len(inFile) == 0 {
			t.Fatalf("no %s in %s (%v)", pattern, file, err)
		}
		found = append(found, inFile...)
	}
	return found
}

// get returns the body of a reply that succeeds.
func (p *process) get(t *testing.T, path, key string) string {
	t.Helper()
	var body strings.Builder
	c := client{http: http.DefaultClient, url: p.url, key: strings.TrimSpace(key)}
	if err := c.call(t.Context(), http.MethodGet, path, nil, &body); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return body.String()
}

func TestComposeHasNoDefaultSecret(t *testing.T) {
	for i, secret := range composeSecrets {
		name, _, _ := strings.Cut(secret, "=")
		out, err := composeConfig(t, slices.Delete(slices.Clone(composeSecrets), i, i+1))
		if err == nil || !strings.Contains(string(out), name) {
			t.Errorf("without %s: %v\n%s", name, err, out)
		}
	}
}

func TestReplicasRunWithTheComposeSettings(t *testing.T) {
	out, err := composeConfig(t, composeSecrets)
	var config struct {
		Services map[string]struct{ Environment map[string]string }
	}
	if err != nil || json.Unmarshal(out, &config) != nil {
		t.Fatalf("%v: %s", err, out)
	}
	env := config.Services["toolcrib"].Environment
	database, err := url.Parse(env["TOOLCRIB_DATABASE_URL"])
	if err != nil {
		t.Fatal(err)
	}
	given := map[string]string{"POSTGRES_USER": database.User.Username(), "POSTGRES_DB": database.Path[1:], "POSTGRES_PASSWORD": env["PGPASSWORD"]}
	if want := config.Services[database.Host].Environment; !reflect.DeepEqual(given, want) {
		t.Errorf("the server is given %v, and its database %v", given, want)
	}

	s := newShell(t)
	env["TOOLCRIB_DATABASE_URL"] = testenv.Postgres(t)
	for name, value := range env {
		s.env = append(s.env, name+"="+value)
	}
	s.serve("--import", "examples/tools")
	second := s.serve()
	contains(t, s.run("select", "the customer wants their money back"), "refund_payment")
	for _, probe := range findIn(t, `(?:8750|httpGet: \{path: )(/\w+)`, "Dockerfile", "deploy/kubernetes.yaml") {
		second.get(t, probe, "")
	}
	help := s.run("serve", "--help")
	for _, name := range findIn(t, `(?m)(?:ENV|name:|^ +) (TOOLCRIB_\w+)`, "Dockerfile", "docker-compose.yml", "deploy/kubernetes.yaml") {
		contains(t, help, "$"+name+")")
	}
	if _, err := os.Stat(s.data); err == nil {
		t.Error("a server kept something that other replicas would lack")
	}
}

func TestPromtoolAcceptsTheRules(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "promtool")
	script(t, filepath.Join(testenv.Root(), "deploy", "prometheus"),
		"promtool check config --syntax-only prometheus.yml; promtool check rules rules.yml; promtool test rules rules_test.yml")
}

const dashboardFile, rulesFile = "deploy/grafana/dashboards/toolcrib.json", "deploy/prometheus/rules.yml"

func TestPromtoolAcceptsTheDashboardsQueries(t *testing.T) {
	testenv.Program(t, "promtool")
	if text := findIn(t, `(?s)(.+)`, dashboardFile)[0]; !json.Valid([]byte(text)) {
		t.Error("the dashboard is not JSON")
	}
	rules := "groups:\n- name: dashboard\n  rules:\n"
	for i, query := range findIn(t, `"expr": ("(?:[^"\\]|\\.)+")`, dashboardFile) {
		rules += fmt.Sprintf("  - {record: query%d, expr: %s}\n", i, regexp.MustCompile(`\$__\w+`).ReplaceAllString(query, "5m"))
	}
	script(t, t.TempDir(), `printf %s "$RULES" >rules.yml; promtool check rules rules.yml`, "RULES="+rules)
}

func TestMonitoringNamesOnlyWhatAServerReports(t *testing.T) {
	s := newShell(t)
	var attempts atomic.Int32
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if attempts.Add(1) == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		fmt.Fprint(w, strings.Repeat("A long report. ", 2000))
	}))
	defer upstream.Close()
	server := s.serve()
	document := `{"openapi":"3.0.3","info":{"title":"Reports","version":"1"},"paths":{"/report":{"get":{"operationId":"get_report"}}}}`
	s.run("import", s.file("reports.json", document), "--base-url", upstream.URL)
	s.run("select", "a report")
	s.run("call", "get_report") // retried and cut, since a series appears with its first sample

	metrics := server.get(t, "/metrics", s.run("keys", "create", "prometheus", "--permissions", "metrics"))
	for _, name := range findIn(t, `[^:\w]((?:toolcrib|process|go)_\w+)`, rulesFile, dashboardFile) {
		contains(t, metrics, "\n"+name)
	}
	contains(t, metrics, findIn(t, `route=\\"([^\\]+)`, dashboardFile)...)
	category, _ := reflect.TypeFor[toolcall.Error]().FieldByName("Category")
	for _, outcomes := range findIn(t, `outcome=~?"(.+?)"`, rulesFile) {
		contains(t, category.Tag.Get("enum"), strings.Split(outcomes, "|")...)
	}
}
