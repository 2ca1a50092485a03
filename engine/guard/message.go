package guard

import (
	"fmt"
	"slices"
	"strings"

	"prevent/engine/report"
	"prevent/policy"
)

// An agent cuts a long message short, so these bound one.
const (
	maxShown   = 5
	maxSegment = 200
)

// Reason words why the call is refused, for the agent.
func (d Decision) Reason() string {
	if len(d.Refusals) == 0 {
		return "prevent: refused this edit (pre-edit); nothing was written. Change it as `fix` says, and try again.\n" + editText(d.Edit)
	}
	var out strings.Builder
	var ends []string
	shown := slices.CompactFunc(slices.Clone(d.Refusals), func(a, b Refusal) bool {
		return a.Rule == b.Rule && a.Segment == b.Segment && a.Seal == b.Seal
	})
	for _, r := range shown[:min(len(shown), maxShown)] {
		out.WriteString(r.text())
		if end := report.Safe(fmt.Sprintf("The seal %s ends %s.", r.Seal, r.Ends)) + "\n"; r.Ends != "" && !slices.Contains(ends, end) {
			ends = append(ends, end)
		}
	}
	if len(shown) > maxShown {
		fmt.Fprintf(&out, "prevent: and %d more\n", len(shown)-maxShown)
	}
	return out.String() + strings.Join(ends, "")
}

func (r Refusal) text() string {
	segment := []rune(oneLine(r.Segment))
	if len(segment) > maxSegment {
		segment = append(segment[:maxSegment], '…')
	}
	rule := "rule " + r.Rule
	if r.Seal != "" {
		rule += ", seal " + r.Seal
	}
	text := fmt.Sprintf("prevent: refused `%s` (%s)\n", string(segment), oneLine(rule))
	if r.Reason != "" {
		text += "  why:     " + oneLine(r.Reason) + "\n"
	}
	return text + "  instead: " + oneLine(r.Instead) + "\n"
}

func oneLine(text string) string { return report.Safe(strings.Join(strings.Fields(text), " ")) }

// Advice is what the agent should know of an edit that may go ahead, or "".
func (d Decision) Advice() string {
	if d.Edit == nil || d.Edit.Count(policy.Warn)+len(d.Edit.Coverage.Gaps) == 0 {
		return ""
	}
	return strings.TrimSpace(editText(d.Edit))
}

// Notice tells the user that the call was not checked, or not in full, or is "".
func (d Decision) Notice() string {
	switch {
	case d.Unchecked != nil:
		return "prevent: this call was not checked: " + oneLine(d.Unchecked.Error())
	case d.Edit != nil && len(d.Edit.Coverage.Gaps) > 0:
		return "prevent: this edit was not checked in full: " + oneLine(d.Edit.Coverage.Gaps[0].Reason)
	}
	return ""
}

func editText(r *report.Report) string {
	short := *r
	short.Findings = r.Findings[:min(len(r.Findings), 2*maxShown)]
	var out strings.Builder
	_ = report.Text(&out, &short, false) // a Builder takes every write
	if more := len(r.Findings) - len(short.Findings); more > 0 {
		fmt.Fprintf(&out, "prevent: and %d more\n", more)
	}
	return out.String()
}
