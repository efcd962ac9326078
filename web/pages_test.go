package web_test

import (
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"

	"toolcrib/web/api"
)

func isPage(r gin.RouteInfo) bool { return strings.HasPrefix(r.Handler, "toolcrib/web/admin.") }

// A visitor sends what a browser would, with a session's cookie.
type visitor struct {
	caller
	cookies []*http.Cookie
}

func (v visitor) visit(status int, request string, form url.Values, headers ...string) answer {
	v.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	req := httptest.NewRequest(method, path, strings.NewReader(form.Encode()))
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for _, cookie := range v.cookies {
		req.AddCookie(cookie)
	}
	for header := range slices.Chunk(headers, 2) {
		req.Header.Set(header[0], header[1])
	}
	recorder := httptest.NewRecorder()
	if v.handler.ServeHTTP(recorder, req); recorder.Code != status {
		v.t.Errorf("%s: got %d, want %d: %.3000s", request, recorder.Code, status, recorder.Body)
	}
	return answer{v.t, recorder}
}

func (c caller) signIn() visitor {
	c.t.Helper()
	return visitor{c, visitor{caller: c}.visit(303, "POST /sign-in", url.Values{"key": {c.key}}).Result().Cookies()}
}

func (a answer) leadsTo(path string) {
	a.t.Helper()
	if got := a.Header().Get("Location"); got != path {
		a.t.Errorf("led to %q, want %q", got, path)
	}
}

func TestEveryPageIsGuarded(t *testing.T) {
	admin, b := twoTeams(t)
	doomed := admin.do(201, "POST /v1/keys", `{"name":"doomed","permissions":["admin"]}`)
	rotated := admin.do(201, "POST /v1/keys", `{"name":"rotated","permissions":["admin"]}`)
	approver, left := b.signIn(), admin.signIn()
	strangers := []visitor{{caller: admin}, admin.as(doomed.at("key")).signIn(), admin.as(rotated.at("key")).signIn(), left}
	admin.do(204, "DELETE /v1/keys/"+doomed.at("id"), "")
	admin.do(200, "POST /v1/keys/"+rotated.at("id")+"/rotate", "{}")
	left.visit(303, "POST /sign-out", nil)
	waiting := admin.do(202, "POST /v1/calls", `{"tool":"payroll"}`).at("id")

	for _, route := range admin.handler.(*gin.Engine).Routes() {
		if !isPage(route) || strings.HasPrefix(route.Path, "/sign-") || strings.HasPrefix(route.Path, "/static/") {
			continue
		}
		request := strings.NewReplacer(":name", "payroll", ":id", waiting).Replace(route.Method + " " + route.Path)
		for _, stranger := range strangers {
			stranger.visit(303, request, nil).leadsTo("/sign-in")
		}
		switch {
		case route.Path == "/":
			approver.visit(303, request, nil).leadsTo("/approvals")
		case strings.HasPrefix(route.Path, "/approvals"):
			approver.visit(200, request, url.Values{"action": {"approve"}}).lacks("payroll")
		default:
			approver.visit(403, request, nil).lacks("payroll")
		}
	}
	admin.do(200, "GET /v1/calls/"+waiting, "").is("status", "pending_approval")
}

func TestSigningIn(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	nobody := visitor{caller: admin}
	nobody.visit(200, "POST /sign-in", url.Values{"key": {"wrong"}}).has("unknown or revoked")
	nobody.visit(200, "POST /sign-in", url.Values{"key": {admin.do(201, "POST /v1/keys", `{"name":"app"}`).at("key")}}).has("permission")

	link := admin.do(201, "POST /v1/sign-in-links", "").at("path")
	_, code, _ := strings.Cut(link, "=")
	visitor{admin, []*http.Cookie{{Name: "toolcrib_session", Value: code}}}.visit(303, "GET /keys", nil)
	cookies := nobody.visit(303, "GET "+link, nil, "X-Forwarded-Proto", "https").Result().Cookies()
	if c := cookies[0]; !c.HttpOnly || !c.Secure || c.SameSite != http.SameSiteLaxMode {
		t.Errorf("the cookie is %v", c)
	}
	nobody.visit(200, "GET "+link, nil).has("has been used")

	signedIn := visitor{admin, cookies}
	signedIn.visit(200, "GET /keys", nil)
	signedIn.visit(401, "GET /v1/keys", nil)
	signedIn.visit(403, "POST /keys", url.Values{"name": {"forged"}}, "Sec-Fetch-Site", "cross-site")
	signedIn.visit(403, "POST /keys", url.Values{"name": {"forged"}}, "Origin", "https://elsewhere.example")
	admin.do(200, "GET /v1/keys", "").lacks("forged")
}

