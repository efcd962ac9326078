//go:build unix

package faults

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"toolcrib/agentloop/model/modeltest"
)

// A wire is a connection that says only what a test makes it say.
type wire struct {
	net.Conn
	t *testing.T
}

func dialWire(srv *server, text string) wire {
	srv.t.Helper()
	conn, err := new(net.Dialer).DialContext(srv.t.Context(), "tcp", strings.TrimPrefix(srv.url, "http://"))
	failOn(srv.t, err)
	srv.t.Cleanup(func() { conn.Close() })
	failOn(srv.t, conn.SetDeadline(time.Now().Add(time.Minute)))
	_, err = io.WriteString(conn, text)
	failOn(srv.t, err)
	return wire{conn, srv.t}
}

// requestHead starts a request whose body has a length.
func requestHead(key, request string, length int, headers ...string) string {
	return fmt.Sprintf("%s HTTP/1.1\r\nHost: toolcrib\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n%s\r\n",
		request, key, length, strings.Join(append(headers, ""), "\r\n"))
}

func (w wire) reply() reply {
	w.t.Helper()
	resp, err := http.ReadResponse(bufio.NewReader(w), nil)
	failOn(w.t, err)
	defer resp.Body.Close()
	body, _ := io.ReadAll(resp.Body)
	return reply{resp.StatusCode, resp.Header, string(body)}
}

// gauge returns the value of one series of the metrics.
func gauge(srv *server, series string) int {
	found := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + ` (\S+)$`).FindStringSubmatch(srv.must("GET /metrics", "").body)
	if found == nil {
		return 0
	}
	value, _ := strconv.ParseFloat(found[1], 64)
	return int(value)
}

func refusals(srv *server, reason string) int {
	return gauge(srv, `toolcrib_refusals_total{reason="`+reason+`"}`)
}

func TestAKeyThatWantsTooMuchIsRefusedAndOthersAreNot(t *testing.T) {
	s := onSQLite(t)
	withModelAt(s, modeltest.Serve(t, "chat", modeltest.Reply{Hang: true}).URL)
	srv := s.serve()
	other := keyWith(srv, "select")
	refused := func(r reply, reason string, admitted, want int) {
		t.Helper()
		if !toldToRetry(r, http.StatusTooManyRequests) || admitted != want || refusals(srv, reason) == 0 {
			t.Fatalf("%s: after %d, want 429 after %d, and counted; got %d %s", reason, admitted, want, r.status, r.body)
		}
		if r := selectOne(srv, other, strings.Repeat("a long request ", 5000)); r.status != http.StatusOK {
			t.Errorf("%s: another key got %d %s", reason, r.status, r.body)
		}
	}

	for _, flood := range []struct {
		reason, request string
		length, room    int
	}{
		{"requests", "POST /v1/calls", 100, 2048},
		{"bytes", "POST /v1/select", 8 << 20, 16},
		{"bytes", "POST /mcp", 8 << 20, 16},
		{"bytes", "POST /v1/chat/completions", 8 << 20, 16},
		{"imports", "POST /v1/imports", 100, 8},
	} {
		idle, key := gauge(srv, "go_goroutines"), keyWith(srv, "admin", "select", "call", "run")
		var held []wire
		for {
			w := dialWire(srv, requestHead(key, flood.request, flood.length, "Expect: 100-continue"))
			if r := w.reply(); r.status != http.StatusContinue || len(held) > flood.room {
				refused(r, flood.reason, len(held), flood.room)
				break
			}
			held = append(held, w)
		}
		for _, w := range held {
			w.Close()
		}
		eventually(t, "clients that vanished hold nothing", func() bool { return gauge(srv, "go_goroutines") < idle+4 })
	}

	runner, start := keyWith(srv, "run"), `{"input": "wait", "background": true}`
	var last atomic.Value
	started := race(1024, func(int) string {
		r := srv.send(runner, "POST /v1/runs", start)
		last.Store(r.text("id"))
		return r.text("status")
	})
	refused(srv.send(runner, "POST /v1/runs", start), "runs", started["running"], 1024)
	srv.must(fmt.Sprintf("POST /v1/runs/%s/cancel", last.Load()), "")
	eventually(t, "an ended run makes room", func() bool { return srv.send(runner, "POST /v1/runs", start).status == http.StatusOK })
}

func TestAFloodOfSelectionsLetsAnotherKeyPass(t *testing.T) {
	s := onSQLite(t)
	s.env = append(s.env, "GOMAXPROCS=2")
	srv := s.serve("--import", "examples/tools/people.yaml")
	flooder, other := keyWith(srv, "select"), keyWith(srv, "select")

	const flood = 1000
	wires := make([]wire, flood)
	for i := range wires {
		body := fmt.Sprintf(`{"query": "%d %s"}`, i, strings.Repeat("who reports to whom, ", 100))
		wires[i] = dialWire(srv, requestHead(flooder, "POST /v1/select", len(body))+body[:len(body)-1])
	}
	for _, w := range wires {
		fmt.Fprint(w, "}")
	}
	for i := range 3 {
		if r := selectOne(srv, other, fmt.Sprint("find colleague ", i)); r.status != http.StatusOK {
			t.Errorf("%d %s", r.status, r.body)
		}
	}
	done := gauge(srv, `toolcrib_selections_total{degraded="false"}`) - 3
	if t.Logf("three selections waited for %d others", done); done > flood/2 {
		t.Error("they did not pass the flood")
	}
}

