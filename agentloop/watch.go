package agentloop

import (
	"context"
	"strings"
	"time"

	"toolcrib/catalog"
)

// A Watcher hears of a run's progress. Its functions may be nil.
type Watcher struct {
	After int          // the number of the last step that it has heard of, or -1
	Step  func(Step)   // hears of each step once, in order
	Text  func(string) // hears each turn's text before its step: as it comes, if this server is streaming it

	heard string // of the coming step's text
}

// Watch follows a run until it ends or pauses, and returns it.
func (l *Loop) Watch(ctx context.Context, key *catalog.Key, id string, w Watcher) (*Run, error) {
	for {
		d := l.driver(id)
		if d != nil && mayRead(key, d.opening.Run.KeyID) {
			if run, err := w.follow(ctx, d); err != nil || run.Status != Running {
				return run, err
			}
		}
		run, err := l.Get(ctx, key, id)
		if err != nil {
			return nil, err
		}
		if w.hear(run.Steps); run.Status != Running {
			return run, nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-l.open.Done():
			return nil, catalog.Unavailable.Errorf("this server is stopping, and another will go on with the run: follow it at /v1/runs/%s", id)
		case <-time.After(250 * time.Millisecond):
		}
	}
}

func (w *Watcher) hear(steps []Step) {
	for ; w.After+1 < len(steps); w.After++ {
		step := steps[w.After+1]
		if step.Type == ModelStep {
			w.hearText(step.Text)
		}
		if w.heard = ""; w.Step != nil {
			w.Step(step)
		}
	}
}

// hearText passes on what is new in a turn's text so far.
func (w *Watcher) hearText(text string) {
	rest, ok := strings.CutPrefix(text, w.heard)
	if !ok { // taking calls out of a text trims it
		rest, ok = strings.CutPrefix(text, strings.TrimSpace(w.heard))
	}
	if ok && rest != "" && w.Text != nil {
		w.Text(rest)
		w.heard = text
	}
}

// follow reads a driver's memory until it is done.
func (w *Watcher) follow(ctx context.Context, d *driver) (*Run, error) {
	for done := false; ; {
		d.mu.Lock()
		run, text, changed := d.view(), d.text, d.changed
		d.mu.Unlock()
		if w.hear(run.Steps); done {
			return run, nil
		}
		w.hearText(string(text))
		if w.Step == nil && w.Text == nil {
			changed = nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-changed:
		case <-d.done:
			done = true
		}
	}
}
