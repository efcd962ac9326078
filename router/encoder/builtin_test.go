package encoder

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tphakala/simd/f32"

	"toolcrib/internal/testenv"
)

func openDefault(t testing.TB) *builtin {
	t.Helper()
	b, err := openBuiltin(t.Context(), Config{Model: DefaultModel})
	if err != nil {
		testenv.Missing(t, "needs the default model: %v", err)
	}
	t.Cleanup(func() { b.Close() })
	return b
}

func query(t testing.TB, e Encoder, text string, parts ...Span) [][]float32 {
	t.Helper()
	encoding, err := e.Query(t.Context(), text, parts, nil)
	if err != nil {
		t.Fatal(err)
	}
	return append([][]float32{encoding.Whole}, encoding.Parts...)
}

func TestMatchesPython(t *testing.T) {
	b := openDefault(t)
	data, err := os.ReadFile("testdata/golden.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var cosines []float32
	for line := range bytes.Lines(data) {
		var want struct {
			Text   string
			IDs    []int
			Vector []byte
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		var ids []int
		for _, token := range b.tokenizer.AppendEnds(nil, want.Text, b.Window) {
			ids = append(ids, token.ID)
		}
		if !slices.Equal(ids, want.IDs) {
			t.Errorf("tokens of %q are %v, want %v", want.Text, ids, want.IDs)
		}
		var vector []float32
		for _, code := range want.Vector {
			vector = append(vector, float32(int8(code)))
		}
		f32.Normalize(vector, vector)
		cosines = append(cosines, f32.DotProduct(query(t, b, want.Text)[0], vector))
	}
	if mean := f32.Mean(cosines); math.IsNaN(float64(mean)) || mean < 0.99 || f32.Min(cosines) < 0.97 {
		t.Errorf("cosines to fp32 are %v", cosines)
	}
}

func TestVectorIgnoresItsBatchAndTheMiddleOfALongText(t *testing.T) {
	b := openDefault(t)
	long := func(n int) string { return "first " + strings.Repeat("filler ", n) + "last" }
	got, err := b.Documents(t.Context(), []string{long(1 << 20), "", "send mail"})
	if err != nil {
		t.Fatal(err)
	}
	for i, text := range []string{long(300), " ", "send mail"} {
		if !slices.Equal(got[i], query(t, b, text)[0]) {
			t.Errorf("text %d has another vector alone", i)
		}
	}
}

func TestPartsMeanTheirOwnWords(t *testing.T) {
	b := openDefault(t)
	v := query(t, b, "check the weather and sell my shares", Span{0, 17}, Span{22, 36}, Span{90, 99})
	weather := query(t, b, "rain forecast")[0]
	if f32.DotProduct(v[1], weather) <= f32.DotProduct(v[2], weather) {
		t.Error("the second part is nearer the weather than the first")
	}
	if !slices.Equal(v[3], v[0]) {
		t.Error("an empty part did not get the whole's vector")
	}
}

func TestStopsWhenCancelledOrClosed(t *testing.T) {
	b := openDefault(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := b.Documents(ctx, []string{"a"}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
	b.Close()
	if _, err := b.Query(t.Context(), "a", nil, nil); !errors.Is(err, errClosed) {
		t.Errorf("closed: got %v", err)
	}
}

func BenchmarkQuery(b *testing.B) {
	e, text := openDefault(b), strings.Repeat("find a train ", 42)
	b.ReportAllocs()
	for b.Loop() {
		query(b, e, text)
	}
}

func TestSkimmingLeavesOutOnlyWholeFillerWords(t *testing.T) {
	e := openDefault(t)
	filler := func(word string) bool { return word == "in" || word == "the" || word == "," }
	const short = "put the invoice in the box, "
	long := strings.Repeat(short, 6)
	for text, want := range map[string]int{short: 0, long: 4 * 6} {
		skimmed, err1 := e.Query(t.Context(), text, nil, filler)
		full, err2 := e.Query(t.Context(), text, nil, nil)
		if err := errors.Join(err1, err2); err != nil {
			t.Fatal(err)
		}
		if got := len(full.Phrases.Offsets) - len(skimmed.Phrases.Offsets); got != want {
			t.Errorf("%d tokens of %q were left out, want %d", got, text, want)
		}
		if cosine := f32.DotProduct(full.Whole, skimmed.Whole); cosine < 0.85 {
			t.Errorf("the cosine with the full reading is %v", cosine)
		}
	}
}
