//go:build unix

package testenv

import (
	"os"
	"syscall"
	"testing"
)

// unprivileged returns a user other than root, as Gitea demands, and gives that user the paths.
func unprivileged(t testing.TB, paths ...string) *syscall.SysProcAttr {
	t.Helper()
	if os.Getuid() != 0 {
		return nil
	}
	const nobody = 65534
	for _, path := range paths {
		must(t, os.Chown(path, nobody, nobody))
	}
	return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
}
