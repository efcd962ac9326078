// Package openapi turns the operations of OpenAPI 2.0 and 3 documents into tool definitions.
//
// It takes documents as they are published, valid or not: what it cannot understand it leaves
// out. It never changes the trees that it is given, whose nodes may be shared.
package openapi

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
)

var (
	// ErrNoOperations reports a document that has only components or webhooks.
	ErrNoOperations = errors.New("the OpenAPI document has no operations under paths")
	// ErrExpansion reports a reference bomb.
	ErrExpansion = errors.New("references expand to far more than a schema may hold (--max-schema-bytes)")
)

// An import may produce as much as this many schemas of the largest size, and this many times
// its input. No one schema may stand for more than the former.
const (
	budgetSchemas = 16
	budgetInputs  = 16
)

// Options bound and steer a [Set].
type Options struct {
	Schema     schema.Limits // with defaults filled in
	InputBytes int
	Filter     Filter
	URL        string // where the documents were fetched from
}

// A Set is the files of one import, within which references resolve. It is for one goroutine.
type Set struct {
	Options
	*references
	budget       int // bytes left to produce for arguments and bindings
	outputBudget int // and for output schemas, which are left out once it is spent
	seen         survey

	merged  map[*tree.Node]*tree.Node
	pairs   map[[2]*tree.Node]*tree.Node
	outputs map[*tree.Node][]byte
	sound   map[string]bool
	texts   map[string]string
}

// NewSet returns the set of these files, by name.
func NewSet(files map[string]*tree.Node, o Options) *Set {
	budget := budgetSchemas*max(o.Schema.Bytes, 1<<20) + budgetInputs*o.InputBytes
	return &Set{
		Options: o, references: newReferences(files), budget: budget, outputBudget: 2 * budget,
		merged: map[*tree.Node]*tree.Node{}, pairs: map[[2]*tree.Node]*tree.Node{},
		outputs: map[*tree.Node][]byte{}, sound: map[string]bool{}, texts: map[string]string{},
	}
}

var versionNumber = regexp.MustCompile(`^\d+(\.|$)`)

func version(root *tree.Node) string {
	for _, key := range []string{"openapi", "swagger"} {
		if v := scalar(root.Get(key)); versionNumber.MatchString(v) {
			return v
		}
	}
	return ""
}

// IsDocument reports whether root says that it is an OpenAPI document.
func IsDocument(root *tree.Node) bool { return version(root) != "" }

var methods = map[string]bool{
	"GET": true, "PUT": true, "POST": true, "DELETE": true, "OPTIONS": true, "HEAD": true, "PATCH": true, "TRACE": true, "QUERY": true,
}

// Operations returns the operations of a file's document that the filter chooses, in order.
// Their names do not depend on the filter.
func (s *Set) Operations(file string, root *tree.Node) ([]*Operation, error) {
	major, _, _ := strings.Cut(version(root), ".")
	if major != "2" && major != "3" {
		return nil, fmt.Errorf("line %d: OpenAPI %.20s is not supported: give version 2.0 or 3", root.Line, version(root))
	}
	s.scan(file, root, root)
	var all, chosen []*Operation
	for _, key := range []string{"paths", "x-ms-paths"} {
		paths, err := s.resolve(root.Get(key))
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", root.Get(key).Line, err)
		}
		for _, p := range paths.Fields() {
			if strings.HasPrefix(p.Key, "x-") {
				continue
			}
			item, err := s.resolve(p.Value)
			at := Operation{set: s, root: root, swagger: major == "2", item: item, path: p.Key, Node: p.Value, err: err}
			if all = append(all, at.below()...); s.budget < 0 {
				return nil, fmt.Errorf("line %d: %w", p.Value.Line, ErrExpansion)
			}
		}
	}
	if len(all) == 0 {
		return nil, ErrNoOperations
	}
	name(all)
	for _, op := range all {
		if s.choose(op) {
			chosen = append(chosen, op)
		}
	}
	return chosen, nil
}

// below returns the operations of a path item. One that cannot be read stands for its operations.
func (item Operation) below() []*Operation {
	if item.err != nil {
		return []*Operation{&item}
	}
	var list []*Operation
	for _, m := range item.item.Fields() {
		item.set.budget -= valueCost
		op := item
		if op.method = strings.ToUpper(m.Key); !methods[op.method] {
			continue
		}
		if op.Node, op.err = op.set.resolve(m.Value); op.err != nil {
			op.Node = m.Value
		}
		op.tags = texts(op.Node.Get("tags"))
		op.set.budget -= valueCost * (8 + len(op.tags) + len(op.Node.Members))
		list = append(list, &op)
	}
	return list
}

// scalar returns the text of a string, or of a number or boolean that was meant as one.
func scalar(n *tree.Node) string {
	if n.Is(tree.Null) {
		return ""
	}
	return n.Text
}

// texts returns the scalars of a list, or a lone one.
func texts(n *tree.Node) []string {
	var list []string
	for _, v := range append([]*tree.Node{n}, n.List()...) {
		if text := oneLine(scalar(v)); text != "" {
			list = append(list, text)
		}
	}
	return list
}

func yes(n *tree.Node) bool {
	value, _ := n.Truth()
	return value
}
