//go:build unix

package builtin

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"toolcrib/catalog"
	"toolcrib/internal/outbound"
	"toolcrib/toolcall/executor"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, c Config) *Tools {
	tools, err := New(c)
	must(t, err)
	t.Cleanup(tools.Close)
	return tools
}

// run returns the reply's body or the failure's message, and the failure's kind.
func run(t *testing.T, tools *Tools, name, target string) (string, executor.Kind) {
	t.Helper()
	arguments, _ := json.Marshal(map[string]string{"path": target, "url": target})
	reply, err := tools.Execute(t.Context(), &executor.Call{Tool: &catalog.Tool{OriginalName: name}, Arguments: arguments, MaxBytes: 1 << 20})
	if f, ok := errors.AsType[*executor.Failure](err); ok {
		return f.Message, f.Kind
	}
	must(t, err)
	return string(reply.Body), 0
}

func TestToolsAreOffUntilConfigured(t *testing.T) {
	tools := open(t, Config{})
	for _, name := range []string{"read_file", "list_dir", "fetch_url"} {
		if text, kind := run(t, tools, name, "a"); kind != executor.Misconfigured || tools.Definitions() != nil {
			t.Errorf("%s: got %s", name, text)
		}
	}
	all := open(t, Config{FilesRoot: t.TempDir(), FetchHosts: []string{"example.com"}}).Definitions()
	if _, err := json.Marshal(all); err != nil || len(all) != 3 {
		t.Errorf("got %d tools, %v", len(all), err)
	}
	for _, c := range []Config{{FilesRoot: filepath.Join(t.TempDir(), "none")}, {FetchHosts: []string{"https://example.com"}}, {FetchHosts: []string{"*"}}} {
		if _, err := New(c); err == nil {
			t.Errorf("%v was accepted", c)
		}
	}
}

func TestFiles(t *testing.T) {
	outer := t.TempDir()
	root := filepath.Join(outer, "root")
	for name, content := range map[string]string{
		"a.txt": "hi", "sub/B.MD": "\xff\xfeh\x00i\x00", "big.txt": "0123456789", "key.pem": "no", ".hidden/c.txt": "no", "../out.txt": "no",
	} {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o600))
	}
	for name, target := range map[string]string{
		"sub/up.txt": "../a.txt", "key.txt": "key.pem", "shown": ".hidden", "out.txt": "../out.txt", "abs.txt": filepath.Join(outer, "out.txt"), "loop.txt": "loop.txt",
	} {
		must(t, os.Symlink(target, filepath.Join(root, name)))
	}
	must(t, syscall.Mkfifo(filepath.Join(root, "pipe.txt"), 0o600))
	tools := open(t, Config{FilesRoot: root, MaxFileBytes: 8})
	for want, names := range map[executor.Kind]string{
		0:                     "a.txt ./sub/B.MD sub/up.txt",
		executor.NotFound:     "none.txt a.txt/b.txt",
		executor.BadArguments: "sub",
		executor.Refused:      "big.txt key.pem key.txt .hidden/c.txt shown/c.txt ../out.txt out.txt abs.txt loop.txt pipe.txt",
	} {
		for name := range strings.FieldsSeq(names) {
			if text, kind := run(t, tools, "read_file", name); kind != want || want == 0 && text != "hi" || strings.Contains(text, outer) {
				t.Errorf("%s: got kind %d, %q", name, kind, text)
			}
		}
	}
	want := `{"entries":[{"name":"a.txt","type":"file","bytes":2},{"name":"big.txt","type":"file","bytes":10},{"name":"sub","type":"folder"}]}`
	if text, _ := run(t, tools, "list_dir", ""); text != want {
		t.Errorf("got %s", text)
	}
	for i := range maxListed {
		must(t, os.WriteFile(filepath.Join(root, fmt.Sprint(i, ".txt")), nil, 0o600))
	}
	if text, _ := run(t, tools, "list_dir", "."); strings.Count(text, `"name"`) != maxListed || !strings.Contains(text, `"incomplete":true`) {
		t.Error("a long listing was not cut")
	}
}

func TestHostRules(t *testing.T) {
	tools := open(t, Config{FetchHosts: []string{"Example.com", "*.example.org"}})
	for want, addresses := range map[bool]string{
		true:  "https://example.com/a http://EXAMPLE.com.:8080 https://a.b.example.org",
		false: "https://a.example.com https://example.org https://badexample.org https://example.com.test https://u@example.com ftp://example.com example.com",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if err := tools.checkURL(address); (err == nil) != want {
				t.Errorf("%s: got %v", address, err)
			}
			next, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
			if err := tools.checkRedirect(next, nil); (err == nil) != want {
				t.Errorf("a redirect to %s: got %v", address, err)
			}
		}
	}
}

func TestFetch(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/big":
			_, _ = w.Write(make([]byte, 2<<20))
		case "/moved":
			http.Redirect(w, r, "/big", http.StatusFound)
		case "/away":
			http.Redirect(w, r, "http://"+strings.Replace(r.Host, "127.0.0.1", "localhost", 1)+"/big", http.StatusFound)
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	tools := open(t, Config{FetchHosts: []string{"127.0.0.1"}})
	if text, kind := run(t, tools, "fetch_url", server.URL); kind != executor.Refused {
		t.Errorf("a listed host with a private address: got %s", text)
	}
	tools.transport = outbound.Transport(outbound.Check)
	for path, want := range map[string]executor.Kind{"/moved": 0, "/away": executor.Refused, "/none": executor.Answered} {
		if text, kind := run(t, tools, "fetch_url", server.URL+path); kind != want || want == 0 && len(text) != 1<<20 {
			t.Errorf("%s: got kind %d and %d bytes", path, kind, len(text))
		}
	}
}
