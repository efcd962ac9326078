package mcpcall_test

import (
	"strings"
	"testing"

	"toolcrib/toolcall/executor"
)

func TestAChildGetsOnlyItsOwnVariables(t *testing.T) {
	t.Setenv("TOOLCRIB_MASTER_KEY", "ours")
	reply := start(t, childEntry("server")).reply("self", `{}`)
	contains(t, string(reply.Body), "API_KEY=sk-of-the-child")
	equal(t, false, strings.Contains(string(reply.Body), "TOOLCRIB"))
	equal(t, []string{"sk-of-the-child"}, reply.Secrets)
}

func TestADeadChildIsRestarted(t *testing.T) {
	t.Parallel()
	f := start(t, childEntry("server"))
	f.fails(t.Context(), "die", executor.Interrupted)
	eventually(t, "a restart", func() bool { h := f.Health("up"); return h.Healthy && h.Restarts == 1 })
	f.reply("echo", `{}`)
}

func TestHealthSaysWhyAChildDoesNotStart(t *testing.T) {
	t.Parallel()
	for want, entry := range map[string]map[string]any{
		"exit status 3: bad key [redacted]": childEntry("broken"),
		"executable file not found":         {"command": "toolcrib-no-such-program"},
	} {
		f := start(t, entry)
		contains(t, f.Health("up").Error, want)
		f.fails(t.Context(), "echo", executor.Unsent)
	}
}
