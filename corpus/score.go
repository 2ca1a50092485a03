package corpus

import (
	"slices"

	"prevent/corpus/pinned"
	"prevent/engine/contract"
	"prevent/engine/report"
	"prevent/engine/snapshot"
)

// A Judgement is what the gate said of one tree.
type Judgement struct {
	Findings []report.Finding
	Gaps     []contract.Unresolved
}

// Outcome is how far the gate got with a cell.
type Outcome string

// The outcomes, from worst to best.
const (
	NotRun Outcome = "not run"
	Missed Outcome = "missed"
	// Found means that the bug is reported, and still is after its fix.
	Found   Outcome = "found"
	Cleared Outcome = "cleared"
)

var outcomes = []Outcome{NotRun, Missed, Found, Cleared}

func (o Outcome) atLeast(other Outcome) bool {
	return slices.Index(outcomes, o) >= slices.Index(outcomes, other)
}

// A Result is one cell's outcome with its evidence.
type Result struct {
	Cell    pinned.Cell `json:"cell"`
	Outcome Outcome     `json:"outcome"`
	// Reason says why the cell was not run.
	Reason string `json:"reason,omitempty"`
	// Hits are the findings that match the label.
	Hits []report.Finding `json:"hits,omitempty"`
	// Remaining are the findings on the fixed side that keep it from being cleared.
	Remaining []report.Finding `json:"remaining,omitempty"`
	// Nearby are the other findings in the labelled files, notes included.
	Nearby []report.Finding `json:"nearby,omitempty"`
	// Gaps are those in the labelled files, on either side.
	Gaps []contract.Unresolved `json:"gaps,omitempty"`
	// Other counts the warnings and errors in all files judged that are not hits.
	Other int `json:"other"`
}

// maxCWEs keeps a finding from being right by naming every weakness.
const maxCWEs = 3

// isOfKind reports whether a finding is a warning or error of the cell's weakness, wherever it is.
func isOfKind(cell pinned.Cell, f report.Finding) bool {
	switch {
	case f.Level == contract.LevelNote:
		return false
	case len(cell.CWE) == 0:
		return f.Class == cell.Class
	}
	return len(f.CWE) <= maxCWEs && slices.ContainsFunc(f.CWE, func(cwe int) bool { return slices.Contains(cell.CWE, cwe) })
}

// isAtLabel reports whether a finding starts within one line of a labelled place.
func isAtLabel(cell pinned.Cell, f contract.Finding) bool {
	return slices.ContainsFunc(cell.Places(), func(p pinned.Place) bool {
		return p.File == f.File && f.Line >= max(1, p.Line-1) && f.Line <= p.Line+1
	})
}

func isHit(cell pinned.Cell, f report.Finding) bool {
	return isOfKind(cell, f) && isAtLabel(cell, f.Finding)
}

func isLabelled(cell pinned.Cell, file string) bool {
	return slices.ContainsFunc(cell.Places(), func(p pinned.Place) bool { return p.File == file })
}

// scoreVulnerable compares the vulnerable side's findings with the label.
func scoreVulnerable(cell pinned.Cell, vuln Judgement) Result {
	result := Result{Cell: cell, Outcome: Missed}
	for _, f := range vuln.Findings {
		if isHit(cell, f) {
			result.Hits, result.Outcome = append(result.Hits, f), Found
			continue
		}
		if isLabelled(cell, f.File) {
			result.Nearby = append(result.Nearby, f)
		}
		if f.Level != contract.LevelNote {
			result.Other++
		}
	}
	for _, gap := range vuln.Gaps {
		if gap.File == "" || isLabelled(cell, gap.File) {
			result.Gaps = append(result.Gaps, gap)
		}
	}
	return result
}

// scoreFix decides whether the fix cleared a found bug. A fix moves and rewrites
// lines, so the label is no guide. Instead, every finding of the bug's kind in
// a labelled or changed file must be one that stood beside the bug before.
func (r *Result) scoreFix(vuln, fixed Judgement, fix *snapshot.Snapshot) {
	type instance struct{ file, symbol string }
	neighbours := map[instance]int{}
	for _, f := range vuln.Findings {
		if isOfKind(r.Cell, f) && !isHit(r.Cell, f) {
			neighbours[instance{f.File, f.Symbol}]++
		}
	}
	for _, f := range fixed.Findings {
		before := fix.BasePath(f.File)
		changed := slices.ContainsFunc(fix.Changes, func(c snapshot.Change) bool { return c.Path == f.File })
		if !isOfKind(r.Cell, f) || !changed && !isLabelled(r.Cell, before) {
			continue
		}
		key := instance{before, f.Symbol}
		if neighbours[key]--; neighbours[key] < 0 {
			r.Remaining = append(r.Remaining, f)
		}
	}
	// Silence about a file that could not be checked clears nothing.
	known := len(r.Gaps)
	for _, gap := range fixed.Gaps {
		isNew := !slices.ContainsFunc(vuln.Gaps, func(old contract.Unresolved) bool { return old.File == fix.BasePath(gap.File) })
		if isNew && (gap.File == "" || isLabelled(r.Cell, fix.BasePath(gap.File))) {
			r.Gaps = append(r.Gaps, gap)
		}
	}
	if len(r.Remaining) == 0 && len(r.Gaps) == known {
		r.Outcome = Cleared
	}
}
