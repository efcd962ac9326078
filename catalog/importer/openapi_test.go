package importer_test

import (
	"encoding/json"
	"strings"
	"testing"

	"toolcrib/catalog/importer"
)

const (
	v3 = "openapi: 3.0.3\n"
	v2 = "swagger: 2.0\n"
)

func post(operation string) string { return v3 + "paths: {/a: {post: {" + operation + "}}}\n" }

func body(mediaType, schema string) string {
	return post("requestBody: {content: {'" + mediaType + "': {schema: " + schema + "}}}")
}

func reply(schema string) string {
	return post("responses: {404: {}, 200: {content: {application/json: {schema: " + schema + "}}}}")
}

// Each case lists parts of its tools' JSON, written without quotes. One after ! must be absent.
var operations = []struct {
	name, in string
	want     []string
}{
	{"names are made and told apart", v3 + "paths: {'/a/{id}': {get: {}, put: {operationId: x}, delete: {operationId: x}}}",
		[]string{"name:get_a_by_id", "name:x_put_a_by_id", "name:x_delete_a_by_id", "effect:read", "effect:destructive,idempotent:true", "required:[id]"}},
	{"a stated effect", post("x-toolcrib-effect: read, tags: [t]"), []string{"effect:read", "tags:[t]"}},
	{"markup is removed", post(`deprecated: true, summary: Add a pet, description: "<p>Add a pet to <id>.</p>\n\n**See** [docs](http://x) &amp; a_b_c"`),
		[]string{"description:Deprecated. Add a pet to <id>. See docs & a_b_c,"}},
	{"an operation overrides its path's parameter", v3 + "paths: {/a: {parameters: [{name: q, in: query}, {$ref: '#/x/a~1b%20c'}], " +
		"get: {parameters: [{name: q, in: query, required: true, style: pipeDelimited}]}}}\nx: {a/b c: {name: q, in: header}}",
		[]string{"required:[q]", "{name:q,in:query,style:pipeDelimited},{name:header_q,in:header,wire:q}"}},
	{"a path and a body share a name", v3 + "paths: {'/{id}': {put: {requestBody: {content: {'*/*': {schema: {properties: {id: {}}}}}}}}}",
		[]string{"{name:body_id,in:field,wire:id}", "media_type:application/json"}},
	{"allOf merges and readOnly goes", body("application/json", "{allOf: [{$ref: '#/A'}, {properties: {b: {maximum: 9}}, required: [id, b]}]}") +
		"A: {properties: {id: {readOnly: true}, b: {type: integer, x-a: 1, xml: {}}}}",
		[]string{"properties:{b:{type:integer,maximum:9}},required:[b],additionalProperties:false"}},
	{"an open body stays open", body("application/json", "{properties: {a: {}}, additionalProperties: true}"), []string{"additionalProperties:true"}},
	{"a cycle goes through $defs", body("application/json", "{$ref: '#/N'}") + "N: {properties: {next: {allOf: [{$ref: '#/N'}], description: D}}}",
		[]string{"next:{$ref:#/$defs/N,description:D}", "$defs:{N:"}},
	{"a base that lists its subtypes", body("application/json", "{$ref: '#/Pet'}") +
		"Pet: {properties: {k: {}}, oneOf: [{$ref: '#/Cat'}]}\nCat: {allOf: [{$ref: '#/Pet'}, {properties: {m: {}}}]}",
		[]string{"anyOf:[{properties:{k:{},m:{}}}]", "{name:body,in:body}"}},
	{"an array body", body("application/json", "{type: array, items: {type: string}}"), []string{"body:{type:array"}},
	{"nonsense is dropped", body("application/json", "{properties: {a: {type: string, maxLength: -1, enum: x, items: 3, required: true}, b: 7}}"),
		[]string{"properties:{a:{type:string},b:{}},required:[a]"}},
	{"an upload", body("multipart/form-data", "{properties: {f: {type: string, format: binary}}}"), []string{"base64 data URL", "{name:f,in:field,file:true}"}},
	{"an upload that only its name shows", body("multipart/form-data", "{properties: {file: {type: string}}}"), []string{"file:true"}},
	{"a raw upload", body("image/png", "{}"), []string{"{name:body,in:body,file:true}", "media_type:image/png"}},
	{"a nested form", post("requestBody: {content: {application/x-www-form-urlencoded: {schema: {properties: {m: {}}}, encoding: {m: {style: deepObject}}}}}"),
		[]string{"{name:m,in:field,style:deepObject}"}},
	{"credentials are hidden", post("parameters: [{name: Authorization, in: header}, {name: api_key, in: query}, {name: sig, in: query}, "+
		"{name: Accept, in: header}, {name: page_token, in: query}]") + "security: [{s: []}]\ncomponents: {securitySchemes: {s: {type: apiKey, in: query, name: sig}}}",
		[]string{"properties:{page_token:{}}", "[[{scheme:s,type:apiKey,in:query,name:sig},{type:apiKey,in:header,name:Authorization,optional:true}", "!Accept"}},
	{"a server's variables and password", post("servers: [{url: 'https://me:pw@{r}.example.com/v1/', variables: {r: {default: eu}}}]"),
		[]string{"server:https://eu.example.com/v1}"}},
	{"Swagger 2", v2 + "host: example.com\nbasePath: /v1\nschemes: [http]\npaths: {/a: {post: {parameters: [" +
		"{name: ids, in: query, type: array, items: {type: integer}}, {name: f, in: formData, type: file}]}}}",
		[]string{"server:http://example.com/v1", "{name:ids,in:query,explode:false}", "media_type:multipart/form-data"}},
	{"a query in the path", v2 + "x-ms-paths: {'/{+p}?comp=list&q={q}#x': {get: {}}}",
		[]string{"url:/{p}?comp=list,", "{name:q,in:query},{name:p,in:path,allow_reserved:true}"}},
	{"repeated keys", v3 + "paths:\n /a: {get: {summary: Old, summary: New}}\n /a: {put: {}}", []string{"name:get_a,description:New", "name:put_a"}},
	{"a reply stays permissive", reply("{properties: {pw: {writeOnly: true}, a: {oneOf: [{}, {}]}}, required: [pw], additionalProperties: false}"),
		[]string{"output_schema:{properties:{a:{anyOf:[{},{}]}}}"}},
	{"a reply outside the import costs only its schema", reply("{$ref: other.yaml}"), []string{"name:post_a", "!output_schema"}},
}

func TestPublishedHabitsAreUnderstood(t *testing.T) {
	for _, tt := range operations {
		t.Run(tt.name, func(t *testing.T) {
			doc := parse(t, tt.in)
			checkTools(t, doc)
			var text strings.Builder
			enc := json.NewEncoder(&text)
			enc.SetEscapeHTML(false)
			if err := enc.Encode(doc); err != nil {
				t.Fatal(err)
			}
			got := strings.ReplaceAll(text.String(), `"`, "")
			for _, want := range tt.want {
				if part, absent := strings.CutPrefix(want, "!"); strings.Contains(got, part) == absent {
					t.Errorf("want %s in\n%s", want, got)
				}
			}
		})
	}
}

func FuzzOpenAPI(f *testing.F) {
	for _, tt := range operations {
		f.Add(tt.in)
	}
	for _, tt := range operationCases {
		f.Add(tt.document)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if doc, _ := readOne(text, importer.Options{}); len(doc.Tools) > 0 && doc.Tools[0].HTTP != nil && !strings.Contains(text, "---") {
			checkTools(t, doc)
		}
	})
}
