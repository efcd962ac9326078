package toolcall

import (
	"cmp"
	"slices"

	"toolcrib/catalog/schema/tree"
	"toolcrib/toolcall/executor"
	"toolcrib/toolcall/result"
)

// clean makes the result of a reply: its content or, if the call failed, the service's reason.
func (c *call) clean(reply *executor.Reply, succeeded bool) {
	c.secrets, c.outputBytes, c.upstreamStatus = append(c.secrets, reply.Secrets...), len(reply.Body), reply.Status
	o := result.Options{
		MaxBytes: cmp.Or(c.policy.MaxResultBytes, c.MaxResultBytes), Secrets: c.secrets, RedactKeys: c.policy.Redact, KeepKeys: c.policy.Reveal,
	}
	if succeeded && c.validators != nil {
		o.Output = c.validators.output
	} else if !succeeded {
		const reasonBytes = 2 << 10
		if o.MaxBytes = min(o.MaxBytes, reasonBytes); len(reply.Body) == 0 {
			return
		}
	}
	cleaned := result.Clean(reply.Body, reply.MediaType, reply.Cut, o)
	r := &c.Result
	r.Content, r.Truncated, r.Flagged, r.Notes = cleaned.Content, cleaned.Truncated, cleaned.Flagged, cleaned.Notes
	if reply.Blocks != nil {
		r.addBlocks(reply.Blocks, o)
	}
}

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
