// Command prevent-review is the detector behind `prevent review`. It asks a
// model about files and prints the contract. It is a program of its own so that
// the gate's binary links no model client.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"prevent/cmd/internal/reviewflags"
	"prevent/engine/report"
	"prevent/engine/review"
	"prevent/engine/source"
)

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	app := &cli.App{
		Name:            "prevent-review",
		Usage:           "ask a model about files and print a detector's contract; most people want `prevent review`",
		ArgsUsage:       "FILE...",
		HideHelpCommand: true,
		Flags: append(reviewflags.Flags(2),
			&cli.BoolFlag{Name: "json", Usage: "with --dry-run, print the requests as JSON"}),
		Action: action,
	}
	if err := app.RunContext(ctx, os.Args); err != nil {
		fmt.Fprintln(os.Stderr, "prevent-review:", err)
		return 2
	}
	return 0
}

func action(c *cli.Context) error {
	if err := reviewflags.Check(c); err != nil {
		return err
	}
	var in input
	defer in.close()
	if err := in.open(c.Args().Slice()); err != nil {
		return err
	}
	planner, err := review.NewPlanner(in.gate, c.Int("band"), c.Int("budget"))
	if err != nil {
		return err
	}
	planner.Project = source.NewProject(in.tree, nil)
	if c.Bool("dry-run") {
		return dryRun(c, planner, in.files)
	}
	model, err := backEnd(c)
	if err != nil {
		return err
	}
	result := review.Reviewer{
		Planner: planner, Model: model, Progress: progress(),
		Rolls: c.Int("rolls"), Jobs: c.Int("jobs"), Timeout: c.Duration("timeout"), Retries: c.Int("retries"),
	}.Review(c.Context, in.files)
	if err := c.Err(); err != nil {
		return fmt.Errorf("interrupted: %w", err)
	}
	return report.JSON(c.App.Writer, result)
}

func backEnd(c *cli.Context) (review.Model, error) {
	if line := c.String("command"); line != "" {
		return command{line, c.Duration("timeout")}.answer, nil
	}
	endpoint, err := newChat(os.Getenv("OPENAI_BASE_URL"), os.Getenv("OPENAI_API_KEY"), c.String("model"))
	if err != nil {
		return nil, err
	}
	return endpoint.answer, nil
}

// progress rewrites one line on a terminal, and prints at most ten lines to a log.
func progress() func(done, total int, path string) {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		return func(done, total int, _ string) {
			fmt.Fprint(os.Stderr, "\r\x1b[K")
			if done < total {
				fmt.Fprintf(os.Stderr, "review: %d of %d requests done", done, total)
			}
		}
	}
	return func(done, total int, path string) {
		if 10*done/total > 10*(done-1)/total {
			fmt.Fprintf(os.Stderr, "review: %d of %d requests done (%s)\n", done, total, report.Safe(path))
		}
	}
}
