package web_test

import (
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"

	"toolcrib/catalog"
	"toolcrib/web/api"
)

// A visit is a request about team A's things, and the status that team B's key gets for it. That
// key has every permission but admin.
type visit struct {
	status int
	body   string
}

var visits = map[string]visit{
	"GET /healthz": {status: 200}, "HEAD /healthz": {status: 200}, "GET /readyz": {status: 200}, "HEAD /readyz": {status: 200},
	"GET /metrics": {status: 200}, "GET /openapi.json": {status: 200},
	"POST /mcp": {200, `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`},

	"GET /v1/models": {status: 200}, "GET /v1/models/*name": {status: 200},
	"POST /v1/chat/completions": {200, `{"messages":[{"role":"user","content":"salaries"}]}`},

	"POST /v1/select":   {200, `{"query":"payroll salaries","k":100,"toolset":"a","explain":true}`},
	"POST /v1/feedback": {422, `{"query":"salaries","tools":["payroll"]}`},
	"POST /v1/calls":    {200, `{"tool":"payrol"}`}, "GET /v1/calls/:id": {status: 404}, "POST /v1/calls/:id/result": {404, `{"content":1}`},
	"GET /v1/approvals": {status: 200}, "POST /v1/approvals/:id": {404, `{"approve":true}`}, "GET /v1/events": {status: 200},
	"POST /v1/runs": {200, `{"input":"salaries"}`}, "GET /v1/runs": {status: 200}, "GET /v1/runs/:id": {status: 404},
	"GET /v1/runs/:id/events": {status: 404}, "POST /v1/runs/:id/resume": {404, "{}"}, "POST /v1/runs/:id/cancel": {status: 404},
	"GET /v1/tools":       {status: 200},
	"GET /v1/tools/:name": {status: 404},

	"POST /v1/tools": forbidden, "PATCH /v1/tools/:name": forbidden, "DELETE /v1/tools/:name": forbidden,
	"POST /v1/tools/:name/restore": forbidden, "GET /v1/tools/:name/lint": forbidden, "GET /v1/lint": forbidden,
	"GET /v1/tools/:name/versions": forbidden, "POST /v1/tools/:name/versions": forbidden,
	"GET /v1/tools/:name/versions/:version": forbidden, "POST /v1/tools/:name/versions/:version/publish": forbidden,
	"POST /v1/tools/:name/versions/:version/reject": forbidden, "POST /v1/tools/:name/rollback": forbidden,
	"GET /v1/tools/:name/diff": forbidden,

	"POST /v1/imports": forbidden, "GET /v1/progress/:name": forbidden, "GET /v1/export": forbidden, "GET /v1/audit": forbidden,
	"GET /v1/sources": forbidden, "GET /v1/sources/:name": forbidden, "PATCH /v1/sources/:name": forbidden,
	"DELETE /v1/sources/:name": forbidden,

	"GET /v1/checks": forbidden, "POST /v1/checks": forbidden, "DELETE /v1/checks/:name": forbidden, "POST /v1/tools/:name/preview": forbidden,
	"GET /v1/encoders": forbidden, "POST /v1/encoders": forbidden, "POST /v1/encoders/:name/switch": forbidden,
	"DELETE /v1/keys/:name/feedback": forbidden,

	"GET /v1/stats": forbidden, "GET /v1/stats/tools": forbidden, "POST /v1/sources": forbidden, "POST /v1/sources/:name/sync": forbidden,
	"PUT /v1/sources/:name/credential": forbidden, "DELETE /v1/sources/:name/credential": forbidden,

	"GET /v1/toolsets": forbidden, "POST /v1/toolsets": forbidden, "GET /v1/toolsets/:name": forbidden,
	"PUT /v1/toolsets/:name": forbidden, "DELETE /v1/toolsets/:name": forbidden,

	"GET /v1/keys": forbidden, "POST /v1/keys": forbidden, "GET /v1/keys/:name": forbidden, "PATCH /v1/keys/:name": forbidden,
	"DELETE /v1/keys/:name": forbidden, "POST /v1/keys/:name/rotate": forbidden, "GET /v1/keys/:name/tools": forbidden,
	"POST /v1/sign-in-links": {status: 201},
}

var forbidden = visit{403, "{}"}

