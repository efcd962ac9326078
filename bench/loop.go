package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	loopTask  = "Get each order by its number."
	orderMark = "SKU-4471" // in each of the tool's results
	loopRuns  = 7          // of which the first warms up
)

// A driver runs loopTask loopRuns times against a script's URL, and returns each run's milliseconds.
type driver func(url string) []float64

// loop prints an agent loop's own time for a turn, which is a request to the model and a call.
func loop() {
	header("ms a turn", "10 turns", "100 turns")
	measure := func(title string, drive driver) { row(title, "%.2f", perTurn(10, drive), perTurn(100, drive)) }
	measure("Toolcrib, in memory", toolcribLoop("TOOLCRIB_DATABASE_URL=memory"))
	measure("Toolcrib, synced SQLite", toolcribLoop("TOOLCRIB_DATABASE_URL="))
	for _, peer := range peers("pydantic-ai") {
		measure(peer, pydanticLoop)
	}
}

// perTurn returns the time of a turn in the median run, less the script's own handling.
func perTurn(turns int, drive driver) float64 {
	s := &script{tool: "get_order", calls: turns - 1}
	server := httptest.NewServer(s)
	times := drive(server.URL)
	server.Close()
	if len(s.handling) != loopRuns || s.reads != loopRuns*s.calls {
		log.Panicf("%d runs finished with %d calls; want %d with %d", len(s.handling), s.reads, loopRuns, loopRuns*s.calls)
	}
	for i, spent := range s.handling {
		times[i] -= spent.Seconds() * 1000
	}
	times = slices.Sorted(slices.Values(times[1:]))
	return times[len(times)/2] / float64(turns)
}

func toolcribLoop(database string) driver {
	return func(url string) (times []float64) {
		s := serve(newDataFolder(), database, "TOOLCRIB_MAX_TURNS=1000", "TOOLCRIB_MAX_CALLS=1000",
			"TOOLCRIB_MODEL=scripted", "TOOLCRIB_MODEL_API=chat", "TOOLCRIB_MODEL_URL="+url+"/v1")
		defer s.stop()
		s.post("/v1/tools", fmt.Appendf(nil, `{"name":"get_order","description":"Get an order by its number.",
			"http":{"method":"GET","url":%q},"parameters":{"properties":{"id":{"type":"integer"}},"required":["id"]}}`, url+"/orders/{id}"))
		request := fmt.Appendf(nil, `{"input":%q,"limits":{"turns":1000,"calls":1000}}`, loopTask)
		for range loopRuns {
			times = append(times, median(1, func() { s.post("/v1/runs", request) }))
		}
		return times
	}
}

func pydanticLoop(url string) (times []float64) {
	venv := filepath.Join(*envDir, "pydantic-ai")
	if _, err := os.Stat(venv); err != nil {
		output(nil, "python3", "-m", "venv", venv)
	}
	program := filepath.Join(venv, "bin", "python")
	output(nil, program, "-m", "pip", "install", "-r", "bench/loop/requirements.txt")
	check(json.Unmarshal(output(nil, program, "bench/loop/pydantic_agent.py", url, loopTask, strconv.Itoa(loopRuns)), &times))
	return times
}

// A script serves both an instant chat model and the tool that it calls. The model asks for one order
// after another, and then answers.
type script struct {
	tool  string
	calls int // in a run

	mu       sync.Mutex
	reads    int
	spent    time.Duration   // in the run under way
	handling []time.Duration // for each finished run
}

func (s *script) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body := must(io.ReadAll(r.Body)) // before the clock starts, since sending it is the loop's work
	s.mu.Lock()
	defer s.mu.Unlock()
	start, finished := time.Now(), false
	w.Header().Set("Content-Type", "application/json")
	completion := `{"id":"reply","object":"chat.completion","created":1,"model":"scripted",
		"choices":[{"index":0,"finish_reason":%q,"message":{"role":"assistant",%s}}],
		"usage":{"prompt_tokens":1,"completion_tokens":1,"total_tokens":2}}`
	if bytes.Contains(body, []byte(`"stream":true`)) {
		w.Header().Set("Content-Type", "text/event-stream")
		completion = "data: " + strings.NewReplacer(`"message"`, `"delta"`, "\n", "").Replace(completion) + "\n\ndata: [DONE]\n\n"
	}
	switch results := bytes.Count(body, []byte(orderMark)); {
	case strings.HasPrefix(r.URL.Path, "/orders/"):
		s.reads++
		fmt.Fprintf(w, `{"id":%s,"status":"shipped","items":[{"sku":%q,"quantity":2}],"total":"19.90"}`, filepath.Base(r.URL.Path), orderMark)
	case bytes.Count(body, []byte(`"tool_call_id"`)) != results:
		http.Error(w, "a call failed", http.StatusBadRequest)
	case results < s.calls:
		fmt.Fprintf(w, completion, "tool_calls", fmt.Sprintf(`"tool_calls":[{"index":0,"id":"call_%d","type":"function",`+
			`"function":{"name":%q,"arguments":"{\"id\":%[1]d}"}}]`, results+1, s.tool))
	default:
		finished = true
		fmt.Fprintf(w, completion, "stop", `"content":"Every order is on its way."`)
	}
	if s.spent += time.Since(start); finished {
		s.handling, s.spent = append(s.handling, s.spent), 0
	}
}
