// Package importer reads tool definitions from the files that people have. It tells the forms
// apart by their content, and reads nothing but the bytes that it is given.
package importer

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
)

// Options bound an import.
type Options struct {
	MaxTools int // entries in a file, skipped ones included; zero means 100,000
	Schema   schema.Limits
}

// A Document is what a file holds, in the file's order.
type Document struct {
	Tools   []catalog.Definition
	Skipped []catalog.Skipped
}

const (
	valuesPerTool = 50 // on average, in a file with as many tools as are allowed
	minValues     = 1 << 20
	envelopeDepth = 32 // levels allowed around a schema
)

var errNoToolList = errors.New("the file holds no tool list: give an MCP tools/list reply, or tools as " +
	"OpenAI, Anthropic, Gemini or Bedrock take them, or functions with a name, description and parameters, " +
	"in JSON, JSON Lines or YAML")

// Parse returns the tools in a file, with their names and schemas as written. An entry that cannot
// be a tool is skipped with its line and reason. A file that is broken, past a limit or not a tool
// list is an error.
func Parse(data []byte, o Options) (Document, error) {
	o.MaxTools, o.Schema = cmp.Or(o.MaxTools, 100_000), o.Schema.WithDefaults()
	values, err := decode(data, tree.Limits{
		Depth:  o.Schema.Depth + envelopeDepth,
		Values: max(o.MaxTools*valuesPerTool, minValues),
	})
	switch {
	case errors.Is(err, tree.ErrTooDeep):
		return Document{}, fmt.Errorf("%w (--max-schema-depth)", err)
	case errors.Is(err, tree.ErrTooMany):
		return Document{}, fmt.Errorf("%w for %d tools (--max-import-tools)", err, o.MaxTools)
	case err != nil:
		return Document{}, err
	}
	c := collector{maxTools: o.MaxTools}
	for _, v := range values {
		if v.Get("openapi") != nil || v.Get("swagger") != nil {
			return Document{}, errors.New("OpenAPI documents are not supported: give a list of tools")
		}
		if failure := v.Get("error"); failure != nil && v.Get("jsonrpc") != nil {
			return Document{}, fmt.Errorf("line %d: the MCP reply is an error, not a tool list: %.200s", failure.Line, failure.JSON())
		}
		if err := c.collect(v, ""); err != nil {
			return Document{}, err
		}
	}
	if !c.recognised {
		return Document{}, errNoToolList
	}
	return c.Document, nil
}

// jsonStart matches the opening of JSON, or a comment mistakenly put before it, but not the
// opening of YAML such as [{name: x}].
var jsonStart = regexp.MustCompile(`^\s*(/[/*]|[\[{][\s\[{]*([^\s\[{a-zA-Z]|$))`)

// decode returns the top-level values of JSON, JSON Lines or YAML.
func decode(data []byte, l tree.Limits) ([]*tree.Node, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("reading the text: %w", err)
	}
	if jsonStart.Match(data) {
		return tree.ParseAll(data, l)
	}
	return parseYAML(data, l)
}
