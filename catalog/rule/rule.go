// Package rule evaluates the CEL conditions of a policy.
package rule

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"sync"
	"time"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/ext"

	"toolcrib/catalog/schema/tree"
)

// Facts are what a rule can see. Each is an object, or nil.
type Facts struct {
	Args    *tree.Node // chosen by the model, but for the bound ones
	Key     *tree.Node // set by admins
	Context *tree.Node // asserted by the calling service
}

var environment = sync.OnceValues(func() (*cel.Env, error) {
	object := cel.MapType(cel.StringType, cel.DynType)
	return cel.NewEnv(
		cel.Variable("args", object), cel.Variable("key", object), cel.Variable("context", object), cel.Variable("now", cel.TimestampType),
		cel.CrossTypeNumericComparisons(true), cel.OptionalTypes(), ext.Strings(),
	)
})

// programs holds each rule that has compiled, by its text. Only admins write rules, so they are few.
var programs sync.Map

func compile(expression string) (cel.Program, error) {
	if program, ok := programs.Load(expression); ok {
		return program.(cel.Program), nil
	}
	env, err := environment()
	if err != nil {
		return nil, err
	}
	ast, issues := env.Compile(expression)
	if issues.Err() != nil {
		return nil, issues.Err()
	}
	if kind := ast.OutputType(); kind != cel.BoolType && kind != cel.DynType {
		return nil, fmt.Errorf("it gives a %s, not true or false", kind)
	}
	const mostSteps = 1_000_000
	program, err := env.Program(ast, cel.CostLimit(mostSteps), cel.InterruptCheckFrequency(1000))
	if err == nil {
		programs.Store(expression, program)
	}
	return program, err
}

// Check reports why an expression cannot be a rule.
func Check(expression string) error {
	_, err := compile(expression)
	return err
}

// Holds evaluates a rule. After an error, such as a missing field, it is false.
func Holds(ctx context.Context, expression string, f Facts) (bool, error) {
	program, err := compile(expression)
	if err != nil {
		return false, err
	}
	object := func(n *tree.Node) any { return native(cmp.Or(n, tree.NewObject())) }
	out, _, err := program.ContextEval(ctx, map[string]any{
		"args": object(f.Args), "key": object(f.Key), "context": object(f.Context), "now": time.Now(),
	})
	if err != nil {
		return false, err
	}
	holds, ok := out.Value().(bool)
	if !ok {
		return false, errors.New("it did not give true or false")
	}
	return holds, nil
}

// native keeps whole numbers exact. One that cannot be exact becomes its text, so that it never
// equals a neighbour that it would have been rounded to.
func native(n *tree.Node) any {
	switch n.Kind {
	case tree.Bool:
		return n.True()
	case tree.String:
		return n.Text
	case tree.Number:
		if whole, err := strconv.ParseInt(n.Text, 10, 64); err == nil {
			return whole
		}
		if x, err := strconv.ParseFloat(n.Text, 64); err == nil && math.Abs(x) < 1<<53 {
			return x
		}
		return n.Text
	case tree.Array:
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = native(item)
		}
		return items
	case tree.Object:
		members := make(map[string]any, len(n.Members))
		for _, m := range n.Members {
			members[m.Key] = native(m.Value)
		}
		return members
	}
	return nil
}
