package httpcall

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"mime"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/schema/tree"
)

const (
	jsonType = "application/json"
	formType = "application/x-www-form-urlencoded"
)

func isJSON(mediaType string) bool {
	t := catalog.Essence(mediaType)
	return strings.HasSuffix(t, "/json") || strings.HasSuffix(t, "+json")
}

// setBody writes the fields, or the one argument that is the whole body.
func (r *request) setBody(fields []argument) (err error) {
	mediaType, required := r.MediaType, r.BodyRequired
	if !imported(r.HTTPBinding) {
		mediaType, required = jsonType, r.Method == http.MethodPost || r.Method == http.MethodPut || r.Method == http.MethodPatch
	}
	switch {
	case len(fields) == 0 && (!required || mediaType == ""):
		return nil
	case mediaType == "":
		return fields[0].errorf("has no place in this request")
	}
	r.header.Set("Content-Type", mediaType)
	if i := slices.IndexFunc(fields, func(a argument) bool { return a.In == catalog.InBody }); i >= 0 {
		switch whole := fields[i]; {
		case whole.File:
			r.body, _, err = whole.file(whole.value)
			return err
		case isJSON(mediaType):
			r.body = whole.value.JSON()
			return nil
		case !whole.value.Is(tree.Object):
			r.body = []byte(plain(whole.value))
			return nil
		default:
			fields = nil
			for _, m := range whole.value.Members {
				fields = append(fields, argument{catalog.HTTPArgument{Name: m.Key, In: catalog.InField}, m.Value})
			}
		}
	}
	switch t := catalog.Essence(mediaType); {
	case t == formType:
		return r.setForm(fields)
	case strings.HasPrefix(t, "multipart/"):
		return r.setMultipart(t, fields)
	}
	object := tree.NewObject()
	for _, a := range fields {
		object.Add(a.WireName(), a.value)
	}
	r.body = object.JSON()
	return nil
}

func (r *request) setForm(fields []argument) error {
	var all []pair
	for _, a := range fields {
		if a.Style == "" && a.Explode == nil && a.value.Is(tree.Object) {
			a.Style = deepObject
		}
		pairs, err := r.pairs(a, a.escaper())
		if err != nil {
			return err
		}
		all = append(all, pairs...)
	}
	r.body = []byte(encode(all, "&"))
	return nil
}

// A part is one field or file of a multipart body.
type part struct {
	name, filename, mediaType string
	content                   []byte
}

func (r *request) setMultipart(mediaType string, fields []argument) error {
	var body bytes.Buffer
	w := multipart.NewWriter(&body)
	for _, a := range fields {
		parts, err := r.parts(a)
		if err != nil {
			return err
		}
		for _, p := range parts {
			header := textproto.MIMEHeader{"Content-Disposition": {`form-data; name="` + quoted.Replace(p.name) + `"`}}
			if p.filename != "" {
				header["Content-Disposition"][0] += `; filename="` + quoted.Replace(p.filename) + `"`
			}
			if t := mime.FormatMediaType(catalog.Essence(p.mediaType), nil); t != "" {
				header.Set("Content-Type", t)
			}
			to, _ := w.CreatePart(header) // a buffer takes every write
			_, _ = to.Write(p.content)
		}
	}
	err := w.Close()
	r.body = body.Bytes()
	r.header.Set("Content-Type", mediaType+"; boundary="+w.Boundary())
	return err
}

// quoted escapes a part's name as browsers do.
var quoted = strings.NewReplacer(`"`, "%22", `\`, "%5C", "\r", "%0D", "\n", "%0A")

func (r *request) parts(a argument) (parts []part, err error) {
	name, declared := a.WireName(), a.ContentType
	if strings.ContainsAny(declared, "*,") { // a choice of types
		declared = ""
	}
	switch {
	case a.value.Is(tree.Null):
		return nil, nil
	case a.File:
		files := a.value.Items
		if !a.value.Is(tree.Array) {
			files = []*tree.Node{a.value}
		}
		for _, file := range files {
			content, stated, err := a.file(file)
			if err != nil {
				return nil, err
			}
			mediaType := cmp.Or(stated, declared, "text/plain")
			parts = append(parts, part{name, name + extension(mediaType), mediaType, content})
		}
		return parts, nil
	case isJSON(declared), a.Style == "" && (a.value.Is(tree.Object) || slices.ContainsFunc(a.value.Items, composite)):
		return []part{{name, "", jsonType, a.value.JSON()}}, nil
	}
	pairs, err := r.pairs(a, verbatim)
	for _, p := range pairs {
		parts = append(parts, part{p.name, "", declared, []byte(p.value)})
	}
	return parts, err
}

// extension returns the usual ending of a file's name, by which many services judge an upload.
func extension(mediaType string) string {
	known, _ := mime.ExtensionsByType(mediaType)
	_, subtype, _ := strings.Cut(catalog.Essence(mediaType), "/")
	switch {
	case subtype == "plain":
		return ".txt"
	case slices.Contains(known, "."+subtype):
		return "." + subtype
	case len(known) > 0:
		return known[0]
	}
	return ""
}

// file returns the content that v gives as text or as a base64 data URL, with the URL's media type.
func (a argument) file(v *tree.Node) (content []byte, mediaType string, err error) {
	text := plain(v)
	head, data, _ := strings.Cut(text, ",")
	if !strings.HasPrefix(head, "data:") || !strings.HasSuffix(head, ";base64") {
		return []byte(text), "", nil
	}
	if content, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(data, "=\r\n")); err != nil {
		return nil, "", a.errorf("is a data URL that is not valid base64")
	}
	return content, cmp.Or(catalog.Essence(head[len("data:"):]), "application/octet-stream"), nil
}
