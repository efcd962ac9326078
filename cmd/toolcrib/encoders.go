package main

import (
	"fmt"
	"net/http"

	"toolcrib/catalog"
	"toolcrib/web/api"
)

type encodersCommands struct {
	List   listEncoders  `cmd:"" default:"withargs" help:"List encoders."`
	Add    addEncoder    `cmd:"" help:"Embed the catalog with another encoder, and compare it with the active one."`
	Switch switchEncoder `cmd:"" help:"Make an encoder the active one."`

	Admin admin `embed:""`
}

func (*encodersCommands) Help() string {
	return `Example:

	toolcrib encoders add intfloat/e5-small-v2
	toolcrib encoders switch e5-small-v2`
}

type listEncoders struct{}

func (*listEncoders) Run(s *session) error {
	return s.table(at("encoders"), nil, "ENCODER ACTIVE MODEL URL", func(e api.Encoder) []any {
		return []any{e.Name, e.Active, e.Model, e.URL}
	})
}

type addEncoder struct {
	Model       string `arg:"" help:"A Hugging Face name, a folder on the server, or the endpoint's name for its model."`
	Name        string `help:"What to call it (default: the last part of the model's name)."`
	Endpoint    string `placeholder:"URL" help:"An OpenAI-compatible endpoint, ending in /v1."`
	EndpointKey string `placeholder:"KEY" env:"TOOLCRIB_ENDPOINT_KEY" help:"That endpoint's key."`
}

func (c *addEncoder) Run(s *session) error {
	return s.compareEncoders(at("encoders")+"?", catalog.EncoderSpec{Name: c.Name, Model: c.Model, URL: c.Endpoint, Key: c.EndpointKey})
}

type switchEncoder struct {
	Named
	DryRun bool `help:"Only compare it with the active one."`
}

func (c *switchEncoder) Run(s *session) error {
	return s.compareEncoders(fmt.Sprintf("%s?dry_run=%t&", at("encoders", c.Name, "switch"), c.DryRun), nil)
}

func (s *session) compareEncoders(pathAndQuery string, in any) error {
	id, stop := follow(s.ctx, s.console, s.client)
	defer stop()
	return s.send(http.MethodPost, pathAndQuery+"progress="+id, in, func(r *catalog.Switch) {
		stop()
		verb := "Ready to switch"
		if r.Done {
			verb = "Switched"
		}
		fmt.Fprintf(s.out, "%s from %s to %s. Feedback set aside: %d; restored: %d.\n",
			verb, r.From, r.To, r.FeedbackSetAside, r.FeedbackRestored)
		printChecks(s.console, r.Checks)
	})
}
