package httpcall

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/net/http2"

	"toolcrib/catalog"
	"toolcrib/internal/testenv"
	"toolcrib/toolcall/executor"
	"toolcrib/toolcall/executor/credential"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestCredentialsAreSentAndNeverShown(t *testing.T) {
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, r.Header.Get("Authorization"), r.Header.Get("X-Key"), r.URL.RawQuery)
	})
	b := bind("/x")
	b.Security = [][]catalog.HTTPCredential{{{Type: "apiKey", In: "query", Name: "k"}}, {{Type: "apiKey", In: "header", Name: "X-Key"}}}
	for kind, want := range map[string]string{"bearer": "Bearer s3+cret", "header": "s3+cret", "query": "k=s3%2Bcret", "basic": "Basic dTpzMytjcmV0"} {
		call := newCall(address, b, `{}`)
		call.Credential = &catalog.Credential{Type: kind, Username: "u", Secret: "s3+cret"}
		reply, err := New().Execute(t.Context(), call)
		if err != nil || string(reply.Body) != want {
			t.Fatalf("%s: got %v, %v", kind, reply, err)
		}
		sent := want[strings.LastIndexAny(want, " =")+1:]
		if !slices.Contains(append(reply.Secrets, "s3+cret"), sent) {
			t.Errorf("%s: %q is not among the secrets", kind, sent)
		}
		if shown := fmt.Sprint(describe(t, call)); strings.Contains(shown, sent) || !strings.Contains(shown, credential.Mask) {
			t.Errorf("%s: shown as %s", kind, shown)
		}
	}
}

func TestTokensAreKeptAndRefreshedOnce(t *testing.T) {
	var issued, oldest atomic.Int32
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if _, secret, _ := r.BasicAuth(); r.URL.Path == "/token" && secret == "right" {
			w.Header().Set("Content-Type", jsonType)
			fmt.Fprintf(w, `{"access_token":"%d","expires_in":3600}`, issued.Add(1))
		} else if n, err := strconv.Atoi(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")); err != nil || n < int(oldest.Load()) {
			http.Error(w, "no", http.StatusUnauthorized)
		}
	})
	e, call := New(), newCall(address, bind("/x"), `{}`)
	call.Credential = &catalog.Credential{Type: "oauth2", Username: "id", Secret: "right", TokenURL: address + "/token"}
	for _, want := range []int32{1, 1, 2, 2} {
		oldest.Store(want)
		if _, err := e.Execute(t.Context(), call); err != nil || issued.Load() != want {
			t.Fatalf("got %v after %d tokens, want %d", err, issued.Load(), want)
		}
	}
	oldest.Store(99)
	_, err := e.Execute(t.Context(), call)
	if f := wantFailure(t, err, executor.Answered, "401"); !slices.Equal(f.Reply.Secrets, []string{"2", "3"}) {
		t.Errorf("got the secrets %q", f.Reply.Secrets)
	}
	call.Credential.Secret = "wrong"
	_, err = e.Execute(t.Context(), call)
	wantFailure(t, err, executor.Misconfigured, "token service answered 401")
}

func TestAWriteIsNeverReplayed(t *testing.T) {
	for _, c := range [][2]string{{"POST", `{"a":1}`}, {"POST", `{}`}, {"DELETE", `{}`}, {"GET", `{}`}} {
		var writes atomic.Int32
		address := serve(t, func(_ http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Idempotency-Key") == "k" && r.TransferEncoding == nil {
				writes.Add(1)
				panic(http.ErrAbortHandler)
			}
		})
		e, call := New(), newCall(address, catalog.HTTPBinding{Method: c[0], URL: "/x", MediaType: jsonType}, c[1])
		if _, err := e.Execute(t.Context(), call); err != nil { // leaves a connection to reuse
			t.Fatal(err)
		}
		call.IdempotencyKey = "k"
		_, err := e.Execute(t.Context(), call)
		if wantFailure(t, err, executor.Interrupted, "connection ended"); writes.Load() != 1 {
			t.Errorf("%v arrived %d times", c, writes.Load())
		}
	}
}

