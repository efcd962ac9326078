package main

import (
	"cmp"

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
