// Package eval judges the same code under two policies and says what differs. It changes nothing.
//
// A detector that both policies define alike runs once for the two, and in a
// replay of history each version of a file is read and parsed once.
package eval

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"prevent/engine"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

// Policies are the two gates to compare.
type Policies struct {
	Before, After *engine.Gate
	// BeforeName and AfterName say where each comes from.
	BeforeName, AfterName string
	Options               engine.Options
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

// History compares the policies on past commits. progress is called from any goroutine.
func (p Policies) History(ctx context.Context, commits []snapshot.Replayed, judged string, progress func(done, total int)) (*Comparison, error) {
	// cachedFiles bounds the parsed files that commits share, and so the memory of a long replay.
	const cachedFiles = 4000
	reports := make([][2]*report.Report, len(commits))
	group, ctx := errgroup.WithContext(ctx)
	// One more than the cores, as each commit spends some of its time waiting for git.
	group.SetLimit(runtime.GOMAXPROCS(0) + 1)
	var done atomic.Int64
	for i, commit := range commits {
		if p.Options.Cache == nil || p.Options.Cache.Len() > cachedFiles {
			p.Options.Cache = &source.Cache{}
		}
		policies := p
		group.Go(func() (err error) {
			if commit.Snapshot != nil && ctx.Err() == nil {
				reports[i], err = policies.judge(ctx, commit.Snapshot)
			}
			progress(int(done.Add(1)), len(commits))
			if err == nil {
				err = context.Cause(ctx)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	comparison := p.newComparison(judged)
	comparison.Commits = []Commit{}
	for i, commit := range commits {
		if commit.Snapshot == nil {
			comparison.Missing = append(comparison.Missing, commit.Commit.ID)
		} else {
			commit.Commit.Subject = p.After.Catalog.Scrub(commit.Commit.Subject)
			comparison.add(&commit.Commit, reports[i])
		}
	}
	return comparison.sorted(), nil
}

func (p Policies) judge(ctx context.Context, snap *snapshot.Snapshot) (reports [2]*report.Report, err error) {
	p.Options.Memo = &engine.Memo{}
	for i, gate := range []*engine.Gate{p.Before, p.After} {
		if reports[i], err = gate.Judge(ctx, snap, p.Options); err != nil {
			break
		}
	}
	return reports, err
}
