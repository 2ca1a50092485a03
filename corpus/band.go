package corpus

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"prevent/corpus/pinned"
	"prevent/engine/contract"
	"prevent/engine/report"
	"prevent/engine/review"
	"prevent/engine/taxonomy"
)

// A Review has a model review files of a commit. It is told nothing else of the cell.
type Review func(gitDir, commit string, files []string) (contract.Result, error)

// A BandResult says in how many rolls a model found one cell's bug.
type BandResult struct {
	ID         string `json:"id"`
	Class      string `json:"class"`
	RollsFound int    `json:"rollsFound"`
	Other      int    `json:"other"`
	// NotRun says why the cell counts neither way.
	NotRun string `json:"notRun,omitempty"`
}

// MeasureBand has the files that a cell names reviewed in its vulnerable commit.
// A model names no CWE, so a hit has the cell's class, within one line.
func (l Locator) MeasureBand(ctx context.Context, cell pinned.Cell, ask Review) (BandResult, error) {
	measured := BandResult{ID: cell.ID, Class: cell.Class}
	sides, err := l.Open(ctx, cell)
	if err != nil {
		measured.NotRun = err.Error()
		return measured, ctx.Err()
	}
	sides.Close()
	result, err := ask(sides.GitDir, sides.Vuln, startingFiles(cell))
	if err != nil {
		return measured, err
	}
	// Code that does not fit the budget is the band's own miss. A request that
	// failed is not, and would lower the rate.
	if i := slices.IndexFunc(result.Coverage.Unresolved, review.IsFailedRequest); i >= 0 {
		measured.NotRun = result.Coverage.Unresolved[i].Reason
		return measured, nil
	}
	for _, f := range result.Findings {
		if f.Class == cell.Class && isAtLabel(cell, f) {
			measured.RollsFound = max(measured.RollsFound, f.RollsFound)
		} else {
			measured.Other++
		}
	}
	return measured, nil
}

// A BandReport is one back end's recall by class.
type BandReport struct {
	Version int `json:"version"`
	Band    int `json:"band"`
	Rolls   int `json:"rolls"`
	// AnsweredBy names the back end, of which the bench knows nothing else.
	AnsweredBy string       `json:"answeredBy"`
	Caveat     string       `json:"caveat"`
	Classes    []BandRow    `json:"classes"`
	Total      BandRow      `json:"total"`
	Cells      []BandResult `json:"cells"`
}

// A BandRow counts the rolls of a group of cells. Rolls leaves out the cells that were not run.
type BandRow struct {
	Name       string `json:"name"`
	Cells      int    `json:"cells"`
	Rolls      int    `json:"rolls"`
	RollsFound int    `json:"rollsFound"`
	// EverFound counts the cells found in at least one roll.
	EverFound int `json:"everFound"`
	Other     int `json:"other"`
	NotRun    int `json:"notRun"`
}

const bandCaveat = "These rates are recall only if a real model gave the answers, and a model may have seen public fixes in training. " +
	"They are never recorded: the project's own model recall is unmeasured."

// SummarizeBand counts results by class, in the taxonomy's order.
func SummarizeBand(results []BandResult, band, rolls int, answeredBy string, classes []taxonomy.Class) *BandReport {
	summary := &BandReport{Version: 1, Band: band, Rolls: rolls, AnsweredBy: answeredBy, Caveat: bandCaveat, Total: BandRow{Name: "all"}, Cells: results}
	for _, result := range results {
		i := slices.IndexFunc(summary.Classes, func(row BandRow) bool { return row.Name == result.Class })
		if i < 0 {
			i, summary.Classes = len(summary.Classes), append(summary.Classes, BandRow{Name: result.Class})
		}
		summary.Classes[i].add(result, rolls)
		summary.Total.add(result, rolls)
	}
	slices.SortStableFunc(summary.Classes, func(a, b BandRow) int { return rankOf(a.Name, classes) - rankOf(b.Name, classes) })
	return summary
}

func (r *BandRow) add(result BandResult, rolls int) {
	r.Cells++
	if result.NotRun != "" {
		r.NotRun++
		return
	}
	r.Rolls += rolls
	r.RollsFound += result.RollsFound
	r.EverFound += one(result.RollsFound > 0)
	r.Other += result.Other
}

// Text returns the report as a person reads it; if verbose, with each cell.
func (r *BandReport) Text(verbose bool) string {
	rows := [][]string{{"class", "cells", "rolls found", "rate", "ever found", "other", "not run"}}
	for _, row := range append(slices.Clone(r.Classes), r.Total) {
		rate := "-"
		if row.Rolls > 0 {
			rate = fmt.Sprintf("%.0f%%", 100*float64(row.RollsFound)/float64(row.Rolls))
		}
		rows = append(rows, []string{
			row.Name, strconv.Itoa(row.Cells), fmt.Sprintf("%d of %d", row.RollsFound, row.Rolls), rate,
			strconv.Itoa(row.EverFound), strconv.Itoa(row.Other), strconv.Itoa(row.NotRun),
		})
	}
	var out strings.Builder
	fmt.Fprintf(&out, "Band %d, answered by %s\n\n%s\n%s\n", r.Band, report.Safe(r.AnsweredBy), table(rows), r.Caveat)
	ran := func(c BandResult) bool { return c.NotRun == "" }
	section(&out, "Cells", slices.DeleteFunc(slices.Clone(r.Cells), func(c BandResult) bool { return !verbose || !ran(c) }),
		func(c BandResult) string { return fmt.Sprintf("%s: found in %d of %d", c.ID, c.RollsFound, r.Rolls) })
	section(&out, notRunHeading, slices.DeleteFunc(slices.Clone(r.Cells), ran), func(c BandResult) string { return c.ID + ": " + c.NotRun })
	return out.String()
}
