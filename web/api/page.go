package api

import "iter"

// Paging is how every list is read: pass a page's next_cursor to get the one after it.
type Paging struct {
	Cursor string `query:"cursor" doc:"The next_cursor of the page before."`
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"100"`
}

// A Page is a part of a list.
type Page[T any] struct {
	Items      []T    `json:"items" nullable:"false"`
	NextCursor string `json:"next_cursor,omitempty" doc:"Absent on the last page."`
}

// pageOf shows the first rows, which already start after the cursor.
func pageOf[Row, Item any](rows iter.Seq[Row], limit int, show func(Row) (item Item, cursor string)) *reply[Page[Item]] {
	page := Page[Item]{Items: []Item{}}
	var last string
	for row := range rows {
		if len(page.Items) == limit {
			page.NextCursor = last
			break
		}
		var item Item
		item, last = show(row)
		page.Items = append(page.Items, item)
	}
	return &reply[Page[Item]]{page}
}

func where[T any](all iter.Seq[T], keep func(T) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		for item := range all {
			if keep(item) && !yield(item) {
				return
			}
		}
	}
}
