// Package tree holds JSON values with their key order and the exact text of their numbers.
package tree

import (
	"encoding/json/jsontext"
	"slices"
	"strconv"
	"strings"
)

// A Kind is one of JSON's types.
type Kind uint8

// The kinds. A missing value, which is a nil *Node, counts as Null.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"null", "a boolean", "a number", "a string", "a list", "an object"}[k]
}

// A Node is a JSON value. Methods that only read accept a nil node, so lookups can be chained.
type Node struct {
	Kind    Kind
	Line    int32    // where the value starts in its source, or 0
	Text    string   // a string's content, or a number's or boolean's literal
	Items   []*Node  // of an array
	Members []Member // of an object
}

// A Member is a key of an object with its value.
type Member struct {
	Key   string
	Value *Node
}

// NewString returns a string.
func NewString(s string) *Node { return &Node{Kind: String, Text: s} }

// NewBool returns a boolean.
func NewBool(b bool) *Node { return &Node{Kind: Bool, Text: strconv.FormatBool(b)} }

// NewArray returns an array of the items.
func NewArray(items ...*Node) *Node { return &Node{Kind: Array, Items: items} }

// NewObject returns an empty object.
func NewObject() *Node { return &Node{Kind: Object} }

// Is reports whether n is of kind k.
func (n *Node) Is(k Kind) bool { return n == nil && k == Null || n != nil && n.Kind == k }

// True reports whether n is the boolean true.
func (n *Node) True() bool { return n.Is(Bool) && n.Text == "true" }

// Truth reads n where a boolean is expected, which people also write as "true", yes or no.
func (n *Node) Truth() (value, ok bool) {
	if n.Is(Bool) || n.Is(String) {
		switch strings.ToLower(n.Text) {
		case "true", "yes":
			return true, true
		case "false", "no":
			return false, true
		}
	}
	return false, false
}

// Str returns the content of a string, and "" for anything else.
func (n *Node) Str() string {
	if !n.Is(String) {
		return ""
	}
	return n.Text
}

// List returns the items of an array, and nil for anything else.
func (n *Node) List() []*Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// Fields returns the members of an object, and nil for anything else.
func (n *Node) Fields() []Member {
	if n == nil {
		return nil
	}
	return n.Members
}

// Has reports whether n is the string s or an array that holds it.
func (n *Node) Has(s string) bool {
	is := func(v *Node) bool { return v.Is(String) && v.Text == s }
	return is(n) || slices.ContainsFunc(n.List(), is)
}

// Get returns the value of key, or nil. It takes time in proportion to the object's size.
func (n *Node) Get(key string) *Node {
	if i := n.index(key); i >= 0 {
		return n.Members[i].Value
	}
	return nil
}

func (n *Node) index(key string) int {
	return slices.IndexFunc(n.Fields(), func(m Member) bool { return m.Key == key })
}

// Add appends a key that the object does not have yet, and returns n.
func (n *Node) Add(key string, v *Node) *Node {
	n.Members = append(n.Members, Member{key, v})
	return n
}

// Set replaces the value of key in place, or else appends it.
func (n *Node) Set(key string, v *Node) {
	if i := n.index(key); i >= 0 {
		n.Members[i].Value = v
		return
	}
	n.Add(key, v)
}

// Ensure returns the value of key, first setting it to an empty value if it is not of kind k.
func (n *Node) Ensure(key string, k Kind) *Node {
	v := n.Get(key)
	if !v.Is(k) {
		v = &Node{Kind: k}
		n.Set(key, v)
	}
	return v
}

// Delete removes key and returns the value that it had, or nil.
func (n *Node) Delete(key string) *Node {
	i := n.index(key)
	if i < 0 {
		return nil
	}
	v := n.Members[i].Value
	n.Members = slices.Delete(n.Members, i, i+1)
	return v
}

// Clone returns a copy that shares nothing with n.
func (n *Node) Clone() *Node {
	c := *n
	c.Items, c.Members = slices.Clone(n.Items), slices.Clone(n.Members)
	for i, v := range c.Items {
		c.Items[i] = v.Clone()
	}
	for i, m := range c.Members {
		c.Members[i].Value = m.Value.Clone()
	}
	return &c
}

// Depth returns how many arrays and objects nest in n, itself included.
func (n *Node) Depth() int {
	if n.Kind < Array {
		return 0
	}
	depth := 0
	for _, v := range n.Items {
		depth = max(depth, v.Depth())
	}
	for _, m := range n.Members {
		depth = max(depth, m.Value.Depth())
	}
	return depth + 1
}

// JSON returns n as compact JSON. Invalid UTF-8 becomes U+FFFD.
func (n *Node) JSON() []byte { return n.appendTo(make([]byte, 0, 128)) }

func (n *Node) appendTo(b []byte) []byte {
	switch n.Kind {
	case Null:
		return append(b, "null"...)
	case String:
		return appendString(b, n.Text)
	case Array:
		b = append(b, '[')
		for i, v := range n.Items {
			if i > 0 {
				b = append(b, ',')
			}
			b = v.appendTo(b)
		}
		return append(b, ']')
	case Object:
		b = append(b, '{')
		for i, m := range n.Members {
			if i > 0 {
				b = append(b, ',')
			}
			b = m.Value.appendTo(append(appendString(b, m.Key), ':'))
		}
		return append(b, '}')
	default:
		return append(b, n.Text...)
	}
}

func appendString(b []byte, s string) []byte {
	b, _ = jsontext.AppendQuote(b, s) // the only error is invalid UTF-8, which it replaces
	return b
}

// IsNumber reports whether s is exactly a JSON number.
func IsNumber(s string) bool {
	if s == "" || s[len(s)-1] < '0' || s[0] < '-' {
		return false
	}
	v := jsontext.Value(s)
	return v.Kind() == '0' && v.IsValid()
}
