//go:build unix

package mcpcall

import (
	"os"
	"syscall"
)

// kill ends a process with its group, since launchers such as npx start the server in turn.
func kill(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }
