package openapi

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"toolcrib/catalog"
	"toolcrib/catalog/schema/tree"
)

// An Operation is one method of one path.
type Operation struct {
	Name string
	Node *tree.Node

	set          *Set
	root, item   *tree.Node
	swagger      bool // version 2.0
	method, path string
	tags         []string
	err          error
}

// name gives each operation a name of its own. An operationId that several share tells none apart,
// so each of them also gets its method and path.
func name(operations []*Operation) {
	uses := map[string]int{}
	for _, op := range operations {
		op.Name = oneLine(scalar(op.Node.Get("operationId")))
		uses[op.Name]++
	}
	for _, op := range operations {
		if op.Name != "" && uses[op.Name] == 1 {
			continue
		}
		route := op.Name + " " + strings.ToLower(op.method) + " " + strings.ReplaceAll(op.path, "{", " by ")
		base := cmp.Or(strings.Join(strings.FieldsFunc(route, notInWord), "_"), "path")
		for op.Name = base; uses[op.Name] > 0; {
			uses[base]++
			op.Name = base + "_" + strconv.Itoa(uses[base])
		}
		uses[op.Name] = 1
	}
}

func notInWord(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// Definition returns the operation as a tool, or the reason why it cannot be one.
func (op *Operation) Definition() (catalog.Definition, error) {
	def := catalog.Definition{Name: op.Name, Tags: op.tags}
	if op.err != nil {
		return def, op.err
	}
	if !op.Node.Is(tree.Object) {
		return def, fmt.Errorf("want an operation, found %s", op.Node.Kind)
	}
	switch op.method {
	case "GET", "HEAD", "OPTIONS", "QUERY":
		def.Effect = catalog.Read
	case "DELETE":
		def.Effect = catalog.Destructive
	}
	if stated := op.Node.Get("x-toolcrib-effect"); stated != nil {
		def.Effect = catalog.Effect(strings.ToLower(oneLine(stated.Text)))
		if !slices.Contains([]catalog.Effect{catalog.Read, catalog.Write, catalog.Destructive}, def.Effect) {
			return def, fmt.Errorf("x-toolcrib-effect: want read, write or destructive, found %.40s", stated.JSON())
		}
	}
	def.Idempotent = op.method == "PUT" || op.method == "DELETE"
	def.Description = op.description()
	def.HTTP = &catalog.HTTPBinding{Method: op.method, Server: op.server(), Security: op.security()}
	op.set.budget -= len(def.Name) + len(def.Description) + len(def.HTTP.Server)
	var err error
	if def.Parameters, err = op.arguments(def.HTTP); err != nil {
		return def, err
	}
	def.OutputSchema = op.output()
	return def, nil
}

func (op *Operation) description() string {
	describe := func(n *tree.Node) string {
		return join(op.set.plain(scalar(n.Get("summary"))), op.set.plain(scalar(n.Get("description"))))
	}
	text := describe(op.Node)
	if text == "" {
		text = cmp.Or(describe(op.item), op.method+" "+op.path)
	}
	if yes(op.Node.Get("deprecated")) && !strings.HasPrefix(text, "Deprecated.") {
		text = "Deprecated. " + text
	}
	return text
}

// inherited returns the operation's value for a key, or else its path's or its document's.
func (op *Operation) inherited(key string) *tree.Node {
	for _, n := range []*tree.Node{op.Node, op.item, op.root} {
		if v := op.set.get(n, key); len(v.List()) > 0 || v.Str() != "" {
			return v
		}
	}
	return nil
}

var (
	variable = regexp.MustCompile(`\{[^{}]*\}`)
	bareHost = regexp.MustCompile(`^(localhost|([\w-]+\.)+[a-z]{2,})(:\d+)?(/|$)`)
)

// server returns the operation's base URL, without a final slash, or "" if there is no usable one.
func (op *Operation) server() string {
	var address string
	if op.swagger {
		address = "/" + strings.TrimPrefix(op.inherited("basePath").Str(), "/")
		if host := strings.TrimSuffix(op.inherited("host").Str(), "/"); strings.Contains(host, "://") {
			address = host + address
		} else if host != "" {
			address = op.scheme() + "//" + host + address
		}
	} else if servers := op.inherited("servers").List(); len(servers) > 0 {
		address = variable.ReplaceAllStringFunc(strings.TrimSpace(servers[0].Get("url").Str()), func(v string) string {
			values := op.set.get(servers[0].Get("variables"), v[1:len(v)-1])
			if value := values.Get("default"); !value.Is(tree.Null) {
				v = value.Text
			} else if enum := values.Get("enum").List(); len(enum) > 0 {
				v = enum[0].Text
			}
			return v[:min(len(v), 256)]
		})
		if bareHost.MatchString(address) {
			address = "//" + address
		}
	}
	return strings.TrimRight(op.set.absolute(cmp.Or(address, "/")), "/")
}

// scheme returns a Swagger 2 operation's scheme with its colon, or "" to take the document's own.
func (op *Operation) scheme() string {
	for _, scheme := range []string{"https", "http"} {
		if op.inherited("schemes").Has(scheme) {
			return scheme + ":"
		}
	}
	return ""
}

// absolute resolves an address against the document's, if that is known, and drops what may hold
// a secret. It returns "" for anything but HTTP.
func (s *Set) absolute(address string) string {
	u, err := url.Parse(address)
	if err != nil || strings.ContainsAny(address, "{}") {
		return ""
	}
	if base, err := url.Parse(s.URL); err == nil && base.Host != "" {
		u = base.ResolveReference(u)
	}
	if u.Host == "" && u.Scheme == "" {
		return "/" + strings.TrimLeft(strings.TrimPrefix(u.EscapedPath(), "./"), "/")
	}
	clean := url.URL{Scheme: cmp.Or(u.Scheme, "https"), Host: u.Host, Path: u.Path, RawPath: u.RawPath}
	if u.Hostname() == "" || clean.Scheme != "http" && clean.Scheme != "https" {
		return ""
	}
	return clean.String()
}
