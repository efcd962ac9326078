package catalog

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
)

// An Encoder is a model that turns text into vectors. Exactly one is active.
type Encoder struct {
	Name       string `json:"name"`
	Model      string `json:"model"`
	URL        string `json:"url,omitempty"`
	SealedKey  []byte `json:"sealed_key,omitempty"`
	Active     bool   `json:"active"`
	Configured bool   `json:"configured,omitzero"` // the server's settings named it last
}

// An EncoderSpec describes an encoder to add.
type EncoderSpec struct {
	Name  string `json:"name,omitempty" doc:"By default the last part of the model's."`
	Model string `json:"model" minLength:"1" doc:"A Hugging Face name, a folder on the server, or the endpoint's name for its model."`
	URL   string `json:"url,omitempty" doc:"An OpenAI-compatible endpoint, ending in /v1."`
	Key   string `json:"key,omitempty" writeOnly:"true" doc:"The endpoint's key."`
}

// Encoders returns the encoders, by name.
func (s *Snapshot) Encoders() []*Encoder { return s.encoders.sorted() }

// Encoder returns the active encoder, or nil before there is one.
func (s *Snapshot) Encoder() *Encoder {
	return s.findEncoder(func(e *Encoder) bool { return e.Active })
}

func (s *Snapshot) findEncoder(is func(*Encoder) bool) *Encoder {
	if i := slices.IndexFunc(s.Encoders(), is); i >= 0 {
		return s.Encoders()[i]
	}
	return nil
}

// EncoderKey returns the key that was given with an encoder, if any was.
func (s *Snapshot) EncoderKey(e *Encoder) (string, error) {
	if e.SealedKey == nil {
		return "", nil
	}
	key, err := s.box.Open("encoder "+e.URL, e.SealedKey)
	return string(key), err
}

func (spec *EncoderSpec) name() string {
	return cmp.Or(spec.Name, path.Base(filepath.ToSlash(spec.Model)))
}

// configureEncoder switches to the encoder in the server's settings when those settings change.
// While they stay the same, a switch that an admin made since stands.
func (d *draft) configureEncoder() error {
	spec := d.options.Encoder
	if spec.Model == "" && spec.URL == "" {
		if d.base.Encoder() != nil {
			return nil
		}
		spec.Model = d.options.DefaultModel
	}
	e := d.base.findEncoder(func(e *Encoder) bool { return e.Model == spec.Model && e.URL == spec.URL })
	if e != nil && e.Configured {
		return nil
	}
	if e == nil {
		if e = (&Encoder{Name: spec.name(), Model: spec.Model, URL: spec.URL}); d.base.encoders.rows[e.Name] != nil {
			e.Name = withHash(e.Name, e.Model+e.URL)
		}
	}
	d.activate(e)
	for _, changed := range d.Encoders {
		changed.Configured = changed.Active
	}
	return nil
}

// activate drafts every encoder, with only this one active.
func (d *draft) activate(e *Encoder) {
	d.Encoders = append(d.Encoders, new(*e))
	for _, other := range d.base.Encoders() {
		if other.Name != e.Name {
			d.Encoders = append(d.Encoders, new(*other))
		}
	}
	for i, changed := range d.Encoders {
		changed.Active = i == 0
	}
	d.audit("encoder.switch", e.Name, "%s", e.Model)
}

// A Switch says what changing the active encoder does.
type Switch struct {
	From             string       `json:"from"`
	To               string       `json:"to"`
	Checks           *CheckReport `json:"checks"`
	FeedbackSetAside int          `json:"feedback_set_aside" doc:"It belongs to the former encoder, and counts again if that one returns."`
	FeedbackRestored int          `json:"feedback_restored"`
	Done             bool         `json:"done" doc:"False if this is only a comparison."`
}

// AddEncoder embeds the catalog with another encoder, beside the active one's vectors, and
// compares the two. It replaces an encoder of that name unless that is active with another model.
func (c *Catalog) AddEncoder(ctx context.Context, by *Key, spec EncoderSpec, progress Progress) (_ *Switch, err error) {
	e := &Encoder{Name: spec.name(), Model: spec.Model}
	if e.URL, err = normalizeBaseURL(spec.URL); err != nil {
		return nil, FieldErrorf("url", "give a URL like https://api.example.com/v1, with no password or query")
	}
	if err := checkLabel("name", e.Name); err != nil {
		return nil, err
	}
	if spec.Key != "" {
		if e.SealedKey, err = c.options.Box.Seal("encoder "+e.URL, []byte(spec.Key)); err != nil {
			return nil, FieldErrorf("key", "%v", err)
		}
	}
	comparison, err := c.compareEncoder(ctx, by, e, progress)
	if err != nil {
		return nil, err
	}
	_, err = c.write(ctx, by, func(d *draft) error {
		saved := *e
		if old := d.base.encoders.rows[e.Name]; old != nil && old.Model == e.Model && old.URL == e.URL {
			saved.Active, saved.Configured = old.Active, old.Configured
		} else if old != nil && (old.Active || old.Configured) {
			return Conflict.Errorf("the encoder %q is in use: choose another name", e.Name)
		}
		d.Encoders = append(d.Encoders, &saved)
		d.audit("encoder.save", e.Name, "%s", e.Model)
		return nil
	})
	return comparison, err
}

// SwitchEncoder makes an encoder the active one, at one revision and with no pause in selections.
// A dry run only compares the two.
func (c *Catalog) SwitchEncoder(ctx context.Context, by *Key, name string, dryRun bool, progress Progress) (*Switch, error) {
	e := c.Snapshot().encoders.rows[name]
	if e == nil {
		return nil, NotFound.Errorf("there is no encoder named %q", name)
	}
	comparison, err := c.compareEncoder(ctx, by, e, progress)
	if err != nil || dryRun {
		return comparison, err
	}
	_, err = c.write(ctx, by, func(d *draft) error {
		if e := d.base.encoders.rows[name]; !e.Active {
			d.activate(e)
		}
		return nil
	})
	comparison.Done = true
	return comparison, err
}

func (c *Catalog) compareEncoder(ctx context.Context, by *Key, e *Encoder, progress Progress) (*Switch, error) {
	d := c.newDraft(by)
	d.activate(e)
	from, err := c.index.Prepare(ctx, d.base, nil)
	if err != nil {
		return nil, err
	}
	to, err := c.index.Prepare(ctx, d.base.with(&d.Change), progress)
	if err != nil {
		return nil, err
	}
	s := &Switch{From: d.base.Encoder().Name, To: e.Name}
	if s.From != s.To {
		s.FeedbackSetAside, s.FeedbackRestored = from.Feedback(), to.Feedback()
	}
	s.Checks, err = c.compareChecks(ctx, d)
	return s, err
}
