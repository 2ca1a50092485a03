package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/ratchet"
)

// Memo remembers what detectors found in one snapshot, so that a second policy
// runs only those that it changes. The zero value is ready; it is not for concurrent use.
type Memo struct {
	project, base *source.Project
	// runs are by the files that were judged: the snapshot's, or the base's side of them.
	runs map[string]*memoRun
}

type memoRun struct {
	outcome detector.Outcome
	// fingerprints are those of the detectors that ran, by id.
	fingerprints map[string]string
}

func (m *Memo) request(snap *snapshot.Snapshot, options Options, entries []ratchet.Entry) detector.Request {
	if m == nil {
		m = &Memo{}
	}
	if m.project == nil {
		m.project = source.NewProject(snap.Tree, options.Cache)
		if snap.Base != nil {
			m.base = source.NewProject(snap.Base, options.Cache)
		}
	}
	return detector.Request{
		Snapshot: snap, Project: m.project, Base: m.base, Trigger: options.Trigger, Today: options.Today,
		NoExec: options.NoExec, Ratchet: entries, Only: options.Only, Progress: options.Progress,
	}
}

func (m *Memo) run(ctx context.Context, g *Gate, request detector.Request) detector.Outcome {
	if m == nil {
		return g.Catalog.Run(ctx, request)
	}
	now := &memoRun{fingerprints: map[string]string{}}
	for _, d := range g.Catalog.Detectors {
		if request.Only == nil || request.Only(d) {
			now.fingerprints[d.ID] = g.Catalog.Fingerprint(d)
			if d.Builtin != "" && d.Scope == "repo" {
				now.fingerprints[d.ID] += fingerprint(request.Ratchet) // the locks are in the ratchet
			}
		}
	}
	key := fmt.Sprint(request.Snapshot.Mode, request.Snapshot.Changes)
	before := m.runs[key]
	if before == nil {
		now.outcome = g.Catalog.Run(ctx, request)
		if m.runs == nil {
			m.runs = map[string]*memoRun{}
		}
		m.runs[key] = now
		return now.copy()
	}
	now.rerun(ctx, g, request, before)
	return now.outcome
}

// rerun takes from an earlier run the results of the detectors that are the same, and runs the others.
func (r *memoRun) rerun(ctx context.Context, g *Gate, request detector.Request, before *memoRun) {
	same := func(id string) bool { return r.fingerprints[id] != "" && r.fingerprints[id] == before.fingerprints[id] }
	request.Only = func(d *detector.Detector) bool { return r.fingerprints[d.ID] != "" && !same(d.ID) }
	if !slices.ContainsFunc(g.Catalog.Detectors, func(d *detector.Detector) bool { return same(d.ID) }) {
		r.outcome = g.Catalog.Run(ctx, request)
		return
	}
	r.outcome = before.copy()
	r.outcome.Results = slices.DeleteFunc(r.outcome.Results, func(r contract.Result) bool {
		return !same(r.Detector) && r.Detector != detector.Reader
	})
	if slices.ContainsFunc(g.Catalog.Detectors, request.Only) {
		r.outcome.Results = append(r.outcome.Results, g.Catalog.Run(ctx, request).Results...)
		slices.SortStableFunc(r.outcome.Results, func(a, b contract.Result) int { return strings.Compare(a.Detector, b.Detector) })
		r.outcome.Results = slices.CompactFunc(r.outcome.Results, func(a, b contract.Result) bool { return a.Detector == b.Detector })
	}
}

func (r *memoRun) copy() detector.Outcome {
	outcome := r.outcome
	outcome.Results = slices.Clone(outcome.Results)
	return outcome
}

func fingerprint(entries []ratchet.Entry) string {
	var parts []string
	for _, entry := range entries {
		parts = append(parts, entry.File, entry.Symbol, string(entry.Lock))
	}
	return source.Hash(parts...)
}
