//go:build unix

package faults

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"toolcrib/agentloop/model/modeltest"
	"toolcrib/internal/testenv"
	"toolcrib/router/encoder/encodertest"
)

// A fickleService is sound until it is given a way to fail.
type fickleService struct {
	url     string
	failing atomic.Pointer[http.HandlerFunc]
	failed  atomic.Int32
}

func newFickleService(t *testing.T, sound http.Handler) *fickleService {
	f := &fickleService{}
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fail := f.failing.Load(); fail != nil {
			f.failed.Add(1)
			(*fail)(w, r)
			return
		}
		sound.ServeHTTP(w, r)
	}))
	t.Cleanup(service.Close)
	f.url = service.URL
	return f
}

func answerNothing(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body) // or the client's leaving goes unnoticed
	<-r.Context().Done()
}

func answerByDrops(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	for fmt.Fprint(w, "{"); http.NewResponseController(w).Flush() == nil; time.Sleep(100 * time.Millisecond) {
		fmt.Fprint(w, " ")
	}
}

func answerEndlessly(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_, err := fmt.Fprint(w, `{"data": "`)
	for piece := bytes.Repeat([]byte("x"), 1<<20); err == nil; {
		_, err = w.Write(piece)
	}
}

func answerInPart(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", "1000")
	fmt.Fprint(w, `{"data": [`)
}

func answerWith(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) }
}

var answerWithAPage = answerWith("<html><body>Please sign in to the network.</body></html>")

// anyServicesFaults are what any HTTP service can do.
func anyServicesFaults(more map[string]http.HandlerFunc) map[string]http.HandlerFunc {
	all := map[string]http.HandlerFunc{"hangs": answerNothing, "drips": answerByDrops, "never ends": answerEndlessly, "is cut short": answerInPart, "is a web page": answerWithAPage}
	maps.Copy(all, more)
	return all
}

func answerWithVectors(vector string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var req struct{ Input []string }
		_ = json.NewDecoder(r.Body).Decode(&req)
		for i := range req.Input {
			req.Input[i] = fmt.Sprintf(`{"index": %d, "embedding": %s}`, i, vector)
		}
		fmt.Fprintf(w, `{"data": [%s]}`, strings.Join(req.Input, ","))
	}
}

func TestSelectionsOutliveAFaultyEmbeddingsEndpoint(t *testing.T) {
	t.Parallel()
	wrong := map[string]http.HandlerFunc{
		"has another dimension": answerWithVectors("[1, 2, 3]"),
		"is zero":               answerWithVectors("[0" + strings.Repeat(", 0", 383) + "]"),
		"is not a number":       answerWithVectors("[NaN" + strings.Repeat(", 1", 383) + "]"),
	}
	for name, fault := range anyServicesFaults(wrong) {
		t.Run("whose reply "+name, func(t *testing.T) {
			t.Parallel()
			endpoint, s := newFickleService(t, encodertest.Endpoint(t, "", 1).Config.Handler), onSQLite(t)
			s.env = append(s.env, "TOOLCRIB_EMBEDDING_MODEL=fickle", "TOOLCRIB_EMBEDDING_URL="+endpoint.url)
			srv := s.serve()
			srv.must("POST /v1/imports", `[{"name": "ring_bell", "description": "Ring the bell."}, {"name": "bake_bread", "description": "Bake a loaf."}]`)
			srv.stop()

			// After a restart, the faulty reply is the first that the server has ever seen.
			endpoint.failing.Store(&fault)
			srv = s.serve()
			var asked atomic.Int32
			degraded := func() bool {
				r := srv.send(adminKey, "POST /v1/select", fmt.Sprintf(`{"query": "ring the bell %d times"}`, asked.Add(1)))
				if r.text("matches", 0, "name") != "ring_bell" {
					t.Errorf("%d %s", r.status, r.body)
				}
				return r.get("degraded") == true
			}
			const selections = 30
			for range selections {
				if !degraded() {
					t.Fatal("a selection does not say that it is degraded")
				}
			}
			const another = `[{"name": "boil_egg", "description": "Boil an egg."}]`
			if wrong[name] == nil && endpoint.failed.Load() > selections/3 {
				t.Errorf("%d of %d selections waited for the endpoint", endpoint.failed.Load(), selections)
			} else if name == "has another dimension" || name == "is zero" { // the rest are tried for a while first
				if r := srv.send(adminKey, "POST /v1/imports", another); r.status != http.StatusServiceUnavailable {
					t.Errorf("an import: %d %s", r.status, r.body)
				}
			}

			endpoint.failing.Store(nil)
			eventually(t, "selections use the endpoint again", func() bool {
				time.Sleep(100 * time.Millisecond)
				asked.Store(0) // not even the first request is remembered with its bad vector
				return !degraded()
			})
			if r := srv.must("POST /v1/imports", another); r.get("added") != 1.0 {
				t.Errorf("an import afterwards: %s", r.body)
			}
		})
	}
}

