package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"toolcrib/store"
)

type copyCommand struct {
	From string `arg:"" help:"A data folder or a Postgres URL. It is only read, and may be in use."`
	To   string `arg:"" help:"A new or empty folder, or the URL of an empty Postgres database."`
}

func (*copyCommand) Help() string {
	return `Examples:

	toolcrib copy ~/.toolcrib backup
	toolcrib copy ~/.toolcrib postgres://toolcrib@localhost/toolcrib`
}

// Run says where the master key is, since the copy's secrets are lost without it.
func (c *copyCommand) Run(ctx context.Context, con console) error {
	for _, place := range []string{c.From, c.To} {
		if !store.IsPostgres(place) && (strings.Contains(place, "://") || strings.Contains(place, "dbname=")) {
			return errors.New("a database's URL should look like postgres://user:password@host:5432/database")
		}
	}
	from, master := c.From, "the same TOOLCRIB_MASTER_KEY as the original"
	if !store.IsPostgres(from) {
		from = databaseFile(c.From)
		if _, err := os.Stat(from); err != nil {
			return fmt.Errorf("give a data folder, which holds toolcrib.db, or a postgres:// URL to copy: %w", errors.Unwrap(err))
		}
	}
	keys, err := c.keys()
	if err != nil {
		return err
	}
	if store.IsPostgres(c.To) {
		err = store.Copy(ctx, from, c.To)
	} else {
		err = c.intoFolder(ctx, from, keys)
	}
	switch {
	case err != nil:
		return err
	case keys[masterKeyFile(c.To)] == "":
	case store.IsPostgres(c.To):
		master = "TOOLCRIB_MASTER_KEY set to what is in " + masterKeyFile(c.From)
	default:
		fmt.Fprintln(con.out, "Copied, with the master key: keep the copy as safe as the original.")
		return nil
	}
	fmt.Fprintf(con.out, "Copied. Serve the copy with %s.\n", master)
	return nil
}

// keys returns the secrets that the original's folder has, by their paths in the copy.
func (c *copyCommand) keys() (map[string]string, error) {
	keys := map[string]string{}
	if store.IsPostgres(c.From) {
		return keys, nil
	}
	for _, file := range []func(string) string{masterKeyFile, adminKeyFile} {
		if secret, err := readSecret(file(c.From)); err == nil {
			keys[file(c.To)] = secret
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return keys, nil
}

// intoFolder puts the database in place last, so a folder that has one is a whole copy.
func (c *copyCommand) intoFolder(ctx context.Context, from string, keys map[string]string) error {
	if _, err := os.Stat(c.To); errors.Is(err, fs.ErrNotExist) {
		defer os.Remove(c.To) // which leaves a folder that has been filled
	}
	if err := os.MkdirAll(c.To, 0o700); err != nil {
		return err
	}
	if files, _ := os.ReadDir(c.To); len(files) > 0 {
		return fmt.Errorf("%s is not empty: give a new folder", c.To)
	}
	draft, err := os.MkdirTemp(c.To, "unfinished")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if err := store.Copy(ctx, from, databaseFile(draft)); err != nil {
		return err
	}
	for path, secret := range keys {
		if err := writeSecret(path, secret); err != nil {
			return err
		}
	}
	return os.Rename(databaseFile(draft), databaseFile(c.To))
}
