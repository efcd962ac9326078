package admin

import (
	"crypto/rand"
	"io"
	"net/http"
	"slices"

	"toolcrib/catalog"
	"toolcrib/catalog/importer"
	"toolcrib/toolcall/executor/mcpcall"
	"toolcrib/web/intake"
)

func (u *ui) importPages() {
	u.page("GET /import", func(r *request) error { return r.render("import", data{"Progress": rand.Text()}, nil) })
	u.page("POST /import", u.importTools)
	u.page("GET /progress/:id", func(r *request) error {
		progress, _ := u.Progress.Of(r.Param("id"))
		r.JSON(http.StatusOK, progress)
		return nil
	})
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
