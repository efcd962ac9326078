package admin

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/router"
)

func (u *ui) playgroundPages() {
	u.page("GET /playground", func(r *request) error { return r.render("playground", data{"Keys": r.activeKeys()}, nil) })
	u.page("POST /playground", u.play)
	u.page("GET /checks", u.listChecks)
	u.page("POST /checks/:name", func(r *request) error {
		return r.done(u.Catalog.DeleteCheck(r.ctx, r.key, r.target()), "/checks", "The check is deleted.")
	})
}

// askOf reads a request, a JSON list of messages, or a conversation whose turns start with "user:"
// and "assistant:".
func askOf(text string) (ask router.Ask) {
	if strings.HasPrefix(text, "[") && json.Unmarshal([]byte(text), &ask.Messages) == nil {
		return ask
	}
	var turns [][2]string
	for line := range strings.Lines(text) {
		role, said, _ := strings.Cut(line, ":")
		switch role = strings.ToLower(role); {
		case role == "user" || role == "assistant":
			turns = append(turns, [2]string{role, said})
		case len(turns) == 0:
			return router.Ask{Query: text}
		default:
			turns[len(turns)-1][1] += line
		}
	}
	ask.Messages = nil
	for _, turn := range turns {
		content, _ := json.Marshal(turn[1])
		ask.Messages = append(ask.Messages, router.Message{Role: turn[0], Content: content})
	}
	return ask
}

// A segment is one part of a score, placed along a bar that is 100 long.
type segment struct {
	Name            string
	Value, X, Width float64
}

type matchRow struct {
	router.Match
	Segments []segment
}

func matchRows(matches []router.Match) []matchRow {
	rows, longest := make([]matchRow, len(matches)), 0.01
	for i, m := range matches {
		rows[i].Match = m
		p, x := m.Parts, 0.0
		// The shift toward a clause is a part of meaning and words, and is mostly a loss.
		shrink := 1 + p.Clauses/cmp.Or(p.Meaning+p.Words, 1)
		for _, s := range []segment{
			{Name: "meaning", Value: p.Meaning * shrink}, {Name: "words", Value: p.Words * shrink}, {Name: "history", Value: p.History},
			{Name: "feedback", Value: p.Feedback}, {Name: "lift", Value: p.Lift},
		} {
			if s.X, s.Width = x, s.Value; s.Value > 0 {
				rows[i].Segments, x = append(rows[i].Segments, s), x+s.Value
			}
		}
		longest = max(longest, x)
	}
	for _, row := range rows {
		for i := range row.Segments {
			row.Segments[i].X, row.Segments[i].Width = 100*row.Segments[i].X/longest, 100*row.Segments[i].Width/longest
		}
	}
	return rows
}

func (u *ui) play(r *request) error {
	d := data{"Keys": r.activeKeys()}
	req := &router.Request{Ask: askOf(r.field("query")), K: r.number("k"), Why: r.lines("why"), Explain: true}
	key, err := r.actingKey()
	if err == nil && r.field("action") == "teach" {
		err = u.teach(r, key, req)
		d["Taught"] = err == nil
	}
	if err != nil {
		return r.render("playground", d, err)
	}
	s, err := u.Router.Select(r.ctx, key, req)
	if err == nil {
		d["Selection"], d["Matches"], d["Teachable"] = s, matchRows(s.Matches), req.Query != ""
		d["Saved"] = float64(s.Tokens.Saved()) / float64(max(s.Tokens.Catalog, 1))
	}
	return r.render("playground", d, err)
}

// teach makes a request an example of a tool, and a check that it finds that tool.
func (u *ui) teach(r *request, key *catalog.Key, req *router.Request) error {
	req.Query = strings.Join(strings.Fields(req.Query), " ")
	t, err := r.snapshot.Scope(r.key).Tool(r.field("why"))
	if err != nil {
		return err
	}
	if _, err := u.Catalog.SaveCheck(r.ctx, r.key, catalog.Check{Query: req.Query, Tool: t.Name, K: req.K, Toolset: key.Toolset}); err != nil ||
		slices.Contains(t.Current.Examples, req.Query) {
		return err
	}
	_, _, err = u.Catalog.Edit(r.ctx, r.key, catalog.Target{Name: t.Name}, catalog.Edit{
		Version: t.Version, Examples: append(slices.Clone(t.Current.Examples), req.Query), Note: "an example from the playground",
	})
	return err
}

func (u *ui) listChecks(r *request) error {
	var results []router.CheckResult
	for _, check := range r.snapshot.Checks() {
		if check.ID > r.field("cursor") && len(results) <= pageSize {
			result, err := u.Router.RunCheck(r.ctx, check)
			if err != nil {
				return err
			}
			results = append(results, result)
		}
	}
	return r.render("checks", paged(results, func(c router.CheckResult) any { return c.ID }), nil)
}
