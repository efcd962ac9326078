//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"toolcrib/internal/testenv"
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
