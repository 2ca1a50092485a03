// Package reviewflags holds the flags that prevent and prevent-review share, so
// that the one can hand them on to the other.
package reviewflags

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/urfave/cli/v2"
)

// Flags returns the flags of a review, --band first. band is its default, or 0 for none.
func Flags(band int) []cli.Flag {
	const category = "asking a model"
	noBand := ""
	if band == 0 {
		noBand = "no model"
	}
	return []cli.Flag{
		&cli.IntFlag{Category: category, Name: "band", Value: band, DefaultText: noBand, Usage: "show the model band `N`: 1 is each file alone, 2 adds the definitions it imports"},
		&cli.StringFlag{Category: category, Name: "model", Usage: "ask the model `NAME` at $OPENAI_BASE_URL"},
		&cli.StringFlag{Category: category, Name: "command", Usage: "ask the shell command `CMD`, which reads the prompt on stdin"},
		&cli.IntFlag{Category: category, Name: "rolls", Value: 3, Usage: "ask each question `N` times"},
		&cli.IntFlag{Category: category, Name: "budget", Value: 30_000, Usage: "send at most `TOKENS` in one request"},
		&cli.IntFlag{Category: category, Name: "jobs", Value: 4, Usage: "have at most `N` requests under way"},
		&cli.IntFlag{Category: category, Name: "retries", Value: 2, Usage: "try a failed request `N` more times"},
		&cli.DurationFlag{Category: category, Name: "timeout", Value: 3 * time.Minute, Usage: "wait `DURATION` for one answer"},
		&cli.BoolFlag{Category: category, Name: "dry-run", Usage: "send nothing; show what would be sent"},
	}
}

// Args returns the flags' values as arguments.
func Args(c *cli.Context) []string {
	var args []string
	for _, flag := range Flags(0) {
		name := flag.Names()[0]
		args = append(args, fmt.Sprintf("--%s=%v", name, c.Value(name)))
	}
	return args
}

var errNoModel = errors.New(`no model is set, and there is no default. Either
  set OPENAI_BASE_URL (and OPENAI_API_KEY if it needs one) and pass --model NAME, or
  pass --command 'CMD' for a program that reads the prompt on stdin.
--dry-run shows what would be sent, and needs neither`)

// Check says what is wrong with the flags, before any work is done.
func Check(c *cli.Context) error {
	for _, limit := range []struct {
		name     string
		min, max int
	}{{"band", 1, 2}, {"rolls", 1, 100}, {"budget", 3000, 10_000_000}, {"jobs", 1, 256}, {"retries", 0, 10}} {
		if n := c.Int(limit.name); n < limit.min || n > limit.max {
			return fmt.Errorf("--%s: %d is not from %d to %d", limit.name, n, limit.min, limit.max)
		}
	}
	model, command := c.String("model"), c.String("command")
	switch {
	case c.Duration("timeout") <= 0:
		return errors.New("--timeout: must be longer than zero")
	case model != "" && command != "":
		return errors.New("--model and --command are two back ends; choose one")
	case !c.Bool("dry-run") && command == "" && (model == "" || os.Getenv("OPENAI_BASE_URL") == ""):
		return errNoModel
	}
	return nil
}
