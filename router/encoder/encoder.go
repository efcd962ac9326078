// Package encoder turns text into unit vectors, with a built-in BERT or an OpenAI-compatible
// embeddings endpoint.
//
// The built-in encoder runs any BERT sentence model with a WordPiece vocabulary, in int8 and with no
// native library. A model is fetched once, from HF_ENDPOINT if that is set and with HF_TOKEN, and
// then kept in a cache that needs no network.
package encoder

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// DefaultModel is the built-in encoder's model unless another is named.
const DefaultModel = "sentence-transformers/all-MiniLM-L6-v2"

// Config chooses an encoder. The zero value is the built-in one with [DefaultModel].
type Config struct {
	// Model is a name on the Hugging Face hub, a folder, or the endpoint's name for its model.
	Model string
	// URL is the base of an OpenAI-compatible API, usually ending in /v1, and Key its bearer token.
	URL, Key string
	// Transport, if set, carries the requests to URL.
	Transport http.RoundTripper
	// CacheDir keeps packed models. It defaults to toolcrib/models in the user's cache folder.
	CacheDir string
	// Progress, if set, is sent a copy of the weights as they download. The size is -1 if unknown.
	Progress func(file string, size int64) io.WriteCloser
}

// A Span is a part of a text, as byte offsets.
type Span struct{ Start, End int }

// A Filler reports whether a word says little by itself. Skimming reads such words only far enough
// to give the others their context, which takes about a third less time.
type Filler func(word string) bool

// An Encoding is a request as unit vectors.
type Encoding struct {
	Whole   []float32
	Parts   [][]float32 // a part with nothing to read has the whole's vector
	Phrases Phrases     // none from an endpoint
}

// Phrases are what each token and its two neighbours mean in their context, in order. There are
// many, so their vectors are in int8: each row times its scale.
type Phrases struct {
	Offsets []int // of the tokens
	Rows    [][]int8
	Scales  []float32
}

// An Encoder turns text into unit vectors. It is safe for concurrent use. Any text is accepted,
// even an empty one; of a text too long for the model, the two ends are read.
type Encoder interface {
	// ID changes whenever the vectors would. It holds no secret and no local path.
	ID() string
	// Documents returns a vector for each text to be searched, whatever else is in the batch.
	Documents(ctx context.Context, texts []string) ([][]float32, error)
	// Query encodes a request and its parts. With a filler, it may skim a long request.
	Query(ctx context.Context, text string, parts []Span, filler Filler) (*Encoding, error)
	// Close releases the model.
	Close() error
}

// Open returns the encoder that cfg names. It fetches a built-in model that is not yet cached, but
// does not contact an endpoint.
func Open(ctx context.Context, cfg Config) (Encoder, error) {
	if cfg.URL != "" {
		return openEndpoint(cfg)
	}
	cfg.Model = cmp.Or(cfg.Model, DefaultModel)
	e, err := openBuiltin(ctx, cfg)
	if err != nil {
		return nil, fmt.Errorf("embedding model %s: %w", cfg.Model, err)
	}
	return e, nil
}

// prefixes go before the texts of a model that was trained to tell requests from documents.
type prefixes struct{ Query, Document string }

// familyPrefixes knows the models whose files do not declare their prefixes.
func familyPrefixes(model string) prefixes {
	name := strings.ToLower(shortName(model))
	for _, size := range []string{"e5-small", "e5-base", "e5-large"} {
		if strings.Contains(name, size) && !strings.Contains(name, "instruct") {
			return prefixes{"query: ", "passage: "}
		}
	}
	return prefixes{}
}

// shortName drops the publisher or folder from a model's name.
func shortName(model string) string { return model[strings.LastIndexAny(model, `/\`)+1:] }
