package eval

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"prevent/engine/report"
	"prevent/policy"
)

// maxDetails is how many reasons are given for one commit.
const maxDetails = 3

// Text renders the comparison for a terminal.
func (c *Comparison) Text(palette report.Palette) string {
	o := c.outline()
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n\n%s\n\n", report.Prose(o.Heading), palette.Strong(o.Headline))
	table := tabwriter.NewWriter(&out, 0, 0, 3, ' ', 0)
	for _, row := range o.Table {
		fmt.Fprintf(table, "  %s\t%s\t%s\n", report.Prose(row[0]), row[1], row[2])
	}
	_ = table.Flush() // it writes to memory
	for _, s := range o.Sections {
		fmt.Fprintf(&out, "\n%s\n", palette.Strong(fmt.Sprintf("%s (%d)", s.Title, len(s.Items))))
		for _, entry := range listed(s.Items, maxListed) {
			fmt.Fprintf(&out, "  %s  %s\n", palette.Caution(report.Prose(entry.Label)), report.Prose(entry.Text))
			for _, detail := range listed(entry.Details, maxDetails) {
				fmt.Fprintf(&out, "      %s: %s\n", report.Prose(detail.Label), report.Prose(detail.Text))
			}
		}
	}
	for _, note := range o.Notes {
		fmt.Fprintf(&out, "\nnote: %s\n", report.Prose(note))
	}
	return out.String()
}

// Markdown renders the comparison for a pull request.
func (c *Comparison) Markdown() string {
	o := c.outline()
	var out strings.Builder
	fmt.Fprintf(&out, "### %s\n\n%s\n\n", o.Headline, report.CodeSpan(o.Heading))
	for i, row := range o.Table {
		if i == 0 {
			fmt.Fprintf(&out, "| %s |\n|---|---|---|\n", strings.Join(row, " | "))
		} else {
			fmt.Fprintf(&out, "| %s | %s | %s |\n", strings.ReplaceAll(report.CodeSpan(row[0]), "|", `\|`), row[1], row[2])
		}
	}
	for _, s := range o.Sections {
		fmt.Fprintf(&out, "\n#### %s (%d)\n\n", s.Title, len(s.Items))
		for _, entry := range listed(s.Items, maxListed) {
			fmt.Fprintf(&out, "- %s %s\n", report.CodeSpan(entry.Label), report.CodeSpan(entry.Text))
			for _, detail := range listed(entry.Details, maxDetails) {
				fmt.Fprintf(&out, "  - %s %s\n", report.CodeSpan(detail.Label), report.CodeSpan(detail.Text))
			}
		}
	}
	for _, note := range o.Notes {
		fmt.Fprintf(&out, "\nNote: %s\n", report.CodeSpan(note))
	}
	return out.String()
}

// HTML writes the comparison as a page, with each finding that moves and its code.
func (c *Comparison) HTML(w io.Writer) error {
	moved := make([]report.Finding, len(c.Changed))
	for i, change := range c.Changed {
		moved[i] = change.Finding
		if change.After == Absent {
			moved[i].Ruling = policy.Ruling{Action: Absent, Rung: change.BeforeRung, Reason: "the new policy does not look for it"}
		}
		moved[i].Reason += "; " + short(change.Commit) + "before: " + side(change.Before, change.BeforeRung)
	}
	return report.ComparisonHTML(w, c.outline(), c.After.Verdict, moved)
}