func TestEachLimitNamesItsSetting(t *testing.T) {
	srv := onSQLite(t).serve("--max-import-tools", "10")
	cookie := "Cookie: " + signIn(srv)
	announce := func(request string, length int) reply { // and sends none of it
		return dialWire(srv, requestHead(adminKey, request, length, cookie)).reply()
	}
	publish := func(schema string) reply {
		return srv.send(adminKey, "POST /v1/tools", `{"name": "big", "description": "Big.", "parameters": `+schema+`}`)
	}
	for _, tt := range []struct {
		setting string
		got     reply
	}{
		{"--max-request-bytes", announce("POST /v1/select", 8<<20+1)},
		{"--max-request-bytes", announce("POST /mcp", 8<<20+1)},
		{"--max-request-bytes", announce("POST /v1/chat/completions", 8<<20+1)},
		{"--max-request-bytes", announce("POST /runs", 8<<20+1)},
		{"--max-import-bytes", announce("POST /v1/imports", 64<<20+1)},
		{"--max-import-bytes", announce("POST /import", 64<<20+1)},
		{"--max-import-tools", srv.send(adminKey, "POST /v1/imports", madeUpTools("many", 0, 11))},
		{"--max-schema-bytes", publish(`{"description": "` + strings.Repeat("x", 1<<20) + `"}`)},
		{"--max-schema-depth", publish(strings.Repeat(`{"properties": {"a": `, 65) + "{}" + strings.Repeat("}}", 65))},
		{"--max-k", srv.send(adminKey, "POST /v1/select", `{"query": "all", "k": 129}`)},
	} {
		if tt.got.status/100 != 4 || !strings.Contains(tt.got.body, tt.setting) {
			t.Errorf("%s: %d %.300s", tt.setting, tt.got.status, tt.got.body)
		}
	}
}

func TestSlowClientsAreDroppedAndSlowWorkIsNot(t *testing.T) {
	t.Parallel()
	s, release := onSQLite(t), make(chan struct{})
	withModelAt(s, modeltest.Serve(t, "chat", modeltest.Reply{Text: strings.Repeat("Many words. ", 1<<19)}).URL)
	srv := s.serve()
	l := newLedger(t, func(ledgerEntry) {
		select {
		case <-release:
		case <-t.Context().Done():
		}
	})
	l.offer(srv, 100)
	cookie, slowWork := "Cookie: "+signIn(srv), make(chan reply, 1)
	run := srv.must("POST /v1/runs", `{"input": "talk"}`).text("id")
	go func() { slowWork <- callLedger(srv, "slow") }()
	eventually(t, "the slow call is under way", func() bool { return l.has("slow", 0) })
	idle := gauge(srv, "go_goroutines")

	const chat = `{"messages": [{"role": "user", "content": "talk"}], "stream": true}`
	deaf := map[string]wire{"POST /v1/chat/completions": dialWire(srv, requestHead(adminKey, "POST /v1/chat/completions", len(chat))+chat)}
	for _, route := range []string{"GET /v1/runs/:id", "GET /v1/runs/:id/events", "GET /runs/:id/events"} {
		deaf[route] = dialWire(srv, requestHead(adminKey, strings.Replace(route, ":id", run, 1), 0, cookie))
	}
	var stalled []wire
	for _, request := range []string{"POST /v1/select", "POST /mcp", "POST /v1/chat/completions", "POST /import"} {
		stalled = append(stalled, dialWire(srv, requestHead(adminKey, request, 100, cookie)+"{"))
	}
	for _, w := range []wire{
		dialWire(srv, ""), dialWire(srv, "POST /v1/select HTTP/1.1\r\nHost:"),
		dialWire(srv, requestHead("no-such-key", "POST /v1/select", 100)),
		dialWire(srv, requestHead("", "POST /sign-in", 100, "Content-Type: application/x-www-form-urlencoded")),
	} {
		if _, err := io.Copy(io.Discard, w); err != nil {
			t.Errorf("a stranger's connection was kept: %v", err)
		}
	}
	for _, w := range stalled {
		if r := w.reply(); r.status != http.StatusRequestTimeout {
			t.Errorf("a body that stalled: %d %.300s", r.status, r.body)
		}
	}
	for route := range deaf {
		eventually(t, route+" gives up on a client that does not read", func() bool {
			return gauge(srv, `toolcrib_http_request_duration_seconds_count{route="`+route+`",status="200"}`) == 1
		})
	}
	eventually(t, "their goroutines have ended", func() bool { return gauge(srv, "go_goroutines") <= idle+2 })
	close(release)
	if r := <-slowWork; outcomeAt(r) != "ok" {
		t.Errorf("a slow call: %d %s", r.status, r.body)
	}
}
