package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
)

// TypedSource is the source of tools that are made one at a time.
const TypedSource = "custom"

// Create adds one tool. Its name is mended if a provider would refuse it, and must be free.
func (c *Catalog) Create(ctx context.Context, by *Key, def Definition, policy Policy) (*Tool, error) {
	def, err := def.normalize(TypedSource, c.options.Schema)
	if err := cmp.Or(err, policy.check()); err != nil {
		return nil, err
	}
	var tool *Tool
	_, err = c.write(ctx, by, func(d *draft) error {
		name := mend(def.Name)
		switch t := d.base.tools.rows[name]; {
		case reserved(name):
			return FieldErrorf("name", "%q is reserved: choose another", name)
		case t != nil && t.Deleted:
			return Conflict.Errorf("a deleted tool is named %q: restore it and add a version, or choose another name", name)
		case t != nil:
			return Conflict.Errorf("a tool named %q exists: add a version to it, or choose another name", name)
		}
		tool = d.add(name, TypedSource, &def)
		tool.Policy = policy
		return cmp.Or(policy.checkFor(tool), d.needSource(&Import{Source: TypedSource}))
	})
	return tool, err
}

// add drafts a new tool at version 1.
func (d *draft) add(name, source string, def *Definition) *Tool {
	t := &Tool{Name: name, OriginalName: def.Name, Namespace: def.Namespace, Source: source, Tags: def.Tags, Delivered: def.delivery()}
	d.Tools, d.named[name] = append(d.Tools, t), true
	d.newVersion(t, def.Spec, "", nil)
	return t
}

// An Edit describes a new version. What it leaves out stays as in the current one.
type Edit struct {
	Name         string          `json:"name,omitempty" doc:"If given, it must be the tool's own: a tool keeps its name."`
	Version      int             `json:"version,omitempty" doc:"If given, the version that was edited. The edit is refused unless that is still current."`
	Description  *string         `json:"description,omitempty"`
	Parameters   json.RawMessage `json:"parameters,omitempty" doc:"JSON Schema of the arguments."`
	OutputSchema json.RawMessage `json:"output_schema,omitempty" doc:"JSON Schema of the result; null removes it."`
	Examples     []string        `json:"examples,omitzero"`
	Effect       *Effect         `json:"effect,omitempty" enum:"read,write,destructive"`
	Idempotent   *bool           `json:"idempotent,omitempty"`
	HTTP         *HTTPBinding    `json:"http,omitempty"`
	NoHTTP       bool            `json:"no_http,omitempty" doc:"Removes the binding, so that the client runs the tool."`
	Publish      bool            `json:"publish,omitempty" doc:"Make it current even if it breaks callers, instead of holding it."`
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
	if e.HTTP != nil || e.NoHTTP {
		s.HTTP = e.HTTP
	}
	if e.Effect != nil && *e.Effect != s.Effect {
		s.Effect, s.Idempotent = *e.Effect, false
	}
	if e.Idempotent != nil {
		s.Idempotent = *e.Idempotent
	}
	return s
}

// Edit gives a tool a new version, unless that changes nothing, and returns the tool and that
// version. A version that breaks callers is held, in place of any edit that was held before.
func (c *Catalog) Edit(ctx context.Context, by *Key, target Target, e Edit) (tool *Tool, version *Version, err error) {
	tool, err = c.changeTool(ctx, by, target, func(d *draft, t *Tool) (err error) {
		version, err = d.edit(t, &e)
		return err
	})
	return tool, version, err
}

// An EditPreview says what an [Edit] would do.
type EditPreview struct {
	Diff   *Diff        `json:"diff"`
	Checks *CheckReport `json:"checks" doc:"The routing checks, once the version is published."`
}

// PreviewEdit changes nothing.
func (c *Catalog) PreviewEdit(ctx context.Context, by *Key, name string, e Edit) (*EditPreview, error) {
	var diff *Diff
	e.Publish = true
	_, checks, err := c.preview(ctx, by, func(d *draft) error {
		t, err := d.base.Scope(ServerKey).Tool(name)
		if err != nil {
			return err
		}
		d.Tools = append(d.Tools, new(*t))
		version, err := d.edit(d.Tools[0], &e)
		if err == nil {
			diff = Compare(t.Current, version)
		}
		return err
	})
	return &EditPreview{diff, checks}, err
}

func (d *draft) edit(t *Tool, e *Edit) (*Version, error) {
	switch {
	case t.Deleted:
		return nil, Conflict.Errorf("tool %q is deleted: restore it first", t.Name)
	case e.Version != 0 && e.Version != t.Version:
		return nil, Stale.Errorf("tool %q is at version %d, not %d: read it again and repeat the edit", t.Name, t.Version, e.Version)
	case e.NoHTTP && e.HTTP != nil:
		return nil, FieldErrorf("no_http", "give a binding or remove it, not both")
	case e.Name != "" && e.Name != t.Name && e.Name != t.OriginalName:
		return nil, FieldErrorf("name", "a tool keeps its name: create %q as a new tool", e.Name)
	}
	spec, err := e.applyTo(t.Current.Spec).normalize(t.Name, d.options.Schema)
	if err != nil || spec.equal(&t.Current.Spec) {
		return t.Current, err
	}
	var reasons []string
	if !e.Publish {
		reasons = breaks(&t.Current.Spec, &spec)
	}
	if len(reasons) > 0 && t.Held != nil && t.Held.Imported {
		return nil, Conflict.Errorf("this edit would be held, but version %d from the source already is: publish or reject that first", t.Held.Version)
	}
	version := d.newVersion(t, spec, e.Note, reasons)
	if t.Held != nil && len(reasons) == 0 {
		// What waits for review was written without this edit, and would undo it.
		t.Held = &Held{t.Held.Version, append(slices.Clip(t.Held.Reasons), fmt.Sprint("it lacks the edit of version ", version.Number)), t.Held.Imported}
	}
	return version, nil
}
