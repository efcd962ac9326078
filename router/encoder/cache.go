package encoder

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/edsrzf/mmap-go"
	"github.com/gofrs/flock"

	"toolcrib/router/encoder/internal/bert"
	"toolcrib/router/encoder/internal/wordpiece"
)

// format is part of every cache file's name and every built-in ID. It must change whenever the
// file's layout or the resulting vectors do.
const format = "int8v2"

// A cache file is a CRC-32 of the rest, a manifest as one line of JSON, and then the packed weights
// from the next multiple of alignment.
const alignment = 64

// openBuiltin loads the packed model from the cache, first building it if it is missing, damaged
// or stale. Processes that start together build it once.
func openBuiltin(ctx context.Context, cfg Config) (*builtin, error) {
	src, err := findSource(cfg)
	if err != nil {
		return nil, err
	}
	dir := cfg.CacheDir
	if dir == "" {
		if dir, err = os.UserCacheDir(); err != nil {
			return nil, fmt.Errorf("finding the cache folder: %w", err)
		}
		dir = filepath.Join(dir, "toolcrib", "models")
	}
	key := sha256.Sum256([]byte(src.location))
	path := filepath.Join(dir, fmt.Sprintf("%s-%x.%s", shortName(src.name), key[:6], format))
	if b, err := load(path, src.stamp); err == nil {
		return b, nil
	}

	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, fmt.Errorf("locking the cache: %w", err)
	}
	defer lock.Close()
	if b, err := load(path, src.stamp); err == nil {
		return b, nil
	}
	// Under the lock these names are ours, and whatever a crash left there is overwritten.
	download, draft := path+".download", path+".draft"
	defer os.Remove(download)
	defer os.Remove(draft)
	m, weights, err := build(ctx, src, download)
	if err != nil {
		return nil, err
	}
	if err := save(draft, m, weights); err != nil {
		return nil, err
	}
	if err := os.Rename(draft, path); err != nil {
		return nil, err
	}
	return load(path, src.stamp)
}

func save(path string, m manifest, weights []byte) error {
	line, err := json.Marshal(m)
	if err != nil {
		return err
	}
	head := slices.Concat(make([]byte, crc32.Size), line, []byte{'\n'})
	data := slices.Concat(head, make([]byte, aligned(len(head))-len(head)), weights)
	binary.BigEndian.PutUint32(data, crc32.ChecksumIEEE(data[crc32.Size:]))
	return os.WriteFile(path, data, 0o644)
}

func aligned(n int) int { return (n + alignment - 1) / alignment * alignment }

func load(path, stamp string) (*builtin, error) {
	data, err := mapVerified(path)
	if err != nil {
		return nil, err
	}
	b := &builtin{file: data}
	line, _, _ := bytes.Cut(data[crc32.Size:], []byte{'\n'})
	start := aligned(crc32.Size + len(line) + 1)
	if json.Unmarshal(line, &b.manifest) != nil || b.Stamp != stamp || start > len(data) {
		return nil, errors.Join(fmt.Errorf("%s is stale", path), b.Close())
	}
	if b.model, err = bert.Load(b.BERT, data[start:]); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	b.tokenizer = wordpiece.New(b.Tokens)
	return b, nil
}

// mapVerified checks the file by reading it, not through the mapping, so that the embeddings of
// words that are never used do not become resident.
func mapVerified(path string) (mmap.MMap, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var want uint32
	if err := binary.Read(f, binary.BigEndian, &want); err != nil {
		return nil, err
	}
	sum := crc32.NewIEEE()
	if _, err := io.Copy(sum, f); err != nil {
		return nil, err
	}
	if sum.Sum32() != want {
		return nil, fmt.Errorf("%s is damaged", path)
	}
	return mmap.Map(f, mmap.RDONLY, 0)
}
