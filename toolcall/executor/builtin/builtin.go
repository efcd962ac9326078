// Package builtin holds the server's own tools: read_file and list_dir under one folder, and
// fetch_url for listed hosts. Each is off until it is configured.
package builtin

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"toolcrib/catalog"
	"toolcrib/internal/outbound"
	"toolcrib/toolcall/executor"
)

// Config says what the tools may reach.
type Config struct {
	FilesRoot      string   // the folder that read_file and list_dir see
	FileExtensions []string // that read_file reads; by default common types of text document
	MaxFileBytes   int64    // by default 1 MiB
	FetchHosts     []string // that fetch_url reaches: example.com, or *.example.com for its subdomains
}

// defaultExtensions leaves out the types that usually hold settings, and with them secrets.
var defaultExtensions = strings.Fields(".txt .md .markdown .rst .adoc .csv .tsv .json .jsonl .html .xml")

// Tools runs the built-in tools.
type Tools struct {
	root         *os.Root
	extensions   []string
	maxFileBytes int64
	hosts        []string
	transport    *http.Transport
}

// New checks the configuration and opens its folder.
func New(c Config) (*Tools, error) {
	if c.MaxFileBytes < 0 {
		return nil, errors.New("--max-file-bytes must be positive")
	}
	t := &Tools{maxFileBytes: cmp.Or(c.MaxFileBytes, 1<<20), transport: outbound.Transport(outbound.CheckPublic)}
	for _, e := range c.FileExtensions {
		if e = strings.TrimLeft(e, "*. "); e != "" {
			t.extensions = append(t.extensions, "."+strings.ToLower(strings.TrimSpace(e)))
		}
	}
	if t.extensions == nil {
		t.extensions = defaultExtensions
	}
	for _, host := range c.FetchHosts {
		if host = normalHost(strings.TrimSpace(host)); !hostPattern.MatchString(host) {
			return nil, fmt.Errorf("--fetch-hosts: %q is not a host like example.com or *.example.com", host)
		}
		t.hosts = append(t.hosts, host)
	}
	if c.FilesRoot != "" {
		var err error
		if t.root, err = os.OpenRoot(c.FilesRoot); err != nil {
			return nil, fmt.Errorf("--files-root: %w", err)
		}
	}
	return t, nil
}

// Close releases the folder and the idle connections.
func (t *Tools) Close() {
	t.transport.CloseIdleConnections()
	if t.root != nil {
		t.root.Close()
	}
}

// Definitions returns the tools that are configured.
func (t *Tools) Definitions() []catalog.Definition {
	var list []catalog.Definition
	add := func(name, description, parameters string) {
		list = append(list, catalog.Definition{
			Name: name, Description: description, Effect: catalog.Read, Idempotent: true,
			Parameters: json.RawMessage(`{"type":"object",` + parameters + `,"additionalProperties":false}`),
		})
	}
	if t.root != nil {
		add("read_file", "Read a text file from the shared folder and return its content. Use list_dir first if you do not know the file's path.",
			`"properties":{"path":{"type":"string","minLength":1,"description":"The file's path within the shared folder, such as reports/2024.md."}},"required":["path"]`)
		add("list_dir", "List the readable files and the subfolders of one directory in the shared folder, with each file's size in bytes. Use it to find a file for read_file.",
			`"properties":{"path":{"type":"string","description":"The directory's path within the shared folder, such as reports. Leave it out for the top."}}`)
	}
	if len(t.hosts) > 0 {
		add("fetch_url", "Fetch a web page or other document by its URL with HTTP GET and return its content. Only hosts that an admin has allowed can be reached.",
			`"properties":{"url":{"type":"string","minLength":1,"description":"The whole URL, starting with https:// or http://."}},"required":["url"]`)
	}
	return list
}

// A job is a call whose target has passed the checks that need no disk or network.
type job struct {
	shown executor.Request
	run   func(ctx context.Context, target string, limit int64) (*executor.Reply, error)
}

func (t *Tools) plan(call *executor.Call) (j job, err error) {
	var arguments map[string]string
	if json.Unmarshal(call.Arguments, &arguments) != nil {
		return j, executor.BadArguments.Failf("the arguments must be an object of strings")
	}
	switch name := call.Tool.OriginalName; {
	case name == "read_file" && t.root != nil:
		j.shown.Method, j.run = "READ", t.readFile
		j.shown.URL, err = cleanPath(arguments["path"])
	case name == "list_dir" && t.root != nil:
		j.shown.Method, j.run = "LIST", t.listDir
		j.shown.URL, err = cleanPath(arguments["path"])
	case name == "fetch_url" && len(t.hosts) > 0:
		j.shown.Method, j.shown.URL, j.run = http.MethodGet, arguments["url"], t.fetch
		err = t.checkURL(j.shown.URL)
	default:
		err = executor.Misconfigured.Failf("%s is off on this server: an admin turns the built-in tools on with --files-root and --fetch-hosts", name)
	}
	return j, err
}

// Describe implements [executor.Executor].
func (t *Tools) Describe(_ context.Context, call *executor.Call) (*executor.Request, error) {
	j, err := t.plan(call)
	if err != nil {
		return nil, err
	}
	return &j.shown, nil
}

// Execute implements [executor.Executor].
func (t *Tools) Execute(ctx context.Context, call *executor.Call) (*executor.Reply, error) {
	j, err := t.plan(call)
	if err != nil {
		return nil, err
	}
	return j.run(ctx, j.shown.URL, call.MaxBytes)
}
