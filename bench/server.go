package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"toolcrib/router"
	"toolcrib/router/eval"
)

const (
	adminKey  = "the-benchmark-s-own-key"
	oneThread = "GOMAXPROCS=1"
	avx2Only  = "GODEBUG=cpu.avx512f=off"
)

// A server is the built binary, serving on loopback.
type server struct {
	process *exec.Cmd
	url     string
}

func newDataFolder() string { return must(os.MkdirTemp(scratch, "data")) }

// serve returns once the server is ready.
func serve(data string, env ...string) *server {
	cmd := exec.Command(binary, "serve", "--listen", "127.0.0.1:0", "--data", data, "--admin-key", adminKey)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out := must(cmd.StdoutPipe())
	check(cmd.Start())
	greeting := must(bufio.NewReader(out).ReadString('\n'))
	return &server{cmd, regexp.MustCompile(`http://\S+`).FindString(greeting)}
}

func (s *server) stop() {
	check(s.process.Process.Signal(os.Interrupt))
	check(s.process.Wait())
}

func (s *server) post(path string, body []byte) []byte { return s.send(http.MethodPost, path, body) }

func (s *server) send(method, path string, body []byte) []byte {
	req := must(http.NewRequest(method, s.url+path, bytes.NewReader(body)))
	req.Header.Set("Authorization", "Bearer "+adminKey)
	resp, err := http.DefaultClient.Do(req)
	check(err)
	defer resp.Body.Close()
	reply := must(io.ReadAll(resp.Body))
	if resp.StatusCode >= http.StatusBadRequest {
		log.Panicf("%s: %s", path, reply)
	}
	return reply
}

// load imports the first tools of a set, or all of them, as the CLI would name their source.
func (s *server) load(set string, limit int) {
	lines := slices.Collect(strings.Lines(string(must(os.ReadFile(routingFile(set, "tools.jsonl"))))))
	s.post("/v1/imports?source=tools", []byte(strings.Join(lines[:min(limit, len(lines))], "")))
}

func (s *server) selectTools(_ context.Context, req *router.Request) (*router.Selection, error) {
	var selection router.Selection
	return &selection, json.Unmarshal(s.post("/v1/select", must(json.Marshal(req))), &selection)
}

// evaluate times each request from encoding it as JSON to having decoded the reply.
func (s *server) evaluate(cases []eval.Case, ranking router.Ranking) *eval.Report {
	return must(eval.Run(context.Background(), cases, ranking, s.selectTools))
}

func routingFile(set, name string) string { return filepath.Join(*dataDir, "routing", set, name) }

func readCases(path string) []eval.Case { return must(eval.ParseCases(must(os.ReadFile(path)))) }
