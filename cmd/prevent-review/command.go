package main

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"time"

	"prevent/engine/plumbing/process"
	"prevent/engine/plumbing/textfile"
	"prevent/engine/review"
)

// A command is a shell command that reads a prompt on stdin and prints the answer.
// The prompt never becomes part of the command.
type command struct {
	line    string
	timeout time.Duration
}

// The shell's exit codes for a program that cannot be run or found.
const (
	exitNotExecutable = 126
	exitNotFound      = 127
)

func (c command) answer(ctx context.Context, request review.Request) (review.Reply, error) {
	args := []string{"sh", "-c", c.line}
	if runtime.GOOS == "windows" {
		args = []string{"cmd", "/C", c.line}
	}
	ended, err := process.Run(ctx, process.Command{Args: args, Stdin: []byte(request.System + "\n" + request.User + "\n"), Timeout: c.timeout})
	if err != nil {
		return review.Reply{}, fmt.Errorf("the command %w", err)
	}
	if ended.Code != 0 {
		return review.Reply{}, &review.Failure{
			Reason: strings.TrimSuffix(fmt.Sprintf("the command exited with %d: %s", ended.Code, ended.LastWords), ": "),
			Final:  ended.Code == exitNotExecutable || ended.Code == exitNotFound,
		}
	}
	return review.Reply{Text: textfile.Decode(ended.Stdout)}, nil
}
