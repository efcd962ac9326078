package modeltest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
)

type object = map[string]any

// with returns a copy of o with some fields replaced.
func with(o, fields object) object {
	o = maps.Clone(o)
	maps.Copy(o, fields)
	return o
}

// An answer is a reply to one conversation, with its defaults filled in.
type answer struct {
	Reply
	to *conversation
}

func newAnswer(r Reply, to *conversation) answer {
	r.Tokens = cmp.Or(r.Tokens, 10)
	r.Calls = slices.Clone(r.Calls)
	for i, call := range r.Calls {
		r.Calls[i].Arguments = cmp.Or(call.Arguments, "{}")
	}
	return answer{r, to}
}

// id names the ith thing of a kind in this turn.
func (a answer) id(kind string, i int) string { return fmt.Sprintf("%s_%d_%d", kind, a.to.turns, i) }

// reason picks one of an API's words for how the answer ended.
func (a answer) reason(done, calls, cutOff, refused string) string {
	switch {
	case a.End == "cut_off":
		return cutOff
	case a.End == "refused":
		return refused
	case len(a.Calls) > 0:
		return calls
	}
	return done
}

// Reasoning state follows from the turn's number, so it can be checked without being remembered.
func reasoning(turn int) string { return fmt.Sprintf("Thinking about <turn %d> & the next…\n", turn) }
func signature(turn int) string { return fmt.Sprintf("c2lnbmVk+/%d==", turn) }

// fragments splits s into as many as three parts, between characters.
func fragments(s string) []string {
	var parts []string
	runes := []rune(s)
	for part := range slices.Chunk(runes, max(1, (len(runes)+2)/3)) {
		parts = append(parts, string(part))
	}
	return parts
}

// events writes server-sent events. It ignores errors, as the client may leave at any time.
type events struct{ w http.ResponseWriter }

func (e events) data(v object) {
	encoded, _ := json.Marshal(v)
	fmt.Fprintf(e.w, "data: %s\n\n", encoded)
	_ = http.NewResponseController(e.w).Flush()
}

func (e events) named(name string, v object) {
	fmt.Fprintf(e.w, "event: %s\n", name)
	e.data(with(v, object{"type": name}))
}
