package encoder

import (
	"context"
	"errors"
	"math"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/edsrzf/mmap-go"
	"github.com/tphakala/simd/f32"
	"golang.org/x/sync/errgroup"

	"toolcrib/router/encoder/internal/bert"
	"toolcrib/router/encoder/internal/wordpiece"
	"toolcrib/router/internal/kernel"
)

var errClosed = errors.New("the encoder is closed")

// builtin runs a packed model in this process.
type builtin struct {
	manifest
	model      *bert.Model
	tokenizer  *wordpiece.Tokenizer
	workspaces sync.Pool
	lastQuery  atomic.Int64 // in Unix milliseconds

	mu   sync.RWMutex // held for reading while a pass uses the file
	file mmap.MMap    // nil once closed
}

type workspace struct {
	pass        *bert.Pass
	tokens      []wordpiece.Token
	first, last int // the range of tokens that are the text's own
	whole       []float32
}

func (b *builtin) ID() string { return b.Identity }

func (b *builtin) Query(ctx context.Context, text string, parts []Span, filler Filler) (e *Encoding, err error) {
	b.lastQuery.Store(time.Now().UnixMilli())
	err = b.run(ctx, b.Prefixes.Query, text, filler, func(w *workspace) {
		e = &Encoding{Whole: w.whole}
		for _, part := range parts {
			vector := w.whole
			if from, to := w.seek(part.Start), w.seek(part.End); from < to {
				vector = w.pool(from, to)
			}
			e.Parts = append(e.Parts, vector)
		}
		// A model that pools its first token has not been taught to mean anything by the others.
		if !b.PoolFirst {
			e.Phrases = w.phrases()
		}
	})
	return e, err
}

func (b *builtin) Documents(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	var next atomic.Int64
	var workers errgroup.Group
	cores := runtime.GOMAXPROCS(0)
	// Go looks for new requests only every 10 ms while no core is idle.
	if time.Since(time.UnixMilli(b.lastQuery.Load())) < time.Second {
		cores = max(cores/2, 1)
	}
	for range min(cores, len(texts)) {
		workers.Go(func() error {
			for i := next.Add(1) - 1; i < int64(len(texts)); i = next.Add(1) - 1 {
				if err := b.run(ctx, b.Prefixes.Document, texts[i], nil, func(w *workspace) { vectors[i] = w.whole }); err != nil {
					return err
				}
				runtime.Gosched() // let waiting requests go first
			}
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return vectors, nil
}

func (b *builtin) Close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.file == nil {
		return nil
	}
	return b.file.Unmap()
}

// run runs the model once, and lends the result to use.
func (b *builtin) run(ctx context.Context, prefix, text string, filler Filler, use func(*workspace)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	b.mu.RLock()
	defer b.mu.RUnlock()
	if b.file == nil {
		return errClosed
	}
	w, ok := b.workspaces.Get().(*workspace)
	if !ok {
		w = &workspace{pass: b.model.NewPass(b.Window)}
	}
	defer b.workspaces.Put(w)

	w.tokens = append(w.tokens[:0], wordpiece.Token{ID: b.Tokens.Open})
	w.tokens = b.tokenizer.AppendEnds(w.tokens, prefix, b.Window/2)
	w.first = len(w.tokens)
	w.tokens = b.tokenizer.AppendEnds(w.tokens, text, b.Window-w.first-1)
	w.last = len(w.tokens)
	w.tokens = append(w.tokens, wordpiece.Token{ID: b.Tokens.Close})
	var skip []int
	if filler != nil && !b.PoolFirst {
		skip = w.fillers(text, filler)
	}
	w.tokens, w.last = w.pass.Run(w.tokens, skip), w.last-len(skip)

	switch {
	case b.PoolFirst:
		w.whole = w.pool(0, 1)
	case b.PoolSkipsPrefix && prefix != "":
		w.whole = w.pool(w.first, len(w.tokens))
	default:
		w.whole = w.pool(0, len(w.tokens))
	}
	use(w)
	return nil
}

// fillers returns the places of a text's filler words. A short text has none: it is quick to read,
// and its every word may count.
func (w *workspace) fillers(text string, filler Filler) (places []int) {
	const short = 32 // tokens
	if len(w.tokens) <= short {
		return nil
	}
	for i := w.first; i < w.last; i++ {
		start, end := w.tokens[i].Offset, len(text)
		if i+1 < w.last {
			end = w.tokens[i+1].Offset
		}
		// The pieces of a longer word share their offset.
		if whole := start < end && (i == w.first || w.tokens[i-1].Offset < start); whole && filler(strings.TrimSpace(text[start:end])) {
			places = append(places, i)
		}
	}
	return places
}

// seek returns the first of the text's tokens that starts at offset or later, or else their end.
func (w *workspace) seek(offset int) int {
	i := w.first
	for i < w.last && w.tokens[i].Offset < offset {
		i++
	}
	return i
}

// pool returns the direction of the mean state of a range of tokens.
func (w *workspace) pool(from, to int) []float32 {
	sum := make([]float32, w.pass.Hidden)
	for i := from; i < to; i++ {
		f32.Add(sum, sum, w.pass.State(i))
	}
	f32.Normalize(sum, sum)
	return sum
}

func (w *workspace) phrases() Phrases {
	n, size := w.last-w.first, w.pass.Hidden
	p := Phrases{make([]int, n), make([][]int8, n), make([]float32, n)}
	rows, sum := make([]int8, n*size), make([]float32, size)
	for i := range n {
		token := w.first + i
		f32.Add(sum, w.pass.State(token-1), w.pass.State(token))
		f32.Add(sum, sum, w.pass.State(token+1))
		p.Offsets[i], p.Rows[i] = w.tokens[token].Offset, rows[i*size:][:size]
		p.Scales[i] = kernel.Symmetric(p.Rows[i], sum) / float32(math.Sqrt(float64(f32.DotProduct(sum, sum))))
	}
	return p
}
