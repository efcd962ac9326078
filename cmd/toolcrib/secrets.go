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
	"toolcrib/internal/seal"
	"toolcrib/store"
)

func defaultData() string {
	home, _ := os.UserHomeDir() // without one, the data folder is in the working folder
	return filepath.Join(home, ".toolcrib")
}

// The files of a data folder.
func databaseFile(data string) string  { return filepath.Join(data, "toolcrib.db") }
func adminKeyFile(data string) string  { return filepath.Join(data, "admin.key") }
func masterKeyFile(data string) string { return filepath.Join(data, "master.key") }

func readSecret(path string) (string, error) {
	secret, err := os.ReadFile(path)
	return strings.TrimSpace(string(secret)), err
}

// ensureAdmin makes sure that the catalog knows the admin key.
func (c *serveCommand) ensureAdmin(ctx context.Context, cat *catalog.Catalog) (err error) {
	secret, remedy := strings.TrimSpace(c.AdminKey), "set another in TOOLCRIB_ADMIN_KEY"
	if secret == "" {
		if secret, err = savedSecret(adminKeyFile(c.Data)); err != nil {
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

// box returns nil on Postgres without a master key: one in a server's folder would not reach the others.
func (c *serveCommand) box() (*seal.Box, error) {
	if c.MasterKey != "" || c.DatabaseURL != "" && c.DatabaseURL != inMemory {
		return seal.New(strings.TrimSpace(c.MasterKey)), nil
	}
	master, err := savedSecret(masterKeyFile(c.Data))
	if err != nil {
		return nil, fmt.Errorf("keeping the master key in the data folder: %w", err)
	}
	return seal.New(master), nil
}

// checkMasterKey keeps servers that share a database from sealing under different keys. A lone
// server goes on, so that losing its key does not lose its catalog.
func (c *serveCommand) checkMasterKey(ctx context.Context, db *store.Store, box *seal.Box) error {
	if box == nil {
		slog.Warn("without TOOLCRIB_MASTER_KEY, this server can select and read, but not keep credentials, record writes or start runs")
		return nil
	}
	switch same, err := db.ClaimMasterKey(ctx, box.Fingerprint()); {
	case err != nil || same:
		return err
	case c.MasterKey != "":
		return errors.New("TOOLCRIB_MASTER_KEY is not the master key that this database was first used with")
	}
	slog.Warn("master.key is not the one that this database was first used with: restore it, or set the credentials again")
	return nil
}

// savedSecret reads a secret from a file, making it first if there is none.
func savedSecret(path string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	secret, err := readSecret(path)
	if secret != "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return secret, err
	}
	secret = catalog.NewSecret()
	return secret, writeSecret(path, secret)
}

func writeSecret(path, secret string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, secret)
	return errors.Join(err, file.Sync(), file.Close())
}
