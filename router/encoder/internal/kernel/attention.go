package kernel

import "math"

// Attention has the working memory for self-attention. It serves one goroutine at a time.
//
// It takes a [Block] of queries at once, one to a vector lane. Softmax then runs down the lanes,
// with no sums across a vector and no mask for a sequence of odd length.
type Attention struct {
	width   int
	queries []float32 // [head width][Block]
	scores  []float32 // [key][Block]
}

// NewAttention makes room for the given number of tokens and heads of the given width.
func NewAttention(tokens, heads, headWidth int) Attention {
	return Attention{heads * headWidth, make([]float32, headWidth*Block), make([]float32, Padded(tokens)*Block)}
}

// Apply writes a row to dst for each of n tokens. The rows of qkv are stride apart, and each holds
// its token's query, key and value for all heads.
func (a Attention) Apply(dst, qkv []float32, stride, n int) {
	_, _ = dst[Padded(n)*a.width-1], qkv[Padded(n)*stride-1]
	head := len(a.queries) / Block
	scale := float32(1 / math.Sqrt(float64(head)))
	for h := 0; h < a.width; h += head {
		keys, values := qkv[a.width+h:], qkv[2*a.width+h:]
		for q := 0; q < n; q += Block {
			active.transpose(a.queries, qkv[q*stride+h:], stride)
			for k := 0; k < n; k += floatRows {
				active.product(a.scores[k*Block:], Block, keys[k*stride:], stride, 1, a.queries, Block, head)
			}
			active.softmax(a.scores[:n*Block], scale)
			for r := 0; r < min(Block, n-q); r += floatRows {
				for c := 0; c < head; c += Block {
					active.product(dst[(q+r)*a.width+h+c:], a.width, a.scores[r:], 1, Block, values[c:], stride, n)
				}
			}
		}
	}
}
