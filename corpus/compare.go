package corpus

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"prevent/corpus/pinned"
	"prevent/engine"
	"prevent/engine/eval"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/policy"
)

// A KnownBug is a cell with what each of two policies does about its bug.
type KnownBug struct {
	Cell pinned.Cell `json:"cell"`
	// Before and After are the gravest action on a hit, or "absent" where there is none.
	Before policy.Action `json:"before,omitempty"`
	After  policy.Action `json:"after,omitempty"`
	// NotRun says why the cell could not be judged.
	NotRun string `json:"notRun,omitempty"`
}

// byGravity orders the actions from the loosest. A bug that is allowed and one
// that is not reported both get through in silence.
var byGravity = []policy.Action{eval.Absent, policy.Allow, policy.Warn, policy.Block}

func gravity(action policy.Action) int { return max(1, slices.Index(byGravity, action)) }

// Compare judges a cell's vulnerable tree under both policies. root is the work
// tree in which outside detectors run.
func (l Locator) Compare(ctx context.Context, cell pinned.Cell, policies eval.Policies, root string) (KnownBug, error) {
	bug := KnownBug{Cell: cell}
	sides, err := l.Open(ctx, cell)
	if err != nil {
		bug.NotRun = err.Error()
		return bug, ctx.Err()
	}
	defer sides.Close()
	paths, err := sides.Change.Base.Paths()
	if err != nil {
		return bug, fmt.Errorf("%s: %w", cell.ID, err)
	}
	snap, options := snapshot.Files(sides.Change.Base, paths), policies.Sharing()
	var actions [2]policy.Action
	for i, gate := range []*engine.Gate{policies.Before, policies.After} {
		judgement, err := JudgeWith(gate, root, options)(ctx, snap)
		if err != nil {
			return bug, fmt.Errorf("%s: %w", cell.ID, err)
		}
		actions[i] = gravestOnHit(cell, judgement)
	}
	bug.Before, bug.After = actions[0], actions[1]
	return bug, nil
}

// gravestOnHit also counts a finding of the cell's class that names no weakness,
// since that is how a lock stops the bug.
func gravestOnHit(cell pinned.Cell, judgement Judgement) policy.Action {
	gravest := eval.Absent
	for _, f := range judgement.Findings {
		hits := isHit(cell, f) || f.Class == cell.Class && len(f.CWE) == 0 && isAtLabel(cell, f.Finding)
		if hits && slices.Index(byGravity, f.Action) > slices.Index(byGravity, gravest) {
			gravest = f.Action
		}
	}
	return gravest
}

// A Comparison is what a policy change does to the known bugs.
type Comparison struct {
	Version int    `json:"version"`
	Before  string `json:"before"`
	After   string `json:"after"`
	// LetThrough are the bugs that the later policy treats more loosely, and Tightened more strictly.
	LetThrough []KnownBug `json:"letThrough"`
	Tightened  []KnownBug `json:"tightened"`
	Same       []KnownBug `json:"same"`
	NotRun     []KnownBug `json:"notRun"`
}

// NewComparison sorts the bugs by how they move.
func NewComparison(bugs []KnownBug, policies eval.Policies) *Comparison {
	none := []KnownBug{}
	c := &Comparison{Version: 1, Before: policies.BeforeName, After: policies.AfterName, LetThrough: none, Tightened: none, Same: none, NotRun: none}
	for _, bug := range bugs {
		switch move := gravity(bug.After) - gravity(bug.Before); {
		case bug.NotRun != "":
			c.NotRun = append(c.NotRun, bug)
		case move < 0:
			c.LetThrough = append(c.LetThrough, bug)
		case move > 0:
			c.Tightened = append(c.Tightened, bug)
		default:
			c.Same = append(c.Same, bug)
		}
	}
	return c
}

// Judged counts the bugs that could be judged.
func (c *Comparison) Judged() int { return len(c.LetThrough) + len(c.Tightened) + len(c.Same) }

// Differs reports whether the policies treat a known bug differently.
func (c *Comparison) Differs() bool { return len(c.LetThrough)+len(c.Tightened) > 0 }

func (c *Comparison) headline() string {
	return fmt.Sprintf("Of %s, %d would be let through or no longer blocked, and %d held more strictly.",
		report.Plural(c.Judged(), "known bug"), len(c.LetThrough), len(c.Tightened))
}

// Text returns the comparison as a person reads it.
func (c *Comparison) Text() string { return c.headline() + "\n\n" + c.details() }

// Markdown returns the comparison for a pull request. The details are an
// indented code block, in which a cell's text stays text.
func (c *Comparison) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "### %s\n\n", c.headline())
	for line := range strings.Lines(c.details()) {
		out.WriteString("    " + line)
	}
	return out.String()
}

func (c *Comparison) details() string {
	var out strings.Builder
	fmt.Fprintf(&out, "Policy of %s against that of %s, on the corpus\n", report.Safe(c.After), report.Safe(c.Before))
	moved := func(bug KnownBug) string {
		return fmt.Sprintf("%s -> %s  %s: %s", bug.Before, bug.After, describe(bug.Cell), bug.Cell.Why)
	}
	section(&out, "Let through", c.LetThrough, moved)
	section(&out, "Held more strictly", c.Tightened, moved)
	section(&out, notRunHeading, c.NotRun, func(bug KnownBug) string { return bug.Cell.ID + ": " + bug.NotRun })
	return out.String()
}
