package openapi

import (
	"cmp"
	"encoding/json/jsontext"
	"fmt"
	"net/url"
	"path"
	"strconv"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// maxHops bounds a chain of references, and of schemas that extend each other.
const maxHops = 64

// references finds the targets of $ref among the given files, and nowhere else.
type references struct {
	files      map[string]*tree.Node
	referenced map[string]bool
	scanned    map[*tree.Node]bool
	links      map[*tree.Node]link // by the value of a $ref
	anchors    map[link]*tree.Node
	indexes    map[*tree.Node]map[string]*tree.Node
}

// A link is a place in a file. Its root is nil if the file was not given.
type link struct {
	root     *tree.Node
	fragment string
}

func newReferences(files map[string]*tree.Node) *references {
	r := &references{
		files: map[string]*tree.Node{}, referenced: map[string]bool{}, scanned: map[*tree.Node]bool{},
		links: map[*tree.Node]link{}, anchors: map[link]*tree.Node{}, indexes: map[*tree.Node]map[string]*tree.Node{},
	}
	for name, root := range files {
		r.files[path.Clean(name)] = root
	}
	for name, root := range files {
		if IsDocument(root) {
			r.scan(name, root, root)
		}
	}
	return r
}

// Referenced reports whether an OpenAPI document in another file refers to this one.
func (r *references) Referenced(file string) bool { return r.referenced[path.Clean(file)] }

// scan notes where the references in n lead, and scans those files too.
func (r *references) scan(file string, root, n *tree.Node) {
	if n == root {
		if r.scanned[root] {
			return
		}
		r.scanned[root] = true
	}
	for _, item := range n.Items {
		r.scan(file, root, item)
	}
	for _, m := range n.Members {
		switch {
		case !m.Value.Is(tree.String):
			r.scan(file, root, m.Value)
		case m.Key == "$anchor":
			r.anchors[link{root, m.Value.Text}] = n
		case m.Key == "$ref":
			address, fragment, _ := strings.Cut(strings.TrimSpace(m.Value.Text), "#")
			l := link{root, fragment}
			if address != "" {
				name := path.Join(path.Dir(file), strings.ReplaceAll(unescape(address), `\`, "/"))
				if l.root = r.files[name]; l.root != nil && l.root != root {
					r.referenced[name] = true
					r.scan(name, l.root, l.root)
				}
			}
			r.links[m.Value] = l
		}
	}
}

func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}

// get is n.Get(key) for an object that may be large.
func (r *references) get(n *tree.Node, key string) *tree.Node {
	if len(n.Fields()) < 32 {
		return n.Get(key)
	}
	if r.indexes[n] == nil {
		r.indexes[n] = make(map[string]*tree.Node, len(n.Members))
		for _, m := range n.Members {
			r.indexes[n][m.Key] = m.Value
		}
	}
	return r.indexes[n][key]
}

// target returns what the value of a $ref points at.
func (r *references) target(ref *tree.Node) (*tree.Node, error) {
	l := r.links[ref]
	if l.root == nil {
		return nil, fmt.Errorf("$ref %.200q points outside the import; other files and URLs are not read, so import the folder that holds them all", ref.Text)
	}
	if n := cmp.Or(r.follow(l.root, unescape(l.fragment)), r.follow(l.root, l.fragment), r.anchors[l]); n != nil {
		return n, nil
	}
	return nil, fmt.Errorf("$ref %.200q on line %d points at nothing", ref.Text, ref.Line)
}

func (r *references) follow(n *tree.Node, pointer string) *tree.Node {
	if pointer != "" && pointer[0] != '/' {
		pointer = "/" + pointer
	}
	for token := range jsontext.Pointer(pointer).Tokens() {
		if ref := r.get(n, "$ref"); ref.Is(tree.String) && r.get(n, token) == nil { // a section kept in a file of its own
			n = nil
			if l := r.links[ref]; l.fragment == "" {
				n = l.root
			}
		}
		if !n.Is(tree.Array) {
			n = r.get(n, token)
		} else if i, err := strconv.Atoi(token); err == nil && i >= 0 && i < len(n.Items) {
			n = n.Items[i]
		} else {
			return nil
		}
	}
	return n
}

// resolve follows the references of anything but a schema. Keys beside a $ref override its target's.
func (r *references) resolve(n *tree.Node) (*tree.Node, error) {
	for range maxHops {
		ref := r.get(n, "$ref")
		if !ref.Is(tree.String) {
			return n, nil
		}
		target, err := r.target(ref)
		if err != nil {
			return nil, err
		}
		if len(n.Members) > 1 && len(n.Members)+len(target.Members) <= maxHops {
			both := &tree.Node{Kind: tree.Object, Line: n.Line, Members: append([]tree.Member{}, target.Members...)}
			for _, m := range n.Members {
				if m.Key != "$ref" {
					both.Set(m.Key, m.Value)
				}
			}
			target = both
		}
		n = target
	}
	return nil, fmt.Errorf("the $ref on line %d leads only to other references", n.Line)
}
