package openapi

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/schema/tree"
)

func (op *Operation) schemes() *tree.Node {
	components, _ := op.set.resolve(op.set.get(op.root, "components"))
	schemes, _ := op.set.resolve(cmp.Or(components.Get("securitySchemes"), op.set.get(op.root, "securityDefinitions")))
	return schemes
}

// security returns the operation's ways to authenticate. An empty one allows a call without any.
func (op *Operation) security() [][]catalog.HTTPCredential {
	var ways [][]catalog.HTTPCredential
	schemes := op.schemes()
	for _, requirement := range cmp.Or(op.Node.Get("security"), op.set.get(op.root, "security")).List() {
		way := []catalog.HTTPCredential{}
		for _, m := range requirement.Members {
			if c := op.set.credential(m.Key, op.set.get(schemes, m.Key)); c.Type != "" {
				c.Scopes = texts(m.Value)
				way = append(way, c)
			}
			op.set.budget -= 4*valueCost + len(m.Value.JSON())
		}
		if op.set.budget -= valueCost; len(way) > 0 || len(requirement.Members) == 0 {
			ways = append(ways, way)
		}
	}
	return ways
}

func (s *Set) credential(name string, scheme *tree.Node) catalog.HTTPCredential {
	scheme, _ = s.resolve(scheme) // one that cannot be read has no type
	c := catalog.HTTPCredential{Scheme: name, Type: scheme.Get("type").Str()}
	switch strings.ToLower(c.Type) {
	case "http":
		c.Type = strings.ToLower(cmp.Or(scheme.Get("scheme").Str(), "bearer"))
	case "apikey":
		c.Type, c.Name = "apiKey", scheme.Get("name").Str()
		c.In = catalog.Location(strings.ToLower(cmp.Or(scheme.Get("in").Str(), "header")))
	case "oauth2":
		if scheme.Get("flow").Str() != "application" {
			scheme = scheme.Get("flows").Get("clientCredentials")
		}
		if address := scheme.Get("tokenUrl").Str(); address != "" {
			c.TokenURL = s.absolute(address)
		}
	}
	s.budget -= valueCost + len(c.Type) + len(c.Name) + len(c.TokenURL)
	return c
}

// These match names in lower case, without punctuation.
var (
	secretName = regexp.MustCompile(`^x?(api(key|token|secret)|(access|auth|oauth|bearer|private)token|clientsecret|` +
		`app(key|secret)|secretkey|subscriptionkey|authorization|hapikey)$`)
	secretHeader = regexp.MustCompile(`(authorization|authentication|api(key|token|secret)|secret(key)?|password|` +
		`(access|auth|oauth|bearer|private|security|session|csrf|xsrf|vault)token|(access|auth|app|application|subscription)key)$|` +
		`^x?(cookie|token|auth|jwt)$`)
	secretCookie = regexp.MustCompile(`(session|sessionid|sessid|token)$`)
	// A bare "key" or "token" is as often a record's or a page's, so its description decides.
	vagueName   = regexp.MustCompile(`^(key|token)$`)
	secretProse = regexp.MustCompile(`(?i)^\W*(your |the |an? )?(api|access|auth\w*) (key|token)\b`)
)

// secret reports whether a parameter carries a credential.
func (op *Operation) secret(a catalog.HTTPArgument, description string) bool {
	if a.In == catalog.InPath {
		return false
	}
	for _, m := range op.schemes().Fields() {
		scheme, _ := op.set.resolve(m.Value)
		op.set.budget -= 4
		if strings.EqualFold(scheme.Get("name").Str(), a.Name) && strings.EqualFold(scheme.Get("in").Str(), string(a.In)) {
			return true
		}
	}
	name := strings.ToLower(strings.Join(strings.FieldsFunc(a.Name, notInWord), ""))
	return secretName.MatchString(name) || vagueName.MatchString(name) && secretProse.MatchString(description) ||
		a.In != catalog.InQuery && secretHeader.MatchString(name) || a.In == catalog.InCookie && secretCookie.MatchString(name)
}

// hide records a credential parameter in the binding, unless a scheme there already supplies it.
func (op *Operation) hide(b *catalog.HTTPBinding, a catalog.HTTPArgument, required bool) {
	supplies := func(c catalog.HTTPCredential) bool {
		op.set.budget -= valueCost
		if c.Type != "apiKey" {
			c.In, c.Name = catalog.InHeader, "Authorization"
		}
		return c.In == a.In && strings.EqualFold(c.Name, a.Name)
	}
	if slices.ContainsFunc(b.Security, func(way []catalog.HTTPCredential) bool { return slices.ContainsFunc(way, supplies) }) {
		return
	}
	if len(b.Security) == 0 {
		b.Security = append(b.Security, nil)
	}
	for i, way := range b.Security {
		op.set.budget -= 4 * valueCost
		b.Security[i] = append(way, catalog.HTTPCredential{Type: "apiKey", In: a.In, Name: a.Name, Optional: !required})
	}
}
