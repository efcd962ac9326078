package access

import (
	"cmp"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/gin-gonic/gin"

	"toolcrib/web/problem"
)

// Patience is how long a client has to send its headers, and to send or take each piece of a body.
const Patience = 10 * time.Second

const (
	piece     = 256 << 10
	smallBody = 16 << 10 // is not counted, so that no amount of large ones can keep it out
)

// readBody puts a request's body in memory. One of a declared length is refused before it is read.
func (t *Ticket) readBody(c *gin.Context, most limit) error {
	declared, g := c.Request.ContentLength, t.gate
	controller := http.NewResponseController(c.Writer)
	var pieces net.Buffers // which lets go of each as it is read
	for read := int64(0); ; {
		size := max(declared, read)
		if size > most.bytes {
			return g.refuse("too_large", most.exceeded())
		}
		if more := size - t.held[g.bytes]; size > smallBody && more > 0 {
			if _, err := t.take(g.bytes, more); err != nil {
				return err
			}
		}
		if read == declared {
			break
		}
		_ = controller.SetReadDeadline(time.Now().Add(Patience))
		next, err := io.ReadAll(io.LimitReader(c.Request.Body, min(piece, cmp.Or(read, smallBody))))
		if errors.Is(err, os.ErrDeadlineExceeded) {
			return g.refuse("too_slow", problem.New(http.StatusRequestTimeout, "the body came too slowly"))
		} else if err != nil {
			return problem.New(http.StatusBadRequest, "the body did not arrive whole")
		}
		if pieces, read = append(pieces, next), read+int64(len(next)); len(next) == 0 {
			break
		}
	}
	_ = controller.SetReadDeadline(time.Time{})
	c.Request.Body = io.NopCloser(&pieces)
	return nil
}
