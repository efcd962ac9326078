package catalog

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// An HTTPBinding says how to turn a call's arguments into a request.
//
// One that is typed in has only a method and an absolute URL, in which {name} takes that argument.
// The other arguments go in the query for GET and DELETE, and otherwise in a JSON body.
//
// One that is imported has a URL that starts with a slash. An argument that it does not list is a
// field of the body under its own name. Names are those that [Spec.Renames] restores.
type HTTPBinding struct {
	Method       string             `json:"method" example:"GET"`
	URL          string             `json:"url" example:"https://api.example.com/orders/{id}" doc:"An absolute URL in which {name} takes that argument. For an imported tool, the path below the server."`
	Server       string             `json:"server,omitempty" doc:"The server that the document names, which may be relative. The source's base URL replaces it."`
	Arguments    []HTTPArgument     `json:"arguments,omitempty" doc:"Where an imported tool's arguments go. One that is not listed is a field of the body."`
	MediaType    string             `json:"media_type,omitempty" doc:"Of an imported tool's body. Without one, no body is sent."`
	BodyRequired bool               `json:"body_required,omitempty" doc:"Send a body even when no argument goes in it."`
	Security     [][]HTTPCredential `json:"security,omitempty" doc:"Ways to authenticate, of which one is enough. Each lists all that it needs."`
}

// A Location is a part of a request.
type Location string

// The locations.
const (
	InPath   Location = "path"
	InQuery  Location = "query"
	InHeader Location = "header"
	InCookie Location = "cookie"
	InField  Location = "field" // of the body
	InBody   Location = "body"  // the whole of it
)

// An HTTPArgument says where one argument goes and how it is written, in OpenAPI's terms.
type HTTPArgument struct {
	Name          string   `json:"name"`
	In            Location `json:"in" enum:"path,query,header,cookie,field,body"`
	Wire          string   `json:"wire,omitempty" doc:"Its name in the request, if that differs."`
	Style         string   `json:"style,omitempty" doc:"An OpenAPI style, or tabDelimited. By default simple in a path or header, and otherwise form."`
	Explode       *bool    `json:"explode,omitempty" doc:"By default true for the style form alone."`
	AllowReserved bool     `json:"allow_reserved,omitempty" doc:"Characters such as / are sent unescaped."`
	ContentType   string   `json:"content_type,omitempty" doc:"The value is written in this media type instead of a style."`
	File          bool     `json:"file,omitempty" doc:"The value, or each of its items, is a file's content: text, or a base64 data URL."`
}

// An HTTPCredential describes a secret that a request carries. It never holds the secret.
type HTTPCredential struct {
	Scheme   string   `json:"scheme,omitempty" doc:"The security scheme's name. A parameter that was hidden from the model has none."`
	Type     string   `json:"type" doc:"apiKey, oauth2, openIdConnect, mutualTLS, or an HTTP scheme such as bearer or basic."`
	In       Location `json:"in,omitempty" doc:"Where an apiKey goes."`
	Name     string   `json:"name,omitempty" doc:"An apiKey's name in the request."`
	TokenURL string   `json:"token_url,omitempty" doc:"For OAuth 2 client credentials."`
	Scopes   []string `json:"scopes,omitempty"`
	Optional bool     `json:"optional,omitempty" doc:"The request may go without it."`
}

var (
	httpMethods = strings.Fields("GET POST PUT PATCH DELETE HEAD OPTIONS TRACE QUERY")
	placeholder = regexp.MustCompile(`\{[^{}]+\}`)
	urlHead     = regexp.MustCompile(`^[^/?#]*//[^/?#]*`)
)

func (b *HTTPBinding) imported() bool { return strings.HasPrefix(b.URL, "/") }

// check refuses a binding that could not make a request from arguments of this normalised schema.
func (b *HTTPBinding) check(parameters []byte) error {
	if !slices.Contains(httpMethods, b.Method) {
		return FieldErrorf("http.method", "%.20q is not one of %s", b.Method, strings.Join(httpMethods, ", "))
	}
	if err := checkAddress("http.url", b.URL); err != nil {
		return err
	}
	if b.imported() {
		return b.checkImported()
	}
	if b.origin() == "" {
		return FieldErrorf("http.url", "give a URL that starts with http:// or https:// and a host")
	}
	if b.Server != "" || b.MediaType != "" || b.BodyRequired || len(b.Arguments)+len(b.Security) > 0 {
		return FieldErrorf("http.url", "with an absolute URL give only the method; or give a path here and the rest of the URL as the server")
	}
	root, err := tree.Parse(parameters, tree.Unlimited)
	if err != nil {
		return FieldErrorf("parameters", "%v", err)
	}
	return b.checkPlaceholders(func(name string) bool { return root.Get("properties").Get(name) != nil })
}

func (b *HTTPBinding) checkImported() error {
	if err := checkAddress("http.server", b.Server); err != nil {
		return err
	}
	inPath := map[string]bool{}
	for _, a := range b.Arguments {
		if a.In == InPath {
			inPath[a.WireName()] = true
		}
	}
	return b.checkPlaceholders(func(name string) bool { return inPath[name] })
}

func (b *HTTPBinding) checkPlaceholders(declared func(name string) bool) error {
	for _, p := range placeholder.FindAllString(b.URL, -1) {
		if !declared(p[1 : len(p)-1]) {
			return FieldErrorf("http.url", "%.80s names no parameter: declare it or correct the name", p)
		}
	}
	return nil
}

// checkAddress vets a URL or a part of one. Its errors do not quote it, since it may hold a password.
func checkAddress(field, address string) error {
	head := urlHead.FindString(address)
	filled := placeholder.ReplaceAllString(address, "x")
	u, err := url.Parse(filled)
	switch {
	case strings.Contains(head, "@"):
		return FieldErrorf(field, "leave the user name and password out, and set the source's credential")
	case strings.ContainsAny(head, "{}"):
		return FieldErrorf(field, "an argument cannot choose the scheme, host or port: keep {placeholders} to the path and query")
	case err != nil, strings.ContainsAny(filled, "{}"):
		return FieldErrorf(field, "this is not a valid URL: check its port, braces and percent escapes")
	case (u.Scheme != "" || head != "") && originOf(address) == "":
		return FieldErrorf(field, "give a URL that starts with http:// or https:// and a host")
	}
	return nil
}

// origin returns the scheme://host[:port] that the binding names, or "" if it names none.
func (b *HTTPBinding) origin() string {
	if b.imported() {
		return originOf(b.Server)
	}
	return originOf(b.URL)
}

func originOf(address string) string {
	u, err := url.Parse(urlHead.FindString(address))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return ""
	}
	return u.Scheme + "://" + strings.ToLower(u.Host)
}

// WireName returns the argument's name in the request.
func (a HTTPArgument) WireName() string {
	if a.Wire != "" {
		return a.Wire
	}
	return a.Name
}

// Serialization returns the argument's style and whether it explodes, with defaults filled in.
func (a HTTPArgument) Serialization() (style string, explode bool) {
	switch style = a.Style; {
	case style != "":
	case a.In == InPath || a.In == InHeader:
		style = "simple"
	default:
		style = "form"
	}
	if a.Explode != nil {
		return style, *a.Explode
	}
	return style, style == "form"
}

// Essence returns a media type without its parameters, in lower case.
func Essence(mediaType string) string {
	mediaType, _, _ = strings.Cut(mediaType, ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}
