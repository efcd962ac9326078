package modeltest

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"toolcrib/catalog/schema/tree"
)

var (
	lookUp = Reply{Text: "Søker nå.", Calls: []Call{{"get", `{"ids":[7]}`}}, Tokens: 77}
	done   = Reply{Text: "Done."}
)

func eachAPI(t *testing.T, test func(t *testing.T, api string, c client)) {
	for api, c := range clients {
		t.Run(api, func(t *testing.T) { test(t, api, c) })
	}
}

func contains(t *testing.T, reply, want string) {
	t.Helper()
	if !strings.Contains(reply, want) {
		t.Errorf("no %s in %s", want, reply)
	}
}

func TestStrictness(t *testing.T) {
	// Each case edits a sound second request. It is refused with want, or accepted if that is empty.
	cases := []struct{ name, api, pattern, with, want string }{
		{"sound", "", `Hi`, `Hi`, ""},
		{"unanswered call", "", `,\{"(role":"tool|type":"function_call_output|role":"user","content":\[\{"type":"tool_result).*`, `]}`, "unanswered"},
		{"result without a call", "", `_0_0(","\w+":"found)`, `_9$1`, "has no call"},
		{"answered twice", "", `(\{[^{]*"found"\})`, `$1,$1`, "has no call"},
		{"empty result", "", `found`, ``, "is empty"},
		{"empty text block", "", `"Hi"`, `""`, "text block is empty"},
		{"tool name", "", `"get"`, `"crm.get"`, "illegal tool name"},
		{"long tool name", "chat", `"get"`, `"` + strings.Repeat("g", 65) + `"`, "illegal tool name"},
		{"nested property name", "", `"items":\{\}`, `"items":{"properties":{"a[]":{}}}`, "illegal property name"},
		{"root combinator", "", `"properties"`, `"anyOf":[{}],"properties"`, "anyOf at its root"},
		{"root type", "", `"type":"object",`, ``, "type object"},
		{"array without items", "", `,"items":\{\}`, ``, "no items"},
		{"no max_tokens", "anthropic", `"max_tokens":9,`, ``, "max_tokens"},
		{"store omitted", "responses", `"store":false,`, ``, "store must"},
		{"store true", "responses", `"store":false`, `"store":true`, "store must"},
		{"strict omitted", "responses", `"strict":false,`, ``, "strict is omitted"},
		{"changed signature", "", `c2ln`, `xxxx`, "assistant turn 0|reasoning was changed"},
		{"dropped signature", "chat", `extra_content`, `x`, "thought_signature did not"},
		{"changed reasoning", "chat", `Thinking`, `x`, "reasoning was changed"},
		{"changed thinking", "anthropic", `Thinking`, `x`, "reasoning was changed"},
		{"dropped reasoning", "chat", `reasoning_content`, `x`, "reasoning did not"},
		{"dropped reasoning item", "responses", `\{"encrypted_content[^}]*\},`, ``, "reasoning did not"},
		{"dropped thinking", "anthropic", `\{"signature[^}]*\},`, ``, "reasoning did not"},
		{"broken arguments", "chat", `\[7\]`, `[`, "not a JSON object"},
		{"text before a result", "anthropic", `\{"type":"tool_result"`, `{"type":"text","text":"x"},$0`, "before any text"},
		{"changed system", "anthropic", `brief`, `bold`, "different conversation"},
		{"changed tools", "anthropic", `"input_schema"`, `"description":"x",$0`, "different conversation"},
		{"changed message", "anthropic", `"Hi"`, `"Ho"`, "different conversation"},
		{"moved cache_control", "anthropic", `"input_schema"|"text":"Hi"`, `"cache_control":{"type":"ephemeral"},$0`, ""},
		{"system as blocks", "anthropic", `"Be brief."`, `[{"text":$0,"type":"text"}]`, ""},
	}
	eachAPI(t, func(t *testing.T, api string, c client) {
		for _, tt := range cases {
			if tt.api != "" && tt.api != api {
				continue
			}
			t.Run(tt.name, func(t *testing.T) {
				r := &recorder{TB: t}
				s := Serve(r, api, lookUp, done)
				sound, edit := c.second(t, s), regexp.MustCompile(tt.pattern)
				if !edit.MatchString(sound) {
					t.Fatalf("nothing to edit in %s", sound)
				}
				body := edit.ReplaceAllString(sound, tt.with)
				if tt.want == "" {
					contains(t, send(t, s, body, http.StatusOK), done.Text)
					return
				}
				message := parse(t, send(t, s, body, http.StatusBadRequest)).Get("error").Get("message").Str()
				if !regexp.MustCompile(tt.want).MatchString(message) || !r.heard(message) {
					t.Errorf("got %q, want %q, and the test failed with it", message, tt.want)
				}
			})
		}
	})
}

