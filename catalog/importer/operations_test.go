package importer_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"toolcrib/catalog/importer"
	"toolcrib/catalog/schema"
)

const apiHead = "openapi: 3.0.3\nservers: [{url: 'https://{region}.example/v1', variables: {region: {default: eu}}}]\n"

var operationCases = []struct {
	name, document string
	has, lacks     []string // in the JSON of the definitions
}{
	{"a missing operationId", apiHead + `paths: {"/pets/{id}": {get: {}, delete: {}}}`,
		[]string{`"get_pets_by_id"`, `"required":["id"]`, `"effect":"read"`, `"effect":"destructive"`, `"server":"https://eu.example/v1"`}, nil},
	{"markup", apiHead + `paths: {/a: {get: {summary: Area, description: "<p>Area of a **box**, as [documented](https://x.example): 2*3*4.</p>"}, put: {description: "**Big** 2*3*4"}}}`,
		[]string{`"description":"Area of a`, `"Big 2*3*4"`}, []string{"u003cp"}},
	{"one name in the path and the body", apiHead + `paths: {"/a/{id}": {put: {parameters: [{name: id, in: path}],
    requestBody: {content: {application/json: {schema: {properties: {id: {type: integer}}}}}}}}}`,
		[]string{`"in":"path"`, `"wire":"id"`, `"integer"`}, nil},
	{"allOf, readOnly and a cycle", apiHead + `paths: {/a: {post: {requestBody: {required: true, content: {application/json: {schema: {allOf: [
    {$ref: "#/components/schemas/Node"}, {properties: {note: {type: string, nullable: true}}}]}}}}}}}
components: {schemas: {Node: {required: [serial], properties: {serial: {readOnly: true}, next: {$ref: "#/components/schemas/Node"}}}}}`,
		[]string{`"note"`, `"null"`, `"$ref":"#/$defs/Node"`}, []string{"serial"}},
	{"credentials", apiHead + `security: [{k: []}]
components: {securitySchemes: {k: {type: apiKey, in: header, name: X-Pass}}}
paths: {/a: {get: {parameters: [{name: X-Pass, in: header}, {name: api_key, in: query}, {name: page_token, in: query}]}}}`,
		[]string{`"page_token":`, `"name":"X-Pass"`, `"name":"api_key"`}, []string{`"X-Pass":`, `"api_key":`}},
	{"Swagger 2 forms", `{swagger: 2.0, host: a.example, basePath: /v2, paths: {/a: {post: {parameters: [
    {name: photo, in: formData, type: file}, {name: ids, in: query, type: array, items: {type: integer}, collectionFormat: pipes}],
    responses: {200: {schema: {properties: {size: {type: integer}}}}}}}}}`,
		[]string{`"multipart/form-data"`, `"file":true`, `"pipeDelimited"`, `"https://a.example/v2"`, `"output_schema"`}, []string{`"type":"file"`}},
	{"a reference that leaves the import", apiHead + `paths: {/a: {get: {}, post: {requestBody: {$ref: "other.yaml#/body"}}}}`,
		[]string{`"get_a"`, `"reason"`, "other.yaml"}, []string{`"POST"`}},
}

func TestOperationsBecomeTools(t *testing.T) {
	for _, tt := range operationCases {
		t.Run(tt.name, func(t *testing.T) {
			doc := parse(t, tt.document)
			for i, def := range doc.Tools {
				var err error
				if doc.Tools[i].Parameters, _, err = schema.Normalize(def.Parameters, schema.Limits{}); err != nil {
					t.Fatal(err)
				}
			}
			text, _ := json.Marshal(doc)
			for _, want := range tt.has {
				if !strings.Contains(string(text), want) {
					t.Errorf("%s is not in %s", want, text)
				}
			}
			for _, unwanted := range tt.lacks {
				if strings.Contains(string(text), unwanted) {
					t.Errorf("%s is in %s", unwanted, text)
				}
			}
			saved := parse(t, "\ufeff\r\n"+strings.ReplaceAll(tt.document, "\n", "\r\n"))
			if diff := cmp.Diff(parse(t, tt.document).Tools, saved.Tools); diff != "" {
				t.Errorf("as Windows saves it (-clean +saved):\n%s", diff)
			}
		})
	}
}

func TestOperationsAreChosen(t *testing.T) {
	const document = apiHead + `paths: {/pets: {get: {tags: [a]}, post: {}}, /pets/old: {get: {}}, /petshops: {get: {tags: [a]}}}`
	for want, o := range map[string]importer.Options{
		"get_pets get_petshops": {Tags: []string{"a"}},
		"get_pets get_pets_old": {Paths: []string{"/pets"}, Methods: []string{"get"}},
		"":                      {Tags: []string{"none"}},
	} {
		doc, err := readOne(document, o)
		var names []string
		for _, def := range doc.Tools {
			names = append(names, def.Name)
		}
		if got := strings.Join(names, " "); got != want || (err != nil) != (want == "") {
			t.Errorf("%+v: got %q, %v; want %q", o, got, err, want)
		}
	}
}

func TestAReferenceBombIsRefused(t *testing.T) {
	var document strings.Builder
	document.WriteString(apiHead + `paths: {/a: {post: {requestBody: {content: {application/json: {schema: {$ref: "#/s0"}}}}}}}` + "\ns30: {type: string}\n")
	for i := range 30 {
		fmt.Fprintf(&document, "s%d: {properties: {a: {$ref: '#/s%d'}, b: {$ref: '#/s%[2]d'}, c: {$ref: '#/s%[2]d'}}}\n", i, i+1)
	}
	if _, err := readOne(document.String(), importer.Options{}); !strings.Contains(fmt.Sprint(err), "--max-schema-bytes") {
		t.Errorf("got %v", err)
	}
}
