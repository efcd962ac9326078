package importer_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"toolcrib/catalog/importer"
	"toolcrib/catalog/schema"
	"toolcrib/internal/testenv"
)

func readOne(text string, o importer.Options) (importer.Document, error) {
	docs, _, err := importer.Read([]importer.File{{Data: []byte(text)}}, o)
	if err != nil {
		return importer.Document{}, err
	}
	return docs[0], nil
}

func parse(t *testing.T, text string) importer.Document {
	t.Helper()
	doc, err := readOne(text, importer.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

const (
	args = `{"properties":{"z":{"maximum":9007199254740993},"a":{}}}`
	bare = `{"name":"a.b","description":"Dé","parameters":` + args + `}`
)

func with(key string) string { return strings.Replace(bare, "parameters", key, 1) }

var forms = []struct{ name, in, want string }{
	{"a single tool", bare, bare},
	{"JSON Lines", bare + "\r\n\r\n" + bare + "\n", bare + "," + bare},
	{"an empty list", `{"tools":[]}`, ""},
	{"a chat request", `{"model":"m","tools":[{"type":"function","function":` + bare + `}]}`, bare},
	{"legacy functions", `{"messages":[],"functions":[` + bare + `]}`, bare},
	{"a Responses group", `[{"type":"namespace","name":"crm","tools":[{"type":"function","name":"x"}]}]`, `{"name":"x","namespace":"crm"}`},
	{"Anthropic", "[" + with(`type":"custom","input_schema`) + "]", bare},
	{"Gemini", `[{"function_declarations":[` + with("parametersJsonSchema") + `]}]`, bare},
	{"Bedrock", `{"toolConfig":{"tools":[{"toolSpec":{"name":"a.b","description":"Dé","inputSchema":{"json":` + args + `}}},{"cachePoint":{}}]}}`, bare},
	{"MCP is destructive by default", `{"jsonrpc":"2.0","result":{"tools":[{"name":"x","title":"T","inputSchema":{}}]}}`,
		`{"name":"x","description":"T","parameters":{},"effect":"destructive"}`},
	{"MCP hints", `[{"name":"r","annotations":{"readOnlyHint":true}},{"name":"w","annotations":{"destructiveHint":false,"idempotentHint":true}}]`,
		`{"name":"r","effect":"read"},{"name":"w","effect":"write","idempotent":true}`},
	{"our own fields", "name: x\ntags: a\nexamples: [hi, {n: 1}]\neffect: Read\nidempotent: yes\noutput_schema: {}\nargs: {}",
		`{"name":"x","tags":["a"],"parameters":{},"output_schema":{},"examples":["hi"],"effect":"read","idempotent":true}`},
	{"tools by name", "namespace: n\ntools:\n  x: {description: D}", `{"name":"x","namespace":"n","description":"D"}`},
	{"several YAML documents", "---\nname: x\n---\n---\n- name: y\n", `{"name":"x"},{"name":"y"}`},
	{"YAML in flow style", "[{name: x}]", `{"name":"x"}`},
	{"YAML scalars", "name: on\nparameters: {enum: [2024-01-02, no, 007, 1.10, .5, '1', !!str 2, ~, True], 200: 12:30}",
		`{"name":"on","parameters":{"enum":["2024-01-02","no","007",1.10,0.5,"1","2",null,true],"200":"12:30"}}`},
	{"unquoted strings in a YAML enum", "name: x\nparameters: {type: string, enum: [1.10, a]}", `{"name":"x","parameters":{"type":"string","enum":["1.10","a"]}}`},
	{"YAML merges", "- &a {name: x, description: D}\n- {<<: *a, name: y}", `{"name":"x","description":"D"},{"name":"y","description":"D"}`},
}

func TestFormsAreToldByContent(t *testing.T) {
	for _, tt := range forms {
		t.Run(tt.name, func(t *testing.T) {
			doc := parse(t, tt.in)
			var got []string
			for _, def := range doc.Tools {
				text, _ := json.Marshal(def)
				got = append(got, strings.Replace(string(text), `,"description":""`, "", 1))
			}
			if got := strings.Join(got, ","); got != tt.want || doc.Skipped != nil {
				t.Errorf("got  %s, skipping %v\nwant %s", got, doc.Skipped, tt.want)
			}
			utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tt.in)
			for _, saved := range []string{"\ufeff" + tt.in, utf16, "\r\n" + strings.ReplaceAll(tt.in, "\n", "\r\n")} {
				if diff := cmp.Diff(doc, parse(t, saved)); diff != "" {
					t.Errorf("saved as %q (-want +got):\n%s", saved, diff)
				}
			}
		})
	}
}

func TestBadEntriesAreSkipped(t *testing.T) {
	for entry, want := range map[string]string{
		`7`:                   "entry 2: line 2: want a tool",
		`{"description":"D"}`: "entry 2: line 2: it has no name",
		`{"name":7}`:          "name: want a string",
		`{"type":"web_search_20250305","name":"web_search"}`: "web_search: line 2: a tool of type",
		`{"type":"tool_search","parameters":{}}`:             "tool_search: line 2",
		`{"googleSearch":{}}`:                                "googleSearch: line 2",
		`{"name":"x","effect":"mild"}`:                       "want read, write or destructive",
		`{"name":"x","parameters":1}`:                        "parameters: want a schema",
		`{"name":"x","annotations":{"readOnlyHint":1}}`:      "readOnlyHint: want true or false",
		`{"tools":[],"nextCursor":"2"}`:                      "further pages",
	} {
		doc := parse(t, "["+bare+",\n"+entry+"]")
		if len(doc.Tools) != 1 || len(doc.Skipped) != 1 || !strings.Contains(doc.Skipped[0].Name+": "+doc.Skipped[0].Reason, want) {
			t.Errorf("%s: got %d tools, skipping %v; want %q", entry, len(doc.Tools), doc.Skipped, want)
		}
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	var bomb strings.Builder
	bomb.WriteString("a0: &a0 [x]\n")
	for i := range 30 {
		fmt.Fprintf(&bomb, "a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	for _, tt := range []struct{ name, in, want string }{
		{"empty", " \n", "no tool list"},
		{"prose", "hello", "no tool list"},
		{"a manifest", `{"name":"app","version":"1"}`, "no tool list"},
		{"OpenAPI", "openapi: 3.1.0", "no operations"},
		{"an MCP error", `{"jsonrpc":"2.0","error":{"message":"denied"}}`, "denied"},
		{"a missing comma", "[\n" + bare + "\n" + bare + "]", "line 3"},
		{"a comment before JSON", "// tools\n" + bare, "line 1: invalid character '/'"},
		{"cut short", bare + "\n" + bare[:20], "line 2"},
		{"cut after a value", "[" + bare + ",\n" + bare, "line 2"},
		{"a repeated JSON key", "{\"name\":\"a\",\n\"name\":\"b\"}", `line 2: the key "name"`},
		{"a repeated YAML key", "name: a\nname: b", `line 2: the key "name"`},
		{"broken YAML", "name: a\ndescription: b: c", "line 2"},
		{"Latin-1 YAML", "name: a\ndescription: caf\xe9 x", "line 2"},
		{"an alias bomb", bomb.String(), "aliases expand"},
		{"an alias cycle", "a: &a [*a]", "line 1"},
		{"deep JSON", strings.Repeat("[", 1e5), "--max-schema-depth"},
		{"deep YAML", strings.Repeat("- ", 200), "--max-schema-depth"},
		{"too many tools", strings.Repeat(bare, 4), "--max-import-tools"},
		{"too many YAML values", strings.Repeat("-\n", 2e6), "--max-import-tools"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if _, err := readOne(tt.in, importer.Options{MaxTools: 3}); err == nil || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("got %v, want %q", err, tt.want)
			}
		})
	}
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// importWhole checks that a file's tools normalise, and returns their names and how many were skipped.
func importWhole(t *testing.T, path string) (names []string, skipped int) {
	t.Helper()
	doc := parse(t, read(t, path))
	for _, def := range doc.Tools {
		names = append(names, def.Name)
		if _, _, err := schema.Normalize(def.Parameters, schema.Limits{}); err != nil {
			t.Errorf("%s: %v", def.Name, err)
		}
		if _, err := schema.NormalizeOutput(def.OutputSchema, schema.Limits{}); err != nil {
			t.Errorf("%s: %v", def.Name, err)
		}
	}
	return names, len(doc.Skipped)
}

var maxDataBytes = math.MaxInt

func TestRealListsGoInWhole(t *testing.T) {
	for file, want := range map[string][2]int{
		"mcp-filesystem": {14}, "mcp-playwright": {25}, "mcp-notion": {24}, "mcp-github": {117},
		"openai-chat-airline": {14}, "openai-responses-deferred": {3, 1}, "openai-chat-pydantic-generated": {4},
		"anthropic-customer-service": {3}, "gemini-uppercase": {3},
	} {
		names, skipped := importWhole(t, testenv.Data(t, "inputs/toollists/"+file+".json"))
		if got := [2]int{len(names), skipped}; got != want {
			t.Errorf("%s: got %v tools and skipped entries, want %v", file, got, want)
		}
	}
	paths, _ := filepath.Glob(filepath.Join(testenv.Data(t, "routing"), "*", "tools.jsonl"))
	for _, path := range paths {
		text := read(t, path)
		if len(text) > maxDataBytes {
			continue
		}
		if names, _ := importWhole(t, path); len(names) != strings.Count(text, "\n") {
			t.Errorf("%s: got %d tools, want one a line", path, len(names))
		}
	}
}

func TestExampleQueriesNameExampleTools(t *testing.T) {
	dir := filepath.Join(testenv.Root(), "examples")
	paths, _ := filepath.Glob(filepath.Join(dir, "tools", "*"))
	known := map[string]bool{}
	for _, path := range paths {
		names, skipped := importWhole(t, path)
		for _, name := range names {
			if known[name] || skipped > 0 {
				t.Fatalf("%s repeats %s or has %d bad entries", path, name, skipped)
			}
			known[name] = true
		}
	}
	for line := range strings.Lines(read(t, filepath.Join(dir, "queries.jsonl"))) {
		var query struct{ Tools []string }
		if err := json.Unmarshal([]byte(line), &query); err != nil {
			t.Fatal(err)
		}
		for _, name := range query.Tools {
			if !known[name] {
				t.Errorf("no example tool is named %s", name)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, tt := range forms {
		f.Add([]byte(tt.in))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, _ := readOne(string(data), importer.Options{})
		for _, def := range doc.Tools {
			if def.Name == "" || def.Parameters != nil && !json.Valid(def.Parameters) {
				t.Errorf("got the tool %q with parameters %s", def.Name, def.Parameters)
			}
		}
	})
}

func TestYAMLWithTabsOrFencesIsExplained(t *testing.T) {
	for text, want := range map[string]string{"tools:\n\t- name: a": "line 2: invalid YAML: a tab", "```yaml\nname: a\n```": "code fences"} {
		if _, _, err := importer.Read([]importer.File{{Data: []byte(text)}}, importer.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
