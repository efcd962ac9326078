package openapi

import (
	"cmp"
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

const (
	maxOutputBytes  = 16 << 10
	maxOutputLevels = 8
)

// pruning cuts a result's schema off below a level. The cut only ever removes constraints.
type pruning struct {
	levels    int
	described bool // the top two levels keep their descriptions
	cut       bool // something was left out for its level
	open      []*tree.Node
}

// output returns the schema of the first successful JSON response, or nil.
func (op *Operation) output() []byte {
	responses, _ := op.set.resolve(op.Node.Get("responses"))
	codes := slices.DeleteFunc(slices.Clone(responses.Fields()), func(m tree.Member) bool { return !strings.HasPrefix(m.Key, "2") })
	slices.SortFunc(codes, func(a, b tree.Member) int { return cmp.Compare(a.Key, b.Key) })
	op.set.budget -= valueCost * len(responses.Fields())
	for _, code := range codes {
		response, err := op.set.resolve(code.Value)
		if err != nil {
			return nil
		}
		mediaType, media := op.bestMedia(response, "produces")
		if n := media.Get("schema"); n.Is(tree.Object) && isJSON(mediaType) {
			return op.set.outputSchema(n)
		}
	}
	return nil
}

// outputSchema returns as many levels of n as fit.
func (s *Set) outputSchema(n *tree.Node) []byte {
	// Merging draws on the main budget, which a result's schema must not exhaust.
	budget := s.budget
	s.budget = s.outputBudget
	defer func() { s.budget, s.outputBudget = budget, s.budget }()

	n, _, err := s.named(n)
	if best, ok := s.outputs[n]; ok || err != nil {
		s.budget -= len(best) / 8
		if s.budget < 0 {
			return nil
		}
		return best
	}
	var best []byte
	most := min(maxOutputBytes, s.Schema.Bytes) * 7 / 8 // normalising spells out "nullable"
	for p := (pruning{described: true}); p.levels <= maxOutputLevels; {
		c := converter{Set: s, output: true, purse: &s.budget, maxSize: most, pruning: p}
		out := c.schema(n, place{})
		if c.err != nil && !c.overflowed() || isFile(c.view(n)) {
			best = nil
			break
		}
		if text := c.written(out); text != nil {
			if best = text; !c.cut {
				break
			}
			p.levels++
		} else if p.described && p.levels <= 1 {
			p.described = false
		} else {
			break
		}
	}
	if len(best) <= len("{}") {
		best = nil
	}
	s.outputs[n] = best
	return best
}

func (c *converter) overflowed() bool { return c.size > c.maxSize }

// written returns out as JSON if it is within the limits.
func (c *converter) written(out *tree.Node) []byte {
	if c.err != nil || out.Depth() > c.Schema.Depth-2 {
		return nil
	}
	if text := out.JSON(); len(text)+16*strings.Count(string(text), `"nullable"`) <= c.maxSize {
		return text
	}
	return nil
}

func (c *converter) pruned(n *tree.Node, at place) *tree.Node {
	target, _, err := c.named(n)
	if c.fail(err); err != nil || slices.Contains(c.open, target) || len(c.open) > maxHops {
		return tree.NewObject()
	}
	c.open = append(c.open, target)
	merged := c.view(n)
	out := c.keywords(merged, at)
	c.open = c.open[:len(c.open)-1]
	if c.described && at.level <= 1 {
		c.annotate(out, merged)
	}
	return out
}

// prunes reports whether a keyword that holds schemas is left out of a result's.
func (c *converter) prunes(key string, at place) bool {
	switch key {
	case "not", "if", "then", "else": // a looser schema under these can refuse more
		return true
	}
	c.cut = c.cut || at.level >= c.levels
	return at.level >= c.levels
}
