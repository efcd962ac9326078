package toolcall

import (
	"slices"

	"toolcrib/catalog/schema/tree"
	"toolcrib/toolcall/result"
)

// addBlocks passes on an MCP server's content that is not text. What a model would read in it is
// cleaned like any result, and shares the result's size limit.
func (r *Result) addBlocks(raw []byte, o result.Options) {
	blocks, err := tree.Parse([]byte(result.Redact(string(raw), o.Secrets)), tree.Limits{Depth: 64, Values: 1 << 16})
	if err != nil {
		r.note("Content that is not text could not be read, and was left out.")
		return
	}
	room := o.MaxBytes - len(r.Content)
	o.Output = nil
	for _, block := range blocks.List() {
		for _, text := range []*tree.Node{block.Get("resource").Get("text"), block.Get("title"), block.Get("description")} {
			if text.Str() == "" {
				continue
			}
			o.MaxBytes = max(room, 1)
			cleaned := result.Clean([]byte(text.Text), "text/plain", false, o)
			text.Text, room = cleaned.Content, room-len(cleaned.Content)
			r.Truncated, r.Flagged = r.Truncated || cleaned.Truncated, r.Flagged || cleaned.Flagged
			if cleaned.Truncated || cleaned.Flagged {
				r.note(cleaned.Notes...)
			}
		}
	}
	r.Blocks = blocks.JSON()
}

func (r *Result) note(notes ...string) {
	for _, note := range notes {
		if !slices.Contains(r.Notes, note) {
			r.Notes = append(r.Notes, note)
		}
	}
}
