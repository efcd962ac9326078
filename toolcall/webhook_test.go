package toolcall_test

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"toolcrib/store/storetest"
	"toolcrib/toolcall"
)

func TestTheWebhookIsSigned(t *testing.T) {
	heard := make(chan string)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mac := hmac.New(sha256.New, []byte("secret"))
		fmt.Fprintf(mac, "%s.%s.%s", r.Header.Get("Webhook-Id"), r.Header.Get("Webhook-Timestamp"), body)
		equal(t, "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)), r.Header.Get("Webhook-Signature"))
		heard <- string(body)
	}))
	defer receiver.Close()
	webhook, err := toolcall.NewWebhook(receiver.URL, "whsec_c2VjcmV0")
	check(t, err)
	go webhook.Run(t.Context())
	f := open(t, storetest.Memory(t))
	f.Waiting = webhook.Announce
	f.define("GET /", `{"approval":"always"}`)
	id := f.call(do(`{"n":1}`)).ID
	if body := <-heard; !strings.Contains(body, id) || strings.Contains(body, "arguments") {
		t.Errorf("got %s", body)
	}
}

func TestAFailingWebhookIsLoggedWithoutItsURL(t *testing.T) {
	_, err := toolcall.NewWebhook("example.com/hook", "secret")
	equal(t, "--approval-webhook: give a URL like https://example.com/hook", fmt.Sprint(err))

	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Connection", "close") // an idle connection would keep the bubble's clock still
		if equal(t, "/hush", r.URL.Path); r.URL.Path == "/hush" {
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		}
	}))
	defer receiver.Close()
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	synctest.Test(t, func(t *testing.T) {
		webhook, err := toolcall.NewWebhook(receiver.URL+"/hush", "secret")
		check(t, err)
		webhook.Announce(&toolcall.Approval{ID: "call_1"})
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		webhook.Run(ctx)
	})
	equal(t, true, strings.HasSuffix(log.String(), `call=call_1 error="307 Temporary Redirect"`+"\n"))
}
