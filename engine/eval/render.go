package eval

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"prevent/engine/report"
	"prevent/policy"
)

// maxListed is how many items a section lists; JSON has them all.
const maxListed = 100

// outline puts the comparison in words, ready for any format.
func (c *Comparison) outline() report.Outline {
	o := report.Outline{
		Heading:  fmt.Sprintf("Policy of %s against that of %s, on %s", c.After.Policy, c.Before.Policy, c.Judged),
		Headline: c.headline(), Table: c.table(), Notes: c.Notices,
	}
	sections := []report.Section{{Title: "Stops blocking"}, {Title: "Starts blocking"}, {Title: "Other findings that move"}, {Title: "Gaps treated differently"}}
	for _, change := range c.Changed {
		moved := describe(change.Finding)
		moved.Label = short(change.Commit) + side(change.Before, change.BeforeRung) + " -> " + side(change.After, change.AfterRung)
		sections[change.direction()].Items = append(sections[change.direction()].Items, moved)
	}
	for _, change := range c.Gaps {
		moved := describeGap(change.Gap)
		moved.Label = short(change.Commit) + string(change.Before) + " -> " + string(change.After)
		sections[len(sections)-1].Items = append(sections[len(sections)-1].Items, moved)
	}
	through, blocked := c.commitSections()
	o.Sections = slices.DeleteFunc(slices.Concat([]report.Section{through, sections[0], blocked}, sections[1:]), func(s report.Section) bool { return len(s.Items) == 0 })
	if len(c.Missing) > 0 {
		o.Notes = append(o.Notes, fmt.Sprintf("%s could not be judged (%s): this shallow clone lacks the parent; run `git fetch --unshallow`",
			report.Plural(len(c.Missing), "commit"), strings.TrimSpace(short(c.Missing[0]))))
	}
	return o
}

func (c *Comparison) headline() string {
	if c.Commits != nil {
		change := "as many as"
		if more := c.After.BlockedCommits - c.Before.BlockedCommits; more > 0 {
			change = fmt.Sprintf("%d more than", more)
		} else if more < 0 {
			change = fmt.Sprintf("%d fewer than", -more)
		}
		commits := "the " + report.Plural(len(c.Commits), "commit")
		if strings.HasPrefix(c.Judged, "the last") {
			commits = "the last " + report.Plural(len(c.Commits), "commit")
		}
		return fmt.Sprintf("This would have blocked %d of %s, %s with the present policy.", c.After.BlockedCommits, commits, change)
	}
	if !c.Differs() {
		return fmt.Sprintf("No difference: the verdict is %s under both.", c.After.Verdict)
	}
	verdict := fmt.Sprintf("The verdict goes from %s to %s", c.Before.Verdict, c.After.Verdict)
	if c.Before.Verdict == c.After.Verdict {
		verdict = "The verdict stays " + string(c.After.Verdict)
	}
	return fmt.Sprintf("%s; %s and %s moved.", verdict, report.Plural(len(c.Changed), "finding"), report.Plural(len(c.Gaps), "gap"))
}

func (c *Comparison) table() [][]string {
	table := [][]string{{"rung", "before", "after"}}
	cell := func(t Totals, rung string) string {
		if action, ok := t.actions[rung]; ok {
			return fmt.Sprintf("%d %s", t.Rungs[rung], action)
		}
		return "-"
	}
	for _, rung := range c.rungs {
		table = append(table, []string{rung, cell(c.Before, rung), cell(c.After, rung)})
	}
	gaps := func(t Totals) string {
		if t.blockedGaps > 0 {
			return fmt.Sprintf("%d, %d block", t.Gaps, t.blockedGaps)
		}
		return strconv.Itoa(t.Gaps)
	}
	return append(table, []string{"coverage-incomplete", gaps(c.Before), gaps(c.After)})
}

func (c *Comparison) commitSections() (through, blocked report.Section) {
	through.Title, blocked.Title = "Commits that would now go through", "Commits that would be blocked"
	for _, commit := range c.Commits {
		entry := report.Item{Label: short(commit.ID) + string(commit.Before) + " -> " + string(commit.After), Text: commit.Subject}
		if commit.After != policy.VerdictBlock {
			if commit.Before == policy.VerdictBlock {
				through.Items = append(through.Items, entry)
			}
			continue
		}
		for _, f := range commit.Blocking {
			why := describe(f)
			why.Label = f.Rung
			entry.Details = append(entry.Details, why)
		}
		for _, gap := range commit.Gaps {
			if why := describeGap(gap.Gap); gap.Action == policy.Block {
				why.Label = "coverage-incomplete"
				entry.Details = append(entry.Details, why)
			}
		}
		blocked.Items = append(blocked.Items, entry)
	}
	return through, blocked
}

func describe(f report.Finding) report.Item {
	return report.Item{Text: fmt.Sprintf("%s [%s] %s", report.Place(f.File, f.Line, 0), f.Detector, f.Message)}
}

func describeGap(gap policy.Gap) report.Item {
	return report.Item{Text: strings.TrimSpace(fmt.Sprintf("%s [%s] %s", gap.File, gap.Detector, gap.Reason))}
}

func side(action policy.Action, rung string) string {
	if rung == "" || rung == string(action) {
		return string(action)
	}
	return fmt.Sprintf("%s (%s)", action, rung)
}

func short(commit string) string {
	if commit == "" {
		return ""
	}
	return commit[:10] + " "
}

// listed cuts a list at a limit, with an item that counts the rest.
func listed(items []report.Item, limit int) []report.Item {
	if len(items) <= limit {
		return items
	}
	return append(items[:limit:limit], report.Item{Label: fmt.Sprintf("and %d more", len(items)-limit), Text: "--format json lists them all"})
}
