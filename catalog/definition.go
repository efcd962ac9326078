package catalog

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"

	"toolcrib/catalog/schema"
)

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
	Renames      schema.Renames  `json:"renames,omitempty" readOnly:"true" doc:"Properties renamed because providers refuse their names."`
}

// normalize returns the definition as the catalog keeps it.
func (def Definition) normalize(source string, limits schema.Limits) (Definition, error) {
	if def.Name = strings.TrimSpace(def.Name); def.Name == "" {
		return def, FieldErrorf("name", "give the tool a name")
	}
	def.Namespace = cmp.Or(strings.TrimSpace(def.Namespace), source)
	def.Tags = slices.Compact(slices.Sorted(slices.Values(def.Tags)))
	for _, label := range append([]string{def.Namespace}, def.Tags...) {
		if label == "" || strings.ContainsFunc(label, unicode.IsControl) {
			return def, Invalid.Errorf("%q cannot be a namespace or tag: use printable text", label)
		}
	}
	def.Renames = nil
	var err error
	def.Spec, err = def.Spec.normalize(def.Name, limits)
	return def, err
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
	s.Description = strings.TrimSpace(strings.ReplaceAll(s.Description, "\r\n", "\n"))
	s.Effect = cmp.Or(s.Effect, writeEffect(name))
	if !slices.Contains(effects, s.Effect) {
		return s, FieldErrorf("effect", "%q is not read, write or destructive", s.Effect)
	}
	s.Idempotent = s.Idempotent || s.Effect == Read
	return s, nil
}

// digest is equal for two normalised specs when they say the same.
func (s *Spec) digest() string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(s) // normalised schemas are valid JSON
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
