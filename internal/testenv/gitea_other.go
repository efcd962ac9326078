//go:build !unix

package testenv

import (
	"syscall"
	"testing"
)

func unprivileged(testing.TB, ...string) *syscall.SysProcAttr { return nil }
