package report

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// maxWidth is how many characters of a line are shown, and lead how many of them before the finding.
const (
	maxWidth = 140
	lead     = 40
)

// excerpt shows the finding's code, with its place marked under the first line.
func (t *text) excerpt(f Finding, paint func(string) string) {
	for _, line := range f.Excerpt {
		runes := []rune(line.Text)
		start, end := 0, len(runes)
		if line.Number == f.Line {
			start = len(runes) - utf8.RuneCountInString(strings.TrimLeft(line.Text, " \t"))
			if f.Column > 0 {
				start = min(f.Column-1, len(runes))
			}
			if f.EndLine == f.Line && f.EndColumn > f.Column {
				end = max(start, min(f.EndColumn-1, len(runes)))
			}
		}
		from := 0
		if end > maxWidth {
			from = max(0, start-lead)
		}
		to := min(len(runes), from+maxWidth)
		before, marked, after := shown(runes[from:start]), shown(runes[start:min(end, to)]), shown(runes[min(end, to):to])
		if from > 0 {
			before = "…" + before
		}
		if to < len(runes) {
			after += "…"
		}
		t.line("%s %s%s%s", t.Faint(fmt.Sprintf("%6d |", line.Number)), before, marked, after)
		if line.Number == f.Line {
			carets := strings.Repeat("^", max(1, utf8.RuneCountInString(marked)))
			t.line("%s %s%s", t.Faint("       |"), strings.Repeat(" ", utf8.RuneCountInString(before)), paint(carets))
		}
	}
}

func shown(code []rune) string { return Safe(strings.ReplaceAll(string(code), "\t", "  ")) }
