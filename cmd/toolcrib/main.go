// Toolcrib keeps LLM tools in a versioned catalog and picks the few that each request needs.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	_ "time/tzdata" // policy rules may name time zones, which not every system has

	"github.com/alecthomas/kong"
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Serve  serveCommand  `cmd:"" help:"Run the server."`
	Import importCommand `cmd:"" help:"Import tool lists, OpenAPI documents or an export."`
	Select selectCommand `cmd:"" help:"Pick the tools that a request needs."`
	Eval   evalCommand   `cmd:"" help:"Measure selection on labelled requests."`
	Call   callCommand   `cmd:"" help:"Guard and run a tool call."`
	Run    runCommand    `cmd:"" help:"Have a model do a task with the catalog's tools."`
	MCP    mcpCommand    `cmd:"" help:"Connect an MCP client that only speaks stdio to the server."`

	SignIn    signInCommand     `cmd:"" help:"Print a link that opens the admin UI, once."`
	Runs      runsCommands      `cmd:"" help:"List, resume and cancel runs."`
	Approvals approvalsCommands `cmd:"" help:"Decide on the calls that wait for a person."`
	Events    eventsCommand     `cmd:"" help:"Show the latest calls, and why they failed."`
	Tools     toolsCommands     `cmd:"" help:"List, edit, version and retire tools."`
	Sources   sourcesCommands   `cmd:"" help:"List and manage where tools came from."`
	Toolsets  toolsetsCommands  `cmd:"" help:"Manage the named parts of the catalog that keys see."`
	Keys      keysCommands      `cmd:"" help:"Make, inspect, rotate and revoke keys."`
	Checks    checksCommands    `cmd:"" help:"Save which tool a request should find."`
	Encoders  encodersCommands  `cmd:"" help:"Try and switch embedding models."`
	Lint      lintCommand       `cmd:"" help:"Get advice on tools' descriptions and schemas."`
	Audit     auditCommand      `cmd:"" help:"Show the latest changes to the catalog."`
	Export    exportCommand     `cmd:"" help:"Write the catalog, without keys, in a form that import restores."`
	Copy      copyCommand       `cmd:"" help:"Copy a whole database: to back it up, restore it, or move it to Postgres."`
}

// version is the tag or commit that the Go toolchain stamped on this build.
func version() string {
	info, _ := debug.ReadBuildInfo()
	return info.Main.Version
}

// A console is where a command writes: results to out, and progress and errors to log.
type console struct{ out, log io.Writer }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	command := parse(os.Args[1:])
	command.BindTo(ctx, (*context.Context)(nil))
	command.Bind(console{os.Stdout, os.Stderr})
	if err := command.Run(); err != nil {
		fmt.Fprintln(os.Stderr, "toolcrib:", err)
		os.Exit(1)
	}
}
