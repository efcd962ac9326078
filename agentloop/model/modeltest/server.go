// Package modeltest serves scripted models over the providers' own APIs, and refuses the requests
// that real providers refuse.
package modeltest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"toolcrib/catalog/schema/tree"
)

// Every reply reports this input usage.
const (
	InputTokens  = 20 // with the cached ones
	CachedTokens = 5
)

// A Reply is one entry of a script.
type Reply struct {
	Text   string
	Calls  []Call
	End    string // "", "cut_off" or "refused"
	Status int    // answer with this HTTP error instead, with Retry-After: 0, once
	Hang   bool   // wait until the client leaves
	Tokens int    // output tokens to report; zero means 10
}

// A Call is a scripted call. Empty Arguments are sent as {}, and so are broken ones in a plain
// Anthropic reply, which has no way to carry them.
type Call struct{ Name, Arguments string }

// A Request is what the model was shown.
type Request struct {
	Tools            []string
	Results          []string // the text of each tool result so far
	System, LastUser string
	NoCalls, Stream  bool
}

// A Server is a model provider on a loopback address. It is safe for concurrent use.
type Server struct {
	URL string // ends in /v1

	t       testing.TB
	api     dialect
	script  []Reply
	served  []atomic.Bool // by script entry, for those with a Status
	closing chan struct{}
	left    atomic.Int64

	mu       sync.Mutex
	requests []Request
}

// A dialect is one provider's API.
type dialect struct {
	path   string
	read   func(http.Header, *tree.Node) (*conversation, error)
	plain  func(answer) object
	stream func(answer, events)
}

var dialects = map[string]dialect{
	"chat":      {"/v1/chat/completions", readChat, plainChat, streamChat},
	"responses": {"/v1/responses", readResponses, plainResponses, streamResponses},
	"anthropic": {"/v1/messages", readAnthropic, plainAnthropic, streamAnthropic},
}

// Serve starts a provider of api, which is "chat", "responses" or "anthropic", until the test ends.
// A request that a real provider would refuse gets a 400 and fails the test.
//
// The number of assistant turns in a request picks the reply, so any number of conversations can
// share a server. An entry with a Status goes to the first request that reaches it, and is then
// skipped. Past the script's end, the last entry without a Status repeats, or else the last of all.
// A request that forbids calls gets the text "Wrapping up." in place of a reply that has some.
func Serve(t testing.TB, api string, script ...Reply) *Server {
	t.Helper()
	d, ok := dialects[api]
	if !ok || len(script) == 0 {
		t.Fatalf("modeltest: want chat, responses or anthropic and a script, got %q and %d replies", api, len(script))
	}
	s := &Server{t: t, api: d, script: script, served: make([]atomic.Bool, len(script)), closing: make(chan struct{})}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(func() {
		close(s.closing)
		server.Close()
	})
	s.URL = server.URL + "/v1"
	return s
}

// Requests returns the requests that were not refused with a 400 for their form, in order of arrival.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Left returns how many hanging requests their clients have abandoned.
func (s *Server) Left() int { return int(s.left.Load()) }

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client left
	}
	c, err := s.read(r, body)
	if err != nil {
		s.t.Errorf("modeltest: %s refused a request: %v", s.api.path, err)
		fail(w, http.StatusBadRequest, err.Error())
		return
	}
	s.mu.Lock()
	s.requests = append(s.requests, c.Request)
	s.mu.Unlock()

	reply := s.next(c.turns)
	if c.NoCalls && len(reply.Calls) > 0 && reply.Status == 0 {
		reply = Reply{Text: "Wrapping up."}
	}
	switch {
	case reply.Status != 0:
		w.Header().Set("Retry-After", "0")
		fail(w, reply.Status, fmt.Sprintf("scripted error %d", reply.Status))
	case reply.Hang:
		select {
		case <-r.Context().Done():
			s.left.Add(1)
		case <-s.closing:
		}
	case c.Stream:
		w.Header().Set("Content-Type", "text/event-stream")
		s.api.stream(newAnswer(reply, c), events{w})
	default:
		writeJSON(w, http.StatusOK, s.api.plain(newAnswer(reply, c)))
	}
}

func (s *Server) read(r *http.Request, body []byte) (*conversation, error) {
	if r.Method != http.MethodPost || r.URL.Path != s.api.path {
		return nil, fmt.Errorf("no such endpoint: %s %s", r.Method, r.URL.Path)
	}
	root, err := tree.Parse(body, tree.Unlimited)
	if err != nil {
		return nil, fmt.Errorf("the body is not JSON: %w", err)
	}
	c, err := s.api.read(r.Header, root)
	if err != nil {
		return nil, err
	}
	c.model, c.Stream = root.Get("model").Str(), root.Get("stream").True()
	return c, c.check(s.reply)
}

// next returns an error that is due after so many turns, or else their reply.
func (s *Server) next(turns int) Reply {
	replies := 0
	for i, entry := range s.script {
		if entry.Status == 0 {
			replies++
		} else if replies == turns && !s.served[i].Swap(true) {
			return entry
		}
	}
	return s.reply(turns)
}

func (s *Server) reply(turns int) Reply {
	reply := s.script[len(s.script)-1]
	for _, entry := range s.script {
		if entry.Status == 0 && turns >= 0 {
			reply = entry
			turns--
		}
	}
	return reply
}

var errorTypes = map[int]string{
	400: "invalid_request_error", 401: "authentication_error", 403: "permission_error", 404: "not_found_error",
	413: "request_too_large", 429: "rate_limit_error", 529: "overloaded_error",
}

// fail answers in Anthropic's shape, which holds OpenAI's.
func fail(w http.ResponseWriter, status int, message string) {
	detail := object{"type": cmp.Or(errorTypes[status], "api_error"), "message": message}
	writeJSON(w, status, object{"type": "error", "error": detail})
}

func writeJSON(w http.ResponseWriter, status int, v object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(v) // the client may have left
}
