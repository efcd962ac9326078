//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"toolcrib/internal/testenv"
	"toolcrib/router/encoder/encodertest"
)

const petsAPI = `openapi: 3.1.0
paths:
  /pets:
    post:
      operationId: addPet
      summary: Add a pet.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "parts/pet.yaml"}}}}
`

func TestAnAdminsWeek(t *testing.T) {
	s := newShell(t)
	s.serve()
	folder := filepath.Dir(s.file("pets.YAML", petsAPI))
	deliver := func(pet string) string {
		_ = os.Mkdir(filepath.Join(folder, "parts"), 0o700)
		if err := os.WriteFile(filepath.Join(folder, "parts", "pet.yaml"), []byte(pet), 0o600); err != nil {
			t.Fatal(err)
		}
		return s.run("import", folder, "--base-url", "http://127.0.0.1:1")
	}
	contains(t, deliver("{type: object, properties: {name: {type: string}}}"), "pets: 1 added")
	contains(t, deliver("{type: object, properties: {name: {type: string}}, required: [name]}"), "1 held", "`name` is now required")
	contains(t, s.run("tools", "diff", "addPet"), "(breaking)", "+++ addPet@2")
	contains(t, s.run("tools", "publish", "addPet"), "version 2")
	contains(t, s.run("tools", "rollback", "addPet", "1"), "version 1")

	edited := s.file("edit.json", "\ufeff"+strings.Replace(s.run("tools", "show", "addPet"), "Add a pet.", "Adopt.", 1))
	contains(t, s.run("tools", "edit", "addPet", edited, "--note", "shorter"), "addPet@3 is current")
	contains(t, s.fail("tools", "edit", "addPet", edited), "at version 3, not 1")
	contains(t, s.run("tools", "history", "addPet"), "superseded", "shorter")
	contains(t, s.run("lint"), "addPet: advice")

	contains(t, s.run("tools", "add", s.file("t.json", `{"name":"secret_plans"}`)), "active")
	contains(t, s.run("toolsets", "create", "vets", "--namespace", "pets", "--pin-version", "addPet=2"), "holds 1 tool")
	secret := strings.TrimSpace(s.run("keys", "create", "clinic", "--toolset", "vets", "--expires-in", "1h"))
	id := regexp.MustCompile(`(key_\w+) +clinic`).FindStringSubmatch(s.run("keys"))[1]
	if seen := s.run("keys", "tools", id); seen != s.run("tools", "--key", secret) || !strings.Contains(seen, "addPet  2") || strings.Contains(seen, "plans") {
		t.Errorf("the key sees:\n%s", seen)
	}
	s.run("keys", "revoke", id)
	contains(t, s.fail("select", "a dog", "--key", secret), "revoked")
	contains(t, s.run("audit"), "key.revoke", "tool.hold")

	export := s.run("export")
	t.Run("moving to Postgres", func(t *testing.T) {
		s.t, s.env = t, append(s.env, "TOOLCRIB_DATABASE_URL="+testenv.Postgres(t))
		s.serve("--import", s.file("catalog.json", export))
		if moved := s.run("export"); moved != export {
			t.Errorf("got:\n%s\nwant:\n%s", moved, export)
		}
	})
}

func TestChecksCanFailABuild(t *testing.T) {
	s := newShell(t)
	s.serve("--import", s.file("t.yaml", "[{name: get_weather}, {name: play_music}]"))
	s.run("checks", "add", "the usual, please", "get_weather", "-k1")
	s.run("checks", "add", "the usual, please", "play_music", "-k1")
	contains(t, s.fail("eval", "--checks", "--tools", s.file("catalog.json", s.run("export"))), "1 of 2", "it ranks 2 of 2")

	cases := s.file("q.jsonl", `{"query":"the usual","tools":["absent"]}`)
	contains(t, s.fail("eval", "--queries", cases, "--min-recall", "0.5"), "below --min-recall")
	contains(t, s.fail("eval", "--queries", cases, "--train", cases), "absent")
}

func TestTheDatabaseNamesTheEncoderUntilTheSettingsChange(t *testing.T) {
	s := newShell(t)
	endpoint := encodertest.Endpoint(t, "secret", 2)
	server := s.serve("--import", s.file("t.yaml", "name: get_weather"))
	s.run("encoders", "add", "remote", "--endpoint", endpoint.URL, "--endpoint-key", "secret")
	contains(t, s.run("encoders", "switch", "remote"), "Switched from all-MiniLM-L6-v2 to remote")
	server.stop(t)

	server = s.serve()
	contains(t, strings.Join(strings.Fields(s.run("encoders")), " "), "remote true")
	server.stop(t)
	contains(t, s.fail("serve", "--listen", "127.0.0.1:0", "--master-key", "another"), "master key")

	s.serve("--embedding-url", endpoint.URL, "--embedding-model", "second", "--embedding-key", "secret")
	contains(t, strings.Join(strings.Fields(s.run("encoders")), " "), "second true")
}
