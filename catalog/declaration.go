package catalog

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"toolcrib/catalog/schema"
)

// takes reports whether the version declares a parameter.
func (v *Version) takes(name string) bool {
	return !bytes.Equal(schema.Without(v.Parameters, []string{name}), schema.Without(v.Parameters, nil))
}

// Takes is the subset of names that the version declares as parameters.
func (v *Version) Takes(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !v.takes(name) })
}

// shown returns the parameters that a model sees. Calls are checked against the whole schema.
func shown(parameters json.RawMessage) json.RawMessage {
	if smaller := schema.Shrink(parameters); smaller != nil {
		return smaller
	}
	return parameters
}

// A Declaration is all that, besides the version, shapes what a model is told of a tool.
type Declaration struct {
	format   schema.Format
	effect   Effect
	deferred bool
	bound    string // names, one a line
}

// Declaration returns how a version is declared under the policies in force.
func (s *Snapshot) Declaration(t *Tool, v *Version, f schema.Format, deferred bool) Declaration {
	return Declaration{f, s.Effect(t, v), deferred, strings.Join(s.Bound(t), "\n")}
}

// Declare returns the version as a provider wants it.
func (v *Version) Declare(d Declaration) json.RawMessage { return d.format.Declare(v.Shown(d)) }

// Shown returns what a model is told of the version, in no provider's form.
func (v *Version) Shown(d Declaration) schema.Tool {
	parameters := v.Parameters
	if d.bound != "" {
		parameters = schema.Without(parameters, strings.Split(d.bound, "\n"))
	}
	return schema.Tool{
		Name:        v.Tool,
		Description: v.Description,
		Parameters:  shown(parameters),
		Output:      v.OutputSchema,
		ReadOnly:    d.effect == Read,
		Destructive: d.effect == Destructive,
		Idempotent:  v.Repeatable(d.effect),
		Deferred:    d.deferred,
	}
}

// Repeatable reports whether a call can safely be made twice, given the effect that guards assume.
func (v *Version) Repeatable(effect Effect) bool {
	return effect == Read || v.Idempotent && v.Effect != Read
}

// Tokens estimates what declaring the version costs, at four bytes a token. Providers tokenize
// and wrap tools differently, so it is good for comparing and budgeting, not for billing.
func (v *Version) Tokens() int {
	const wrapping = 48
	return (wrapping + len(v.Tool) + len(v.Description) + len(shown(v.Parameters))) / 4
}
