package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"prevent/engine/history"
	"prevent/engine/report"
)

func historyFlag() cli.Flag {
	return &cli.BoolFlag{Name: "history", Usage: "find secrets in every commit, or in those of the range A..B that follows"}
}

// orHistory searches past commits under --history, and otherwise takes the action.
func orHistory(action cli.ActionFunc) cli.ActionFunc {
	return func(c *cli.Context) error {
		if !c.Bool("history") {
			return action(c)
		}
		if err := atMostOne(c, "history", "all", "range", "stdin-path", "fix"); err != nil {
			return err
		}
		if c.NArg() > 1 {
			return errors.New("--history takes one range, written A..B, or none")
		}
		return inWorkspace(checkHistory)(c)
	}
}

func checkHistory(c *cli.Context, w *workspace) error {
	view, err := w.view(c)
	if err != nil {
		return err
	}
	judged, err := w.searchHistory(c, c.Args().First())
	if err != nil {
		return err
	}
	judged.View = view
	return printReport(c, judged)
}

func (w *workspace) searchHistory(c *cli.Context, spec string) (*report.Report, error) {
	progress := newProgress("file versions")
	defer progress.clear()
	return w.history(progress.update).All(c.Context, spec)
}

func (w *workspace) history(progress func(done, total int)) history.Search {
	options := w.options
	options.Progress = progress
	return history.Search{Repo: w.repo, Gate: w.gate, Options: options}
}
