package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"toolcrib/agentloop/model/modeltest"
	"toolcrib/internal/testenv"
)

// A tab is real Chromium on one server. Any error in its console fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context
	url string
}

func openTab(t *testing.T, url string) *tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.StartTimeout(time.Minute))
	ctx, cancel := context.WithTimeout(context.Background(), 6*time.Minute)
	ctx, closeBrowser := chromedp.NewContext(ctx, chromedp.WithAllocatorOptions(options...))
	b := &tab{t, ctx, url}
	b.do(chromedp.EmulateViewport(1366, 768))
	console, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range console {
			if err == nil && (message.IsException() || message.Type == "error") {
				t.Errorf("in the console: %s", message.Text)
			}
		}
	}()
	t.Cleanup(func() { closeBrowser(); cancel(); <-heard })
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func get[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

func (b *tab) open(path string) *tab { b.t.Helper(); b.do(chromedp.Navigate(b.url + path)); return b }

func (b *tab) fill(name, text string) *tab {
	b.t.Helper()
	field := chromedp.CSS(fmt.Sprintf("main [name=%q]", name))
	get(b, chromedp.Evaluate[string](fmt.Sprintf("document.querySelector(%q).value = ''", field)))
	b.do(chromedp.SendKeys(field, text))
	return b
}

// press clicks a button or link by its label, and waits for the page that it leads to.
func (b *tab) press(label string) *tab {
	b.t.Helper()
	if _, err := chromedp.RunResponse(b.ctx, click(label)); err != nil {
		b.t.Fatal(label, err)
	}
	return b
}

func click(label string) chromedp.Action[chromedp.Void] {
	return chromedp.Click(fmt.Sprintf("(//main//*[self::button or self::a][normalize-space()=%q])[1]", label))
}

// shows waits until the page has each text.
func (b *tab) shows(texts ...string) *tab {
	b.t.Helper()
	for _, text := range texts {
		for deadline := time.Now().Add(3 * time.Minute); ; time.Sleep(50 * time.Millisecond) {
			// In this order, since the work may end between the two.
			busy := get(b, chromedp.Evaluate[bool](`!!document.querySelector(".working:not([hidden]), #live")`))
			page := strings.Join(strings.Fields(get(b, chromedp.Evaluate[string]("document.body.innerText"))), " ")
			if strings.Contains(page, text) {
				break
			}
			if !busy || time.Now().After(deadline) {
				b.t.Fatalf("%q is not on the page:\n%.3000s", text, page)
			}
		}
	}
	return b
}

// shoot checks that the page fits a phone, and saves pictures of it if TOOLCRIB_TEST_SCREENSHOTS names a folder.
func (b *tab) shoot(name string) *tab {
	b.t.Helper()
	save := func(name string) {
		if dir := os.Getenv("TOOLCRIB_TEST_SCREENSHOTS"); dir != "" {
			if err := os.WriteFile(filepath.Join(dir, name+".png"), get(b, chromedp.CaptureScreenshot()), 0o600); err != nil {
				b.t.Fatal(err)
			}
		}
	}
	save(name)
	b.do(chromedp.EmulateViewport(390, 768))
	if width := get(b, chromedp.Evaluate[int]("document.documentElement.scrollWidth")); width > 390 {
		b.t.Errorf("%s is %d pixels wide on a phone", name, width)
	}
	save(name + "-narrow")
	b.do(chromedp.EmulateViewport(1366, 768))
	return b
}

func signedIn(t *testing.T, server *process) *tab {
	return openTab(t, server.url).open(regexp.MustCompile(`/sign-in\?\S+`).FindString(server.greeting)).shows("Overview")
}

func TestBrowserImportsEditsAndRollsBack(t *testing.T) {
	stripe := testenv.Data(t, "inputs/openapi/stripe-2022.yaml")
	s := newShell(t)
	b := signedIn(t, s.serve()).shoot("empty").open("/import")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("[name=files]"), []string{stripe}))
	b.fill("source", "stripe").fill("base_url", "http://127.0.0.1:1").do(chromedp.Click(chromedp.CSS("[value=import]")))
	b.shows("482 added").shoot("import").press("See the tools of stripe").shoot("tools")
	if rows := get(b, chromedp.Evaluate[int](`[...document.querySelectorAll("tbody tr")].filter(r => r.getBoundingClientRect().bottom <= innerHeight).length`)); rows < 20 {
		t.Errorf("%d rows fit a laptop's screen", rows)
	}

	b.fill("q", "create a refund").press("Search").press("PostRefunds").shoot("tool").press("Edit")
	b.fill("description", "Gives <b>money</b> back.").open("/tools/PostRefunds/edit") // the draft outlives the page
	b.press("Preview").shows("What would change", "Gives <b>money</b> back.").shoot("edit").press("Save as a new version")
	b.open("/tools/PostRefunds/history").press("Compare with current").shows("Gives <b>money</b> back.").shoot("history").press("Roll back")
	if tool := s.run("tools", "show", "PostRefunds"); strings.Contains(tool, "<b>money") || !strings.Contains(tool, "PostRefunds") {
		t.Errorf("after the rollback: %.500s", tool)
	}
}

