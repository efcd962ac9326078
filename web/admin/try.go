package admin

import (
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
	"toolcrib/toolcall"
)

func (u *ui) tryPages() {
	u.toolPage("GET", "/try", u.try)
	u.toolPage("POST", "/try", u.try)
}

// An input is a top-level parameter as a form shows it.
type input struct {
	Name, Type, Description string
	Required                bool
	Choices                 []string
	Multiline               bool
}

func inputsOf(parameters []byte) []input {
	root, _ := tree.Parse(parameters, tree.Unlimited)
	var inputs []input
	all := schema.Parameters(parameters)
	for _, p := range all {
		if p.Depth > all[0].Depth {
			continue
		}
		in := input{Name: p.Name, Description: p.Description, Required: p.Required, Type: "JSON"}
		types := unlessNull(root.Get("properties").Get(p.Name)).Get("type")
		for _, name := range []string{"object", "array", "boolean", "integer", "number", "string"} {
			if types.Has(name) {
				in.Type = name
			}
		}
		switch in.Type {
		case "boolean":
			in.Choices = []string{"true", "false"}
		case "object", "array":
			in.Multiline = true
		case "JSON": // it may be a list of those choices
		default:
			in.Choices = p.Enum
		}
		inputs = append(inputs, in)
	}
	slices.SortStableFunc(inputs, func(a, b input) int {
		return slices.Index([]bool{true, false}, a.Required) - slices.Index([]bool{true, false}, b.Required)
	})
	return inputs
}

// unlessNull returns the other branch of a choice between null and one thing, and else the schema.
func unlessNull(s *tree.Node) *tree.Node {
	branches := slices.Concat(s.Get("anyOf").List(), s.Get("oneOf").List())
	if branches = slices.DeleteFunc(branches, func(b *tree.Node) bool { return b.Get("type").Str() == "null" }); len(branches) == 1 {
		return branches[0]
	}
	return s
}

func (u *ui) try(r *request, t *catalog.Tool, d data) (err error) {
	inputs := inputsOf(schema.Without(t.Current.Parameters, r.snapshot.Bound(t)))
	if d["Inputs"] = inputs; r.Request.Method == "GET" {
		return r.render("tool-try", d, nil)
	}
	// Numbers go from the form's text to the call's, and are never a float in between.
	arguments := tree.NewObject()
	for _, in := range inputs {
		text := strings.ReplaceAll(r.Request.PostFormValue("arg."+in.Name), "\r\n", "\n")
		value, err := tree.Parse([]byte(text), tree.Limits{Depth: 64, Values: 1 << 16})
		if in.Type == "string" || err != nil {
			value = tree.NewString(text)
		}
		if text != "" {
			arguments.Add(in.Name, value)
		}
	}
	req := &toolcall.Request{Tool: t.Name, Arguments: arguments.JSON(), DryRun: r.field("action") != "call"}
	if r.field("context") != "" {
		req.Context = []byte(r.field("context"))
	}
	if err = r.key.Require(catalog.MayCall); err == nil {
		var result *toolcall.Result
		if result, err = u.Calls.Call(r.ctx, r.key, req); err == nil {
			d["Result"], d["Request"] = result, req
		}
	}
	return r.render("tool-try", d, err)
}
