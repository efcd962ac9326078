package httpcall

import (
	"cmp"
	"encoding/json"
	"errors"
	"mime"
	"net/url"
	"os"
	"path"
	"strings"
	"testing"

	"toolcrib/catalog"
	"toolcrib/catalog/importer"
	"toolcrib/internal/testenv"
	"toolcrib/toolcall/executor"
)

const base = "http://127.0.0.1:1" // for requests that are only described

type arg = catalog.HTTPArgument

func newCall(baseURL string, b catalog.HTTPBinding, arguments string) *executor.Call {
	call := &executor.Call{
		Source:    &catalog.Source{Name: "shop", BaseURL: baseURL},
		Version:   &catalog.Version{HTTP: &b, Effect: catalog.Write},
		Arguments: json.RawMessage(arguments), MaxBytes: 1 << 20,
	}
	if b.Method = cmp.Or(b.Method, "GET"); b.Method == "GET" {
		call.Version.Effect = catalog.Read
	}
	return call
}

func bind(address string, arguments ...arg) catalog.HTTPBinding {
	return catalog.HTTPBinding{URL: address, Arguments: arguments}
}

func post(mediaType string, arguments ...arg) catalog.HTTPBinding {
	return catalog.HTTPBinding{Method: "POST", URL: "/x", MediaType: mediaType, Arguments: arguments}
}

func describe(t *testing.T, call *executor.Call) *executor.Request {
	t.Helper()
	shown, err := New().Describe(t.Context(), call)
	if err != nil {
		t.Fatal(err)
	}
	return shown
}

func wantFailure(t *testing.T, err error, kind executor.Kind, text string) executor.Failure {
	t.Helper()
	f, ok := errors.AsType[*executor.Failure](err)
	if !ok || f.Kind != kind || !strings.Contains(f.Message, text) {
		t.Fatalf("got %#v, want kind %d with %q", err, kind, text)
	}
	return *f
}

func importTools(t *testing.T, document []byte) map[string]catalog.Definition {
	t.Helper()
	docs, _, err := importer.Read([]importer.File{{Data: document}}, importer.Options{})
	if err != nil {
		t.Fatal(err)
	}
	tools := map[string]catalog.Definition{}
	for _, d := range docs[0].Tools {
		tools[d.Name] = d
	}
	return tools
}

func TestStyles(t *testing.T) {
	values := []string{`"a b"`, `[1,"x,y"]`, `{"R":1,"G":2}`}
	for _, c := range []struct {
		in      catalog.Location
		style   string
		explode bool
		want    string // for each value, parted by |
	}{
		{"path", "simple", false, "a%20b|1,x%2Cy|R,1,G,2"},
		{"path", "simple", true, "a%20b|1,x%2Cy|R=1,G=2"},
		{"path", "label", false, ".a%20b|.1,x%2Cy|.R,1,G,2"},
		{"path", "label", true, ".a%20b|.1.x%2Cy|.R=1.G=2"},
		{"path", "matrix", false, ";v=a%20b|;v=1,x%2Cy|;v=R,1,G,2"},
		{"path", "matrix", true, ";v=a%20b|;v=1;v=x%2Cy|;R=1;G=2"},
		{"query", "form", false, "?v=a%20b|?v=1,x%2Cy|?v=R,1,G,2"},
		{"query", "form", true, "?v=a%20b|?v=1&v=x%2Cy|?R=1&G=2"},
		{"query", "spaceDelimited", false, "?v=a%20b|?v=1%20x%2Cy|?v=R%201%20G%202"},
		{"query", "pipeDelimited", false, "?v=a%20b|?v=1%7Cx%2Cy|?v=R%7C1%7CG%7C2"},
		{"query", "tabDelimited", false, "?v=a%20b|?v=1%09x%2Cy|?v=R%091%09G%092"},
		{"query", "deepObject", true, "?v=a%20b|?v%5B0%5D=1&v%5B1%5D=x%2Cy|?v%5BR%5D=1&v%5BG%5D=2"},
		{"header", "simple", false, "a b|1,x,y|R,1,G,2"},
		{"header", "simple", true, "a b|1,x,y|R=1,G=2"},
		{"cookie", "form", false, "v=a%20b|v=1,x%2Cy|v=R,1,G,2"},
		{"cookie", "form", true, "v=a%20b|v=1; v=x%2Cy|R=1; G=2"},
	} {
		b := bind("/", arg{Name: "v", In: c.in, Style: c.style, Explode: &c.explode})
		if c.in == catalog.InPath {
			b.URL = "/{v}"
		}
		var got []string
		for _, v := range values {
			shown := describe(t, newCall(base, b, `{"v":`+v+`}`))
			got = append(got, strings.TrimPrefix(shown.URL, base+"/")+shown.Headers["V"]+shown.Headers["Cookie"])
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%v: got %q", c, got)
		}
	}
}

