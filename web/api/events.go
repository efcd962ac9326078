package api

import (
	"context"
	"slices"
	"strconv"
	"time"

	"toolcrib/catalog"
	"toolcrib/toolcall/events"
	"toolcrib/web/access"
)

func (s *server) eventRoutes() {
	s.handle(route{"GET /v1/events", "list-events", "List calls, newest first: the key's own, or all for an admin", actors, ok}, s.listEvents)
	s.handle(route{"GET /v1/stats", "stats", "Sum up calls and selections over time", admins, ok}, s.stats)
	s.handle(route{"GET /v1/stats/tools", "tool-stats", "Sum up each tool's calls", admins, ok}, s.toolStats)
}

func (s *server) listEvents(ctx context.Context, in *struct {
	Paging
	events.Query
}) (*reply[Page[*events.Event]], error) {
	atMost, err := in.atMost()
	if err != nil {
		return nil, err
	}
	if key := access.Key(ctx); !key.Has(catalog.MayAdmin) {
		in.KeyID = key.ID
	}
	found, err := s.Calls.Events.List(ctx, in.Query, atMost, in.Limit+1)
	if err != nil {
		return nil, err
	}
	return pageOf(slices.Values(found), in.Limit, func(e *events.Event) string { return strconv.FormatInt(e.ID, 10) }, asItIs)
}

// Lately is the input of a request about the recent past.
type Lately struct {
	Hours int `query:"hours" minimum:"1" maximum:"720" default:"24"`
}

func (l Lately) since() time.Time { return time.Now().Add(-time.Duration(l.Hours) * time.Hour) }

// stats has about 60 periods: minutes, for one hour.
func (s *server) stats(ctx context.Context, in *Lately) (*reply[Page[events.Period]], error) {
	step := time.Duration(in.Hours) * time.Minute
	if step > time.Hour {
		step = step.Round(time.Hour) // whole hours are already summed
	}
	series, err := s.Calls.Events.Series(ctx, in.since(), step)
	return replyWith(Page[events.Period]{Items: series}, err)
}

func (s *server) toolStats(ctx context.Context, in *struct {
	Lately
	ToolQuery
	Tool string `query:"tool" doc:"Only this one."`
}) (*reply[Page[events.ToolStats]], error) {
	v := s.viewer(ctx)
	names, err := pageOfTools(v, &in.ToolQuery, func(t *catalog.Tool) (string, error) { return t.Name, nil })
	if err == nil && in.Tool != "" {
		names.Body = Page[string]{Items: []string{in.Tool}}
		_, err = v.scope.Tool(in.Tool)
	}
	if err != nil {
		return nil, err
	}
	stats, err := s.Calls.Events.ByTool(ctx, names.Body.Items, in.since())
	return replyWith(Page[events.ToolStats]{stats, names.Body.NextCursor}, err)
}
