package importer_test

import (
	"fmt"
	"strings"
	"testing"

	"toolcrib/catalog/importer"
)

// outcome reads files, given as names and contents in turn, and says what came of them.
func outcome(o importer.Options, namesAndTexts ...string) string {
	var files []importer.File
	for i := 0; i < len(namesAndTexts); i += 2 {
		files = append(files, importer.File{Name: namesAndTexts[i], Data: []byte(namesAndTexts[i+1])})
	}
	docs, ignored, err := importer.Read(files, o)
	if err != nil {
		return "error: " + err.Error()
	}
	var words []string
	for _, doc := range docs {
		words = append(words, doc.File+":"+string(doc.Export))
		for _, def := range doc.Tools {
			if words = append(words, def.Name); o.URL != "" {
				words = append(words, def.HTTP.Server)
			}
		}
		for _, s := range doc.Skipped {
			words = append(words, "skipped", s.Name, s.Reason)
		}
	}
	for _, s := range ignored {
		words = append(words, "ignored", s.Name)
	}
	return strings.Join(words, " ") + "."
}

// doubling returns schemas S0 to S60, each of which uses the next twice.
func doubling(format string) string {
	var text strings.Builder
	for i := range 60 {
		fmt.Fprintf(&text, "S%d: "+format+"\n", i, fmt.Sprintf("{$ref: '#/S%d'}", i+1))
	}
	return text.String() + "S60: {type: string}"
}

func TestRead(t *testing.T) {
	type options = importer.Options
	split := post("parameters: [{$ref: parts/q.yaml}]")
	api := v3 + "paths: {/pets: {get: {tags: [Pet]}, post: {}}, '/pets/{id}/toys': {get: {}}, /petshop: {get: {}}}"
	nested, choices := doubling("{properties: {a: %[2]s, b: %[2]s}}"), doubling("{anyOf: [%[2]s, %[2]s]}")
	for _, tt := range []struct {
		name  string
		o     options
		files []string
		want  string
	}{
		{"a folder", options{}, []string{"z.json", bare, "v1/api.yaml", split, "v1/parts/q.yaml", "{name: q, in: query, schema: {$ref: '../../s.json#/S'}}",
			"s.json", `{"S":{}}`, "package.json", `{"name":"app","version":"1"}`}, "v1/api.yaml: post_a z.json: a.b ignored package.json."},
		{"a file without its folder", options{}, []string{"api.yaml", split}, "import the folder"},
		{"a broken file", options{}, []string{"a.json", bare, "b.json", "{\n,"}, "error: b.json: line 2"},
		{"no file with tools", options{}, []string{"a", "1", "b", "2"}, "error: none of the 2 files"},
		{"an export", options{}, []string{"e", `{"toolcrib_export": 1, "tools": []}`}, `e:{"toolcrib_export":1,"tools":[]}.`},
		{"the limit is on the total", options{MaxTools: 4}, []string{"a", bare, "b", api}, "--max-import-tools"},
		{"a future version", options{}, []string{"a", "openapi: 4.0.0"}, "not supported"},
		{"by tag", options{Tags: []string{"pet", "other"}}, []string{"a", api}, "a: get_pets."},
		{"by prefix and method", options{Paths: []string{"/pets"}, Methods: []string{"get"}}, []string{"a", api}, "a: get_pets get_pets_by_id_toys."},
		{"by glob", options{Paths: []string{"/**/to*"}}, []string{"a", api}, "a: get_pets_by_id_toys."},
		{"choosing nothing", options{Tags: []string{"cat"}}, []string{"a", api}, "there are the tags Pet;"},
		{"a server relative to the document", options{URL: "https://me:pw@example.com/docs/api.yaml?key=1"},
			[]string{"a", post("servers: [{url: ../v2}]")}, "post_a https://example.com/v2."},
		{"references in a circle", options{}, []string{"a", post("requestBody: {$ref: '#/A'}") + "A: {$ref: '#/A'}"}, "only to other references"},
		{"a bomb of properties", options{}, []string{"a", body("*/*", "{$ref: '#/S0'}") + nested}, "error: a: line 2: post_a: references expand"},
		{"a bomb of choices", options{}, []string{"a", body("*/*", "{$ref: '#/S0'}") + choices}, "--max-schema-bytes"},
		{"a bomb in a reply is pruned", options{}, []string{"a", reply("{$ref: '#/S0'}") + choices}, "a: post_a."},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := outcome(tt.o, tt.files...); !strings.Contains(got, tt.want) {
				t.Errorf("got  %s\nwant %s", got, tt.want)
			}
		})
	}
}
