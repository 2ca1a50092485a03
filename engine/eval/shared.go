package eval

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"prevent/engine"
	"prevent/engine/contract"
	"prevent/engine/detector"
)

// sharedRuns remembers what detectors found in one snapshot, so that a second policy runs only those
// that it changes. The key is the files judged: the snapshot's, or a base's side of them.
type sharedRuns map[string]*detectorRun

// Sharing returns the options with which both policies are to judge one snapshot, one after the other.
func (p Policies) Sharing() engine.Options {
	p.Options.Run = sharedRuns{}.run
	return p.Options
}

type detectorRun struct {
	outcome detector.Outcome
	// fingerprints are those of the detectors that ran, by id.
	fingerprints map[string]string
}

func (s sharedRuns) run(ctx context.Context, catalog *detector.Catalog, request detector.Request) detector.Outcome {
	now, ratchet := &detectorRun{fingerprints: map[string]string{}}, request.RatchetHash()
	for _, d := range catalog.Detectors {
		if request.Only == nil || request.Only(d) {
			now.fingerprints[d.ID] = catalog.Fingerprint(d)
			if d.Builtin != "" {
				now.fingerprints[d.ID] += ratchet
			}
		}
	}
	key := fmt.Sprintf("%p %v", request.Snapshot.Tree, request.Snapshot.Changes)
	before := s[key]
	if before == nil {
		now.outcome = catalog.Run(ctx, request)
		s[key] = now
		return now.copy()
	}
	now.rerun(ctx, catalog, request, before)
	return now.outcome
}

// rerun takes from an earlier run the results of the detectors that are the same, and runs the others.
func (r *detectorRun) rerun(ctx context.Context, catalog *detector.Catalog, request detector.Request, before *detectorRun) {
	differs := func(id string) bool { return r.fingerprints[id] != before.fingerprints[id] }
	same := func(id string) bool {
		return r.fingerprints[id] != "" && !differs(id) && !slices.ContainsFunc(catalog.Get(id).YieldsTo, differs)
	}
	// A finding yields only to those of its own run.
	again := map[string]bool{}
	for id := range r.fingerprints {
		if !same(id) {
			again[id] = true
			for _, surer := range catalog.Get(id).YieldsTo {
				again[surer] = true
			}
		}
	}
	request.Only = func(d *detector.Detector) bool { return r.fingerprints[d.ID] != "" && again[d.ID] }
	if !slices.ContainsFunc(catalog.Detectors, func(d *detector.Detector) bool { return same(d.ID) }) {
		r.outcome = catalog.Run(ctx, request)
		return
	}
	r.outcome = before.copy()
	r.outcome.Results = slices.DeleteFunc(r.outcome.Results, func(r contract.Result) bool {
		return !same(r.Detector) && r.Detector != detector.Reader
	})
	if slices.ContainsFunc(catalog.Detectors, request.Only) {
		r.outcome.Results = append(r.outcome.Results, catalog.Run(ctx, request).Results...)
		slices.SortStableFunc(r.outcome.Results, func(a, b contract.Result) int { return strings.Compare(a.Detector, b.Detector) })
		r.outcome.Results = slices.CompactFunc(r.outcome.Results, func(a, b contract.Result) bool { return a.Detector == b.Detector })
	}
}

func (r *detectorRun) copy() detector.Outcome {
	outcome := r.outcome
	outcome.Results = slices.Clone(outcome.Results)
	return outcome
}
