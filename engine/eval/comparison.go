package eval

import (
	"slices"

	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/policy"
)

// Absent stands for a finding or a gap that one side does not produce.
const Absent policy.Action = "absent"

// Comparison is the outcome of a dry run. Its JSON is that of `--format json`.
type Comparison struct {
	Version int    `json:"version"`
	Judged  string `json:"judged"`
	Before  Totals `json:"before"`
	After   Totals `json:"after"`
	// Changed are the findings whose action differs, with those that stopped blocking first.
	Changed []Changed `json:"changed"`
	// Gaps are the gaps that are treated differently.
	Gaps []ChangedGap `json:"gaps"`
	// Commits has each replayed commit, newest first; it is nil unless history was judged.
	Commits []Commit `json:"commits,omitzero"`
	// Missing are the commits whose parent a shallow clone lacks, which could not be judged.
	Missing []string `json:"missing,omitempty"`
	Notices []string `json:"notices"`

	rungs []string
}

// Totals are one policy's counts.
type Totals struct {
	Policy string `json:"policy"`
	// Verdict is the gravest one given.
	Verdict policy.Verdict `json:"verdict"`
	Block   int            `json:"block"`
	Warn    int            `json:"warn"`
	Allow   int            `json:"allow"`
	Gaps    int            `json:"gaps"`
	// Rungs counts the findings that each rung decided.
	Rungs             map[string]int `json:"rungs"`
	BlockedCommits    int            `json:"blockedCommits"`
	IncompleteCommits int            `json:"incompleteCommits"`

	actions     map[string]policy.Action
	blockedGaps int
}

// Changed is a finding with its action under each policy.
type Changed struct {
	// Finding has the later policy's ruling, unless that does not produce it.
	Finding    report.Finding `json:"finding"`
	Before     policy.Action  `json:"before"`
	After      policy.Action  `json:"after"`
	BeforeRung string         `json:"beforeRung,omitempty"`
	AfterRung  string         `json:"afterRung,omitempty"`
	Commit     string         `json:"commit,omitempty"`
}

// ChangedGap is a gap with its action under each policy.
type ChangedGap struct {
	Gap    policy.Gap    `json:"gap"`
	Before policy.Action `json:"before"`
	After  policy.Action `json:"after"`
	Commit string        `json:"commit,omitempty"`
}

// Commit is a replayed commit with its verdict under each policy.
type Commit struct {
	ID      string         `json:"commit"`
	Subject string         `json:"subject"`
	Before  policy.Verdict `json:"before"`
	After   policy.Verdict `json:"after"`
	// Blocking and Gaps are the later policy's.
	Blocking []report.Finding `json:"blocking,omitempty"`
	Gaps     []report.Gap     `json:"gaps,omitempty"`
}

// Differs reports whether the two policies treat anything differently.
func (c *Comparison) Differs() bool {
	return len(c.Changed)+len(c.Gaps) > 0 || c.Before.Verdict != c.After.Verdict ||
		slices.ContainsFunc(c.Commits, func(commit Commit) bool { return commit.Before != commit.After })
}

func (p Policies) newComparison(judged string) *Comparison {
	c := &Comparison{Version: 1, Judged: judged, Changed: []Changed{}, Gaps: []ChangedGap{}}
	c.After = c.newTotals(p.AfterName, p.After.Policy.Config.Ladder)
	c.Before = c.newTotals(p.BeforeName, p.Before.Policy.Config.Ladder)
	notices, _ := p.After.Policy.Check() // judging has returned its error
	c.Notices = append(append([]string{}, p.After.Catalog.Notices...), notices...)
	return c
}

func (c *Comparison) newTotals(name string, ladder []policy.Step) Totals {
	totals := Totals{Policy: name, Verdict: policy.VerdictPass, Rungs: map[string]int{}, actions: map[string]policy.Action{}}
	for _, step := range ladder {
		totals.Rungs[step.Rung], totals.actions[step.Rung] = 0, step.Action
		if !slices.Contains(c.rungs, step.Rung) {
			c.rungs = append(c.rungs, step.Rung)
		}
	}
	return totals
}

// add takes in the two reports on one snapshot, which is a commit's or else nil.
func (c *Comparison) add(commit *snapshot.Commit, reports [2]*report.Report) *Comparison {
	before, after := reports[0], reports[1]
	c.Before.add(before, commit != nil)
	c.After.add(after, commit != nil)
	id := ""
	if commit != nil {
		id = commit.ID
		c.Commits = append(c.Commits, Commit{
			ID: id, Subject: commit.Subject, Before: before.Verdict, After: after.Verdict, Gaps: after.Coverage.Gaps,
			Blocking: after.Findings[:after.Count(policy.Block)],
		})
	}
	noFinding := report.Finding{Ruling: policy.Ruling{Action: Absent}}
	for was, is := range pairs(before.Findings, after.Findings, noFinding, func(f report.Finding) string { return f.ID }) {
		change := Changed{Finding: is, Before: was.Action, After: is.Action, BeforeRung: was.Rung, AfterRung: is.Rung, Commit: id}
		if is.Action == Absent {
			change.Finding = was
		}
		if was.Action != is.Action {
			c.Changed = append(c.Changed, change)
		}
	}
	for was, is := range pairs(before.Coverage.Gaps, after.Coverage.Gaps, report.Gap{Action: Absent}, func(g report.Gap) string { return g.ID }) {
		change := ChangedGap{Gap: is.Gap, Before: was.Action, After: is.Action, Commit: id}
		if is.Action == Absent {
			change.Gap = was.Gap
		}
		if was.Action != is.Action {
			c.Gaps = append(c.Gaps, change)
		}
	}
	return c
}

// pairs yields each item of two lists with its counterpart, or with none.
func pairs[T any](before, after []T, none T, id func(T) string) func(func(T, T) bool) {
	return func(yield func(T, T) bool) {
		unpaired := map[string]T{}
		for _, item := range after {
			unpaired[id(item)] = item
		}
		for _, was := range before {
			is, found := unpaired[id(was)]
			if delete(unpaired, id(was)); !found {
				is = none
			}
			if !yield(was, is) {
				return
			}
		}
		for _, is := range after {
			if _, left := unpaired[id(is)]; left && !yield(none, is) {
				return
			}
		}
	}
}

func (t *Totals) add(r *report.Report, isCommit bool) {
	t.Verdict = t.Verdict.Graver(r.Verdict)
	t.Block += r.Count(policy.Block)
	t.Warn += r.Count(policy.Warn)
	t.Allow += r.Count(policy.Allow)
	t.Gaps += len(r.Coverage.Gaps)
	for _, f := range r.Findings {
		t.Rungs[f.Rung]++
	}
	for _, gap := range r.Coverage.Gaps {
		if gap.Action == policy.Block {
			t.blockedGaps++
		}
	}
	switch {
	case isCommit && r.Verdict == policy.VerdictBlock:
		t.BlockedCommits++
	case isCommit && r.Verdict == policy.VerdictIncomplete:
		t.IncompleteCommits++
	}
}

// The ways in which a finding can move, in the order in which they are shown: a loosened gate is the change to notice.
const (
	stopsBlocking = iota
	startsBlocking
	otherwise
)

func (c Changed) direction() int {
	switch policy.Block {
	case c.Before:
		return stopsBlocking
	case c.After:
		return startsBlocking
	default:
		return otherwise
	}
}

func (c *Comparison) sorted() *Comparison {
	slices.SortStableFunc(c.Changed, func(a, b Changed) int { return a.direction() - b.direction() })
	return c
}
