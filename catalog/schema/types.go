package schema

import (
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// jsonTypes maps type names from Python, Java, TypeScript and API descriptions to JSON's.
var jsonTypes = func() map[string]string {
	m := map[string]string{}
	for name, aliases := range map[string]string{
		"string":  "str text char bytes binary file date datetime date-time time uuid url uri email",
		"integer": "int int32 int64 uint long short bigint",
		"number":  "float float32 float64 double decimal numeric",
		"boolean": "bool",
		"array":   "list tuple set sequence arraylist",
		"object":  "dict dictionary map mapping hashmap record",
		"null":    "none nonetype nil",
		"any":     "type_unspecified unknown",
	} {
		m[name] = name
		for alias := range strings.FieldsSeq(aliases) {
			m[alias] = name
		}
	}
	return m
}()

// typeNames returns the JSON types that a type expression such as "STRING", "List[int]" or
// "str | None" stands for. The result may hold "any", and is nil if s is not understood.
func typeNames(s string) []string {
	if name, ok := jsonTypes[s]; ok {
		return []string{name}
	}
	if len(s) > 100 {
		return nil
	}
	s = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(s)), ", optional")
	if inner, ok := strings.CutPrefix(s, "optional["); ok {
		s = strings.TrimSuffix(inner, "]") + "|null"
	}
	var found []string
	for _, part := range alternatives(s) {
		if part = strings.TrimSpace(part); strings.HasSuffix(part, "[]") {
			part = "array"
		} else if i := strings.IndexAny(part, "[<"); i > 0 {
			part = part[:i]
		}
		name, ok := jsonTypes[part]
		if !ok {
			return nil
		}
		found = append(found, name)
	}
	return found
}

// alternatives splits s at each | or comma that is outside brackets.
func alternatives(s string) []string {
	depth := 0
	var parts []string
	start := 0
	for i, c := range s {
		switch {
		case c == '[' || c == '<':
			depth++
		case c == ']' || c == '>':
			depth--
		case depth == 0 && (c == '|' || c == ','):
			parts, start = append(parts, s[start:i]), i+1
		}
	}
	return append(parts, s[start:])
}

// mendType rewrites the value of "type". A name that is not understood, such as a class's, could
// stand for any value, so the keyword goes.
func mendType(v *tree.Node) (keep bool, err error) {
	if name := v.Str(); name != "" && jsonTypes[name] == name {
		return name != "any", nil
	}
	wasList := v.Is(tree.Array)
	enlist(v)
	var found []*tree.Node
	for _, item := range v.Items {
		if item.Is(tree.Null) { // unquoted in YAML
			item = tree.NewString("null")
		}
		if !item.Is(tree.String) {
			return false, want("a type's name", item)
		}
		list := typeNames(item.Text)
		if list == nil || slices.Contains(list, "any") {
			return false, nil
		}
		for _, name := range list {
			found = append(found, tree.NewString(name))
		}
	}
	if v.Items = distinct(found); len(v.Items) == 1 && !wasList {
		*v = *v.Items[0]
	}
	return len(found) > 0, nil
}

// allowNull spells out the "nullable" of OpenAPI 3.0 and Gemini.
func allowNull(s *tree.Node) {
	if t := s.Get("type"); t != nil && !t.Has("null") {
		enlist(t)
		t.Items = append(t.Items, tree.NewString("null"))
	}
	isNull := func(v *tree.Node) bool { return v.Is(tree.Null) }
	if enum := s.Get("enum"); enum != nil && !slices.ContainsFunc(enum.Items, isNull) {
		enum.Items = append(enum.Items, &tree.Node{})
	}
	rest := tree.NewObject()
	for _, key := range []string{"$ref", "allOf", "anyOf", "oneOf", "const"} {
		if v := s.Delete(key); v != nil {
			rest.Add(key, v)
		}
	}
	if len(rest.Members) == 0 {
		return
	}
	choices := rest.Get("anyOf")
	if choices == nil || len(rest.Members) > 1 {
		choices = tree.NewArray(rest)
	}
	choices.Items = append(choices.Items, tree.NewObject().Add("type", tree.NewString("null")))
	s.Add("anyOf", choices)
}
