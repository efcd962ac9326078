package encoder

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
)

func TestADownloadIsCheckedAgainstTheHubsSum(t *testing.T) {
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if stored, ok := strings.CutPrefix(r.URL.Path, "/storage/our/tiny/resolve/main/"); ok {
			fmt.Fprint(w, stored)
			return
		}
		w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256([]byte("sound"))))
		http.Redirect(w, r, "/storage"+r.URL.Path, http.StatusFound)
	}))
	defer hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	src, err := findSource(Config{Model: "our/tiny"})
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{"sound": "<nil>", "bound": "checksum"} {
		if _, err := src.copy(t.Context(), io.Discard, file, 100); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", file, err, want)
		}
	}
}

func TestAStalledDownloadIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		src := source{open: func(ctx context.Context, _ string) (*content, error) {
			r, w := io.Pipe()
			context.AfterFunc(ctx, func() { w.CloseWithError(context.Cause(ctx)) }) // as net/http does
			return &content{ReadCloser: r}, nil
		}}
		if _, err := src.copy(t.Context(), io.Discard, weightsFile, 100); !strings.Contains(fmt.Sprint(err), "stalled") {
			t.Errorf("got %v", err)
		}
	})
}
