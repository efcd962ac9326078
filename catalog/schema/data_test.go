package schema

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"toolcrib/catalog/schema/tree"
	"toolcrib/internal/testenv"
)

var maxDataBytes = math.MaxInt

// readData returns the top-level values of the files in a data set.
func readData(t testing.TB, set, glob string) []*tree.Node {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(testenv.Data(t, set), glob))
	var all []*tree.Node
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if len(data) > maxDataBytes {
			continue
		}
		values, err := tree.ParseAll(data, tree.Unlimited)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, values...)
	}
	if len(all) == 0 {
		t.Fatalf("%s has no %s", set, glob)
	}
	return all
}

// schemasIn returns the argument schemas anywhere in the values.
func schemasIn(values ...*tree.Node) (found []string) {
	for _, n := range values {
		found = append(found, schemasIn(n.Items...)...)
		for _, m := range n.Members {
			if m.Key == "parameters" || m.Key == "inputSchema" || m.Key == "input_schema" {
				found = append(found, string(m.Value.JSON()))
			} else {
				found = append(found, schemasIn(m.Value)...)
			}
		}
	}
	return found
}

func TestRealSchemasSuitEveryProvider(t *testing.T) {
	for _, raw := range schemasIn(readData(t, "inputs/toollists", "*.json")...) {
		out, _ := normalized(t, raw)
		checkNormal(t, out)
	}
	// Schemas that differ only in their words take the same path, so one of each outline is checked.
	seen := map[string]bool{}
	for _, tool := range readData(t, "routing", "*/tools.jsonl") {
		outline := map[string]bool{}
		walk(tool.Get("parameters"), func(s *tree.Node) {
			for _, m := range s.Members {
				outline[m.Key+" "+s.Get("type").Str()] = true
			}
			for _, p := range s.Get("properties").Fields() {
				if !portable(p.Key) {
					outline[p.Key] = true
				}
			}
		})
		key, _ := json.Marshal(outline)
		if !seen[string(key)] {
			seen[string(key)] = true
			out, _ := normalized(t, string(tool.Get("parameters").JSON()))
			checkNormal(t, out)
		}
	}
}

func TestValidSchemasKeepTheirMeaning(t *testing.T) {
	for dir, draft := range map[string]string{"draft2020-12": "", "draft7": "http://json-schema.org/draft-07/schema#"} {
		checked := 0
		for _, file := range readData(t, "inputs/jsonschema-suite/"+dir, "*.json") {
			for _, group := range file.Items {
				s, name := group.Get("schema"), group.Get("description").Str()
				if strings.Contains(s.Get("$schema").Str(), "localhost") {
					continue // a custom metaschema
				}
				if draft != "" && s.Is(tree.Object) {
					s.Set("$schema", tree.NewString(draft))
				}
				out, err := NormalizeOutput(s.JSON(), Limits{})
				if err != nil {
					if text := err.Error(); !strings.Contains(text, "outside the schema") && !strings.Contains(text, "several possible") {
						t.Errorf("%s: %v", name, err)
					}
					t.Logf("%s: refused by design: %s", dir, name)
					continue
				}
				validator := mustCompile(t, out)
				for _, c := range group.Get("tests").Items {
					checked++
					about := c.Get("description").Str()
					// These cases expect a format to go unchecked, and here all but the idn ones are asserted.
					valid := c.Get("valid").True() && (!strings.Contains(about, "only an annotation") || strings.Contains(about, "idn-"))
					if faults := validator.Check(c.Get("data")); (faults == nil) != valid {
						t.Errorf("%s: %s: got %v from %s", name, about, faults, out)
					}
				}
			}
		}
		t.Logf("%s: %d cases", dir, checked)
	}
}

func BenchmarkRealSchemas(b *testing.B) {
	var all [][]byte
	for _, raw := range schemasIn(readData(b, "routing", "scale/tools.jsonl")...) {
		all = append(all, []byte(raw))
	}
	run := func(name string, f func([]byte)) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				f(all[i%len(all)])
			}
		})
	}
	run("Normalize", func(raw []byte) { _, _, _ = Normalize(raw, Limits{}) })
	run("Parameters", func(raw []byte) { Parameters(raw) })
	run("Declare", func(raw []byte) { OpenAI.Declare(Tool{Name: "t", Parameters: raw}) })
}
