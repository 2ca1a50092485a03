package eval

import (
	"context"
	"errors"
	"runtime"
	"strconv"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

// History compares the policies on each of the last commits.
func (p Policies) History(ctx context.Context, repo *snapshot.Repo, count int, progress func(done, total int)) (*Comparison, error) {
	if count < 1 {
		return nil, errors.New("--history takes a number of commits, from 1")
	}
	head, err := repo.Commit("HEAD")
	if err != nil {
		return nil, err
	}
	return p.replay(ctx, repo, []string{"--max-count", strconv.Itoa(count), head.ID}, "the last "+report.Plural(count, "commit"), progress)
}

// Range compares the policies on each commit of "A..B".
func (p Policies) Range(ctx context.Context, repo *snapshot.Repo, spec string, progress func(done, total int)) (*Comparison, error) {
	from, to, err := repo.Ends(spec)
	if err != nil {
		return nil, err
	}
	return p.replay(ctx, repo, []string{to.ID, "^" + from.ID}, "the commits of "+spec, progress)
}

// replay compares the policies on the commits that `git rev-list` selects. progress is called from any goroutine.
func (p Policies) replay(ctx context.Context, repo *snapshot.Repo, selection []string, judged string, progress func(done, total int)) (*Comparison, error) {
	commits, err := repo.Replay(selection...)
	if err != nil {
		return nil, err
	}
	// cachedFiles bounds the parsed files that commits share, and so the memory of a long replay.
	const cachedFiles = 4000
	reports := make([][2]*report.Report, len(commits))
	group, ctx := errgroup.WithContext(ctx)
	// One more than the cores, as each commit spends some of its time waiting for git.
	group.SetLimit(runtime.GOMAXPROCS(0) + 1)
	var done atomic.Int64
	p.Options.Cache = &source.Cache{Answers: &source.Answers{}}
	for i, commit := range commits {
		p.Options.Cache.Trim(cachedFiles)
		group.Go(func() (err error) {
			if commit.Snapshot != nil && ctx.Err() == nil {
				reports[i], err = p.judge(ctx, commit.Snapshot)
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
