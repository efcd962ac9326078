package importer_test

import (
	"testing"

	"toolcrib/catalog/importer"
	"toolcrib/catalog/schema"
	"toolcrib/internal/testenv"
)

// checkTools checks what must hold for the tools of any OpenAPI document.
func checkTools(t *testing.T, doc importer.Document) {
	t.Helper()
	names := map[string]bool{}
	for _, def := range doc.Tools {
		if names[def.Name] || def.Name == "" {
			t.Errorf("the name %q is empty or repeats", def.Name)
		}
		names[def.Name] = true
		if _, _, err := schema.Normalize(def.Parameters, schema.Limits{}); err != nil {
			t.Errorf("%s: %v", def.Name, err)
		}
		if out, err := schema.NormalizeOutput(def.OutputSchema, schema.Limits{}); err != nil || len(out) > 16<<10 {
			t.Errorf("%s: an output schema of %d bytes: %v", def.Name, len(out), err)
		}
	}
}

func TestRealAPIsGoInWhole(t *testing.T) {
	for file, want := range map[string]int{
		"docker-engine.yaml": 108, "gitea.json": 160, "kubernetes-apps-v1.json": 77, "twilio-api-v2010.json": 197,
		"asana.yaml": 247, "stripe-2022.yaml": 482, "petstore3.yaml": 19, "star-trek.json": 120,
		"parameter-styles.json": 25, "notion.json": 24, "schema-circular.json": 3,
	} {
		t.Run(file, func(t *testing.T) {
			text := read(t, testenv.Data(t, "inputs/openapi/"+file))
			if len(text) > maxDataBytes {
				t.Skip("too slow under the race detector")
			}
			doc := parse(t, text)
			if len(doc.Tools) != want || doc.Skipped != nil {
				t.Errorf("got %d tools, skipping %v; want %d", len(doc.Tools), doc.Skipped, want)
			}
			checkTools(t, doc)
		})
	}
}

func BenchmarkStripe(b *testing.B) {
	files := []importer.File{{Data: []byte(read(b, testenv.Data(b, "inputs/openapi/stripe-2022.yaml")))}}
	for b.Loop() {
		if _, _, err := importer.Read(files, importer.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
