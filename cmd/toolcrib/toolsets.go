package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"toolcrib/catalog"
	"toolcrib/web/api"
)

type toolsetsCommands struct {
	List    listToolsets   `cmd:"" default:"withargs" help:"List toolsets."`
	Create  createToolset  `cmd:"" help:"Add a toolset. A tool must match one entry of each list given."`
	Replace replaceToolset `cmd:"" help:"Define a toolset anew, for all of its keys."`
	Delete  deleteToolset  `cmd:"" help:"Delete a toolset that no key uses."`

	Admin admin `embed:""`
}

func (*toolsetsCommands) Help() string {
	return `Example:

	toolcrib toolsets create support --namespace orders --namespace crm --effect read --pin find_customer`
}

type listToolsets struct{}

func (*listToolsets) Run(s *session) error {
	return table(s, at("toolsets"), nil, "TOOLSET FILTER PINNED VERSIONS DESCRIPTION", func(set catalog.Toolset) []any {
		filter, _ := json.Marshal(set.Filter)
		versions := strings.Trim(strings.TrimPrefix(fmt.Sprint(set.Versions), "map"), "[]")
		return []any{set.Name, string(filter), strings.Join(set.Pinned, ","), versions, set.Description}
	})
}

// ToolsetFlags define a toolset.
type ToolsetFlags struct {
	Named
	Description string
	Namespace   []string         `sep:"none"`
	Tag         []string         `sep:"none"`
	Tool        []string         `placeholder:"NAME"`
	Effect      []catalog.Effect `help:"read, write or destructive."`
	Pin         []string         `placeholder:"NAME" help:"Tools that every selection returns."`
	Approval    string           `help:"Which calls wait for a person: destructive (the default), writes or never."`
	PinVersion  map[string]int   `placeholder:"NAME=N" help:"Serve this version instead of the current one."`
}

func (c *ToolsetFlags) save(s *session, method, path string) error {
	set := catalog.Toolset{
		Name: c.Name, Description: c.Description, Pinned: c.Pin, Versions: c.PinVersion, Approval: c.Approval,
		Filter: catalog.Filter{Namespaces: c.Namespace, Tags: c.Tag, Names: c.Tool, Effects: c.Effect},
	}
	return send(s, method, path, set, func(*catalog.Toolset) {
		if tools, err := list[api.Tool](s.ctx, s.client, at("tools"), url.Values{"toolset": {c.Name}}); err == nil {
			fmt.Fprintf(s.out, "%s holds %d tools\n", c.Name, len(tools))
		}
	})
}

type (
	createToolset  struct{ ToolsetFlags }
	replaceToolset struct{ ToolsetFlags }
	deleteToolset  struct{ Named }
)

func (c *createToolset) Run(s *session) error { return c.save(s, http.MethodPost, at("toolsets")) }
func (c *replaceToolset) Run(s *session) error {
	return c.save(s, http.MethodPut, at("toolsets", c.Name))
}
func (c *deleteToolset) Run(s *session) error { return s.remove(at("toolsets", c.Name), "Deleted.") }
