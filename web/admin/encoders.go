package admin

import (
	"crypto/rand"

	"toolcrib/catalog"
)

func (u *ui) encoderPages() {
	u.page("GET /encoders", func(r *request) error { return u.showEncoders(r, nil, nil) })
	u.page("POST /encoders", u.actOnEncoder)
}

func (u *ui) showEncoders(r *request, comparison *catalog.Switch, refusal error) error {
	return r.render("encoders", data{"Items": u.Catalog.Snapshot().Encoders(), "Switch": comparison, "Progress": rand.Text()}, refusal)
}

func (u *ui) actOnEncoder(r *request) (err error) {
	progress, stop := u.Progress.Follow(r.field("progress"))
	defer stop()
	var comparison *catalog.Switch
	if action := r.field("action"); action == "add" {
		spec := catalog.EncoderSpec{Model: r.field("model"), URL: r.field("url"), Key: r.field("secret")}
		comparison, err = u.Catalog.AddEncoder(r.ctx, r.key, spec, progress)
	} else if comparison, err = u.Catalog.SwitchEncoder(r.ctx, r.key, r.field("encoder"), action != "switch", progress); err == nil && comparison.Done {
		return r.done(nil, "/encoders", "Switched to "+comparison.To+".")
	}
	if err != nil {
		comparison = nil
	}
	return u.showEncoders(r, comparison, err)
}
