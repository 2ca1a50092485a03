package eval

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"prevent/engine/report"
)

// maxDetails is how many reasons are given for one commit.
const maxDetails = 3

// Text renders the comparison for a terminal.
func (c *Comparison) Text(palette report.Palette) string {
	o := c.outline()
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n\n%s\n\n", report.Prose(o.heading), palette.Strong(o.headline))
	table := tabwriter.NewWriter(&out, 0, 0, 3, ' ', 0)
	for _, row := range o.table {
		fmt.Fprintf(table, "  %s\t%s\t%s\n", report.Prose(row[0]), row[1], row[2])
	}
	_ = table.Flush() // it writes to memory
	for _, s := range o.sections {
		fmt.Fprintf(&out, "\n%s\n", palette.Strong(fmt.Sprintf("%s (%d)", s.title, len(s.items))))
		for _, entry := range listed(s.items, maxListed) {
			fmt.Fprintf(&out, "  %s  %s\n", palette.Caution(report.Prose(entry.label)), report.Prose(entry.text))
			for _, detail := range listed(entry.details, maxDetails) {
				fmt.Fprintf(&out, "      %s: %s\n", report.Prose(detail.label), report.Prose(detail.text))
			}
		}
	}
	for _, note := range o.notes {
		fmt.Fprintf(&out, "\nnote: %s\n", report.Prose(note))
	}
	return out.String()
}

// Markdown renders the comparison for a pull request.
func (c *Comparison) Markdown() string {
	o := c.outline()
	var out strings.Builder
	fmt.Fprintf(&out, "### %s\n\n%s\n\n", o.headline, report.CodeSpan(o.heading))
	for i, row := range o.table {
		if i == 0 {
			fmt.Fprintf(&out, "| %s |\n|---|---|---|\n", strings.Join(row, " | "))
		} else {
			fmt.Fprintf(&out, "| %s | %s | %s |\n", strings.ReplaceAll(report.CodeSpan(row[0]), "|", `\|`), row[1], row[2])
		}
	}
	for _, s := range o.sections {
		fmt.Fprintf(&out, "\n#### %s (%d)\n\n", s.title, len(s.items))
		for _, entry := range listed(s.items, maxListed) {
			fmt.Fprintf(&out, "- %s %s\n", report.CodeSpan(entry.label), report.CodeSpan(entry.text))
			for _, detail := range listed(entry.details, maxDetails) {
				fmt.Fprintf(&out, "  - %s %s\n", report.CodeSpan(detail.label), report.CodeSpan(detail.text))
			}
		}
	}
	for _, note := range o.notes {
		fmt.Fprintf(&out, "\nNote: %s\n", report.CodeSpan(note))
	}
	return out.String()
}
