package report

import (
	"cmp"
	"slices"

	"prevent/engine/contract"
	"prevent/engine/snapshot"
	"prevent/policy"
)

// View narrows or widens what is printed. It changes no verdict, and JSON ignores it.
type View struct {
	// Detectors, if there are any, are the only ones whose findings are printed.
	Detectors     []string
	MinSeverity   contract.Severity
	MinConfidence contract.Confidence
	// Verbose prints in full what text would fold into one line.
	Verbose bool
}

func (v View) shows(f Finding) bool {
	return (len(v.Detectors) == 0 || slices.Contains(v.Detectors, f.Detector)) &&
		severityRank(f.Severity) >= severityRank(v.MinSeverity) && confidenceRank(f.Confidence) >= confidenceRank(v.MinConfidence)
}

func severityRank(s contract.Severity) int     { return slices.Index(contract.Severities, s) }
func confidenceRank(c contract.Confidence) int { return slices.Index(contract.Confidences, c) }

// inView returns the findings that the view shows, worst first.
func (r *Report) inView() []Finding {
	findings := where(r.Findings, r.View.shows)
	slices.SortStableFunc(findings, func(a, b Finding) int {
		byAction := slices.Index(policy.Actions, a.Action) - slices.Index(policy.Actions, b.Action)
		if a.RollsFound+b.RollsFound > 0 { // a model's findings come ranked, and before the rest
			return cmp.Or(byAction, min(b.RollsFound, 1)-min(a.RollsFound, 1))
		}
		return cmp.Or(byAction, a.weakness()-b.weakness(),
			severityRank(b.Severity)-severityRank(a.Severity), confidenceRank(b.Confidence)-confidenceRank(a.Confidence))
	})
	return findings
}

// weakness puts advice and guesses after all that has evidence, however grave they would be.
func (f Finding) weakness() int {
	switch {
	case f.Confidence == contract.ConfidenceLow:
		return 2
	case f.Level == contract.LevelNote:
		return 1
	}
	return 0
}

// standing returns the findings in view that block or warn, worst first.
func (r *Report) standing() []Finding {
	return slices.DeleteFunc(r.inView(), func(f Finding) bool { return f.Action == policy.Allow })
}

// hidden says how many findings that block or warn are out of view, or returns "".
func (r *Report) hidden() string {
	out := where(r.Findings, func(f Finding) bool { return f.Action != policy.Allow && !r.View.shows(f) })
	if len(out) == 0 {
		return ""
	}
	text := "the filters hide " + Plural(len(out), "finding")
	if blocking := len(where(out, Finding.blocks)); blocking > 0 {
		text += ", among them " + Plural(blocking, "blocking one")
	}
	return text
}

func (f Finding) blocks() bool { return f.Action == policy.Block }

// judgesChange reports whether the subject is a commit or a branch, and not files as they are.
func (r *Report) judgesChange() bool {
	return r.Mode == snapshot.ModeStaged || r.Mode == snapshot.ModeRange
}

// isOld reports whether a finding is a warning that the judged change did not cause.
func (r *Report) isOld(f Finding) bool {
	return r.judgesChange() && !f.Introduced && f.Action == policy.Warn
}

// cause is one reason for gaps, with all that it touched.
type cause struct {
	Reason    string   `json:"reason"`
	Blocks    bool     `json:"blocks"`
	Detectors []string `json:"detectors"`
	Files     []string `json:"files"`
}

// causes gathers the gaps by their reason.
func (r *Report) causes() []*cause {
	type key struct {
		reason string
		action policy.Action
	}
	causes, known := []*cause{}, map[key]*cause{}
	for _, gap := range r.Coverage.Gaps {
		k := key{gap.Reason, gap.Action}
		if known[k] == nil {
			known[k] = &cause{Reason: gap.Reason, Blocks: gap.Action == policy.Block, Files: []string{}}
			causes = append(causes, known[k])
		}
		c := known[k]
		if !slices.Contains(c.Detectors, gap.Detector) {
			c.Detectors = append(c.Detectors, gap.Detector)
		}
		if gap.File != "" {
			c.Files = append(c.Files, gap.File)
		}
	}
	for _, c := range causes {
		slices.Sort(c.Files)
		c.Files = slices.Compact(c.Files)
	}
	return causes
}

func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