func TestAWriteThatHTTP2RefusedUnreadIsSentAgain(t *testing.T) {
	server := httptest.NewUnstartedServer(nil)
	defer server.Listener.Close()
	go func() {
		conn, err := server.Listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		_, _ = io.CopyN(io.Discard, conn, int64(len(http2.ClientPreface)))
		framer := http2.NewFramer(conn, conn)
		for err = framer.WriteSettings(); err == nil; {
			var frame http2.Frame
			frame, err = framer.ReadFrame()
			if data, ok := frame.(*http2.DataFrame); ok && data.StreamEnded() && data.StreamID == 1 {
				err = framer.WriteRSTStream(1, http2.ErrCodeRefusedStream)
			} else if ok && data.StreamEnded() {
				const status200 = 0x88
				err = framer.WriteHeaders(http2.HeadersFrameParam{StreamID: data.StreamID, BlockFragment: []byte{status200}, EndHeaders: true, EndStream: true})
			}
		}
	}()
	e, call := New(), newCall("http://"+server.Listener.Addr().String(), post(jsonType), `{"a":1}`)
	defer e.Close()
	e.trusted.Protocols = new(http.Protocols)
	e.trusted.Protocols.SetUnencryptedHTTP2(true)
	if _, err := e.Execute(t.Context(), call); err != nil {
		t.Error(err)
	}
}

func TestATokenServiceCannotRedirectTheSecret(t *testing.T) {
	other := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("another origin was reached") })
	call := newCall(other, bind("/x"), `{}`)
	call.Credential = &catalog.Credential{Type: "oauth2", Username: "id", Secret: "s", TokenURL: serve(t, http.RedirectHandler(other, http.StatusTemporaryRedirect).ServeHTTP)}
	_, err := New().Execute(t.Context(), call)
	wantFailure(t, err, executor.Misconfigured, "token service answered 307")
}

func TestRedirects(t *testing.T) {
	other := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("another origin was reached") })
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if status, err := strconv.Atoi(r.URL.Path[1:]); err == nil {
			w.Header().Set("Location", r.Header.Get("To"))
			w.WriteHeader(status)
			return
		}
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, "%s %s %s", r.Method, r.URL.RawQuery, body)
	})
	for _, c := range []struct {
		method, path, to, want string
		ok                     bool
	}{
		{"GET", "/302", "/302/?k=old", "GET k=s", true},
		{"POST", "/307", "/307/", "POST k=s {}", true},
		{"GET", "/302", "/new", "another path", false},
		{"POST", "/303", "/new", "303 See Other, pointing to " + address + "/new", true},
		{"POST", "/302", "/new", "would change the request", false},
		{"GET", "/307", other, "another origin", false},
		{"GET", "/302", "/302", "too many", false},
	} {
		b := catalog.HTTPBinding{Method: c.method, URL: c.path, MediaType: jsonType, BodyRequired: c.method == "POST", Arguments: []arg{{Name: "To", In: "header"}}}
		call := newCall(address, b, `{"To":"`+c.to+`"}`)
		call.Credential = &catalog.Credential{Type: "query", Name: "k", Secret: "s"}
		if reply, err := New().Execute(t.Context(), call); !c.ok {
			wantFailure(t, err, executor.Answered, c.want)
		} else if err != nil || !strings.Contains(string(reply.Body), c.want) {
			t.Errorf("%v: got %v, %v", c, reply, err)
		}
	}
}

// expiring is a context that has passed its deadline once it is cancelled.
type expiring struct{ context.Context }

func (e expiring) Err() error {
	if e.Context.Err() != nil {
		return context.DeadlineExceeded
	}
	return nil
}

