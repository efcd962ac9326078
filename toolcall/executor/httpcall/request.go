package httpcall

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/net/http/httpguts"

	"toolcrib/catalog"
	"toolcrib/catalog/schema/tree"
	"toolcrib/toolcall/executor"
	"toolcrib/toolcall/executor/credential"
)

// A request is a call in HTTP's terms, without its secret.
type request struct {
	*catalog.HTTPBinding
	call   *executor.Call
	slot   credential.Slot
	url    *url.URL
	header http.Header
	body   []byte

	connected atomic.Bool // so something may have been sent
	secrets   []string
}

// An argument is a value with the way to write it.
type argument struct {
	catalog.HTTPArgument
	value *tree.Node
}

func (a argument) errorf(format string, args ...any) error {
	return executor.BadArguments.Failf("the argument %.80q "+format, append([]any{a.Name}, args...)...)
}

func imported(b *catalog.HTTPBinding) bool { return strings.HasPrefix(b.URL, "/") }

func build(call *executor.Call) (*request, error) {
	r := &request{HTTPBinding: call.Version.HTTP, call: call, header: http.Header{"User-Agent": {"toolcrib"}, "Accept": {"application/json, */*;q=0.8"}}}
	values, err := tree.Parse(call.Arguments, tree.Unlimited)
	if err != nil || !values.Is(tree.Object) {
		return nil, executor.BadArguments.Failf("the arguments must be a JSON object")
	}
	arguments := make([]argument, len(values.Members))
	for i, m := range values.Members {
		arguments[i] = argument{r.place(m.Key, m.Value), m.Value}
	}
	if r.slot, err = credential.SlotFor(call.Source.Name, call.Credential, r.HTTPBinding); err != nil {
		return nil, err
	}
	if err := r.setURL(arguments); err != nil {
		return nil, err
	}
	var body []argument
	for _, a := range arguments {
		if a.In == catalog.InField || a.In == catalog.InBody {
			body = append(body, a)
		} else if err := r.addParameter(a); err != nil {
			return nil, err
		}
	}
	if call.IdempotencyKey != "" {
		if !httpguts.ValidHeaderFieldValue(call.IdempotencyKey) {
			return nil, executor.BadArguments.Failf("the idempotency key must be one line of text")
		}
		r.setHeader("Idempotency-Key", call.IdempotencyKey)
	}
	return r, r.setBody(body)
}

// place says where the argument of this name goes.
func (r *request) place(name string, value *tree.Node) catalog.HTTPArgument {
	if i := slices.IndexFunc(r.Arguments, func(a catalog.HTTPArgument) bool { return a.Name == name }); i >= 0 {
		return r.Arguments[i]
	}
	a := catalog.HTTPArgument{Name: name, In: catalog.InField}
	switch {
	case imported(r.HTTPBinding): // a field of the body
	case strings.Contains(r.URL, "{"+name+"}"):
		a.In = catalog.InPath
	case r.Method == http.MethodGet, r.Method == http.MethodHead, r.Method == http.MethodDelete:
		a.In = catalog.InQuery
	}
	// Where no style is named, an object's keys stay under its name, so that they can be no other's.
	if a.In == catalog.InQuery && value.Is(tree.Object) {
		a.Style = deepObject
	}
	return a
}

// clientHeaders steer the connection, or say who is calling and what is called.
var clientHeaders = strings.Fields(`host connection keep-alive te trailer transfer-encoding upgrade expect content-length
	accept-encoding authorization proxy-authorization proxy-connection cookie x-forwarded-host x-original-url x-rewrite-url
	x-http-method x-http-method-override x-method-override`)

// addParameter adds an argument that goes in the query, a header or a cookie.
func (r *request) addParameter(a argument) error {
	if a.In == catalog.InPath || a.value.Is(tree.Null) {
		return nil
	}
	if a.In == catalog.InHeader {
		name, value := a.WireName(), a.text(verbatim)
		if slices.Contains(clientHeaders, strings.ToLower(name)) || !httpguts.ValidHeaderFieldName(name) || r.reserved(a, name) {
			return a.errorf("may not set the header %.80q", name)
		}
		if !httpguts.ValidHeaderFieldValue(value) {
			return a.errorf("goes in a header, so it must be one line of text")
		}
		r.setHeader(name, value)
		return nil
	}
	pairs, err := r.pairs(a, a.escaper())
	if a.In == catalog.InQuery {
		r.url.RawQuery = join(r.url.RawQuery, "&", encode(pairs, "&"))
	} else if len(pairs) > 0 {
		r.header.Set("Cookie", join(r.header.Get("Cookie"), "; ", encode(pairs, "; ")))
	}
	return err
}

// setHeader keeps an idempotency key under a name in lower case, where net/http does not look for
// leave to replay the request.
func (r *request) setHeader(name, value string) {
	if name = http.CanonicalHeaderKey(name); strings.HasSuffix(name, "Idempotency-Key") {
		name = strings.ToLower(name)
	}
	r.header[name] = []string{value}
}

// pairs returns an argument's names and values, unless one of the names is not its to set.
func (r *request) pairs(a argument, esc func(string) string) ([]pair, error) {
	pairs := a.pairs(esc)
	for i, p := range pairs {
		if (i == 0 || p.name != pairs[i-1].name) && r.reserved(a, p.name) {
			return nil, a.errorf("may not set %.80q", p.name)
		}
	}
	return pairs, nil
}

// reserved reports whether a name, where a goes, belongs to a credential, to the binding's own
// query, or to another argument. A model chooses names through the keys of an object.
func (r *request) reserved(a argument, name string) bool {
	stem, _, _ := strings.Cut(name, "[") // many servers read key[] as key
	is := func(in catalog.Location, other string) bool {
		return in == a.In && (strings.EqualFold(other, name) || strings.EqualFold(other, stem))
	}
	if is(r.slot.In, r.slot.Name) {
		return true
	}
	for _, way := range r.Security {
		if slices.ContainsFunc(way, func(c catalog.HTTPCredential) bool { return is(c.In, c.Name) }) {
			return true
		}
	}
	if _, query, ok := strings.Cut(r.URL, "?"); ok {
		for p := range strings.SplitSeq(query, "&") {
			if fixed, _, _ := strings.Cut(p, "="); is(catalog.InQuery, fixed) && (name != a.WireName() || !imported(r.HTTPBinding)) {
				return true
			}
		}
	}
	own := name == a.WireName() || stem == a.WireName()
	return !own && slices.ContainsFunc(r.Arguments, func(b catalog.HTTPArgument) bool { return b.Name != a.Name && is(b.In, b.WireName()) })
}

func join(a, separator, b string) string {
	if a == "" || b == "" {
		return cmp.Or(a, b)
	}
	return a + separator + b
}
