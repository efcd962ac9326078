// Package executor does the work of a call that has passed every guard: an HTTP request, an MCP
// call, or a built-in tool. An executor makes one attempt; retries and deadlines are its caller's.
package executor

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"toolcrib/catalog"
)

// An Executor runs the tools of one kind of source. It is safe for concurrent use.
type Executor interface {
	// Describe returns what Execute would send, with secrets masked. It sends nothing.
	Describe(ctx context.Context, call *Call) (*Request, error)
	// Execute stops its work when ctx ends. An error is a [*Failure], or else the server's own.
	Execute(ctx context.Context, call *Call) (*Reply, error)
}

// A Call is a tool with final, valid arguments, under the names that the tool knows.
type Call struct {
	Tool           *catalog.Tool
	Version        *catalog.Version
	Source         *catalog.Source
	Credential     *catalog.Credential // for the tool's origin; nil if there is none
	Arguments      json.RawMessage
	IdempotencyKey string // to pass upstream; empty for a read
	MaxBytes       int64  // the most to read of a reply
}

// A Request shows what would be sent.
type Request struct {
	Method  string            `json:"method"`
	URL     string            `json:"url,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
	Body    string            `json:"body,omitempty"`
}

// A Reply is a tool's answer, not yet cleaned.
type Reply struct {
	Body      []byte
	MediaType string
	Cut       bool            // there was more than MaxBytes
	Status    int             // of HTTP, if it has one
	Blocks    json.RawMessage // an MCP server's content that is not text, as a list
	Secrets   []string        // that were sent besides the credential's own, such as an access token
}

// A Kind says how an attempt failed.
type Kind int

// The kinds.
const (
	BadArguments  Kind = iota + 1 // they cannot be put in a request; nothing was sent
	Refused                       // the call would leave its sandbox; nothing was sent there
	Unsent                        // the service could not be reached, so it did nothing
	Interrupted                   // the call may have arrived, but no whole answer came
	NotFound                      // a built-in tool found no such thing
	Answered                      // the service answered with an error, which Reply holds
	Misconfigured                 // an admin must set something first; nothing was sent
)

// A Failure is an attempt that did not succeed.
type Failure struct {
	Kind       Kind
	Message    string // for a model to read; it holds no secret
	Reply      *Reply
	RetryAfter time.Duration
}

func (f *Failure) Error() string { return f.Message }

// Failf returns a [*Failure] of this kind.
func (k Kind) Failf(format string, args ...any) error {
	return &Failure{Kind: k, Message: fmt.Sprintf(format, args...)}
}
