// Bench measures the built binary beside the released routers, in one run, and prints the tables
// of docs/benchmarks.md. Run it from the repository's root, on Linux:
//
//	go run ./bench [part]...
package main

import (
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

var (
	dataDir   = flag.String("data", "../shared/data", "the public data sets")
	peersDir  = flag.String("peers", "../shared/peers", "the harness that runs the released routers")
	envDir    = flag.String("env", filepath.Join(must(os.UserCacheDir()), "toolcrib", "peers"), "where the peers are installed, on first use")
	alone     = flag.Bool("alone", false, "leave out the peers")
	mostTools = flag.Int("most-tools", 300_000, "the largest catalog to measure")

	scratch, binary string
)

var parts = []struct {
	name string
	run  func()
}{
	{"latency", latency},
	{"encoder", encoderSpeed},
	{"sizes", sizes},
	{"cores", cores},
	{"calls", calls},
	{"loop", loop},
	{"interfaces", interfaces},
	{"pages", pages},
	{"replicas", replicas},
	{"overload", overload},
	{"feedback", feedback},
	{"recall", recall},
	{"apis", apis},
	{"conversations", conversations},
	{"chart", chart},
}

func main() {
	flag.Parse()
	http.DefaultTransport.(*http.Transport).MaxIdleConnsPerHost = 100
	scratch = must(os.MkdirTemp("", "toolcrib-bench"))
	defer os.RemoveAll(scratch)
	binary = build("./cmd/toolcrib")
	for _, part := range parts {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), part.name) {
			fmt.Printf("\n## %s\n", part.name)
			part.run()
		}
	}
}

func build(pkg string) string {
	path := filepath.Join(scratch, filepath.Base(pkg))
	output([]string{"CGO_ENABLED=0"}, "go", "build", "-o", path, pkg)
	return path
}

// output runs a program to its end and returns what it printed.
func output(env []string, program string, args ...string) []byte {
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), env...)
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		log.Panicf("%s: %v\n%s", cmd, err, &complaints)
	}
	return out
}

func header(titles ...string) {
	fmt.Printf("\n| %s |\n|---|%s\n", strings.Join(titles, " | "), strings.Repeat("--:|", len(titles)-1))
}

func row(title, format string, values ...float64) {
	fmt.Printf("| %s |", title)
	for _, v := range values {
		fmt.Printf(" "+format+" |", v)
	}
	fmt.Println()
}

// must panics, so that deferred calls still stop the servers.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
