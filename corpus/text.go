package corpus

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"prevent/corpus/pinned"
	"prevent/engine/report"
)

const notRunHeading = "NOT RUN (not a pass)"

// Text returns the report as a person reads it; if verbose, with each cell first.
func (r *Report) Text(verbose bool) string {
	var out strings.Builder
	if verbose {
		for _, result := range r.Cells {
			out.WriteString(result.text())
		}
		out.WriteString("\n")
	}
	rows := [][]string{{"class", "cells", "found", "cleared", "other", "not run"}}
	for _, class := range r.Classes {
		row := class.columns(strings.TrimSpace(class.Name + " " + class.Title))
		if class.BlindSpot != "" {
			row = append(row, "BLIND SPOT: "+class.BlindSpot)
		}
		rows = append(rows, row)
		for _, kind := range class.Kinds {
			rows = append(rows, kind.columns("    "+kind.Name))
		}
	}
	rows = append(rows, nil)
	for _, labeller := range r.Labellers {
		rows = append(rows, labeller.columns("labelled by "+labeller.Name))
	}
	out.WriteString(table(append(rows, r.Total.columns("all"))))
	if r.Quick {
		out.WriteString("\nQuick: only the files that each cell names or its fix changed were judged.\n")
	}
	section(&out, "Uncovered", r.Uncovered, func(u Uncovered) string {
		return fmt.Sprintf("%s, %s %s: %s", u.List, u.ID, u.Name, u.Reason)
	})
	out.WriteString("\nThese figures are the gate's. Model recall is unmeasured until `prevent bench --band` is run with a real model.\n")
	notRun := slices.DeleteFunc(slices.Clone(r.Cells), func(result Result) bool { return result.Outcome != NotRun })
	section(&out, notRunHeading, notRun, func(result Result) string { return result.Cell.ID + ": " + result.Reason })
	section(&out, "Better than recorded; keep it with --record", r.Improvements, Drift.String)
	section(&out, "REGRESSION", r.Regressions, Drift.String)
	return out.String()
}

func (d Drift) String() string { return fmt.Sprintf("%s: was %s, now %s", d.ID, d.Was, d.Now) }

func (r Row) columns(name string) []string {
	return []string{name, fmt.Sprint(r.Cells), fmt.Sprint(r.Found), fmt.Sprint(r.Cleared), fmt.Sprint(r.Other), fmt.Sprint(r.NotRun)}
}

// table aligns rows in columns. An empty row is a blank line.
func table(rows [][]string) string {
	var aligned, out strings.Builder
	writer := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i := range max(len(rows[0]), len(row)) {
			if i < len(row) {
				fmt.Fprint(writer, report.Safe(row[i]))
			}
			fmt.Fprint(writer, "\t")
		}
		fmt.Fprintln(writer)
	}
	_ = writer.Flush() // a Builder cannot fail
	for line := range strings.Lines(aligned.String()) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return out.String()
}

// section writes a heading and a line for each item, if there are any.
func section[T any](out *strings.Builder, heading string, items []T, line func(T) string) {
	if len(items) > 0 {
		fmt.Fprintf(out, "\n%s:\n", heading)
	}
	for _, item := range items {
		fmt.Fprintf(out, "  %s\n", report.Safe(line(item)))
	}
}

// text returns the cell's outcome with the findings that decided it.
func (r Result) text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%-8s %s\n", strings.ToUpper(string(r.Outcome)), report.Safe(describe(r.Cell)))
	detail := func(label, text string) { fmt.Fprintf(&out, "    %-10s %s\n", label, report.Safe(text)) }
	switch r.Outcome {
	case NotRun:
		detail("reason", r.Reason)
	case Missed:
		detail("why", r.Cell.Why)
	case Found, Cleared:
	}
	for _, f := range r.Hits {
		detail("hit", place(f))
	}
	for _, f := range r.Remaining {
		detail("after fix", place(f))
	}
	for _, f := range r.Nearby {
		if r.Outcome == Missed && (isOfKind(r.Cell, f) || isAtLabel(r.Cell, f.Finding)) {
			detail("near miss", place(f))
		}
	}
	for _, gap := range r.Gaps {
		detail("gap", gap.File+": "+gap.Reason)
	}
	return out.String()
}

func place(f report.Finding) string {
	return fmt.Sprintf("%s:%d %s, %s%s", f.File, f.Line, f.Detector, f.Level, weaknesses(f.CWE))
}

func describe(cell pinned.Cell) string {
	return fmt.Sprintf("%s (%s%s) %s:%d", cell.ID, strings.TrimSpace(cell.Class+" "+cell.Kind), weaknesses(cell.CWE), cell.File, cell.Line)
}

func weaknesses(cwes []int) string {
	var text strings.Builder
	for _, cwe := range cwes {
		fmt.Fprintf(&text, ", CWE-%d", cwe)
	}
	return text.String()
}
