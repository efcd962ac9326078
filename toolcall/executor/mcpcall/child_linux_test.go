package mcpcall_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

func (f *fixture) childPID() string { return strings.Fields(string(f.reply("self", `{}`).Body))[0] }

func gone(pid string) bool {
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	return err != nil || strings.Contains(string(stat), ") Z ")
}

func TestCloseEndsWhatALauncherStarted(t *testing.T) {
	t.Parallel()
	entry := childEntry("stubborn")
	entry["command"], entry["args"] = "sh", []string{"-c", `"$0"; true`, os.Args[0]}
	f := start(t, entry)
	pid := f.childPID()
	equal(t, false, gone(pid))
	f.Close()
	eventually(t, "the server is gone", func() bool { return gone(pid) })
}

func TestAChildDiesWhenWeAreKilled(t *testing.T) {
	if os.Getenv("ROLE") == "parent" {
		fmt.Println(start(t, childEntry("stubborn")).childPID())
		time.Sleep(time.Minute)
		return
	}
	t.Parallel()
	parent := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+t.Name())
	parent.Env = append(os.Environ(), "ROLE=parent", "TMPDIR="+t.TempDir())
	out, err := parent.StdoutPipe()
	check(t, err)
	check(t, parent.Start())
	pid, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)
	pid = strings.TrimSpace(pid)
	equal(t, false, gone(pid))
	check(t, parent.Process.Kill())
	_ = parent.Wait()
	eventually(t, "the child is gone", func() bool { return gone(pid) })
}
