package main

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"toolcrib/catalog"
)

type importCommand struct {
	From    string   `arg:"" name:"file|dir|url" help:"A tool list, an OpenAPI document, a folder of them, or an export."`
	Source  string   `placeholder:"NAME" help:"The source to create or update (default: each file's name)."`
	BaseURL string   `placeholder:"URL" help:"Where calls go, in place of the server that the document names."`
	Tag     []string `help:"Only operations with one of these tags."`
	Path    []string `sep:"none" help:"Only operations under this path. Can be repeated."`
	Method  []string `help:"Only operations with one of these methods."`
	DryRun  bool     `help:"Report what would happen, and change nothing."`
	Prune   bool     `help:"Delete the source's tools that the file no longer has."`

	Admin admin `embed:""`
}

func (*importCommand) Help() string {
	return `Examples:

	toolcrib import examples/tools
	toolcrib import openapi.yaml --source billing --base-url https://billing.internal --path /v1/invoices
	toolcrib import tools.json --prune --dry-run`
}

func (c *importCommand) Run(s *session) error {
	return c.send(s.ctx, s.console, s.client, []string{c.From})
}

// importAll imports each URL by itself, and all the files and folders together.
func importAll(ctx context.Context, con console, server *client, from []string) error {
	batches := [][]string{slices.DeleteFunc(slices.Clone(from), isURL)}
	for _, place := range from {
		if isURL(place) {
			batches = append(batches, []string{place})
		}
	}
	for _, batch := range batches {
		if len(batch) > 0 {
			if err := new(importCommand).send(ctx, con, server, batch); err != nil {
				return err
			}
		}
	}
	return nil
}

func isURL(place string) bool {
	return strings.HasPrefix(place, "http://") || strings.HasPrefix(place, "https://")
}

func (c *importCommand) send(ctx context.Context, con console, server *client, from []string) (err error) {
	query := url.Values{
		"source": {c.Source}, "base_url": {c.BaseURL}, "tag": c.Tag, "path": c.Path, "method": c.Method,
		"dry_run": {strconv.FormatBool(c.DryRun)}, "prune": {strconv.FormatBool(c.Prune)},
	}
	var form upload
	if isURL(from[0]) {
		query.Set("url", from[0])
	} else if form, err = formOf(from); err != nil {
		return err
	}
	var r catalog.ImportReport
	id, stop := follow(ctx, con, server)
	query.Set("progress", id)
	err = server.call(ctx, http.MethodPost, "/v1/imports?"+query.Encode(), form, &r)
	if stop(); err != nil {
		return err
	}
	if c.Admin.JSON {
		return printJSON(con.out, r)
	}
	printImport(con, &r)
	return nil
}

func printImport(con console, r *catalog.ImportReport) {
	title := plain(strings.Join(r.Sources, ", "))
	if r.DryRun {
		title += " (dry run)"
	}
	fmt.Fprintf(con.out, "%s: %d added, %d changed, %d unchanged, %d removed, %d held, %d skipped\n",
		title, r.Added, r.Changed, r.Unchanged, r.Removed, r.Held, len(r.Skipped))
	lines := map[catalog.Outcome][]string{}
	for _, t := range r.Tools {
		line := string(t.Outcome) + " " + t.Name
		switch {
		case t.Outcome == catalog.OutcomeHeld:
			line += ": " + strings.Join(t.Reasons, "; ")
		case t.Outcome == catalog.OutcomeAdded && t.Name != t.OriginalName:
			line = "added " + t.OriginalName + " as " + t.Name
		case t.Outcome == catalog.OutcomeAdded && !r.DryRun:
			continue
		}
		lines[t.Outcome] = append(lines[t.Outcome], line)
	}
	for _, outcome := range []catalog.Outcome{catalog.OutcomeAdded, catalog.OutcomeChanged, catalog.OutcomeRemoved, catalog.OutcomeHeld} {
		printSome(con.out, lines[outcome], func(line string) string { return line })
	}
	printSome(con.out, r.Also, func(line string) string { return line })
	printSome(con.out, r.Skipped, func(s catalog.Skipped) string { return "skipped " + s.Name + ": " + s.Reason })
	printChecks(con, r.Checks)
	if r.Held > 0 && !r.DryRun {
		fmt.Fprintln(con.log, howToReview("NAME"))
	}
}
