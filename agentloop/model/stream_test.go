package model

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
	"toolcrib/internal/testenv"
)

var weather = []schema.Tool{{Name: "weather", Parameters: []byte(`{"type":"object","properties":{"city":{"type":"string"}}}`)}}

func ask() *Request {
	return &Request{System: "Be brief.", Tools: weather, Messages: []Message{{Role: User, Text: "Weather?"}}}
}

func open(t testing.TB, c Config) Model {
	t.Helper()
	c.Model = "m"
	m, err := Open(c)
	if err != nil {
		t.Fatal(err)
	}
	m.(*client).pause = time.Millisecond
	return m
}

func serve(t testing.TB, c Config, h http.HandlerFunc) Model {
	t.Helper()
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	c.URL = server.URL + "/v1"
	return open(t, c)
}

// canned returns a model that always gets reply, and the last request that it sent.
func canned(t testing.TB, c Config, reply string) (Model, *bytes.Buffer) {
	t.Helper()
	sent := new(bytes.Buffer)
	return serve(t, c, func(w http.ResponseWriter, r *http.Request) {
		sent.Reset()
		_, _ = sent.ReadFrom(r.Body)
		_, _ = io.WriteString(w, reply)
	}), sent
}

func next(t testing.TB, m Model, req *Request) *Turn {
	t.Helper()
	turn, err := m.Next(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return turn
}

// answer appends a turn to req, with a result for each call.
func answer(req *Request, turn *Turn) {
	req.Messages = append(req.Messages, turn.Message)
	for _, call := range turn.Calls {
		req.Messages = append(req.Messages, Message{Role: Tool, CallID: call.ID})
	}
}

func sse(events ...string) string { return "data: " + strings.Join(events, "\n\ndata: ") + "\n\n" }
func delta(members string) string { return `{"choices":[{"delta":{` + members + `}}]}` }
func finish(reason string) string { return `{"choices":[{"finish_reason":"` + reason + `"}]}` }

func chatCalls(deltas ...string) string {
	for i, d := range deltas {
		deltas[i] = delta(`"tool_calls":[` + d + `]`)
	}
	return sse(append(deltas, finish("stop"), "[DONE]")...)
}

func anthropicCall(input, reason string) string {
	return sse(`{"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":""}}`,
		`{"type":"content_block_delta","index":0,"delta":{"type":"signature_delta","signature":"SIG"}}`, `{"type":"novel"}`,
		`{"type":"content_block_start","index":1,"content_block":{"type":"tool_use","id":"a","name":"f","input":{}}}`,
		`{"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"`+input+`"}}`,
		`{"type":"message_delta","delta":{"stop_reason":"`+reason+`"}}`, `{"type":"message_stop"}`)
}

const (
	callA     = `{"index":0,"id":"a","function":{"name":"f","arguments":"{}"}}`
	itemA     = `{"type":"response.output_item.done","item":{"type":"function_call","call_id":"a","name":"f","arguments":"{\"x"}}`
	reasoning = `{"type":"reasoning","encrypted_content":"E","n":12345678901234567890}`
)

// In want, "*" is a minted id.
var streams = []struct{ name, api, stream, want, replayed string }{
	{"interleaved calls", chatAPI, chatCalls(`{"index":0,"id":"a","function":{"name":"f","arguments":"{"}}`,
		`{"index":1,"id":"b","function":{"name":"g"}}`, `{"index":0,"function":{"arguments":"\"x\":1}"}}`), `done a f{"x":1} b g{}`, ""},
	{"no index and a late signature", chatAPI, chatCalls(`{"id":"a","function":{"name":"f","arguments":"{"}}`,
		`{"function":{"arguments":"}"}}`, `{"extra_content":{"google":{"thought_signature":"S"}}}`), `done a f{}`, `"thought_signature":"S"`},
	{"every call at index 0", chatAPI, chatCalls(callA, `{"index":0,"id":"b","function":{"name":"f"}}`), `done a f{} b f{}`, ""},
	{"name and id repeated", chatAPI, chatCalls(`{"index":0,"id":"a","function":{"name":"f","arguments":"{\"x\":"}}`,
		callA, `{"index":0,"id":"a","function":{"name":"f","arguments":"}"}}`), `done a f{"x":{}}`, ""},
	{"one id for two calls", chatAPI, chatCalls(callA, `{"index":1,"id":"a","function":{"name":"f"}}`), `done a f{} * f{}`, ""},
	{"no ids or indexes", chatAPI, chatCalls(`{"function":{"name":"f","arguments":{"x":1}}}`,
		`{"function":{"name":"f","arguments":{"x":2}}}`), `done * f{"x":1} * f{"x":2}`, `"type":"function"`},
	{"empty deltas", chatAPI, chatCalls(`{}`, callA, `{"index":1,"function":{}}`), `done a f{}`, ""},
	{"encoded twice", chatAPI, chatCalls(`{"id":"a","function":{"name":"f","arguments":"\"{\\\"x\\\":1}\""}}`), `done a f{"x":1}`, ""},
	{"malformed arguments", chatAPI, chatCalls(`{"id":"a","function":{"name":"f","arguments":"{x"}}`), `done a f{x`, `"arguments":"{}"`},
	{"empty reasoning", chatAPI, sse(delta(`"reasoning_content":""`)) + chatCalls(callA), `done a f{}`, `"reasoning_content":""`},
	{"many keep-alives", chatAPI, strings.Repeat(": ping\n\n", 400) + chatCalls(callA), `done a f{}`, ""},
	{"no last line break", chatAPI, "data:" + finish("stop"), `done`, ""},
	{"cut off", chatAPI, sse(delta(`"tool_calls":[`+callA+`]`), finish("length")), `cut_off`, ""},
	{"filtered", chatAPI, sse(delta(`"tool_calls":[`+callA+`]`), finish("content_filter")), `refused`, ""},
	{"no reason", chatAPI, sse(delta(`"tool_calls":[`+callA+`]`), "[DONE]"), `error: ended before`, ""},
	{"error", chatAPI, sse(`{"error":{"message":"boom"}}`), `error: boom`, ""},
	{"error after a comment", chatAPI, ": ping\n\n" + sse(`{"error":{"message":"boom"}}`, finish("stop")), `error: reported: boom`, ""},
	{"empty events", chatAPI, "data:\n\n" + chatCalls(callA), `done a f{}`, ""},
	{"a whole reply instead", chatAPI, `{"choices":[{"message":{"tool_calls":[` + callA + `]}}]}`, `done a f{}`, ""},
	{"a whole error instead", anthropicAPI, `{"error":{"message":"boom"}}`, `error: boom`, ""},
	{"stopped by a guardrail", chatAPI, sse(delta(`"tool_calls":[`+callA+`]`), finish("guardrail_intervened")), `refused`, ""},
	{"called malformed", chatAPI, sse(delta(`"tool_calls":[`+callA+`]`), finish("MALFORMED_RESPONSE")), `refused`, ""},
	{"signed thinking", anthropicAPI, anthropicCall("", "tool_use"), `done a f{}`, `{"type":"thinking","thinking":"","signature":"SIG"}`},
	{"malformed input", anthropicAPI, anthropicCall("{x", "tool_use"), `done a f{x`, `"input":{}`},
	{"cut off", anthropicAPI, anthropicCall("{x", "max_tokens"), `cut_off`, ""},
	{"discarded", anthropicAPI, anthropicCall("{}", "schema_enforcement_failed"), `refused`, ""},
	{"no stop", anthropicAPI, strings.ReplaceAll(anthropicCall("{}", "tool_use"), "message_stop", "ping"), `error: ended before`, ""},
	{"error", anthropicAPI, sse(`{"type":"error","error":{"type":"overloaded_error","message":"busy"}}`), `error: busy`, ""},
	{"encrypted reasoning", responsesAPI, sse(`{"type":"response.output_item.done","item":`+reasoning+`}`, itemA,
		`{"type":"response.completed"}`), `done a f{"x`, reasoning},
	{"completed at the limit", responsesAPI, sse(itemA, `{"type":"response.completed","response":{"usage":{"output_tokens":50}}}`), `cut_off`, ""},
	{"incomplete", responsesAPI, sse(itemA, `{"type":"response.incomplete"}`), `cut_off`, ""},
	{"failed", responsesAPI, sse(`{"type":"response.failed","response":{"error":{"message":"boom"}}}`), `error: boom`, ""},
	{"no end", responsesAPI, sse(itemA), `error: ended before`, ""},
}

func TestStreams(t *testing.T) {
	minted := regexp.MustCompile(`^[A-Z0-9]{9}$`)
	for _, tt := range streams {
		t.Run(tt.api+"/"+tt.name, func(t *testing.T) {
			m, sent := canned(t, Config{API: tt.api, MaxTokens: 50}, tt.stream)
			req := ask()
			req.OnText = func(string) {}
			if want, ok := strings.CutPrefix(tt.want, "error: "); ok {
				_, err := m.Next(t.Context(), req)
				wantError(t, err, want)
				return
			}
			turn := next(t, m, req)
			got := string(turn.End)
			for _, call := range turn.Calls {
				got += " " + minted.ReplaceAllString(call.ID, "*") + " " + call.Name + call.Arguments
			}
			if got != tt.want {
				t.Errorf("got %s, want %s", got, tt.want)
			}
			answer(req, turn)
			next(t, m, req)
			if !isObject(sent.String()) || !strings.Contains(sent.String(), tt.replayed) {
				t.Errorf("the next request is not JSON with %s: %s", tt.replayed, sent)
			}
		})
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func TestRepliesOfLlamaCpp(t *testing.T) {
	dir := testenv.Data(t, "inputs/captures")
	for name, api := range map[string]string{"chat": chatAPI, "responses": responsesAPI, "messages": anthropicAPI} {
		for suffix, onText := range map[string]func(string){"-plain.json": nil, "-stream.sse": func(string) {}} {
			data, err := os.ReadFile(filepath.Join(dir, name+suffix))
			if err != nil {
				t.Fatal(err)
			}
			m, _ := canned(t, Config{API: api, Server: "llama.cpp"}, string(data))
			req := ask()
			req.OnText = onText
			turn := next(t, m, req)
			if len(turn.Calls) != 1 || objectOf(turn.Calls[0].Arguments).Get("city").Str() != "Oslo" {
				t.Errorf("%s%s: calls = %v", name, suffix, turn.Calls)
			}
			if bytes.Contains(data, []byte("usage")) && (turn.Usage.Input != 261 || turn.Usage.Output != 32) {
				t.Errorf("%s%s: usage = %v", name, suffix, turn.Usage)
			}
		}
	}
}

func TestListenersHearNoMarkup(t *testing.T) {
	for text, want := range map[string]string{
		`Checking.<tool_call>{"name":"weather","arguments":{}}</tool_call>`: "Checking.",
		`1 < 2 [see <tool`: `1 < 2 [see <tool`,
		`{"a": 1}`:         `{"a": 1}`,
	} {
		var events []string
		for _, r := range text {
			events = append(events, delta(`"content":`+string(tree.NewString(string(r)).JSON())))
		}
		m, _ := canned(t, Config{}, sse(append(events, finish("stop"))...))
		req, heard := ask(), ""
		req.OnText = func(s string) { heard += s }
		turn := next(t, m, req)
		if diff := cmp.Diff([]string{want, want}, []string{heard, turn.Text}); diff != "" {
			t.Errorf("heard and final text (-want +got):\n%s", diff)
		}
	}
}

// Whatever a stream holds, a turn that is read from it can be sent back as JSON.
func FuzzStreams(f *testing.F) {
	for _, tt := range streams {
		f.Add(tt.stream)
	}
	e, ignore := &endpoint{}, func(string) {}
	f.Fuzz(func(t *testing.T, stream string) {
		for d, a := range map[dialect]assembler{
			chat{endpoint: e}: newChatStream(ignore), responses{e}: &responsesStream{onText: ignore}, anthropic{e}: newAnthropicStream(ignore),
		} {
			reply, err := (&exchange{endpoint: e, assembler: a}).receive(strings.NewReader(stream))
			if err != nil {
				continue
			}
			turn, err := d.read(ask(), reply)
			if err != nil {
				continue
			}
			completeCalls(turn.Calls, nil)
			if raw := d.raw(reply, turn.Message, false); raw != nil && !isObject(`{"raw":`+string(raw)+`}`) {
				t.Errorf("%T keeps %s", d, raw)
			}
		}
	})
}
