package catalog

import "encoding/json"

// A Definition is a tool as its source gives it, before the catalog names and numbers it.
type Definition struct {
	Name      string   `json:"name"`
	Namespace string   `json:"namespace,omitempty"`
	Tags      []string `json:"tags,omitempty"`
	Spec
}

// A Spec is the part of a tool that is versioned. Schemas are kept as text, so that key order
// and large numbers survive.
type Spec struct {
	Description  string          `json:"description,omitempty"`
	Parameters   json.RawMessage `json:"parameters,omitempty" doc:"JSON Schema of the arguments."`
	OutputSchema json.RawMessage `json:"output_schema,omitempty" doc:"JSON Schema of the result."`
	Examples     []string        `json:"examples,omitempty" doc:"Requests that this tool serves."`
	Effect       Effect          `json:"effect,omitempty" enum:"read,write,destructive"`
	Idempotent   bool            `json:"idempotent,omitempty"`
}

// An Effect says what calling a tool does to the world.
type Effect string

// The effects, mildest first.
const (
	Read        Effect = "read"
	Write       Effect = "write"
	Destructive Effect = "destructive"
)

// Skipped names an entry of an imported file that could not become a tool.
type Skipped struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}
