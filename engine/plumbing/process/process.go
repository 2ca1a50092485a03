// Package process runs an outside program within limits of time and output, and leaves no child behind.
package process

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// maxOutput is how much a program may print.
const maxOutput = 32 << 20

// Command is a program to run.
type Command struct {
	Args    []string
	Dir     string
	Stdin   []byte
	Timeout time.Duration
}

// Ended is a program that came to its own end.
type Ended struct {
	Code   int
	Stdout []byte
	// LastWords is the last line of its standard error.
	LastWords string
}

// Run runs a program in a process group of its own, and ends that group when
// the program exits, passes a limit or ctx is done. An exit code is no error.
func Run(ctx context.Context, command Command) (Ended, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	timer := time.AfterFunc(command.Timeout, func() { stop(fmt.Errorf("timed out after %s", command.Timeout)) })
	defer timer.Stop()

	overflow := func() { stop(fmt.Errorf("printed more than the limit of %d MB", maxOutput>>20)) }
	stdout, stderr := &capped{overflow: overflow}, &capped{overflow: overflow}
	cmd := exec.CommandContext(ctx, command.Args[0], command.Args[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = command.Dir, bytes.NewReader(command.Stdin), stdout, stderr
	// A child that outlives the program must not keep the pipes, and so the commit, waiting.
	cmd.WaitDelay = 500 * time.Millisecond
	cmd.Cancel = func() error { return killGroup(cmd) }
	ownGroup(cmd)
	if err := cmd.Start(); err != nil {
		return Ended{}, fmt.Errorf("could not start: %w", err)
	}
	err := cmd.Wait()
	_ = killGroup(cmd) // usually there is nothing left to kill

	var exit *exec.ExitError
	switch {
	case ctx.Err() != nil:
		return Ended{}, context.Cause(ctx)
	case err != nil && !errors.As(err, &exit) && !errors.Is(err, exec.ErrWaitDelay):
		return Ended{}, err
	case cmd.ProcessState.ExitCode() < 0:
		return Ended{}, fmt.Errorf("crashed (%s)", cmd.ProcessState)
	}
	return Ended{Code: cmd.ProcessState.ExitCode(), Stdout: stdout.data, LastWords: lastLine(stderr.data)}, nil
}

type capped struct {
	data     []byte
	overflow func()
}

func (c *capped) Write(p []byte) (int, error) {
	if len(c.data)+len(p) > maxOutput {
		c.overflow()
	} else {
		c.data = append(c.data, p...)
	}
	return len(p), nil
}

func lastLine(output []byte) string {
	const maxWords = 40
	output = bytes.TrimSpace(output)
	words := strings.Fields(string(output[bytes.LastIndexByte(output, '\n')+1:]))
	// Whole words only: half a secret would no longer be recognised as one.
	line := strings.Join(words[:min(len(words), maxWords)], " ")
	if len(line) > 1000 {
		return ""
	}
	return line
}
