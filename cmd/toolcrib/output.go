package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"
)

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// printTable aligns rows in columns. Numbers with a fraction get three decimals, and an empty cell a dash.
func printTable(w io.Writer, rows [][]any) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, value := range row {
			switch x := value.(type) {
			case float64:
				value = fmt.Sprintf("%.3f", x)
			case time.Time:
				if value = ""; !x.IsZero() {
					value = x.Local().Format(time.DateTime)
				}
			}
			cells[i] = cmp.Or(plain(fmt.Sprint(value)), "-")
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

// plain keeps other people's text on one line, and keeps it from steering the terminal.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// printSome prints a line for each of the first few items.
func printSome[T any](w io.Writer, items []T, line func(T) string) {
	const few = 10
	for _, item := range items[:min(len(items), few)] {
		fmt.Fprintln(w, " ", plain(line(item)))
	}
	if len(items) > few {
		fmt.Fprintf(w, "  and %d more, which --json lists\n", len(items)-few)
	}
}

func printLines(w io.Writer, text string) { fmt.Fprintln(w, printable(text)) }

// printable is [plain], but keeps lines apart.
func printable(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = plain(line)
	}
	return strings.Join(lines, "\n")
}

// counted returns "1 tool" or "2 tools".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// commas joins a list as a flag takes it.
func commas[T ~string](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = string(item)
	}
	return strings.Join(words, ",")
}
