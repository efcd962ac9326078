//go:build unix

package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	wire "github.com/sashabaranov/go-openai"

	"toolcrib/agentloop/model/modeltest"
)

// A chatServer has the shop's tools, and scripted models that begin by ordering.
type chatServer struct {
	*shell
	url    string
	models map[string]*modeltest.Server
	orders atomic.Int32
}

func newChatServer(t *testing.T) *chatServer {
	s := &chatServer{shell: newShell(t, "TOOLCRIB_ADMIN_KEY=secret", "TOOLCRIB_KEY=secret"), models: map[string]*modeltest.Server{}}
	order := modeltest.Reply{Text: "Ordering.", Calls: []modeltest.Call{{Name: "order"}}}
	var configs string
	for name, script := range map[string][]modeltest.Reply{
		"endless": {order}, "hanging": {order, {Hang: true}},
		"failing":    {order, {Status: 400}, {Text: "Sent."}},
		"our/wiping": {{Calls: []modeltest.Call{{Name: "wipe"}}}},
	} {
		s.models[name] = modeltest.Serve(t, "chat", script...)
		configs += fmt.Sprintf("- {name: %s, model: m, url: %q}\n", name, s.models[name].URL)
	}
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "order ", s.orders.Add(1)) }))
	t.Cleanup(shop.Close)
	s.url = s.serve("--models", s.file("models.yaml", configs)).url + "/v1"
	s.addShopTools(shop.URL)
	s.run("tools", "add", s.file("t.json", fmt.Sprintf(`{"name":"wipe","http":{"method":"DELETE","url":%q}}`, shop.URL)))
	return s
}

// post returns the status, the X-Should-Retry header and the body of a completion, as one text.
func (s *chatServer) post(ctx context.Context, body, retries string) string {
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, s.url+"/chat/completions", strings.NewReader(body))
	req.Header = http.Header{"Authorization": {"Bearer secret"}, "X-Stainless-Retry-Count": {retries}}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err.Error()
	}
	defer resp.Body.Close()
	text, _ := io.ReadAll(resp.Body)
	return fmt.Sprintf("%d retry=%s\n%s", resp.StatusCode, resp.Header.Get("X-Should-Retry"), text)
}

func chatBody(model, members string) string {
	return fmt.Sprintf(`{"model":%q,%s"messages":[{"role":"user","content":"order a tent"}]}`, model, members)
}

func (s *chatServer) wantOrders(want int32) {
	s.t.Helper()
	if got := s.orders.Swap(0); got != want {
		s.t.Errorf("%d orders were made, want %d", got, want)
	}
}

func TestChatReplies(t *testing.T) {
	s := newChatServer(t)
	for name, c := range map[string]struct {
		body  string
		wants []string
	}{
		"approval":       {chatBody("our/wiping", `"seed":1,"front_end":{},`), []string{"200 ", "wipe waits for a person's approval"}},
		"limit":          {chatBody("endless", ""), []string{"200 ", "Wrapping up.", "turn_limit", `"finish_reason":"length"`}},
		"streamed limit": {chatBody("endless", `"stream":true,`), []string{"turn_limit", `"finish_reason":null`, "data: [DONE]\n\n"}},
		"no calls":       {chatBody("endless", `"tool_choice":"none",`), []string{`"content":"Wrapping up."`, `"finish_reason":"stop"`}},
		"failed model":   {chatBody("failing", ""), []string{"502 retry=false", `"type":"server_error"`}},
		"not JSON":       {"{", []string{"400 retry=\n", `{"error":{`}},
		"no messages":    {"{}", []string{"400 ", `"param":"messages"`}},
		"wrong type":     {`{"stream":"yes"}`, []string{"400 ", `"param":"stream"`}},
		"functions":      {chatBody("endless", `"functions":[{"name":"f"}],`), []string{"400 ", `"param":"functions"`}},
		"streamed turns": {chatBody("endless", `"stream":true,`), []string{`"content":"\n\nWrap`, `"content":"\n\n[The run was stopped`}},
		"nameless tool":  {chatBody("endless", `"tools":[{}],`), []string{"400 ", `"param":"tools[0]"`}},
	} {
		t.Run(name, func(t *testing.T) { contains(t, s.post(t.Context(), c.body, "0"), c.wants...) })
	}
}

func TestChatDescribesAModel(t *testing.T) {
	config := wire.DefaultConfig("secret")
	config.BaseURL = newChatServer(t).url
	client := wire.NewClientWithConfig(config)
	if m, err := client.GetModel(t.Context(), "our/wiping"); err != nil || m.ID != "our/wiping" {
		t.Errorf("got %+v and %v", m, err)
	}
	_, err := client.GetModel(t.Context(), "other")
	contains(t, fmt.Sprint(err), "404", `no model named "other"`)
}

func TestChatIsCancelledByLeavingAndNotRetried(t *testing.T) {
	s := newChatServer(t)
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	go func() {
		for ctx.Err() == nil && len(s.models["hanging"].Requests()) < 2 {
			time.Sleep(5 * time.Millisecond)
		}
		leave()
	}()
	contains(t, s.post(ctx, chatBody("hanging", ""), "0"), "context canceled")
	contains(t, s.post(t.Context(), chatBody("hanging", ""), "1"), "409 retry=false", "earlier try")
	contains(t, s.run("runs"), "cancelled")
	s.wantOrders(1)
}
