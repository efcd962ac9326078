// Package router picks the few tools that a request needs.
//
// It keeps an immutable index in step with the catalog: one vector and a bag of words for each
// tool. A selection reads only that index and the encoder, and scores the tools that the caller
// can see as if there were no others.
package router

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"toolcrib/router/encoder"
)

// Storage keeps vectors, so that a text is embedded once in its life.
type Storage interface {
	// Vectors returns those of an encoder's vectors that are stored, by hash.
	Vectors(ctx context.Context, encoder string, hashes []string) (map[string][]float32, error)
	SaveVectors(ctx context.Context, encoder string, vectors map[string][]float32) error
}

// Options are a router's settings. The zero value gives the defaults.
type Options struct {
	MaxK int // the most tools in one selection; 128 by default, which is all that OpenAI takes
}

// A Router is a [catalog.Index]. It can select once a catalog has been opened with it, and is safe
// for concurrent use.
type Router struct {
	encoder encoder.Encoder
	storage Storage
	options Options
	index   atomic.Pointer[index]

	warnings rate.Sometimes
}

// New returns a router with an empty index.
func New(e encoder.Encoder, s Storage, o Options) *Router {
	o.MaxK = cmp.Or(o.MaxK, 128)
	r := &Router{encoder: e, storage: s, options: o, warnings: rate.Sometimes{Interval: time.Minute}}
	r.index.Store(emptyIndex())
	return r
}
