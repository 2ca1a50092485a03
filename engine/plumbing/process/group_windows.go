package process

import (
	"os/exec"
	"strconv"
	"syscall"
)

// MaxArgumentBytes is under the 8,191 characters that cmd.exe takes.
const MaxArgumentBytes = 7000

func ownGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func killGroup(cmd *exec.Cmd) error {
	if cmd.ProcessState != nil {
		return nil // its id may be another process's by now
	}
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
}
