package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"toolcrib/catalog"
)

func adminKeyFile(data string) string { return filepath.Join(data, "admin.key") }

func readAdminKey(data string) (string, error) {
	secret, err := os.ReadFile(adminKeyFile(data))
	return strings.TrimSpace(string(secret)), err
}

// ensureAdmin makes sure that the catalog knows the admin key.
func (c *serveCommand) ensureAdmin(ctx context.Context, cat *catalog.Catalog) (err error) {
	secret, remedy := strings.TrimSpace(c.AdminKey), "set another in TOOLCRIB_ADMIN_KEY"
	if secret == "" {
		if secret, err = savedAdminKey(c.Data); err != nil {
			return fmt.Errorf("keeping the admin key in the data folder: %w", err)
		}
		remedy = "delete " + adminKeyFile(c.Data) + " to have another made"
	} else if len(secret) < 16 {
		slog.Warn("TOOLCRIB_ADMIN_KEY is short enough to guess: use 16 random characters or more")
	}
	if err := cat.EnsureAdmin(ctx, secret, c.AdminKey != ""); err != nil {
		return err
	}
	if _, err := cat.Snapshot().Authenticate(secret); err != nil {
		slog.Warn("the admin key is no longer in force: if no other admin key is left, " + remedy)
	}
	return nil
}

// savedAdminKey reads the key in the data folder, making it first if there is none.
func savedAdminKey(data string) (string, error) {
	if err := os.MkdirAll(data, 0o700); err != nil {
		return "", err
	}
	lock := flock.New(adminKeyFile(data) + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	secret, err := readAdminKey(data)
	if secret != "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return secret, err
	}
	secret = catalog.NewSecret()
	return secret, os.WriteFile(adminKeyFile(data), []byte(secret+"\n"), 0o600)
}
