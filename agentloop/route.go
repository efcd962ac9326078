package agentloop

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
	"toolcrib/router"
	"toolcrib/toolcall"
)

const maxTools = 128 // in one request: the limit of OpenAI's chat API

// route chooses the run's tools, once: providers bind their caches and reasoning to them.
func (l *Loop) route(ctx context.Context, key *catalog.Key, first *entry) error {
	o := first.Opening
	s, err := l.Router.Select(ctx, key, &router.Request{Ask: o.Ask, ServerOnly: o.ServerOnly})
	if err != nil {
		return err
	}
	l.Calls.Events.Selected(time.Since(first.Start), s.Tokens.Saved(), s.Degraded)
	own := slices.DeleteFunc([]schema.Tool{SearchTools, CallTool}, func(t schema.Tool) bool { return o.isCallers(t.Name) })
	matches := narrow(slices.DeleteFunc(s.Matches, func(m router.Match) bool { return o.isCallers(m.Name) }), maxTools-len(o.Tools)-len(own))
	routed := slices.DeleteFunc(s.Shown(), func(t schema.Tool) bool {
		return !slices.ContainsFunc(matches, func(m router.Match) bool { return m.Name == t.Name })
	})
	first.Offered, o.Tools = offeredTools(matches, false), slices.Concat(o.Tools, routed, own)
	return nil
}

// narrow leaves the best k matches. Pins are the last to go.
func narrow(matches []router.Match, k int) []router.Match {
	for i := len(matches) - 1; i >= 0 && len(matches) > k; i-- {
		if !matches[i].Pinned {
			matches = slices.Delete(matches, i, i+1)
		}
	}
	return matches[:min(k, len(matches))]
}

func offeredTools(matches []router.Match, searched bool) []OfferedTool {
	tools := make([]OfferedTool, len(matches))
	for i, m := range matches {
		tools[i] = OfferedTool{Name: m.Name, Version: m.Version, Score: m.Score, Searched: searched}
	}
	return tools
}

// learn tells the router of a tool that served the task though it had to be searched for.
func (d *driver) learn(ctx context.Context, key *catalog.Key, entries []*entry) {
	for _, e := range entries {
		served := func(s Step) bool { return s.Tool == e.Tool && s.Result != nil && s.Result.Status == toolcall.OK }
		if t := d.offered(e.Tool); t != nil && t.Searched && key.Has(catalog.MayFeedback) && slices.IndexFunc(d.Steps, served) == e.Number {
			if err := d.Router.Learn(ctx, key, &router.Feedback{Ask: d.opening.Ask, Tools: []string{e.Tool}}); err != nil {
				slog.Warn("a run's feedback was not kept", "run", d.ID, "error", err)
			}
		}
	}
}
