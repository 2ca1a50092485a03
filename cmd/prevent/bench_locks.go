package main

import (
	"github.com/urfave/cli/v2"

	"prevent/corpus/locks"
	"prevent/corpus/pinned"
)

func init() {
	addBenchMode(benchMode{
		flag: &cli.BoolFlag{Name: "locks", Usage: "learn each fix, then put its bug back and replay the commits that followed"},
		run:  benchLocks,
	}, &cli.IntFlag{Name: "later", Value: 10, Usage: "with --locks, replay up to `N` commits after each fix"})
}

func benchLocks(c *cli.Context, b benchInput) error {
	runner := locks.Bench{Locator: b.locator, Gate: b.gate, Later: c.Int("later")}
	results, err := eachCell(b.cells, func(cell pinned.Cell) (locks.Result, error) { return runner.Run(c.Context, cell) })
	if err != nil {
		return err
	}
	summary := locks.Summarize(results)
	if err := printBench(c, summary, summary.Text(c.Bool("verbose"))); err != nil {
		return err
	}
	return notRun(summary.NotRun)
}
