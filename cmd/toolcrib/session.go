package main

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"toolcrib/web/api"
)

// admin holds the flags that the managing commands share.
type admin struct {
	JSON   bool   `help:"Print the reply as JSON."`
	Remote remote `embed:""`
}

// A session runs one managing command against the server.
type session struct {
	*client
	console
	ctx  context.Context
	json bool
}

// AfterApply lets the Run methods of a command and its subcommands ask for a session.
func (a *admin) AfterApply(command *kong.Context) error {
	return command.BindToProvider(func(ctx context.Context, con console) (*session, error) {
		c, err := a.Remote.client()
		return &session{c, con, ctx, a.JSON}, err
	})
}

// at builds a path from its segments.
func at(segments ...any) string {
	path := []string{"/v1"}
	for _, segment := range segments {
		path = append(path, url.PathEscape(fmt.Sprint(segment)))
	}
	return strings.Join(path, "/")
}

// send makes a request and prints the reply: as JSON if that was asked for, and else with show.
func (s *session) send[T any](method, path string, in any, show func(*T)) error {
	var out T
	if err := s.call(s.ctx, method, path, in, &out); err != nil {
		return err
	}
	if s.json || show == nil {
		return printJSON(s.out, out)
	}
	show(&out)
	return nil
}

// remove deletes what is at a path, and says so.
func (s *session) remove(path, format string, args ...any) error {
	if err := s.call(s.ctx, http.MethodDelete, path, nil, nil); err != nil {
		return err
	}
	fmt.Fprintf(s.log, format+"\n", args...)
	return nil
}

// table prints a whole list under titles that are separated by spaces.
func (s *session) table[T any](path string, query url.Values, titles string, row func(T) []any) error {
	items, err := s.list[T](s.ctx, path, query)
	if err != nil {
		return err
	}
	return s.printItems(items, titles, row)
}

// latest is [session.table] for the first page of a list that has no end.
func (s *session) latest[T any](path string, query url.Values, limit int, titles string, row func(T) []any) error {
	var page api.Page[T]
	query.Set("limit", strconv.Itoa(limit))
	if err := s.call(s.ctx, http.MethodGet, path+"?"+query.Encode(), nil, &page); err != nil {
		return err
	}
	return s.printItems(page.Items, titles, row)
}

func (s *session) printItems[T any](items []T, titles string, row func(T) []any) error {
	if s.json {
		return printJSON(s.out, items)
	}
	if len(items) == 0 {
		fmt.Fprintln(s.log, "None found.")
		return nil
	}
	rows := [][]any{nil}
	for title := range strings.FieldsSeq(titles) {
		rows[0] = append(rows[0], title)
	}
	for _, item := range items {
		rows = append(rows, row(item))
	}
	return printTable(s.out, rows)
}
