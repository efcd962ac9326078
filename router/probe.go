package router

import (
	"context"
	"log/slog"
	"slices"

	"toolcrib/router/encoder"
)

// A probe is a text, or a part of one, in the form that is compared with tools.
type probe struct {
	vector []float32 // nil when the encoder is down
	terms  []string  // distinct, and only those that some tool has
}

// probes returns a probe for the whole text, then one for each clause. If the encoder fails, they
// hold words alone.
func (r *Router) probes(ctx context.Context, ix *index, text string, ranking Ranking) ([]probe, error) {
	var parts []encoder.Span
	if ranking != Cosine {
		parts = clauses(text)
	}
	vectors, err := r.encoder.Query(ctx, text, parts)
	if err == nil {
		err = ix.checkDimension(vectors[0])
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	degraded := err != nil
	if degraded {
		r.warnings.Do(func() { slog.Warn("selecting by words alone", "error", err) })
	}

	a := analyzer{}
	probes := make([]probe, 1+len(parts))
	for i, span := range slices.Insert(parts, 0, encoder.Span{End: len(text)}) {
		if !degraded {
			probes[i].vector = vectors[i]
		}
		if degraded || ranking != Cosine {
			probes[i].terms = ix.knownTerms(a, text[span.Start:span.End])
		}
	}
	return probes, nil
}

func (ix *index) knownTerms(a analyzer, text string) []string {
	var terms []string
	seen := map[string]bool{}
	for term := range a.terms(text) {
		if !seen[term] && ix.postings[term] != nil {
			seen[term] = true
			terms = append(terms, term)
		}
	}
	return terms
}
