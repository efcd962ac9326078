package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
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
