package store

import "context"

// ClaimMasterKey records a master key's fingerprint if none is, and reports whether it is the recorded one.
func (s *Store) ClaimMasterKey(ctx context.Context, fingerprint string) (same bool, err error) {
	// It reads first, so that a server can start on a full disk.
	if s.reader.QueryRowContext(ctx, `SELECT fingerprint = $1 FROM master_key`, fingerprint).Scan(&same) == nil {
		return same, nil
	}
	err = s.writer.QueryRowContext(ctx, `INSERT INTO master_key (id, fingerprint) VALUES (1, $1)
		ON CONFLICT (id) DO UPDATE SET id = 1 RETURNING fingerprint = $1`, fingerprint).Scan(&same)
	return same, err
}
