// Package sse writes server-sent events.
package sse

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"
)

// MediaType is that of a stream of events.
const MediaType = "text/event-stream"

const quiet = 15 * time.Second // after which a comment keeps proxies from closing the stream

// A Stream is safe for concurrent use. A client that leaves or stops reading shows in the request's
// context, so its methods return no errors.
type Stream struct {
	mu        sync.Mutex
	w         http.ResponseWriter // nil once closed
	keepAlive *time.Timer
}

// Open starts a stream. Close it before the handler returns.
func Open(w http.ResponseWriter) *Stream {
	w.Header().Set("Content-Type", MediaType)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no")
	s := &Stream{w: w}
	s.keepAlive = time.AfterFunc(quiet, func() { s.write(":\n\n") })
	return s
}

// Send writes an event whose data is JSON. The name and the id may be empty.
func (s *Stream) Send(name, id string, data any) {
	var head string
	if name != "" {
		head = "event: " + name + "\n"
	}
	if id != "" {
		head += "id: " + id + "\n"
	}
	text, _ := json.Marshal(data)
	s.write(fmt.Sprintf("%sdata: %s\n\n", head, text))
}

func (s *Stream) write(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.w == nil {
		return
	}
	fmt.Fprint(s.w, text)
	_ = http.NewResponseController(s.w).Flush()
	s.keepAlive.Reset(quiet)
}

// Close stops the stream.
func (s *Stream) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.w = nil
	s.keepAlive.Stop()
}
