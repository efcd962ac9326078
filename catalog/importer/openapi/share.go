package openapi

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"toolcrib/catalog/schema/tree"
)

const (
	maxRepeated    = 400 // bytes of a schema that is written out at each use
	maxInlineDepth = 24
)

// sharing holds the schemas that a tool's arguments refer to. Each is converted once. It ends up
// in place if it is small or used once, and under $defs otherwise, as those on a cycle must.
type sharing struct {
	parts   map[*tree.Node]*part
	done    []*part
	current *part
}

type part struct {
	name    string
	schema  *tree.Node // nil while being converted
	sites   []*tree.Node
	level   int
	size    int  // of what it refers to, were all of that written out; then its own too
	nested  int  // bytes written for other parts while converting it
	cyclic  bool // it leads to a cycle
	tooDeep bool
}

// shared returns a node that [converter.finish] turns into the schema n or a reference to it.
func (c *converter) shared(n *tree.Node, at place) *tree.Node {
	site := tree.NewObject()
	target, name, err := c.named(n)
	if c.fail(err); c.err != nil {
		return site
	}
	user, p := c.current, c.parts[target]
	switch {
	case p == nil:
		p = c.convertPart(target, name, at)
	case p.schema == nil && p.level == at.level: // a value that is defined as itself
		return site
	case p.schema == nil:
		p.cyclic, user.cyclic = true, true
	}
	// Real graphs with cycles are dense, and only a value as deep as they are pays for that.
	if user.cyclic = user.cyclic || p.cyclic; !p.cyclic || user.level == at.level {
		if user.size += p.size; user.size > 4*budgetSchemas*max(c.maxSize, 1<<20) {
			c.fail(ErrExpansion)
		}
	}
	c.annotate(site, c.view(n))
	p.sites = append(p.sites, site)
	return site
}

func (c *converter) convertPart(n *tree.Node, name string, at place) *part {
	p := &part{name: name, level: at.level, tooDeep: at.depth > min(maxInlineDepth, c.Schema.Depth/3)}
	if p.tooDeep {
		at.depth = 2
	}
	user, before := c.current, c.size
	c.parts[n], c.current = p, p
	p.schema = c.keywords(c.view(n), at)
	p.size += c.size - before - p.nested
	user.nested += c.size - before
	c.current, c.done = user, append(c.done, p)
	return p
}

// finish puts each shared schema in its places, or under the root's $defs.
func (c *converter) finish(root *tree.Node) {
	uses := map[string]int{}
	for _, p := range c.done {
		members := p.schema.Members
		if p.tooDeep || len(p.sites) > 1 && (p.cyclic || p.size > maxRepeated) {
			base := strings.Join(strings.FieldsFunc(p.name[strings.LastIndexAny(p.name, "/#")+1:], notPortable), "_")
			base = cmp.Or(base[:min(len(base), 56)], "schema")
			name := base
			for uses[name] > 0 {
				uses[base]++
				name = base + "_" + strconv.Itoa(uses[base])
			}
			uses[name] = 1
			root.Ensure("$defs", tree.Object).Add(name, p.schema)
			members = []tree.Member{{Key: "$ref", Value: tree.NewString("#/$defs/" + name)}}
		} else {
			c.spend(p.size * (len(p.sites) - 1))
		}
		for _, site := range p.sites {
			site.Members = slices.Concat(members, site.Members)
		}
	}
}

func notPortable(r rune) bool { return r > 'z' || notInWord(r) }
