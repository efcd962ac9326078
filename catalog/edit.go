package catalog

import (
	"context"
	"encoding/json"
)

// TypedSource is the source of tools that are made one at a time.
const TypedSource = "custom"

// Create adds one tool. Its name is mended if a provider would refuse it, and must be free.
func (c *Catalog) Create(ctx context.Context, author string, def Definition) (*Tool, error) {
	def, err := def.normalize(TypedSource, c.options.Schema)
	if err != nil {
		return nil, err
	}
	var tool *Tool
	_, err = c.write(ctx, author, func(d *draft) error {
		name := mend(def.Name)
		if reserved(name) {
			return FieldErrorf("name", "%q is reserved: choose another", name)
		}
		if d.base.tools.rows[name] != nil {
			return Conflict.Errorf("a tool named %q exists: add a version to it, or choose another name", name)
		}
		d.needSource(TypedSource)
		tool = d.add(name, TypedSource, &def)
		return nil
	})
	return tool, err
}

// add drafts a new tool at version 1.
func (d *draft) add(name, source string, def *Definition) *Tool {
	t := d.edit(&Tool{
		Name: name, OriginalName: def.Name, Namespace: def.Namespace, Source: source, Tags: def.Tags,
		Delivered: def.digest(),
	})
	d.publish(t, def.Spec, "")
	return t
}

// An Edit describes a new version. What it leaves out stays as in the current one.
type Edit struct {
	Name         string          `json:"name,omitempty" doc:"If given, it must be the tool's own: a tool keeps its name."`
	Description  *string         `json:"description,omitempty"`
	Parameters   json.RawMessage `json:"parameters,omitempty" doc:"JSON Schema of the arguments."`
	OutputSchema json.RawMessage `json:"output_schema,omitempty" doc:"JSON Schema of the result; null removes it."`
	Examples     []string        `json:"examples,omitzero"`
	Effect       *Effect         `json:"effect,omitempty" enum:"read,write,destructive"`
	Idempotent   *bool           `json:"idempotent,omitempty"`
	Note         string          `json:"note,omitempty" doc:"Why the tool changed."`
}

func (e *Edit) applyTo(s Spec) Spec {
	if e.Description != nil {
		s.Description = *e.Description
	}
	if e.Parameters != nil {
		s.Parameters = e.Parameters
	}
	if e.OutputSchema != nil {
		s.OutputSchema = e.OutputSchema
	}
	if e.Examples != nil {
		s.Examples = e.Examples
	}
	if e.Effect != nil && *e.Effect != s.Effect {
		s.Effect, s.Idempotent = *e.Effect, false
	}
	if e.Idempotent != nil {
		s.Idempotent = *e.Idempotent
	}
	return s
}

// Edit gives a tool a new current version, unless the edit changes nothing. If base is not zero,
// the edit is refused unless that version is still current.
func (c *Catalog) Edit(ctx context.Context, author, name string, base int, e Edit) (*Version, error) {
	var version *Version
	_, err := c.write(ctx, author, func(d *draft) error {
		t := d.base.tools.rows[name]
		switch {
		case t == nil || t.Deleted:
			return errNoTool(name)
		case base != 0 && base != t.Version:
			return Stale.Errorf("tool %q is at version %d, not %d: reload it and edit again", name, t.Version, base)
		case e.Name != "" && e.Name != t.Name && e.Name != t.OriginalName:
			return FieldErrorf("name", "a tool keeps its name: create %q as a new tool", e.Name)
		}
		spec, err := e.applyTo(t.Current.Spec).normalize(name, c.options.Schema)
		if err != nil {
			return err
		}
		if spec.digest() != t.Current.digest() {
			t = d.edit(t)
			d.publish(t, spec, e.Note)
		}
		version = t.Current
		return nil
	})
	return version, err
}

func errNoTool(name string) error {
	return NotFound.Errorf("there is no tool named %q", name)
}
