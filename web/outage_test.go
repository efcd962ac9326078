package web_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"toolcrib/catalog"
	"toolcrib/router"
	"toolcrib/router/encoder"
	"toolcrib/router/encoder/encodertest"
	"toolcrib/store"
	"toolcrib/store/storetest"
	"toolcrib/toolcall"
	"toolcrib/toolcall/events"
	"toolcrib/web"
	"toolcrib/web/api"
)

type losable struct {
	*store.Store
	lost bool
}

func (l *losable) KeyChanges(ctx context.Context, since int64) (*catalog.Change, error) {
	if l.lost {
		return nil, errors.New("no database")
	}
	return l.Store.KeyChanges(ctx, since)
}

func TestWithoutItsDatabaseAServerSelectsForThirtySeconds(t *testing.T) {
	model := encodertest.Open(t)
	synctest.Test(t, func(t *testing.T) {
		db := &losable{Store: storetest.Memory(t)}
		rt := router.New(func(context.Context, *catalog.Encoder, string) (encoder.Encoder, error) { return model, nil }, db, router.Options{})
		cat := storetest.Catalog(t, db, rt)
		if err := cat.EnsureAdmin(t.Context(), "secret", true); err != nil {
			t.Fatal(err)
		}
		calls := toolcall.New(toolcall.Options{Events: events.NewLog(db)})
		admin := caller{t, web.Handler(api.Services{Catalog: cat, Router: rt, Calls: calls}), "secret"}
		after := func(d time.Duration) {
			time.Sleep(d)
			_ = cat.RefreshKeys(t.Context())
		}
		serves := func() {
			t.Helper()
			admin.do(200, "GET /readyz", "")
			admin.do(200, "POST /v1/select", `{"query": "snow"}`)
		}

		after(0)
		db.lost = true
		after(30 * time.Second)
		serves()
		admin.as("perhaps-a-new-key").do(503, "GET /v1/tools", "")

		after(time.Millisecond)
		admin.do(200, "GET /healthz", "")
		for _, request := range []string{"GET /readyz", "POST /v1/select", "POST /mcp", "POST /v1/chat/completions", "GET /tools", "POST /sign-in"} {
			method, path, _ := strings.Cut(request, " ")
			req, got := httptest.NewRequest(method, path, nil), httptest.NewRecorder()
			req.Header.Set("Authorization", "Bearer secret")
			admin.handler.ServeHTTP(got, req)
			if got.Code != http.StatusServiceUnavailable || got.Header().Get("Retry-After") == "" || !strings.Contains(got.Body.String(), "no database") {
				t.Errorf("%s: %d %.300s", request, got.Code, got.Body)
			}
		}

		db.lost = false
		after(0)
		serves()
		admin.do(200, "GET /metrics", "").has(`toolcrib_refusals_total{reason="no_database"} 5`)
	})
}