func TestUnhelpfulServices(t *testing.T) {
	expire := make(chan context.CancelFunc, 1)
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/busy":
			w.Header().Set("Retry-After", "7")
			http.Error(w, "later", http.StatusTooManyRequests)
		case "/endless":
			w.Header().Set("Content-Encoding", "gzip")
			for z := gzip.NewWriter(w); r.Context().Err() == nil; z.Flush() {
				_, _ = z.Write(make([]byte, 1<<16))
			}
		case "/drip":
			w.(http.Flusher).Flush()
			fallthrough
		default:
			(<-expire)()
			<-r.Context().Done()
		}
	})
	e := New()
	_, err := e.Execute(t.Context(), newCall(address, bind("/busy"), `{}`))
	if f := wantFailure(t, err, executor.Answered, "the service answered 429 Too Many Requests"); f.RetryAfter != 7*time.Second || string(f.Reply.Body) != "later\n" {
		t.Errorf("got %+v", f)
	}
	if reply, err := e.Execute(t.Context(), newCall(address, bind("/endless"), `{}`)); err != nil || !reply.Cut || len(reply.Body) != 1<<20 {
		t.Errorf("an endless body was not cut: %v", err)
	}
	for _, path := range []string{"/hang", "/drip"} {
		ctx, cancel := context.WithCancel(t.Context())
		expire <- cancel
		_, err := e.Execute(expiring{ctx}, newCall(address, bind(path), `{}`))
		wantFailure(t, err, executor.Interrupted, "in time")
	}
}

func TestAStoppedServiceIsUnsent(t *testing.T) {
	server := httptest.NewServer(nil)
	server.Close()
	call := newCall(server.URL, post(jsonType), `{}`)
	call.Credential = &catalog.Credential{Type: "query", Name: "k", Secret: "s3cret"}
	_, err := New().Execute(t.Context(), call)
	if f := wantFailure(t, err, executor.Unsent, "could not be reached"); strings.Contains(f.Message, "s3cret") {
		t.Error(f)
	}
}

func TestADocumentAloneCannotNameAPrivateOrigin(t *testing.T) {
	e, b := New(), catalog.HTTPBinding{URL: "/x", Server: serve(t, func(http.ResponseWriter, *http.Request) {})}
	if _, err := e.Execute(t.Context(), newCall(b.Server, b, `{}`)); err != nil {
		t.Fatal(err)
	}
	_, err := e.Execute(t.Context(), newCall("", b, `{}`))
	wantFailure(t, err, executor.Refused, "--base-url")
}

func TestGiteaFromItsOwnDocument(t *testing.T) {
	address, token := testenv.Gitea(t)
	e := New()
	defer e.Close()
	fetch := newCall(address, bind("/swagger.v1.json"), `{}`)
	fetch.MaxBytes = 16 << 20
	document, err := e.Execute(t.Context(), fetch)
	if err != nil {
		t.Fatal(err)
	}
	tools := importTools(t, document.Body)
	const repo = `"owner":"` + testenv.GiteaUser + `","repo":"demo"`
	for _, step := range [][3]string{
		{"createCurrentUserRepo", `"name":"demo","private":true,"auto_init":true`, `"full_name":"tester/demo"`},
		{"issueCreateIssue", repo + `,"title":"Crème brûlée"`, `"number":1`},
		{"issueCreateIssueAttachment", repo + `,"index":1,"attachment":"hello"`, `"size":5`},
		{"repoCreateFile", repo + `,"filepath":"a/b c.txt","content":"aGk="`, `"path":"a/b c.txt"`},
		{"repoGet", repo, `"private":true`},
		{"issueGetIssue", repo + `,"index":1`, `"title":"Crème brûlée"`},
		{"issueListIssues", repo + `,"state":"open","limit":5`, `"name":"attachment.txt"`},
	} {
		call := newCall(address, *tools[step[0]].HTTP, "{"+step[1]+"}")
		call.Credential = &catalog.Credential{Type: "bearer", Secret: token}
		if reply, err := e.Execute(t.Context(), call); err != nil || !strings.Contains(string(reply.Body), step[2]) {
			t.Fatalf("%s: got %v, %v", step[0], reply, err)
		}
	}
	_, err = e.Execute(t.Context(), newCall(address, *tools["repoGet"].HTTP, "{"+repo+"}"))
	wantFailure(t, err, executor.Answered, "404 Not Found")
}
