package builtin

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"toolcrib/internal/outbound"
	"toolcrib/toolcall/executor"
)

const (
	maxLinks   = 16
	maxScanned = 10_000 // of a folder's entries
	maxListed  = 1000
)

// cleanPath returns a path in its shortest form, unless it is outside the root or hidden.
func cleanPath(name string) (string, error) {
	name = path.Clean(filepath.ToSlash(name))
	switch {
	case !filepath.IsLocal(name):
		return "", executor.Refused.Failf("the path leads outside the shared folder: give one relative to it")
	case name != "." && strings.Contains("/"+name, "/."):
		return "", executor.Refused.Failf("files and folders whose names start with a dot cannot be read")
	}
	return name, nil
}

// resolve follows the links in a clean path, so that the rules judge what it really names.
func (t *Tools) resolve(name string) (string, fs.FileInfo, error) {
	for done, rest, links := ".", name, 0; links <= maxLinks; {
		next, after, more := strings.Cut(rest, "/")
		at := path.Join(done, next)
		info, err := t.root.Lstat(at)
		if err != nil {
			return "", nil, fileFailure(name, err)
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			if done, rest = at, after; !more {
				return at, info, nil
			}
			continue
		}
		target, err := t.root.Readlink(at)
		if err != nil {
			return "", nil, fileFailure(name, err)
		}
		if !filepath.IsAbs(target) {
			target = path.Join(done, target, after)
		}
		if rest, err = cleanPath(target); err != nil {
			return "", nil, err
		}
		done, links = ".", links+1
	}
	return "", nil, executor.Refused.Failf("%.200q leads through too many links", name)
}

// open opens the very file that was judged. Were it swapped for a pipe, it would not wait.
func (t *Tools) open(name string, judged fs.FileInfo) (*os.File, error) {
	f, err := t.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, fileFailure(name, err)
	}
	if info, err := f.Stat(); err != nil || !os.SameFile(info, judged) {
		f.Close()
		return nil, executor.Unsent.Failf("%.200q changed while it was being opened", name)
	}
	return f, nil
}

// fileFailure does not quote err, which may hold the root's path.
func fileFailure(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return executor.NotFound.Failf("there is no %.200q in the shared folder: list_dir shows what there is", name)
	}
	return executor.Refused.Failf("%.200q cannot be read", name)
}

func (t *Tools) allowedType(name string) bool {
	return slices.ContainsFunc(t.extensions, func(e string) bool { return strings.HasSuffix(strings.ToLower(name), e) })
}

func (t *Tools) readFile(_ context.Context, name string, limit int64) (*executor.Reply, error) {
	target, info, err := t.resolve(name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, executor.BadArguments.Failf("%.200q is a folder: use list_dir", name)
	case !info.Mode().IsRegular():
		return nil, executor.Refused.Failf("%.200q is not a regular file", name)
	case !t.allowedType(name) || !t.allowedType(target):
		return nil, executor.Refused.Failf("only files of these types can be read: %s", strings.Join(t.extensions, " "))
	case info.Size() > t.maxFileBytes:
		return nil, executor.Refused.Failf("%.200q has %d bytes, and the limit is %d (--max-file-bytes)", name, info.Size(), t.maxFileBytes)
	}
	f, err := t.open(target, info)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	// A byte order mark, as Windows programs write, gives the encoding.
	text := transform.NewReader(f, unicode.BOMOverride(transform.Nop))
	reply := &executor.Reply{MediaType: "text/plain"}
	if reply.Body, reply.Cut, err = outbound.ReadAtMost(text, min(limit, t.maxFileBytes)); err != nil {
		return nil, fileFailure(name, err)
	}
	return reply, nil
}

type listing struct {
	Entries    []entry `json:"entries"`
	Incomplete bool    `json:"incomplete,omitzero"`
}

type entry struct {
	Name  string `json:"name"`
	Type  string `json:"type"`
	Bytes *int64 `json:"bytes,omitempty"`
}

// listDir lists the folders, and the files of a type that readFile reads.
func (t *Tools) listDir(ctx context.Context, name string, limit int64) (*executor.Reply, error) {
	target, info, err := t.resolve(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, executor.BadArguments.Failf("%.200q is not a folder", name)
	}
	dir, err := t.open(target, info)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(maxScanned + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fileFailure(name, err)
	}
	slices.Sort(names)
	list := listing{Entries: []entry{}, Incomplete: len(names) > maxScanned}
	for _, child := range names {
		if ctx.Err() != nil {
			return nil, executor.Interrupted.Failf("the folder could not be listed in time")
		}
		if len(list.Entries) == maxListed {
			list.Incomplete = true
			break
		}
		switch target, info, err := t.resolve(path.Join(target, child)); {
		case err != nil, strings.HasPrefix(child, "."):
		case info.IsDir():
			list.Entries = append(list.Entries, entry{Name: child, Type: "folder"})
		case info.Mode().IsRegular() && t.allowedType(child) && t.allowedType(target):
			list.Entries = append(list.Entries, entry{child, "file", new(info.Size())})
		}
	}
	body, err := json.Marshal(list)
	return &executor.Reply{Body: body[:min(int64(len(body)), limit)], Cut: int64(len(body)) > limit, MediaType: "application/json"}, err
}
