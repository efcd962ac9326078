package access

import (
	"net"
	"time"
)

// Impatient returns a listener whose connections fail once a client stops taking what it is sent.
func Impatient(l *net.TCPListener) net.Listener { return listener{l} }

type listener struct{ *net.TCPListener }

func (l listener) Accept() (net.Conn, error) {
	c, err := l.AcceptTCP()
	if err != nil {
		return nil, err
	}
	return connection{c}, nil
}

type connection struct{ *net.TCPConn }

func (c connection) Write(p []byte) (written int, err error) {
	for written < len(p) && err == nil {
		_ = c.SetWriteDeadline(time.Now().Add(Patience))
		var n int
		n, err = c.TCPConn.Write(p[written:min(written+piece, len(p))])
		written += n
	}
	return written, err
}
