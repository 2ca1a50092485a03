package report

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"prevent/engine/contract"
)

// maxWidth is how many characters of a line are shown, and lead how many of them before the finding.
const (
	maxWidth = 140
	lead     = 40
)

// excerpt shows the finding's code, with its place marked under the first line.
func (t *text) excerpt(f Finding, paint func(string) string) {
	for _, line := range f.Excerpt {
		p := parts(f.Finding, line)
		t.line("%s %s%s%s", t.Faint(fmt.Sprintf("%6d |", line.Number)), p[0], p[1], p[2])
		if line.Number == f.Line {
			carets := strings.Repeat("^", max(1, utf8.RuneCountInString(p[1])))
			t.line("%s %s%s", t.Faint("       |"), strings.Repeat(" ", utf8.RuneCountInString(p[0])), paint(carets))
		}
	}
}

// parts cuts a line to maxWidth, and returns what stands before a finding, the finding's own code, and the rest.
func parts(f contract.Finding, line Line) [3]string {
	runes := []rune(line.Text)
	start, end := 0, 0
	if line.Number == f.Line {
		start, end = len(runes)-utf8.RuneCountInString(strings.TrimLeft(line.Text, " \t")), len(runes)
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
	return [3]string{before, marked, after}
}

func shown(code []rune) string { return Safe(strings.ReplaceAll(string(code), "\t", "  ")) }
