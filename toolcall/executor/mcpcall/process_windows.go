package mcpcall

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate keeps the console's Ctrl+C from a command. If we die, its closed input tells it to leave.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func kill(p *os.Process) { _ = p.Kill() }
