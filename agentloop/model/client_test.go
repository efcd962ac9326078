package model

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"toolcrib/agentloop/model/modeltest"
)

const helloInEveryAPI = `{"status":"completed","stop_reason":"end_turn","choices":[{"finish_reason":"stop","message":{"content":"Hello."}}]}`

func TestStrictProvidersAcceptAConversation(t *testing.T) {
	const markup = `<tool_call>{"name":"weather","arguments":{"city":"Rome"}}</tool_call>`
	for _, api := range []string{chatAPI, responsesAPI, anthropicAPI} {
		for mode, onText := range map[string]func(string){"plain": nil, "streamed": func(string) {}} {
			t.Run(api+"/"+mode, func(t *testing.T) {
				call := modeltest.Call{Name: "weather", Arguments: `{"city":"Oslo"}`}
				server := modeltest.Serve(t, api, modeltest.Reply{Status: 529}, modeltest.Reply{Calls: []modeltest.Call{call, call}},
					modeltest.Reply{Text: markup}, modeltest.Reply{Text: "Snow." + markup})
				m, req := open(t, Config{API: api, URL: server.URL, Key: "secret"}), ask()
				req.OnText = onText
				for _, want := range []int{2, 1} {
					turn := next(t, m, req)
					if len(turn.Calls) != want || turn.Text != "" {
						t.Fatalf("got %q and %v, want only %d calls", turn.Text, turn.Calls, want)
					}
					answer(req, turn)
				}
				req.NoCalls = true
				if turn := next(t, m, req); turn.Text != "Snow." || turn.Calls != nil {
					t.Errorf("the last turn is %q and %v", turn.Text, turn.Calls)
				}
			})
		}
	}
}

func TestAnotherProvidersCallsAreRestated(t *testing.T) {
	for api, want := range map[string]string{chatAPI: `"arguments":"{}"`, responsesAPI: `"arguments":"{}"`, anthropicAPI: `"input":{}`} {
		m, sent := canned(t, Config{API: api}, helloInEveryAPI)
		req := ask()
		answer(req, &Turn{Role: Assistant, Calls: []Call{{"weather:0", "weather", "{oops"}}, Raw: []byte(`["opaque"]`), API: "other"})
		next(t, m, req)
		got := sent.String()
		if !isObject(got) || !strings.Contains(got, want) || strings.Contains(got, "opaque") || strings.Contains(got, "weather:0") == (api == anthropicAPI) {
			t.Errorf("%s was sent %s", api, got)
		}
	}
}

func TestRequests(t *testing.T) {
	for _, tt := range []struct {
		config       Config
		with, absent []string
	}{
		{Config{}, []string{`"tool_choice":"none"`, `"tools":[`}, []string{"temperature", "max_tokens"}},
		{Config{MaxTokens: 9, Extra: []byte(`{"temperature":0,"tool_choice":"required"}`)}, []string{`"temperature":0`, `"max_tokens":9`}, []string{"required"}},
		{Config{API: responsesAPI}, []string{`"store":false`, `"strict":false`, `"tool_choice":"none"`}, nil},
		{Config{API: anthropicAPI}, []string{cacheControl, `"max_tokens":8192`, `"tool_choice":{"type":"none"}`}, nil},
		{Config{API: anthropicAPI, Extra: []byte(`{"cache_control":null}`)}, nil, []string{"null"}},
		{Config{Calls: constrainedCalls}, []string{`"anyOf":[` + answerSchema + `]`}, []string{`"tools"`, "tool_choice"}},
	} {
		m, sent := canned(t, tt.config, helloInEveryAPI)
		req := ask()
		req.NoCalls, req.MaxTokens = true, 200_000
		next(t, m, req)
		for i, s := range append(tt.with, tt.absent...) {
			if want := i < len(tt.with); strings.Contains(sent.String(), s) != want {
				t.Errorf("want %s to be %t in %s", s, want, sent)
			}
		}
	}
}

func TestConstrainedCalls(t *testing.T) {
	server := modeltest.Serve(t, chatAPI, modeltest.Reply{Text: `{"tool":"weather","arguments":{"city":"Oslo"}}`}, modeltest.Reply{Text: `{"answer":"Snow."}`})
	m, req, heard := open(t, Config{URL: server.URL, Calls: constrainedCalls}), ask(), ""
	req.OnText = func(s string) { heard += s }
	turn := next(t, m, req)
	if len(turn.Calls) != 1 || turn.Calls[0].Arguments != `{"city":"Oslo"}` {
		t.Fatalf("calls = %v", turn.Calls)
	}
	answer(req, turn)
	if turn = next(t, m, req); turn.Text != "Snow." || heard != "Snow." {
		t.Errorf("got %q and heard %q", turn.Text, heard)
	}
}

