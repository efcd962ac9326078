package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"toolcrib/catalog"
	"toolcrib/web/api"
)

type toolsCommands struct {
	List      listTools     `cmd:"" default:"withargs" help:"List tools."`
	Show      showTool      `cmd:"" help:"Print a tool, or one of its versions, as JSON."`
	Add       addTool       `cmd:"" help:"Add a tool from a JSON file."`
	Edit      editTool      `cmd:"" help:"Add a version. One that breaks callers is held."`
	History   toolHistory   `cmd:"" help:"List a tool's versions."`
	Diff      diffTool      `cmd:"" help:"Compare two versions: by default, the latest step."`
	Publish   publishTool   `cmd:"" help:"Make the held version current."`
	Reject    rejectTool    `cmd:"" help:"Drop the held version."`
	Rollback  rollbackTool  `cmd:"" help:"Make an earlier version current again."`
	Tag       tagTool       `cmd:"" help:"Set a tool's tags."`
	Policy    policyTool    `cmd:"" help:"Replace a tool's policy with the one in a JSON file."`
	Needs     needsTool     `cmd:"" help:"Set the tools to select along with one. With none, they are inferred."`
	Deprecate deprecateTool `cmd:"" help:"Mark a tool as on its way out."`
	Disable   disableTool   `cmd:"" help:"Stop serving a tool."`
	Enable    enableTool    `cmd:"" help:"Serve it again."`
	Delete    deleteTool    `cmd:"" help:"Delete a tool, keeping its history."`
	Restore   restoreTool   `cmd:"" help:"Undo a deletion."`

	Admin admin `embed:""`
}

func (*toolsCommands) Help() string {
	return `Examples:

	toolcrib tools --source orders
	toolcrib tools edit get_order --example "where is my parcel?" --dry-run
	toolcrib tools diff get_order 1 2
	toolcrib tools rollback get_order 1
	toolcrib tools policy refund_payment policy.json
	toolcrib tools disable refund_payment`
}

// Named is the argument of a command about one thing.
type Named struct {
	Name string `arg:""`
}

// changeTool sends a request that answers with the tool, and prints where the tool now stands.
func (s *session) changeTool(method, path string, in any) error {
	return send(s, method, path, in, func(t *api.Tool) { fmt.Fprintf(s.out, "%s is at version %d, %s\n", t.Name, t.Version, standing(t)) })
}

func standing(t *api.Tool) string {
	if t.Held != nil {
		return fmt.Sprintf("%s, with version %d held", t.Status, t.Held.Version)
	}
	return t.Status
}

func (s *session) toolTable(path string, query url.Values) error {
	return table(s, path, query, "TOOL VERSION NAMESPACE EFFECT STATUS", func(t api.Tool) []any {
		return []any{t.Name, t.Version, t.Namespace, t.Effect, standing(&t)}
	})
}

type listTools struct {
	Namespace []string `sep:"none"`
	Tag       []string `sep:"none"`
	Source    string
	Toolset   string
	Status    string `help:"active, deprecated, disabled, deleted or held."`
}

func (c *listTools) Run(s *session) error {
	return s.toolTable(at("tools"), url.Values{
		"namespace": c.Namespace, "tag": c.Tag, "source": {c.Source}, "toolset": {c.Toolset}, "status": {c.Status},
	})
}

type showTool struct {
	Named
	Version int `arg:"" optional:""`
}

func (c *showTool) Run(s *session) error {
	if c.Version != 0 {
		return send[api.Version](s, http.MethodGet, at("tools", c.Name, "versions", c.Version), nil, nil)
	}
	return send[api.Tool](s, http.MethodGet, at("tools", c.Name), nil, nil)
}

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
		return send(s, http.MethodPost, at("tools", c.Name, "preview"), edit, func(p *catalog.EditPreview) {
			s.printDiff(p.Diff)
			printChecks(s.console, p.Checks)
		})
	}
	return send(s, http.MethodPost, at("tools", c.Name, "versions"), edit, func(v *api.Version) {
		fmt.Fprintf(s.out, "%s is %s\n", v.Ref(), v.State)
		printSome(s.out, v.Reasons, func(reason string) string { return reason })
	})
}

func (c *Named) patch(s *session, p catalog.ToolPatch) error {
	return s.changeTool(http.MethodPatch, at("tools", c.Name), p)
}

type tagTool struct {
	Named
	Tags []string `arg:"" optional:""`
}

func (c *tagTool) Run(s *session) error {
	return c.patch(s, catalog.ToolPatch{Tags: append([]string{}, c.Tags...)})
}

type policyTool struct {
	Named
	File string `arg:""`
}

func (c *policyTool) Run(s *session) error {
	var policy catalog.Policy
	if err := readJSON(c.File, &policy); err != nil {
		return err
	}
	return c.patch(s, catalog.ToolPatch{Policy: &policy})
}

type needsTool struct {
	Named
	Prerequisites []string `arg:"" optional:""`
}

func (c *needsTool) Run(s *session) error {
	return c.patch(s, catalog.ToolPatch{Prerequisites: append([]string{}, c.Prerequisites...)})
}

type deprecateTool struct {
	Named
	Replacement string `help:"The tool to select ahead of it."`
	Undo        bool   `help:"Take the mark off."`
}

func (c *deprecateTool) Run(s *session) error {
	return c.patch(s, catalog.ToolPatch{Deprecated: new(!c.Undo), Replacement: c.Replacement})
}

type (
	disableTool struct{ Named }
	enableTool  struct{ Named }
	deleteTool  struct{ Named }
	restoreTool struct{ Named }
)

func (c *disableTool) Run(s *session) error {
	return c.patch(s, catalog.ToolPatch{Enabled: new(false)})
}
func (c *enableTool) Run(s *session) error { return c.patch(s, catalog.ToolPatch{Enabled: new(true)}) }

func (c *deleteTool) Run(s *session) error {
	return s.remove(at("tools", c.Name), "Deleted. `toolcrib tools restore %s` brings it back.", c.Name)
}

func (c *restoreTool) Run(s *session) error {
	return s.changeTool(http.MethodPost, at("tools", c.Name, "restore"), nil)
}
