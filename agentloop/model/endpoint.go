package model

import (
	"github.com/maypok86/otter/v2"

	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
)

// An endpoint is what the dialects share.
type endpoint struct {
	Config
	host     string
	extra    *tree.Node
	declared *otter.Cache[toolKey, []byte] // so that a schema is adapted once, not on each turn
}

type toolKey struct {
	name, description, parameters string
	deferred                      bool
}

func newEndpoint(c Config, host string, extra *tree.Node) *endpoint {
	return &endpoint{c, host, extra, otter.Must(&otter.Options[toolKey, []byte]{MaximumSize: 2048})}
}

// declare returns a tool in the model's format, which must always be the same.
func (e *endpoint) declare(t schema.Tool, format func(schema.Tool) []byte) []byte {
	key := toolKey{t.Name, t.Description, string(t.Parameters), t.Deferred}
	declared, ok := e.declared.GetIfPresent(key)
	if !ok {
		t.Parameters = schema.Server(e.Server).Adapt(t.Parameters)
		declared = format(t)
		e.declared.Set(key, declared)
	}
	return declared
}

// writeTools adds a request's "tools" member, if it has any.
func (e *endpoint) writeTools(b *body, f schema.Format, tools []schema.Tool) {
	if len(tools) == 0 {
		return
	}
	b.raw(`,"tools":[`)
	for _, t := range tools {
		b.item().bytes(e.declare(t, func(t schema.Tool) []byte { return f.Declare(t) }))
	}
	b.raw(`]`)
}
