package catalog

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"toolcrib/catalog/schema"
)

// A Diff says how one version differs from another.
type Diff struct {
	From     int             `json:"from"`
	To       int             `json:"to"`
	Breaking bool            `json:"breaking" doc:"Some call that suited the first may not suit the second."`
	Changes  []schema.Change `json:"changes" nullable:"false" doc:"In words."`
	Lines    string          `json:"lines" doc:"As a unified diff."`
}

// Diff compares two of a tool's versions. Zeros ask for the latest step: from the current version
// to the held one, or else from the one that was current before to the current one.
func (s *Snapshot) Diff(ctx context.Context, t *Tool, from, to int) (*Diff, error) {
	if to == 0 && t.Held != nil {
		to = t.Held.Version
	}
	if to = cmp.Or(to, t.Version); to == t.Version && from == 0 {
		for number, retires := range t.Retires {
			if cmp.Or(retires.Compare(t.Retires[from]), cmp.Compare(number, from)) > 0 {
				from = number
			}
		}
	}
	before, err := s.Version(ctx, t, cmp.Or(from, t.Version))
	if err != nil {
		return nil, err
	}
	after, err := s.Version(ctx, t, to)
	if err != nil {
		return nil, err
	}
	return Compare(before, after), nil
}

// Compare returns the difference between two versions.
func Compare(from, to *Version) *Diff {
	changes := append([]schema.Change{}, schemaChanges(&from.Spec, &to.Spec)...)
	for _, c := range []struct {
		changed       bool
		path, message string
	}{
		{from.Description != to.Description, "description", "the description changed"},
		{from.Effect != to.Effect, "effect", fmt.Sprintf("the effect is now %s, not %s", to.Effect, from.Effect)},
		{from.Idempotent != to.Idempotent, "idempotent", fmt.Sprintf("idempotent is now %t", to.Idempotent)},
		{!bytes.Equal(from.OutputSchema, to.OutputSchema), "output_schema", "the output schema changed"},
		{!slices.Equal(from.Examples, to.Examples), "examples", "the examples changed"},
		{ETag(from.HTTP) != ETag(to.HTTP), "http", "the HTTP request changed"},
	} {
		if c.changed {
			changes = append(changes, schema.Change{Path: c.path, Message: c.message})
		}
	}
	return &Diff{
		From: from.Number, To: to.Number, Changes: changes,
		Breaking: slices.ContainsFunc(changes, func(c schema.Change) bool { return c.Breaking }),
		Lines:    udiff.Unified(from.Ref(), to.Ref(), string(indented(from.Spec)), string(indented(to.Spec))),
	}
}

func schemaChanges(old, next *Spec) []schema.Change {
	return slices.Concat(schema.Compare(old.Parameters, next.Parameters), schema.CompareResults(old.OutputSchema, next.OutputSchema))
}

// breaks lists the ways in which a new spec breaks the callers of an old one.
func breaks(old, next *Spec) []string {
	var reasons []string
	for _, c := range schemaChanges(old, next) {
		if c.Breaking {
			reasons = append(reasons, c.Message)
		}
	}
	return reasons
}

// risks lists the changes that only an admin may make, since they weaken the guards on a call.
func risks(old, next *Spec) []string {
	var reasons []string
	if stricter(old.Effect, next.Effect) != next.Effect {
		reasons = append(reasons, fmt.Sprintf("the effect is lowered from %s to %s", old.Effect, next.Effect))
	} else if next.Idempotent && !old.Idempotent {
		reasons = append(reasons, "it now claims that calls can be repeated")
	}
	switch {
	case (old.HTTP == nil) != (next.HTTP == nil):
		reasons = append(reasons, "it gains or loses its HTTP binding")
	case old.HTTP != nil && old.HTTP.origin() != next.HTTP.origin():
		reasons = append(reasons, fmt.Sprintf("calls would go to %q instead of %q", next.HTTP.origin(), old.HTTP.origin()))
	}
	return reasons
}
