package schema

import "testing"

func TestServerCopies(t *testing.T) {
	for _, tt := range []struct {
		name     string
		server   Server
		in, want string
	}{
		{"llama.cpp loses the keyword pattern, not a property of that name", LlamaCpp,
			`{"properties":{"pattern":{"type":"string","pattern":"a+"}}}`,
			`{"properties":{"pattern":{"type":"string","description":"pattern: a+"}}}`},
		{"Ollama gets definitions in place, to where they recur", Ollama,
			`{"properties":{"a":{"$ref":"#/$defs/n"}},"$defs":{"n":{"type":"object","properties":{"next":{"$ref":"#/$defs/n"}}}}}`,
			`{"properties":{"a":{"type":"object","properties":{"next":{"type":"object"}}}}}`},
		{"Ollama gets constraints in its own keywords", Ollama,
			`{"properties":{"a":{"oneOf":[{"const":1},{"allOf":[{"type":"integer"},{"minimum":5}]}]}}}`,
			`{"properties":{"a":{"anyOf":[{"enum":[1]},{"type":"integer","description":"minimum: 5"}]}}}`},
	} {
		if got := string(tt.server.Adapt([]byte(tt.in))); got != tt.want {
			t.Errorf("%s:\n got %s\nwant %s", tt.name, got, tt.want)
		}
	}
}
