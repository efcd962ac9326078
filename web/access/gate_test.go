package access

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"

	"toolcrib/catalog"
)

func BenchmarkAdmit(b *testing.B) {
	gate := NewGate(nil, 8<<20, 64<<20)
	c, _ := gin.CreateTestContext(httptest.NewRecorder())
	const body = `{"query": "the customer wants their money back"}`
	request := httptest.NewRequestWithContext(WithKey(b.Context(), catalog.ServerKey), http.MethodPost, "/", strings.NewReader(body))
	for b.Loop() {
		c.Request, request.Body = request, io.NopCloser(strings.NewReader(body))
		ticket, err := gate.Admit(c, false)
		if ticket.Release(); err != nil {
			b.Fatal(err)
		}
	}
}
