package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"prevent/engine/contract"
)

// overview opens a long report with where to start, and with counts by detector and severity.
// The folds say what those counts leave out.
func (t *text) overview(findings []Finding, folds []string) {
	const maxStarts = 5
	rows := tally(findings)
	blocking := "none of which blocks"
	if n := len(where(findings, Finding.blocks)); n > 0 {
		blocking = "with " + Plural(n, "blocking one")
	}
	t.line("%s", t.Strong(fmt.Sprintf("%s from %s, %s. Start here:", Plural(len(findings), "finding"), Plural(len(rows), "detector"), blocking)))
	for _, row := range rows[:min(len(rows), maxStarts)] {
		mark := ""
		if row.worst.blocks() {
			mark = t.Bad(" (blocks)")
		}
		t.line("  %-8s  %s%s: %s", Safe(string(row.worst.Severity)), Prose(row.worst.title()), mark, row.worst.place())
	}
	t.line("\n%s", t.Faint("  critical  high  medium  low"))
	for _, row := range rows {
		var cells []string
		for _, severity := range slices.Backward(contract.Severities) {
			count := "."
			if n := row.counts[severity]; n > 0 {
				count = strconv.Itoa(n)
			}
			cells = append(cells, fmt.Sprintf("%*s", len(severity), count))
		}
		t.line("  %s  %s %s", strings.Join(cells, "  "), Prose(row.worst.title()), t.Faint("["+Safe(row.worst.Detector)+"]"))
	}
	t.line("")
	for _, fold := range folds {
		t.line("note: %s", fold)
	}
	t.line("%s\n", t.Faint("Add `--detector ID` to read one kind in full, or `--format html > report.html` for a page to browse."))
}

// tallied is one detector's findings.
type tallied struct {
	worst  Finding
	counts map[contract.Severity]int
}

// tally counts findings by detector. Given the worst first, it keeps that order.
func tally(findings []Finding) []tallied {
	var rows []tallied
	for _, f := range findings {
		i := slices.IndexFunc(rows, func(row tallied) bool { return row.worst.Detector == f.Detector })
		if i < 0 {
			i, rows = len(rows), append(rows, tallied{f, map[contract.Severity]int{}})
		}
		rows[i].counts[f.Severity]++
	}
	return rows
}
