//go:build unix && !linux

package mcpcall

import (
	"os/exec"
	"syscall"
)

// isolate gives a command a group of its own. If we die, its closed input tells it to leave.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
