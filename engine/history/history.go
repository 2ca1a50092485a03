// Package history finds secrets in past commits, where they stay readable after a later commit removes them.
//
// Each version of each file is read once and searched with the rules for
// secrets. Only a version that holds one goes through the gate, so waivers and
// the policy apply as they do anywhere else, and no content is kept.
package history

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"prevent/engine"
	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/policy"
)

// Search is a look through one repository's commits under one gate.
type Search struct {
	Repo    *snapshot.Repo
	Gate    *engine.Gate
	Options engine.Options
}

// All reports the secrets in the commits of a range "A..B", or of every branch and tag for "".
func (s Search) All(ctx context.Context, spec string) (*report.Report, error) {
	found, err := s.run(ctx, spec, s.Repo.WorkTree(), snapshot.ModeHistory)
	if err != nil {
		return nil, err
	}
	r, err := s.decide(ctx, found, func(sighting) bool { return true })
	if err != nil {
		return nil, err
	}
	r.Changed, r.Parsed, r.Coverage.Scanned = len(found.paths), len(found.paths), contract.List(found.paths)
	r.Notices = append(r.Notices, "searched "+report.Plural(found.versions, "file version")+" for secrets; no other detector ran")
	return r, nil
}

// AddRemoved adds to the report of a range the secrets that its commits add and take out again.
func (s Search) AddRemoved(ctx context.Context, r *report.Report, spec string, tip *snapshot.Tree) error {
	found, err := s.run(ctx, spec, tip, snapshot.ModeRange)
	if err != nil {
		return err
	}
	removed, err := s.decide(ctx, found, func(seen sighting) bool { return !seen.History.StillThere })
	if err == nil {
		r.Join(removed)
	}
	return err
}

// sighting is a finding in one version, with a line of its secret that tells it from others.
type sighting struct {
	report.Finding

	order  int
	secret string
	// verdict is the policy's on the version, or less where another finding there is the graver.
	verdict policy.Verdict
}

// found is what a run has gathered.
type found struct {
	// under is the tree over which each version is laid, for its waivers.
	under *snapshot.Tree
	mode  snapshot.Mode
	// base is the commit at which a range starts, or ""; tip is the last.
	base, tip string
	paths     []string
	versions  int

	mu        sync.Mutex
	bySecret  map[string]sighting
	gaps      []contract.Unresolved
	detectors map[string]report.Detector
}