func TestEveryPublishedStyleCarriesItsValues(t *testing.T) {
	document, err := os.ReadFile(testenv.Data(t, "inputs/openapi/parameter-styles.json"))
	if err != nil {
		t.Fatal(err)
	}
	samples := map[string]string{"primitive": `"ONE"`, "array": `["TWO","2"]`, "object": `{"name":"THREE"}`}
	for name, d := range importTools(t, document) {
		var schema struct{ Properties map[string]json.RawMessage }
		if err := json.Unmarshal(d.Parameters, &schema); err != nil || len(schema.Properties) == 0 {
			t.Fatal(name, err)
		}
		for property := range schema.Properties {
			schema.Properties[property] = json.RawMessage(samples[property])
		}
		arguments, _ := json.Marshal(schema.Properties)
		shown, _ := json.Marshal(describe(t, newCall(base, *d.HTTP, string(arguments))))
		for _, word := range []string{"ONE", "TWO", "THREE"} {
			if strings.Count(string(arguments), word) != strings.Count(string(shown), word) {
				t.Errorf("%s: %s became %s", name, arguments, shown)
			}
		}
	}
}

func TestRequests(t *testing.T) {
	id, whole := arg{Name: "id", In: "path"}, arg{Name: "body", In: "body"}
	for name, c := range map[string]struct {
		binding         catalog.HTTPBinding
		arguments, want string
	}{
		"typed read":      {bind(base + "/o/{id}?q={q}"), `{"id":9007199254740993,"q":"a&b","n":1.50,"z":null}`, "/o/9007199254740993?q=a%26b&n=1.50"},
		"typed write":     {catalog.HTTPBinding{Method: "PUT", URL: base + "/o/{id}"}, `{"z":1e400,"id":"7","a":null}`, `/o/7{"z":1e400,"a":null}`},
		"server's path":   {catalog.HTTPBinding{URL: "/x", Server: "https://example.com/api/v1/"}, `{}`, "/api/v1/x"},
		"relative server": {catalog.HTTPBinding{URL: "/x", Server: "/api"}, `{}`, "/api/x"},
		"one segment":     {bind("/o/{id}", id), `{"id":"a/b?c#d%"}`, "/o/a%2Fb%3Fc%23d%25"},
		"reserved path":   {bind("/o/{id}", arg{Name: "id", In: "path", AllowReserved: true}), `{"id":"a/b?c#d"}`, "/o/a/b%3Fc%23d"},
		"reserved query":  {bind("/x", arg{Name: "q", In: "query", AllowReserved: true}), `{"q":"a/b&k=1#"}`, "/x?q=a/b%26k=1%23"},
		"JSON in a query": {bind("/x", arg{Name: "q", In: "query", ContentType: jsonType}), `{"q":[1]}`, "/x?q=%5B1%5D"},
		"renamed field":   {post(jsonType, arg{Name: "body_id", Wire: "id", In: "field"}), `{"body_id":1}`, `/x{"id":1}`},
		"nested form":     {post(formType), `{"a":{"b":["c",{"d":true}]},"e":[1,2]}`, "/xa%5Bb%5D%5B0%5D=c&a%5Bb%5D%5B1%5D%5Bd%5D=true&e=1&e=2"},
		"whole JSON":      {post(jsonType, whole), `{"body":[2,1]}`, "/x[2,1]"},
		"whole form":      {post(formType, whole), `{"body":{"a":"b c"}}`, "/xa=b%20c"},
		"whole text":      {post("text/plain", whole), `{"body":"hi"}`, "/xhi"},
		"whole file":      {post("image/png", arg{Name: "body", In: "body", File: true}), `{"body":"data:image/png;base64,aGk="}`, "/xhi"},
	} {
		t.Run(name, func(t *testing.T) {
			if shown := describe(t, newCall(base, c.binding, c.arguments)); shown.URL+shown.Body != base+c.want {
				t.Errorf("got %s%s, want %s", shown.URL, shown.Body, c.want)
			}
		})
	}
}

