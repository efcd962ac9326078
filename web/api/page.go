package api

import (
	"iter"
	"math"
	"slices"
	"strconv"

	"toolcrib/catalog"
)

// Paging is how every list is read: pass a page's next_cursor to get the one after it.
type Paging struct {
	Cursor string `query:"cursor" pattern:"^[^\\x00]*$" doc:"The next_cursor of the page before."`
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"100"`
}

// atMost returns the highest number on this page of a list that counts down.
func (p *Paging) atMost() (int64, error) {
	if p.Cursor == "" {
		return math.MaxInt64, nil
	}
	last, err := strconv.ParseInt(p.Cursor, 10, 64)
	if err != nil || last < 1 {
		return 0, catalog.FieldErrorf("cursor", "pass a next_cursor from this list as it is")
	}
	return last - 1, nil
}

// A Page is a part of a list.
type Page[T any] struct {
	Items      []T    `json:"items" nullable:"false"`
	NextCursor string `json:"next_cursor,omitempty" doc:"Absent on the last page."`
}

// pageOf shows the first rows, which already start after the cursor.
func pageOf[Row, Item any](rows iter.Seq[Row], limit int, cursor func(Row) string, show func(Row) (Item, error)) (*reply[Page[Item]], error) {
	page := Page[Item]{Items: []Item{}}
	var last Row
	for row := range rows {
		if len(page.Items) == limit {
			page.NextCursor = cursor(last)
			break
		}
		item, err := show(row)
		if err != nil {
			return nil, err
		}
		page.Items, last = append(page.Items, item), row
	}
	return &reply[Page[Item]]{page}, nil
}

// pageByName shows a page of rows that are in order of name.
func pageByName[Row, Item any](rows []Row, p *Paging, name func(Row) string, show func(Row) (Item, error)) (*reply[Page[Item]], error) {
	return pageOf(where(slices.Values(rows), func(row Row) bool { return name(row) > p.Cursor }), p.Limit, name, show)
}

func asItIs[T any](row T) (T, error) { return row, nil }

func where[T any](all iter.Seq[T], keep func(T) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		for item := range all {
			if keep(item) && !yield(item) {
				return
			}
		}
	}
}
