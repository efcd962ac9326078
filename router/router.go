// Package router picks the few tools that a request needs.
//
// It keeps an immutable index in step with the catalog: one vector and a bag of words for each
// tool. A selection reads only that index, the feedback in memory and the encoder, and scores the
// tools that the caller can see as if there were no others.
package router

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"toolcrib/catalog"
	"toolcrib/router/encoder"
)

// Storage keeps vectors, so that a text is embedded once in its life, and feedback.
type Storage interface {
	// Vectors returns those of an encoder's vectors that are stored, by hash.
	Vectors(ctx context.Context, encoder string, hashes []string) (map[string][]float32, error)
	// MissingVectors returns those of the hashes that are not.
	MissingVectors(ctx context.Context, encoder string, hashes []string) ([]string, error)
	SaveVectors(ctx context.Context, encoder string, vectors map[string][]float32) error

	// Feedback returns an encoder's pieces after a cursor, oldest first. If the cursor that it
	// returns has another epoch, they are all the pieces there are.
	Feedback(ctx context.Context, encoder string, after Cursor) ([]Piece, Cursor, error)
	// AddFeedback numbers and stores pieces, and deletes the evicted ones.
	AddFeedback(ctx context.Context, encoder string, pieces []Piece, evicted []int64) error
	// RemoveFeedback deletes a key's pieces, of every encoder, and starts a new epoch.
	RemoveFeedback(ctx context.Context, keyID string) error
}

// An Opener opens an encoder that the catalog names, given the key that was stored with it.
type Opener func(ctx context.Context, e *catalog.Encoder, key string) (encoder.Encoder, error)

// Options are a router's settings. The zero value gives the defaults.
type Options struct {
	MaxK int // the most tools in one selection; 128 by default, which is all that OpenAI takes
	// Search, if set, finds the nearest tools, and their vectors are not kept in memory.
	Search VectorSearch
}

// A Router is a [catalog.Index]. It can select once a catalog has been opened with it, and is safe
// for concurrent use.
type Router struct {
	open    Opener
	storage Storage
	options Options
	index   atomic.Pointer[index]
	turns   turns

	opening sync.Mutex
	spaces  map[string]*space // of each encoder used so far; selections may still be reading the old ones
}

// New returns a router with an empty index.
func New(open Opener, s Storage, o Options) *Router {
	o.MaxK = cmp.Or(o.MaxK, 128)
	r := &Router{open: open, storage: s, options: o, spaces: map[string]*space{}}
	r.index.Store(r.emptyIndex(&space{}))
	return r
}

// Close releases the encoders.
func (r *Router) Close() (err error) {
	r.opening.Lock()
	defer r.opening.Unlock()
	for _, s := range r.spaces {
		err = errors.Join(err, s.encoder.Close())
	}
	return err
}

// MaxK returns the most tools in one selection.
func (r *Router) MaxK() int { return r.options.MaxK }