func TestRetries(t *testing.T) {
	for _, tt := range []struct {
		name         string
		status       int
		header, body string
		attempts     int32
		want         string
	}{
		{"overload is retried a few times", 529, "", `{"error":{"message":"busy"}}`, 1 + maxRetries, "busy"},
		{"milliseconds are obeyed", 429, "Retry-After-Ms=1", `[{"error":{"details":[{"retryDelay":"999s"}]}}]`, 1 + maxRetries, "429"},
		{"a wait past the deadline is not begun", 429, "Retry-After=45", "", 1, "429"},
		{"a delay in the body counts", 429, "", `[{"error":{"message":"later","details":[{"retryDelay":"999s"}]}}]`, 1, "later"},
		{"no quota is final", 429, "", `{"error":{"code":"insufficient_quota"}}`, 1, "quota"},
		{"the provider may forbid a retry", 500, "X-Should-Retry=false", "", 1, "500"},
		{"the key is not shown", 401, "", `{"error":{"message":"bad key secret"}}`, 1, "bad key [key]"},
		{"a redirect is not followed", 307, "Location=/elsewhere", "", 1, "307"},
		{"a server's error in a stream is retried", 200, "", sse(`{"error":{"message":"boom","type":"InternalServerError","code":500}}`), 1 + maxRetries, "boom"},
		{"a fault of the request is not", 200, "", ": ping\n\n" + sse(`{"error":{"message":"too long","code":400}}`), 1, "too long"},
		{"heard text is not repeated", 200, "", sse(delta(`"content":"Hi"`)), 1, "ended before"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var attempts atomic.Int32
			m := serve(t, Config{Key: "secret"}, func(w http.ResponseWriter, _ *http.Request) {
				attempts.Add(1)
				if name, value, ok := strings.Cut(tt.header, "="); ok {
					w.Header().Set(name, value)
				}
				w.WriteHeader(tt.status)
				_, _ = io.WriteString(w, tt.body)
			})
			ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
			defer cancel()
			req := ask()
			req.OnText = func(string) {}
			_, err := m.Next(ctx, req)
			wantError(t, err, tt.want)
			if attempts.Load() != tt.attempts {
				t.Errorf("made %d attempts, want %d", attempts.Load(), tt.attempts)
			}
		})
	}
}

func TestEndlessReplyIsRefused(t *testing.T) {
	m := serve(t, Config{}, func(w http.ResponseWriter, _ *http.Request) {
		for chunk, err := make([]byte, 1<<16), error(nil); err == nil; {
			_, err = w.Write(chunk)
		}
	})
	_, err := m.Next(t.Context(), ask())
	wantError(t, err, "larger than")
}

func TestConcurrentRunsKeepTheirConnections(t *testing.T) {
	const runs = 50
	var arrived sync.WaitGroup
	var peers sync.Map
	m := serve(t, Config{}, func(w http.ResponseWriter, r *http.Request) {
		peers.Store(r.RemoteAddr, true)
		arrived.Done()
		arrived.Wait()
		_, _ = io.WriteString(w, helloInEveryAPI)
	})
	for range 2 {
		var done sync.WaitGroup
		arrived.Add(runs)
		for range runs {
			done.Go(func() {
				if _, err := m.Next(t.Context(), ask()); err != nil {
					t.Error(err)
				}
			})
		}
		done.Wait()
	}
	connections := 0
	for range peers.Range {
		connections++
	}
	if connections != runs {
		t.Errorf("%d runs used %d connections", runs, connections)
	}
}

// BenchmarkTurn includes a loopback server that reads each request and answers at once.
func BenchmarkTurn(b *testing.B) {
	for _, turns := range []int{1, 10, 100, 1000} {
		b.Run(fmt.Sprint(turns), func(b *testing.B) {
			m := serve(b, Config{}, func(w http.ResponseWriter, r *http.Request) {
				_, _ = io.Copy(io.Discard, r.Body)
				_, _ = io.WriteString(w, `{"choices":[{"message":{"tool_calls":[`+callA+`]}}]}`)
			})
			req := ask()
			for range turns {
				answer(req, next(b, m, req))
				req.Messages[len(req.Messages)-1].Text = strings.Repeat("snow ", 200)
			}
			for b.Loop() {
				next(b, m, req)
			}
		})
	}
}
