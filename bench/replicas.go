package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"log"
	mathrand "math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"time"
)

// replicas prints how long after its reply a write on one of three servers is in force on the other two.
func replicas() {
	header("ms", "publish, p50", "max", "feedback, p50", "max", "revocation, p50", "max")
	eachDatabase(func(d database) {
		var servers []*server
		for range 3 {
			s := d.serve()
			defer s.stop()
			servers = append(servers, s)
		}
		servers[0].load("scale", 1000)
		row(d.title, "%.0f", spreadTimes(servers, func() {})...)
		if d.url != "" {
			row("Postgres, listeners cut before each write", "%.0f", spreadTimes(servers, func() {
				runSQL(d.url, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'`)
			})...)
		}
	})
}

// spreadTimes returns the median and the longest time of each kind of write. It watches by
// selecting, which unlike asking for a tool by name does not make a server catch up.
func spreadTimes(servers []*server, before func()) (figures []float64) {
	const rounds = 10
	var times [3][]float64
	first := servers[0]
	for range rounds {
		name, key := "tool_"+strings.ToLower(rand.Text()[:8]), first.newKey("select")
		query := `{"query": "` + name + `", "k": 1, "explain": true}`
		for kind, write := range []func(){
			func() { first.post("/v1/tools", []byte(`{"name": "`+name+`", "description": "Its own thing."}`)) },
			func() { first.post("/v1/feedback", []byte(`{"query": "`+name+`", "tools": ["`+name+`"]}`)) },
			func() { first.send(http.MethodDelete, "/v1/keys/"+key.ID, nil) },
		} {
			agree := func() {
				_, want := first.try(key.Key, "/v1/select", query)
				for _, s := range servers[1:] {
					for start := time.Now(); ; time.Sleep(time.Millisecond) {
						if _, got := s.try(key.Key, "/v1/select", query); got == want {
							break
						} else if time.Since(start) > time.Minute {
							log.Panicf("servers still differ:\n%s\n%s", want, got)
						}
					}
				}
			}
			agree()
			time.Sleep(mathrand.N(500 * time.Millisecond)) // to anywhere between two polls
			before()
			write()
			times[kind] = append(times[kind], median(1, agree))
		}
	}
	for _, t := range times {
		slices.Sort(t)
		figures = append(figures, t[rounds/2], t[rounds-1])
	}
	return figures
}

func (s *server) newKey(permissions ...string) (key struct{ ID, Key string }) {
	check(json.Unmarshal(s.post("/v1/keys", must(json.Marshal(map[string]any{"name": "bench", "permissions": permissions}))), &key))
	return key
}

// try posts with any key, and takes any answer. Status 0 means that there was none.
func (s *server) try(key, path, body string) (status int, reply string) {
	return s.tryWith(context.Background(), http.DefaultClient, key, path, body)
}

func (s *server) tryWith(ctx context.Context, client *http.Client, key, path, body string) (status int, reply string) {
	req := must(http.NewRequestWithContext(ctx, http.MethodPost, s.url+path, strings.NewReader(body)))
	req.Header.Set("Authorization", "Bearer "+key)
	if len(body) > 1<<20 {
		req.Header.Set("Expect", "100-continue") // as curl does
	}
	resp, err := client.Do(req)
	if err != nil {
		return 0, ""
	}
	defer resp.Body.Close()
	text, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(text)
}
