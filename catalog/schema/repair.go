package schema

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"toolcrib/catalog/schema/tree"
)

const maxRepairsShown = 10

// Prepare readies a model's arguments in place. It mends what can be mended without loss, says so
// in repairs, fills in defaults, and returns what [Validator.Check] finds in the outcome.
//
// A valid value keeps its meaning and its type: only an integer such as 512.0 is respelled.
// Defaults that would make valid arguments invalid are left out.
func (v *Validator) Prepare(arguments *tree.Node) (repairs []string, faults []Fault) {
	faults = v.run(arguments, func(e *engine) error {
		r := repairer{engine: e}
		err := e.root.Validate(plain(arguments))
		if err != nil {
			r.repair(e.root, arguments, "", 0)
			err = e.root.Validate(plain(arguments))
		}
		if v.hasDefaults {
			err = e.applyDefaults(arguments, err)
		}
		r.respell(e.root, arguments, "")
		repairs = r.done
		return err
	})
	if more := len(repairs) - maxRepairsShown; more > 1 {
		repairs = append(repairs[:maxRepairsShown], fmt.Sprintf("%d more values were repaired", more))
	}
	return repairs, faults
}

type repairer struct {
	*engine
	done []string
}

// maxRepairDepth stops at alternatives that refer to themselves, and at strings nested in strings.
const maxRepairDepth = 128

func (r *repairer) repair(s *jsonschema.Schema, n *tree.Node, path string, depth int) {
	if depth > maxRepairDepth || r.valid(s, n) {
		return
	}
	parts := always(nil, s)
	// Only a type or a list of values can call for another reading, which must not just dodge a bound.
	listed := slices.ContainsFunc(parts, func(s *jsonschema.Schema) bool { return s.Enum != nil || s.Const != nil })
	if other := reread(n); other != nil && (!admit(parts, n) && admit(parts, other) || listed && r.valid(s, other)) {
		r.done = append(r.done, fmt.Sprintf("%s was %s and was read as %s", path, n.Kind, other.Kind))
		*n = *other
	}
	for i := 0; i < len(parts); i++ {
		part := parts[i]
		r.dropNulls(part, parts, n, path)
		eachChild(part, n, func(sub *jsonschema.Schema, child *tree.Node, step string) {
			r.repair(sub, child, below(path, step), depth+1)
		})
		r.choose(part.AnyOf, n, path, depth)
		r.choose(part.OneOf, n, path, depth)
		parts = r.conditional(parts, part, n)
	}
}

// dropNulls removes null from optional properties that do not allow it: models that must send
// every property say "absent" so.
func (r *repairer) dropNulls(s *jsonschema.Schema, parts []*jsonschema.Schema, n *tree.Node, path string) {
	n.Members = slices.DeleteFunc(n.Members, func(m tree.Member) bool {
		sub := s.Properties[m.Key]
		requires := func(part *jsonschema.Schema) bool { return slices.Contains(part.Required, m.Key) }
		if !m.Value.Is(tree.Null) || sub == nil || slices.ContainsFunc(parts, requires) || r.valid(sub, m.Value) {
			return false
		}
		r.done = append(r.done, below(path, m.Key)+" was null and was left out")
		return true
	})
}

// choose repairs n to fit the alternative that needs the fewest repairs, if there is one.
func (r *repairer) choose(branches []*jsonschema.Schema, n *tree.Node, path string, depth int) {
	takesNumber := func(s *jsonschema.Schema) bool {
		return slices.ContainsFunc(always(nil, s), func(s *jsonschema.Schema) bool { return allows(s, "number") || allows(s, "integer") })
	}
	// A number that an alternative refuses as a number is at fault, and no string in disguise.
	if r.fitting(branches, n) != nil || n.Is(tree.Number) && slices.ContainsFunc(branches, takesNumber) {
		return
	}
	var best *tree.Node
	var fewest []string
	for _, branch := range branches {
		trial, copied := repairer{engine: r.engine}, n.Clone()
		trial.repair(branch, copied, path, depth+1)
		if (best == nil || len(trial.done) < len(fewest)) && r.valid(branch, copied) {
			best, fewest = copied, trial.done
		}
	}
	if best != nil {
		*n, r.done = *best, append(r.done, fewest...)
	}
}

// reread returns the one other value that n's text spells, or nil.
func reread(n *tree.Node) *tree.Node {
	switch {
	case n.Is(tree.Number) && !strings.ContainsAny(n.Text, "eE"): // an exponent suggests lost digits
		return tree.NewString(n.Text)
	case !n.Is(tree.String):
		return nil
	case n.Text == "True", n.Text == "False":
		return tree.NewBool(n.Text == "True")
	}
	if other, err := parseValue([]byte(n.Text)); err == nil && !other.Is(tree.String) {
		return other
	}
	return nil
}

// admit reports whether the type of n is one that all the schemas allow.
func admit(parts []*jsonschema.Schema, n *tree.Node) bool {
	name := [...]string{"null", "boolean", "number", "string", "array", "object"}[n.Kind]
	return !slices.ContainsFunc(parts, func(s *jsonschema.Schema) bool {
		return s.Types != nil && !allows(s, name) && (!allows(s, "integer") || integerText(n) == "")
	})
}

func allows(s *jsonschema.Schema, typeName string) bool {
	return s.Types != nil && slices.Contains(s.Types.ToStrings(), typeName)
}

// integerText returns the digits of a whole number, and "" for any other value.
func integerText(n *tree.Node) string {
	if n.Is(tree.Number) {
		if r, ok := new(big.Rat).SetString(n.Text); ok && r.IsInt() {
			return r.Num().String()
		}
	}
	return ""
}

// respell writes integers such as 512.0 in plain digits, since many services refuse them otherwise.
func (r *repairer) respell(s *jsonschema.Schema, n *tree.Node, path string) {
	if !hasDecimal(n) {
		return
	}
	for _, part := range r.applying(s, n) {
		if allows(part, "integer") && !allows(part, "number") {
			if digits := integerText(n); digits != "" && digits != n.Text && !absurd(digits) {
				n.Text, r.done = digits, append(r.done, path+" was written as an integer")
			}
		}
		eachChild(part, n, func(sub *jsonschema.Schema, child *tree.Node, step string) {
			r.respell(sub, child, below(path, step))
		})
	}
}

func hasDecimal(n *tree.Node) bool {
	return n.Is(tree.Number) && strings.ContainsAny(n.Text, ".eE") || slices.ContainsFunc(n.List(), hasDecimal) ||
		slices.ContainsFunc(n.Fields(), func(m tree.Member) bool { return hasDecimal(m.Value) })
}

// eachChild calls f with each item or member of n and each schema that s gives it.
func eachChild(s *jsonschema.Schema, n *tree.Node, f func(sub *jsonschema.Schema, child *tree.Node, step string)) {
	for i, item := range n.Items {
		sub := s.Items2020
		if i < len(s.PrefixItems) {
			sub = s.PrefixItems[i]
		}
		if sub != nil {
			f(sub, item, "["+strconv.Itoa(i)+"]")
		}
	}
	for _, m := range n.Members {
		sub, declared := s.Properties[m.Key]
		if declared {
			f(sub, m.Value, m.Key)
		}
		for re, sub := range s.PatternProperties {
			if re.MatchString(m.Key) {
				declared = true
				f(sub, m.Value, m.Key)
			}
		}
		if sub, ok := s.AdditionalProperties.(*jsonschema.Schema); ok && !declared {
			f(sub, m.Value, m.Key)
		}
	}
}
