package model

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func parse(t *testing.T, list string) (string, []Message, error) {
	t.Helper()
	var raw []json.RawMessage
	if err := json.Unmarshal([]byte("["+list+"]"), &raw); err != nil {
		t.Fatal(err)
	}
	return ParseMessages(raw)
}

const twoCalls = `{"role":"assistant","tool_calls":[{"id":"a","function":{"name":"f","arguments":"{}"}},{"id":"b","function":{"name":"f","arguments":"{}"}}]}`

func TestBothFormsGiveOneTranscript(t *testing.T) {
	want := []Message{
		{Role: Assistant, Calls: []Call{{"a", "f", "{}"}, {"b", "f", "{}"}}},
		{Role: Tool, CallID: "a", Text: "1"}, {Role: Tool, CallID: "b", Text: "2"}, {Role: User, Text: "So?"},
	}
	for _, list := range []string{
		twoCalls + `,{"role":"tool","tool_call_id":"b","content":"2"},{"role":"tool","tool_call_id":"a","content":"1"},{"role":"user","content":"So?"}`,
		`{"role":"assistant","content":[{"type":"thinking"},{"type":"tool_use","id":"a","name":"f","input":{}},{"type":"tool_use","id":"b","name":"f","input":{}}]},
		{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":"1"},
		{"type":"tool_result","tool_use_id":"b","content":[{"type":"text","text":"2"}]},{"type":"text","text":"So?"}]}`,
	} {
		system, got, err := parse(t, `{"role":"developer","content":"Be brief."},`+list)
		if diff := cmp.Diff(want, got); err != nil || diff != "" || system != "Be brief." {
			t.Errorf("system %q, error %v (-want +got):\n%s", system, err, diff)
		}
	}
}

func TestBadMessagesNameThePlace(t *testing.T) {
	for list, want := range map[string]string{
		twoCalls: `the call "a" of messages[0] has no result`,
		twoCalls + `,{"role":"user","content":"Hi"}`:       `messages[1]: the call "a"`,
		`{"role":"tool","tool_call_id":"a"}`:               "messages[0]: no call",
		`{"role":"user","content":[{"type":"image_url"}]}`: `messages[0]: content[0] of type "image_url"`,
		`{"role":"user"}`: "messages[0]: content is empty",
		`7`:               "messages[0]: role must be",
	} {
		_, _, err := parse(t, list)
		wantError(t, err, want)
	}
}
