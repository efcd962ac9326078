package bert

import (
	"github.com/tphakala/simd/i8"

	"toolcrib/router/encoder/internal/wordpiece"
	"toolcrib/router/internal/kernel"
)

// chunk is how many tokens go through a layer's products together: enough to pay for reading the
// weights, and few enough for their activations to stay in the cache.
const chunk = 128

// A Pass has the working memory for running a model. It serves one goroutine at a time.
type Pass struct {
	*Model
	multiplier         *kernel.Multiplier
	attention          kernel.Attention
	states, qkv, mixed []float32 // a row for each token
	update, inner      []float32 // a row for each token of a chunk
	qkvStride          int
}

// NewPass makes room for the given number of tokens, which is at most m.Positions.
func (m *Model) NewPass(tokens int) *Pass {
	// The extra block spreads the rows over all sets of the CPU's cache.
	rows, stride := kernel.Padded(tokens), 3*m.Hidden+kernel.Block
	return &Pass{
		Model:      m,
		multiplier: kernel.NewMultiplier(chunk, max(m.Hidden, m.Inner)),
		attention:  kernel.NewAttention(tokens, m.Heads, m.Hidden/m.Heads),
		states:     make([]float32, rows*m.Hidden),
		qkv:        make([]float32, rows*stride),
		mixed:      make([]float32, rows*m.Hidden),
		update:     make([]float32, chunk*m.Hidden),
		inner:      make([]float32, chunk*m.Inner),
		qkvStride:  stride,
	}
}

// Run computes the final state of each token but those at the places in skip, which go through only
// the first third of the layers. It returns the tokens that are left, in the memory of those given.
func (p *Pass) Run(tokens []wordpiece.Token, skip []int) []wordpiece.Token {
	for i, token := range tokens {
		i8.Dequantize(p.State(i), p.word(token.ID), p.wordScales[token.ID], 0)
	}
	p.addNorm(p.rows(p.states, 0, len(tokens)), p.positions, p.norm)
	for i := range p.layers {
		if i == len(p.layers)/3 && len(skip) > 0 {
			tokens = p.drop(tokens, skip)
		}
		l, n := &p.layers[i], len(tokens)
		for at := 0; at < n; at += chunk {
			p.multiplier.Apply(p.qkv[at*p.qkvStride:], p.qkvStride, p.rows(p.states, at, min(chunk, n-at)), l.qkv)
		}
		p.attention.Apply(p.mixed, p.qkv, p.qkvStride, n)
		for at := 0; at < n; at += chunk {
			p.feedForward(l, at, min(chunk, n-at))
		}
	}
	return tokens
}

// drop closes up the tokens and their states over some places, which are in order.
func (p *Pass) drop(tokens []wordpiece.Token, places []int) []wordpiece.Token {
	kept := tokens[:0]
	for i, token := range tokens {
		if len(places) > 0 && places[0] == i {
			places = places[1:]
			continue
		}
		copy(p.State(len(kept)), p.State(i))
		kept = append(kept, token)
	}
	return kept
}

// feedForward takes n tokens from attention to the end of the layer.
func (p *Pass) feedForward(l *layer, first, n int) {
	states, inner := p.rows(p.states, first, n), p.inner[:n*p.Inner]
	p.multiplier.Apply(p.update, p.Hidden, p.rows(p.mixed, first, n), l.merge)
	p.addNorm(states, p.update, l.attentionNorm)
	p.multiplier.Apply(p.inner, p.Inner, states, l.up)
	kernel.GELU(inner)
	p.multiplier.Apply(p.update, p.Hidden, inner, l.down)
	p.addNorm(states, p.update, l.outNorm)
}

// State returns the state of a token, which lasts until the next run.
func (p *Pass) State(token int) []float32 { return p.rows(p.states, token, 1) }

func (m *Model) addNorm(x, y []float32, n norm) { kernel.AddNorm(x, y, n.gain, n.bias, m.Epsilon) }

func (m *Model) rows(x []float32, first, n int) []float32 { return x[first*m.Hidden:][:n*m.Hidden] }

func (m *Model) word(id int) []int8 { return m.words[id*m.Hidden:][:m.Hidden] }