func (s Search) run(ctx context.Context, spec string, under *snapshot.Tree, mode snapshot.Mode) (*found, error) {
	from, to, err := s.Repo.Ends(cmp.Or(spec, ".."))
	if err != nil {
		return nil, err
	}
	f := &found{under: under, mode: mode, tip: to.ID, bySecret: map[string]sighting{}, detectors: map[string]report.Detector{}}
	revisions := []string{"--branches", "--tags", "--remotes", to.ID}
	if spec != "" {
		f.base, revisions = from.ID, []string{to.ID, "^" + from.ID}
	} else if s.Repo.IsShallow() {
		f.gap("", "this is a shallow clone, which lacks the older commits; run `git fetch --unshallow`")
	}
	versions, err := s.Repo.Versions(ctx, revisions...)
	if err != nil {
		return nil, err
	}
	versions = slices.DeleteFunc(versions, func(v snapshot.Version) bool {
		return s.Gate.Catalog.Excludes(v.Path) || mode == snapshot.ModeRange && v.IsIn(under)
	})
	// Git stores a file's versions as changes to each other, so it is quickest to read them together.
	slices.SortStableFunc(versions, func(a, b snapshot.Version) int { return cmp.Compare(a.Path, b.Path) })
	progress := s.Options.Progress
	s.Options.Progress, s.Options.Only = nil, func(d *detector.Detector) bool { return d.Secret }
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0) + 1) // one more than the cores, as each waits for git
	var done atomic.Int64
	for rest := versions; len(rest) > 0 && running.Err() == nil; {
		n := 1
		for n < len(rest) && rest[n].Path == rest[0].Path {
			n++
		}
		ofFile := rest[:n]
		f.paths, rest = append(f.paths, rest[0].Path), rest[n:]
		group.Go(func() error {
			last := trail{lines: map[string]bool{}}
			for _, version := range ofFile {
				if progress != nil {
					progress(int(done.Add(1)), len(versions))
				}
				if err := cmp.Or(running.Err(), s.judge(running, f, version, &last)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	f.versions = len(versions)
	return f, cmp.Or(group.Wait(), context.Cause(ctx))
}

func (s Search) judge(ctx context.Context, f *found, v snapshot.Version, last *trail) error {
	content, err := s.Repo.Content(v)
	file := source.NewFile(v.Path, content)
	switch {
	case file.IsBinary():
		return nil
	case err != nil:
		f.gap(v.Path, "a past version was not searched: it is "+err.Error())
		return nil
	}
	searched, parse := last.narrow(file)
	if f.base != "" || last.holds {
		searched, parse = file, true
	}
	if last.holds, err = s.Gate.Catalog.HoldsSecret(searched, parse); err != nil {
		f.gap(v.Path, "a past version was not searched in full: "+err.Error())
	} else if !last.holds {
		return nil
	}
	snap := snapshot.Files(f.under.With(map[string][]byte{v.Path: content}), []string{v.Path})
	snap.Mode, snap.Root = f.mode, s.Repo.Root
	judged, err := s.Gate.Judge(ctx, snap, s.Options)
	if err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	maps.Copy(f.detectors, judged.Detectors)
	for _, finding := range judged.Findings {
		if d := s.Gate.Catalog.Get(finding.Detector); d != nil && d.Secret {
			finding.History = &report.History{Commit: v.Commit, Date: v.Date}
			verdict := map[policy.Action]policy.Verdict{policy.Block: judged.Verdict, policy.Warn: policy.VerdictWarn, policy.Allow: policy.VerdictPass}[finding.Action]
			f.keep(sighting{finding, v.Order, secretOf(file, finding), verdict})
		}
	}
	return nil
}

// keep holds one sighting of each secret: one that is waived, or else the first of those that the policy takes most gravely.
func (f *found) keep(seen sighting) {
	rank := func(s sighting) int {
		if s.Waiver != nil && s.Action == policy.Allow {
			return -1
		}
		return slices.Index(policy.Actions, s.Action)
	}
	old, known := f.bySecret[seen.secret]
	if !known || cmp.Or(rank(seen)-rank(old), seen.order-old.order, cmp.Compare(seen.File, old.File), seen.Line-old.Line) < 0 {
		f.bySecret[seen.secret] = seen
	}
}

// secretOf returns the longest line of a finding's text.
func secretOf(file *source.File, f report.Finding) (longest string) {
	for line := f.Line; line <= max(f.Line, f.EndLine); line++ {
		text := []rune(file.LineText(line))
		if line == f.EndLine && f.EndColumn > 0 {
			text = text[:min(f.EndColumn-1, len(text))]
		}
		if line == f.Line && f.Column > 0 {
			text = text[min(f.Column-1, len(text)):]
		}
		if len(text) > utf8.RuneCountInString(longest) {
			longest = string(text)
		}
	}
	return longest
}

func (f *found) gap(file, reason string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.gaps = append(f.gaps, contract.Unresolved{File: file, Reason: reason})
}

// decide makes a report of the gaps and the wanted sightings, leaving out secrets that a range's base has already.
func (s Search) decide(ctx context.Context, f *found, wanted func(sighting) bool) (*report.Report, error) {
	secrets := slices.Sorted(maps.Keys(f.bySecret))
	remaining, err := s.Repo.Spelled(f.tip, secrets)
	var old map[string]bool
	if err == nil && f.base != "" {
		old, err = s.Repo.Spelled(f.base, secrets)
	}
	if err != nil {
		return nil, err
	}
	sightings := &report.Report{Verdict: policy.VerdictPass, Detectors: f.detectors}
	for _, secret := range secrets {
		seen := f.bySecret[secret]
		if seen.History.StillThere = remaining[secret]; !old[secret] && wanted(seen) {
			seen.Resolution = "Revoke it and issue a new one: anyone with a clone can read this commit."
			sightings.Findings = append(sightings.Findings, seen.Finding)
			sightings.Verdict = sightings.Verdict.Graver(seen.verdict)
		}
	}
	slices.SortFunc(sightings.Findings, func(a, b report.Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.ID, b.ID))
	})
	// The policy rules on the gaps as on any others.
	options, snap := s.Options, snapshot.Files(snapshot.Memory(nil), nil)
	snap.Mode, options.Results = f.mode, []contract.Result{{Detector: "history", Status: contract.StatusOK, Coverage: contract.Coverage{Unresolved: f.gaps}}}
	r, err := s.Gate.Judge(ctx, snap, options)
	if err == nil {
		r.Join(sightings)
	}
	return r, err
}
