package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"mime/multipart"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An upload is a request body that is not JSON.
type upload struct {
	contentType string
	data        []byte
}

// formOf puts files, and the JSON and YAML files under folders, in a multipart form.
func formOf(paths []string) (upload, error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, path := range paths {
		files, err := toolFiles(path)
		if err != nil {
			return upload{}, err
		}
		for _, file := range files {
			data, err := os.ReadFile(file)
			if err != nil {
				return upload{}, err
			}
			part, _ := form.CreateFormFile("file", filepath.ToSlash(file)) // a buffer does not fail
			_, _ = part.Write(data)
		}
	}
	err := form.Close()
	return upload{form.FormDataContentType(), body.Bytes()}, err
}

func toolFiles(root string) (files []string, err error) {
	if info, _ := os.Stat(root); info == nil || !info.IsDir() {
		return []string{root}, nil // reading it says what is wrong
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(path string, e fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
			return err
		case e.IsDir() && (strings.HasPrefix(e.Name(), ".") || e.Name() == "node_modules"):
			return fs.SkipDir
		case e.IsDir() || strings.HasPrefix(e.Name(), "."):
		case slices.Contains([]string{".json", ".jsonl", ".ndjson", ".yaml", ".yml"}, strings.ToLower(filepath.Ext(path))):
			files = append(files, filepath.Join(root, path))
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no .json, .jsonl or .yaml file", root)
	}
	return files, err
}
