package rules

import (
	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/engine/source"
	"prevent/rules/flow"
	"prevent/rules/pattern"
)

// Match is one place where a rule holds.
type Match struct {
	// Rule is an index into the matcher's rules.
	Rule int
	// File is the one matched, or the one that holds a flow's sink.
	File *source.File
	// Node is nil for a match of text.
	Node       *tsgo.Node
	Start, End int
	// Captures holds the text of each metavariable and named group, by its name without `$`.
	Captures map[string]string
	Trace    []contract.Step
	Starts   []contract.Start
	// Sink is the value at a flow's sink, where the match stands elsewhere.
	Sink code.Ref
	// Label is the rule's own words for what matched, and no scanned text.
	Label string
	// IsNote lowers the finding to a note.
	IsNote bool
	// Confidence is empty where nothing casts doubt.
	Confidence contract.Confidence
	Doubts     []contract.Doubt
}

// Gap is a file that a rule could not judge in full.
type Gap = flow.Gap

// Matcher runs a list of rules on files. It is safe for concurrent use.
type Matcher struct {
	rules []*Rule
	flows *flow.Engine
}

// NewMatcher returns a matcher for some rules.
func NewMatcher(rules []*Rule) *Matcher {
	flows := make([]*flow.Rule, len(rules))
	for i, rule := range rules {
		flows[i] = rule.flow
	}
	return &Matcher{rules: rules, flows: flow.NewEngine(flows)}
}

// Match runs the active rules on a file, the patterns in one walk and the flows in another.
func (m *Matcher) Match(unit *code.Unit, active []bool) ([]Match, []Gap) {
	file := unit.File
	found := &results{file: file, seen: map[place]bool{}}
	patterns, anyFlow := make([]*pattern.Pattern, len(m.rules)), false
	for i, rule := range m.rules {
		switch {
		case !active[i]:
		case rule.IsFlow():
			anyFlow = true
		default:
			patterns[i] = rule.pattern
		}
	}
	found.addPatterns(pattern.Find(unit, patterns))
	if anyFlow {
		found.addFlows(m.flows.Match(unit, active))
	}
	return found.matches, found.gaps
}

// Prepare reads the flow rules now, which Match would do while every core but one waits.
func (m *Matcher) Prepare() { m.flows.Prepare() }

type place struct{ rule, start, end int }

// results gathers the matches in one file, each place once.
type results struct {
	file    *source.File
	seen    map[place]bool
	matches []Match
	gaps    []Gap
}

func (r *results) addPatterns(all []pattern.Found) {
	for rule, found := range all {
		for _, match := range found.Matches {
			r.add(rule, match)
		}
		if found.Err != nil {
			r.gaps = append(r.gaps, Gap{Rule: rule, File: r.file.Path, Reason: found.Err.Error()})
		}
	}
}

func (r *results) addFlows(flows []flow.Match, gaps []Gap) {
	for _, found := range flows {
		r.matches = append(r.matches, Match{
			Rule: found.Rule, File: found.File, Node: found.Node, Start: found.File.Start(found.Marked), End: found.Marked.End(), Sink: found.Sink,
			Captures: found.Captures, Trace: found.Trace, Starts: []contract.Start{found.Start}, Confidence: confidenceOf(found), Doubts: found.Doubts, IsNote: found.IsNote,
		})
	}
	r.gaps = append(r.gaps, gaps...)
}

func (r *results) add(rule int, found *pattern.Match) {
	start, end := found.Span(r.file)
	if r.seen[place{rule, start, end}] {
		return
	}
	r.seen[place{rule, start, end}] = true
	captures := make(map[string]string, len(found.Captures))
	for _, capture := range found.Captures {
		captures[capture.Name] = capture.Text(r.file)
	}
	match := Match{Rule: rule, File: r.file, Node: found.Node, Start: start, End: end, Captures: captures, Label: found.Label, IsNote: found.IsNote}
	for _, reason := range found.Doubts {
		match.Doubts = append(match.Doubts, contract.Doubt{Reason: reason, File: r.file.Path, Line: r.file.Line(start)})
	}
	r.matches = append(r.matches, match)
}

func confidenceOf(found flow.Match) contract.Confidence {
	switch {
	case found.Unproven:
		return contract.ConfidenceLow
	case found.Weak:
		return contract.ConfidenceMedium
	}
	return ""
}
