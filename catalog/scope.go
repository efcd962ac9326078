package catalog

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// A Scope is the catalog as one key sees it. It is the only place that decides what a key may see,
// and what it hides is reported exactly as what does not exist.
type Scope struct {
	snapshot *Snapshot
	own      *Toolset
	narrowed *Toolset
	admin    bool

	serverOnly bool
}

// Scope returns what a key sees.
func (s *Snapshot) Scope(k *Key) Scope {
	return Scope{snapshot: s, own: s.toolsetOrNothing(k.Toolset), narrowed: allTools, admin: k.Has(MayAdmin)}
}

func (s *Snapshot) toolsetOrNothing(name string) *Toolset {
	if set, err := s.Toolset(name); err == nil {
		return set
	}
	return &Toolset{}
}

// Narrow returns the part of the scope that is also in a toolset, unless the name is empty. Only an
// admin learns that there is no such toolset; to others it is an empty one.
func (sc Scope) Narrow(toolset string) (Scope, error) {
	if toolset == "" {
		return sc, nil
	}
	if _, err := sc.snapshot.Toolset(toolset); err != nil && sc.admin {
		return sc, FieldErrorf("toolset", "%v", err)
	}
	sc.narrowed = sc.snapshot.toolsetOrNothing(toolset)
	return sc, nil
}

// ServerOnly returns the scope without its client-run tools, for a caller that cannot run any.
func (sc Scope) ServerOnly() Scope {
	sc.serverOnly = true
	return sc
}

// ID is the same for two scopes of a snapshot that see the same tools by the same rules.
func (sc Scope) ID() string {
	return fmt.Sprint(sc.own.Name, "/", sc.narrowed.Name, "/", sc.serverOnly)
}

// In returns the scope in a later snapshot, and reports whether its rules are the same there: it then
// sees any tool that both snapshots serve in both or in neither, and so does a [Filter].
func (sc Scope) In(s *Snapshot) (_ Scope, same bool) {
	same = s.toolsets.rows[sc.own.Name] == sc.own && s.toolsets.rows[sc.narrowed.Name] == sc.narrowed
	for name, source := range sc.snapshot.sources.rows {
		now := s.sources.rows[name]
		same = same && now != nil && now.Policy.Effect == source.Policy.Effect && now.Kind == source.Kind
	}
	sc.snapshot = s
	return sc, same
}

// Sees reports whether a tool is served to this scope.
func (sc Scope) Sees(t *Tool) bool {
	return sc.snapshot.Serves(t) && sc.snapshot.holds(sc.own, t) && sc.snapshot.holds(sc.narrowed, t) &&
		(!sc.serverOnly || !sc.snapshot.sources.rows[t.Source].ClientRuns(t.Current))
}

// lists is Sees, except that an admin also finds the tools that are disabled or deleted.
func (sc Scope) lists(t *Tool) bool {
	return sc.Sees(t) || sc.admin && sc.snapshot.holds(sc.narrowed, t)
}

// Tool returns a tool to show by name.
func (sc Scope) Tool(name string) (*Tool, error) {
	if t := sc.snapshot.tools.rows[name]; t != nil && sc.lists(t) {
		return t, nil
	}
	return nil, errNoTool(name)
}

// Tools yields, in order, the tools to show whose names come after the given one.
func (sc Scope) Tools(after string) iter.Seq[*Tool] {
	sorted := sc.snapshot.tools.sorted()
	start, _ := slices.BinarySearchFunc(sorted, after+"\x00", func(t *Tool, name string) int { return strings.Compare(t.Name, name) })
	return func(yield func(*Tool) bool) {
		for _, t := range sorted[start:] {
			if sc.lists(t) && !yield(t) {
				return
			}
		}
	}
}

// Resolve returns the tool and version that "name" or "name@version" stands for, if it is served
// to this scope. A bare name means the version that the toolset pins, or else the current one.
func (sc Scope) Resolve(ctx context.Context, ref string) (*Tool, *Version, error) {
	name, number := ParseRef(ref)
	t := sc.snapshot.tools.rows[name]
	if t == nil || !sc.Sees(t) {
		return nil, nil, errNoTool(name)
	}
	if wanted := cmp.Or(number, sc.own.Versions[name], sc.narrowed.Versions[name]); sc.snapshot.State(t, wanted) == StateSuperseded {
		v, err := sc.snapshot.Version(ctx, t, wanted)
		if err != nil {
			return nil, nil, err
		}
		// An older version may do more than the current one, which is what the filter saw.
		if effect := sc.snapshot.Effect(t, v); sc.own.Filter.allows(effect) && sc.narrowed.Filter.allows(effect) {
			return t, v, nil
		}
	}
	if number != 0 && number != t.Version {
		return nil, nil, NotFound.Errorf("version %d of %q is not served: the current one is %d", number, name, t.Version)
	}
	return t, t.Current, nil
}

// Pinned returns the names of the tools that the scope's toolsets pin and that it sees.
func (sc Scope) Pinned() []string {
	return slices.DeleteFunc(slices.Concat(sc.own.Pinned, sc.narrowed.Pinned), func(name string) bool { return !sc.seesName(name) })
}

// Replacement returns the name of a deprecated tool's replacement, if the scope sees it.
func (sc Scope) Replacement(t *Tool) string {
	if !sc.seesName(t.Replacement) {
		return ""
	}
	return t.Replacement
}

func (sc Scope) seesName(name string) bool {
	t := sc.snapshot.tools.rows[name]
	return t != nil && sc.Sees(t)
}
