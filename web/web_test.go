package web_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"toolcrib/agentloop"
	llm "toolcrib/agentloop/model"
	"toolcrib/agentloop/model/modeltest"
	"toolcrib/catalog"
	"toolcrib/router"
	"toolcrib/router/encoder"
	"toolcrib/router/encoder/encodertest"
	"toolcrib/store"
	"toolcrib/store/storetest"
	"toolcrib/toolcall"
	"toolcrib/toolcall/events"
	"toolcrib/toolcall/executor/httpcall"
	"toolcrib/toolcall/executor/mcpcall"
	"toolcrib/web"
	"toolcrib/web/api"
	"toolcrib/web/signin"
)

const twoTools = `[
	{"name":"orders.get","description":"Look up an <order>.","input_schema":{"type":"object","properties":{"id":{"type":"integer","maximum":9007199254740993}}}},
	{"name":"get_weather","description":"The forecast for a city."}]`

// script is what the model does in every run.
var script = []modeltest.Reply{{Text: "Looking.", Calls: []modeltest.Call{{Name: "get_weather", Arguments: "{}"}}}, {Text: "It will snow."}}

// A caller sends requests with one key.
type caller struct {
	t       *testing.T
	handler http.Handler
	key     string
}

func newAdmin(t *testing.T, limits api.Limits) caller {
	return openAdmin(t, storetest.Memory(t), limits)
}

func openAdmin(t *testing.T, db *store.Store, limits api.Limits) caller {
	t.Helper()
	model, box := encodertest.Open(t), storetest.Box
	rt := router.New(func(ctx context.Context, e *catalog.Encoder, key string) (encoder.Encoder, error) {
		if e.URL == "" {
			return model, nil
		}
		return encoder.Open(ctx, encoder.Config{Model: e.Model, URL: e.URL, Key: key})
	}, db, router.Options{})
	cat := storetest.Catalog(t, db, rt)
	if err := cat.EnsureAdmin(t.Context(), "secret", true); err != nil {
		t.Fatal(err)
	}
	services := api.Services{Catalog: cat, Router: rt, Limits: limits, MCP: mcpcall.New(cat, mcpcall.Config{})}
	services.Sessions = &signin.Sessions{Catalog: cat, Storage: db}
	services.Calls = toolcall.New(toolcall.Options{Catalog: cat, Storage: db, Events: events.NewLog(db), Box: box, HTTP: httpcall.New()})
	scripted, err := llm.Open(llm.Config{Model: "m", URL: modeltest.Serve(t, "chat", script...).URL})
	if err != nil {
		t.Fatal(err)
	}
	services.Runs = agentloop.New(agentloop.Options{
		Catalog: cat, Router: rt, Calls: services.Calls, Storage: db, Box: box, Models: map[string]llm.Model{"m": scripted}, DefaultModel: "m",
	})
	t.Cleanup(services.Runs.Close)
	return caller{t, web.Handler(services), "secret"}
}

func (c caller) as(key string) caller { return caller{c.t, c.handler, key} }

// do sends "METHOD /path" with a body and headers ("Name: value"), and checks the status.
func (c caller) do(status int, request, body string, headers ...string) answer {
	c.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	req := httptest.NewRequest(method, path, io.MultiReader(strings.NewReader(body))) // of unknown length
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")               // as curl does
	if c.key != "" {
		req.Header.Set("Authorization", "Bearer "+c.key)
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		req.Header.Set(name, value)
	}
	recorder := httptest.NewRecorder()
	c.handler.ServeHTTP(recorder, req)
	if recorder.Code != status {
		c.t.Errorf("%s: got %d, want %d: %.500s", request, recorder.Code, status, recorder.Body)
	}
	if kind := recorder.Header().Get("Content-Type"); recorder.Code >= 400 && kind != "application/problem+json" {
		c.t.Errorf("%s: an error came as %s", request, kind)
	}
	return answer{c.t, recorder}
}

type answer struct {
	t *testing.T
	*httptest.ResponseRecorder
}

// at returns the value at a dotted path in the body, as fmt prints it.
func (a answer) at(path string) string {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(a.Body.Bytes()))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	for step := range strings.SplitSeq(path, ".") {
		list, _ := value.([]any)
		object, _ := value.(map[string]any)
		if i, err := strconv.Atoi(step); err == nil && i < len(list) {
			value = list[i]
		} else {
			value = object[step]
		}
	}
	return fmt.Sprint(value)
}

func (a answer) is(path, want string) answer {
	a.t.Helper()
	if got := a.at(path); got != want {
		a.t.Errorf("%s is %q, want %q in %.800s", path, got, want, a.Body)
	}
	return a
}

func (a answer) has(text string) answer {
	a.t.Helper()
	if !strings.Contains(a.Body.String(), text) {
		a.t.Errorf("%q is not in %.800s", text, a.Body)
	}
	return a
}

func (a answer) lacks(text string) {
	a.t.Helper()
	if strings.Contains(a.Body.String(), text) {
		a.t.Errorf("%q is in %.800s", text, a.Body)
	}
}

