package result

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"

	"encoding/json/jsontext"
)

const (
	maxDepth     = 64
	decoderDepth = 10_000 // where jsontext gives up
	tailItems    = 3
	nodeCost     = 32 // what a value counts for in a reader's allowance, beside its text
)

// A node is the cleaned part of a JSON value that has a chance to be shown.
type node struct {
	kind     jsontext.Kind
	key      string // if it is a member of an object
	text     string // a string's content, or a literal
	children []*node
	omitted  int  // bytes of a string, or children, that were not kept
	gap      int  // the index in children at which the omitted ones were
	open     bool // the body ended within it
	size     int  // as JSON, with a marker for what was not kept
}

func (n *node) partial() bool { return n.omitted > 0 || n.open }

func (n *node) empty() bool { return n.kind == 'n' || n.text == "" && len(n.children) == 0 }

// A reader keeps a bounded part of a JSON document of any size.
type reader struct {
	*scrubber
	dec       *jsontext.Decoder
	body      []byte
	cut       bool
	limit     int
	allowance int   // once it is spent, only short scalars of the open containers are kept
	inTail    bool  // body is the end of a container, read a second time
	err       error // the first; reading stops there
}

var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// readJSON returns nil if body is neither JSON nor, when cut, the start of it.
func readJSON(body []byte, cut bool, limit int, s *scrubber) *node {
	r := reader{scrubber: s, body: body, cut: cut, limit: limit, allowance: 1<<20 + 64*min(limit, 1<<24)}
	return r.document(0)
}

func (r *reader) document(depth int) *node {
	r.dec = decoders.Get().(*jsontext.Decoder)
	r.dec.Reset(bytes.NewBuffer(r.body), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	defer func() {
		r.dec.Reset(new(bytes.Buffer)) // let go of the body
		decoders.Put(r.dec)
	}()
	n := r.value(depth)
	whole := r.err == nil && len(bytes.TrimSpace(r.body[r.dec.InputOffset():])) == 0
	if whole || r.cut && errors.Is(r.err, io.ErrUnexpectedEOF) || r.dec.StackDepth() >= decoderDepth {
		return n
	}
	return nil
}

// value returns the next value, or nil if nothing of it can be trusted.
func (r *reader) value(depth int) *node {
	start := r.dec.InputOffset()
	token, err := r.dec.ReadToken()
	if r.err = err; err != nil {
		if rest := bytes.TrimLeft(r.body[start:], ",: \t\r\n"); r.cut && bytes.HasPrefix(rest, []byte{'"'}) {
			text, _ := jsontext.AppendUnquote(nil, rest) // as much as there is
			return r.string(string(text), true)
		}
		return nil
	}
	r.allowance -= nodeCost
	switch kind := token.Kind(); kind {
	case '"':
		return r.string(token.String(), false)
	case '[', '{':
		return r.container(kind, depth)
	default:
		text := token.String()
		if kind == '0' && r.cut && int(r.dec.InputOffset()) == len(r.body) {
			r.err = io.ErrUnexpectedEOF // more digits may have followed
			return nil
		}
		if kind == '0' && r.secrets.redact(text) != text {
			return redactedNode()
		}
		return &node{kind: kind, text: text, size: len(text)}
	}
}

func redactedNode() *node { return &node{kind: '"', text: redacted, size: quotedSize(redacted)} }

func (r *reader) string(text string, open bool) *node {
	window := r.window(r.limit)
	if r.allowance < 0 {
		window = 128
	}
	r.allowance -= min(len(text), window)
	n := &node{kind: '"', open: open}
	n.text, n.omitted = r.scrubStart(text, window, open)
	if n.size = quotedSize(n.text); n.partial() {
		n.size += markerRoom
	}
	return n
}

func (r *reader) container(kind jsontext.Kind, depth int) *node {
	n := &node{kind: kind, size: len("[]")}
	keep := depth < maxDepth && r.allowance > 0
	for least := 0; keep && least <= r.limit && r.more(); {
		child := r.child(n, depth)
		if child == nil {
			break
		}
		n.add(child)
		// Items are shown whole where they can be, while members share the room.
		if least += len(child.key) + len(`"":0`); kind == '[' {
			least = min(n.size, len(n.children)*(r.limit/4+1))
		}
	}
	n.gap = len(n.children)
	r.skipRest(n, keep, depth)
	if r.err == nil {
		_, r.err = r.dec.ReadToken()
	}
	if n.open = r.err != nil; n.partial() {
		n.size += markerRoom
	}
	return n
}

func (r *reader) more() bool {
	if r.err != nil {
		return false
	}
	next := r.dec.PeekKind()
	return next != ']' && next != '}'
}

func (n *node) add(child *node) {
	n.size += n.label(child) + child.size + min(len(n.children), 1)
	n.children = append(n.children, child)
}

// label returns the size of what is written before a child.
func (n *node) label(child *node) int {
	if n.kind == '[' {
		return 0
	}
	return quotedSize(child.key) + len(":")
}

func (r *reader) child(parent *node, depth int) *node {
	if parent.kind == '[' {
		return r.value(depth + 1)
	}
	token, err := r.dec.ReadToken()
	if r.err = err; err != nil {
		return nil
	}
	name := r.string(token.String(), false)
	if name.partial() {
		name.text += ellipsis
	}
	child := r.value(depth + 1)
	if child == nil {
		return nil
	}
	// That a secret is unset, or whether there is one, is no secret.
	if (child.partial() || !child.empty()) && child.kind != 't' && child.kind != 'f' && r.hides(name.text, parent.children) {
		child = redactedNode()
	}
	child.key = name.text
	return child
}

// hides reports whether a member is secret: by its key, or as in {"name":"Cookie","value":"…"}.
func (r *reader) hides(key string, earlier []*node) bool {
	if (key == "value" || key == "Value") && len(earlier) <= 4 {
		for _, m := range earlier {
			if slices.Contains([]string{"name", "Name", "key", "Key"}, m.key) && r.keys.secret(m.text) && !r.keys.kept(key) {
				return true
			}
		}
	}
	return r.keys.secret(key)
}

// skipRest counts the remaining children, and then goes back for the last few if keep is set.
func (r *reader) skipRest(n *node, keep bool, depth int) {
	var starts [tailItems]int64
	for r.more() {
		start := r.dec.InputOffset()
		if r.err = r.dec.SkipValue(); r.err == nil && n.kind == '{' {
			r.err = r.dec.SkipValue()
		}
		if r.err == nil {
			starts[n.omitted%tailItems] = start
			n.omitted++
		}
	}
	if !keep || r.err != nil || r.allowance < 0 {
		return
	}
	for count := min(n.omitted, tailItems); count > 0; count-- {
		last := r.body[starts[(n.omitted-count)%tailItems]:r.dec.InputOffset()]
		if len(last) > r.limit && (count > 1 || r.inTail) {
			continue
		}
		again := *r
		again.body, again.cut, again.inTail = slices.Concat([]byte{byte(n.kind)}, bytes.TrimLeft(last, ", \t\r\n"), []byte{n.closer()}), false, true
		if end := again.document(depth); end != nil && !end.partial() {
			for _, child := range end.children {
				n.add(child)
			}
			n.omitted -= count
		}
		r.allowance = again.allowance
		return
	}
}
