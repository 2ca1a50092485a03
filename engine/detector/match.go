package detector

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/rules"
)

// maxCaptureLength is how many characters of matched code a message quotes.
const maxCaptureLength = 80

// match runs the jobs' rules on a file, all in one walk.
func (b *batch) match(file *code.Unit, jobs []*job) {
	active := make([]bool, len(b.ruleJobs))
	for i, j := range b.ruleJobs {
		active[i] = slices.Contains(jobs, j)
	}
	if !slices.Contains(active, true) || b.tryMatch(file, active) {
		return
	}
	// One rule failed, and must not cost the others their turn.
	for i, j := range b.ruleJobs {
		if active[i] {
			alone := make([]bool, len(active))
			alone[i] = true
			j.contain(file.File.Path, func() error {
				b.report(rules.NewMatcher(b.rules).Match(file.Fork().In(file.File), alone))
				return nil
			})
		}
	}
}

func (b *batch) tryMatch(file *code.Unit, active []bool) (ok bool) {
	defer func() { ok = recover() == nil }()
	b.report(b.matcher.Match(file, active))
	return true
}

func (b *batch) report(matches []rules.Match, gaps []rules.Gap) {
	for _, match := range matches {
		j := b.ruleJobs[match.Rule]
		finding := contract.Finding{
			Level:      j.Level,
			Message:    b.fill(withLabel(j.Message, match), match, j.Secret),
			Resolution: b.fill(withLabel(j.Resolution, match), match, j.Secret),
			Symbol:     b.fill(j.Symbol, match, j.Secret),
			Trace:      match.Trace,
			Confidence: match.Confidence,
			Doubts:     match.Doubts,
			Starts:     match.Starts,
		}
		if match.IsNote {
			finding.Level = contract.LevelNote
		}
		if sink := match.Sink; sink.Node != nil {
			atSink := placed(finding, sink.File, sink.Node, sink.File.Start(sink.Node), sink.Node.End())
			finding.Sink = &atSink
		}
		j.add(placed(finding, match.File, match.Node, match.Start, match.End))
	}
	for _, gap := range gaps {
		b.ruleJobs[gap.Rule].gap(gap.File, gap.Reason)
	}
}

// withLabel makes a label part of its template, so that it is never cut short and may name captures.
func withLabel(template string, match rules.Match) string {
	return strings.ReplaceAll(template, "$LABEL", cmp.Or(match.Label, "$LABEL"))
}

// fill puts the match's captures in place of $NAME in a template, each on one short line.
func (b *batch) fill(template string, match rules.Match, secret bool) string {
	template = strings.TrimSpace(template)
	if !strings.Contains(template, "$") {
		return template
	}
	var pairs []string
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(match.Captures), longestFirst) {
		if !strings.Contains(template, "$"+name) {
			continue
		}
		text := b.catalog.Scrub(match.Captures[name])
		if secret && text != "" && strings.Contains(text, match.File.Text[match.Start:match.End]) {
			text = Redacted
		}
		runes := []rune(strings.Join(strings.Fields(text), " "))
		if len(runes) > maxCaptureLength {
			runes = append(runes[:maxCaptureLength-1], '…')
		}
		pairs = append(pairs, "$$$"+name, string(runes), "$"+name, string(runes))
	}
	return strings.NewReplacer(pairs...).Replace(template)
}
