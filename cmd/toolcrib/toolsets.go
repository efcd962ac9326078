package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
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
	return s.table(at("toolsets"), nil, "TOOLSET FILTER PINNED VERSIONS APPROVAL DESCRIPTION", func(set catalog.Toolset) []any {
		filter, _ := json.Marshal(set.Filter)
		versions := strings.Trim(strings.TrimPrefix(fmt.Sprint(set.Versions), "map"), "[]")
		return []any{set.Name, string(filter), commas(set.Pinned), versions, cmp.Or(set.Approval, "destructive"), set.Description}
	})
}

// ToolsetFlags define a toolset.
type ToolsetFlags struct {
	Named
	Description string
	Namespace   []string         `help:"Tools in one of these namespaces."`
	Tag         []string         `help:"Tools with one of these tags."`
	Tool        []string         `placeholder:"NAME" help:"Tools with one of these names."`
	Effect      []catalog.Effect `help:"Tools with one of these effects: read, write, destructive."`
	Pin         []string         `placeholder:"NAME" help:"Tools that every selection returns."`
	Approval    string           `help:"Which calls wait for a person: destructive (the default), writes or never."`
	PinVersion  map[string]int   `placeholder:"NAME=N" help:"Serve this version instead of the current one."`
}

func (c *ToolsetFlags) save(s *session, method, path string) error {
	set := catalog.Toolset{
		Name: c.Name, Description: c.Description, Pinned: c.Pin, Versions: c.PinVersion, Approval: c.Approval,
		Filter: catalog.Filter{Namespaces: c.Namespace, Tags: c.Tag, Names: c.Tool, Effects: c.Effect},
	}
	return s.send(method, path, set, func(*catalog.Toolset) {
		if tools, err := s.list[api.Tool](s.ctx, at("tools"), url.Values{"toolset": {c.Name}}); err == nil {
			fmt.Fprintf(s.out, "%s holds %s\n", c.Name, counted(len(tools), "tool"))
			c.warn(s.console, tools)
		}
	})
}

// warn points out what may be a slip. It is allowed, since the tools may be imported later.
func (c *ToolsetFlags) warn(con console, held []api.Tool) {
	if len(c.Namespace)+len(c.Tag)+len(c.Tool)+len(c.Effect) == 0 {
		fmt.Fprintf(con.log, "An empty filter matches nothing: `toolcrib toolsets replace %s` takes --namespace, --tag, --tool and --effect.\n", c.Name)
	}
	unmatched := func(what string, entries []string, has func(api.Tool, string) bool) {
		for _, entry := range entries {
			if !slices.ContainsFunc(held, func(t api.Tool) bool { return has(t, entry) }) {
				fmt.Fprintf(con.log, "It holds none with the %s %q. If that is a slip, use `toolcrib toolsets replace`.\n", what, entry)
			}
		}
	}
	unmatched("namespace", c.Namespace, func(t api.Tool, namespace string) bool { return t.Namespace == namespace })
	unmatched("tag", c.Tag, func(t api.Tool, tag string) bool { return slices.Contains(t.Tags, tag) })
	unmatched("name", c.Tool, func(t api.Tool, name string) bool { return t.Name == name })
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
