package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"prevent/engine/snapshot"
	"prevent/policy"
)

// maxNamed is how many files a line names before it counts the rest.
const maxNamed = 5

// Text writes a report for a person.
func Text(w io.Writer, r *Report, palette Palette) error {
	t := &text{Palette: palette}
	for _, f := range r.Findings {
		if f.Action != policy.Allow {
			t.finding(f)
		}
	}
	t.gaps(r.Coverage.Gaps)
	for _, waiver := range r.Waivers {
		until := ""
		if waiver.Until != "" {
			until = " until " + waiver.Until
		}
		t.line("new waiver: %s waives %s%s: %s", Place(waiver.File, waiver.Line, 0), Safe(waiver.Detector), until, cmp.Or(Safe(waiver.Reason), "(no reason)"))
	}
	t.skipped(r)
	for _, notice := range r.Notices {
		t.line("note: %s", Safe(notice))
	}
	if slices.ContainsFunc(r.Findings, invitesWaiver) {
		t.line("%s", t.Faint("If a finding is wrong, say why in a comment above it: `prevent-allow <detector>: <reason>`. See also `prevent explain <id>`."))
	}
	t.summary(r)
	_, err := io.WriteString(w, t.out.String())
	return err
}

// invitesWaiver leaves out a dependency's finding: a lockfile holds no comment, and its resolution says what to do.
func invitesWaiver(f Finding) bool {
	return f.Rung == "error+authorized" && f.Action == policy.Block && f.Detector != "deps"
}

// FindingText returns one finding as Text writes it.
func FindingText(f Finding, palette Palette) string {
	t := &text{Palette: palette}
	t.finding(f)
	return t.out.String()
}

type text struct {
	Palette

	out strings.Builder
}

func (t *text) line(format string, args ...any) { fmt.Fprintf(&t.out, format+"\n", args...) }

// prose folds a message's own line breaks, and disarms the rest.
func prose(message string) string { return Safe(strings.Join(strings.Fields(message), " ")) }

func (t *text) finding(f Finding) {
	mark, paint := "WARN", t.Caution
	switch f.Action {
	case policy.Block:
		mark, paint = "BLOCK", t.Bad
	case policy.Allow:
		mark, paint = "ALLOW", t.Good
	case policy.Warn:
	}
	labels := []string{f.Detector}
	if f.RuleID != f.Detector {
		labels = append(labels, f.RuleID)
	} else if f.Class != "" {
		labels = append(labels, f.Class)
	}
	for _, cwe := range f.CWE {
		labels = append(labels, fmt.Sprintf("CWE-%d", cwe))
	}
	if f.RollsFound > 0 {
		labels = append(labels, string(f.Severity))
	}
	if f.RollsFound > 0 {
		labels = append(labels, "found in "+Plural(f.RollsFound, "roll"))
	}
	t.line("%s %s %s %s", paint(mark), t.Strong(cmp.Or(Place(f.File, f.Line, f.Column), "(repository)")),
		t.Faint("["+Safe(strings.Join(labels, ", "))+"]"), prose(f.Message))
	t.excerpt(f, paint)
	for i, step := range f.Trace {
		label := "     "
		if i == 0 {
			label = "path:"
		}
		t.line("  %s %s %s", label, Place(step.File, step.Line, 0), t.Faint(prose(step.Note)))
	}
	if f.Resolution != "" {
		t.line("  fix:  %s", prose(f.Resolution))
	}
	t.line("  rung: %s (%s)", Safe(f.Rung), prose(f.Reason))
	t.line("  %s\n", t.Faint("id:   "+f.ID+"  symbol: "+Safe(f.Symbol)))
}

// gaps writes one line for each cause, with the files that it touched.
func (t *text) gaps(gaps []Gap) {
	type cause struct {
		detector, reason string
		action           policy.Action
	}
	var causes []cause
	files := map[cause][]string{}
	for _, gap := range gaps {
		c := cause{gap.Detector, gap.Reason, gap.Action}
		if _, seen := files[c]; !seen {
			causes = append(causes, c)
		}
		files[c] = append(files[c], gap.File)
	}
	for _, c := range causes {
		mark := t.Caution("COVERAGE-INCOMPLETE (NOT a clean pass)")
		if c.action == policy.Block {
			mark = t.Bad("BLOCK COVERAGE-INCOMPLETE (NOT a clean pass)")
		}
		named := someOf(files[c])
		if named != "" && !strings.HasPrefix(c.reason, named) {
			named += ": "
		} else {
			named = ""
		}
		t.line("%s %s %s%s", mark, t.Faint("["+Safe(c.detector)+"]"), named, prose(c.reason))
	}
}

func (t *text) skipped(r *Report) {
	byReason := map[string][]string{}
	for _, skipped := range r.Coverage.Skipped {
		byReason[skipped.Reason] = append(byReason[skipped.Reason], skipped.File)
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		t.line("%s", t.Faint(fmt.Sprintf("left out (%s): %s", reason, someOf(byReason[reason]))))
	}
	if len(r.Coverage.NonProduction) > 0 {
		t.line("%s", t.Faint("left out of the checks for production code (non-production): "+someOf(r.Coverage.NonProduction)))
	}
}

func someOf(files []string) string {
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return file == "" })
	list := Safe(strings.Join(files[:min(len(files), maxNamed)], ", "))
	if len(files) > maxNamed {
		list += fmt.Sprintf(" and %d more", len(files)-maxNamed)
	}
	return list
}

func (t *text) summary(r *Report) {
	if r.Changed == 0 && r.Verdict != policy.VerdictBlock && len(r.Findings) == 0 {
		nothing := map[snapshot.Mode]string{snapshot.ModeStaged: "no staged files", snapshot.ModeRange: "no changed files in the range"}
		t.line("prevent: %s; nothing was checked", cmp.Or(nothing[r.Mode], "no files"))
		return
	}
	verdict := map[policy.Verdict]string{
		policy.VerdictBlock: t.Bad("blocked"), policy.VerdictIncomplete: t.Caution("allowed, but not fully checked"),
		policy.VerdictWarn: t.Caution("allowed with warnings"), policy.VerdictPass: t.Good("passed"),
	}[r.Verdict]
	var counts []string
	count := func(n int, text string) {
		if n > 0 {
			counts = append(counts, text)
		}
	}
	count(r.Count(policy.Block), Plural(r.Count(policy.Block), "blocking finding"))
	count(r.Count(policy.Warn), Plural(r.Count(policy.Warn), "warning"))
	count(r.Count(policy.Allow), Plural(r.Count(policy.Allow), "allowed finding"))
	count(len(r.Coverage.Gaps), Plural(len(r.Coverage.Gaps), "gap"))
	checked := Plural(len(r.Coverage.Scanned), "file") + " checked"
	if len(r.Coverage.Scanned) > 0 && r.Parsed+len(r.Coverage.NonProduction)+len(r.Coverage.Gaps) == 0 && len(r.Findings) == 0 {
		checked += " (no TypeScript or JavaScript)"
	}
	counts = append(counts, checked)
	count(len(r.Coverage.Skipped), fmt.Sprintf("%d left out", len(r.Coverage.Skipped)))
	t.line("prevent: %s: %s", verdict, strings.Join(counts, ", "))
}
