//go:build unix

package faults

import (
	"bytes"
	"net"
	"net/url"
	"sync/atomic"
	"testing"
)

// A databaseProxy stands between a server and Postgres, and can lose what they say without a word.
type databaseProxy struct {
	url      string
	dark     atomic.Bool  // a connection that carries anything meanwhile is lost for good
	listens  atomic.Int64 // counts the connections that have asked for notifications
	deafened atomic.Int64 // so many of those are lost
}

func newDatabaseProxy(t *testing.T, database string) *databaseProxy {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	failOn(t, err)
	t.Cleanup(func() { listener.Close() })
	address, err := url.Parse(database)
	failOn(t, err)
	postgres := address.Host
	address.Host, address.RawQuery = listener.Addr().String(), "sslmode=disable&connect_timeout=2"
	p := &databaseProxy{url: address.String()}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := new(net.Dialer).DialContext(t.Context(), "tcp", postgres)
			if err != nil {
				near.Close()
				continue
			}
			c := &proxied{databaseProxy: p}
			go c.carry(near, far)
			go c.carry(far, near)
		}
	}()
	return p
}

type proxied struct {
	*databaseProxy
	lost     atomic.Bool
	listener atomic.Int64 // its number among those that listen
}

func (c *proxied) carry(from, to net.Conn) {
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		if c.listener.Load() == 0 && bytes.Contains(buffer[:n], []byte("LISTEN toolcrib")) {
			c.listener.Store(c.listens.Add(1))
		}
		if number := c.listener.Load(); c.dark.Load() || number > 0 && number <= c.deafened.Load() {
			c.lost.Store(true)
		}
		if !c.lost.Load() {
			_, _ = to.Write(buffer[:n])
		}
		if err != nil {
			if from.Close(); !c.lost.Load() {
				to.Close()
			}
			return
		}
	}
}
