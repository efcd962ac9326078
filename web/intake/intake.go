// Package intake takes what an admin hands over, be it files or a URL, into the catalog.
package intake

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"toolcrib/catalog"
	"toolcrib/catalog/importer"
)

// A Request is one import. It has either Files or a URL.
type Request struct {
	Files []importer.File
	URL   string

	Source               string // for all the files; by default each is a source of its own name
	BaseURL              string
	Tags, Paths, Methods []string // choose among an OpenAPI document's operations
	Prune, DryRun        bool
	Progress             catalog.Progress
}

// An Intake is safe for concurrent use.
type Intake struct {
	catalog  *catalog.Catalog
	maxBytes int64
	limits   importer.Options
	working  chan struct{}
}

// New returns an intake that fetches at most maxBytes from a URL.
func New(cat *catalog.Catalog, maxBytes int64, limits importer.Options) *Intake {
	// An import takes every processor and many times its size in memory. With two at once, a small
	// one can still pass a large one.
	return &Intake{cat, maxBytes, limits, make(chan struct{}, 2)}
}

// Import takes in all of a request's files, or none.
func (in *Intake) Import(ctx context.Context, by *catalog.Key, req Request) (*catalog.ImportReport, error) {
	if req.Prune && len(req.Tags)+len(req.Paths)+len(req.Methods) > 0 {
		return nil, catalog.FieldErrorf("prune", "it would remove the operations that were not chosen: prune with the whole document")
	}
	select {
	case in.working <- struct{}{}:
		defer func() { <-in.working }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	options := catalog.ImportOptions{Prune: req.Prune, DryRun: req.DryRun, Progress: req.Progress}
	reading := in.limits
	reading.Tags, reading.Paths, reading.Methods = req.Tags, req.Paths, req.Methods
	if req.URL != "" {
		file, from, err := in.fetch(ctx, req.URL)
		if err != nil {
			return nil, catalog.FieldErrorf("url", "%v", err)
		}
		req.Files, reading.URL = []importer.File{file}, from
	}
	documents, ignored, err := importer.Read(req.Files, reading)
	if err != nil {
		return nil, catalog.Invalid.Errorf("%v", err)
	}

	var report *catalog.ImportReport
	switch i := slices.IndexFunc(documents, func(d importer.Document) bool { return d.Export != nil }); {
	case i < 0:
		report, err = in.catalog.Import(ctx, by, options, bySource(documents, &req)...)
	case len(documents) > 1:
		err = catalog.Invalid.Errorf("%s is an export: import it by itself", documents[i].File)
	case by == catalog.ServerKey && len(in.catalog.Snapshot().Sources()) > 0:
		// Left in a service's command line, it would undo the admins' work at every start.
		return &catalog.ImportReport{Sources: []string{documents[i].File}, Also: []string{"not restored, since the catalog is not empty"}}, nil
	default:
		report, err = in.catalog.ImportExport(ctx, by, options, documents[i].Export)
	}
	if err != nil {
		return nil, err
	}
	report.Skipped = append(report.Skipped, ignored...)
	return report, nil
}

func bySource(documents []importer.Document, req *Request) []catalog.Import {
	var imports []catalog.Import
	for _, d := range documents {
		source := cmp.Or(req.Source, sourceName(&d, documents), "default")
		i := slices.IndexFunc(imports, func(in catalog.Import) bool { return in.Source == source })
		if i < 0 {
			i, imports = len(imports), append(imports, catalog.Import{Source: source, BaseURL: req.BaseURL})
		}
		imports[i].Tools = append(imports[i].Tools, d.Tools...)
		imports[i].Skipped = append(imports[i].Skipped, d.Skipped...)
	}
	return imports
}

// commonName matches the file names that every API uses. Sources named after them would merge.
var commonName = regexp.MustCompile(`(?i)^((openapi|swagger|api|api-docs|spec|index|doc)[\d._v-]*)?$`)

// sourceName is a file's name, with as much around it as tells it from the other files.
func sourceName(d *importer.Document, all []importer.Document) string {
	stem := func(d *importer.Document) string {
		_, name := path.Split(strings.TrimSuffix(d.File, path.Ext(d.File)))
		if title := strings.ToLower(strings.Join(strings.FieldsFunc(d.Title, notInName), "-")); title != "" && commonName.MatchString(name) {
			return fmt.Sprintf("%.60s", title)
		}
		return name
	}
	inFolder := func(d *importer.Document) string { return path.Base(path.Dir(d.File)) + "-" + stem(d) }
	for _, name := range []func(*importer.Document) string{stem, inFolder} {
		if !slices.ContainsFunc(all, func(other importer.Document) bool { return other.File != d.File && name(&other) == name(d) }) {
			return name(d)
		}
	}
	return strings.Trim(strings.ReplaceAll(d.File, "/", "-"), "-.")
}

func notInName(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
