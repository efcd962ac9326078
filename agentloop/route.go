package agentloop

import (
	"context"
	"encoding/json"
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
	s, err := l.selector(o).Select(ctx, key, &router.Request{Ask: o.Ask})
	if err != nil {
		return err
	}
	l.Calls.Events.Selected(time.Since(first.Start), s.Tokens.Saved())
	own := slices.DeleteFunc([]schema.Tool{SearchTools, CallTool}, func(t schema.Tool) bool { return o.isCallers(t.Name) })
	narrow(s, maxTools-len(o.Tools)-len(own), func(m router.Match) bool { return o.isCallers(m.Name) })
	first.Offered, o.Tools = offeredTools(s.Matches, false), slices.Concat(o.Tools, shown(s), own)
	return nil
}

// narrow leaves the best k of a selection's matches that are not unwanted. Pins are the last to go.
func narrow(s *router.Selection, k int, unwanted func(router.Match) bool) {
	s.Matches = slices.DeleteFunc(s.Matches, unwanted)
	for i := len(s.Matches) - 1; i >= 0 && len(s.Matches) > k; i-- {
		if !s.Matches[i].Pinned {
			s.Matches = slices.Delete(s.Matches, i, i+1)
		}
	}
	s.Matches = s.Matches[:min(k, len(s.Matches))]
}

// shown returns the tools of a selection's matches.
func shown(s *router.Selection) []schema.Tool {
	return slices.DeleteFunc(s.Shown(), func(t schema.Tool) bool {
		return !slices.ContainsFunc(s.Matches, func(m router.Match) bool { return m.Name == t.Name })
	})
}

func (l *Loop) selector(o *opening) Selector {
	if o.ServerOnly {
		return serverOnly{l}
	}
	return l.Router
}

// serverOnly selects the next best matches in place of client-run tools.
type serverOnly struct{ *Loop }

func (r serverOnly) Select(ctx context.Context, key *catalog.Key, req *router.Request) (*router.Selection, error) {
	snapshot := r.Catalog.Snapshot()
	clientRun := func(m router.Match) bool {
		t, v, err := snapshot.Scope(key).Resolve(ctx, m.Name)
		if err != nil || v.HTTP != nil {
			return false
		}
		source, err := snapshot.Source(t.Source)
		return err == nil && source.Kind != catalog.MCPSource && source.Kind != catalog.BuiltinSource
	}
	best, err := r.Router.Select(ctx, key, req)
	if err != nil || !slices.ContainsFunc(best.Matches, clientRun) {
		return best, err
	}
	wider := *req
	wider.K = r.Router.MaxK()
	s, err := r.Router.Select(ctx, key, &wider)
	if err != nil {
		return nil, err
	}
	narrow(s, len(best.Matches), clientRun)
	var declared []json.RawMessage
	for _, t := range shown(s) {
		declared = append(declared, req.Format.Declare(t))
	}
	s.Tools, s.Tokens = req.Format.List(declared), best.Tokens
	return s, nil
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
