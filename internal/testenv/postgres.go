package testenv

import (
	"context"
	"crypto/rand"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Postgres returns the URL of an empty database that is dropped when the test ends.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv("TOOLCRIB_TEST_DATABASE_URL")
	if server == "" {
		Missing(t, "needs Postgres with pgvector: set TOOLCRIB_TEST_DATABASE_URL to a superuser's URL")
	}
	database, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	name := "test_" + strings.ToLower(rand.Text())
	Exec(t, server, "CREATE DATABASE "+name)
	t.Cleanup(func() { Exec(t, server, "DROP DATABASE "+name+" WITH (FORCE)") })
	database.Path = name
	return database.String()
}

// Exec runs SQL in a Postgres database. It also works during a test's cleanup.
func Exec(t testing.TB, url, sql string) {
	t.Helper()
	ctx := context.WithoutCancel(t.Context())
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, sql); err != nil {
		t.Fatal(err)
	}
}

// A Cluster is a Postgres server of one test's own, which waits for the disk as a real one does.
type Cluster struct {
	URL string

	t         testing.TB
	dir, port string
}

// StartCluster returns a running cluster that is removed when the test ends.
func StartCluster(t testing.TB) *Cluster {
	t.Helper()
	free, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer free.Close()
	c := &Cluster{URL: "postgres://postgres@" + free.Addr().String() + "/postgres", t: t}
	_, c.port, _ = net.SplitHostPort(free.Addr().String())
	// Its user may be another, who cannot enter the test's own folder.
	c.dir = filepath.Join(os.TempDir(), "toolcrib-cluster-"+rand.Text())
	t.Cleanup(func() { os.RemoveAll(c.dir) })
	c.must("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	t.Cleanup(func() { _, _ = c.run("pg_ctl", "-m", "immediate", "stop") })
	free.Close()
	c.Start()
	return c
}

// Start returns once the cluster takes connections.
func (c *Cluster) Start() {
	c.t.Helper()
	c.must("pg_ctl", "-l", filepath.Join(c.dir, "log"), "start", "-o", "-p "+c.port+" -k '' -c listen_addresses=127.0.0.1")
}

// Stop stops the cluster in one of pg_ctl's modes: "fast", or "immediate", which is a crash.
func (c *Cluster) Stop(mode string) {
	c.t.Helper()
	c.must("pg_ctl", "-m", mode, "stop")
}

func (c *Cluster) must(program string, args ...string) {
	c.t.Helper()
	if out, err := c.run(program, args...); err != nil {
		c.t.Fatalf("%s: %v\n%s", program, err, out)
	}
}

func (c *Cluster) run(program string, args ...string) ([]byte, error) {
	args = append([]string{Program(c.t, program), "-D", c.dir}, args...)
	if os.Getuid() == 0 { // Postgres refuses to run as root
		args = append([]string{Program(c.t, "runuser"), "-u", "nobody", "--"}, args...)
	}
	cmd := exec.CommandContext(context.WithoutCancel(c.t.Context()), args[0], args[1:]...)
	cmd.Dir = os.TempDir()
	return cmd.CombinedOutput()
}
