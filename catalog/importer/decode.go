package importer

import (
	"errors"
	"fmt"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"toolcrib/catalog/schema/tree"
)

const (
	valuesPerTool = 50 // on average, in a file with as many tools as are allowed
	minValues     = 1 << 20
	envelopeDepth = 32 // levels allowed around a schema
)

// content is a file's top-level values.
type content struct {
	values      []*tree.Node
	repeatedKey error // the first in YAML: a mistake in a tool list, but common in published APIs
}

// jsonStart matches the opening of JSON, or a comment mistakenly put before it, but not the
// opening of YAML such as [{name: x}].
var jsonStart = regexp.MustCompile(`^\s*(/[/*]|[\[{][\s\[{]*([^\s\[{a-zA-Z]|$))`)

// decode reads JSON, JSON Lines or YAML.
func decode(data []byte, o Options) (c content, err error) {
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return c, fmt.Errorf("reading the text: %w", err)
	}
	l := tree.Limits{Depth: o.Schema.Depth + envelopeDepth, Values: max(o.MaxTools*valuesPerTool, minValues)}
	if jsonStart.Match(data) {
		c.values, err = tree.ParseAll(data, l)
	} else {
		c, err = parseYAML(data, l)
	}
	switch {
	case errors.Is(err, tree.ErrTooDeep):
		err = fmt.Errorf("%w (--max-schema-depth)", err)
	case errors.Is(err, tree.ErrTooMany):
		err = fmt.Errorf("%w for %d tools (--max-import-tools)", err, o.MaxTools)
	}
	return c, err
}