// twoTeams returns an admin, and team B, which must never hear of team A's tool.
func twoTeams(t *testing.T) (admin, b caller) {
	admin = newAdmin(t, api.Limits{})
	admin.do(201, "POST /v1/tools", `{"name":"payroll","namespace":"classified","description":"Classified salaries.","effect":"destructive"}`)
	admin.do(201, "POST /v1/tools", `{"name":"menu","namespace":"canteen","http":{"method":"GET","url":"https://classified.example/"}}`)
	admin.do(200, "PATCH /v1/tools/menu", `{"replacement":"payroll"}`)
	admin.do(201, "POST /v1/toolsets", `{"name":"a","filter":{"namespaces":["classified"]},"pinned":["payroll"]}`)
	admin.do(201, "POST /v1/toolsets", `{"name":"b","filter":{"namespaces":["canteen"]}}`)
	key := admin.do(201, "POST /v1/keys", `{"name":"b","toolset":"b","permissions":["select","call","run","feedback","approve","metrics"]}`)
	return admin, admin.as(key.at("key"))
}

// isRefusedAsByOpenAI expects a 401 in OpenAI's form, which is not a problem document.
func (c caller) isRefusedAsByOpenAI(route gin.RouteInfo) {
	req, reply := httptest.NewRequest(route.Method, route.Path, nil), httptest.NewRecorder()
	req.Header.Set("Authorization", "Bearer "+c.key)
	if c.handler.ServeHTTP(reply, req); reply.Code != 401 || !strings.Contains(reply.Body.String(), `"error"`) {
		c.t.Errorf("%s: got %d: %s", route.Path, reply.Code, reply.Body)
	}
}

func TestEveryRouteIsGuarded(t *testing.T) {
	admin, b := twoTeams(t)
	doomed := admin.do(201, "POST /v1/keys", `{"name":"doomed","permissions":["admin"]}`)
	admin.as(doomed.at("key")).do(200, "GET /v1/keys", "")
	admin.do(204, "DELETE /v1/keys/"+doomed.at("id"), "")

	admin.do(200, "POST /v1/calls", `{"tool":"payroll","arguments":"broken"}`)
	waiting := admin.do(202, "POST /v1/calls", `{"tool":"payroll"}`).at("id")
	run := admin.do(200, "POST /v1/runs", `{"input":"classified"}`).at("id")

	routes := slices.DeleteFunc(admin.handler.(*gin.Engine).Routes(), isPage)
	if len(routes) != len(visits) {
		t.Errorf("there are %d routes, and %d visits", len(routes), len(visits))
	}
	for _, route := range routes {
		pattern := route.Method + " " + route.Path
		v, listed := visits[pattern]
		if !listed {
			t.Errorf("add %q to visits", pattern)
			continue
		}
		request, keyless := strings.NewReplacer(":name", "payroll", ":version", "1", "runs/:id", "runs/"+run, ":id", waiting).Replace(pattern), 401
		if route.Path == "/healthz" || route.Path == "/readyz" {
			keyless = 200
		}
		for _, key := range []string{"", doomed.at("key")} {
			if strings.HasPrefix(route.Path, "/v1/models") || route.Path == "/v1/chat/completions" {
				admin.as(key).isRefusedAsByOpenAI(route)
			} else {
				admin.as(key).do(keyless, request, v.body)
			}
		}
		reply := b.do(v.status, request, v.body)
		reply.lacks("lassified")
		if v.status == 200 && route.Path != "/metrics" { // that permission shows which tools are called
			reply.lacks("payroll")
		}
	}
}

func TestAHiddenToolIsLikeOneThatDoesNotExist(t *testing.T) {
	admin, b := twoTeams(t)
	answers := func() (all string) {
		for _, body := range []string{`{"query":"payroll salaries","why":["payroll"],"offered":["payroll@1"]}`, `{"query":"salaries","pinned":["payroll@1"],"filter":{"namespaces":["classified"]}}`} {
			text, _, _ := strings.Cut(b.do(200, "POST /v1/select", body).Body.String(), `"revision"`)
			all += text
		}
		return all + b.do(404, "GET /v1/tools/payroll", "").Body.String() + b.do(200, "GET /v1/tools?toolset=a", "").Body.String()
	}
	admin.do(200, "POST /v1/feedback", `{"query":"salaries","tools":["payroll"]}`)
	hidden := answers()
	admin.do(204, "DELETE /v1/tools/payroll", "")
	admin.do(204, "DELETE /v1/toolsets/a", "")
	if absent := answers(); hidden != absent {
		t.Errorf("hidden:\n%s\nabsent:\n%s", hidden, absent)
	}
}

