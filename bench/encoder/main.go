// Command encoder prints the built-in encoder's median milliseconds for one text of 16, 32 and 128
// tokens, as a line of JSON. The times include tokenizing and pooling.
//
// GODEBUG=cpu.avx512f=off measures the AVX2 kernels on a CPU that has AVX-512.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"toolcrib/router/encoder"
)

const warmUp, runs = 20, 200

func main() {
	runtime.GOMAXPROCS(1)
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	e, err := encoder.Open(ctx, encoder.Config{})
	if err != nil {
		return err
	}
	defer e.Close()
	// Each of these words is one token, and the model adds two of its own.
	words := slices.Repeat(strings.Fields("find the next train to paris and book a seat"), 13)
	medians := map[int]float64{}
	for _, tokens := range []int{16, 32, 128} {
		text := strings.Join(words[:tokens-2], " ")
		var times []time.Duration
		for range warmUp + runs {
			start := time.Now()
			if _, err := e.Query(ctx, text, nil, nil); err != nil {
				return err
			}
			times = append(times, time.Since(start))
		}
		slices.Sort(times[warmUp:])
		medians[tokens] = float64(times[warmUp+runs/2].Microseconds()) / 1000
	}
	return json.NewEncoder(os.Stdout).Encode(medians)
}
