// Package importer reads tool definitions from the files that people have. It tells the forms
// apart by their content, and reads nothing but the bytes that it is given.
package importer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"toolcrib/catalog"
	"toolcrib/catalog/importer/openapi"
	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
)

// A File is one input.
type File struct {
	Name string // a slash path, for errors and relative references; "" for a bare upload
	Data []byte
}

// Options bound an import and choose what it takes.
type Options struct {
	MaxTools int // entries in all files, skipped ones included; zero means 100,000
	Schema   schema.Limits

	// An OpenAPI operation is taken if it matches an item of each list that is not empty.
	// A path matches by a prefix of whole segments, which may hold wildcards.
	Tags, Paths, Methods []string

	URL string // where the file was fetched from, to resolve a relative or missing server
}

// A Document is what a file holds, in the file's order.
type Document struct {
	File    string
	Title   string // of an OpenAPI document
	Tools   []catalog.Definition
	Skipped []catalog.Skipped
	Export  []byte // a catalog's export as compact JSON, in place of Tools
}

var errNoTools = errors.New("the file holds no tool list or OpenAPI document: give OpenAPI 2.0 or 3, an MCP " +
	"tools/list reply, tools as OpenAI, Anthropic, Gemini or Bedrock take them, or functions with a name, " +
	"description and parameters, in JSON, JSON Lines or YAML")

// Read returns a document for each file that is a tool list, an OpenAPI document or an export, in
// name order. A file that is only the target of references gives none, and any other is ignored
// as long as some file gives one. An entry that cannot be a tool is skipped with its line and
// reason. A file that is broken or past a limit is an error.
func Read(files []File, o Options) (docs []Document, ignored []catalog.Skipped, err error) {
	o.MaxTools, o.Schema = cmp.Or(o.MaxTools, 100_000), o.Schema.WithDefaults()
	files = slices.SortedStableFunc(slices.Values(files), func(a, b File) int { return cmp.Compare(a.Name, b.Name) })
	contents, roots, size := make([]content, len(files)), map[string]*tree.Node{}, 0
	for i, f := range files {
		if contents[i], err = decode(f.Data, o); err != nil {
			return nil, nil, inFile(f.Name, err)
		}
		if values := contents[i].values; len(values) > 0 {
			roots[f.Name] = values[0]
		}
		size += len(f.Data)
	}
	apis := openapi.NewSet(roots, openapi.Options{
		Schema: o.Schema, InputBytes: size, URL: o.URL,
		Filter: openapi.Filter{Tags: o.Tags, Paths: o.Paths, Methods: o.Methods},
	})
	tally := &tally{limit: o.MaxTools}
	for i, f := range files {
		doc, err := read(f.Name, contents[i], apis, tally)
		switch {
		case err == nil:
			doc.File = f.Name
			docs = append(docs, doc)
		case !errors.Is(err, errNoTools) && !errors.Is(err, openapi.ErrNoOperations), len(files) == 1:
			return nil, nil, inFile(f.Name, err)
		case !apis.Referenced(f.Name):
			ignored = append(ignored, catalog.Skipped{Name: f.Name, Reason: "it holds no tools"})
		}
	}
	if len(docs) == 0 {
		return nil, nil, fmt.Errorf("none of the %d files holds a tool list or OpenAPI operations", len(files))
	}
	if err := apis.CheckFilter(); err != nil {
		return nil, nil, err
	}
	return docs, ignored, nil
}

func inFile(name string, err error) error {
	if name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}

func read(name string, file content, apis *openapi.Set, tally *tally) (Document, error) {
	c := collector{tally: tally}
	for _, v := range file.values {
		var err error
		switch failure := v.Get("error"); {
		case openapi.IsDocument(v):
			c.recognised, c.Title = true, v.Get("info").Get("title").Str()
			err = c.operations(apis, name, v)
		case apis.Referenced(name):
		case file.repeatedKey != nil:
			err = file.repeatedKey
		case v.Get("toolcrib_export") != nil && len(file.values) == 1:
			return Document{Export: v.JSON()}, nil
		case failure != nil && v.Get("jsonrpc") != nil:
			err = fmt.Errorf("line %d: the MCP reply is an error, not a tool list: %.200s", failure.Line, failure.JSON())
		default:
			err = c.collect(v, "")
		}
		if err != nil {
			return Document{}, err
		}
	}
	if !c.recognised {
		return Document{}, errNoTools
	}
	tally.used += c.count()
	return c.Document, nil
}

// operations collects the chosen operations of an OpenAPI document.
func (c *collector) operations(apis *openapi.Set, file string, root *tree.Node) error {
	operations, err := apis.Operations(file, root)
	if err != nil {
		return err
	}
	if err := c.tally.check(c.count()+len(operations), root); err != nil {
		return err
	}
	for _, op := range operations {
		def, err := op.Definition()
		switch {
		case errors.Is(err, openapi.ErrExpansion):
			return fmt.Errorf("line %d: %s: %w", op.Node.Line, op.Name, err)
		case err != nil:
			if err := c.skip(op.Node, op.Name, err.Error()); err != nil {
				return err
			}
		default:
			c.Tools = append(c.Tools, def)
		}
	}
	return nil
}

// A tally counts the entries of the files that have been read.
type tally struct{ used, limit int }

func (t *tally) check(more int, at *tree.Node) error {
	if t.used+more > t.limit {
		return fmt.Errorf("line %d: the import has more than %d tools (--max-import-tools)", at.Line, t.limit)
	}
	return nil
}
