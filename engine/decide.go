package engine

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"prevent/engine/contract"
	"prevent/engine/report"
	"prevent/policy"
)

// Decide hands the evidence to the ladder, and returns the report of its answer.
func (g *Gate) Decide(ctx context.Context, e *Evidence) (*report.Report, error) {
	decision, err := g.Policy.Decide(ctx, &e.Input, e.Ratchet)
	if err != nil {
		return nil, err
	}
	notices, _ := g.Policy.Check() // Decide has returned its error
	r := &report.Report{
		Version: 1, Verdict: decision.Verdict, Findings: []report.Finding{}, Waivers: contract.List(e.added), Standing: e.standing, Routes: e.Input.Routes,
		Notices: slices.Concat(g.Catalog.Notices, notices, e.notices),
		Mode:    e.Input.Mode, Changed: len(e.Input.Changes), Parsed: e.outcome.Parsed, Detectors: map[string]report.Detector{},
	}
	for _, f := range e.Input.Findings {
		ruled := report.Finding{
			ID: f.ID, Detector: f.Detector, Finding: f.Finding, Ruling: decision.Findings[f.ID], Introduced: f.Introduced, Owners: contract.List(f.Owners),
			Waiver: f.Waiver, Excerpt: e.masks.excerpt(f.Finding), Context: e.masks.context(f.Finding),
		}
		if d := g.Catalog.Get(f.Detector); d != nil {
			ruled.Title = d.Title
		} else if f.Detector == waiverReader {
			ruled.Title = "A waiver that has no effect"
		}
		r.Findings = append(r.Findings, ruled)
	}
	r.Sort()

	r.Coverage.Gaps = []report.Gap{}
	for _, gap := range e.Input.Gaps {
		r.Coverage.Gaps = append(r.Coverage.Gaps, report.Gap{Gap: gap, Action: cmp.Or(decision.Gaps[gap.ID], policy.Warn)})
	}
	var last []string
	scanned := map[string]bool{}
	for _, id := range slices.Sorted(maps.Keys(e.Input.Detectors)) {
		result := e.Input.Detectors[id]
		// Most detectors read the same files.
		if !slices.Equal(result.Coverage.Scanned, last) {
			last = result.Coverage.Scanned
			for _, file := range last {
				scanned[file] = true
			}
		}
		r.Notices = append(r.Notices, result.Notices...)
		if d := g.Catalog.Get(id); d != nil && len(result.Findings) > 0 {
			r.Detectors[id] = report.Detector{Doc: d.Doc(), Precise: d.Precise(), Domain: d.Domain}
		}
	}
	r.Coverage.Scanned = contract.List(slices.Sorted(maps.Keys(scanned)))
	r.Coverage.Skipped = contract.List(e.outcome.Skipped)
	r.Coverage.NonProduction = contract.List(e.outcome.NonProduction)
	r.Notices = contract.List(r.Notices)
	return r, nil
}
