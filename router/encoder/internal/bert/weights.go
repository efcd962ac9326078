// Package bert runs a BERT encoder with int8 weights.
package bert

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/tphakala/simd/f32"

	"toolcrib/router/encoder/internal/safetensors"
	"toolcrib/router/internal/kernel"
)

// Config is the part of a model's config.json that shapes its weights and arithmetic.
type Config struct {
	Type         string  `json:"model_type"`
	Activation   string  `json:"hidden_act"`
	PositionType string  `json:"position_embedding_type"`
	Vocabulary   int     `json:"vocab_size"`
	Positions    int     `json:"max_position_embeddings"`
	Segments     int     `json:"type_vocab_size"`
	Layers       int     `json:"num_hidden_layers"`
	Heads        int     `json:"num_attention_heads"`
	Hidden       int     `json:"hidden_size"`
	Inner        int     `json:"intermediate_size"`
	Epsilon      float32 `json:"layer_norm_eps"`
}

// Check says why this package cannot run such a model, if it cannot.
func (c Config) Check() error {
	within := func(n, limit int) bool { return 0 < n && n <= limit }
	switch {
	case c.Type != "bert":
		return fmt.Errorf("the model type %q is not supported, only \"bert\"", c.Type)
	case c.Activation != "gelu":
		return fmt.Errorf("the activation %q is not supported, only \"gelu\"", c.Activation)
	case c.PositionType != "" && c.PositionType != "absolute":
		return fmt.Errorf("%q positions are not supported, only \"absolute\"", c.PositionType)
	case !within(c.Vocabulary, 1<<19) || !within(c.Positions, 1<<13) || !within(c.Segments, 64) || !within(c.Layers, 48) ||
		!within(c.Heads, 64) || !within(c.Hidden, 2048) || !within(c.Inner, 8192) || c.Epsilon <= 0:
		return errors.New("a size is missing or out of range")
	case c.Hidden%kernel.Panel != 0 || c.Inner%kernel.Panel != 0 || c.Hidden%(c.Heads*kernel.Block) != 0:
		return fmt.Errorf("widths of %d and %d with %d heads are not supported: layers must be multiples of %d wide, and heads of %d",
			c.Hidden, c.Inner, c.Heads, kernel.Panel, kernel.Block)
	}
	return nil
}

// A Model is a view of packed weights. It is safe for concurrent use.
type Model struct {
	Config
	words      []int8
	wordScales []float32
	positions  []float32 // with the first segment's embedding added
	norm       norm
	layers     []layer
}

type layer struct {
	qkv, merge, up, down   kernel.Matrix
	attentionNorm, outNorm norm
}

type norm struct{ gain, bias []float32 }

// Load returns the model that [Pack] wrote to data, which it goes on using.
func Load(c Config, data []byte) (*Model, error) {
	m, size := layOut(c, data)
	if size != len(data) {
		return nil, fmt.Errorf("the packed weights have %d bytes, not %d", len(data), size)
	}
	return m, nil
}

// layOut defines the packed format. It returns a view of data, and the size that data must have.
func layOut(c Config, data []byte) (*Model, int) {
	a := &arena{data: data}
	newNorm := func() norm { return norm{take[float32](a, c.Hidden), take[float32](a, c.Hidden)} }
	newMatrix := func(in, out int) kernel.Matrix {
		return kernel.Matrix{Columns: take[kernel.Columns](a, out/kernel.Panel), Weights: take[int8](a, in*out)}
	}
	m := &Model{
		Config: c, words: take[int8](a, c.Vocabulary*c.Hidden), wordScales: take[float32](a, c.Vocabulary),
		positions: take[float32](a, c.Positions*c.Hidden), norm: newNorm(),
	}
	for range c.Layers {
		m.layers = append(m.layers, layer{
			newMatrix(c.Hidden, 3*c.Hidden), newMatrix(c.Hidden, c.Hidden),
			newMatrix(c.Hidden, c.Inner), newMatrix(c.Inner, c.Hidden), newNorm(), newNorm(),
		})
	}
	return m, a.used
}

// An arena hands out consecutive parts of data, each on a cache line. Past the end it only counts.
type arena struct {
	data []byte
	used int
}

func take[T int8 | float32 | kernel.Columns](a *arena, n int) []T {
	var element T
	start := a.used
	a.used += (n*int(unsafe.Sizeof(element)) + 63) &^ 63
	if a.used > len(a.data) {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&a.data[start])), n)
}

// Pack quantises a model's weights for [Load]. The config must have passed its check.
func Pack(c Config, file *safetensors.File) ([]byte, error) {
	_, size := layOut(c, nil)
	data := make([]byte, size)
	m, _ := layOut(c, data)
	p := &packer{file: file}
	if file.Has("bert.embeddings.word_embeddings.weight") {
		p.prefix = "bert."
	}

	words := p.read("embeddings.word_embeddings.weight", c.Vocabulary, c.Hidden)
	positions := p.read("embeddings.position_embeddings.weight", c.Positions, c.Hidden)
	segments := p.read("embeddings.token_type_embeddings.weight", c.Segments, c.Hidden)
	if p.err != nil {
		return nil, p.err
	}
	for i := range m.wordScales {
		m.wordScales[i] = kernel.Symmetric(m.word(i), m.rows(words, i, 1))
	}
	for i := range c.Positions {
		f32.Add(m.rows(m.positions, i, 1), m.rows(positions, i, 1), m.rows(segments, 0, 1))
	}
	p.norm(m.norm, "embeddings")
	for i, l := range m.layers {
		at := fmt.Sprintf("encoder.layer.%d.", i)
		p.matrix(l.qkv, c.Hidden, c.Hidden, at+"attention.self.query", at+"attention.self.key", at+"attention.self.value")
		p.matrix(l.merge, c.Hidden, c.Hidden, at+"attention.output.dense")
		p.matrix(l.up, c.Hidden, c.Inner, at+"intermediate.dense")
		p.matrix(l.down, c.Inner, c.Hidden, at+"output.dense")
		p.norm(l.attentionNorm, at+"attention.output")
		p.norm(l.outNorm, at+"output")
	}
	return data, p.err
}

// A packer reads tensors until the first error, which it keeps.
type packer struct {
	file   *safetensors.File
	prefix string
	err    error
}

func (p *packer) read(name string, shape ...int) (values []float32) {
	if p.err == nil {
		values, p.err = p.file.Floats(p.prefix+name, shape...)
	}
	return values
}

func (p *packer) norm(dst norm, name string) {
	copy(dst.gain, p.read(name+".LayerNorm.weight", len(dst.gain)))
	copy(dst.bias, p.read(name+".LayerNorm.bias", len(dst.bias)))
}

// matrix packs linear layers that share their input, side by side.
func (p *packer) matrix(dst kernel.Matrix, in, out int, names ...string) {
	var weights, bias []float32
	for _, name := range names {
		weights = append(weights, p.read(name+".weight", out, in)...)
		bias = append(bias, p.read(name+".bias", out)...)
	}
	if p.err == nil {
		dst.Pack(weights, bias)
	}
}
