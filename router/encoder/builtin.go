package encoder

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/edsrzf/mmap-go"
	"github.com/tphakala/simd/f32"
	"golang.org/x/sync/errgroup"

	"toolcrib/router/encoder/internal/bert"
	"toolcrib/router/encoder/internal/wordpiece"
)

var errClosed = errors.New("the encoder is closed")

// builtin runs a packed model in this process.
type builtin struct {
	manifest
	model      *bert.Model
	tokenizer  *wordpiece.Tokenizer
	workspaces sync.Pool

	mu   sync.RWMutex // held for reading while a pass uses the file
	file mmap.MMap    // nil once closed
}

type workspace struct {
	pass   *bert.Pass
	tokens []wordpiece.Token
}

func (b *builtin) ID() string { return b.Identity }

func (b *builtin) Query(ctx context.Context, text string, parts []Span) ([][]float32, error) {
	return b.encode(ctx, b.Prefixes.Query, text, parts)
}

func (b *builtin) Documents(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	var next atomic.Int64
	var workers errgroup.Group
	for range min(runtime.GOMAXPROCS(0), len(texts)) {
		workers.Go(func() error {
			for i := next.Add(1) - 1; i < int64(len(texts)); i = next.Add(1) - 1 {
				v, err := b.encode(ctx, b.Prefixes.Document, texts[i], nil)
				if err != nil {
					return err
				}
				vectors[i] = v[0]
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

// encode runs the model once, and pools a vector for the whole text and for each part.
func (b *builtin) encode(ctx context.Context, prefix, text string, parts []Span) ([][]float32, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	b.mu.RLock()
	defer b.mu.RUnlock()
	if b.file == nil {
		return nil, errClosed
	}
	w, ok := b.workspaces.Get().(*workspace)
	if !ok {
		w = &workspace{pass: b.model.NewPass(b.Window)}
	}
	defer b.workspaces.Put(w)

	w.tokens = append(w.tokens[:0], wordpiece.Token{ID: b.Tokens.Open})
	w.tokens = b.tokenizer.AppendEnds(w.tokens, prefix, b.Window/2)
	first := len(w.tokens)
	w.tokens = b.tokenizer.AppendEnds(w.tokens, text, b.Window-first-1)
	last := len(w.tokens)
	w.tokens = append(w.tokens, wordpiece.Token{ID: b.Tokens.Close})
	w.pass.Run(w.tokens)

	vectors := make([][]float32, 1+len(parts))
	switch {
	case b.PoolFirst:
		vectors[0] = w.pool(0, 1)
	case b.PoolSkipsPrefix && prefix != "":
		vectors[0] = w.pool(first, len(w.tokens))
	default:
		vectors[0] = w.pool(0, len(w.tokens))
	}
	for i, part := range parts {
		vectors[1+i] = vectors[0]
		if from, to := w.seek(first, last, part.Start), w.seek(first, last, part.End); from < to {
			vectors[1+i] = w.pool(from, to)
		}
	}
	return vectors, nil
}

// seek returns the first token from i on that starts at offset or later, or else end.
func (w *workspace) seek(i, end, offset int) int {
	for i < end && w.tokens[i].Offset < offset {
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