func TestARunEndsWhateverItsModelAnswers(t *testing.T) {
	t.Parallel()
	for name, fault := range anyServicesFaults(map[string]http.HandlerFunc{
		"has no choices": answerWith(`{"choices": []}`), "is of the wrong shape": answerWith(`{"choices": [7], "usage": "lots"}`),
	}) {
		t.Run("if the reply "+name, func(t *testing.T) {
			t.Parallel()
			scripted, err := url.Parse(strings.TrimSuffix(modeltest.Serve(t, "chat", modeltest.Reply{Text: "Hello."}).URL, "/v1"))
			failOn(t, err)
			model, s := newFickleService(t, httputil.NewSingleHostReverseProxy(scripted)), onSQLite(t)
			withModelAt(s, model.url+"/v1")
			srv := s.serve()
			model.failing.Store(&fault)
			for _, stream := range []bool{false, true} {
				r := srv.must("POST /v1/runs", fmt.Sprintf(`{"input": "greet", "stream": %t, "limits": {"seconds": 2}}`, stream))
				if !strings.Contains(r.body, `"stop_reason":"model_error"`) && !strings.Contains(r.body, `"stop_reason":"time_limit"`) || len(r.body) > 10_000 {
					t.Errorf("streamed: %t; got %.2000s", stream, r.body)
				}
			}
			model.failing.Store(nil)
			if r := srv.must("POST /v1/runs", `{"input": "greet"}`); r.text("output") != "Hello." {
				t.Errorf("a run afterwards: %s", r.body)
			}
		})
	}
}

func TestABrokenDownloadLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	folder := os.Getenv("TOOLCRIB_TEST_MODEL_FOLDER")
	if folder == "" {
		testenv.Missing(t, "needs a model's files: run .ci/deploy DIR, and set TOOLCRIB_TEST_MODEL_FOLDER to DIR/minilm")
	}
	files := func(w http.ResponseWriter, r *http.Request) { // at /owner/model/resolve/revision/file
		http.ServeFile(w, r, filepath.Join(folder, strings.SplitN(r.URL.Path, "/", 6)[5]))
	}
	hub, s, cache := newFickleService(t, http.HandlerFunc(files)), onSQLite(t), t.TempDir()
	s.env = append(s.env, "HF_ENDPOINT="+hub.url, "HF_TOKEN=", "TOOLCRIB_MODEL_CACHE="+cache)
	breakFile := func(name string, fault http.HandlerFunc) {
		hub.failing.Store(new(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if path.Base(r.URL.Path) == name {
				fault(w, r)
			} else {
				files(w, r)
			}
		})))
	}

	const weights = "model.safetensors"
	for _, tt := range []struct {
		file  string
		fault http.HandlerFunc
		want  string
	}{
		{weights, answerInPart, "unexpected EOF"},
		{weights, answerWith("other bytes"), "checksum"},
		{weights, answerWithAPage, "a web page"},
		{"tokenizer.json", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }, "502"},
		{"sentence_bert_config.json", http.NotFound, "does not exist"},
	} {
		breakFile(tt.file, tt.fault)
		if _, err := s.launch(); err == nil || !strings.Contains(err.Error(), tt.file) || !strings.Contains(err.Error(), tt.want) {
			t.Fatalf("got %v, want %q of %s", err, tt.want, tt.file)
		}
		if left, _ := os.ReadDir(cache); len(left) != 1 || path.Ext(left[0].Name()) != ".lock" {
			t.Errorf("%q left %v", tt.want, left)
		}
	}

	var stalled sync.WaitGroup
	stalled.Add(1)
	breakFile(weights, func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(make([]byte, 8<<20))
		stalled.Done()
		<-r.Context().Done()
	})
	killWhileStarting(s, stalled.Wait)

	hub.failing.Store(nil)
	srv := s.serve()
	srv.must("POST /v1/imports", `[{"name": "ring_bell", "description": "Ring the bell."}, {"name": "bake_bread", "description": "Bake a loaf."}]`)
	if r := srv.must("POST /v1/select", `{"query": "I am hungry"}`); r.text("matches", 0, "name") != "bake_bread" {
		t.Errorf("got %s", r.body)
	}
}
