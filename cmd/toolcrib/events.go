package main

import (
	"cmp"
	"net/url"
	"strconv"

	"toolcrib/toolcall/events"
	"toolcrib/web/api"
)

type eventsCommand struct {
	Tool     string `arg:"" optional:""`
	Category string `help:"Only failures of this kind, such as schema or timeout."`
	Failed   bool   `help:"Only failures and refusals."`
	Limit    int    `default:"50" help:"How many, up to 1000."`

	Admin admin `embed:""`
}

func (*eventsCommand) Help() string {
	return `Example:

	toolcrib events refund_payment --failed`
}

func (c *eventsCommand) Run(s *session) error {
	names := map[string]string{}
	keys, _ := s.list[api.Key](s.ctx, at("keys"), nil) // only an admin may, and the others see only their own calls
	for _, k := range keys {
		names[k.ID] = k.Name
	}
	query := url.Values{"tool": {c.Tool}, "category": {c.Category}, "failed": {strconv.FormatBool(c.Failed)}}
	return s.latest(at("events"), query, c.Limit, "TIME KEY TOOL MS OUTCOME REASON", func(e events.Event) []any {
		return []any{e.Start, cmp.Or(names[e.KeyID], e.KeyID), e.Tool, e.DurationMS, cmp.Or(e.Category, "ok"), e.Reason}
	})
}
