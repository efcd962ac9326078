package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"toolcrib/router"
)

// A Case is a request and the tools that serve it, by name or original name.
type Case struct {
	ID       string
	Query    string
	Messages []router.Message
	Tools    []string
}

// Ask returns the conversation if the case has one, and else its query.
func (c *Case) Ask() router.Ask {
	if len(c.Messages) > 0 {
		return router.Ask{Messages: c.Messages}
	}
	return router.Ask{Query: c.Query}
}

// ParseCases reads JSON Lines, or a JSON array, of {"id", "query" or "messages", "tools"}. A case
// without an id is named after its line.
func ParseCases(data []byte) ([]Case, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	inArray := bytes.HasPrefix(bytes.TrimSpace(data), []byte("["))
	if inArray {
		_, _ = decoder.Token() // the bracket
	}
	var cases []Case
	line, counted := 1, 0
	for decoder.More() {
		start := len(data) - len(bytes.TrimLeft(data[decoder.InputOffset():], ", \t\r\n"))
		line, counted = line+bytes.Count(data[counted:start], []byte("\n")), start
		if start == len(data) {
			break // in an array
		}
		c, err := decodeCase(decoder)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		if c.ID == "" {
			c.ID = fmt.Sprint("line ", line)
		}
		cases = append(cases, c)
	}
	if inArray {
		if _, err := decoder.Token(); err != nil {
			return nil, fmt.Errorf("after line %d: the array is not closed", line)
		}
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("after line %d: expected another case or the end of the file", line)
	}
	return cases, nil
}

func decodeCase(decoder *json.Decoder) (Case, error) {
	var row struct {
		Case
		ID json.RawMessage // a string or a number
	}
	var wrongType *json.UnmarshalTypeError
	switch err := decoder.Decode(&row); {
	case errors.As(err, &wrongType):
		return Case{}, fmt.Errorf(`found a %s at %q: a case looks like {"query": "…", "tools": ["name"]}`,
			wrongType.Value, strings.ToLower(strings.TrimPrefix(wrongType.Field, "Case.")))
	case err != nil:
		return Case{}, fmt.Errorf("not valid JSON: %w", err)
	case strings.TrimSpace(row.Query) == "" && len(row.Messages) == 0:
		return Case{}, errors.New(`give the request in "query" or "messages"`)
	case row.Tools == nil:
		return Case{}, errors.New(`list the right tools in "tools", or give [] if none is needed`)
	}
	c := row.Case
	c.ID = strings.Trim(string(row.ID), `"`)
	c.Tools = slices.Compact(slices.Sorted(slices.Values(c.Tools)))
	return c, nil
}
