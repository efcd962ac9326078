package mcpcall

import (
	"os/exec"
	"syscall"
)

// isolate gives a command a group of its own, and has the kernel kill it if we die.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
