package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"prevent/cmd/internal/reviewflags"
	"prevent/corpus"
	"prevent/corpus/pinned"
	"prevent/domains"
	"prevent/engine/contract"
	"prevent/engine/review"
	"prevent/engine/taxonomy"
)

func init() {
	flags := reviewflags.Flags(0)
	addBenchMode(benchMode{flag: flags[0], run: benchBand}, flags[1:]...)
}

// benchBand measures a model's recall or, with --dry-run, only what it would be shown.
func benchBand(c *cli.Context, b benchInput) error {
	if err := reviewflags.Check(c); err != nil {
		return err
	}
	if c.Bool("dry-run") {
		return benchContext(c, b)
	}
	security, err := taxonomy.Load(domains.Files, "security")
	if err != nil {
		return err
	}
	ask := func(gitDir, commit string, files []string) (contract.Result, error) {
		job := b.jobFor(c, files)
		job.GitDir, job.Tree = gitDir, commit
		return askReviewer(c, job)
	}
	results, err := eachCell(b.cells, func(cell pinned.Cell) (corpus.BandResult, error) {
		return b.locator.MeasureBand(c.Context, cell, ask)
	})
	if err != nil {
		return err
	}
	// A command line may hold a key, so it is not repeated.
	answeredBy := "a command"
	if model := c.String("model"); model != "" {
		answeredBy = "the endpoint's model " + model
	}
	summary := corpus.SummarizeBand(results, c.Int("band"), c.Int("rolls"), answeredBy, security.Classes)
	if err := printBench(c, summary, summary.Text(c.Bool("verbose"))); err != nil {
		return err
	}
	return notRun(summary.Total.NotRun)
}

// benchContext measures the cells that name an entry, since the others have no file to start from but their own.
func benchContext(c *cli.Context, b benchInput) error {
	cells := slices.DeleteFunc(b.cells, func(cell pinned.Cell) bool { return cell.Entry == "" })
	if len(cells) == 0 {
		return errors.New(`no cell names an "entry", the file from which a review starts`)
	}
	planner, err := review.NewPlanner(b.gate, c.Int("band"), c.Int("budget"))
	if err != nil {
		return err
	}
	results, err := eachCell(cells, func(cell pinned.Cell) (corpus.ContextResult, error) {
		return b.locator.MeasureContext(c.Context, cell, planner), c.Err()
	})
	if err != nil {
		return err
	}
	summary := corpus.SummarizeContext(results)
	if err := printBench(c, summary, summary.Text()); err != nil {
		return err
	}
	return notRun(summary.NotRun)
}
