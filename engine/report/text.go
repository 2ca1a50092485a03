package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"prevent/engine/contract"
	"prevent/engine/snapshot"
	"prevent/policy"
)

const (
	// maxNamed is how many files a line names before it counts the rest.
	maxNamed = 5
	// maxInFull is how many findings are printed with their code. Past it, a warning takes one line.
	maxInFull = 10
)

// Text writes a report for a person.
func Text(w io.Writer, r *Report, palette Palette) error {
	t := &text{Palette: palette}
	folds := t.findings(r)
	for _, c := range r.causes() {
		t.gap(c)
	}
	for _, waiver := range r.Waivers {
		t.line("new waiver: %s", Safe(waiver.words()))
	}
	if r.Mode != snapshot.ModeStaged || r.View.Verbose {
		t.skipped(r)
	}
	for _, notice := range slices.Concat(r.Notices, folds) {
		t.line("note: %s", Safe(notice))
	}
	if slices.ContainsFunc(r.Findings, invitesWaiver) && r.Mode != snapshot.ModeEdit {
		t.line("%s", t.Faint("If a finding is wrong, run `prevent waive <id> --reason \"why it is safe\"`. To learn more, run `prevent explain <id>`."))
	}
	t.summary(r)
	_, err := io.WriteString(w, t.out.String())
	return err
}

// findings writes those that block or warn, and returns a sentence on each kind that it left out and has not yet named.
func (t *text) findings(r *Report) (folds []string) {
	findings := r.standing()
	asked := r.View.Verbose || len(r.View.Detectors) > 0
	fold := func(folded func(Finding) bool, format string) {
		if n := len(where(findings, folded)); n > 0 && !asked {
			findings, folds = slices.DeleteFunc(findings, folded), append(folds, fmt.Sprintf(format, Plural(n, "warning")))
		}
	}
	fold(r.isOld, "the code that this change touches already had %s; `prevent check --all` lists old findings")
	if r.Mode == snapshot.ModeAll && r.View.MinConfidence == "" {
		fold(func(f Finding) bool { return f.Confidence == contract.ConfidenceLow && !f.blocks() },
			"this list leaves out %s of low confidence; add `--min-confidence low` to see all")
		if len(findings) > maxInFull {
			fold(func(f Finding) bool { return f.Level == contract.LevelNote && !f.blocks() },
				"this list leaves out %s given only as advice; add `--verbose` to see all")
		}
	}
	if len(findings) > maxInFull && !asked {
		t.overview(findings, folds)
		folds = nil
	}
	for i, f := range findings {
		if i < maxInFull || asked || f.blocks() || f.History != nil {
			t.finding(f)
		} else {
			t.line("%s %s", t.heading(f), t.Faint("("+Safe(f.weight())+", id "+f.ID+")"))
		}
	}
	if hidden := r.hidden(); hidden != "" {
		folds = append(folds, hidden)
	}
	return folds
}

// weight is the one word that a short line has for how much a finding matters.
func (f Finding) weight() string {
	if f.Level == contract.LevelNote {
		return "advice"
	}
	return string(f.Severity)
}

// invitesWaiver leaves out a dependency's finding, whose resolution says what to do.
func invitesWaiver(f Finding) bool {
	return f.Rung == "error+authorized" && f.blocks() && f.Detector != "deps"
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

// mark returns the word that opens a finding, and its colour.
func (t *text) mark(f Finding) (string, func(string) string) {
	switch f.Action {
	case policy.Block:
		return "BLOCK", t.Bad
	case policy.Allow:
		return "ALLOW", t.Good
	default:
		return "WARN", t.Caution
	}
}

func (t *text) heading(f Finding) string {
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
		labels = append(labels, string(f.Severity), "found in "+Plural(f.RollsFound, "roll"))
	}
	mark, paint := t.mark(f)
	return fmt.Sprintf("%s %s %s %s", paint(mark), t.Strong(cmp.Or(Place(f.File, f.Line, f.Column), "(repository)")),
		t.Faint("["+Safe(strings.Join(labels, ", "))+"]"), Prose(f.Message))
}

func (t *text) finding(f Finding) {
	t.line("%s", t.heading(f))
	_, paint := t.mark(f)
	t.excerpt(f, paint)
	previous := ""
	for _, d := range f.details() {
		label := d.label + ":"
		if d.label == previous && d.label == "path" {
			label = ""
		}
		t.line("  %-5s %s", label, Prose(d.text))
		previous = d.label
	}
	t.line("  %s\n", t.Faint("id:   "+f.ID+"  symbol: "+Safe(f.Symbol)))
}

func (t *text) gap(c *cause) {
	mark := t.Caution(incomplete)
	if c.Blocks {
		mark = t.Bad("BLOCK " + incomplete)
	}
	t.line("%s %s %s", mark, t.Faint("["+someOf(c.Detectors)+"]"), c.words())
}

func (t *text) skipped(r *Report) {
	byReason := r.leftOut()
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		t.line("%s", t.Faint(fmt.Sprintf("left out (%s): %s", reason, someOf(byReason[reason]))))
	}
	if len(r.Coverage.NonProduction) > 0 {
		t.line("%s", t.Faint("left out of the checks for production code (non-production): "+someOf(r.Coverage.NonProduction)))
	}
}

func (t *text) summary(r *Report) {
	paint := map[policy.Verdict]func(string) string{policy.VerdictBlock: t.Bad, policy.VerdictPass: t.Good}[r.Verdict]
	if paint == nil {
		paint = t.Caution
	}
	if verdict, counts := r.outcome(); counts == "" {
		t.line("prevent: %s", verdict)
	} else {
		t.line("prevent: %s: %s", paint(verdict), counts)
	}
}
