package mcpcall

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"toolcrib/catalog"
	"toolcrib/catalog/schema/tree"
)

// A Config names the servers that the operator has set up. The zero value names none.
type Config struct {
	servers map[string]endpoint
}

// An endpoint says how to reach a server: by a command, or else by URL.
type endpoint struct {
	command, dir string
	args, env    []string

	url        string
	private    bool // the URL or its headers may hold a secret, so the catalog is not told it
	headers    map[string]string
	credential *catalog.Credential

	secrets []string // besides the credential's
}

// baseURL returns what the catalog may store of the endpoint.
func (e *endpoint) baseURL() string {
	if e.private {
		return ""
	}
	return strings.TrimRight(e.url, "/")
}

var (
	variable   = regexp.MustCompile(`\$\{[^}]*\}`)
	secretName = regexp.MustCompile(`(?i)key|token|secret|passw|credential|auth|cookie|dsn|(^|_)(pat|pass|pwd)$`)
)

// ReadConfig reads a file of the form {"mcpServers": {NAME: SERVER}}, or VS Code's with "servers".
// It replaces ${VAR} and ${env:VAR} from the environment, and leaves out disabled servers.
func ReadConfig(data []byte) (Config, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return Config{}, err
	}
	root, err := tree.Parse(data, tree.Limits{Depth: 32, Values: 100_000})
	if err != nil {
		return Config{}, err
	}
	servers := cmp.Or(root.Get("mcpServers"), root.Get("servers"))
	if !servers.Is(tree.Object) {
		return Config{}, fmt.Errorf(`line %d: want {"mcpServers": {"NAME": {...}}}`, cmp.Or(servers, root).Line)
	}
	c := Config{servers: map[string]endpoint{}}
	for _, m := range servers.Members {
		if m.Value.Get("disabled").True() {
			continue
		}
		var r entryReader
		if r.read(m.Value); r.err != nil {
			return Config{}, fmt.Errorf("server %q: %w", m.Key, r.err)
		}
		c.servers[m.Key] = r.endpoint
	}
	return c, nil
}

// An entryReader fills in an endpoint and keeps the first error, which quotes no value.
type entryReader struct {
	endpoint
	err error
}

func (r *entryReader) read(n *tree.Node) {
	switch command, address := n.Get("command"), n.Get("url"); {
	case command.Is(tree.Null) == address.Is(tree.Null):
		r.failf(n, `give either a "command" or a "url"`)
	case n.Get("type").Str() == "sse":
		r.failf(n.Get("type"), "the HTTP+SSE transport is not supported: give the server's Streamable HTTP URL")
	case address.Is(tree.Null):
		r.readCommand(n)
	default:
		r.readURL(n)
	}
}

func (r *entryReader) readCommand(n *tree.Node) {
	r.command, r.dir = r.text(n.Get("command"), "command"), r.text(n.Get("cwd"), "cwd")
	if r.command == "" {
		r.failf(n.Get("command"), "command is empty")
	}
	for _, arg := range r.field(n, "args", tree.Array).List() {
		r.args = append(r.args, r.text(arg, "each of args"))
	}
	for _, m := range r.field(n, "env", tree.Object).Fields() {
		r.env = append(r.env, m.Key+"="+r.setting(m))
	}
}

func (r *entryReader) readURL(n *tree.Node) {
	address := n.Get("url")
	r.url, r.headers = r.text(address, "url"), map[string]string{}
	for _, m := range r.field(n, "headers", tree.Object).Fields() {
		r.headers[m.Key] = r.setting(m)
		if !httpguts.ValidHeaderFieldName(m.Key) || !httpguts.ValidHeaderFieldValue(r.headers[m.Key]) {
			r.failf(m.Value, "%q cannot be sent as a header", m.Key)
		}
	}
	u, plain := parseURL(r.url)
	if u == nil {
		r.failf(address, "give a url like https://example.com/mcp")
		return
	}
	r.private = !plain || r.url != address.Text || len(r.headers) > 0
	for name, values := range u.Query() {
		r.note(name, values[0])
	}
}

// parseURL returns nil for what is not an HTTP URL. A plain one has no password or query.
func parseURL(address string) (u *url.URL, plain bool) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, false
	}
	return u, u.User == nil && !strings.ContainsAny(address, "?#")
}

func (r *entryReader) field(n *tree.Node, key string, kind tree.Kind) *tree.Node {
	value := n.Get(key)
	if !value.Is(tree.Null) && !value.Is(kind) {
		r.failf(value, "%s: want %v, not %v", key, kind, value.Kind)
	}
	return value
}

func (r *entryReader) setting(m tree.Member) string {
	value := r.text(m.Value, m.Key)
	r.note(m.Key, value)
	return value
}

// text returns a scalar with its variables replaced.
func (r *entryReader) text(n *tree.Node, what string) string {
	if n.Is(tree.Null) {
		return ""
	}
	if n.Kind >= tree.Array {
		r.failf(n, "%s must be a string", what)
	}
	text := variable.ReplaceAllStringFunc(n.Text, func(ref string) string {
		name := strings.TrimPrefix(ref[2:len(ref)-1], "env:")
		value, ok := os.LookupEnv(name)
		if !ok {
			r.failf(n, "the environment variable %s is not set", name)
		}
		r.note(name, value)
		return value
	})
	if u, err := url.Parse(text); err == nil {
		password, _ := u.User.Password()
		r.note("password", password)
	}
	return text
}

// note remembers a value whose name says it is secret. A short one, such as "true", would mask
// ordinary words.
func (r *entryReader) note(name, value string) {
	if value = strings.TrimPrefix(value, "Bearer "); len(value) >= 6 && secretName.MatchString(name) {
		r.secrets = append(r.secrets, value)
	}
}

func (r *entryReader) failf(n *tree.Node, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("line %d: %s", n.Line, fmt.Sprintf(format, args...))
	}
}