func TestImportThenSelectInEachFormat(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	admin.do(200, "POST /v1/select", `{"query":"anything. At all"}`).is("tools", "[]").is("matches", "[]")
	admin.do(200, "POST /v1/imports?source=shop", twoTools).is("added", "2").is("skipped", "[]")
	for format, path := range map[string]string{
		"openai": "function.parameters", "responses": "parameters", "anthropic": "input_schema",
		"gemini": "functionDeclarations.0.parametersJsonSchema", "mcp": "inputSchema",
	} {
		request := `{"query":"where is my parcel?","k":1,"format":"` + format + `"}`
		first := admin.do(200, "POST /v1/select", request).
			is("tools.0."+path+".properties.id.maximum", "9007199254740993").
			is("offered", "[orders_get@1]").is("matches.0.original_name", "orders.get").is("matches.0.namespace", "shop")
		admin.do(200, "POST /v1/select", request).has(first.Body.String())
	}
	admin.do(200, "POST /v1/select", `{"k":1,"messages":[
		{"role":"user","content":[{"type":"text","text":"will it rain?"}],"name":"x"},
		{"role":"assistant","content":null,"tool_calls":[]},
		{"role":"user","content":[{"type":"tool_result","content":"order"}]}]}`).is("offered", "[get_weather@1]")
	admin.do(200, "GET /metrics", "").has(`toolcrib_selections_total{degraded="false"} 12`).has("toolcrib_tools 2")
	admin.do(200, "POST /v1/runs", `{"input":"will it snow?"}`)
	admin.do(200, "GET /metrics", "").has(`toolcrib_selections_total{degraded="false"} 13`)
}

func TestToolsAndVersions(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	for _, name := range []string{"b", "c", "a"} {
		admin.do(201, "POST /v1/tools", `{"name":"`+name+`","description":"First."}`)
	}
	admin.do(409, "POST /v1/tools", `{"name":"a"}`)
	admin.do(200, "GET /v1/tools?limit=2", "").is("items.1.name", "b").is("next_cursor", "b")
	admin.do(200, "GET /v1/tools?limit=2&cursor=b", "").is("items.0.name", "c").lacks("next_cursor")

	ifMatch := "If-Match: " + admin.do(200, "GET /v1/tools/a", "").Header().Get("ETag")
	admin.do(201, "POST /v1/tools/a/versions", `{"description":"Play music."}`, ifMatch).is("version", "2")
	admin.do(412, "POST /v1/tools/a/versions", `{"description":"Third."}`, ifMatch)
	admin.do(200, "POST /v1/select", `{"query":"a song","k":1}`).is("offered", "[a@2]")
	admin.do(200, "GET /v1/tools/a/versions?limit=1", "").is("items.0.author", "admin").is("next_cursor", "2")
	admin.do(200, "GET /v1/tools/a/versions?cursor=2", "").is("items.0.description", "First.")
	admin.do(200, "GET /v1/tools/a/versions/1", "").is("description", "First.")
	admin.do(404, "GET /v1/tools/a/versions/9999999999", "")
	admin.do(404, "GET /v1/tools/nothing", "")
}

func TestRefusalsNameTheCause(t *testing.T) {
	admin := newAdmin(t, api.Limits{RequestBytes: 200, ImportBytes: 1000})
	admin.do(422, "POST /v1/select", `{"query":"hunter2","format":"xml"}`).is("errors.0.field", "format").lacks("hunter2")
	admin.do(422, "POST /v1/select", `{"query":"hunter2","top_k":3}`).has("top_k").lacks("hunter2")
	admin.do(422, "POST /v1/select", `{"query":"a","k":0}`).is("errors.0.field", "k")
	admin.do(400, "POST /v1/select", `{"query":`)
	admin.do(413, "POST /v1/select", strings.Repeat(" ", 201)).has("--max-request-bytes")
	admin.do(413, "POST /v1/imports", strings.Repeat(" ", 1001)).has("--max-import-bytes")
	admin.do(422, "POST /v1/imports?dryrun=true", twoTools).has("dryrun")
	admin.do(422, "POST /v1/imports?dry_run", twoTools).has("dry_run=true")
	admin.do(422, "POST /v1/imports?source=%00", twoTools).is("errors.0.field", "source")
	admin.do(422, "POST /v1/imports", "{\"name\":\"a\"}\n{\"name\":\"b\"}\n{\"name\" \"c\"}").has("line 3")
	admin.do(422, "POST /v1/tools", `{"name":"a","parameters":{"$ref":"file:///a.json"}}`).is("errors.0.field", "parameters")
	admin.do(405, "PUT /v1/select", "").has("POST")
	admin.do(404, "GET /v2", "")
	admin.do(200, "GET /v1/tools", "").is("items", "[]")
}

func TestAStartingServerIsAliveButNotReady(t *testing.T) {
	starting := caller{t: t, handler: web.Starting()}
	starting.do(200, "GET /healthz", "")
	starting.do(503, "GET /readyz", "")
}

func TestNoPartOfAQueryIsDropped(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	for _, query := range []string{"dry_run=true;prune=true", "dry_run=false&dry_run=true", "source=100%", "tag=&tag=pets"} {
		admin.do(422, "POST /v1/imports?"+query, twoTools).has(`"field":"query`)
	}
	admin.do(200, "GET /v1/tools?namespace=&tag=a&tag=b", "").is("items", "[]")
}