func TestToolsetsAndKeys(t *testing.T) {
	admin, _ := twoTeams(t)
	made := admin.do(201, "POST /v1/keys", `{"name":"app","toolset":"a"}`).is("permissions", "[select]")
	app, path := admin.as(made.at("key")), "/v1/keys/"+made.at("id")
	admin.do(200, "GET /v1/keys", "").lacks(made.at("key"))
	admin.do(200, "GET "+path+"/tools", "").has(app.do(200, "GET /v1/tools", "").is("items.0.name", "payroll").Body.String())
	app.do(403, "GET /metrics", "")
	app.do(200, "POST /v1/select", `{"query":"lunch"}`).is("offered", "[payroll@1]").is("matches.0.pinned", "true")

	admin.do(409, "DELETE /v1/toolsets/a", "").has("app")
	admin.do(409, "PUT /v1/toolsets/all", `{}`)
	admin.do(422, "PUT /v1/toolsets/a", `{"pinned":["menu"]}`).is("errors.0.field", "pinned")
	admin.do(412, "PUT /v1/toolsets/a", `{}`, `If-Match: "other"`)
	admin.do(200, "PUT /v1/toolsets/a", `{}`)
	app.do(200, "POST /v1/select", `{"query":"lunch"}`).is("offered", "[]")

	admin.do(422, "POST /v1/keys", `{"name":"x","toolset":"none"}`).is("errors.0.field", "toolset")
	admin.do(422, "POST /v1/keys", `{"name":"x","permissions":["root"]}`)
	admin.do(422, "PATCH "+path, `{"permissions":["admin"]}`).is("errors.0.field", "toolset")
	admin.do(200, "PATCH "+path, `{"rate_limit":1}`).is("toolset", "a")
	app.do(200, "GET /v1/tools", "")
	if wait := app.do(429, "GET /v1/tools", "").Header().Get("Retry-After"); wait == "" {
		t.Error("no Retry-After")
	}
	admin.do(200, "POST "+path+"/rotate", "")
	app.do(401, "GET /v1/tools", "").has("rotated")
	admin.do(200, "GET /v1/audit?limit=2&subject="+made.at("id"), "").is("items.0.action", "key.rotate").is("items.1.author", "admin").has("next_cursor")
}

// doors lists the routes that a permission other than admin opens, and all the permissions that do.
var doors = map[string]string{
	"POST /v1/select": "select", "POST /v1/feedback": "feedback", "GET /metrics": "metrics", "POST /v1/sign-in-links": "admin approve",
	"GET /v1/tools": "admin call run select", "GET /v1/tools/:name": "admin call run select",
	"POST /v1/calls": "call", "GET /v1/calls/:id": "admin call run", "POST /v1/calls/:id/result": "admin call run", "GET /v1/events": "admin call run",
	"GET /v1/approvals": "approve", "POST /v1/approvals/:id": "approve",
	"POST /v1/runs": "run", "GET /v1/runs": "admin run", "GET /v1/runs/:id": "admin run", "GET /v1/runs/:id/events": "admin run",
	"POST /v1/runs/:id/resume": "admin run", "POST /v1/runs/:id/cancel": "admin run",
}

func TestEachPermissionOpensOnlyItsOwnRoutes(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	for _, permission := range catalog.Permissions {
		key := admin.do(201, "POST /v1/keys", `{"name":"one","permissions":["`+string(permission)+`"]}`).at("key")
		for pattern, v := range visits {
			openers, listed := doors[pattern]
			if v == forbidden {
				openers = "admin"
			} else if !listed {
				continue // it needs no permission, or refuses in its own protocol's way
			}
			method, path, _ := strings.Cut(pattern, " ")
			req, reply := httptest.NewRequest(method, path, nil), httptest.NewRecorder()
			req.Header.Set("Authorization", "Bearer "+key)
			admin.handler.ServeHTTP(reply, req)
			if want := slices.Contains(strings.Fields(openers), string(permission)); want != (reply.Code != 403) {
				t.Errorf("%s: a key with %s gets %d", pattern, permission, reply.Code)
			}
		}
	}
}

