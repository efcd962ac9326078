package api

import (
	"context"
	"sync"

	"toolcrib/catalog"
)

// Followed is the input of a request that may embed many tools.
type Followed struct {
	Progress string `query:"progress" maxLength:"100" doc:"Any unique text, by which /v1/progress follows this request."`
}

// Progress says how far embedding has come.
type Progress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

// A Tracker holds the progress of this server's requests, by ids that their callers chose.
type Tracker struct{ running sync.Map }

// Follow makes a request's progress readable until stop is called.
func (t *Tracker) Follow(id string) (report catalog.Progress, stop func()) {
	return func(done, total int) { t.running.Store(id, Progress{done, total}) }, func() { t.running.Delete(id) }
}

// Of returns a request's progress.
func (t *Tracker) Of(id string) (Progress, error) {
	p, ok := t.running.Load(id)
	if !ok {
		return Progress{}, catalog.NotFound.Errorf("no request with that id is embedding tools on this server")
	}
	return p.(Progress), nil
}

func (s *server) progress(_ context.Context, in *Named) (*reply[Progress], error) {
	return replyWith(s.Progress.Of(in.Name))
}
