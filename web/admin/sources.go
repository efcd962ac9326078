package admin

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/importer"
	"toolcrib/toolcall/executor/mcpcall"
	"toolcrib/web/intake"
)

func (u *ui) sourcePages() {
	u.page("GET /import", func(r *request) error { return r.render("import", data{"Progress": rand.Text()}, nil) })
	u.page("POST /import", u.importTools)
	u.page("GET /progress/:id", func(r *request) error {
		progress, _ := u.Progress.Of(r.Param("id"))
		r.JSON(http.StatusOK, progress)
		return nil
	})
	u.page("GET /sources", func(r *request) error { return r.render("sources", data{"Items": u.sourceRows(r)}, nil) })
	u.page("GET /sources/:name", func(r *request) error { return u.showSource(r, nil) })
	u.page("POST /sources/:name", u.actOnSource)
	u.page("GET /encoders", func(r *request) error { return u.showEncoders(r, nil, nil) })
	u.page("POST /encoders", u.actOnEncoder)
}

// credential is nil unless a secret was typed in.
func (r *request) credential() *catalog.Credential {
	if r.field("secret") == "" {
		return nil
	}
	return &catalog.Credential{
		Type: r.field("type"), Secret: r.field("secret"), Name: r.field("parameter"), Username: r.field("username"),
		TokenURL: r.field("token_url"), Origin: r.field("origin"), Scopes: strings.Fields(r.field("scopes")),
	}
}

func (u *ui) importTools(r *request) (err error) {
	dryRun := r.field("action") != "import"
	d := data{"Progress": r.field("progress")}
	var report *catalog.ImportReport
	if r.field("from") == "mcp" {
		report, err = u.MCP.Attach(r.ctx, r.key, mcpcall.Attachment{Name: r.field("source"), URL: r.field("url"), Credential: r.credential(), DryRun: dryRun})
	} else {
		req := intake.Request{
			URL: r.field("url"), Source: r.field("source"), BaseURL: r.field("base_url"), Tags: r.lines("tag"), Paths: r.lines("path"),
			Prune: r.field("prune") != "", DryRun: dryRun,
		}
		var stop func()
		req.Progress, stop = u.Progress.Follow(r.field("progress"))
		defer stop()
		if req.Files, err = r.files(); err == nil {
			report, err = u.Intake.Import(r.ctx, r.key, req)
		}
	}
	if err == nil {
		// What needs a look comes first, and a long list is cut.
		order := []catalog.Outcome{catalog.OutcomeHeld, catalog.OutcomeRemoved, catalog.OutcomeChanged, catalog.OutcomeAdded}
		slices.SortStableFunc(report.Tools, func(a, b catalog.ToolReport) int {
			return slices.Index(order, a.Outcome) - slices.Index(order, b.Outcome)
		})
		d["Report"], d["Tools"], d["Skipped"] = report, report.Tools[:min(len(report.Tools), 200)], report.Skipped[:min(len(report.Skipped), 200)]
	}
	return r.render("import", d, err)
}

// files returns what was uploaded, or else what was pasted.
func (r *request) files() (files []importer.File, err error) {
	form := r.Request.MultipartForm
	if form == nil || len(form.File["files"]) == 0 {
		return []importer.File{{Data: []byte(r.Request.PostFormValue("text"))}}, nil
	}
	for _, upload := range form.File["files"] {
		file, err := upload.Open()
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(file)
		if file.Close(); err != nil {
			return nil, err
		}
		files = append(files, importer.File{Name: upload.Filename, Data: content})
	}
	return files, nil
}

type sourceRow struct {
	*catalog.Source
	Tools   int
	Enabled bool
	Origins []string // with a credential
	Health  *mcpcall.Health
}

func (u *ui) sourceRows(r *request) (rows []sourceRow) {
	tools := map[string]int{}
	for t := range r.snapshot.Scope(r.key).Tools("") {
		if !t.Deleted {
			tools[t.Source]++
		}
	}
	for _, s := range r.snapshot.Sources() {
		rows = append(rows, sourceRow{s, tools[s.Name], s.Policy.On(), slices.Sorted(maps.Keys(s.Credentials)), u.MCP.Health(s.Name)})
	}
	return rows
}

func (u *ui) showSource(r *request, refusal error) error {
	if _, err := r.snapshot.Source(r.Param("name")); err != nil {
		return err
	}
	rows := u.sourceRows(r)
	return r.render("source", data{"Source": rows[slices.IndexFunc(rows, func(s sourceRow) bool { return s.Name == r.Param("name") })]}, refusal)
}

func (u *ui) actOnSource(r *request) (err error) {
	target, notice := r.target(), "Saved."
	switch action := r.field("action"); action {
	case "delete":
		return r.done(u.Catalog.DeleteSource(r.ctx, r.key, target), "/sources", "Deleted. Importing it again brings its tools back.")
	case "enable", "disable":
		_, err = u.Catalog.PatchSource(r.ctx, r.key, target, catalog.SourcePatch{Enabled: new(action == "enable")})
	case "sync":
		var report *catalog.ImportReport
		if report, err = u.MCP.Sync(r.ctx, r.key, target.Name); err == nil {
			notice = fmt.Sprintf("%d added, %d changed, %d removed, %d held.", report.Added, report.Changed, report.Removed, report.Held)
		}
	case "credential":
		_, err = u.Catalog.SetCredential(r.ctx, r.key, target, *cmp.Or(r.credential(), &catalog.Credential{}))
	case "forget":
		err = u.Catalog.DeleteCredentials(r.ctx, r.key, target)
	default:
		patch := catalog.SourcePatch{BaseURL: new(r.field("base_url"))}
		if patch.Policy, err = r.policy(); err == nil {
			_, err = u.Catalog.PatchSource(r.ctx, r.key, target, patch)
		}
	}
	if err != nil {
		return u.showSource(r, err)
	}
	return r.done(nil, link("sources", target.Name), notice)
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
