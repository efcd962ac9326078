package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"
)

func (*commands) Help() string {
	return `Examples:

	toolcrib serve --import examples/tools
	toolcrib select "the customer wants their money back" --k 3`
}

// BeforeReset runs before help is printed. It gives each subcommand its group's examples.
func (*commands) BeforeReset(parser *kong.Kong) error { //nolint:unparam // kong requires the result
	for _, group := range parser.Model.Children {
		for _, command := range group.Children {
			command.Detail = cmp.Or(command.Detail, group.Detail)
		}
	}
	return nil
}

// parse reads the command line, or says what is wrong with it and exits.
func parse(args []string) *kong.Context {
	parser := kong.Must(&commands{},
		kong.Name("toolcrib"),
		kong.Description("Keeps LLM tools in a versioned catalog and picks the few that each request needs."),
		kong.Vars{"data": defaultData(), "listen": defaultListen, "version": "toolcrib " + version()},
		kong.HelpOptions{Compact: true, NoExpandSubcommands: true},
		kong.TypeMapper(reflect.TypeFor[time.Duration](), kong.MapperFunc(readDuration)),
		kong.PostBuild(nameVariables),
	)
	switch {
	case len(args) == 0:
		args = []string{"--help"}
	case args[0] == "help":
		args = slices.Concat(args[1:], []string{"--help"})
	case args[0] == "version":
		args = []string{"--version"}
	}
	command, err := parser.Parse(args)
	if slip, ok := errors.AsType[*kong.ParseError](err); ok {
		fmt.Fprintf(os.Stderr, "toolcrib: %v\n%s\n", err, usage(slip.Context, args))
		os.Exit(2)
	}
	parser.FatalIfErrorf(err)
	return command
}

// usage says what would have fitted where a command line went wrong.
func usage(command *kong.Context, args []string) string {
	node := command.Selected()
	if node == nil {
		return "`toolcrib --help` lists the commands."
	}
	if node.Parent.DefaultCmd == node && !slices.Contains(args, node.Name) {
		node = node.Parent
	}
	summary := node.Summary()
	if len(node.Children) > 0 {
		var names []string
		for _, child := range node.Children {
			names = append(names, child.Name)
		}
		summary = node.Name + " " + strings.Join(names, "|")
	}
	return fmt.Sprintf("Usage: toolcrib %s\n`%s --help` says more.", summary, node.FullPath())
}

// nameVariables gives a variable to each setting: the flags of serve, and those that other commands
// have in a group. The rest, such as --prune, are about one command and must not be inherited.
func nameVariables(parser *kong.Kong) error {
	for _, command := range parser.Model.Children {
		for _, flag := range command.Flags {
			if command.Name != "serve" && flag.Group == nil {
				continue
			}
			name := "TOOLCRIB_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
			flag.Tag.Envs = []string{name}
			if os.Getenv(name) == "" {
				_ = os.Unsetenv(name) // or it would beat the default, and an empty address is every interface
			}
		}
	}
	return nil
}

// readDuration also takes days.
func readDuration(ctx *kong.DecodeContext, target reflect.Value) error {
	var text string
	if err := ctx.Scan.PopValueInto("duration", &text); err != nil {
		return err
	}
	d, err := time.ParseDuration(text)
	if count, ok := strings.CutSuffix(text, "d"); ok {
		var days uint64
		days, err = strconv.ParseUint(count, 10, 16) // more would overflow
		d = time.Duration(days) * 24 * time.Hour
	}
	if err != nil {
		return fmt.Errorf("%q is not a length of time, such as 30d, 12h or 90s", text)
	}
	target.SetInt(int64(d))
	return nil
}
