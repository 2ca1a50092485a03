//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// MaxArgumentBytes leaves room for the environment under the lowest common limit, the 1 MB of macOS.
const MaxArgumentBytes = 768 << 10

func ownGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killGroup(cmd *exec.Cmd) error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
