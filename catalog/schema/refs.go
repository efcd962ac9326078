package schema

import (
	"cmp"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// A resolver finds what each reference points at before mending moves anything, and afterwards
// points each one at a member of the root's $defs. It looks nowhere outside the schema.
type resolver struct {
	root      *tree.Node
	old       bool                  // the schema predates draft 2019-09
	named     map[string]*tree.Node // by the URL of an $id or anchor
	bases     map[*tree.Node]*url.URL
	indexes   map[*tree.Node]map[string]*tree.Node
	copies    map[*tree.Node]*tree.Node // of targets that are not where schemas belong
	dynamic   map[string]int            // how often each dynamic anchor is declared
	links     []link
	copyBytes int
}

type link struct {
	key    string
	ref    *tree.Node // the keyword's value
	base   *url.URL
	target *tree.Node
}

// maxCopyBytes bounds what references into each other's targets can make us copy.
const maxCopyBytes = 16 << 20

func isReference(m tree.Member) bool {
	return strings.HasPrefix(m.Key, "$") && keywords[m.Key] == reference && !m.Value.Is(tree.Null)
}

// resolve returns nil if the schema has no references.
func resolve(root *tree.Node) (*resolver, error) {
	found := false
	walk(root, func(s *tree.Node) {
		for _, m := range s.Members {
			found = found || isReference(m)
		}
	})
	if !found {
		return nil, nil
	}
	base := &url.URL{Scheme: "schema", Host: "tool", Path: "/"}
	r := &resolver{
		root: root, old: predates2019(root),
		named:   map[string]*tree.Node{base.String(): root},
		bases:   map[*tree.Node]*url.URL{},
		indexes: map[*tree.Node]map[string]*tree.Node{},
		copies:  map[*tree.Node]*tree.Node{},
		dynamic: map[string]int{},
	}
	r.scan(root, base)
	for i := 0; i < len(r.links); i++ { // finding a target can add links
		l := r.links[i]
		if err := r.find(&l); err != nil {
			return nil, fmt.Errorf("%s %.200s %w", l.key, l.ref.JSON(), err)
		}
		r.links[i] = l
	}
	return r, nil
}

// scan notes the names and references in s and below.
func (r *resolver) scan(s *tree.Node, base *url.URL) {
	id := s.Get("$id").Str()
	if r.old {
		if id = cmp.Or(id, s.Get("id").Str()); s != r.root && s.Get("$ref") != nil {
			id = ""
		}
	}
	if id != "" {
		if u, err := base.Parse(id); err == nil {
			r.named[u.String()] = s
			base = withFragment(u, "")
		}
	}
	r.bases[s] = base
	for _, m := range s.Members {
		switch {
		case isReference(m):
			r.links = append(r.links, link{key: m.Key, ref: m.Value, base: base})
		case m.Key == "$dynamicAnchor", m.Key == "$recursiveAnchor":
			r.dynamic[m.Value.Str()]++
			fallthrough
		case m.Key == "$anchor":
			if name := m.Value.Str(); name != "" {
				r.named[withFragment(base, name).String()] = s
			}
		}
	}
	children(s, func(sub *tree.Node) { r.scan(sub, base) })
}

func withFragment(u *url.URL, fragment string) *url.URL {
	c := *u
	c.Fragment, c.RawFragment = fragment, ""
	return &c
}

func (r *resolver) find(l *link) error {
	// Generators often leave the fragment unescaped, which url.Parse may refuse.
	address, fragment, _ := strings.Cut(l.ref.Str(), "#")
	if plain, err := url.PathUnescape(fragment); err == nil {
		fragment = plain
	}
	u, err := l.base.Parse(address)
	if err != nil || !l.ref.Is(tree.String) {
		return errors.New("is not a reference")
	}
	resource := r.named[u.String()]
	switch {
	case resource == nil:
		return errors.New("points outside the schema; files and URLs are not read, so put the definition under $defs")
	case l.key != "$ref" && r.dynamic[fragment] > 1:
		return errors.New("has several possible targets; use $ref")
	case fragment == "" || fragment[0] == '/':
		l.target = r.follow(resource, jsontext.Pointer(fragment))
	default:
		l.target = r.named[withFragment(u, fragment).String()]
	}
	if !l.target.Is(tree.Object) && !l.target.Is(tree.Bool) {
		return errors.New("points at no schema")
	}
	if r.bases[l.target] != nil {
		return nil
	}
	if r.copies[l.target] == nil {
		if r.copyBytes += len(l.target.JSON()); r.copyBytes > maxCopyBytes {
			return errors.New("makes the schema too large; put the definitions under $defs")
		}
		r.copies[l.target] = l.target.Clone()
		r.scan(r.copies[l.target], u)
	}
	l.target = r.copies[l.target]
	return nil
}

func (r *resolver) follow(n *tree.Node, pointer jsontext.Pointer) *tree.Node {
	for token := range pointer.Tokens() {
		if i, err := strconv.Atoi(token); err == nil && i >= 0 && i < len(n.List()) {
			n = n.Items[i]
			continue
		}
		if r.indexes[n] == nil {
			r.indexes[n] = byKey(n)
		}
		n = r.indexes[n][token]
	}
	return n
}

// link rewrites the references of the mended schema. A target that is not in the root's $defs
// moves there and leaves a reference in its place.
func (r *resolver) link(m mender) error {
	if r == nil {
		return nil
	}
	mended := map[*tree.Node]bool{}
	note := func(s *tree.Node) { mended[s] = true }
	walk(r.root, note)
	for _, l := range r.links {
		if mended[l.target] {
			continue
		}
		if err := m.schema(l.target); err != nil {
			return fmt.Errorf("in %.200s: %w", l.ref.JSON(), err)
		}
		walk(l.target, note)
	}

	defs := r.root.Get("$defs")
	taken, refs := newNamer(defs), map[*tree.Node]string{r.root: "#"}
	for i, d := range defs.Fields() {
		if !portable(d.Key) { // so that references need no escapes
			defs.Members[i].Key = taken.claim(d.Key)
		}
		refs[d.Value] = defsPrefix + defs.Members[i].Key
	}
	for _, l := range r.links {
		if refs[l.target] == "" {
			name := taken.claim(l.ref.Text[strings.LastIndexAny(l.ref.Text, "/#")+1:])
			moved := *l.target
			r.root.Ensure("$defs", tree.Object).Add(name, &moved)
			refs[l.target] = defsPrefix + name
			*l.target = *tree.NewObject().Add("$ref", tree.NewString(refs[l.target]))
		}
		l.ref.Text = refs[l.target]
	}
	return nil
}
