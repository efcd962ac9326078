package main

import (
	"encoding/json"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
)

// interfaces prints the median time of each feature through each way in, on both databases.
func interfaces() {
	titles, t := []string{"p50, ms"}, table{cells: map[string][]float64{}}
	for _, tools := range []int{1000, 30_000} {
		eachDatabase(func(d database) {
			titles = append(titles, d.title+", "+thousands(tools))
			d.grow(tools)
			upstream := httptest.NewServer(&script{tool: "timed_read", calls: 1})
			defer upstream.Close()
			s := d.serve("TOOLCRIB_MODEL=scripted", "TOOLCRIB_MODEL_URL="+upstream.URL+"/v1")
			defer s.stop()
			s.post("/v1/imports?source=timed&base_url="+upstream.URL, []byte(timedTools))
			t.selections(s)
			t.callsAndRuns(s)
			t.clients(s)
			t.upkeep(s)
		})
	}
	t.print(titles)
}

const timedTools = `{"openapi":"3.0.0","paths":{"/orders/{id}":{"parameters":[{"name":"id","in":"path","schema":{"type":"integer"}}],
	"get":{"operationId":"timed_read"},"post":{"operationId":"timed_write"}}}}`

// A table gathers its cells column by column.
type table struct {
	rows  []string
	cells map[string][]float64
}

func (t *table) add(title string, ms ...float64) {
	if t.cells[title] == nil {
		t.rows = append(t.rows, title)
	}
	t.cells[title] = append(t.cells[title], ms...)
}

func (t *table) print(titles []string) {
	header(titles...)
	for _, title := range t.rows {
		row(title, "%.1f", t.cells[title]...)
	}
}

// expect returns a step that posts a body, and stops the benchmark unless the reply has some text.
func (s *server) expect(text, path string, body func() any) func() {
	return func() {
		if reply := s.post(path, must(json.Marshal(body()))); !strings.Contains(string(reply), text) {
			log.Panicf("%s: %s", path, reply)
		}
	}
}

type object = map[string]any

func fixed(body any) func() any { return func() any { return body } }

func rpc(method string, params object) object {
	return object{"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
}

func (s *server) clientEnv() []string {
	return []string{"TOOLCRIB_URL=" + s.url, "TOOLCRIB_KEY=" + adminKey, "PYTHONDONTWRITEBYTECODE=1"}
}

func (s *server) cli(args ...string) { output(s.clientEnv(), binary, args...) }

func (t *table) selections(s *server) {
	selects := func(body func() any) func() { return s.expect("matches", "/v1/select", body) }
	t.add("Select: REST", median(100, selects(func() any { return object{"query": neverSeen()} })))
	t.add("… with `k` 100", median(50, selects(func() any { return object{"query": neverSeen(), "k": 100} })))
	t.add("… with a paste of 100 KB", median(20, selects(func() any {
		var paste strings.Builder
		for paste.Len() < 100_000 {
			paste.WriteString(neverSeen() + "\n")
		}
		return object{"query": paste.String()}
	})))
	var messages []object
	turn := func() any {
		messages = append(messages, object{"role": "assistant", "content": neverSeen()}, object{"role": "user", "content": neverSeen()})
		return object{"messages": messages}
	}
	t.add("… at each of 100 turns", median(100, selects(turn)))
	t.add("… asking why not", median(20, selects(func() any { return object{"query": neverSeen(), "why": []string{"timed_read"}} })))
	t.add("Select: MCP", median(100, s.expect("description", "/mcp", func() any {
		return rpc("tools/call", object{"name": "search_tools", "arguments": object{"query": neverSeen()}})
	})))
	t.add("Select: CLI", median(20, func() { s.cli("select", neverSeen()) }))
	t.add("List tools: MCP", median(20, s.expect("search_tools", "/mcp", fixed(rpc("tools/list", object{})))))
	t.add("Feedback: REST", median(50, s.expect("tools", "/v1/feedback", func() any { return object{"query": neverSeen(), "tools": []string{"timed_write"}} })))
}

func (t *table) callsAndRuns(s *server) {
	const task, result, answer = "Use timed_read.", orderMark, "on its way"
	arguments := object{"id": 1}
	t.add("Read call: REST", median(100, s.expect(result, "/v1/calls", fixed(object{"tool": "timed_read", "arguments": arguments}))))
	t.add("Write call: REST", median(100, s.expect(result, "/v1/calls", fixed(object{"tool": "timed_write", "arguments": arguments}))))
	t.add("Call of a mistyped name: REST", median(20, s.expect("unknown_tool", "/v1/calls", fixed(object{"tool": "timed_raed"}))))
	t.add("Read call: MCP", median(100, s.expect(result, "/mcp",
		fixed(rpc("tools/call", object{"name": "call_tool", "arguments": object{"name": "timed_read", "arguments": arguments}})))))
	t.add("Read call: CLI", median(20, func() { s.cli("call", "timed_read", `{"id":1}`) }))
	t.add("Run of two turns: REST", median(50, s.expect(answer, "/v1/runs", fixed(object{"input": task}))))
	t.add("Run of two turns: chat API", median(50, s.expect(answer, "/v1/chat/completions",
		fixed(object{"model": "scripted", "messages": []object{{"role": "user", "content": task}}}))))
	t.add("Run of two turns: CLI", median(20, func() { s.cli("run", task) }))
}

// clients uses the ones that .ci/clients has installed.
func (t *table) clients(s *server) {
	dir := os.Getenv("TOOLCRIB_TEST_CLIENTS")
	if dir == "" {
		log.Panic("run .ci/clients DIR, and set TOOLCRIB_TEST_CLIENTS to DIR/clients")
	}
	for _, client := range [][]string{
		{"Python", filepath.Join(dir, "venv", "bin", "python"), "bench/clients/timing.py"},
		{"TypeScript", "node", "bench/clients/timing.mjs", filepath.Join(dir, "typescript", "dist", "src", "index.js")},
	} {
		args := client[2:]
		for range 100 {
			args = append(args, neverSeen())
		}
		var ms [2]float64
		check(json.Unmarshal(output(s.clientEnv(), client[1], args...), &ms))
		t.add("Select: "+client[0], ms[0])
		t.add("Read call: "+client[0], ms[1])
	}
}

func (t *table) upkeep(s *server) {
	get := func(path string) func() { return func() { s.send(http.MethodGet, path, nil) } }
	t.add("Create a key: REST", median(20, s.expect("key", "/v1/keys", fixed(object{"name": "timed"}))))
	t.add("Publish a version: REST", median(20, s.expect("version", "/v1/tools/timed_write/versions", func() any { return object{"description": neverSeen()} })))
	t.add("A page of 100 tools: REST", median(20, get("/v1/tools?limit=100")))
	t.add("Lint of 100 tools: REST", median(5, get("/v1/lint?limit=100")))
	t.add("All tools: CLI", median(3, func() { s.cli("tools", "list") }))
	t.add("Export: CLI", median(3, func() { s.cli("export") }))
	document := filepath.Join(*dataDir, "inputs", "openapi", "gitea.json")
	importing := func() { s.cli("import", document, "--base-url", "http://127.0.0.1:1") }
	t.add("Import Gitea's API: CLI", median(1, importing))
	t.add("… again, unchanged", median(3, importing))
}
