//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	wire "github.com/sashabaranov/go-openai"

	"toolcrib/internal/testenv"
)

// orderOnce is a model that goes by what it is shown: it orders unless it has, asks the caller for a
// colour if it can and has not, and answers with the last result.
func orderOnce(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var req wire.ChatCompletionRequest
	_ = json.Unmarshal(body, &req)
	var results []string
	for _, m := range req.Messages {
		if m.Role == wire.ChatMessageRoleTool {
			results = append(results, m.Content)
		}
	}
	const call = `{"tool_calls":[{"index":0,"id":"c","type":"function","function":{"name":%q,"arguments":"{}"}}]}`
	var reason, message string
	switch {
	case !strings.Contains(strings.Join(results, ""), "ordered"):
		reason, message = "tool_calls", fmt.Sprintf(call, "order")
	case len(results) == 1 && strings.Contains(string(body), "ask_colour"):
		reason, message = "tool_calls", fmt.Sprintf(call, "ask_colour")
	default:
		reason, message = "stop", fmt.Sprintf(`{"content":%q}`, results[len(results)-1])
	}
	if req.Stream {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: {\"choices\":[{\"finish_reason\":%q,\"delta\":%s}]}\n\ndata: [DONE]\n\n", reason, message)
	} else {
		fmt.Fprintf(w, `{"choices":[{"finish_reason":%q,"message":%s}]}`, reason, message)
	}
}

// serveChat returns the base URL and key of a chat user, and the count of orders made.
func serveChat(s *shell) (url, key string, orders *atomic.Int32) {
	orders = new(atomic.Int32)
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		orders.Add(1)
		fmt.Fprint(w, "ordered")
	}))
	model := httptest.NewServer(http.HandlerFunc(orderOnce))
	s.t.Cleanup(func() { shop.Close(); model.Close() })
	url = s.serve("--model", "m", "--model-url", model.URL).url + "/v1"
	s.addShopTools(shop.URL)
	s.run("toolsets", "create", "careful", "--namespace", "custom", "--approval", "writes")
	return url, strings.TrimSpace(s.run("keys", "create", "chat", "--permissions", "run")), orders
}

func TestOpenAISDK(t *testing.T) {
	python := os.Getenv("TOOLCRIB_TEST_OPENAI_PYTHON")
	if python == "" {
		testenv.Missing(t, "needs the openai package: run .ci/openai DIR, and set TOOLCRIB_TEST_OPENAI_PYTHON")
	}
	s := newShell(t)
	url, key, orders := serveChat(s)
	s.env = append(s.env, "OPENAI_BASE_URL="+url, "OPENAI_API_KEY="+key)
	if s.runClient(nil, python, "cmd/toolcrib/testdata/openai_sdk.py"); orders.Load() != 3 {
		t.Errorf("three conversations made %d orders", orders.Load())
	}
}

func TestAChatLearnsOfAWriteThatWasApproved(t *testing.T) {
	s := newShell(t)
	url, _, orders := serveChat(s)
	config := wire.DefaultConfig(strings.TrimSpace(s.run("keys", "create", "careful", "--permissions", "run", "--toolset", "careful")))
	config.BaseURL = url
	var messages []wire.ChatCompletionMessage
	say := func(text string) string {
		messages = append(messages, wire.ChatCompletionMessage{Role: wire.ChatMessageRoleUser, Content: text})
		reply, err := wire.NewClientWithConfig(config).CreateChatCompletion(t.Context(), wire.ChatCompletionRequest{Model: "m", Messages: messages})
		if err != nil {
			t.Fatal(err)
		}
		messages = append(messages, reply.Choices[0].Message)
		return reply.Choices[0].Message.Content
	}
	contains(t, say("order a tent"), "waits for a person's approval")
	s.run("approvals", "approve", regexp.MustCompile(`call_\w+`).FindString(s.run("approvals")))
	if contains(t, say("it is approved"), "ordered"); orders.Load() != 1 {
		t.Errorf("%d orders were made", orders.Load())
	}
}
