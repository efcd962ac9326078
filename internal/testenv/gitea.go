package testenv

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// GiteaUser is the admin whose token [Gitea] returns.
const GiteaUser = "tester"

const giteaSettings = `[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %d
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Warn
`

// Gitea starts an empty Gitea on loopback, and stops it when the test ends. It returns its origin,
// which serves /swagger.v1.json and /api/v1, and a bearer token that may do anything.
func Gitea(t testing.TB) (baseURL, token string) {
	t.Helper()
	program := Program(t, "gitea")
	dir, err := os.MkdirTemp("", "gitea") //nolint:usetesting // another user could not enter t.TempDir
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	baseURL = "http://" + listener.Addr().String()
	settings := filepath.Join(dir, "app.ini")
	must(t, os.WriteFile(settings, fmt.Appendf(nil, giteaSettings, listener.Addr().(*net.TCPAddr).Port), 0o600))

	user := unprivileged(t, dir, settings)
	var log bytes.Buffer
	command := func(args ...string) *exec.Cmd {
		cmd := exec.Command(program, append([]string{"--work-path", dir, "--config", settings}, args...)...)
		cmd.Env = []string{"HOME=" + dir, "USER=gitea", "PATH=" + os.Getenv("PATH")}
		cmd.Dir, cmd.Stderr, cmd.SysProcAttr, cmd.WaitDelay = dir, &log, user, time.Second
		return cmd
	}
	run := func(args ...string) string {
		out, err := command(args...).Output()
		if err != nil {
			t.Fatalf("gitea %s: %v\n%s%s", args[0], err, out, &log)
		}
		return strings.TrimSpace(string(out))
	}
	run("migrate")
	run("admin", "user", "create", "--admin", "--username", GiteaUser, "--password", rand.Text(), "--email", "tester@example.com", "--must-change-password=false")
	token = run("admin", "user", "generate-access-token", "--username", GiteaUser, "--scopes", "all", "--raw")

	listener.Close()
	start(t, command("web"), baseURL+"/api/healthz")
	return baseURL, token
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