func TestBrowserRoutesRunsAndApproves(t *testing.T) {
	s := newShell(t)
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("id") == "0" {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprintf(w, `{"order":%q,"status":"packed"}`, r.URL.Query().Get("id"))
	}))
	defer service.Close()
	scripted := modeltest.Serve(t, "chat",
		modeltest.Reply{Text: "I will check where it is first.", Calls: []modeltest.Call{{Name: "track_parcel", Arguments: `{"id":1042}`}}},
		modeltest.Reply{Calls: []modeltest.Call{{Name: "recall_parcel", Arguments: `{"id":1042}`}}},
		modeltest.Reply{Text: "Parcel 1042 had not left yet, and is recalled."})
	b := signedIn(t, s.serve("--import", "examples/tools", "--model", "demo", "--model-url", scripted.URL))
	for name, method := range map[string]string{"track_parcel": "GET", "recall_parcel": "DELETE"} {
		s.run("tools", "add", s.file("t.json", fmt.Sprintf(`{"name":%q,"description":"%s, by its id.","http":{"method":%q,"url":%q},
			"parameters":{"type":"object","properties":{"id":{"type":"integer"}},"required":["id"]}}`, name, strings.ReplaceAll(name, "_", " a "), method, service.URL)))
	}

	b.open("/playground").fill("query", "the customer wants their money back").fill("why", "recall_parcel").press("Select")
	b.shows("of tokens saved", "was not selected").shoot("playground").press("Make it an example and a check").shows("was selected")
	b.open("/tools/track_parcel/try").fill("arg.id", "9007199254740993").press("Dry run").shows("id=9007199254740993").shoot("try")
	b.fill("arg.id", "0").press("Call it").open("/failures").shows("track_parcel").shoot("failures")

	b.open("/keys").fill("name", "helpdesk").do(chromedp.Click(chromedp.CSS("[value=run]")))
	b.press("Make the key").shows("shown only this once").shoot("keys")
	helpdesk := strings.TrimSpace(get(b, chromedp.Text(chromedp.CSS("#secret pre"))))
	_, _ = s.command("run", "track parcel 1042, and recall it if it has not left", "--key", helpdesk).Output() // it pauses
	b.open("/").shoot("overview").open("/approvals").shows("recall_parcel", "helpdesk", "1042").shoot("approvals").press("Approve").shows("No call is waiting")
	b.open("/runs").shoot("runs").press("track parcel 1042, and recall it if it has not left").shows("and is recalled.", "Answer").shoot("run")

	b.open("/runs").fill("input", "recall parcel 1042").press("Run").shows("waits for")
	get(b, chromedp.Evaluate[bool](`{
		const button = $("#live button");
		$("#live h1").append("out of date");
		fetch(location.pathname).then((page) => swap("live", page)).then(() => $("main").append("Kept: " + button.isConnected));
		true
	}`))
	if page := get(b.shows("Kept:"), chromedp.Text(chromedp.CSS("main"))); !strings.Contains(page, "Kept: true") || strings.Contains(page, "out of date") {
		t.Errorf("a refresh must bring the page up to date, and keep the button that may be under a click:\n%s", page)
	}
	b.press("Cancel").shows("cancelled")
	b.open("/keys").press("Edit").fill("rate_limit", "600").shoot("key-edit").press("Save").shows("Saved.")
	for _, path := range []string{"sources", "sources/payments", "tools/track_parcel/policy", "new-tool", "checks", "encoders", "events", "toolsets", "audit", "api"} {
		b.open("/" + path).shoot(strings.ReplaceAll(path, "/", "-"))
	}
	if _, err := chromedp.RunResponse(b.ctx, chromedp.Click(chromedp.CSS("nav button"))); err != nil {
		t.Fatal(err)
	}
	b.open("/keys").shoot("sign-in").fill("key", helpdesk).press("Sign in").shows("permission")
}
