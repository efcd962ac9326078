package router

import (
	"cmp"
	"context"
	"slices"

	"toolcrib/catalog"
)

// Feedback says which tools served a request.
type Feedback struct {
	Ask
	Tools []string `json:"tools" minItems:"1" maxItems:"32" nullable:"false" doc:"By name, or by original name if that is unambiguous."`
}

// Learn stores feedback, without its text. This server's next selection takes it into account.
func (r *Router) Learn(ctx context.Context, key *catalog.Key, f *Feedback) error {
	t, err := f.talk()
	if err != nil {
		return err
	}
	ix := r.index.Load()
	v := ix.view(ix.snapshot.Scope(key), &catalog.Filter{})
	var tools []string
	for _, ref := range f.Tools {
		name, _ := catalog.ParseRef(ref)
		if _, ok := v.slotOf(name); !ok {
			slots := v.called(name)
			if len(slots) != 1 {
				return catalog.FieldErrorf("tools", "%q is the name of no tool, and the original name of %d", name, len(slots))
			}
			name = ix.entries[slots[0]].tool.Name
		}
		tools = append(tools, name)
	}
	rd, err := ix.read(ctx, t, Hybrid)
	if err != nil {
		return err
	}
	if rd.degraded {
		return catalog.Unavailable.Errorf("the encoder is down: send the feedback again later")
	}

	limit := 10_000
	if key.Has(catalog.MayAdmin) {
		limit = maxPieces
	}
	end, err := r.turns.await(ctx, key)
	if err != nil {
		return err
	}
	defer end()
	s := v.search(ctx)
	defer s.close()
	vector := s.rank(rd, 1).request()
	if s.err != nil {
		return s.err
	}
	var pieces []Piece
	for _, tool := range slices.Compact(slices.Sorted(slices.Values(tools))) {
		pieces = append(pieces, Piece{Tool: tool, KeyID: key.ID, Toolset: key.Toolset, KeyLimit: cmp.Or(key.FeedbackLimit, limit), Vector: vector})
	}
	if err := r.storage.AddFeedback(ctx, ix.encoder.ID(), pieces, ix.memory.takeEvicted()); err != nil {
		return err
	}
	return ix.catchUp(ctx)
}

// Forget removes all the feedback that a key has given.
func (r *Router) Forget(ctx context.Context, keyID string) error {
	// What that key's feedback pushed out must not come back.
	ix := r.index.Load()
	if err := r.storage.AddFeedback(ctx, ix.encoder.ID(), nil, ix.memory.takeEvicted()); err != nil {
		return err
	}
	if err := r.storage.RemoveFeedback(ctx, keyID); err != nil {
		return err
	}
	return r.Refresh(ctx)
}

// Refresh takes in the feedback that other servers have stored.
func (r *Router) Refresh(ctx context.Context) error { return r.index.Load().catchUp(ctx) }
