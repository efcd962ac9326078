package textcall

import (
	"regexp"
	"strings"
)

const namePattern = `[\w.-]{1,128}`

var (
	endTokens = []string{"<|eom_id|>", "<|eot_id|>", "<|eot|>", "</s>"}

	// wrappers are the tags that announce calls. Any of them may be left open.
	wrappers = []struct {
		open  string
		close []string
	}{
		{"<tool_call>", []string{"</tool_call>"}},
		{"[TOOL_CALLS]", endTokens},
		{"<|python_tag|>", endTokens},
		{"<|python_start|>", []string{"<|python_end|>"}},
		{"<|tool_call_start|>", []string{"<|tool_call_end|>"}},
		{"<function_calls>", []string{"</function_calls>"}},
	}

	// boundary ends a call whose own syntax cannot be trusted to.
	boundary = regexp.MustCompile(`</?(tool_call|function_calls|think)>|</function>|<function=|</s>|` +
		`<\|(eo[mt]|python_|tool_call_)\w*\|>|\[(TOOL_CALLS|/THINK)\]`)

	functionStart = regexp.MustCompile(`^<function=(` + namePattern + `)>`)
	mistralStart  = regexp.MustCompile(`^(` + namePattern + `)(?:\[CALL_ID\]\w*)?(?:\[ARGS\]|(\{))`)
	pythonStart   = regexp.MustCompile(`^\[?\s*(` + namePattern + `?)(?:\.call)?\(`)
)

// tagged reads calls that start with a tag. It consumes nothing if s starts otherwise.
func (p *parser) tagged(s string) (calls []Call, after string) {
	if strings.HasPrefix(s, "<function=") {
		calls, after = p.function(s)
		if calls != nil {
			after = skipTag(after, endTokens...)
		}
		return calls, after
	}
	for _, w := range wrappers {
		if body, ok := strings.CutPrefix(s, w.open); ok {
			calls, after = p.wrapped(skipSpace(body))
			return calls, skipTag(after, w.close...)
		}
	}
	return nil, s
}

// wrapped reads what follows a wrapper's opening tag.
func (p *parser) wrapped(s string) (calls []Call, after string) {
	if jsonStart.MatchString(s) {
		return taggedJSON(s)
	}
	if m := mistralStart.FindStringSubmatch(s); m != nil {
		arguments, after := cutArguments(s[len(m[0])-len(m[2]):])
		return []Call{{m[1], arguments}}, after
	}
	if m := pythonStart.FindStringSubmatch(s); m != nil {
		body, after := cutAt(s, boundary)
		if calls, ok := pythonCalls(body); ok {
			return calls, after
		}
		return []Call{{m[1], strings.TrimSpace(body)}}, after
	}
	for after = s; ; {
		more, tail := p.function(skipSpace(after))
		if more == nil {
			return calls, after
		}
		calls, after = append(calls, more...), tail
	}
}

// function reads a function tag, which holds JSON from Llama and parameter tags from Qwen3-coder.
func (p *parser) function(s string) (calls []Call, after string) {
	m := functionStart.FindStringSubmatch(s)
	if m == nil {
		return nil, s
	}
	call, body := Call{Name: m[1]}, skipSpace(s[len(m[0]):])
	switch {
	case strings.HasPrefix(body, "<parameter="):
		call.Arguments, after = p.tools[call.Name].parameters(body)
	case strings.HasPrefix(body, "{"), strings.HasPrefix(body, "</function>"):
		call.Arguments, after = cutArguments(body)
	default: // prose may mention the tag, but does not close it
		call.Arguments, after = cutAt(body, boundary)
		if !strings.HasPrefix(after, "</function>") {
			return nil, s
		}
	}
	return []Call{call}, skipTag(after, "</function>")
}

func trimEndToken(s string) string {
	s = strings.TrimSpace(s)
	for _, token := range endTokens {
		s = strings.TrimSuffix(s, token)
	}
	return s
}
