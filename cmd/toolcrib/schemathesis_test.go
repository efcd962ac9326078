package main

import (
	"os/exec"
	"testing"

	"toolcrib/agentloop/model/modeltest"
	"toolcrib/internal/testenv"
)

// No server may reach a made-up address. So what fetches one is left out, and what makes calls gets
// a server of its own, whose tools and key nothing changes.
func TestTheAPIKeepsToItsDocument(t *testing.T) {
	const fetching, apart = "import|attach|add-encoder", "call|run|chat.*|(revoke|rotate|patch)-key"
	for name, filter := range map[string]string{
		"managing": "--exclude-operation-id-regex=^(" + fetching + "|" + apart + ")$",
		"calling":  "--include-operation-id-regex=^(" + apart + ")$",
	} {
		t.Run(name, func(t *testing.T) {
			program, key := testenv.Program(t, "schemathesis"), "a key for schemathesis"
			server := newShell(t).serve("--import", "examples/tools", "--admin-key", key,
				"--model", "m", "--model-url", modeltest.Serve(t, "chat", modeltest.Reply{Text: "Done."}).URL)
			cmd := exec.CommandContext(t.Context(), program, "run", server.url+"/openapi.json", filter, "--header", "Authorization: Bearer "+key,
				"--checks", "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance",
				"--phases", "fuzzing", "--max-examples", "50", "--seed", "1", "--suppress-health-check", "all", "--generation-database", "none")
			cmd.Dir = t.TempDir()
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}
