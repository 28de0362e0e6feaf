//go:build unix

package rollproof

import (
	"os/exec"
	"syscall"
)

// killWithChildren gives a command a session of its own, so that what it starts is killed with it.
func killWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
