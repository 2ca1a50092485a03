package corpus

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"prevent/corpus/pinned"
	"prevent/engine/contract"
	"prevent/engine/review"
	"prevent/engine/source"
)

// A ContextResult says whether a review of a cell's entry file would show the
// model the code that the fix changed. It needs no model.
type ContextResult struct {
	ID    string `json:"id"`
	Entry string `json:"entry"`
	// NotRun says why the cell could not be measured.
	NotRun string `json:"notRun,omitempty"`
	// Holds is set where the context shows the change at the bug, as hunksAtBug picks it.
	Holds bool `json:"holds"`
	// Direct is set where the entry file is itself the one that holds that change.
	Direct bool `json:"direct"`
	// ShowsLabel is set where the context shows a labelled line.
	ShowsLabel bool `json:"showsLabel"`
	// Hunks counts the fix's changes to existing source files, and Shown those in the context.
	Hunks int `json:"hunks"`
	Shown int `json:"shown"`
	// Questions counts the passes, and AsksClass is set where one is for the cell's class.
	Questions int  `json:"questions"`
	AsksClass bool `json:"asksClass"`
	// Tokens is the estimated size of the largest request.
	Tokens int      `json:"tokens"`
	Gaps   []string `json:"gaps"`
}

// A hunk is the lines of the vulnerable side that a fix replaced. For an
// insertion it is the line that the new code follows.
type hunk struct {
	file        string
	first, last int
}

// MeasureContext plans the review of the cell's entry file with planner, which
// it points at the vulnerable commit, and compares the bundle with the fix.
func (l Locator) MeasureContext(ctx context.Context, cell pinned.Cell, planner review.Planner) ContextResult {
	result := ContextResult{ID: cell.ID, Entry: cell.Entry, Gaps: []string{}}
	sides, err := l.Open(ctx, cell)
	if err != nil {
		result.NotRun = err.Error()
		return result
	}
	defer sides.Close()
	hunks, err := sides.hunks()
	if err != nil {
		result.NotRun = err.Error()
		return result
	}
	planner.Project = source.NewProject(sides.Change.Base, nil)
	plan := planner.Plan(ctx, result.Entry)
	shown := func(h hunk) bool { return plan.Bundle.Holds(h.file, h.first) && plan.Bundle.Holds(h.file, h.last) }
	atBug := hunksAtBug(cell, hunks)
	result.Holds = slices.ContainsFunc(atBug, shown)
	result.Direct = slices.ContainsFunc(atBug, func(h hunk) bool { return h.file == result.Entry })
	result.ShowsLabel = slices.ContainsFunc(cell.Places(), func(p pinned.Place) bool { return plan.Bundle.Holds(p.File, p.Line) })
	result.Hunks = len(hunks)
	result.Shown = len(hunks) - len(slices.DeleteFunc(slices.Clone(hunks), shown))
	result.Gaps = contract.List(plan.Bundle.Gaps)
	for _, pass := range plan.Passes {
		result.Tokens = max(result.Tokens, pass.Request().Tokens())
		result.Questions++
		result.AsksClass = result.AsksClass || slices.Contains(strings.Split(pass.Name, "+"), cell.Class)
	}
	return result
}

// hunksAtBug returns the change nearest to the main label, since a fix often
// carries unrelated ones. Where the fix leaves that file alone, it returns all.
func hunksAtBug(cell pinned.Cell, hunks []hunk) []hunk {
	inFile := slices.DeleteFunc(slices.Clone(hunks), func(h hunk) bool { return h.file != cell.File })
	if len(inFile) == 0 {
		return hunks
	}
	distance := func(h hunk) int { return max(0, h.first-cell.Line, cell.Line-h.last) }
	return []hunk{slices.MinFunc(inFile, func(a, b hunk) int { return distance(a) - distance(b) })}
}

// hunks returns what the fix changed in source files that the vulnerable side has.
func (s *Sides) hunks() ([]hunk, error) {
	header := regexp.MustCompile(`(?m)^@@ -(\d+)(?:,(\d+))? `)
	var hunks []hunk
	for _, change := range s.Change.Changes {
		before := s.Change.BasePath(change.Path)
		if !source.NewFile(before, nil).IsCode() || !s.Change.Base.IsFile(before) || !s.Change.Tree.IsFile(change.Path) {
			continue
		}
		diff, err := s.repo.Git(nil, "diff", "--no-ext-diff", "--no-textconv", "--no-color", "--text", "--unified=0",
			"--inter-hunk-context=0", "--diff-algorithm=myers", s.Vuln+":"+before, s.Fix+":"+change.Path)
		if err != nil {
			return nil, err
		}
		for _, match := range header.FindAllStringSubmatch(string(diff), -1) {
			first, _ := strconv.Atoi(match[1])
			count, _ := strconv.Atoi(match[2])
			hunks = append(hunks, hunk{before, max(1, first), max(1, first+max(1, count)-1)})
		}
	}
	return hunks, nil
}

// A ContextReport totals the context measurements.
type ContextReport struct {
	Version int `json:"version"`
	// Holds and ShowsLabel count those results. Indirect counts the cells whose
	// fix is outside the entry file, and HoldsIndirect those of them that hold.
	Holds         int             `json:"holds"`
	ShowsLabel    int             `json:"showsLabel"`
	Indirect      int             `json:"indirect"`
	HoldsIndirect int             `json:"holdsIndirect"`
	NotRun        int             `json:"notRun"`
	Cells         []ContextResult `json:"cells"`
}

// SummarizeContext counts the results.
func SummarizeContext(results []ContextResult) *ContextReport {
	summary := &ContextReport{Version: 1, Cells: results}
	for _, r := range results {
		if r.NotRun != "" {
			summary.NotRun++
			continue
		}
		summary.Holds += one(r.Holds)
		summary.ShowsLabel += one(r.ShowsLabel)
		summary.Indirect += one(!r.Direct)
		summary.HoldsIndirect += one(!r.Direct && r.Holds)
	}
	return summary
}

// Text returns the measurements as a table with their totals.
func (c *ContextReport) Text() string {
	rows := [][]string{{"cell", "holds the fix", "shows the label", "changes shown", "asks the class", "questions", "tokens", "gaps", "from"}}
	for _, r := range c.Cells {
		if r.NotRun != "" {
			rows = append(rows, []string{r.ID, "not run", "", "", "", "", "", "", r.NotRun})
			continue
		}
		rows = append(rows, []string{
			r.ID, yesNo(r.Holds), yesNo(r.ShowsLabel), fmt.Sprintf("%d of %d", r.Shown, r.Hunks),
			yesNo(r.AsksClass), strconv.Itoa(r.Questions), strconv.Itoa(r.Tokens), strconv.Itoa(len(r.Gaps)), r.Entry,
		})
	}
	return strings.Join([]string{
		table(rows),
		fmt.Sprintf("The context holds the fix in %d of %d cells, and a labelled line in %d.", c.Holds, len(c.Cells), c.ShowsLabel),
		fmt.Sprintf("Where the fix is outside the starting file, it holds it in %d of %d.", c.HoldsIndirect, c.Indirect),
		"No model was asked: this measures the context. Model recall is unmeasured.\n",
	}, "\n")
}

func yesNo(b bool) string {
	if b {
		return "yes"
	}
	return "no"
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
