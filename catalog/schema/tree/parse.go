package tree

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"math"
	"sync"
)

// Errors for input past a limit.
var (
	ErrTooDeep = errors.New("values are nested too deeply")
	ErrTooMany = errors.New("there are too many values")
)

// Limits bound the memory that reading takes.
type Limits struct {
	Depth  int // arrays and objects within each other
	Values int // in the whole input
}

// Unlimited is for input whose size is already bounded.
var Unlimited = Limits{Depth: math.MaxInt, Values: math.MaxInt}

// Parse reads exactly one JSON value.
func Parse(data []byte, l Limits) (*Node, error) {
	values, err := ParseAll(data, l)
	if err != nil {
		return nil, err
	}
	if len(values) != 1 {
		return nil, fmt.Errorf("want one JSON value, found %d", len(values))
	}
	return values[0], nil
}

// ParseAll reads a series of JSON values, such as JSON Lines. A key that appears twice in an
// object is an error. Errors give their line.
func ParseAll(data []byte, l Limits) ([]*Node, error) {
	dec := decoders.Get().(*jsontext.Decoder)
	dec.Reset(bytes.NewBuffer(data))
	defer func() {
		dec.Reset(new(bytes.Buffer)) // let go of data
		decoders.Put(dec)
	}()
	p := parser{dec: dec, data: data, left: l, line: 1}
	var values []*Node
	for {
		v, err := p.value()
		if errors.Is(err, io.EOF) {
			return values, nil
		}
		if err != nil {
			return nil, p.locate(err)
		}
		values = append(values, v)
	}
}

var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

type parser struct {
	dec    *jsontext.Decoder
	data   []byte
	left   Limits
	offset int64 // up to which lines are counted
	line   int32
}

func (p *parser) lineAt(offset int64) int32 {
	if offset = min(offset, int64(len(p.data))); offset > p.offset {
		p.line += int32(bytes.Count(p.data[p.offset:offset], []byte{'\n'}))
		p.offset = offset
	}
	return p.line
}

func (p *parser) locate(err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		p.lineAt(syntax.ByteOffset)
		if err = syntax.Err; errors.Is(err, jsontext.ErrDuplicateName) {
			err = fmt.Errorf("the key %q appears twice", syntax.JSONPointer.LastToken())
		}
	}
	return fmt.Errorf("line %d: %w", p.line, err)
}

func (p *parser) value() (*Node, error) {
	tok, err := p.dec.ReadToken()
	if err != nil {
		return nil, err
	}
	n := &Node{Line: p.lineAt(p.dec.InputOffset())}
	if p.left.Values--; p.left.Values < 0 {
		return nil, ErrTooMany
	}
	switch tok.Kind() {
	case 't', 'f':
		n.Kind, n.Text = Bool, tok.String()
	case '0':
		n.Kind, n.Text = Number, tok.String()
	case '"':
		n.Kind, n.Text = String, tok.String()
	case '[':
		n.Kind, err = Array, p.children(n, ']')
	case '{':
		n.Kind, err = Object, p.children(n, '}')
	}
	return n, err
}

func (p *parser) children(n *Node, end jsontext.Kind) error {
	if p.dec.StackDepth() > p.left.Depth {
		return ErrTooDeep
	}
	for p.dec.PeekKind() != end {
		var key string
		if end == '}' {
			tok, err := p.dec.ReadToken()
			if err != nil {
				return err
			}
			key = tok.String()
		}
		v, err := p.value()
		if err != nil {
			return err
		}
		if end == '}' {
			n.Add(key, v)
		} else {
			n.Items = append(n.Items, v)
		}
	}
	_, err := p.dec.ReadToken()
	return err
}