func TestEveryPageShowsOthersTextAsText(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)>`
	admin := newAdmin(t, api.Limits{})
	admin.do(201, "POST /v1/tools", `{"name":"get_weather","effect":"destructive","description":"`+markup+`",
		"parameters":{"type":"object","properties":{"city":{"type":"string","description":"`+markup+`","enum":["`+markup+`"]}}}}`)
	admin.do(201, "POST /v1/tools/get_weather/versions", `{"description":"Now `+markup+`"}`)
	admin.do(201, "POST /v1/keys", `{"name":"`+markup+`"}`)
	admin.do(200, "POST /v1/calls", `{"tool":"get_weather","arguments":"`+markup+`"}`)
	admin.do(202, "POST /v1/calls", `{"tool":"get_weather"}`)
	run := admin.do(200, "POST /v1/runs", `{"input":"weather `+markup+`"}`).at("id")
	source := admin.do(200, "GET /v1/tools/get_weather", "").at("source")

	v := admin.signIn()
	for _, route := range admin.handler.(*gin.Engine).Routes() {
		if isPage(route) && route.Method == http.MethodGet && !strings.HasPrefix(route.Path, "/static/") && !strings.HasSuffix(route.Path, ":id/events") {
			path := strings.NewReplacer("sources/:name", "sources/"+source, ":name", "get_weather", ":id", run).Replace(route.Path)
			v.visit(200, "GET "+path+"?q="+url.QueryEscape(markup), nil).lacks("<img src=x")
		}
	}
}

func TestASlipInAFormChangesNothing(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	admin.do(201, "POST /v1/tools", `{"name":"pay","description":"Pays.","effect":"write","parameters":{"type":"object","properties":{}},"examples":["two\nlines"],"http":{"method":"POST","url":"http://127.0.0.1:1/"}}`)
	v := admin.signIn()
	etag := regexp.MustCompile(`name="etag" value="([^"]+)"`)
	stale := html.UnescapeString(etag.FindStringSubmatch(v.visit(200, "GET /tools/pay/policy", nil).Body.String())[1])
	admin.do(200, "PATCH /v1/tools/pay", `{"enabled":false}`)
	before := admin.do(200, "GET /v1/audit", "").Body.String()

	for request, forms := range map[string][]string{
		"POST /tools/pay/policy": {`policy={"approval":"Always"}`, `policy={"timeout_seconds":-4}`, `policy={"approve":"always"}`, "replacement=other"},
		"POST /tools/pay/edit":   {"url=", "parameters={"},
		"POST /keys":             {"name=a&rate_limit=1,000", "name=a&rate_limit=-5", "name=a&days=0"},
	} {
		for _, text := range forms {
			form, _ := url.ParseQuery(text)
			v.visit(200, request, form).has(`aria-invalid="true"`)
		}
	}
	again := etag.FindStringSubmatch(v.visit(200, "POST /tools/pay/policy", url.Values{"etag": {stale}}).has("Load it as it is now").Body.String())[1]
	v.visit(200, "POST /tools/pay/policy", url.Values{"etag": {html.UnescapeString(again)}})
	v.visit(303, "POST /tools/pay/edit", url.Values{"description": {"Pays."}, "examples": {"two\r\nlines"}, "effect": {"write"}, "parameters": {`{"type":"object","properties":{}}`}}).leadsTo("/tools/pay")
	admin.do(200, "GET /v1/audit", "").has(before)
}