func TestMultipart(t *testing.T) {
	b := post("multipart/form-data", arg{Name: "f", In: "field", File: true})
	shown := describe(t, newCall(base, b, `{"f":["data:image/png;base64,aGk=","text"],"o":{"a":1},"x\"\r\n":2}`))
	_, parameters, _ := mime.ParseMediaType(shown.Headers["Content-Type"])
	got := strings.NewReplacer("--"+parameters["boundary"], "|", "\r\n", " ", "Content-Disposition: form-data; ", "", "Content-Type: ", "").Replace(shown.Body)
	want := `| name="f"; filename="f.png" image/png  hi | name="f"; filename="f.txt" text/plain  text | name="o" application/json  {"a":1} | name="x%22%0D%0A"  2 |-- `
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestArgumentsStayInTheirPlace(t *testing.T) {
	b := bind("/o/{id}/x?mode=safe", arg{Name: "id", In: "path"}, arg{Name: "filter", In: "query"}, arg{Name: "account", In: "query"},
		arg{Name: "Host", In: "header"}, arg{Name: "authorization", In: "header"}, arg{Name: "Note", In: "header"})
	for _, arguments := range []string{
		`"id":""`, `"id":null`, `"id":"."`, `"id":".."`, `"id":"/"`, `"id":"a/../b"`, `"id":"..\\b"`, `"id":"%2e%2E"`, `"id":"%%32e%252e"`, `"id":"..;a"`,
		`"id":1,"filter":{"key":1}`, `"id":1,"filter":{"key":[1]}`, `"id":1,"filter":{"account":1}`, `"id":1,"filter":{"mode":1}`,
		`"id":1,"Host":"a"`, `"id":1,"authorization":"a"`, `"id":1,"Note":"a\r\nB: c"`, `"id":1,"stray":1`,
	} {
		t.Run(arguments, func(t *testing.T) {
			call := newCall(base, b, "{"+arguments+"}")
			call.Credential = &catalog.Credential{Type: "query", Name: "key", Secret: "s"}
			_, err := New().Describe(t.Context(), call)
			wantFailure(t, err, executor.BadArguments, "argument")
		})
	}
}

func TestNoServerNamesTheRemedy(t *testing.T) {
	_, err := New().Execute(t.Context(), newCall("", catalog.HTTPBinding{URL: "/x", Server: "/api"}, `{}`))
	wantFailure(t, err, executor.Misconfigured, "toolcrib sources set shop --base-url")
}

func FuzzPathStaysInItsTemplate(f *testing.F) {
	f.Add("a/%2e./b?c", true)
	f.Add("a b", false)
	f.Fuzz(func(t *testing.T, id string, reserved bool) {
		arguments, _ := json.Marshal(map[string]string{"id": id})
		r, err := build(newCall(base, bind("/o/{id}/x", arg{Name: "id", In: "path", AllowReserved: reserved}), string(arguments)))
		if err != nil {
			return
		}
		u, err := url.Parse(r.url.String())
		if err != nil || u.RawQuery+u.Fragment != "" || !strings.HasPrefix(u.String(), base+"/o/") ||
			path.Dir(path.Clean(u.Path)) == "/o" || !reserved && strings.Count(u.EscapedPath(), "/") != 3 {
			t.Errorf("%q gave %v", id, r.url)
		}
	})
}

func BenchmarkBuild(b *testing.B) {
	call := newCall(base, bind("/orders/{id}", arg{Name: "id", In: "path"}, arg{Name: "limit", In: "query"}), `{"id":"A-1001","limit":20}`)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := build(call); err != nil {
			b.Fatal(err)
		}
	}
}

func TestAnArgumentCannotFillACredentialOfTheDocument(t *testing.T) {
	b := bind("/x", arg{Name: "filter", In: "query"})
	b.Security = [][]catalog.HTTPCredential{{{Type: "apiKey", In: "query", Name: "key"}}}
	_, err := New().Describe(t.Context(), newCall(base, b, `{"filter":{"key":1}}`))
	wantFailure(t, err, executor.BadArguments, `may not set "key"`)
}
