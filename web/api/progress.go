package api

import (
	"context"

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

// follow makes a request's progress readable until stop is called.
func (s *server) follow(f Followed) (report catalog.Progress, stop func()) {
	return func(done, total int) { s.running.Store(f.Progress, Progress{done, total}) }, func() { s.running.Delete(f.Progress) }
}

func (s *server) progress(_ context.Context, in *Named) (*reply[Progress], error) {
	p, ok := s.running.Load(in.Name)
	if !ok {
		return nil, catalog.NotFound.Errorf("no request with that id is embedding tools on this server")
	}
	return &reply[Progress]{p.(Progress)}, nil
}
