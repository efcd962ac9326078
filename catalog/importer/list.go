package importer

import (
	"cmp"
	"fmt"
	"slices"

	"toolcrib/catalog"
	"toolcrib/catalog/schema/tree"
)

// listKeys are the keys under which replies, requests and groups hold their tools.
var listKeys = []string{"tools", "functions", "functionDeclarations", "function_declarations"}

// wrapperKeys are the keys under which JSON-RPC, Bedrock and Gemini's SDKs hold such an object.
var wrapperKeys = []string{"result", "toolConfig", "config"}

// A collector gathers the entries of a file from whatever lists and envelopes hold them.
type collector struct {
	Document
	tally      *tally
	recognised bool // something in the file is plainly a tool or a list of tools
}

func (c *collector) collect(n *tree.Node, namespace string) error {
	if n.Is(tree.Array) {
		c.recognised = c.recognised || len(n.Items) == 0
		for _, item := range n.Items {
			if err := c.collect(item, namespace); err != nil {
				return err
			}
		}
		return nil
	}
	if !isGroup(n) {
		return c.entry(n, "", namespace)
	}
	c.recognised = true
	if n.Get("type").Str() == "namespace" {
		namespace = cmp.Or(n.Get("name").Str(), namespace)
	}
	namespace = cmp.Or(n.Get("namespace").Str(), namespace)
	for _, m := range n.Members {
		var err error
		switch {
		case m.Key == "nextCursor" && m.Value.Str() != "":
			err = c.skip(m.Value, "nextCursor", "the reply has further pages, which are not in this file")
		case slices.Contains(wrapperKeys, m.Key) && isGroup(m.Value):
			err = c.collect(m.Value, namespace)
		case slices.Contains(listKeys, m.Key) && m.Value.Kind >= tree.Array:
			err = c.list(m.Value, namespace)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// list collects the value of one of the listKeys, which may also map names to tools.
func (c *collector) list(n *tree.Node, namespace string) error {
	if n.Is(tree.Array) || isGroup(n) || unwrap(n).Get("name").Is(tree.String) {
		return c.collect(n, namespace)
	}
	for _, m := range n.Members {
		if err := c.entry(m.Value, m.Key, namespace); err != nil {
			return err
		}
	}
	return nil
}

func isGroup(n *tree.Node) bool {
	if n.Get("name") != nil && first(n, parameterKeys...) != nil {
		return false
	}
	return slices.ContainsFunc(n.Fields(), func(m tree.Member) bool {
		return slices.Contains(listKeys, m.Key) && m.Value.Kind >= tree.Array ||
			slices.Contains(wrapperKeys, m.Key) && isGroup(m.Value)
	})
}

func (c *collector) entry(n *tree.Node, key, namespace string) error {
	if n.Get("cachePoint") != nil { // Bedrock's marker between tools
		return nil
	}
	c.recognised = c.recognised || resemblesTool(n)
	def, err := definition(n, key)
	if err != nil {
		return c.skip(n, def.Name, err.Error())
	}
	def.Namespace = cmp.Or(def.Namespace, namespace)
	c.Tools = append(c.Tools, def)
	return c.tally.check(c.count(), n)
}

func (c *collector) skip(n *tree.Node, name, reason string) error {
	name = cmp.Or(name, fmt.Sprintf("entry %d", c.count()+1))
	c.Skipped = append(c.Skipped, catalog.Skipped{Name: name, Reason: fmt.Sprintf("line %d: %s", n.Line, reason)})
	return c.tally.check(c.count(), n)
}

func (c *collector) count() int { return len(c.Tools) + len(c.Skipped) }
