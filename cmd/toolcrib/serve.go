package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"runtime/debug"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"toolcrib/store"
	"toolcrib/web"
	"toolcrib/web/access"
)

const (
	defaultListen = "127.0.0.1:8750"

	inMemory = "memory" // the database URL of a server that keeps nothing
	pgvector = "pgvector"
)

type serveCommand struct {
	Listen       string   `default:"${listen}" help:"The address to serve on."`
	Data         string   `default:"${data}" placeholder:"DIR" help:"The folder for the database and the admin key (default: ${data})."`
	DatabaseURL  string   `placeholder:"URL" help:"A Postgres database with pgvector, instead of SQLite; or \"memory\", to keep nothing."`
	VectorSearch string   `default:"memory" enum:"memory,pgvector" help:"Where the nearest tools are found: memory, or pgvector, which is slower and keeps the vectors out of the server's memory."`
	AdminKey     string   `placeholder:"KEY" help:"The admin key. Without it, one is made and saved in the data folder."`
	MasterKey    string   `placeholder:"KEY" help:"Encrypts stored secrets. On SQLite, one is made and saved in the data folder; on Postgres, secrets need it."`
	Import       []string `placeholder:"PATH" sep:"none" help:"A file or folder of tools to import at start. Can be repeated."`

	Settings settings     `embed:""`
	Calls    callSettings `embed:"" group:"Calls"`
	Runs     runSettings  `embed:"" group:"Runs"`
}

func (*serveCommand) Help() string {
	return `Examples:

	toolcrib serve --import examples/tools
	toolcrib serve --database-url postgres://toolcrib@localhost/toolcrib`
}

// Validate is called by kong.
func (c *serveCommand) Validate() error {
	if c.VectorSearch == pgvector && (c.DatabaseURL == "" || c.DatabaseURL == inMemory) {
		return errors.New("--vector-search=pgvector needs Postgres: set --database-url")
	}
	return nil
}

// Run serves until ctx ends, and then lets the requests in flight finish.
func (c *serveCommand) Run(ctx context.Context, con console) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w (give --listen a free address, such as 127.0.0.1:8751)", err)
	}
	// Health checks are answered from the start, since a first download or import can be long.
	var handler atomic.Pointer[http.Handler]
	handler.Store(new(web.Starting()))
	requests, abandon := context.WithCancel(context.Background())
	defer abandon()
	server := &http.Server{
		Handler:        http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*handler.Load()).ServeHTTP(w, r) }),
		BaseContext:    func(net.Listener) context.Context { return requests },
		ReadTimeout:    access.Patience, // the gate gives an admitted body longer
		MaxHeaderBytes: 64 << 10,
		IdleTimeout:    2 * time.Minute,
	}
	defer server.Close()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return server.Serve(access.Impatient(listener.(*net.TCPListener))) })

	a, err := c.start(ctx, con)
	if err != nil {
		return err
	}
	defer a.Close()
	handler.Store(&a.handler)
	c.greet(con, a, "http://"+listener.Addr().String())

	<-ctx.Done()

	const grace = 20 * time.Second
	defer time.AfterFunc(grace, func() {
		a.Runs.Close() // first, so that the runs are left to go on, not cancelled
		abandon()
	}).Stop()
	deadline, cancel := context.WithTimeout(context.Background(), grace+5*time.Second)
	defer cancel()
	if err := server.Shutdown(deadline); err != nil {
		return fmt.Errorf("waiting for requests to finish: %w", err)
	}
	if err := group.Wait(); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (c *serveCommand) start(ctx context.Context, con console) (*app, error) {
	box, err := c.box()
	if err != nil {
		return nil, err
	}
	db, err := c.openStore(ctx)
	if err != nil {
		return nil, err
	}
	if err := c.checkMasterKey(ctx, db, box); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	a, err := c.newApp(ctx, con, db, box)
	if err != nil {
		return nil, err
	}
	first := len(a.Catalog.Snapshot().Keys()) == 0
	if err = cmp.Or(c.ensureAdmin(ctx, a.Catalog), a.offerBuiltins(ctx)); err == nil {
		err = importAll(ctx, console{con.log, con.log}, a.client(), c.Import)
	}
	if err == nil && first && c.AdminKey == "" {
		a.welcome, err = a.Sessions.Link(ctx, a.Catalog.Snapshot().Keys()[0])
	}
	if err != nil {
		return nil, errors.Join(err, a.Close())
	}
	debug.FreeOSMemory() // loading a catalog takes twice what holding it does
	a.startChores()
	return a, nil
}

func (c *serveCommand) openStore(ctx context.Context) (*store.Store, error) {
	if c.DatabaseURL == inMemory {
		return store.OpenMemory(ctx)
	}
	if c.DatabaseURL != "" {
		return store.OpenPostgres(ctx, c.DatabaseURL)
	}
	if err := os.MkdirAll(c.Data, 0o700); err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	return store.OpenSQLite(ctx, databaseFile(c.Data))
}
