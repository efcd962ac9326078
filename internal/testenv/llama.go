package testenv

import (
	"bytes"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// Llama starts llama.cpp on loopback with a small model named smollm2, which can make one call and
// answer from its result, and stops it when the test ends. It returns the URL that ends in /v1.
func Llama(t testing.TB) (url string) {
	t.Helper()
	program := Program(t, "llama-server")
	model := os.Getenv("TOOLCRIB_TEST_GGUF")
	if model == "" {
		Missing(t, "needs a chat model: run .ci/model/install DIR, and set TOOLCRIB_TEST_GGUF to DIR/model/chat.gguf")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	origin := "http://" + listener.Addr().String()
	host, port, _ := net.SplitHostPort(listener.Addr().String())
	listener.Close()

	// One thread, since several wait on each other when other tests hold the cores.
	server := exec.Command(program, "--model", model, "--alias", "smollm2", "--host", host, "--port", port,
		"--jinja", "--chat-template-file", filepath.Join(Root(), ".ci", "model", "tools.jinja"),
		"--threads", "1", "--parallel", "1", "--ctx-size", "4096", "--temp", "0", "--predict", "128")
	server.Env = []string{"OMP_NUM_THREADS=1", "MKL_NUM_THREADS=1"}
	start(t, server, origin+"/health")
	return origin + "/v1"
}

// start runs a server until the test ends, and returns once its health URL answers 200.
func start(t testing.TB, server *exec.Cmd, health string) {
	t.Helper()
	var log bytes.Buffer
	server.Stdout, server.Stderr = &log, &log
	must(t, server.Start())
	stop := func() { _, _ = server.Process.Kill(), server.Wait() }
	t.Cleanup(stop)
	client := http.Client{Timeout: 5 * time.Second}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if response, err := client.Get(health); err == nil {
			response.Body.Close()
			if response.StatusCode == http.StatusOK {
				return
			}
		}
	}
	stop()
	t.Fatalf("%s did not start:\n%s", server.Path, &log)
}
