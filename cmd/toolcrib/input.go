package main

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"toolcrib/catalog/schema/tree"
)

// readJSON decodes a file. It refuses fields that into lacks, except those to ignore.
func readJSON(path string, into any, ignore ...string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	root, err := tree.Parse(data, tree.Unlimited)
	if err == nil {
		for _, field := range ignore {
			root.Delete(field)
		}
		err = json.Unmarshal(root.JSON(), into, json.RejectUnknownMembers(true))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// readOptional parses a file, unless its path is empty.
func readOptional[T any](path string, parse func([]byte) (T, error)) (parsed T, err error) {
	if path == "" {
		return parsed, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return parsed, err
	}
	if parsed, err = parse(data); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return parsed, err
}

func jsonFlag(name, value string) ([]byte, error) {
	if value != "" && !jsontext.Value(value).IsValid() {
		return nil, fmt.Errorf("%s is not valid JSON", name)
	}
	return []byte(value), nil
}
