// Prevent is a gate that stops security bugs before they are committed.
//
// Each command is one file here: it takes flags in, calls a package, and prints.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"prevent/engine/plumbing/atomicfile"
	"prevent/engine/report"
	"prevent/policy"
)

// version is set by a release build.
var version = policy.Release

// The exit codes. The guard gives 2 its own meaning.
const (
	exitBlocked     = 1
	exitCannotJudge = 2
	exitInterrupted = 130
)

// exitCode ends the program with that code and no further message.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

var commands []*cli.Command

// register adds a command. Each command's file calls it from init.
func register(command *cli.Command) { commands = append(commands, command) }

func main() {
	finish := watchOutput()
	code := run(os.Args)
	// The guard's exit codes have meanings of their own.
	if err := finish(); err != nil && !isGuard(os.Args) {
		code = exitCodeOf(err)
	}
	os.Exit(code)
}

func isGuard(args []string) bool { return len(args) > 1 && args[1] == "guard" }

func run(args []string) int {
	tuneHeap(isGuard(args))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	done := make(chan error, 1)
	go func() {
		defer func() {
			if fault := recover(); fault != nil {
				done <- fmt.Errorf("internal error: %v\n%s", fault, debug.Stack())
			}
		}()
		app := newApp()
		done <- app.RunContext(ctx, arrange(app.Commands, args))
	}()
	select {
	case err := <-done:
		if ctx.Err() == nil {
			return exitCodeOf(err)
		}
	case <-ctx.Done():
		// The command gets a moment to end its children and remove its temporary files.
		select {
		case <-done:
		case <-time.After(time.Second):
		}
	}
	atomicfile.Abandon()
	return exitInterrupted
}

func exitCodeOf(err error) int {
	var code exitCode
	switch {
	case err == nil:
		return 0
	case errors.As(err, &code):
		return int(code)
	}
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(os.Stderr, "prevent:", report.Safe(strings.TrimSuffix(line, "\n")))
	}
	return exitCannotJudge
}

func newApp() *cli.App {
	order := []string{"check", "init", "hook", "explain", "waive", "waivers", "eval", "policy", "detectors", "ratchet", "learn", "guard", "seal"}
	rank := func(c *cli.Command) int { return (slices.Index(order, c.Name) + len(order) + 1) % (len(order) + 1) }
	slices.SortStableFunc(commands, func(a, b *cli.Command) int { return rank(a) - rank(b) })
	refuseMisuse(commands, "prevent")
	return &cli.App{
		Name:    "prevent",
		Usage:   "stop security bugs before they are committed",
		Version: version,
		Description: `With no command, it checks the staged change.
Exit 0: allowed. 1: blocked. 2: the check could not run.

Examples:
   prevent init                             write a policy and install the git hook
   prevent check --all                      check the whole work tree
   prevent check --range origin/main..HEAD  check a branch
   prevent eval --history 200               replay a policy change on past commits
   prevent learn HEAD                       keep the bug that you just fixed from coming back`,
		Commands:                  commands,
		Action:                    unknownCommand(commands, "prevent"),
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {}, // run alone ends the process
	}
}
