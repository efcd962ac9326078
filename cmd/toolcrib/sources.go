package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"golang.org/x/term"

	"toolcrib/catalog"
	"toolcrib/toolcall/executor/mcpcall"
	"toolcrib/web/api"
)

type sourcesCommands struct {
	List       listSources   `cmd:"" default:"withargs" help:"List sources, with the health of MCP servers."`
	Attach     attachSource  `cmd:"" help:"Attach an MCP server by its URL. One that is a command goes in serve --mcp-config."`
	Sync       syncSource    `cmd:"" help:"Import an MCP server's tools again now."`
	Set        setSource     `cmd:"" help:"Set a source's base URL or policy, or turn all its tools off or on."`
	Credential setCredential `cmd:"" help:"Set a source's credential. The secret is read from standard input."`
	Delete     deleteSource  `cmd:"" help:"Delete a source and its tools. Importing it again brings them back."`

	Admin admin `embed:""`
}

func (*sourcesCommands) Help() string {
	return `Examples:

	toolcrib sources attach wiki https://wiki.internal/mcp
	echo "$TOKEN" | toolcrib sources credential billing --type bearer`
}

type listSources struct{}

func (*listSources) Run(s *session) error {
	return s.table(at("sources"), nil, "SOURCE KIND ENABLED CREDENTIALS BASE-URL HEALTH", func(source api.Source) []any {
		var health string
		if h := source.Health; h != nil && h.Healthy {
			health = "healthy"
		} else if h != nil {
			health = h.Error
		}
		enabled := source.Policy.On()
		return []any{source.Name, source.Kind, enabled, len(source.CredentialsFor), source.BaseURL, health}
	})
}

// CredentialFlags describe a credential, but for its secret.
type CredentialFlags struct {
	Type      string   `help:"Of the credential: bearer, header, query, basic or oauth2."`
	Parameter string   `placeholder:"NAME" help:"The header or query parameter (default: the one that the document names)."`
	Username  string   `help:"For basic, or the client id for oauth2."`
	TokenURL  string   `placeholder:"URL" help:"For oauth2."`
	Scope     []string `help:"For oauth2."`
	Origin    string   `help:"Needed if the source's tools have several."`
}

// read takes the secret from standard input, so that it is in no shell history or process list.
func (f *CredentialFlags) read(con console) (*catalog.Credential, error) {
	var secret []byte
	var err error
	if in := int(os.Stdin.Fd()); term.IsTerminal(in) {
		fmt.Fprint(con.log, "Secret: ")
		secret, err = term.ReadPassword(in)
		fmt.Fprintln(con.log)
	} else {
		secret, err = io.ReadAll(os.Stdin)
	}
	if secret = bytes.TrimSpace(secret); err == nil && len(secret) == 0 {
		err = errors.New("the secret is empty: type it when asked, or pipe it to standard input")
	}
	return &catalog.Credential{
		Type: cmp.Or(f.Type, "bearer"), Secret: string(secret), Name: f.Parameter,
		Username: f.Username, TokenURL: f.TokenURL, Scopes: f.Scope, Origin: f.Origin,
	}, err
}

type attachSource struct {
	Named
	Address string `arg:"" name:"url"`
	DryRun  bool   `help:"Report what would happen, and change nothing."`
	CredentialFlags
}

func (c *attachSource) Run(s *session) (err error) {
	a := mcpcall.Attachment{Name: c.Name, URL: c.Address, DryRun: c.DryRun}
	if c.Type != "" {
		if a.Credential, err = c.read(s.console); err != nil {
			return err
		}
	}
	return s.send(http.MethodPost, at("sources"), a, func(r *catalog.ImportReport) { printImport(s.console, r) })
}

type syncSource struct{ Named }

func (c *syncSource) Run(s *session) error {
	return s.send(http.MethodPost, at("sources", c.Name, "sync"), nil, func(r *catalog.ImportReport) { printImport(s.console, r) })
}

type setSource struct {
	Named
	BaseURL *string `placeholder:"URL" help:"Where calls go. Empty for the document's own server."`
	Policy  string  `placeholder:"FILE" help:"Replace the policy with the one in this JSON file."`
	Enabled *bool   `negatable:"" help:"Whether its tools are served."`
}

func (c *setSource) Run(s *session) error {
	if c.BaseURL == nil && c.Policy == "" && c.Enabled == nil {
		return errors.New("give --base-url, --policy, --enabled or --no-enabled")
	}
	patch := catalog.SourcePatch{BaseURL: c.BaseURL, Enabled: c.Enabled}
	if c.Policy != "" {
		if err := readJSON(c.Policy, &patch.Policy); err != nil {
			return err
		}
	}
	return s.send(http.MethodPatch, at("sources", c.Name), patch, s.sourceSaved)
}

func (s *session) sourceSaved(source *api.Source) {
	if len(source.CredentialsFor) == 0 {
		fmt.Fprintln(s.log, "Saved. No credential is set.")
	} else {
		fmt.Fprintf(s.log, "Saved. A credential is set for %s.\n", strings.Join(source.CredentialsFor, " and "))
	}
}

type setCredential struct {
	Named
	Remove bool `help:"Remove the source's credentials instead."`
	CredentialFlags
}

func (c *setCredential) Run(s *session) error {
	if c.Remove {
		return s.remove(at("sources", c.Name, "credential"), "Removed.")
	}
	credential, err := c.read(s.console)
	if err != nil {
		return err
	}
	return s.send(http.MethodPut, at("sources", c.Name, "credential"), credential, s.sourceSaved)
}

type deleteSource struct{ Named }

func (c *deleteSource) Run(s *session) error { return s.remove(at("sources", c.Name), "Deleted.") }
