package toolcall

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"toolcrib/catalog"
	"toolcrib/catalog/rule"
	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
)

// validators are a version's compiled schemas.
type validators struct {
	arguments, output *schema.Validator
}

func (g *Gate) validatorsOf(v *catalog.Version) (_ *validators, err error) {
	ref := v.Ref()
	if compiled, ok := g.validators.GetIfPresent(ref); ok {
		return compiled, nil
	}
	compiled := &validators{}
	if compiled.arguments, err = schema.Compile(v.Parameters); err == nil && v.OutputSchema != nil {
		compiled.output, err = schema.Compile(v.OutputSchema)
	}
	if err != nil {
		return nil, Internal.Errorf("the tool's schema cannot be used: %v", err)
	}
	g.validators.Set(ref, compiled)
	return compiled, nil
}

// admit resolves the tool, and makes the arguments final and authorised.
func (c *call) admit(ctx context.Context) (err error) {
	if err := c.resolve(ctx); err != nil {
		return err
	}
	if c.validators, err = c.validatorsOf(c.version); err != nil {
		return err
	}
	if c.arguments, err = schema.ParseArguments(c.Request.Arguments); err != nil {
		return Schema.Errorf("%v", err)
	}
	facts := rule.Facts{Args: c.arguments}
	if len(c.policy.Bind)+len(c.policy.Rules) > 0 {
		facts.Key = factsOf(c.key)
		facts.Context, _ = schema.ParseArguments(c.Request.Context)
	}
	bound, err := c.bind(facts)
	if err != nil {
		return err
	}
	repairs, faults := c.validators.arguments.Prepare(c.arguments)
	c.Result.Repairs = repairs
	c.Fingerprint = c.Box.Fingerprint([]byte(c.tool.Name), schema.Canonical(c.arguments))
	if len(faults) > 0 {
		return invalid(faults, bound)
	}
	if err := c.judge(ctx, facts); err != nil {
		return err
	}
	c.FinalArguments, err = c.version.Renames.Restore(c.version.Parameters, c.arguments.JSON())
	return err
}

func (c *call) resolve(ctx context.Context) (err error) {
	scope := c.snapshot.Scope(c.key)
	// A call that waited is resolved again at the version that was approved.
	ref := cmp.Or(c.Result.Tool, OfferedAs(c.Request.Tool, c.Request.Offered))
	if c.tool, c.version, err = scope.Resolve(ctx, ref); catalog.NotFound.Is(err) {
		if c.Request.ServerOnly {
			scope = scope.ServerOnly()
		}
		return UnknownTool.Errorf("%.200s%s", err.Error(), suggest(scope, ref, c.Request.Offered))
	} else if err != nil {
		return err
	}
	c.Result.Tool, c.policy, c.effect = c.version.Ref(), c.snapshot.Policy(c.tool), c.snapshot.Effect(c.tool, c.version)
	c.source, err = c.snapshot.Source(c.tool.Source)
	return err
}

// OfferedAs returns name@version if a tool's bare name is among the offered, and else the name.
func OfferedAs(name string, offered []string) string {
	name, _, _ = strings.Cut(name, ":deferred")
	for _, ref := range offered {
		if strings.HasPrefix(ref, name+"@") {
			ref, _, _ = strings.Cut(ref, ":")
			return ref
		}
	}
	return name
}

// suggest names the nearest tools that a key may use, or else those that were offered to it.
func suggest(scope catalog.Scope, ref string, offered []string) string {
	wrong, _ := catalog.ParseRef(ref)
	squeeze := strings.NewReplacer("_", "", "-", "", ".", "")
	wrong = squeeze.Replace(strings.ToLower(fmt.Sprintf("%.100s", wrong)))
	var nearest, onOffer []string
	least := len(wrong) / 3
	for t := range scope.Tools("") {
		if !scope.Sees(t) {
			continue
		}
		if OfferedAs(t.Name, offered) != t.Name {
			onOffer = append(onOffer, t.Name)
		}
		distance := func(name string) int {
			return levenshtein.ComputeDistance(wrong, squeeze.Replace(strings.ToLower(name)))
		}
		switch d := min(distance(t.Name), distance(t.OriginalName)); {
		case d < least:
			least, nearest = d, []string{t.Name}
		case d == least && len(nearest) < 3:
			nearest = append(nearest, t.Name)
		}
	}
	switch {
	case len(nearest) > 0:
		return "; the nearest is " + strings.Join(nearest, " or ")
	case len(onOffer) > 0:
		return "; the tools on offer are " + strings.Join(onOffer[:min(len(onOffer), 30)], ", ")
	}
	return ""
}

// factsOf returns a key's attributes, with its id and name.
func factsOf(key *catalog.Key) *tree.Node {
	facts := tree.NewObject()
	for name, value := range key.Attributes {
		facts.Add(name, tree.NewString(value))
	}
	facts.Set("id", tree.NewString(key.ID))
	facts.Set("name", tree.NewString(key.Name))
	return facts
}

// bind sets the arguments that belong to the caller, whatever the model proposed, and returns their names.
func (c *call) bind(facts rule.Facts) ([]string, error) {
	if len(c.policy.Bind) == 0 {
		return nil, nil
	}
	all := c.snapshot.Bound(c.tool)
	bound := c.version.Takes(all)
	for _, name := range all {
		c.arguments.Delete(name)
	}
	// If the tool's own policy binds what this version lacks, the argument may have been renamed.
	for name := range c.tool.Policy.Bind {
		if !slices.Contains(bound, name) {
			return nil, Auth.Errorf("the tool's policy binds %q, which this version does not take", name)
		}
	}
	for _, name := range bound {
		from, field, _ := strings.Cut(c.policy.Bind[name], ".")
		value := map[string]*tree.Node{"key": facts.Key, "context": facts.Context}[from].Get(field)
		if value.Is(tree.Null) || value.Is(tree.String) && value.Text == "" {
			return nil, Auth.Errorf("this call needs %s, which the caller has not given", c.policy.Bind[name])
		}
		c.arguments.Add(name, value.Clone())
	}
	return bound, nil
}

func invalid(faults []schema.Fault, bound []string) *Error {
	var lines []string
	for _, f := range faults {
		if slices.Contains(bound, f.Field) {
			return Auth.Errorf("the caller's own value for %s does not suit this tool", f.Field)
		}
		lines = append(lines, strings.TrimPrefix(f.Field+": ", ": ")+f.Message)
	}
	e := Schema.Errorf("%s", strings.Join(lines, "; "))
	e.Faults = faults
	return e
}

// judge applies the rules, those about ownership first, so that the others say nothing to a caller
// who has no right to the call.
func (c *call) judge(ctx context.Context, facts rule.Facts) error {
	for _, category := range []Category{Auth, BusinessRule} {
		for _, r := range c.policy.Rules {
			if (r.Kind == string(BusinessRule)) != (category == BusinessRule) {
				continue
			}
			holds, err := rule.Holds(ctx, r.Require, facts)
			if err != nil {
				return category.Errorf("a rule could not be checked, as a value that it needs is missing or of another type: %s", cmp.Or(r.Message, r.Require))
			}
			if !holds {
				return category.Errorf("%s", cmp.Or(r.Message, "the call breaks the rule "+r.Require))
			}
		}
	}
	return nil
}
