package schema

import (
	"crypto/sha256"
	"regexp"
	"slices"

	"toolcrib/catalog/schema/tree"
)

// token matches a string that is too plain to tell a model what to do, such as a name or a reference.
var token = regexp.MustCompile(`^[\w.#/$:-]{0,64}$`)

// Prose returns, sorted, all in a schema that a model may read as words: each description and
// title, and any other key or string that is more than a name. Each comes after a digest of its place,
// since text that moves says something else, and a place can be nearly as long as the schema.
func Prose(normalized []byte) (all []string) {
	var gather func(place, key string, n *tree.Node)
	gather = func(place, key string, n *tree.Node) {
		if text := n.Str(); text != "" && (key == "description" || key == "title" || !token.MatchString(text)) {
			all = append(all, place+": "+text)
		}
		for _, item := range n.List() {
			gather(place, "", item)
		}
		for _, m := range n.Fields() {
			gather(place, "", tree.NewString(m.Key))
			inside := sha256.Sum256([]byte(place + "/" + m.Key))
			gather(string(inside[:]), m.Key, m.Value)
		}
	}
	root, _ := tree.Parse(normalized, tree.Unlimited) // an absent schema has none
	gather("", "", root)
	slices.Sort(all)
	return all
}
