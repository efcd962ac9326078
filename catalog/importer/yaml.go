package importer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"toolcrib/catalog/schema/tree"
)

// maxAliasBytes bounds what a file's aliases may expand to, about, as JSON.
const maxAliasBytes = 32 << 20

// maxPathItem is more keys than an API's path has.
const maxPathItem = 64

// parseYAML returns the documents that are not empty.
func parseYAML(data []byte, l tree.Limits) (content, error) {
	// The loader builds a whole document before we see it. Every value but the first comes with
	// one of these marks, so their number bounds its memory.
	marks := 0
	for _, mark := range []string{",", ":", "-", "?", "[", "{"} {
		marks += bytes.Count(data, []byte(mark))
	}
	if marks > l.Values {
		return content{}, tree.ErrTooMany
	}
	c := converter{maxDepth: l.Depth, anchored: map[*yaml.Node]converted{}}
	for dec := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		err := dec.Decode(&document)
		if errors.Is(err, io.EOF) {
			return c.content, nil
		}
		if err != nil {
			return content{}, locate(err, data)
		}
		for _, root := range document.Content {
			v, err := c.convert(root, 0)
			if err != nil {
				return content{}, err
			}
			if !v.Is(tree.Null) {
				c.values = append(c.values, v.Node)
			}
		}
	}
}

func locate(err error, data []byte) error {
	load, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return err
	}
	line, message := load.Mark.Line, load.Message
	if line == 0 { // a fault in the encoding has only an offset
		line = 1 + bytes.Count(data[:min(load.Mark.Index, len(data))], []byte("\n"))
	}
	if strings.Contains(message, "cannot start any token") {
		message = "a tab, ` or @ cannot start a value: indent with spaces, put such text in quotes, and leave out code fences"
	}
	if start := load.ContextMark.Line; start > 0 && start != line {
		message += fmt.Sprintf(" (%s at line %d)", load.ContextMsg, start)
	}
	return fmt.Errorf("line %d: invalid YAML: %s", line, message)
}

// A converter turns YAML into JSON values. An alias shares its anchor's value, so the size of an
// expansion is known without making it.
type converter struct {
	maxDepth   int
	anchored   map[*yaml.Node]converted
	aliasBytes int
	content
}

type converted struct {
	*tree.Node
	size, height int
}

func (c *converter) convert(y *yaml.Node, depth int) (converted, error) {
	if y.Kind == yaml.AliasNode {
		return c.alias(y, depth)
	}
	v := converted{Node: &tree.Node{Line: int32(y.Line)}, size: len(y.Value) + 4}
	if y.Kind == yaml.ScalarNode {
		v.Kind, v.Text = scalar(y)
	} else if v.height = 1; depth >= c.maxDepth {
		return v, fmt.Errorf("line %d: %w", y.Line, tree.ErrTooDeep)
	}
	for _, child := range y.Content {
		item, err := c.convert(child, depth+1)
		if err != nil {
			return v, err
		}
		v.Items = append(v.Items, item.Node)
		v.size, v.height = v.size+item.size, max(v.height, item.height+1)
	}
	switch y.Kind {
	case yaml.SequenceNode:
		v.Kind = tree.Array
	case yaml.MappingNode:
		if err := c.pair(v.Node, y); err != nil {
			return v, err
		}
	}
	if y.Anchor != "" {
		c.anchored[y] = v
	}
	return v, nil
}

func (c *converter) alias(y *yaml.Node, depth int) (converted, error) {
	v, ok := c.anchored[y.Alias]
	c.aliasBytes += v.size
	switch {
	case !ok:
		return v, fmt.Errorf("line %d: the alias *%s is inside its own anchor", y.Line, y.Value)
	case c.aliasBytes > maxAliasBytes:
		return v, fmt.Errorf("line %d: aliases expand to more than %d MiB, a fixed limit; use $ref instead", y.Line, maxAliasBytes>>20)
	case depth+v.height > c.maxDepth:
		return v, fmt.Errorf("line %d: %w", y.Line, tree.ErrTooDeep)
	}
	return v, nil
}

// pair turns n, whose items are the keys and values of the mapping y, into an object.
// A repeated key takes its last value, but an API's repeated path keeps the operations of both.
func (c *converter) pair(n *tree.Node, y *yaml.Node) error {
	items := n.Items
	n.Kind, n.Items = tree.Object, nil
	own := map[string]*tree.Node{}
	for i := 0; i < len(items); i += 2 {
		key, value := items[i], items[i+1]
		if key.Kind >= tree.Array {
			return fmt.Errorf("line %d: a key is %s; put it in quotes if it is text", key.Line, key.Kind)
		}
		if earlier := own[key.Text]; earlier != nil {
			if c.repeatedKey == nil {
				c.repeatedKey = fmt.Errorf("line %d: the key %q appears twice", key.Line, key.Text)
			}
			if strings.HasPrefix(key.Text, "/") && value.Is(tree.Object) && len(earlier.Members)+len(value.Members) <= maxPathItem {
				value = &tree.Node{Kind: tree.Object, Line: earlier.Line, Members: slices.Clone(earlier.Members)}
				for _, m := range items[i+1].Members {
					value.Set(m.Key, m.Value)
				}
			}
		}
		own[key.Text] = value
	}
	seen := map[string]bool{}
	add := func(key string, value *tree.Node) {
		if !seen[key] {
			seen[key] = true
			n.Add(key, cmp.Or(own[key], value))
		}
	}
	for i := 0; i < len(items); i += 2 {
		key, value := items[i], items[i+1]
		if key.Text != "<<" || y.Content[i].Style != 0 {
			add(key.Text, value)
			continue
		}
		sources := value.Items
		if !value.Is(tree.Array) {
			sources = []*tree.Node{value}
		}
		for _, source := range sources {
			if !source.Is(tree.Object) {
				return fmt.Errorf("line %d: << merges mappings, not %s", key.Line, source.Kind)
			}
			for _, m := range source.Members {
				if own[m.Key] == nil {
					add(m.Key, m.Value)
				}
			}
		}
	}
	quoteEnum(n)
	return nil
}

// quoteEnum reads `type: string, enum: [1.10, 2, true]` as its author meant it.
func quoteEnum(n *tree.Node) {
	if n.Get("type").Str() != "string" || !n.Get("enum").Is(tree.Array) {
		return
	}
	enum := tree.NewArray()
	for _, v := range n.Get("enum").Items {
		if v.Is(tree.Number) || v.Is(tree.Bool) {
			v = tree.NewString(v.Text)
		}
		enum.Items = append(enum.Items, v)
	}
	n.Set("enum", enum)
}

// scalar gives an unquoted scalar another type only where JSON would, so dates, on, no and 007
// stay text.
func scalar(y *yaml.Node) (tree.Kind, string) {
	if y.Style != 0 && (y.Style&yaml.TaggedStyle == 0 || y.ShortTag() == "!!str") {
		return tree.String, y.Value
	}
	switch y.Value {
	case "", "~", "null", "Null", "NULL":
		return tree.Null, y.Value
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return tree.Bool, strings.ToLower(y.Value)
	}
	number := y.Value
	if whole, fraction, ok := strings.Cut(number, "."); ok && (whole == "" || whole == "-") {
		number = whole + "0." + fraction
	}
	if tree.IsNumber(number) {
		return tree.Number, number
	}
	return tree.String, y.Value
}
