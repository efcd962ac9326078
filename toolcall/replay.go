package toolcall

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
	"toolcrib/internal/seal"
)

// identify returns a call's id, which is the same for every repeat of it, and the idempotency key
// to send upstream, which no other caller's can equal.
func identify(key *catalog.Key, req *Request) (id, upstream string) {
	switch {
	case req.Run != nil:
		upstream = fmt.Sprintf("%s:%d:%d", req.Run.ID, req.Run.Turn, req.Run.Index)
	case req.IdempotencyKey != "" && !req.DryRun:
		upstream = key.ID + ":" + req.IdempotencyKey
	default:
		id = "call_" + strings.ToLower(rand.Text())
		return id, id
	}
	return "call_" + catalog.ETag(upstream), upstream
}

var errInFlight = catalog.Conflict.Errorf("a call with this Idempotency-Key is in flight: ask again shortly")

// replay returns what came of an earlier request with the same id, or nil if there was none.
func (c *call) replay(ctx context.Context) (*Result, error) {
	earlier, err := c.load(ctx, c.Result.ID)
	if earlier != nil && !earlier.stored.Final() {
		err = cmp.Or(err, c.Run.held(ctx)) // or the call may be a later server's, and still going on
	}
	switch {
	case earlier == nil || err != nil:
		return nil, err
	case earlier.digest() != c.digest():
		return nil, catalog.FieldErrorf("Idempotency-Key", "it was used for another call: use a new one for each")
	case c.Run != nil && c.Run.Ending && !earlier.stored.Final() && earlier.stored != Running:
		if err := earlier.conclude(ctx, func(context.Context) error { return Denied.Errorf("its run has ended") }); errors.Is(err, ErrTaken) {
			return c.replay(ctx)
		} else if err != nil {
			return nil, err
		}
	case earlier.stored != Running:
	case earlier.Approver != "":
		earlier.Result.Status = PendingApproval // its outcome is on the way
	case c.Run == nil:
		return nil, errInFlight
	default: // a run is driven by one server at a time, so the one that began this is gone
		if err := earlier.lapse(ctx); errors.Is(err, ErrTaken) {
			return c.replay(ctx)
		} else if err != nil {
			return nil, err
		}
	}
	earlier.Result.Replayed, earlier.Result.Fingerprint = true, earlier.Fingerprint
	return &earlier.Result, nil
}

// Digest is equal for one name with equal JSON values, however they are written.
func Digest(box *seal.Box, name string, values ...json.RawMessage) string {
	parts := [][]byte{[]byte(name)}
	for _, raw := range values {
		if value, err := schema.ParseArguments(raw); err == nil {
			raw = schema.Canonical(value)
		}
		parts = append(parts, raw)
	}
	return box.Fingerprint(parts...)
}

func (c *call) digest() string {
	return Digest(c.Box, c.Request.Tool, c.Request.Arguments, c.Request.Context)
}
