package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"toolcrib/catalog"
)

type importCommand struct {
	Path   string `arg:"" name:"file|dir" help:"A tool list, or a folder of them."`
	Source string `placeholder:"NAME" help:"The source to create or update (default: the file's name)."`
	DryRun bool   `help:"Report what would happen, and change nothing."`
	Prune  bool   `help:"Delete the source's tools that the file no longer has."`
	JSON   bool   `help:"Print each file's report as JSON."`

	Remote remote `embed:""`
}

func (*importCommand) Help() string {
	return `Examples:

	toolcrib import examples/tools
	toolcrib import tools.json --source billing --prune --dry-run`
}

func (c *importCommand) Run(ctx context.Context, con console) error {
	server, err := c.Remote.client()
	if err != nil {
		return err
	}
	return c.send(ctx, con, server)
}

func importAll(ctx context.Context, con console, server *client, paths []string) error {
	for _, path := range paths {
		if err := (&importCommand{Path: path}).send(ctx, con, server); err != nil {
			return err
		}
	}
	return nil
}

func (c *importCommand) send(ctx context.Context, con console, server *client) error {
	files, err := toolFiles(c.Path)
	if err != nil {
		return err
	}
	if c.Source != "" && len(files) > 1 {
		return fmt.Errorf("each file in %s is a source of its own: leave out --source", c.Path)
	}
	for _, file := range files {
		if err := c.sendFile(ctx, con, server, file); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return nil
}

func (c *importCommand) sendFile(ctx context.Context, con console, server *client, file string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	source := cmp.Or(c.Source, strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)))
	query := url.Values{"source": {source}, "dry_run": {strconv.FormatBool(c.DryRun)}, "prune": {strconv.FormatBool(c.Prune)}}
	var r catalog.ImportReport
	if err := server.call(ctx, http.MethodPost, "/v1/imports?"+query.Encode(), bytes.NewReader(data), &r); err != nil {
		return err
	}
	if c.JSON {
		return printJSON(con.out, r)
	}
	if c.DryRun {
		source += " (dry run)"
	}
	fmt.Fprintf(con.out, "%s: %d added, %d changed, %d unchanged, %d removed, %d skipped\n",
		source, r.Added, r.Changed, r.Unchanged, r.Removed, len(r.Skipped))
	for _, s := range r.Skipped {
		fmt.Fprintln(con.out, plain("  skipped "+s.Name+": "+s.Reason))
	}
	return nil
}

// toolFiles returns a file, or the JSON and YAML files directly inside a folder.
func toolFiles(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, e := range entries {
		known := slices.Contains([]string{".json", ".jsonl", ".ndjson", ".yaml", ".yml"}, strings.ToLower(filepath.Ext(e.Name())))
		if known && !e.IsDir() && !strings.HasPrefix(e.Name(), ".") {
			files = append(files, filepath.Join(path, e.Name()))
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds no .json, .jsonl or .yaml file", path)
	}
	return files, nil
}
