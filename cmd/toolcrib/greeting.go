package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"toolcrib/web/signin"
)

// greet says what to do next. It names where the key is, since this output ends up in logs.
func (c *serveCommand) greet(con console, a *app, url string) {
	key := "$TOOLCRIB_ADMIN_KEY"
	if c.AdminKey == "" {
		path, _ := filepath.Abs(adminKeyFile(c.Data))
		key = "$(cat '" + strings.ReplaceAll(path, "'", `'\''`) + "')"
	}
	tools := len(slices.Collect(a.Catalog.Snapshot().Served()))
	fmt.Fprintf(con.out, "Toolcrib is serving %s at %s\n\n", counted(tools, "tool"), url)
	if c.Listen != defaultListen || c.Data != defaultData() {
		fmt.Fprintf(con.out, "Point the other commands at it:\n\n  export TOOLCRIB_URL='%s' TOOLCRIB_KEY=\"%s\"\n\n", url, key)
	}
	if a.welcome != "" {
		fmt.Fprintf(con.out, "Open the admin UI (the link works once, for %.0f minutes):\n\n  %s%s\n\n", signin.LinkLife.Minutes(), url, a.welcome)
	} else {
		fmt.Fprint(con.out, "The admin UI is at the same address: sign in with an admin key, or by the link from \"toolcrib sign-in\".\n\n")
	}
	if tools == 0 {
		fmt.Fprint(con.out, "Add some, from an OpenAPI document or a list of tools:\n\n  toolcrib import FILE\n\n")
	}
	fmt.Fprintf(con.out, "Ask which of them a request needs:\n\n  curl %s/v1/select -H \"Authorization: Bearer %s\" \\\n"+
		"    -d '{\"query\": \"the customer wants their money back\", \"k\": 3}'\n\n", url, key)
}
