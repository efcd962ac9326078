package catalog

import (
	"context"
	"fmt"
	"time"
)

// An AuditEntry records one change. It is stored in the transaction that makes the change.
type AuditEntry struct {
	ID       int64     `json:"id"`
	Time     time.Time `json:"time"`
	Revision int64     `json:"revision"`
	Author   string    `json:"author" doc:"The name of the key that made the change."`
	KeyID    string    `json:"key_id,omitempty"`
	Action   string    `json:"action" doc:"The subject's kind and a verb, such as tool.publish."`
	Subject  string    `json:"subject" doc:"The name of a tool, source or toolset, or a key's id."`
	Detail   string    `json:"detail,omitempty"`
}

func (d *draft) audit(action, subject, format string, args ...any) {
	d.Audit = append(d.Audit, &AuditEntry{
		Time: d.now, Revision: d.Revision, Author: d.by.Name, KeyID: d.by.ID,
		Action: action, Subject: subject, Detail: fmt.Sprintf(format, args...),
	})
}

// Audit returns up to limit entries with IDs from atMost down, about one subject unless that is empty.
func (c *Catalog) Audit(ctx context.Context, subject string, atMost int64, limit int) ([]*AuditEntry, error) {
	if subject != "" {
		if err := checkLabel("subject", subject); err != nil {
			return nil, err
		}
	}
	return c.storage.Audit(ctx, subject, atMost, limit)
}
