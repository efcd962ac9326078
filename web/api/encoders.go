package api

import (
	"context"

	"toolcrib/catalog"
	"toolcrib/web/access"
)

// An Encoder is an encoder without its key.
type Encoder struct {
	Name   string `json:"name"`
	Model  string `json:"model"`
	URL    string `json:"url,omitempty"`
	Active bool   `json:"active"`
}

func (s *server) encoderRoutes() {
	s.handle(route{"GET /v1/encoders", "list-encoders", "List encoders by name", admins, ok}, s.listEncoders)
	s.handle(route{"POST /v1/encoders", "add-encoder", "Embed the catalog with another encoder, and compare the two", admins, created}, s.addEncoder)
	s.handle(route{"POST /v1/encoders/{name}/switch", "switch-encoder", "Make an encoder the active one", admins, ok}, s.switchEncoder)
}

func (s *server) listEncoders(_ context.Context, in *Paging) (*reply[Page[Encoder]], error) {
	return pageByName(s.Catalog.Snapshot().Encoders(), in, func(e *catalog.Encoder) string { return e.Name },
		func(e *catalog.Encoder) (Encoder, error) { return Encoder{e.Name, e.Model, e.URL, e.Active}, nil })
}

func (s *server) addEncoder(ctx context.Context, in *struct {
	Followed
	Body catalog.EncoderSpec
}) (*reply[*catalog.Switch], error) {
	progress, stop := s.Progress.Follow(in.Progress)
	defer stop()
	return replyWith(s.Catalog.AddEncoder(ctx, access.Key(ctx), in.Body, progress))
}

func (s *server) switchEncoder(ctx context.Context, in *struct {
	Named
	Followed
	DryRun bool `query:"dry_run" doc:"Only compare it with the active one."`
}) (*reply[*catalog.Switch], error) {
	progress, stop := s.Progress.Follow(in.Progress)
	defer stop()
	return replyWith(s.Catalog.SwitchEncoder(ctx, access.Key(ctx), in.Name, in.DryRun, progress))
}
