// Package migrations embeds the database schema, as golang-migrate files for each database.
package migrations

import "embed"

// FS holds the folders sqlite and postgres, which describe the same tables.
//
//go:embed sqlite postgres
var FS embed.FS
