// Package eval judges the same code under two policies and says what differs. It changes nothing.
//
// A detector that both policies define alike runs once for the two, and in a
// replay of history a file is judged again only where something that it reads has changed.
package eval

import (
	"context"
	"slices"
	"strings"

	"prevent/engine"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/policy"
)

// Policies are the two gates to compare.
type Policies struct {
	Before, After *engine.Gate
	// BeforeName and AfterName say where each comes from.
	BeforeName, AfterName string
	Options               engine.Options
}

// AtHand compares the policies on the staged change, or on the whole tree where no code is staged.
func (p Policies) AtHand(ctx context.Context, repo *snapshot.Repo) (*Comparison, error) {
	if repo.GitDir != "" {
		staged, err := repo.Staged()
		if err != nil {
			return nil, err
		}
		// An author who has staged only the policy wants it tried on the code.
		if slices.ContainsFunc(staged.Changes, func(change snapshot.Change) bool { return !strings.HasPrefix(change.Path, policy.Dir+"/") }) {
			return p.Snapshot(ctx, staged, "the staged change")
		}
	}
	return p.WholeTree(ctx, repo)
}

// WholeTree compares the policies on every file of the work tree.
func (p Policies) WholeTree(ctx context.Context, repo *snapshot.Repo) (*Comparison, error) {
	all, err := repo.All()
	if err != nil {
		return nil, err
	}
	return p.Snapshot(ctx, all, "the whole tree")
}

// Snapshot compares the policies on one snapshot; judged names it for the reader.
func (p Policies) Snapshot(ctx context.Context, snap *snapshot.Snapshot, judged string) (*Comparison, error) {
	// With the base's entries counted on both sides, removing one would show no effect.
	p.Options.IgnoreBaseRatchet = true
	reports, err := p.judge(ctx, snap)
	if err != nil {
		return nil, err
	}
	return p.newComparison(judged).add(nil, reports).sorted(), nil
}

// Saved compares the policies on evidence from a file.
func (p Policies) Saved(ctx context.Context, saved *engine.Saved, judged string) (*Comparison, error) {
	var reports [2]*report.Report
	for i, gate := range []*engine.Gate{p.Before, p.After} {
		evidence, err := gate.Recall(ctx, saved, p.Options)
		if err == nil {
			reports[i], err = gate.Decide(ctx, evidence)
		}
		if err != nil {
			return nil, err
		}
	}
	return p.newComparison(judged).add(nil, reports).sorted(), nil
}

func (p Policies) judge(ctx context.Context, snap *snapshot.Snapshot) (reports [2]*report.Report, err error) {
	options := p.Sharing()
	for i, gate := range []*engine.Gate{p.Before, p.After} {
		if reports[i], err = gate.Judge(ctx, snap, options); err != nil {
			break
		}
	}
	return reports, err
}
