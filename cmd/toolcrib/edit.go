package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"toolcrib/catalog"
	"toolcrib/web/api"
)

type addTool struct {
	File string `arg:"" help:"{\"name\", \"description\", \"parameters\", …}"`
}

func (c *addTool) Run(s *session) error {
	var tool api.NewTool
	if err := readJSON(c.File, &tool); err != nil {
		return err
	}
	return s.changeTool(http.MethodPost, at("tools"), tool)
}

type editTool struct {
	Named
	File        string   `arg:"" optional:"" help:"JSON with the fields to change, such as an edited copy of what show prints. Tags and policy are not versioned, and are left alone."`
	Description *string  `help:"The new description."`
	Example     []string `sep:"none" help:"Add a request that the tool serves. Can be repeated."`
	DryRun      bool     `help:"Show the diff and the checks that it would break, and change nothing."`
	Note        string   `help:"Why the tool changed."`
	Publish     bool     `help:"Make it current even if it breaks callers."`
}

func (c *editTool) Run(s *session) error {
	var edit catalog.Edit
	if c.File != "" {
		if err := readJSON(c.File, &edit, "original_name", "namespace", "tags", "renames", "updated_at", "status", "replacement", "source", "policy", "held", "prerequisites"); err != nil {
			return err
		}
	} else if c.Description == nil && c.Example == nil {
		return errors.New("give a file, --description or --example")
	}
	var shown api.Tool
	if err := s.call(s.ctx, http.MethodGet, at("tools", c.Name), nil, &shown); err != nil {
		return err
	}
	if edit.Effect != nil && *edit.Effect == shown.Effect {
		edit.Effect = nil // it may be a policy's, which must not become the version's own
	}
	edit.Description, edit.Note, edit.Publish = cmp.Or(c.Description, edit.Description), cmp.Or(c.Note, edit.Note), c.Publish
	if c.Example != nil {
		edit.Examples = slices.Concat(shown.Examples, c.Example)
	}
	if c.DryRun {
		return s.send(http.MethodPost, at("tools", c.Name, "preview"), edit, func(p *catalog.EditPreview) {
			s.printDiff(p.Diff)
			printChecks(s.console, p.Checks)
		})
	}
	return s.send(http.MethodPost, at("tools", c.Name, "versions"), edit, func(v *api.Version) {
		fmt.Fprintf(s.out, "%s is %s\n", v.Ref(), v.State)
		printSome(s.out, v.Reasons, func(reason string) string { return reason })
		if v.State == catalog.StateHeld {
			fmt.Fprintln(s.log, howToReview(c.Name))
		}
	})
}
