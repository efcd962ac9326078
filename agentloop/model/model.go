// Package model talks to language models. Whatever the provider, a turn has one form.
package model

import (
	"context"
	"encoding/json"

	"toolcrib/catalog/schema"
)

// A Model takes the next turn of a conversation. It is safe for concurrent use.
type Model interface {
	// Next retries rate limits and overload for as long as ctx allows, and returns only a turn that
	// the provider finished. Its errors are safe to show.
	Next(ctx context.Context, req *Request) (*Turn, error)
}

// A Role says who a message is from.
type Role string

// The roles.
const (
	User      Role = "user"
	Assistant Role = "assistant"
	Tool      Role = "tool"
)

// A Message is one entry of a transcript. An assistant's calls are each answered by one tool
// message, in order, before anything else.
type Message struct {
	Role  Role   `json:"role"`
	Text  string `json:"text,omitempty"`
	Calls []Call `json:"calls,omitempty"`

	CallID string `json:"call_id,omitempty"` // that a tool message answers
	Failed bool   `json:"failed,omitzero"`

	// Raw is an assistant's turn as its provider gave it, with reasoning and signatures, to be sent
	// back to that API as it came. It is kept byte for byte.
	Raw json.RawMessage `json:"raw,omitempty"`
	API string          `json:"api,omitempty"`
}

// A Call is a model's request for a tool.
type Call struct {
	ID        string `json:"id"` // never empty, and unique in its turn
	Name      string `json:"name"`
	Arguments string `json:"arguments"` // as the model wrote them, which may not be JSON
}

// A Request is a conversation so far. Between the turns of one conversation, System and Tools stay
// the same and Messages only grows.
type Request struct {
	System   string
	Tools    []schema.Tool
	Messages []Message
	NoCalls  bool // ask for an answer, though the tools stay declared
	// MaxTokens, unless zero, lowers the model's own limit on the reply.
	MaxTokens int
	// OnText, if set, asks for a stream, and hears the reply's text as it comes.
	OnText func(string)
}

// An End is how a turn ended.
type End string

// The ends. Only a Done turn has calls.
const (
	Done    End = "done"
	CutOff  End = "cut_off" // by a limit on tokens or on the context
	Refused End = "refused" // by the model or a filter, or discarded by the provider
	Paused  End = "paused"  // the provider wants the turn appended and sent again
)

// A Turn is a model's reply.
type Turn struct {
	Message
	End   End
	Usage Usage
}

// Usage counts tokens. Input includes the cached ones.
type Usage struct {
	Input  int `json:"input_tokens"`
	Cached int `json:"cached_tokens"`
	Output int `json:"output_tokens"`
}
