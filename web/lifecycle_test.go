package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"testing"

	"toolcrib/router/encoder/encodertest"
	"toolcrib/web/api"
)

func TestABreakingChangeIsShippedAndRolledBack(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	served := func(pins, want string) answer {
		t.Helper()
		return admin.do(200, "POST /v1/select", `{"query":"pay","pinned":[`+pins+`]}`).is("offered", want)
	}
	admin.do(201, "POST /v1/tools", `{"name":"pay","parameters":{"properties":{"amount":{}}}}`)
	admin.do(201, "POST /v1/tools/pay/versions", `{"parameters":{"properties":{"amount":{}},"required":["amount"]}}`).is("state", "held")
	admin.do(200, "GET /v1/tools?status=held", "").is("items.0.held.version", "2")
	admin.do(200, "GET /v1/tools/pay/diff", "").is("breaking", "true").is("changes.0.message", "`amount` is now required").has(`+    \"required\"`)
	served(`"pay@2"`, "[pay@1]").is("missing", "[pay@2]")

	admin.do(200, "POST /v1/tools/pay/versions/2/publish", "").is("version", "2")
	served(``, "[pay@2]").has("required")
	served(`"pay@1"`, "[pay@1]").lacks("required")

	admin.do(200, "POST /v1/tools/pay/rollback", `{"version":1}`)
	served(``, "[pay@1]")
	admin.do(200, "PATCH /v1/sources/custom", `{"enabled":false}`)
	served(`"pay"`, "[]")
	admin.do(200, "GET /v1/audit?subject=pay", "").is("items.0.action", "tool.rollback").is("items.2.action", "tool.hold")
}

func TestDeprecationAndLint(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	admin.do(200, "POST /v1/imports", `[{"name":"get_weather","description":"The forecast for a city."},
		{"name":"get-weather","description":"The forecast for a city"}, {"name":"meteo_v2"}]`)
	admin.do(200, "GET /v1/tools/get_weather/lint", "").has("almost the same as get-weather")
	admin.do(200, "GET /v1/tools/meteo_v2/lint", "").has("description").lacks("near-duplicate")

	admin.do(204, "DELETE /v1/tools/get-weather", "")
	admin.do(404, "GET /v1/tools/get-weather", "")
	admin.do(422, "PATCH /v1/tools/get_weather", `{"replacement":"get-weather"}`)
	admin.do(200, "PATCH /v1/tools/get_weather", `{"replacement":"meteo_v2"}`).is("status", "deprecated")
	admin.do(200, "POST /v1/select", `{"query":"weather forecast"}`).is("offered", "[meteo_v2@1 get_weather@1]")
}

func TestImportFromAURL(t *testing.T) {
	files := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/pets.json":
			fmt.Fprint(w, `{"openapi":"3.0.0","servers":[{"url":"/v1"}],"paths":{"/pets":{"get":{"operationId":"listPets"},"post":{"operationId":"addPet"}}}}`)
		case "/huge.json":
			fmt.Fprintf(w, "%2000s", "[]")
		default:
			http.NotFound(w, r)
		}
	}))
	defer files.Close()
	admin := newAdmin(t, api.Limits{ImportBytes: 1000})
	from := func(path string) string {
		return "POST /v1/imports?url=" + url.QueryEscape(files.URL+path+"?token=hunter2")
	}
	admin.do(200, from("/pets.json")+"&method=get", "").is("added", "1").is("sources", "[pets]")
	admin.do(200, "GET /v1/tools/listPets", "").is("http.server", files.URL+"/v1").is("effect", "read")
	admin.do(200, "GET /v1/export", "").lacks("hunter2")
	admin.do(422, from("/absent"), "").has("404").lacks("hunter2")
	admin.do(422, from("/huge.json"), "").has("--max-import-bytes")
	admin.do(422, "POST /v1/imports?url=file:///pets.json", "").has("http or https")
}

func TestDocumentsWithoutANameOfTheirOwnStayApart(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	for title, source := range map[string]string{"Billing API": "[billing-api]", "HR": "[hr]"} {
		document := `{"openapi":"3.0.0","info":{"title":"` + title + `"},"paths":{"/a":{"get":{"operationId":"list"}}}}`
		admin.do(200, "POST /v1/imports", document).is("sources", source).is("added", "1")
		admin.do(422, "POST /v1/imports?method=get&prune=true", document).is("errors.0.field", "prune")
	}
}

