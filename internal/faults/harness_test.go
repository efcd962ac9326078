//go:build unix

package faults

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"toolcrib/internal/testenv"
	"toolcrib/router/encoder/encodertest"
)

const (
	adminKey  = "the-tests-own-admin-key"
	masterKey = "the-tests-own-master-key"
)

var binary string

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "32") // they mostly wait; the command line can still override it
	dir, err := os.MkdirTemp("", "toolcrib-faults")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "toolcrib")
	build := exec.CommandContext(context.Background(), "go", "build", "-race=false", "-o", binary, "toolcrib/cmd/toolcrib")
	if out, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	m.Run()
}

// A site is the settings that its servers share, and so their database.
type site struct {
	t        *testing.T
	data     string
	postgres string // the database's URL; empty on SQLite
	env      []string
}

// onSQLite returns a site with an empty data folder.
func onSQLite(t *testing.T) *site {
	encodertest.Open(t) // skip without the model
	s := &site{t: t, data: t.TempDir()}
	s.env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "TOOLCRIB_") }),
		"TOOLCRIB_DATA="+s.data, "TOOLCRIB_ADMIN_KEY="+adminKey)
	return s
}

// onPostgres returns a site with the database at a URL.
func onPostgres(t *testing.T, url string) *site {
	s := onSQLite(t)
	s.postgres = url
	s.env = append(s.env, "TOOLCRIB_DATABASE_URL="+url, "TOOLCRIB_MASTER_KEY="+masterKey)
	return s
}

// onBoth runs a test on an empty database of each kind.
func onBoth(t *testing.T, test func(*testing.T, *site)) {
	t.Run("sqlite", func(t *testing.T) { test(t, onSQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, onPostgres(t, testenv.Postgres(t))) })
}

// command is killed when the test ends.
func (s *site) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), binary, args...)
	cmd.Dir, cmd.Env = testenv.Root(), s.env
	return cmd
}

// A server is one process of a site.
type server struct {
	t       *testing.T
	process *os.Process
	wait    func() error
	url     string
}

// launch returns a server once it is ready, or else what it logged before it exited.
func (s *site) launch(args ...string) (*server, error) {
	cmd := s.command(append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)
	var log bytes.Buffer
	cmd.Stderr = io.MultiWriter(&log, s.t.Output())
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	greeting, err := bufio.NewReader(out).ReadString('\n')
	wait := sync.OnceValue(cmd.Wait)
	s.t.Cleanup(func() { _ = wait() })
	if err != nil {
		return nil, fmt.Errorf("%w: %s", wait(), &log)
	}
	return &server{s.t, cmd.Process, wait, regexp.MustCompile(`http://\S+`).FindString(greeting)}, nil
}

// serve is launch for a server that should start.
func (s *site) serve(args ...string) *server {
	s.t.Helper()
	srv, err := s.launch(args...)
	if err != nil {
		s.t.Fatal(err)
	}
	return srv
}

// kill is kill -9.
func (s *server) kill() {
	_ = s.process.Kill()
	_ = s.wait()
}

func (s *server) stop() {
	s.t.Helper()
	if err := errors.Join(s.process.Signal(syscall.SIGTERM), s.wait()); err != nil {
		s.t.Fatal(err)
	}
}

// A reply has status 0, and the error as its body, if no whole answer came.
type reply struct {
	status int
	header http.Header
	body   string
}

// get returns the value at a path of keys and indexes in the body, or nil.
func (r reply) get(path ...any) (value any) {
	_ = json.Unmarshal([]byte(r.body), &value)
	for _, step := range path {
		switch step := step.(type) {
		case string:
			object, _ := value.(map[string]any)
			value = object[step]
		case int:
			list, _ := value.([]any)
			if value = nil; step < len(list) {
				value = list[step]
			}
		}
	}
	return value
}

// text is get for a string.
func (r reply) text(path ...any) string {
	text, _ := r.get(path...).(string)
	return text
}

var client = &http.Client{Timeout: time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 256}}

// send makes a request such as "POST /v1/select" with a key. Headers come in pairs.
func (s *server) send(key, request, body string, headers ...string) reply {
	method, path, _ := strings.Cut(request, " ")
	req, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		panic(err)
	}
	req.Header.Set("Authorization", "Bearer "+key)
	for pair := range slices.Chunk(headers, 2) {
		req.Header.Set(pair[0], pair[1])
	}
	resp, err := client.Do(req)
	if err != nil {
		return reply{body: err.Error()}
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	if err != nil {
		return reply{body: err.Error()}
	}
	return reply{resp.StatusCode, resp.Header, string(text)}
}

// must makes a request that should succeed, as the admin.
func (s *server) must(request, body string, headers ...string) reply {
	s.t.Helper()
	r := s.send(adminKey, request, body, headers...)
	if r.status/100 != 2 {
		s.t.Fatalf("%s: %d %s", request, r.status, r.body)
	}
	return r
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	start := time.Now()
	for !holds() {
		if time.Since(start) > time.Minute {
			t.Fatalf("still waiting until %s", what)
		}
		time.Sleep(5 * time.Millisecond)
	}
}
