package agentloop

import (
	"cmp"
	"context"
	"slices"

	"toolcrib/catalog"
	"toolcrib/toolcall"
)

// answerCalls makes the last turn's calls that have no result, and pauses the run if one must wait.
func (d *driver) answerCalls(ctx context.Context, key *catalog.Key, again bool) error {
	// Only reads overlap. Otherwise each call is stored before the next begins.
	indexes, size := d.unanswered(), 1
	if !slices.ContainsFunc(indexes, func(i int) bool { return !d.reads(ctx, key, i) }) {
		size = len(indexes)
	}
	for some := range slices.Chunk(indexes, size) {
		if ctx.Err() != nil || d.open.Err() != nil {
			return nil
		}
		entries, err := (&round{driver: d, key: key, again: again}).play(ctx, some)
		if err != nil {
			return err
		}
		if err := d.record(entries...); err != nil {
			return err
		}
		d.learn(ctx, key, entries)
		if slices.ContainsFunc(some, func(i int) bool { return d.answers[i].Type == WaitStep }) {
			return d.pause(ctx, key)
		}
	}
	return nil
}

func (d *driver) reads(ctx context.Context, key *catalog.Key, i int) bool {
	name, _ := d.target(i)
	if d.opening.isCallers(name) {
		return true // the caller decides whether its own calls overlap
	}
	snapshot := d.Catalog.Snapshot()
	t, v, err := snapshot.Scope(key).Resolve(ctx, toolcall.OfferedAs(name, d.refs()))
	return name == SearchTools.Name || catalog.NotFound.Is(err) || err == nil && snapshot.Effect(t, v) == catalog.Read
}

// pause gives up the lease. A call may have moved on before that, while nobody could resume the run.
func (d *driver) pause(ctx context.Context, key *catalog.Key) error {
	if err := d.setStatus(RequiresAction); err != nil {
		return err
	}
	for _, waiting := range d.view().Waiting {
		if d.opening.isCallers(waiting.Tool) {
			continue
		}
		now, err := d.Calls.Find(ctx, key, waiting.Result.ID)
		if err != nil {
			return err
		}
		if now.Status != waiting.Result.Status && now.Status != toolcall.Running {
			return d.setStatus(Running)
		}
	}
	return nil
}

// abort ends the run, with a result for each call that lacks one, unless that is what it is stuck on.
func (d *driver) abort(ctx context.Context, key *catalog.Key, reason Reason, text string) error {
	ctx = context.WithoutCancel(ctx)
	r := &round{driver: d, key: cmp.Or(key, &catalog.Key{ID: d.KeyID}), again: true, closed: true}
	entries, err := r.play(ctx, d.unanswered())
	if err != nil && !d.stuck() {
		return err
	}
	return d.record(append(entries, ending(reason, text))...)
}
