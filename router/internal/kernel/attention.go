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
// its token's query, key and value for all heads. They may be overwritten.
func (a Attention) Apply(dst, qkv []float32, stride, n int) {
	_, _ = dst[Padded(n)*a.width-1], qkv[Padded(n)*stride-1]
	head := len(a.queries) / Block
	scale := float32(1 / math.Sqrt(float64(head)))
	// Narrowing folds two terms of each sum into one: the halves of a head, or neighbouring keys.
	fold, rows, product := 1, floatRows, active.product
	if active.narrow != nil && head%(2*Block) == 0 {
		fold, rows, product = 2, Block, active.narrowProduct
		narrowHeads(qkv, stride, n, a.width, head)
	}
	depth, terms := head/fold, (n+fold-1)/fold
	for h := 0; h < a.width; h += head {
		keys, values := qkv[a.width+h:], qkv[2*a.width+h:]
		for q := 0; q < n; q += Block {
			active.transpose(a.queries[:depth*Block], qkv[q*stride+h:], stride)
			for k := 0; k < n; k += rows {
				product(a.scores[k*Block:], Block, keys[k*stride:], stride, 1, a.queries, Block, depth)
			}
			active.softmax(a.scores[:n*Block], scale)
			if fold == 2 {
				clear(a.scores[n*Block : 2*terms*Block])
				active.narrow(a.scores, Block, 2*Block, terms)
			}
			for r := 0; r < min(Block, n-q); r += rows {
				for c := 0; c < head; c += Block {
					product(dst[(q+r)*a.width+h+c:], a.width, a.scores[r:], 1, fold*Block, values[c:], fold*stride, terms)
				}
			}
		}
	}
}

// narrowHeads folds each query and key into its first half, and each odd value into the one before.
func narrowHeads(qkv []float32, stride, n, width, head int) {
	for row := 0; row < n*stride; row += stride {
		for c := 0; c < head/2; c += Block {
			active.narrow(qkv[row+c:], head/2, head, 2*width/head)
		}
	}
	clear(qkv[n*stride : (n+n%2)*stride])
	for row := 0; row < n*stride; row += 2 * stride {
		active.narrow(qkv[row+2*width:], stride, Block, width/Block)
	}
}
