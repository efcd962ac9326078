package textcall

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"toolcrib/catalog/schema"
)

var tools = []schema.Tool{{Name: "ping"}, {Name: "get", Parameters: json.RawMessage(`{"type":"object","properties":{
	"id":{"type":"integer"},"zip":{"type":"string"},"paid":{"type":"boolean"},"tags":{"type":"array"},
	"code":{"$ref":"#/$defs/code"}},
	"$defs":{"code":{"anyOf":[{"enum":["1"]},{"type":"null"},{"$ref":"#/$defs/code"}]}}}`)}}

const (
	bare   = `{"name":"get","arguments":{"id":7}}`
	hermes = "<tool_call>\n" + bare + "\n</tool_call>"
	fence  = "```"
	asIs   = "(unchanged)"
)

var (
	get7    = []Call{{"get", `{"id":7}`}}
	getPing = []Call{get7[0], {"ping", "{}"}}
)

func get(arguments string) []Call { return []Call{{"get", arguments}} }

func xml(body string) string {
	return "<tool_call>\n<function=get>\n" + body + "\n</function>\n</tool_call>"
}

var cases = []struct {
	name, text string
	fenced     bool
	rest       string
	calls      []Call
}{
	{name: "prose", text: "a < b, [see] {this} ~ `that", rest: asIs},
	{name: "hermes amid prose", text: "One." + hermes + " Two.", rest: "One. Two.", calls: get7},
	{name: "hermes left open", text: "<tool_call>" + bare + `<tool_call>{"name":"ping"}`, calls: getPing},
	{name: "mixed forms keep their order", text: hermes + "<function=ping></function>", calls: getPing},
	{name: "encoded arguments", text: `<tool_call>{"name":"get","arguments":"{\"id\":7}"}</tool_call>`, calls: get7},
	{name: "arguments beside the name", text: `<tool_call>{"name":"get","id":7}</tool_call>`, calls: get7},
	{name: "exact numbers", text: `<tool_call>{"name":"get","arguments":{"id":9007199254740993,"x":1.10}}`, calls: get(`{"id":9007199254740993,"x":1.10}`)},
	{name: "tags in a string are data", text: `<tool_call>{"name":"get","arguments":{"zip":"</tool_call></think><function=ping></function>"}}</tool_call>`, calls: get(`{"zip":"</tool_call></think><function=ping></function>"}`)},
	{name: "a name not offered stays text", text: `<tool_call>{"name":"rm","arguments":{}}</tool_call>`, rest: asIs},
	{name: "mentioned tags stay text", text: "Use <tool_call> or <function=get> tags.", rest: asIs},

	{name: "broken JSON", text: `<tool_call>{"name":"get","arguments":{"id":7,}}</tool_call><tool_call>{"name":"ping"}`, calls: []Call{{"get", `{"id":7,}`}, {"ping", "{}"}}},
	{name: "a brace short", text: `<tool_call>{"name":"get","arguments":{"id":7}</tool_call>`, calls: get(`{"id":7`)},
	{name: "closed early", text: `<function=get>{"id":7},"zip":"1"}</function>`, calls: get(`{"id":7},"zip":"1"}`)},
	{name: "broken with the name last", text: `<tool_call>{"arguments":{"name":"ping",},"name":"get"}`, calls: get(`{"arguments":{"name":"ping",},"name":"get"}`)},
	{name: "broken in a list", text: `[TOOL_CALLS][` + bare + `,{"name":"ping","arguments":{,}}]`, calls: []Call{get7[0], {"ping", "{,}"}}},
	{name: "broken python in a wrapper", text: "<|python_tag|>get.call(7)<|eom_id|>", calls: get("get.call(7)")},

	{name: "xml typed by the schema", text: xml("<parameter=id>\n7\n</parameter>\n<parameter=zip>\n123\n</parameter><parameter=paid>True</parameter><parameter=tags>[\"a\", 1.0]</parameter><parameter=code>1</parameter>"), calls: get(`{"id":7,"zip":"123","paid":true,"tags":["a",1.0],"code":"1"}`)},
	{name: "xml keeps inner space", text: xml("<parameter=zip>\n  a\n\n</parameter>"), calls: get(`{"zip":"  a\n"}`)},
	{name: "xml of the wrong type", text: xml("<parameter=id>7 or 8</parameter>"), calls: get(`{"id":"7 or 8"}`)},
	{name: "xml parameter left open", text: xml("<parameter=id>\n7"), calls: get7},
	{name: "xml cut short", text: "<function=get><parameter=id>7", calls: get("<parameter=id>7")},

	{name: "llama JSON", text: `<|python_tag|>{"type":"function","name":"get","parameters":{"id":7}}; {"name":"ping","parameters":{}}<|eom_id|>`, calls: getPing},
	{name: "llama built-in", text: `<|python_tag|>get.call(id=7)<|eom_id|>`, calls: get7},
	{name: "llama tag", text: `<function=get>{"id":7}</function><|eot_id|>`, calls: get7},
	{name: "mistral old", text: `[TOOL_CALLS] [` + bare + `,{"name":"ping","arguments":{}}]</s>`, calls: getPing},
	{name: "mistral new", text: `[TOOL_CALLS]get[ARGS]{"id":7}[TOOL_CALLS]ping{}`, calls: getPing},

	{name: "pythonic", text: "<think>hm</think>\n[get(id=7), ping()]<|eot|>", calls: getPing},
	{name: "pythonic literals", text: `[get(a='it\'s é\n\d\ud83d\ude00', b=(None, -.5, 1_000, 1e400), c={'k': False},)]`, calls: get(`{"a":"it's é\n\\d😀","b":[null,-0.5,1000,1e400],"c":{"k":false}}`)},
	{name: "pythonic wrapped", text: "Sure.<function_calls>get(id=7)\nping()</function_calls>", rest: "Sure.", calls: getPing},
	{name: "pythonic after prose", text: "Try [get(id=7)]", rest: asIs},
	{name: "pythonic before prose", text: "[get(id=7)] would do", rest: asIs},
	{name: "python is not evaluated", text: "[get(id=3+4)]", rest: asIs},

	{name: "thinking", text: "<think>" + hermes + "</think>No.[THINK]" + hermes + "[/THINK]", rest: "No."},
	{name: "thinking opened by the prompt", text: "Maybe " + hermes + "</think>No.", rest: "No."},
	{name: "thinking never closed", text: "<think>" + hermes + " or not"},
	{name: "thinking ended by a call", text: "<think><function=ping></function> no, rather " + hermes, calls: get7},

	{name: "a fence is quoted", text: fence + "\n" + hermes + "\n" + fence, rest: asIs},
	{name: "a fence within a fence", text: "````\n```\n" + hermes + "\n```\n````", rest: asIs},
	{name: "an open fence is quoted", text: "~~~\n" + hermes, rest: asIs},
	{name: "a code span is quoted", text: "`<function=ping></function>`", rest: asIs},
	{name: "a call after a fence", text: "```\nx\n```\n" + hermes, rest: "```\nx\n```", calls: get7},
	{name: "bare JSON is off by default", text: bare, rest: asIs},
	{name: "bare JSON", text: "So: " + bare, fenced: true, rest: "So:", calls: get7},
	{name: "fenced JSON", text: "So:\r\n```json\r\n[" + bare + "]\r\n```", fenced: true, rest: "So:", calls: get7},
	{name: "fenced data", text: "```json\n{\"name\":\"get\"}\n```", fenced: true, rest: asIs},
	{name: "a definition is no call", text: `{"name":"get","description":"x","parameters":{}}`, fenced: true, rest: asIs},
}

