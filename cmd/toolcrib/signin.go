package main

import (
	"fmt"
	"net/http"

	"toolcrib/web/api"
)

type signInCommand struct {
	Admin admin `embed:""`
}

func (*signInCommand) Help() string {
	return `Example:

	open "$(toolcrib sign-in)"`
}

func (*signInCommand) Run(s *session) error {
	return s.send(http.MethodPost, at("sign-in-links"), nil, func(link *api.SignInLink) { fmt.Fprintln(s.out, s.url+link.Path) })
}
