package encoder

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// The default model is pinned: its revision, and the SHA-256 of every file that is read.
const defaultRevision = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"

var defaultSums = map[string]string{
	"config.json":                       "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
	"modules.json":                      "84e40c8e006c9b1d6c122e02cba9b02458120b5fb0c87b746c41e0207cf642cf",
	"1_Pooling/config.json":             "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23",
	"tokenizer.json":                    "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
	"sentence_bert_config.json":         "fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7",
	"config_sentence_transformers.json": "061ca9d39661d6c6d6de5ba27f79a1cd5770ea247f8d46412a68a498dc5ac9f3",
	weightsFile:                         "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
}

// stallLimit is how long a download may bring nothing.
const stallLimit = 2 * time.Minute

var hubName = regexp.MustCompile(`^\w[\w.-]*(/\w[\w.-]*)?$`)

// A source is where a model's files come from: the hub or a folder.
type source struct {
	name     string            // fit to show anyone
	location string            // tells sources apart in the cache
	stamp    string            // changes when a folder's files do
	sums     map[string]string // nil unless pinned
	progress func(file string, size int64) io.WriteCloser
	// open returns fs.ErrNotExist for a missing file.
	open func(ctx context.Context, file string) (*content, error)
}

type content struct {
	io.ReadCloser
	size int64  // -1 if unknown
	sum  string // the SHA-256 that the hub states, if it does
}

func findSource(cfg Config) (source, error) {
	if info, err := os.Stat(cfg.Model); err == nil && info.IsDir() {
		return folderSource(cfg.Model)
	}
	if !hubName.MatchString(cfg.Model) {
		return source{}, errors.New("it is neither a folder nor a hub name such as " + DefaultModel)
	}
	src, revision := source{name: cfg.Model, progress: cfg.Progress}, "main"
	if cfg.Model == DefaultModel {
		src.sums, revision = defaultSums, defaultRevision
	}
	src.location = cfg.Model + "/resolve/" + revision
	hub := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	src.open = func(ctx context.Context, file string) (*content, error) {
		return download(ctx, hub+"/"+src.location+"/"+file)
	}
	return src, nil
}

func folderSource(dir string) (source, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return source{}, err
	}
	files, stamp := os.DirFS(dir), sha256.New()
	for _, pattern := range []string{weightsFile, "*.json", "*/config.json"} {
		names, _ := fs.Glob(files, pattern) // fails only for a bad pattern
		for _, name := range names {
			if info, err := fs.Stat(files, name); err == nil {
				fmt.Fprintln(stamp, name, info.Size(), info.ModTime().UnixNano())
			}
		}
	}
	return source{
		name: filepath.Base(dir), location: dir, stamp: hex.EncodeToString(stamp.Sum(nil)),
		open: func(_ context.Context, file string) (*content, error) {
			f, err := files.Open(file)
			return &content{ReadCloser: f, size: -1}, err
		},
	}, nil
}

func download(ctx context.Context, url string) (*content, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	if token := os.Getenv("HF_TOKEN"); token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, fmt.Errorf("%w (without access to the hub, set HF_ENDPOINT to a mirror or name a folder)", err)
	}
	if resp.StatusCode == http.StatusOK && !strings.HasPrefix(resp.Header.Get("Content-Type"), "text/html") {
		return &content{resp.Body, resp.ContentLength, statedSum(resp)}, nil
	}
	resp.Body.Close()
	switch resp.StatusCode {
	case http.StatusOK:
		return nil, fmt.Errorf("%s answered with a web page: check HF_ENDPOINT, and any proxy on the way", req.URL.Host)
	case http.StatusNotFound:
		return nil, fmt.Errorf("%w at %s", fs.ErrNotExist, req.URL.Redacted())
	case http.StatusUnauthorized, http.StatusForbidden:
		return nil, fmt.Errorf("%s answered %s: check the model's name, and HF_TOKEN if it is private", req.URL.Host, resp.Status)
	}
	return nil, fmt.Errorf("%s answered %s", req.URL.Host, resp.Status)
}

// statedSum finds a large file's SHA-256, which the hub gives as it redirects to its storage.
func statedSum(resp *http.Response) string {
	for ; resp != nil; resp = resp.Request.Response {
		if sum := strings.Trim(resp.Header.Get("X-Linked-Etag"), `"`); len(sum) == hex.EncodedLen(sha256.Size) {
			return sum
		}
	}
	return ""
}

// decode reads a JSON file into v.
func (s source) decode(ctx context.Context, file string, v any) error {
	var data bytes.Buffer
	if _, err := s.copy(ctx, &data, file, maxSettings); err != nil {
		return err
	}
	if err := json.Unmarshal(bytes.TrimPrefix(data.Bytes(), []byte("\uFEFF")), v); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

// copy writes a file of at most limit bytes to dst, and checks it if its checksum is known.
func (s source) copy(ctx context.Context, dst io.Writer, file string, limit int64) (int64, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallLimit, func() { cancel(errors.New("the download stalled")) })
	defer stall.Stop()
	r, err := s.open(ctx, file)
	if s.sums != nil && errors.Is(err, fs.ErrNotExist) {
		return 0, fmt.Errorf("%s: %s", file, err.Error()) // a pinned model has no optional file
	} else if err != nil {
		return 0, fmt.Errorf("%s: %w", file, err)
	}
	defer r.Close()
	sum := sha256.New()
	dst = io.MultiWriter(dst, sum, watchdog{stall})
	if file == weightsFile && s.progress != nil {
		bar := s.progress(file, r.size)
		defer bar.Close()
		dst = io.MultiWriter(dst, bar)
	}
	n, err := io.Copy(dst, io.LimitReader(r, limit+1))
	switch got := hex.EncodeToString(sum.Sum(nil)); {
	case err != nil:
		return 0, fmt.Errorf("reading %s: %w", file, err)
	case n > limit:
		return 0, fmt.Errorf("%s is larger than %d MiB", file, limit>>20)
	case s.sums != nil && got != s.sums[file]:
		return 0, fmt.Errorf("%s does not have its pinned checksum", file)
	case r.sum != "" && got != r.sum:
		return 0, fmt.Errorf("%s does not have the checksum that the hub states", file)
	}
	return n, nil
}

// A watchdog puts off its timer with every write.
type watchdog struct{ timer *time.Timer }

func (w watchdog) Write(p []byte) (int, error) {
	w.timer.Reset(stallLimit)
	return len(p), nil
}
