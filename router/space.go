package router

import (
	"context"
	"crypto/sha256"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/time/rate"

	"toolcrib/catalog"
	"toolcrib/router/encoder"
)

// A space is an encoder with all that means something only in its vectors.
type space struct {
	name     string // stands for the encoder's settings
	encoder  encoder.Encoder
	storage  Storage
	memory   *memory
	requests *otter.Cache[messageID, *encoder.Encoding]
	warnings rate.Sometimes
}

// spaceOf returns the space of a snapshot's active encoder, opening it on first use.
func (r *Router) spaceOf(ctx context.Context, s *catalog.Snapshot) (*space, error) {
	e := s.Encoder()
	name := catalog.ETag([]any{e.Model, e.URL, e.SealedKey})
	if current := r.index.Load().space; current.name == name {
		return current, nil // without waiting for a model that is being fetched
	}
	r.opening.Lock()
	defer r.opening.Unlock()
	if r.spaces[name] == nil {
		key, err := s.EncoderKey(e)
		if err != nil {
			return nil, err
		}
		opened, err := r.open(ctx, e, key)
		if err != nil {
			return nil, catalog.FieldErrorf("model", "%v", err)
		}
		r.spaces[name] = newSpace(name, opened, r.storage)
	}
	return r.spaces[name], r.spaces[name].catchUp(ctx)
}

func newSpace(name string, e encoder.Encoder, storage Storage) *space {
	const cacheBytes = 16 << 20
	return &space{
		name: name, encoder: e, storage: storage, memory: &memory{}, warnings: rate.Sometimes{Interval: time.Minute},
		requests: otter.Must(&otter.Options[messageID, *encoder.Encoding]{
			MaximumWeight: cacheBytes,
			Weigher: func(_ messageID, e *encoder.Encoding) uint32 {
				return uint32(len(e.Whole) * (4 + 4*len(e.Parts) + len(e.Phrases.Rows)))
			},
		}),
	}
}

// A depth is how a message is encoded.
type depth int

const (
	exact    depth = iota // one vector, just as the model gives it
	skimmed               // one vector; many more of these fit in the cache than of the next
	detailed              // skimmed, with the vectors of its clauses and phrases
)

// A messageID names a cached encoding.
type messageID struct {
	hash  [sha256.Size]byte
	depth depth
}

// encode encodes a message once, since a conversation repeats its messages at every turn.
func (s *space) encode(ctx context.Context, text string, d depth) (*encoder.Encoding, error) {
	id := messageID{sha256.Sum256([]byte(text)), d}
	if e, ok := s.requests.GetIfPresent(id); ok {
		return e, nil
	}
	var parts []encoder.Span
	var filler encoder.Filler
	if d == detailed {
		parts = clauses(text)
	}
	if d != exact {
		filler = isFiller
	}
	e, err := s.encoder.Query(ctx, text, parts, filler)
	if err != nil {
		return nil, err
	}
	whole := &encoder.Encoding{Whole: e.Whole}
	if d == detailed {
		s.requests.Set(messageID{id.hash, skimmed}, whole) // the next turn's history
	} else {
		e = whole
	}
	s.requests.Set(id, e)
	return e, nil
}
