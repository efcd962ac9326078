// Package testenv finds what some tests need beyond Go. Whatever is missing skips the test with
// the reason, or fails it when CI is set.
package testenv

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Missing ends a test that cannot run here.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

// Program returns the path of an installed program.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, "needs %s on the PATH", name)
	}
	return path
}

// Root returns the folder that holds go.mod. Tests start in a folder below it.
func Root() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}

// Data returns the path of a public data set, such as "inputs/toollists". The sets have their own
// licences, so they are kept outside the repository: in TOOLCRIB_TEST_DATA, or ../shared/data.
func Data(t testing.TB, name string) string {
	t.Helper()
	dir := cmp.Or(os.Getenv("TOOLCRIB_TEST_DATA"), filepath.Join(Root(), "..", "shared", "data"))
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil {
		Missing(t, "needs the data set %s: point TOOLCRIB_TEST_DATA at the folder that holds it", name)
	}
	return path
}
