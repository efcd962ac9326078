package main

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"toolcrib/catalog"
	"toolcrib/web/api"
)

type toolHistory struct{ Named }

func (c *toolHistory) Run(s *session) error {
	return s.table(at("tools", c.Name, "versions"), nil, "VERSION STATE TIME AUTHOR NOTE", func(v api.Version) []any {
		return []any{v.Number, v.State, v.CreatedAt, v.Author, v.Note}
	})
}

type diffTool struct {
	Named
	From int `arg:"" optional:""`
	To   int `arg:"" optional:""`
}

func (c *diffTool) Run(s *session) error {
	query := url.Values{}
	for name, number := range map[string]int{"from": c.From, "to": c.To} {
		if number != 0 {
			query.Set(name, strconv.Itoa(number))
		}
	}
	return s.send(http.MethodGet, at("tools", c.Name, "diff")+"?"+query.Encode(), nil, s.printDiff)
}

func (s *session) printDiff(d *catalog.Diff) {
	fmt.Fprintf(s.out, "From version %d to %d:\n", d.From, d.To)
	for _, change := range d.Changes {
		if change.Breaking {
			change.Message += " (breaking)"
		}
		fmt.Fprintln(s.out, " ", plain(change.Message))
	}
	printLines(s.out, "\n"+strings.TrimSpace(d.Lines))
}

// HeldVersion is the arguments of a decision on a held version.
type HeldVersion struct {
	Named
	Version int `arg:"" optional:"" help:"The version that you reviewed (default: the one held now)."`
}

func (c *HeldVersion) decide(s *session, verb string) error {
	if c.Version == 0 {
		var t api.Tool
		if err := s.call(s.ctx, http.MethodGet, at("tools", c.Name), nil, &t); err != nil {
			return err
		}
		if t.Held == nil {
			return fmt.Errorf("%s has no held version", t.Name)
		}
		c.Version = t.Held.Version
	}
	return s.changeTool(http.MethodPost, at("tools", c.Name, "versions", c.Version, verb), nil)
}

type (
	publishTool struct{ HeldVersion }
	rejectTool  struct{ HeldVersion }
)

func (c *publishTool) Run(s *session) error { return c.decide(s, "publish") }
func (c *rejectTool) Run(s *session) error  { return c.decide(s, "reject") }

type rollbackTool struct {
	Named
	Version int `arg:"" help:"Its number, as tools history lists it."`
}

func (c *rollbackTool) Run(s *session) error {
	return s.changeTool(http.MethodPost, at("tools", c.Name, "rollback"), api.Rollback{Version: c.Version})
}

func howToReview(tool string) string {
	return fmt.Sprintf("Review it with `toolcrib tools diff %[1]s`, and then `toolcrib tools publish %[1]s` or `reject %[1]s`.", tool)
}
