package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"prevent/engine/snapshot"
	"prevent/policy"
)

// incomplete opens every gap.
const incomplete = "COVERAGE-INCOMPLETE (NOT a clean pass)"

func (f Finding) title() string { return cmp.Or(f.Title, f.Detector) }

func (f Finding) place() string { return cmp.Or(Place(f.File, f.Line, 0), "(repository)") }

// detail is one line below a finding's message. Its text may come from scanned code.
type detail struct{ label, text string }

// details are what every format says of a finding besides its message and its code.
func (f Finding) details() []detail {
	what := f.title()
	if f.Severity != "" {
		what += fmt.Sprintf(" (%s severity, %s confidence)", f.Severity, f.Confidence)
	}
	details := []detail{{"what", what}}
	if h := f.History; h != nil {
		fate := map[bool]string{true: "it is still in the code", false: "it has since been removed, but git keeps it"}[h.StillThere]
		details = append(details, detail{"when", fmt.Sprintf("commit %.10s of %s; %s", h.Commit, h.Date, fate)})
	}
	for _, step := range f.Trace {
		details = append(details, detail{"path", Place(step.File, step.Line, 0) + " " + step.Note})
	}
	if f.Resolution != "" {
		details = append(details, detail{"fix", f.Resolution})
	}
	if len(f.Owners) > 0 {
		details = append(details, detail{"team", strings.Join(f.Owners, ", ")})
	}
	ruling := map[policy.Action]string{policy.Block: "blocked", policy.Warn: "only a warning", policy.Allow: "allowed"}[f.Action]
	details = append(details, detail{cmp.Or(ruling, "gone"), fmt.Sprintf("%s (rung: %s)", f.Reason, f.Rung)})
	for i, doubt := range f.Doubts {
		if i > 0 && doubt.Reason == f.Doubts[i-1].Reason && doubt.File == f.Doubts[i-1].File && doubt.File != "" {
			last := &details[len(details)-1].text
			*last = fmt.Sprintf("%s, %d)", strings.TrimSuffix(*last, ")"), doubt.Line)
			continue
		}
		text := doubt.Reason
		if doubt.File != "" {
			text += " (" + Place(doubt.File, doubt.Line, 0) + ")"
		}
		details = append(details, detail{"doubt", text})
	}
	return details
}

func (w Waiver) words() string {
	until := ""
	if w.Until != "" {
		until = " until " + w.Until
	}
	return fmt.Sprintf("%s waives %s%s: %s", Place(w.File, w.Line, 0), w.Detector, until, cmp.Or(w.Reason, "(no reason)"))
}

func (c *cause) words() string {
	if named := someOf(c.Files); named != "" && !strings.HasPrefix(c.Reason, named) {
		return named + ": " + Prose(c.Reason)
	}
	return Prose(c.Reason)
}

func someOf(names []string) string {
	list := Safe(strings.Join(names[:min(len(names), maxNamed)], ", "))
	if len(names) > maxNamed {
		list += fmt.Sprintf(" and %d more", len(names)-maxNamed)
	}
	return list
}

// leftOut returns the files that no detector read, by the reason.
func (r *Report) leftOut() map[string][]string {
	byReason := map[string][]string{}
	for _, skipped := range r.Coverage.Skipped {
		reason := skipped.Reason
		if reason == "cell" { // JSON keeps the released word
			reason = "example for a detector"
		}
		byReason[reason] = append(byReason[reason], skipped.File)
	}
	return byReason
}

// outcome words the verdict, and counts what it rests on. Where there was nothing to check, it has no counts.
func (r *Report) outcome() (verdict, counts string) {
	if r.Changed == 0 && r.Verdict != policy.VerdictBlock && len(r.Findings)+len(r.Coverage.Gaps) == 0 {
		nothing := map[snapshot.Mode]string{snapshot.ModeStaged: "no staged files", snapshot.ModeRange: "no changed files in the range"}
		return cmp.Or(nothing[r.Mode], "no files") + "; nothing was checked", ""
	}
	old := len(where(r.Findings, r.isOld))
	verdict = map[policy.Verdict]string{
		policy.VerdictBlock: "blocked", policy.VerdictIncomplete: "allowed, but not fully checked",
		policy.VerdictWarn: "allowed with warnings", policy.VerdictPass: "passed",
	}[r.Verdict]
	if r.Verdict == policy.VerdictWarn && old > 0 && old == r.Count(policy.Warn) {
		verdict = "allowed, with nothing new"
	}
	var parts []string
	count := func(n int, noun string) {
		if n > 0 {
			parts = append(parts, Plural(n, noun))
		}
	}
	count(r.Count(policy.Block), "blocking finding")
	count(r.Count(policy.Warn)-old, "warning")
	count(old, "old warning")
	count(r.Count(policy.Allow), "allowed finding")
	gaps := 0 // one for each file and cause, however many detectors it stops
	for _, c := range r.causes() {
		gaps += max(1, len(c.Files))
	}
	count(gaps, "gap")
	return verdict, strings.Join(append(parts, r.extent()), ", ")
}

// extent says how much was checked. A commit's report has no other line on what was left out.
func (r *Report) extent() string {
	c := r.Coverage
	text := Plural(len(c.Scanned), "file") + " checked"
	if len(c.Scanned) > 0 && r.Parsed+len(c.NonProduction)+len(c.Gaps)+len(r.Findings) == 0 {
		text += " (no TypeScript or JavaScript)"
	}
	if len(c.NonProduction) > 0 && r.Mode == snapshot.ModeStaged {
		text += fmt.Sprintf(" (%d as non-production code)", len(c.NonProduction))
	}
	if len(c.Skipped) > 0 {
		text += fmt.Sprintf(", %d left out", len(c.Skipped))
	}
	if len(c.Skipped) > 0 && r.Mode == snapshot.ModeStaged {
		text += " (" + strings.Join(slices.Sorted(maps.Keys(r.leftOut())), ", ") + ")"
	}
	return text
}
