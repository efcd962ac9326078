package admin

import (
	"cmp"
	"maps"
	"strings"

	"toolcrib/catalog"
)

type versionRow struct {
	*catalog.Version
	State catalog.State
}

func (u *ui) history(r *request, t *catalog.Tool, d data) error {
	versions, err := r.snapshot.Versions(r.ctx, t, int(min(r.atMost(), int64(t.Latest))), pageSize+1)
	diff, diffErr := r.snapshot.Diff(r.ctx, t, r.number("from"), r.number("to"))
	if err := cmp.Or(err, diffErr); err != nil {
		return err
	}
	var rows []versionRow
	for _, v := range versions {
		rows = append(rows, versionRow{v, r.snapshot.State(t, v.Number)})
	}
	maps.Copy(d, paged(rows, func(row versionRow) any { return row.Number }))
	d["Diff"] = sideBySide(diff)
	return r.render("tool-history", d, nil)
}

// A comparison is a diff with its lines in two columns.
type comparison struct {
	*catalog.Diff
	Rows []diffRow
}

type diffRow struct {
	Old, New            string
	Removed, Added, Gap bool
}

func sideBySide(diff *catalog.Diff) comparison {
	c := comparison{Diff: diff}
	unpaired := 0 // the first row that an added line can stand beside
	_, hunks, _ := strings.Cut(diff.Lines, "@@\n")
	for line := range strings.Lines(hunks) {
		switch mark, text := line[0], strings.TrimSuffix(line[1:], "\n"); mark {
		case '-':
			c.Rows = append(c.Rows, diffRow{Old: text, Removed: true})
		case '+':
			if unpaired == len(c.Rows) {
				c.Rows = append(c.Rows, diffRow{})
			}
			c.Rows[unpaired].New, c.Rows[unpaired].Added = text, true
			unpaired++
		default:
			c.Rows = append(c.Rows, diffRow{Old: text, New: text, Gap: mark == '@'})
			unpaired = len(c.Rows)
		}
	}
	return c
}