func TestParse(t *testing.T) {
	for _, tt := range cases {
		t.Run(tt.name, func(t *testing.T) {
			want := strings.Replace(tt.rest, asIs, tt.text, 1)
			if rest, calls := Parse(tt.text, tools, tt.fenced); rest != want || !slices.Equal(calls, tt.calls) {
				t.Errorf("got %q and %q, want %q and %q", rest, calls, want, tt.calls)
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	for _, tt := range cases {
		f.Add(tt.text, tt.fenced)
	}
	f.Fuzz(func(t *testing.T, text string, fenced bool) {
		rest, calls := Parse(text, tools, fenced)
		if len(rest) > len(text) {
			t.Errorf("the text grew to %q", rest)
		}
		for _, call := range calls {
			if call.Name != "get" && call.Name != "ping" {
				t.Errorf("%q was not offered", call.Name)
			}
		}
		for _, quoted := range [][2]string{{"<think>", "</think>"}, {"~~~\n", "\n~~~"}} {
			if strings.Contains(text, strings.TrimSpace(quoted[1])) {
				continue
			}
			if _, calls := Parse(quoted[0]+text+quoted[1], tools, false); len(calls) > 0 {
				t.Errorf("found %q inside %q", calls, quoted[0])
			}
		}
	})
}

// BenchmarkRepeated shows that the time per byte holds when a model repeats the start of a form.
func BenchmarkRepeated(b *testing.B) {
	for i, unit := range []string{
		hermes, "[", `{"a":`, "`a", "```a```", `<tool_call>{"`, "<function=get>x", "<function=get><parameter=id>",
		"<|python_tag|>get(a='", "[TOOL_CALLS]get[ARGS][", "<tool_call><function=get>x", "<think>",
	} {
		for _, size := range []int{32 << 10, 256 << 10} {
			b.Run(fmt.Sprintf("%d/%dKiB", i, size>>10), func(b *testing.B) {
				text := strings.Repeat(unit, size/len(unit))
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					Parse(text, tools, true)
				}
			})
		}
	}
}
