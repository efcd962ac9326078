package router

import (
	"context"
	"fmt"

	"toolcrib/catalog"
	"toolcrib/catalog/lint"
)

// Lint returns the advice on a tool's current version, with one finding that takes vectors: that
// another tool is so alike that neither ranking nor a model can tell them apart.
func (r *Router) Lint(ctx context.Context, t *catalog.Tool) ([]lint.Finding, error) {
	const alike = 0.95
	findings := append([]lint.Finding{}, lint.Check(t.Name, t.Current.Spec)...)
	ix := r.index.Load()
	slot, served := ix.slots[t.Name]
	if !served {
		return findings, nil
	}
	everything := ix.view(ix.snapshot.Scope(catalog.ServerKey), &catalog.Filter{}).search(ctx)
	defer everything.close()
	for _, c := range everything.rank(&reading{whole: probe{vector: everything.point(slot).vector, mass: 1}}, 2).list {
		if c.slot != slot && c.meaning >= ix.spread.of(1)-(1-alike) {
			return append(findings, lint.Finding{Rule: "near-duplicate", Severity: lint.Advice, Path: "description", Message: fmt.Sprintf(
				"it reads almost the same as %s (cosine %.2f): say when to use which, or deprecate one", ix.entries[c.slot].tool.Name, c.cosine)}), nil
		}
	}
	return findings, everything.err
}
