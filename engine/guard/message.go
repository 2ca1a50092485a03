package guard

import (
	"cmp"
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

const askTheUser = "If you think that a finding is wrong, ask the user. Do not waive it or change the policy yourself.\n"

// Question words for the user what the call would do.
func (d Decision) Question() string {
	var reasons []string
	for _, r := range d.Refusals[:min(len(d.Refusals), maxShown)] {
		reasons = append(reasons, oneLine(cmp.Or(r.Reason, "the rule "+r.Rule+" leaves this to you")))
	}
	return "prevent: " + strings.Join(reasons, "; ")
}

// Task is what the agent is sent back to do at the end of its turn, or "".
func (d Decision) Task() string {
	if d.Turn == nil || len(d.Turn.Mend) == 0 {
		return ""
	}
	return "prevent: the uncommitted changes have these findings. Mend those that your work caused, as `fix` says.\n" +
		editText(&report.Report{Findings: d.Turn.Mend}) + askTheUser
}

// Reason words why the call is refused, for the agent.
func (d Decision) Reason() string {
	if d.blocksEdit() {
		return "prevent: refused this edit (pre-edit); nothing was written. Change it as `fix` says, and try again.\n" + editText(d.Edit) + askTheUser
	}
	var out strings.Builder
	var ends []string
	shown := slices.CompactFunc(slices.Clone(d.Refusals), func(a, b Refusal) bool {
		return a.Rule == b.Rule && a.Segment == b.Segment && a.Seal == b.Seal && (!a.Ask || a.Reason == b.Reason)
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
	case d.Turn != nil:
		return d.Turn.notice()
	case d.Edit != nil && len(d.Edit.Coverage.Gaps) > 0:
		return "prevent: this edit was not checked in full: " + oneLine(d.Edit.Coverage.Gaps[0].Reason)
	}
	return ""
}

func (t *Turn) notice() string {
	var lines []string
	for _, reason := range t.Weakened[:min(len(t.Weakened), maxShown)] {
		lines = append(lines, "prevent: look at the uncommitted change, as "+oneLine(reason))
	}
	if t.Blocks > 0 && len(t.Mend) == 0 {
		lines = append(lines, "prevent: "+report.Plural(t.Blocks, "finding")+" in the work tree would block a commit")
	}
	return strings.Join(lines, "\n")
}

// editText words a report for an agent, and so says nothing of waivers.
func editText(r *report.Report) string {
	var parts []string
	for _, f := range r.Findings {
		if f.Action != policy.Allow {
			parts = append(parts, report.FindingText(f, false))
		}
	}
	for _, gap := range r.Coverage.Gaps {
		parts = append(parts, oneLine(fmt.Sprintf("COVERAGE-INCOMPLETE (NOT a clean pass) [%s] %s: %s", gap.Detector, gap.File, gap.Reason))+"\n")
	}
	if more := len(parts) - 2*maxShown; more > 0 {
		parts = append(parts[:2*maxShown], fmt.Sprintf("prevent: and %d more\n", more))
	}
	return strings.Join(parts, "")
}