func TestPreviewsListTheChecksThatWouldBreak(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	admin.do(200, "POST /v1/imports", `[{"name":"a","description":"The weather forecast."},{"name":"b","description":"Books a flight."}]`)
	admin.do(422, "POST /v1/checks", `{"query":"will it rain?","tool":"c"}`).is("errors.0.field", "tool")
	id := admin.do(201, "POST /v1/checks", `{"query":"will it rain?","tool":"a","k":1}`).is("passed", "true").at("id")

	admin.do(200, "POST /v1/tools/b/preview", `{"description":"Says if it will rain."}`).is("checks.broken.0.id", id)
	admin.do(200, "POST /v1/tools/b/preview", `{"description":"Books a train."}`).is("checks.broken", "[]")
	held := `{"name":"b","description":"Says if it will rain.","parameters":{"required":["x"]}}`
	admin.do(200, "POST /v1/imports?dry_run=true", held).is("held", "1").is("checks.broken.0.id", id)
	admin.do(200, "GET /v1/checks", "").is("items.0.passed", "true")

	admin.do(200, "PATCH /v1/tools/a", `{"enabled":false}`)
	admin.do(200, "GET /v1/checks", "").is("items.0.reason", "it is disabled")
	admin.do(204, "DELETE /v1/checks/"+id, "")
	admin.do(200, "GET /v1/checks", "").is("items", "[]")
}

func TestSwitchingEncodersAndBack(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	admin.do(200, "POST /v1/imports", twoTools)
	admin.do(201, "POST /v1/checks", `{"query":"will it rain?","tool":"get_weather","k":1}`)
	admin.do(200, "POST /v1/feedback", `{"query":"where is my parcel?","tools":["orders.get"]}`)
	const request = `{"query":"where is my parcel?","explain":true}`
	before := admin.do(200, "POST /v1/select", request)

	wide := `{"model":"wide","url":"` + encodertest.Endpoint(t, "hunter2", 8).URL + `","key":"%s"}` // 3,072 dimensions
	admin.do(503, "POST /v1/encoders", fmt.Sprintf(wide, "other"))
	admin.do(201, "POST /v1/encoders", fmt.Sprintf(wide, "hunter2")).is("feedback_set_aside", "1").is("checks.passing_after", "1").is("done", "false")
	admin.do(200, "POST /v1/select", request).is("matches", before.at("matches"))

	admin.do(200, "POST /v1/encoders/wide/switch", "").is("done", "true")
	after := admin.do(200, "POST /v1/select", request).is("matches.0.name", "orders_get").is("matches.0.parts.feedback", "0")
	cosine, _ := strconv.ParseFloat(after.at("matches.1.cosine"), 64)
	if meaning, _ := strconv.ParseFloat(after.at("matches.1.parts.meaning"), 64); cosine < 0.8 || meaning > 0.3 {
		t.Errorf("an unrelated tool's cosine of %v counts as %v", cosine, meaning)
	}
	admin.do(200, "POST /v1/encoders/builtin/switch", "").is("feedback_restored", "1")
	admin.do(200, "POST /v1/select", request).is("matches", before.at("matches"))
	for _, list := range []string{"encoders", "audit", "export"} {
		admin.do(200, "GET /v1/"+list, "").lacks("hunter2")
	}
}

func TestARunIsStreamedPausedResumedAndRejoined(t *testing.T) {
	admin := newAdmin(t, api.Limits{})
	admin.do(200, "POST /v1/imports", twoTools)
	admin.do(422, "POST /v1/runs", `{"input":"hi","limits":{"turns":101}}`).has("--max-turns")
	admin.do(422, "POST /v1/runs", `{"input":"hi","model":"other"}`).is("errors.0.field", "model")

	const request = `{"input":"will it snow?","session_id":"s1","stream":true}`
	admin.do(200, "POST /v1/runs", request, "Idempotency-Key: k").has("event: model\nid: 1").has("event: wait").has(`"status":"requires_action"`)
	admin.do(422, "POST /v1/runs", `{"input":"another"}`, "Idempotency-Key: k")
	paused := admin.do(200, "POST /v1/runs", `{"input":"will it snow?","session_id":"s1"}`, "Idempotency-Key: k").is("waiting.0.tool", "get_weather")

	path, results := "/v1/runs/"+paused.at("id"), `{"results":[{"call_id":"`+paused.at("waiting.0.result.id")+`","content":"snow"}]}`
	for range 2 {
		admin.do(200, "POST "+path+"/resume", results).is("status", "completed").is("output", "It will snow.").is("tools.0.used", "true").is("tools.1.used", "false")
	}
	admin.do(200, "GET "+path+"/events", "", "Last-Event-ID: 2").has("event: call\nid: 3").has("event: run").lacks("event: wait")
	admin.do(200, "GET /v1/runs?session_id=s1", "").is("items.0.usage.turns", "2").is("items.1", "<nil>")
	admin.do(200, "POST "+path+"/cancel", "").is("status", "completed")
}

func TestARedirectIsNotToldTheImportedURL(t *testing.T) {
	storage := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Referer() != "" {
			t.Errorf("it was told of %s", r.Referer())
		}
		fmt.Fprint(w, twoTools)
	}))
	defer storage.Close()
	front := httptest.NewServer(http.RedirectHandler(storage.URL, http.StatusFound))
	defer front.Close()
	newAdmin(t, api.Limits{}).do(200, "POST /v1/imports?url="+url.QueryEscape(front.URL+"/a.json?token=hunter2"), "").is("added", "2")
}
