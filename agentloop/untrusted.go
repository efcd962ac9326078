package agentloop

import (
	"fmt"
	"regexp"
	"strings"

	"toolcrib/agentloop/model"
	"toolcrib/catalog/lint"
	"toolcrib/toolcall"
	"toolcrib/toolcall/result"
)

var (
	marker = regexp.MustCompile(`(?i)<(\s*/?\s*tool_output)`)
	marked = regexp.MustCompile(`(?s)^<tool_output tool="[^"\n]*" trust="untrusted">\n(.*)\n</tool_output>`)
)

// CallersResult returns what a run keeps of a result that its caller gives. No policy says how to
// clean it, so it stays as it came unless it is too large.
func (l *Loop) CallersResult(text string) *toolcall.Result {
	if len(text) <= l.Calls.MaxResultBytes {
		return &toolcall.Result{Status: toolcall.OK, Content: text, Flagged: lint.Instructions(text) != ""}
	}
	c := result.Clean([]byte(text), "text/plain", false, result.Options{MaxBytes: l.Calls.MaxResultBytes})
	return &toolcall.Result{Status: toolcall.OK, Content: c.Content, Truncated: c.Truncated, Flagged: c.Flagged, Notes: c.Notes}
}

// distrust marks the results in a caller's messages, and reports whether one is flagged. A mark that
// is already there may be forged, so it is taken off and made anew.
func (l *Loop) distrust(messages []model.Message) (flagged bool) {
	tools := map[string]string{} // by call id
	for i, m := range messages {
		for _, c := range m.Calls {
			tools[c.ID] = c.Name
		}
		if m.Role == model.Tool {
			r := l.CallersResult(marked.ReplaceAllString(m.Text, "$1"))
			flagged, messages[i].Text = flagged || r.Flagged, untrusted(tools[m.CallID], r)
		}
	}
	return flagged
}

// untrusted marks a result as data. Nothing in it can end the mark early.
func untrusted(tool string, r *toolcall.Result) string {
	var text strings.Builder
	fmt.Fprintf(&text, "<tool_output tool=%.80q trust=\"untrusted\">\n%s\n</tool_output>", tool, marker.ReplaceAllString(r.Content, "&lt;$1"))
	for _, note := range r.Notes {
		text.WriteString("\n" + note)
	}
	return text.String()
}
