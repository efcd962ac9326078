package result

import (
	"slices"
	"sort"
	"strconv"

	"encoding/json/jsontext"
)

const (
	ellipsis   = "…"
	markerRoom = len(`,"…":"[… at least 1234567890 items left out]"`)
	leastShare = 96 // below this, a shortened value says too little to be worth showing
)

func leftOut(n int, unit string, open bool) string {
	if n == 0 && open {
		return "[… the rest left out]"
	}
	if n == 1 {
		unit = unit[:len(unit)-1]
	}
	return "[… " + amount(n, open) + " " + unit + " left out]"
}

func amount(n int, open bool) string {
	if open {
		return "at least " + strconv.Itoa(n)
	}
	return strconv.Itoa(n)
}

// quotedSize returns the size of valid UTF-8 as a JSON string.
func quotedSize(s string) int {
	size := len(s) + len(`""`)
	for i := range len(s) {
		switch c := s[i]; {
		case c == '"', c == '\\', c == '\n', c == '\r', c == '\t', c == '\f', c == '\b':
			size++
		case c < ' ':
			size += len(`u0000`)
		}
	}
	return size
}

// A writer writes nodes as JSON within a number of bytes.
type writer struct {
	out       []byte
	words     []byte // the strings in out, unescaped, one to a line
	truncated bool
}

func (w *writer) quote(s string) {
	w.out, _ = jsontext.AppendQuote(w.out, s) // s is valid UTF-8
	w.words = append(append(w.words, s...), '\n')
}

func (w *writer) write(n *node, room int) {
	fits := n.size <= room
	w.truncated = w.truncated || !fits || n.partial()
	container := n.kind == '[' || n.kind == '{'
	switch {
	case !fits && room < markerRoom+len("[]"):
		for _, least := range []string{`"…"`, `""`, `0`} {
			if len(least) <= room {
				w.out = append(w.out, least...)
				return
			}
		}
	case container && fits:
		w.container(n, n.children, n.gap, n.size)
	case container:
		w.shorten(n, room)
	case fits && n.kind != '"':
		w.out = append(w.out, n.text...)
	case fits && !n.partial():
		w.quote(n.text)
	default:
		var text string
		if n.kind == '"' { // a part of a number would be another number
			over := sort.Search(min(len(n.text), room)+1, func(i int) bool { return quotedSize(n.text[:i])+markerRoom > room })
			text = head(n.text, over-1)
		}
		w.quote(text + leftOut(n.omitted+len(n.text)-len(text), "bytes", n.open))
	}
}

// shorten writes as many of the first and last children as can each have a useful share of room.
func (w *writer) shorten(n *node, room int) {
	share := leastShare
	if n.kind == '[' {
		share = max(share, room/5)
	}
	cost := func(child *node) int { return n.label(child) + min(child.size, share) + len(",") }
	left, all := room-len("[]"), 0
	for _, child := range n.children {
		all += cost(child)
	}
	if all <= left && !n.partial() {
		w.container(n, n.children, n.gap, room)
		return
	}
	left -= markerRoom
	take := func(child *node) bool {
		if cost(child) > left {
			return false
		}
		left -= cost(child)
		return true
	}
	// The children shown are those before first and from last on. The marker stands for one run.
	first, last := 0, len(n.children)
	earliest, latest := max(last-tailItems, 1), last
	if n.partial() {
		earliest, latest = max(n.gap, 1), n.gap
	}
	if latest > 0 && take(n.children[0]) {
		first++
	}
	for last > earliest && take(n.children[last-1]) {
		last--
	}
	for first < min(last, latest) && take(n.children[first]) {
		first++
	}
	w.container(n, slices.Concat(n.children[:first], n.children[last:]), first, room)
}

// container writes some children of n, with a marker at index gap for any others. Small children
// are written whole, and the large ones share the room that is left.
func (w *writer) container(n *node, children []*node, gap, room int) {
	omitted := n.omitted + len(n.children) - len(children)
	marked := omitted > 0 || n.open
	share := room
	if n.size > room {
		if room -= len("[]"); marked {
			room -= markerRoom
		}
		share = sort.Search(room+1, func(share int) bool {
			total := 0
			for _, child := range children {
				total += n.label(child) + min(child.size, share) + len(",")
			}
			return total > room
		}) - 1
	}
	w.out = append(w.out, byte(n.kind))
	start := len(w.out)
	next := func(key string) {
		if len(w.out) > start {
			w.out = append(w.out, ',')
		}
		if n.kind == '{' {
			w.quote(key)
			w.out = append(w.out, ':')
		}
	}
	for i := 0; i <= len(children); i++ {
		if marked && i == gap {
			next(ellipsis)
			w.quote(leftOut(omitted, n.unit(), n.open))
		}
		if i < len(children) {
			next(children[i].key)
			w.write(children[i], share)
		}
	}
	w.out = append(w.out, n.closer())
}

func (n *node) unit() string {
	if n.kind == '[' {
		return "items"
	}
	return "keys"
}

func (n *node) closer() byte {
	if n.kind == '[' {
		return ']'
	}
	return '}'
}
