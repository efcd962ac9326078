package encoder

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"
)

const (
	twoVectors = `{"data":[{"index":1,"embedding":[0,2]},{"index":0,"embedding":[4,0]}]}`
	busy       = `{"error":{"message":"too many requests for sk-secret"}}`
)

// scripted returns an endpoint that gives these replies in turn, and a count of its requests.
func scripted(t *testing.T, replies ...string) (Encoder, *atomic.Int32) {
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		reply := replies[int(calls.Add(1)-1)%len(replies)]
		if reply == busy {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		fmt.Fprint(w, reply)
	}))
	t.Cleanup(server.Close)
	e, err := Open(t.Context(), Config{Model: "m", URL: server.URL, Key: "sk-secret"})
	if err != nil {
		t.Fatal(err)
	}
	return e, &calls
}

func TestEndpointRetriesDocumentsAndOrdersThem(t *testing.T) {
	e, _ := scripted(t, busy, busy, twoVectors)
	if got, err := e.Documents(t.Context(), []string{"a", ""}); fmt.Sprint(got) != "[[1 0] [0 1]]" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestEndpointSuitsAServerWithSmallLimitsAndNoIndexes(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var req struct{ Input []string }
		_ = json.NewDecoder(r.Body).Decode(&req)
		var data []string
		for _, text := range req.Input {
			if len(req.Input) > 32 || utf8.RuneCountInString(text) > 512 {
				http.Error(w, "too large", http.StatusRequestEntityTooLarge)
				return
			}
			data = append(data, fmt.Sprintf(`{"embedding":[%d,%d]}`, strings.Count(text, "a"), strings.Count(text, "b")))
		}
		fmt.Fprintf(w, `{"data":[%s]}`, strings.Join(data, ","))
	}))
	defer server.Close()
	e, err := Open(t.Context(), Config{Model: "m", URL: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	got, err := e.Documents(t.Context(), slices.Repeat([]string{"a", "b" + strings.Repeat("字", 2000)}, 50))
	if want := slices.Repeat([][]float32{{1, 0}, {0, 1}}, 50); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestEndpointQueryFailsFastWithoutTheKey(t *testing.T) {
	e, calls := scripted(t, busy)
	for range 3 {
		if _, err := e.Query(t.Context(), "a", nil, nil); err == nil || strings.Contains(err.Error(), "sk-secret") || calls.Load() != 1 {
			t.Errorf("got %v after %d requests", err, calls.Load())
		}
	}
}

func TestEndpointRefusesNonsense(t *testing.T) {
	for want, reply := range map[string]string{
		"0 vectors":  `{"data":[]}`,
		"repeated":   strings.Replace(twoVectors, `"index":0`, `"index":1`, 1),
		"zero":       strings.Replace(twoVectors, "4", "0", 1),
		"not finite": strings.Replace(twoVectors, "4", "3e38", 1),
		"dimension":  `{"data":[{"index":0,"embedding":[1]},{"index":1,"embedding":[1]}]}`,
	} {
		e, _ := scripted(t, twoVectors, reply)
		query(t, e, "a b", Span{0, 1})
		if _, err := e.Documents(t.Context(), []string{"a", "b"}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// hanging counts requests, and answers none.
type hanging struct{ requests atomic.Int32 }

func (h *hanging) RoundTrip(req *http.Request) (*http.Response, error) {
	h.requests.Add(1)
	<-req.Context().Done()
	return nil, req.Context().Err()
}

func TestOneQueryAtATimeWaitsForAHangingEndpoint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		service := &hanging{}
		e, err := Open(t.Context(), Config{Model: "m", URL: "http://127.0.0.1/v1", Transport: service})
		if err != nil {
			t.Fatal(err)
		}
		impatient := func() {
			ctx, cancel := context.WithTimeout(t.Context(), queryTimeout/2)
			defer cancel()
			if _, err := e.Query(ctx, "a", nil, nil); err == nil {
				t.Error("a query succeeded")
			}
		}
		impatient()
		time.Sleep(2 * restPeriod)
		var queries sync.WaitGroup
		for range 20 {
			queries.Go(impatient)
		}
		if queries.Wait(); service.requests.Load() != 2 {
			t.Errorf("%d queries waited, want 2", service.requests.Load())
		}
	})
}
