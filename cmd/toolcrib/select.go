package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
	"toolcrib/router"
)

type selectCommand struct {
	Request   []string         `arg:"" sep:"none" help:"What the user wants, in words."`
	K         int              `short:"k" default:"10" help:"How many tools."`
	Format    schema.Format    `placeholder:"PROVIDER" help:"Print the tools as openai, responses, anthropic, gemini or mcp takes them."`
	Ranking   router.Ranking   `enum:"hybrid,cosine" default:"hybrid" help:"hybrid or cosine."`
	Toolset   string           `help:"Only tools that are also in this toolset."`
	Namespace []string         `help:"Only tools in one of these namespaces."`
	Tag       []string         `help:"Only tools with one of these tags."`
	Effect    []catalog.Effect `help:"Only tools with one of these effects: read, write, destructive."`
	Pin       []string         `placeholder:"NAME" help:"Tools to return whatever their rank."`
	MaxTokens int              `help:"Leave out the tools that do not fit in this many tokens."`
	MinCosine *float32         `help:"Leave out the tools below this cosine."`
	Why       []string         `placeholder:"NAME" help:"Say why these tools were or were not selected."`
	Explain   bool             `help:"Show the parts of each score."`
	JSON      bool             `help:"Print the whole reply as JSON."`

	Target target `embed:""`
}

func (*selectCommand) Help() string {
	return `Examples:

	toolcrib select "refund my last order" --k 5
	toolcrib select "who is on call?" --tools examples/tools --format anthropic`
}

func (c *selectCommand) Run(ctx context.Context, con console) error {
	if c.K < 1 {
		return errors.New("--k: ask for one tool or more")
	}
	return c.Target.use(ctx, con, func(server *client) error {
		s, err := server.selectTools(ctx, &router.Request{
			Query: strings.Join(c.Request, " "), K: c.K, Format: c.Format, Ranking: c.Ranking, Toolset: c.Toolset, Pinned: c.Pin, Explain: c.Explain,
			MaxTokens: c.MaxTokens, MinCosine: c.MinCosine, Why: c.Why,
			Filter: catalog.Filter{Namespaces: c.Namespace, Tags: c.Tag, Effects: c.Effect},
		})
		if err != nil {
			return err
		}
		if s.Degraded {
			fmt.Fprintln(con.log, "The encoder or the vector search is down: these were matched by words alone.")
		}
		for _, name := range s.Missing {
			fmt.Fprintf(con.log, "%q is not served to this key, so it was not pinned.\n", name)
		}
		switch {
		case c.JSON:
			return printJSON(con.out, s)
		case c.Format != "":
			return printJSON(con.out, s.Tools)
		}
		return c.print(con, s)
	})
}

func (c *selectCommand) print(con console, s *router.Selection) error {
	for _, w := range slices.Backward(s.Why) {
		verdict := "was not selected"
		if w.Selected {
			verdict = "was selected"
		}
		defer fmt.Fprintf(con.out, "%s %s: %s.\n", plain(w.Name), verdict, w.Reason)
	}
	if len(s.Matches) == 0 {
		fmt.Fprintln(con.log, "There is no tool to select: import some, or widen the filter.")
		return nil
	}
	rows := [][]any{{"TOOL", "NAMESPACE", "SCORE"}}
	if c.Explain {
		rows[0] = append(rows[0], "MEANING", "WORDS", "CLAUSES", "FEEDBACK", "LIFT", "LIFTED-FOR")
	}
	for _, m := range s.Matches {
		row := []any{m.Name, m.Namespace, m.Score}
		if p := m.Parts; p != nil {
			row = append(row, p.Meaning, p.Words, p.Clauses, p.Feedback, p.Lift, p.LiftedFor)
		}
		rows = append(rows, row)
	}
	defer fmt.Fprintf(con.log, "About %d of the catalog's %d tokens.\n", s.Tokens.Selected, s.Tokens.Catalog)
	return printTable(con.out, rows)
}

func (c *client) selectTools(ctx context.Context, req *router.Request) (*router.Selection, error) {
	var s router.Selection
	return &s, c.call(ctx, http.MethodPost, "/v1/select", req, &s)
}
