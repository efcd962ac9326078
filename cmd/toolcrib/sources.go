package main

import (
	"fmt"
	"net/http"

	"toolcrib/catalog"
)

type sourcesCommands struct {
	List   listSources  `cmd:"" default:"withargs" help:"List sources."`
	Set    setSource    `cmd:"" help:"Set a source's base URL, or turn all its tools off or on."`
	Delete deleteSource `cmd:"" help:"Delete a source and its tools. Importing it again brings them back."`

	Admin admin `embed:""`
}

type listSources struct{}

func (*listSources) Run(s *session) error {
	return table(s, at("sources"), nil, "SOURCE ENABLED CREATED BASE-URL", func(source catalog.Source) []any {
		return []any{source.Name, source.Policy.Enabled == nil || *source.Policy.Enabled, source.CreatedAt, source.BaseURL}
	})
}

type setSource struct {
	Named
	BaseURL *string `placeholder:"URL" help:"Where calls go. Empty for the document's own server."`
	Enabled *bool   `negatable:""`
}

func (c *setSource) Run(s *session) error {
	patch := catalog.SourcePatch{BaseURL: c.BaseURL, Enabled: c.Enabled}
	return send(s, http.MethodPatch, at("sources", c.Name), patch, func(*catalog.Source) { fmt.Fprintln(s.log, "Saved.") })
}

type deleteSource struct{ Named }

func (c *deleteSource) Run(s *session) error { return s.remove(at("sources", c.Name), "Deleted.") }
