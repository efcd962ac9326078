package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"toolcrib/catalog/schema/tree"
)

const (
	rootURL = "mem://tool/"
	// timeLimit bounds one validation: backtracking patterns and recursive alternatives can take
	// exponential time on a small value.
	timeLimit = 500 * time.Millisecond
)

// A Validator checks values against one schema. It is safe for concurrent use.
type Validator struct {
	source      []byte
	hasDefaults bool
	idle        chan *engine
}

// Compile returns the validator of a normalised schema. Formats are asserted, and references to
// files and URLs are refused.
func Compile(normalized []byte) (*Validator, error) {
	e, err := newEngine(normalized)
	if err != nil {
		return nil, fmt.Errorf("compile the schema: %w", err)
	}
	v := &Validator{bytes.Clone(normalized), bytes.Contains(normalized, []byte(`"default"`)), make(chan *engine, 2*runtime.GOMAXPROCS(0))}
	v.idle <- e
	return v, nil
}

// Check returns the first five faults of value, in a stable order.
func (v *Validator) Check(value *tree.Node) []Fault {
	return v.run(value, func(e *engine) error { return e.root.Validate(plain(value)) })
}

// run lends an engine to validate, and explains the error that it returns.
func (v *Validator) run(value *tree.Node, validate func(*engine) error) (faults []Fault) {
	if hasAbsurdNumber(value) {
		return []Fault{{Rule: "number", Message: "must hold only numbers of ordinary size"}}
	}
	var e *engine
	select {
	case e = <-v.idle:
	default:
		e, _ = newEngine(v.source) // it compiled before
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case outOfTime:
			faults = []Fault{{Rule: "complexity", Message: "took too long to check; use shorter text or less nesting"}}
		default:
			panic(r)
		}
		select {
		case v.idle <- e:
		default:
		}
	}()
	e.deadline = time.Now().Add(timeLimit)
	return e.explain(validate(e), value)
}

// An engine is a compiled schema with a deadline, so it serves one validation at a time.
type engine struct {
	compiler *jsonschema.Compiler
	root     *jsonschema.Schema
	deadline time.Time
}

// outOfTime is the panic that stops a validation, for which the library has no other way.
type outOfTime struct{}

func newEngine(source []byte) (*engine, error) {
	doc, err := tree.Parse(source, tree.Unlimited)
	if err != nil {
		return nil, err
	}
	e := &engine{compiler: jsonschema.NewCompiler()}
	e.compiler.AssertFormat()
	e.compiler.UseLoader(refusingLoader{})
	e.compiler.UseRegexpEngine(e.pattern)
	if err := e.compiler.AddResource(rootURL, plain(doc)); err != nil {
		return nil, err
	}
	if e.root, err = e.compiler.Compile(rootURL); err != nil {
		return nil, err
	}
	// Every recursion passes through the target of a reference, so the clock is read there.
	targets := map[string]bool{}
	walk(doc, func(s *tree.Node) { targets[s.Get("$ref").Str()] = true })
	for ref := range targets {
		if s := e.schemaAt(rootURL + ref); s != nil {
			s.Extensions = append(s.Extensions, e)
		}
	}
	return e, nil
}

func (e *engine) schemaAt(location string) *jsonschema.Schema {
	s, _ := e.compiler.Compile(location) // nil if there is none
	return s
}

// Validate implements [jsonschema.SchemaExt].
func (e *engine) Validate(*jsonschema.ValidatorContext, any) { e.checkClock() }

func (e *engine) checkClock() {
	if !e.deadline.IsZero() && time.Until(e.deadline) < 0 {
		panic(outOfTime{})
	}
}

func (e *engine) valid(s *jsonschema.Schema, n *tree.Node) bool {
	e.checkClock()
	return s.Validate(plain(n)) == nil
}

type refusingLoader struct{}

func (refusingLoader) Load(string) (any, error) {
	return nil, errors.New("references to files and URLs are refused")
}

// plain returns n in the form that the library validates.
func plain(n *tree.Node) any {
	switch {
	case n.Is(tree.Bool):
		return n.True()
	case n.Is(tree.Number):
		return json.Number(n.Text)
	case n.Is(tree.String):
		return n.Text
	case n.Is(tree.Array):
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = plain(item)
		}
		return items
	case n.Is(tree.Object):
		members := make(map[string]any, len(n.Members))
		for _, m := range n.Members {
			members[m.Key] = plain(m.Value)
		}
		return members
	}
	return nil
}

// nodeOf is the inverse of plain, but for the order of keys.
func nodeOf(v any) *tree.Node {
	data, _ := json.Marshal(v) // it came from JSON
	n, _ := tree.Parse(data, tree.Unlimited)
	return n
}
