package toolcall

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v7"

	"toolcrib/internal/outbound"
)

// A Webhook announces waiting calls, signed as Standard Webhooks are. It leaves out the arguments,
// which the receiver can fetch with an approver's key.
type Webhook struct {
	url    string
	secret []byte
	client *http.Client
	queue  chan Approval
}

// NewWebhook takes a secret as it is, or as "whsec_" and base64.
func NewWebhook(address, secret string) (*Webhook, error) {
	w := &Webhook{url: address, secret: []byte(secret), queue: make(chan Approval, 1000), client: outbound.Client(10 * time.Second)}
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return nil, errors.New("--approval-webhook: give a URL like https://example.com/hook")
	}
	if encoded, ok := strings.CutPrefix(secret, "whsec_"); ok {
		w.secret, err = base64.StdEncoding.DecodeString(encoded)
	}
	if err != nil || len(w.secret) == 0 {
		return nil, errors.New("the approval webhook needs a secret to sign with: set TOOLCRIB_APPROVAL_WEBHOOK_SECRET")
	}
	return w, nil
}

// Announce never blocks. A call that is not announced still waits in the list of approvals.
func (w *Webhook) Announce(a *Approval) {
	select {
	case w.queue <- *a:
	default:
		slog.Warn("the approval webhook is too far behind", "call", a.ID)
	}
}

// Run delivers announcements until ctx ends.
func (w *Webhook) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case a := <-w.queue:
			a.Arguments = nil
			body, _ := json.Marshal(map[string]any{"type": "approval.waiting", "data": a})
			if _, err := backoff.Retry(ctx, func() (any, error) { return nil, w.post(ctx, a.ID, body) }, backoff.WithMaxTries(5)); err != nil {
				slog.Warn("the approval webhook failed", "call", a.ID, "error", backoff.LastError(err))
			}
		}
	}
}

func (w *Webhook) post(ctx context.Context, id string, body []byte) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, w.url, bytes.NewReader(body))
	if err != nil {
		return errors.Unwrap(err) // without the URL, which may be a secret
	}
	now := strconv.FormatInt(time.Now().Unix(), 10)
	mac := hmac.New(sha256.New, w.secret)
	fmt.Fprintf(mac, "%s.%s.%s", id, now, body)
	req.Header = http.Header{
		"Content-Type": {"application/json"}, "Webhook-Id": {id}, "Webhook-Timestamp": {now},
		"Webhook-Signature": {"v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))},
	}
	resp, err := w.client.Do(req)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer resp.Body.Close()
	if resp.StatusCode >= http.StatusMultipleChoices {
		return errors.New(outbound.Status(resp.StatusCode))
	}
	return nil
}
