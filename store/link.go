package store

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	heartbeat = time.Second     // how often a quiet Postgres is asked if it is there
	patience  = 2 * time.Second // for its answer
)

var errSilent = errors.New("it has stopped answering")

// A link keeps one connection to Postgres, to hear of writes and to notice when Postgres falls
// silent. A statement may rightly take long, so no deadline could tell; the link ends those that
// wait in vain by closing their sockets.
type link struct {
	config  *pgx.ConnConfig
	stop    context.CancelFunc
	running sync.WaitGroup

	changed atomic.Pointer[chan struct{}]
	silent  atomic.Bool
	sockets sync.Map // the open ones that dial made, as keys
}

func newLink(config *pgx.ConnConfig) *link {
	ctx, stop := context.WithCancel(context.Background())
	l := &link{config: config, stop: stop}
	l.changed.Store(new(make(chan struct{})))
	l.running.Go(func() { l.run(ctx) })
	return l
}

// Changed returns a channel that is closed when any server next writes to the catalog or to
// feedback. Word can get lost, and on SQLite there is none, so callers must poll as well.
func (s *Store) Changed() <-chan struct{} {
	if s.link == nil {
		return nil
	}
	return *s.link.changed.Load()
}

// announce is the step that closes every server's [Store.Changed], once its transaction commits.
func (s *Store) announce(ctx context.Context, tx *sql.Tx) error {
	if s.link == nil {
		return nil
	}
	return exec(`NOTIFY toolcrib`)(ctx, tx)
}

func (l *link) run(ctx context.Context) {
	for ctx.Err() == nil {
		start := time.Now()
		conn, err := pgx.ConnectConfig(ctx, l.config)
		l.silent.Store(err != nil && time.Since(start) >= l.config.ConnectTimeout)
		if err == nil || l.silent.Load() {
			l.closeQuiet() // whatever became of the last connection may have become of them
		}
		if err == nil {
			if err := l.listen(ctx, conn); ctx.Err() == nil {
				slog.Warn("lost a connection to Postgres, and will make another", "error", err)
			}
			_ = conn.Close(ctx)
		}
		select {
		case <-ctx.Done():
		case <-time.After(time.Until(start.Add(heartbeat / 4))):
		}
	}
}

// listen passes on notifications until the connection fails. Asking again is the heartbeat.
func (l *link) listen(ctx context.Context, conn *pgx.Conn) error {
	for {
		asking, cancel := context.WithTimeout(ctx, patience)
		_, err := conn.Exec(asking, `LISTEN toolcrib`)
		if cancel(); err != nil {
			return err
		}
		beat, cancel := context.WithTimeout(ctx, heartbeat)
		for err == nil {
			if _, err = conn.WaitForNotification(beat); err == nil {
				close(*l.changed.Swap(new(make(chan struct{}))))
			}
		}
		if cancel(); conn.IsClosed() {
			return err
		}
	}
}

// dial is for all the other connections. It fails at once while Postgres is silent.
func (l *link) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if l.silent.Load() {
		return nil, errSilent
	}
	conn, err := l.config.DialFunc(ctx, network, address)
	if err != nil {
		return nil, err
	}
	s := &socket{Conn: conn, link: l}
	s.heard.Store(new(time.Now()))
	l.sockets.Store(s, nil)
	return s, nil
}

func (l *link) closeQuiet() {
	for key := range l.sockets.Range {
		if s := key.(*socket); l.silent.Load() || time.Since(*s.heard.Load()) >= patience {
			s.Close()
		}
	}
}

func (l *link) close() {
	l.stop()
	l.running.Wait()
}

type socket struct {
	net.Conn
	link  *link
	heard atomic.Pointer[time.Time]
}

func (s *socket) Read(p []byte) (int, error) {
	n, err := s.Conn.Read(p)
	s.heard.Store(new(time.Now()))
	return n, err
}

func (s *socket) Close() error {
	s.link.sockets.Delete(s)
	return s.Conn.Close()
}
