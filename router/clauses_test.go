package router

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestClauses(t *testing.T) {
	for text, want := range map[string][]string{
		"Book a room.":                             nil,
		"Pay 3.50 to example.com, Andy":            nil,
		"Find it AND pay, then go. Thanks!":        {"Find it", "pay,", "go", "Thanks!"},
		"查天气。订酒店":                                  {"查天气", "订酒店"},
		"a. b. c. d. e. f. g. h. i. j. k. l. m. n": strings.Fields("a b c d e f i j k l m n"),
		"a\n" + strings.Repeat("1\n", 9e3) + "z":   {"a", "z"},
	} {
		var got []string
		for _, span := range clauses(text) {
			got = append(got, text[span.Start:span.End])
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%.40q (-want +got):\n%s", text, diff)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("getHTTPStatus and 翻译成ｅｎ. \xff Then ǅ")
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, span := range clauses(text) {
			if span.Start < end || span.End <= span.Start || span.End > len(text) {
				t.Fatalf("span %v after %d in %d bytes", span, end, len(text))
			}
			end = span.End
		}
		for term := range (analyzer{}).terms(text) {
			if term == "" {
				t.Fatal("an empty term")
			}
		}
	})
}
