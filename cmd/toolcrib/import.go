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
	return c.send(ctx, con, server, []string{c.Path})
}

func importAll(ctx context.Context, con console, server *client, paths []string) error {
	return new(importCommand).send(ctx, con, server, paths)
}

func (c *importCommand) send(ctx context.Context, con console, server *client, paths []string) error {
	var files []string
	for _, path := range paths {
		found, err := toolFiles(path)
		if err != nil {
			return err
		}
		files = append(files, found...)
	}
	if c.Source != "" && len(files) > 1 {
		return fmt.Errorf("each file in %s is a source of its own: leave out --source", c.Path)
	}
	// Several files are all tried first, so that a broken one stops the others.
	for _, dryRun := range []bool{true, false} {
		if dryRun && !c.DryRun && len(files) == 1 || !dryRun && c.DryRun {
			continue
		}
		for _, file := range files {
			source := cmp.Or(c.Source, sourceName(file, files))
			report, err := c.sendFile(ctx, server, file, source, dryRun)
			if err == nil && dryRun == c.DryRun {
				err = c.print(con, source, report)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
	}
	return nil
}

// sourceName is a file's name, with as much around it as tells it from the other files.
func sourceName(file string, files []string) string {
	stem := func(f string) string { return strings.TrimSuffix(filepath.Base(f), filepath.Ext(f)) }
	inFolder := func(f string) string { return filepath.Base(filepath.Dir(f)) + "-" + stem(f) }
	for _, name := range []func(string) string{stem, inFolder} {
		if !slices.ContainsFunc(files, func(other string) bool { return other != file && name(other) == name(file) }) {
			return name(file)
		}
	}
	return strings.ReplaceAll(filepath.ToSlash(file), "/", "-")
}

func (c *importCommand) sendFile(ctx context.Context, server *client, file, source string, dryRun bool) (*catalog.ImportReport, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	query := url.Values{"source": {source}, "dry_run": {strconv.FormatBool(dryRun)}, "prune": {strconv.FormatBool(c.Prune)}}
	var r catalog.ImportReport
	return &r, server.call(ctx, http.MethodPost, "/v1/imports?"+query.Encode(), bytes.NewReader(data), &r)
}

func (c *importCommand) print(con console, source string, r *catalog.ImportReport) error {
	if c.JSON {
		return printJSON(con.out, r)
	}
	if r.DryRun {
		source += " (dry run)"
	}
	fmt.Fprintf(con.out, "%s: %d added, %d changed, %d unchanged, %d removed, %d skipped\n",
		source, r.Added, r.Changed, r.Unchanged, r.Removed, len(r.Skipped))
	printSome(con.out, r.Renamed, func(r catalog.Renamed) string { return "renamed " + r.From + " to " + r.To })
	printSome(con.out, r.Skipped, func(s catalog.Skipped) string { return "skipped " + s.Name + ": " + s.Reason })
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
