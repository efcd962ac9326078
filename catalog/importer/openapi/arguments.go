package openapi

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/schema/tree"
)

// A request gathers an operation's parameters and body into one flat object and its binding.
type request struct {
	converter
	op         *Operation
	binding    *catalog.HTTPBinding
	properties *tree.Node
	taken      map[string]int
	required   []string
	others     *tree.Node // the schema of arguments that are not declared
}

var argumentPlace = place{}.inside()

// arguments returns the schema of the operation's arguments, and says in b where each goes.
func (op *Operation) arguments(b *catalog.HTTPBinding) ([]byte, error) {
	parameters, err := op.parameters()
	if err != nil {
		return nil, err
	}
	r := request{
		op: op, binding: b, properties: tree.NewObject(), taken: map[string]int{}, others: tree.NewBool(false),
		Set: op.set, purse: &op.set.budget, maxSize: op.set.Schema.Bytes,
	}
	r.parts, r.current = map[*tree.Node]*part{}, &part{}
	b.URL, parameters = template(op.path, parameters)
	var body *tree.Node
	var form []parameter
	for _, p := range parameters {
		switch r.spend(0); {
		case r.err != nil:
		case p.in == "body":
			body = p.Node
		case p.in == "formdata":
			form = append(form, p)
		default:
			r.parameter(p)
		}
	}
	if len(form) > 0 {
		r.form(form)
	} else if body != nil || !op.swagger {
		r.body(cmp.Or(op.Node.Get("requestBody"), body))
	}
	root := tree.NewObject().Add("type", tree.NewString("object")).Add("properties", r.properties)
	r.require(root, r.required)
	root.Add("additionalProperties", r.others)
	if r.spend(len(b.URL)); r.err == nil {
		r.finish(root)
	}
	if r.err != nil {
		return nil, r.err
	}
	return root.JSON(), nil
}

// A parameter is a Parameter Object.
type parameter struct {
	*tree.Node
	name, in string
}

// parameters returns those of the path and of the operation, whose own override the others.
func (op *Operation) parameters() ([]parameter, error) {
	var list []parameter
	at := map[[2]string]int{}
	for _, n := range slices.Concat(op.item.Get("parameters").List(), op.Node.Get("parameters").List()) {
		n, err := op.set.resolve(n)
		if err != nil {
			return nil, err
		}
		p := parameter{n, scalar(op.set.get(n, "name")), strings.ToLower(op.set.get(n, "in").Str())}
		if op.set.budget -= 4*valueCost + len(n.Members) + len(p.name); op.set.budget < 0 {
			return nil, ErrExpansion
		}
		key := [2]string{p.in, p.name}
		if p.in == "header" {
			key[1] = strings.ToLower(p.name)
		}
		if i, ok := at[key]; ok {
			list[i] = p
		} else if p.name != "" || p.in == "body" {
			at[key], list = len(list), append(list, p)
		}
	}
	return list, nil
}

// clientHeaders are set by whoever sends the request.
var clientHeaders = []string{"accept", "content-type", "content-length", "host", "accept-encoding", "transfer-encoding", "connection"}

func (r *request) parameter(p parameter) {
	a := catalog.HTTPArgument{Name: p.name, In: catalog.Location(p.in)}
	required := yes(p.Get("required")) || a.In == catalog.InPath
	switch p.in {
	case "path", "query", "header", "cookie":
	case "formdata":
		a.In = catalog.InField
	case "querystring", "":
		a.In = catalog.InQuery
	default:
		if required {
			r.fail(fmt.Errorf("the parameter %.80q is in %.20q: want path, query, header or cookie", p.name, p.in))
		}
		return
	}
	if a.In == catalog.InHeader && slices.ContainsFunc(clientHeaders, equalFold(p.name)) {
		return
	}
	if a.In != catalog.InField && r.op.secret(a, scalar(p.Get("description"))) {
		r.op.hide(r.binding, a, required)
		return
	}
	n := p.Get("schema")
	if content := p.Get("content").Fields(); len(content) > 0 {
		a.ContentType, n = content[0].Key, content[0].Value.Get("schema")
	} else if n == nil { // Swagger 2 has the keywords on the parameter itself
		n = p.Node
	}
	if r.op.swagger && r.view(n).Get("type").Has("array") {
		setCollectionFormat(&a, p.Get("collectionFormat").Str())
	} else {
		setStyle(&a, p.Node)
	}
	out := r.value(&a, n)
	if n != p.Node {
		r.annotate(out, p.Node)
	}
	r.add(a, out, required)
}

