package main

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"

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
	Tag       tagTool       `cmd:"" help:"Replace a tool's tags."`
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
	return s.send(method, path, in, func(t *api.Tool) { fmt.Fprintf(s.out, "%s is at version %d, %s\n", t.Name, t.Version, standing(t)) })
}

func standing(t *api.Tool) string {
	if t.Held != nil {
		return fmt.Sprintf("%s, with version %d held", t.Status, t.Held.Version)
	}
	return t.Status
}

func (s *session) toolTable(path string, query url.Values) error {
	return s.table(path, query, "TOOL VERSION NAMESPACE EFFECT STATUS", func(t api.Tool) []any {
		return []any{t.Name, t.Version, t.Namespace, t.Effect, standing(&t)}
	})
}

type listTools struct {
	Namespace []string
	Tag       []string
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
		return s.send[api.Version](http.MethodGet, at("tools", c.Name, "versions", c.Version), nil, nil)
	}
	return s.send[api.Tool](http.MethodGet, at("tools", c.Name), nil, nil)
}

func (c *Named) patch(s *session, p catalog.ToolPatch) error {
	return s.changeTool(http.MethodPatch, at("tools", c.Name), p)
}

type tagTool struct {
	Named
	Tags []string `arg:"" optional:""`
}

func (c *tagTool) Run(s *session) error {
	return s.send(http.MethodPatch, at("tools", c.Name), catalog.ToolPatch{Tags: append([]string{}, c.Tags...)}, func(t *api.Tool) {
		fmt.Fprintf(s.out, "The tags of %s are now: %s\n", t.Name, plain(cmp.Or(commas(t.Tags), "none")))
	})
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
