package web_test

import (
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"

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

	"GET /v1/models": {status: 200}, "POST /v1/chat/completions": {200, `{"messages":[{"role":"user","content":"salaries"}]}`},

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
			if route.Path == "/v1/models" || route.Path == "/v1/chat/completions" {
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
