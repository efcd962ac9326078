package api

import (
	"context"

	"toolcrib/catalog"
	"toolcrib/web/access"
)

// reply is the output of a handler that sets no header.
type reply[T any] struct{ Body T }

func replyWith[T any](body T, err error) (*reply[T], error) { return &reply[T]{body}, err }

// A tagged reply has an ETag that an edit can send back as If-Match.
type tagged[T any] struct {
	ETag string `header:"ETag"`
	Body T
}

func tag[T any](record any, body T) *tagged[T] {
	return &tagged[T]{`"` + catalog.ETag(record) + `"`, body}
}

// Named is the input of a read of one record.
type Named struct {
	Name string `path:"name"`
}

// Edited is the input of a write to one record.
type Edited struct {
	Named
	IfMatch string `header:"If-Match" doc:"The ETag last read. The write is refused if the record has changed since."`
}

func (e *Edited) target() catalog.Target { return catalog.Target{Name: e.Name, IfMatch: e.IfMatch} }

type editedWith[T any] struct {
	Edited
	Body T
}

// A viewer is the catalog as a key sees it at one moment.
type viewer struct {
	*catalog.Snapshot
	scope catalog.Scope
	admin bool
}

func (s *server) viewer(ctx context.Context) viewer {
	return newViewer(s.Catalog.Snapshot(), access.Key(ctx))
}

func newViewer(snapshot *catalog.Snapshot, key *catalog.Key) viewer {
	return viewer{snapshot, snapshot.Scope(key), key.Has(catalog.MayAdmin)}
}
