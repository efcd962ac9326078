package openapi

import (
	"cmp"
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/schema/tree"
)

const (
	jsonType      = "application/json"
	formType      = "application/x-www-form-urlencoded"
	multipartType = "multipart/form-data"
)

// rank orders media types by how well a model's arguments fit them, best first.
func rank(mediaType string) int {
	switch t := catalog.Essence(mediaType); {
	case t == jsonType:
		return 0
	case t == "application/merge-patch+json":
		return 1
	case strings.HasSuffix(t, "+json"), strings.HasSuffix(t, "/json"):
		return 2
	case t == "*/*", t == "application/*":
		return 3
	case t == formType:
		return 4
	case strings.HasPrefix(t, "multipart/"):
		return 5
	case strings.HasPrefix(t, "text/"), strings.HasSuffix(t, "xml"), strings.HasSuffix(t, "yaml"):
		return 6
	}
	return 7
}

func isJSON(mediaType string) bool    { return rank(mediaType) <= rank("*/*") }
func hasFields(mediaType string) bool { return rank(mediaType) <= rank(multipartType) }
func isText(mediaType string) bool    { return rank(mediaType) == rank("text/plain") }

// bestMedia returns the best media type of a body or response, and the object that holds its
// schema. Swagger 2 lists the types under the key consumes or produces.
func (op *Operation) bestMedia(n *tree.Node, key string) (string, *tree.Node) {
	offers := n.Get("content").Fields()
	if len(offers) == 0 {
		for _, mediaType := range texts(op.inherited(key)) {
			offers = append(offers, tree.Member{Key: mediaType, Value: n})
		}
	}
	if op.set.budget -= valueCost * len(offers); len(offers) == 0 {
		return jsonType, n
	}
	best := slices.MinFunc(offers, func(a, b tree.Member) int { return cmp.Compare(rank(a.Key), rank(b.Key)) })
	return best.Key, best.Value
}

// form declares the formData parameters of Swagger 2.
func (r *request) form(fields []parameter) {
	consumes := r.op.inherited("consumes")
	r.binding.MediaType = formType
	if consumes.Has(multipartType) && !consumes.Has(formType) ||
		slices.ContainsFunc(fields, func(p parameter) bool { return isFile(p.Node) || isFile(p.Get("items")) }) {
		r.binding.MediaType = multipartType
	}
	for _, p := range fields {
		r.parameter(p)
	}
}

// body declares a Request Body Object, or the body parameter of Swagger 2.
func (r *request) body(body *tree.Node) {
	body, err := r.resolve(body)
	if r.fail(err); body.Get("schema") == nil && len(body.Get("content").Fields()) == 0 {
		return
	}
	mediaType, media := r.op.bestMedia(body, "consumes")
	n := media.Get("schema")
	merged := r.view(n)
	a := catalog.HTTPArgument{Name: "body", In: catalog.InBody}
	a.File = isFile(merged) || !hasFields(mediaType) && !isText(mediaType)
	switch {
	case a.File && strings.Contains(mediaType, "*"):
		mediaType = "application/octet-stream"
	case isJSON(mediaType) && strings.Contains(mediaType, "*"):
		mediaType = jsonType
	case catalog.Essence(mediaType) == "text/*":
		mediaType = "text/plain"
	case hasFields(mediaType) && !isJSON(mediaType):
		mediaType = catalog.Essence(mediaType)
	}
	r.spend(len(mediaType))
	required := yes(body.Get("required"))
	r.binding.MediaType = mediaType
	if !a.File && hasFields(mediaType) && r.isPlainObject(merged) {
		r.binding.BodyRequired = required
		r.spread(merged, media.Get("encoding"))
		return
	}
	out := tree.NewObject().Add("type", tree.NewString("string"))
	description := cmp.Or(r.plain(scalar(body.Get("description"))), r.plain(scalar(merged.Get("description"))))
	if !a.File && (hasFields(mediaType) || merged.Get("type").Has("string")) {
		out = r.value(&a, n)
	} else {
		description = join(description, "The request body, as "+mediaType+".")
	}
	if description != "" {
		r.put(out, "description", tree.NewString(description))
	}
	r.add(a, out, required)
}

// isPlainObject reports whether a merged schema is an object that its own properties describe.
func (r *request) isPlainObject(n *tree.Node) bool {
	if t := n.Get("type"); t != nil && !t.Has("object") || n.Get("patternProperties") != nil || n.Get("allOf") != nil {
		return false
	}
	properties := n.Get("properties")
	for _, branch := range slices.Concat(n.Get("anyOf").List(), n.Get("oneOf").List()) {
		branch = r.view(branch)
		if branch.Get("anyOf") != nil || branch.Get("oneOf") != nil ||
			slices.ContainsFunc(branch.Get("properties").Fields(), func(p tree.Member) bool { return r.get(properties, p.Key) == nil }) {
			return false
		}
	}
	others := n.Get("additionalProperties")
	return r.get(properties, "") == nil && (len(properties.Fields()) > 0 || others.Is(tree.Bool) && !others.True())
}

// spread declares each property of the body as an argument.
func (r *request) spread(n, encodings *tree.Node) {
	fields := r.fields(n)
	for _, f := range fields {
		a := catalog.HTTPArgument{Name: f.name, In: catalog.InField}
		if encoding := r.get(encodings, f.name); !isJSON(r.binding.MediaType) {
			setStyle(&a, encoding)
			a.ContentType = encoding.Get("contentType").Str()
			if r.binding.MediaType == multipartType && encoding.Get("style").Str() == "form" {
				a.Style = "form" // without a style, a part that is an object is JSON
			}
		}
		out := r.value(&a, f.schema)
		r.add(a, out, f.required)
	}
	if others := n.Get("additionalProperties"); others.True() || others.Is(tree.Object) {
		r.others = r.schema(others, argumentPlace)
	} else if len(fields) == 0 && !r.binding.BodyRequired {
		r.binding.MediaType = ""
	}
}