var styles = strings.Fields("simple form label matrix spaceDelimited pipeDelimited tabDelimited deepObject")

// setStyle reads a Parameter or Encoding Object, and leaves out what is the default.
func setStyle(a *catalog.HTTPArgument, n *tree.Node) {
	explode, stated := n.Get("explode").Truth()
	if usual, _ := a.Serialization(); n.Get("style").Str() != usual && slices.Contains(styles, n.Get("style").Str()) {
		a.Style = n.Get("style").Str()
	}
	if _, usual := a.Serialization(); stated && explode != usual && a.Style != "deepObject" {
		a.Explode = &explode
	}
	a.AllowReserved = yes(n.Get("allowReserved")) || yes(n.Get("x-ms-skip-url-encoding"))
}

func setCollectionFormat(a *catalog.HTTPArgument, format string) {
	a.Style = map[string]string{"ssv": "spaceDelimited", "tsv": "tabDelimited", "pipes": "pipeDelimited"}[format]
	if _, explode := a.Serialization(); explode && format != "multi" {
		a.Explode = new(false)
	}
}

const fileHint = "Give the file's content, not its path: text as it is, or bytes as a base64 data URL (data:image/png;base64,...)."

// value converts an argument's schema, and notes in a whether it is a file.
func (r *request) value(a *catalog.HTTPArgument, n *tree.Node) *tree.Node {
	if merged := r.view(n); a.In == catalog.InField && strings.HasPrefix(r.binding.MediaType, "multipart/") {
		// Some documents mark an upload only by calling it "file".
		one := isFile(merged) || a.Name == "file" && merged.Get("type").Has("string") && merged.Get("format") == nil
		if a.File = one || isFile(r.view(merged.Get("items"))); a.File {
			out := tree.NewObject().Add("type", tree.NewString("string"))
			if !one {
				out = tree.NewObject().Add("type", tree.NewString("array")).Add("items", out)
			}
			r.put(out, "description", tree.NewString(r.plain(scalar(merged.Get("description")))))
			return out
		}
	}
	if out := r.schema(n, argumentPlace); out.Is(tree.Object) {
		return out
	}
	return tree.NewObject()
}

func isFile(n *tree.Node) bool {
	return n.Get("type").Has("file") || !n.Get("type").Has("array") && (n.Get("format").Has("binary") || n.Get("format").Has("file") ||
		n.Get("contentMediaType") != nil && n.Get("contentEncoding") == nil && !isJSON(n.Get("contentMediaType").Str()))
}

// add declares an argument. If its name is taken, its location goes in front.
func (r *request) add(a catalog.HTTPArgument, schema *tree.Node, required bool) {
	if wire := a.Name; r.taken[wire] > 0 {
		base := string(a.In) + "_" + wire
		switch a.In {
		case catalog.InField:
			base = "body_" + wire
		case catalog.InBody:
			base, wire = "request_body", ""
		}
		for a.Name, a.Wire = base, wire; r.taken[a.Name] > 0; {
			r.taken[base]++
			a.Name = base + "_" + strconv.Itoa(r.taken[base])
		}
	}
	r.taken[a.Name] = 1
	if a.File {
		r.put(schema, "description", tree.NewString(join(schema.Get("description").Str(), fileHint)))
	}
	r.spend(len(a.Name) + len(a.ContentType) + 4)
	r.properties.Add(a.Name, schema)
	if required {
		r.required = append(r.required, a.Name)
	}
	if a != (catalog.HTTPArgument{Name: a.Name, In: catalog.InField}) {
		r.binding.Arguments = append(r.binding.Arguments, a)
	}
}
