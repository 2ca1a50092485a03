package main

import (
	"cmp"
	"errors"

	"github.com/urfave/cli/v2"

	"prevent/corpus"
	"prevent/corpus/pinned"
	"prevent/engine/eval"
)

// evalCorpus shows which known bugs a policy change would let through: the
// repository's own, and the shipped ones if it has none or a mirror is named.
// It clones nothing.
func evalCorpus(c *cli.Context, w *workspace, policies eval.Policies) error {
	own, err := w.ownCorpus()
	if err != nil {
		return err
	}
	cells := own.Cells
	if len(cells) == 0 || c.String("mirror") != "" {
		shipped, err := corpus.Shipped()
		if err != nil {
			return err
		}
		cells = append(cells, shipped...)
	}
	locator, err := w.locator(c)
	if err != nil {
		return err
	}
	locator.Offline = true
	bugs, err := eachCell(cells, func(cell pinned.Cell) (corpus.KnownBug, error) {
		return locator.Compare(c.Context, cell, policies, w.repo.Root)
	})
	if err != nil {
		return err
	}
	comparison := corpus.NewComparison(bugs, policies)
	if comparison.Judged() == 0 && len(own.Cells) == 0 {
		return errors.New("no known bug to judge: .prevent/corpus has no cells, and the shipped ones need --mirror DIR or a run of `prevent bench`")
	}
	text := comparison.Text()
	if c.String("format") == "markdown" {
		text = comparison.Markdown()
	}
	if err := printBench(c, comparison, text); err != nil {
		return err
	}
	return cmp.Or(exitIfDiffers(c, comparison.Differs()), notRun(len(comparison.NotRun)))
}
