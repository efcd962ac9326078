package catalog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"

	"toolcrib/catalog/schema"
)

const maxExamples = 100

// A Definition is a tool as its source gives it, before the catalog names and numbers it.
type Definition struct {
	Name      string   `json:"name"`
	Namespace string   `json:"namespace,omitempty" doc:"The source's name by default."`
	Tags      []string `json:"tags,omitempty"`
	Spec
}

// A Spec is the part of a tool that is versioned. Schemas are kept as text, so that key order
// and large numbers survive.
type Spec struct {
	Description  string          `json:"description" required:"false"`
	Parameters   json.RawMessage `json:"parameters,omitempty" doc:"JSON Schema of the arguments."`
	OutputSchema json.RawMessage `json:"output_schema,omitempty" doc:"JSON Schema of the result."`
	Examples     []string        `json:"examples,omitempty" doc:"Requests that this tool serves."`
	Effect       Effect          `json:"effect,omitempty" enum:"read,write,destructive"`
	Idempotent   bool            `json:"idempotent,omitzero" doc:"Calling twice does no more than calling once."`
	HTTP         *HTTPBinding    `json:"http,omitempty" doc:"How to call it. A tool without a binding is run by the client."`
	Renames      schema.Renames  `json:"renames,omitempty" readOnly:"true" doc:"Properties renamed because providers refuse their names."`
}

// normalize returns the definition as the catalog keeps it.
func (def Definition) normalize(source string, limits schema.Limits) (Definition, error) {
	if def.Name = strings.TrimSpace(def.Name); def.Name == "" {
		return def, FieldErrorf("name", "give the tool a name")
	}
	def.Namespace = cmp.Or(strings.TrimSpace(def.Namespace), source)
	if strings.ContainsFunc(def.Namespace, unicode.IsControl) {
		return def, FieldErrorf("namespace", "use printable text")
	}
	var err error
	if def.Tags, err = normalizeTags(def.Tags); err != nil {
		return def, err
	}
	def.Renames = nil
	def.Spec, err = def.Spec.normalize(def.Name, limits)
	return def, err
}

func normalizeTags(tags []string) ([]string, error) {
	for _, tag := range tags {
		if tag == "" || strings.ContainsFunc(tag, unicode.IsControl) {
			return nil, FieldErrorf("tags", "%q cannot be a tag: use printable text", tag)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(tags))), nil
}

func (def *Definition) delivery() Delivery {
	return Delivery{Digest: def.digest(), Tags: def.Tags, Examples: def.Examples}
}

func (s Spec) normalize(name string, limits schema.Limits) (Spec, error) {
	parameters, renames, err := schema.Normalize(s.Parameters, limits)
	if err != nil {
		return s, FieldErrorf("parameters", "%v", err)
	}
	// An edit sends back the names that an earlier version made up, and they still stand for the same.
	kept := schema.Renames{}
	for made, own := range s.Renames {
		if bytes.Contains(parameters, []byte(`"`+made+`":`)) {
			kept[made] = own
		}
	}
	maps.Copy(kept, renames)
	s.Parameters, s.Renames = parameters, kept
	if s.OutputSchema, err = schema.NormalizeOutput(s.OutputSchema, limits); err != nil {
		return s, FieldErrorf("output_schema", "%v", err)
	}
	if string(s.OutputSchema) == "{}" {
		s.OutputSchema = nil // it says nothing, and is not stored
	}
	if len(s.Examples) > maxExamples {
		return s, FieldErrorf("examples", "give at most %d: feedback is the way to teach more", maxExamples)
	}
	s.Description = strings.TrimSpace(strings.ReplaceAll(s.Description, "\r\n", "\n"))
	if s.HTTP != nil {
		if err := s.HTTP.check(s.Parameters); err != nil {
			return s, err
		}
		s.Effect = cmp.Or(s.Effect, methodEffects[s.HTTP.Method])
	}
	s.Effect = cmp.Or(s.Effect, writeEffect(name))
	s.Idempotent = s.Idempotent || s.Effect == Read
	return s, s.Effect.check("effect")
}

// digest is equal for two normalised specs that say the same, whatever their examples: those of
// admins and of the source are merged, so they never conflict.
func (s Spec) digest() string {
	s.Examples = nil
	return ETag(s)
}

func (s *Spec) equal(other *Spec) bool { return ETag(s) == ETag(other) }