func TestConversationsShareAServer(t *testing.T) {
	eachAPI(t, func(t *testing.T, api string, c client) {
		s := Serve(t, api, lookUp, done)
		second := c.second(t, s)
		var wg sync.WaitGroup
		for range 50 {
			wg.Go(func() {
				contains(t, send(t, s, c.first(), http.StatusOK), lookUp.Text)
				contains(t, send(t, s, second, http.StatusOK), done.Text)
			})
		}
		wg.Wait()
		got := s.Requests()
		want := Request{Tools: []string{"get"}, Results: []string{"found"}, System: "Be brief.", LastUser: "Hi"}
		if diff := cmp.Diff(want, got[len(got)-1]); diff != "" || len(got) != 101 {
			t.Errorf("%d requests; the last: %s", len(got), diff)
		}
	})
}

func TestScript(t *testing.T) {
	eachAPI(t, func(t *testing.T, api string, c client) {
		s := Serve(t, api, Reply{Status: 429}, Reply{Status: 529}, lookUp, Reply{Status: 500})
		send(t, s, c.first(), 429)
		send(t, s, c.first(), 529)
		second := c.second(t, s)
		send(t, s, second, 500)
		contains(t, send(t, s, second, http.StatusOK), lookUp.Text)
		contains(t, send(t, s, c.first(c.noCalls), http.StatusOK), "Wrapping up.")
		contains(t, send(t, Serve(t, api, done), c.first(c.noCalls), http.StatusOK), done.Text)
	})
}

func TestEnds(t *testing.T) {
	words := map[string]map[string]string{
		"chat":      {"": "stop", "cut_off": "length", "refused": "content_filter"},
		"responses": {"": "completed", "cut_off": "max_output_tokens", "refused": "content_filter"},
		"anthropic": {"": "end_turn", "cut_off": "max_tokens", "refused": "refusal"},
	}
	eachAPI(t, func(t *testing.T, api string, c client) {
		for end, word := range words[api] {
			s := Serve(t, api, Reply{Text: "x", End: end})
			contains(t, send(t, s, c.first(), http.StatusOK), `"`+word+`"`)
			contains(t, send(t, s, c.first(`"stream":true`), http.StatusOK), `"`+word+`"`)
		}
	})
}

func TestStreamsComeInFragments(t *testing.T) {
	keys := map[string][]string{ // of text and arguments, then of usage
		"chat":      {"content", "arguments", "completion_tokens"},
		"responses": {"delta", "output_tokens"},
		"anthropic": {"text", "partial_json", "output_tokens"},
	}
	eachAPI(t, func(t *testing.T, api string, c client) {
		stream := tree.NewArray()
		for line := range strings.Lines(send(t, Serve(t, api, lookUp), c.first(`"stream":true`), http.StatusOK)) {
			if data, ok := strings.CutPrefix(line, "data: {"); ok {
				stream.Items = append(stream.Items, parse(t, "{"+data))
			}
		}
		var got []string
		for _, key := range keys[api] {
			got = append(got, find(stream, key)...)
		}
		want := []string{"Søk", "er ", "nå.", `{"id`, `s":[`, `7]}`}
		if len(got) <= len(want) || !slices.Equal(got[:len(want)], want) || got[len(got)-1] != "77" {
			t.Errorf("got %q, want %q and 77 tokens", got, want)
		}
	})
}

func TestHangCountsThoseWhoLeave(t *testing.T) {
	s := Serve(t, "chat", Reply{Hang: true})
	ctx, leave := context.WithCancel(t.Context())
	go func() {
		for len(s.Requests()) == 0 && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		leave()
	}()
	if _, _, err := post(ctx, s, clients["chat"].first()); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want a cancellation", err)
	}
	for deadline := time.Now().Add(time.Minute); s.Left() != 1; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("Left is %d, want 1", s.Left())
		}
	}
}