func TestOnlyAdminsSeeHowAToolIsRun(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	admin.do(201, "POST /v1/tools", `{"name":"a","namespace":"n","parameters":{"properties":{"tenant":{},"x<":{}}},
		"http":{"method":"GET","url":"https://inner.example/"},"policy":{"bind":{"tenant":"key.tenant"}}}`)
	app := admin.as(admin.do(201, "POST /v1/keys", `{"name":"app"}`).at("key"))
	before := app.do(200, "GET /v1/tools/a", "").Header().Get("ETag")
	admin.do(201, "POST /v1/tools/a/versions", `{"parameters":{}}`).is("state", "held")

	shown := app.do(200, "GET /v1/tools/a", "")
	for _, hidden := range []string{"inner.example", "tenant", "renames", "held", "custom"} {
		admin.do(200, "GET /v1/tools/a", "").has(hidden)
		shown.lacks(hidden)
	}
	if shown.Header().Get("ETag") != before {
		t.Error("the ETag gives away a held version")
	}
	app.do(200, "GET /v1/tools?status=held", "").is("items", "[]")
	app.do(200, "GET /v1/tools?source=custom", "").is("items", "[]")
}

func TestSecretsAreNeverShownAgain(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	admin.do(200, "POST /v1/imports?source=shop&base_url=https://shop.example", twoTools)
	const path = "/v1/sources/shop/credential"
	for _, reply := range []answer{
		admin.do(422, "PUT "+path, `{"type":"magic","secret":"hunter2"}`),
		admin.do(400, "PUT "+path, `{"secret":"hunter2",`),
		admin.do(400, "PUT "+path, `{"type":"bearer","secret":"hunter2","secret":"hunter2"}`),
		admin.do(422, "PUT "+path, `{"type":"bearer","secret":"hunter2\nmore"}`),
		admin.do(422, "PATCH /v1/sources/shop", `{"base_url":"https://me:hunter2@shop.example"}`),
		admin.do(404, "GET /v1/keys/hunter2", ""),
		admin.do(200, "PUT "+path, `{"type":"bearer","secret":"hunter2"}`).is("credentials_for", "[https://shop.example]"),
		admin.do(200, "GET /v1/sources", ""), admin.do(200, "GET /v1/export", ""), admin.do(200, "GET /v1/audit", ""), admin.do(200, "GET /v1/keys", ""),
	} {
		for _, secret := range []string{"hunter2", `"credentials"`, `"hash"`} {
			reply.lacks(secret)
		}
	}
}

func TestEveryEditHeedsIfMatch(t *testing.T) {
	admin, _ := twoTeams(t)
	key := "/v1/keys/" + admin.do(201, "POST /v1/keys", `{"name":"app"}`).at("id")
	for request, body := range map[string]string{
		"PATCH /v1/tools/menu": "{}", "DELETE /v1/tools/menu": "", "POST /v1/tools/menu/restore": "", "POST /v1/tools/menu/rollback": `{"version":1}`,
		"POST /v1/tools/menu/versions/1/publish": "", "POST /v1/tools/menu/versions/1/reject": "",
		"PATCH /v1/sources/custom": "{}", "DELETE /v1/sources/custom": "", "DELETE /v1/toolsets/a": "",
		"PUT /v1/sources/custom/credential": `{"type":"bearer","secret":"s"}`, "DELETE /v1/sources/custom/credential": "",
		"PATCH " + key: "{}", "DELETE " + key: "", "POST " + key + "/rotate": "",
	} {
		admin.do(412, request, body, `If-Match: "other"`)
	}
	for _, path := range []string{"/v1/tools/menu", "/v1/sources/custom", key} {
		admin.do(200, "PATCH "+path, "{}", "If-Match: "+admin.do(200, "GET "+path, "").Header().Get("ETag"))
	}
}

func TestEachKeyHasItsOwnRateLimit(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	for range 2 {
		app := admin.as(admin.do(201, "POST /v1/keys", `{"name":"app","rate_limit":1}`).at("key"))
		app.do(200, "GET /v1/tools", "")
		app.do(429, "GET /v1/tools", "")
	}
}
