package openapi

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

// A Filter chooses the operations that match an item of each list that is not empty.
type Filter struct{ Tags, Paths, Methods []string }

// A survey is what the filter has been shown.
type survey struct {
	tags, paths, methods []string
	chosen               bool
}

func (s *Set) choose(op *Operation) bool {
	f := s.Filter
	if len(f.Tags)+len(f.Paths)+len(f.Methods) == 0 {
		s.seen.chosen = true
		return true
	}
	segments := segmentsOf(op.path)
	s.seen.tags = append(s.seen.tags, op.tags...)
	s.seen.paths = append(s.seen.paths, "/"+strings.Join(segments[:min(len(segments), 2)], "/"))
	s.seen.methods = append(s.seen.methods, op.method)
	ok := anyOf(f.Paths, func(pattern string) bool { return matchPath(segmentsOf(pattern), segments) }) &&
		(op.err != nil || anyOf(f.Methods, equalFold(op.method)) &&
			anyOf(f.Tags, func(tag string) bool { return slices.ContainsFunc(op.tags, equalFold(tag)) }))
	s.seen.chosen = s.seen.chosen || ok
	return ok
}

func anyOf(list []string, match func(string) bool) bool {
	return len(list) == 0 || slices.ContainsFunc(list, match)
}

func equalFold(a string) func(string) bool {
	return func(b string) bool { return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b)) }
}

func segmentsOf(p string) []string {
	return strings.FieldsFunc(p, func(r rune) bool { return r == '/' })
}

// matchPath reports whether the path starts with the pattern, in which ** is any run of segments.
func matchPath(pattern, segments []string) bool {
	reached := make([]bool, len(segments)+1) // how many segments the pattern so far can cover
	reached[0] = true
	for _, p := range pattern {
		next := make([]bool, len(reached))
		for i := range next {
			if p == "**" {
				next[i] = reached[i] || i > 0 && next[i-1]
			} else if i > 0 && reached[i-1] {
				ok, _ := path.Match(p, segments[i-1]) // a malformed pattern is plain text
				next[i] = ok || p == segments[i-1]
			}
		}
		reached = next
	}
	return slices.Contains(reached, true)
}

// CheckFilter returns an error that lists what there is to choose, if the filter chose nothing.
func (s *Set) CheckFilter() error {
	switch f := s.Filter; {
	case s.seen.chosen, len(f.Tags)+len(f.Paths)+len(f.Methods) == 0:
		return nil
	case s.seen.methods == nil:
		return errors.New("tags, paths and methods choose among OpenAPI operations, and this import has none")
	}
	return fmt.Errorf("no operation matches the chosen tags, paths and methods; there are the tags %s; the paths %s; and the methods %s",
		some(s.seen.tags), some(s.seen.paths), some(s.seen.methods))
}

func some(list []string) string {
	const most = 40
	switch list = slices.Compact(slices.Sorted(slices.Values(list))); {
	case len(list) == 0:
		return "(none)"
	case len(list) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(list[:most], ", "), len(list)-most)
	}
	return strings.Join(list, ", ")
}