func TestTryingAToolWithOptionalParameters(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	admin.do(201, "POST /v1/tools", `{"name":"find","parameters":{"properties":{"text":{"anyOf":[{"type":"string"},{"type":"null"}]},
		"in":{"anyOf":[{"type":"array","items":{"enum":["a","b"]}},{"type":"null"}]}}}}`)
	admin.signIn().visit(200, "POST /tools/find/try", url.Values{"arg.text": {"true"}, "arg.in": {`["a"]`}}).
		has(`<textarea name="arg.in"`).has("The call is valid").has(html.EscapeString(`"text": "true"`))
}

func TestABrowserThatIsLostGetsAPage(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	v, nobody := admin.signIn(), visitor{caller: admin}
	v.visit(404, "GET /tool", nil, "Accept", "text/html").has("no page at this address").has("Sign out")
	v.visit(404, "GET /sign-out", nil, "Accept", "text/html").has("no page at this address")
	page := nobody.visit(404, "GET /tool", nil, "Accept", "text/html")
	if page.lacks("Sign out"); page.Header().Get("Content-Security-Policy") == "" {
		t.Error("the page has no content policy")
	}
	nobody.visit(401, "GET /tool", nil)
	nobody.visit(401, "GET /v1/tool", nil, "Accept", "text/html")
	nobody.visit(401, "GET /metrics", nil, "Accept", "text/html")
}

func TestEditingAKey(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	made := admin.do(201, "POST /v1/keys", `{"name":"desk","rate_limit":60,"expires_at":"2100-01-01T00:00:00Z","attributes":{"floor":"two\nlines"}}`)
	id, v := made.at("id"), admin.signIn()
	etag := func() string {
		page := v.visit(200, "GET /keys?edit="+id, nil).Body.String()
		return html.UnescapeString(regexp.MustCompile(`name="edit" .*name="etag" value="([^"]+)"`).FindStringSubmatch(page)[1])
	}
	v.visit(200, "GET /keys?edit="+id, nil).has(`value="60"`).has(`value="select" checked`).has("floor=two")
	form := url.Values{"edit": {id}, "etag": {etag()}, "name": {"desk"}, "toolset": {"all"}, "attributes": {"floor=two\r\nlines"}}
	v.visit(200, "POST /keys", form).has("tick at least one")

	form["permissions"] = []string{"select", "call"}
	v.visit(303, "POST /keys", form)
	admin.do(200, "GET /v1/keys/"+id, "").has(`"call"`).has("2100-01-01").has(`two\nlines`).lacks(`"rate_limit":60`)
	admin.as(made.at("key")).do(200, "GET /v1/events", "")
	v.visit(200, "POST /keys", form).has("Load it as it is now")

	form["etag"], form["attributes"], form["no_expiry"] = []string{etag()}, nil, []string{"on"}
	v.visit(303, "POST /keys", form)
	saved := admin.do(200, "GET /v1/keys/"+id, "")
	saved.lacks("2100-01-01")
	saved.lacks("floor")
}

func TestSavingAToolsetSaysWhatItHolds(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	admin.do(201, "POST /v1/tools", `{"name":"pay","namespace":"billing"}`)
	for namespace, want := range map[string]string{"billing": "Tools in it: 1.", "biling": "Tools in it: 0."} {
		v := admin.signIn()
		v.cookies = append(v.cookies, v.visit(303, "POST /toolsets", url.Values{"name": {namespace}, "namespaces": {namespace}}).Result().Cookies()...)
		v.visit(200, "GET /toolsets", nil).has(want)
	}
}

func TestRemovingAToolsURL(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	const binding = `"http":{"method":"GET","url":"http://127.0.0.1:1/"}`
	admin.do(201, "POST /v1/tools", `{"name":"look",`+binding+`}`)
	admin.do(422, "POST /v1/tools/look/versions", `{"no_http":true,`+binding+`}`).has("not both")
	v := admin.signIn()
	v.visit(200, "GET /tools/look/edit", nil).has(`name="no_http"`)
	v.visit(303, "POST /tools/look/edit", url.Values{"effect": {"read"}, "method": {"GET"}, "url": {"http://127.0.0.1:1/"}, "no_http": {"on"}})
	admin.do(202, "POST /v1/calls", `{"tool":"look"}`).is("status", "requires_action")
}
