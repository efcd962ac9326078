package schema

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"toolcrib/catalog/schema/tree"
)

// A Fault is one way in which a value breaks its schema.
type Fault struct {
	Field   string `json:"field"`   // such as items[0].id; empty for the whole value
	Rule    string `json:"rule"`    // the schema's keyword
	Message string `json:"message"` // what is allowed, to follow the field's name; never the value
}

const maxFaults = 5

// A finding is a fault whose place and words are worked out only if it is shown.
type finding struct {
	at    []string
	rule  string
	words func() string
}

func byPlace(a, b finding) int {
	return cmp.Or(slices.CompareFunc(a.at, b.at, func(x, y string) int {
		if isIndex(x) && isIndex(y) && len(x) != len(y) {
			return len(x) - len(y)
		}
		return strings.Compare(x, y)
	}), strings.Compare(a.rule, b.rule))
}

func isIndex(step string) bool { return strings.Trim(step, "0123456789") == "" }

func (e *engine) explain(err error, value *tree.Node) (faults []Fault) {
	failure, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return nil
	}
	for _, f := range e.findings(failure) {
		fault := Fault{fieldAt(value, f.at), f.rule, f.words()}
		if !slices.Contains(faults, fault) {
			faults = append(faults, fault)
		}
		if len(faults) == maxFaults {
			break
		}
	}
	return faults
}

func fieldAt(n *tree.Node, steps []string) (path string) {
	for _, step := range steps {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.List()) {
			path, n = below(path, "["+step+"]"), n.Items[i]
		} else {
			path, n = below(path, fmt.Sprintf("%.80s", step)), n.Get(step)
		}
	}
	return path
}

// findings returns the faults behind err, sorted by place.
func (e *engine) findings(err *jsonschema.ValidationError) (found []finding) {
	at := err.InstanceLocation
	each := func(names []string, rule string, words func(name string) string) {
		for _, name := range names {
			found = append(found, finding{append(slices.Clip(at), name), rule, func() string { return words(name) }})
		}
	}
	switch k := err.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range err.Causes {
			found = append(found, e.findings(cause)...)
		}
	case *kind.AnyOf, *kind.OneOf:
		found = e.closestBranch(err)
	case *kind.Required:
		each(k.Missing, "required", func(string) string { return "is required" })
	case *kind.DependentRequired:
		each(k.Missing, "dependentRequired", func(string) string { return "is required when " + k.Prop + " is given" })
	case *kind.AdditionalProperties:
		each(k.Properties, "additionalProperties", func(name string) string { return e.unknownProperty(err.SchemaURL, name) })
	default:
		if parent, ok := strings.CutSuffix(err.SchemaURL, "/unevaluatedProperties"); ok && len(at) > 0 && len(k.KeywordPath()) == 0 {
			return []finding{{at, "unevaluatedProperties", func() string { return e.unknownProperty(parent, at[len(at)-1]) }}}
		}
		rule := "not"
		if path := k.KeywordPath(); len(path) > 0 {
			rule = path[0]
		}
		return []finding{{at, rule, func() string { return requirement(k) }}}
	}
	slices.SortStableFunc(found, byPlace)
	return found
}

// closestBranch explains failed alternatives by the one that the value was evidently meant for,
// or else says what each of them lacks.
func (e *engine) closestBranch(err *jsonschema.ValidationError) []finding {
	at, rule := err.InstanceLocation, err.ErrorKind.KeywordPath()[0]
	if len(err.Causes) == 0 {
		return []finding{{at, rule, func() string { return "must fit exactly one of the alternatives, but fits several" }}}
	}
	var branches [][]finding
	for _, cause := range err.Causes {
		branches = append(branches, e.findings(cause))
	}
	wrongType := func(f finding) bool { return f.rule == "type" && len(f.at) == len(at) }
	wrongTag := func(f finding) bool { return (f.rule == "const" || f.rule == "enum") && len(f.at) == len(at)+1 }
	meant := branches
	for _, rulesOut := range []func(finding) bool{wrongType, wrongTag} {
		left := slices.DeleteFunc(slices.Clone(meant), func(b []finding) bool { return slices.ContainsFunc(b, rulesOut) })
		if len(left) > 0 {
			meant = left
		}
	}
	if len(meant) == 1 {
		return meant[0]
	}
	return []finding{{at, rule, func() string {
		var options []string
		for _, branch := range meant {
			f := branch[max(0, slices.IndexFunc(branch, wrongTag))]
			option := strings.TrimSpace(fmt.Sprintf("%.80s %.200s", strings.Join(f.at[min(len(at), len(f.at)):], "."), f.words()))
			if !slices.Contains(options, option) && len(options) < 8 {
				options = append(options, option)
			}
		}
		return "must fit one alternative: " + strings.Join(options, ", or ")
	}}}
}

func (e *engine) unknownProperty(location, name string) string {
	known := map[string]*jsonschema.Schema{}
	if s := e.schemaAt(location); s != nil && s.UnevaluatedProperties == nil {
		known = s.Properties
	} else {
		for _, part := range always(nil, s) {
			maps.Copy(known, part.Properties)
		}
	}
	if len(known) == 0 {
		return "is not a known property; leave it out"
	}
	names := slices.Sorted(maps.Keys(known))
	name = strings.ToLower(fmt.Sprintf("%.80s", name))
	distance := func(s string) int { return levenshtein.ComputeDistance(name, strings.ToLower(s)) }
	if nearest := slices.MinFunc(names, func(a, b string) int { return distance(a) - distance(b) }); distance(nearest) <= (len(name)+1)/3 {
		return "is not a known property; did you mean " + nearest + "?"
	}
	return "is not a known property; the known ones are " + some(names, 20)
}
