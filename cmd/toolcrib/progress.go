package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"toolcrib/web/api"
)

// newBar draws a progress bar on a terminal. Anywhere else, such as in a log, it writes one line.
func newBar(w io.Writer, title string, total int64, options ...progressbar.Option) *progressbar.ProgressBar {
	if f, ok := w.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		fmt.Fprintln(w, title)
		return progressbar.DefaultSilent(total)
	}
	return progressbar.NewOptions64(total, append(options,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetDescription(title),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)...)
}

func downloadBar(w io.Writer, file string, size int64) io.WriteCloser {
	return newBar(w, "Fetching "+file, size, progressbar.OptionShowBytes(true))
}

// follow shows the progress of the request that is sent with its id, if that takes long enough to
// have any, until stop is called.
func follow(ctx context.Context, con console, server *client) (id string, stop func()) {
	id = rand.Text()
	ctx, cancel := context.WithCancel(ctx)
	var following sync.WaitGroup
	following.Go(func() {
		var bar *progressbar.ProgressBar
		for tick := time.Tick(300 * time.Millisecond); ; {
			select {
			case <-ctx.Done():
				if bar != nil {
					_ = bar.Finish()
				}
				return
			case <-tick:
			}
			var p api.Progress
			if server.call(ctx, http.MethodGet, at("progress", id), nil, &p) != nil || p.Total == 0 {
				continue
			}
			if bar == nil {
				bar = newBar(con.log, fmt.Sprintf("Embedding %d tools", p.Total), int64(p.Total))
			}
			_ = bar.Set(p.Done)
		}
	})
	return id, func() {
		cancel()
		following.Wait()
	}
}
