package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"time"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/policy"
	"prevent/ratchet"
	"prevent/ratchet/track"
)

// ratchetReader is the id under which a ratchet file that cannot be read in the base is reported.
const ratchetReader = "ratchet"

// Evidence is all that is known of a snapshot before the policy speaks.
type Evidence struct {
	Input policy.Input
	// Ratchet is the policy's data.ratchet.
	Ratchet []policy.Confirmed

	request detector.Request
	outcome detector.Outcome
	// added are the waivers that the change adds.
	added []report.Waiver
	masks masks
	// comparedWithBase is set once the findings know whether they are introduced.
	comparedWithBase bool
}

// Project returns the judged tree's files.
func (e *Evidence) Project() *source.Project { return e.request.Project }

// Gather runs the detectors on a snapshot and builds the policy's input.
func (g *Gate) Gather(ctx context.Context, snap *snapshot.Snapshot, options Options) (*Evidence, error) {
	options = options.withDefaults()
	entries, baseFault := g.ratchetFor(snap, options)
	e := &Evidence{request: options.Memo.request(snap, options, entries)}
	e.masks.catalog, e.masks.project = g.Catalog, e.Project()
	if options.Results == nil {
		e.outcome = options.Memo.run(ctx, g, e.request)
	}
	for _, result := range options.Results {
		e.outcome.Results = append(e.outcome.Results, detector.Adopt(result, e.Project()))
	}
	if baseFault != nil {
		e.outcome.Results = append(e.outcome.Results, gapResult(ratchetReader, ratchet.Path, "the base's entries do not count: "+baseFault.Error()))
	}
	e.Input = policy.Input{
		Version: 1, Detectors: map[string]policy.Detector{}, Findings: []policy.Finding{}, Gaps: []policy.Gap{},
		Changes: contract.List(snap.Changes), Trigger: options.Trigger, Mode: snap.Mode, Today: options.Today.Format(time.DateOnly),
	}
	for _, result := range e.outcome.Results {
		e.add(g.describe(ctx, result, snap.Root, options))
	}
	if g.needsIntroduced(snap, options) {
		g.markIntroduced(ctx, e, options)
		e.comparedWithBase = true
	}
	if faults := g.applyWaivers(e); len(faults.Findings) > 0 {
		e.add(g.describe(ctx, detector.Adopt(faults, e.Project()), snap.Root, options))
	}
	e.Ratchet = confirmed(entries, e, options.Complete || g.Policy.Mentions("data.ratchet"))
	return e, context.Cause(ctx)
}

// ratchetFor joins the policy's entries with the base's, so that one commit cannot drop an entry and bring its bug back.
func (g *Gate) ratchetFor(snap *snapshot.Snapshot, options Options) (entries []ratchet.Entry, baseFault error) {
	if snap.Base == nil || options.IgnoreBaseRatchet || snap.Base.Holds(ratchet.Path, g.ratchetBytes) && g.ratchetBytes != nil {
		return g.Ratchet, nil
	}
	data, err := snap.Base.ReadFile(ratchet.Path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && bytes.Equal(data, g.ratchetBytes) {
		return g.Ratchet, nil
	}
	var base []ratchet.Entry
	if err == nil {
		base, err = ratchet.Parse(ratchet.Path, data)
	}
	return ratchet.Join(g.Ratchet, base), err
}

// confirmed returns the entries that hold for a finding, pointed at where it is now, and if all is set the others too.
func confirmed(entries []ratchet.Entry, e *Evidence, all bool) []policy.Confirmed {
	findings := make([]contract.Finding, len(e.Input.Findings))
	for i, finding := range e.Input.Findings {
		findings[i] = finding.Finding
	}
	snap := e.request.Snapshot
	held := track.InForce(entries, snap, e.Project(), findings)
	if all {
		held = ratchet.Join(held, entries)
	}
	files := map[string]bool{}
	for _, finding := range findings {
		files[finding.File] = true
	}
	list := make([]policy.Confirmed, len(held))
	for i, entry := range held {
		list[i] = policy.Confirmed{Entry: entry, Exact: files[entry.File] || snap.Tree.IsFile(entry.File)}
	}
	return list
}

func gapResult(id, file, reason string) contract.Result {
	result := contract.Result{Detector: id, Coverage: contract.Coverage{Unresolved: []contract.Unresolved{{File: file, Reason: reason}}}}
	result.Settle()
	return result
}

// describe adds a detector's manifest to its result, and proves it if that can matter.
func (g *Gate) describe(ctx context.Context, result contract.Result, root string, options Options) policy.Detector {
	d := g.Catalog.Get(result.Detector)
	if d == nil {
		manifest := policy.Manifest{
			ID: result.Detector, Band: 3, Level: contract.LevelWarning, Precision: "imprecise",
			CWE: []int{}, Triggers: []string{}, ScopeGlobs: []string{}, TriggerGlobs: []string{},
		}
		return policy.Detector{Result: result, Manifest: manifest, NotAdmitted: "it has no manifest here"}
	}
	described := policy.Detector{Result: result, Admitted: d.Origin.Shipped, Manifest: policy.Manifest{
		ID: d.ID, Domain: d.Domain, Class: d.Class, CWE: contract.List(d.CWE), Band: d.Band, Level: d.Level, Precision: d.Precision,
		Triggers: contract.List(d.Triggers), Scope: d.Scope, ScopeGlobs: contract.List(d.ScopeGlobs), TriggerGlobs: contract.List(d.TriggerGlobs),
		NeedsContext: d.NeedsContext, Kind: d.Kind(), Shipped: d.Origin.Shipped,
	}}
	if len(result.Findings) > 0 || options.Complete || g.Policy.Mentions("admitted") {
		described.Admitted, described.NotAdmitted = g.Catalog.Admitted(ctx, d, options.Trial(root))
	}
	return described
}

// add puts a detector's result into the input, with an id for each finding and gap and with no secret in any text.
func (e *Evidence) add(d policy.Detector) {
	d.Result = e.masks.scrubResult(d.Result)
	d.NotAdmitted = e.masks.scrub("", d.NotAdmitted)
	e.Input.Detectors[d.Detector] = d
	seen := map[string]int{}
	for _, f := range d.Findings {
		identity := source.Hash(d.Detector, f.RuleID, f.File, f.Function, f.Code, f.Operands)
		id := source.Hash(identity, strconv.Itoa(seen[identity]))
		seen[identity]++
		e.Input.Findings = append(e.Input.Findings, policy.Finding{ID: id, Detector: d.Detector, Finding: f, Introduced: true})
	}
	for _, gap := range d.Coverage.Unresolved {
		id := source.Hash(d.Detector, gap.File, gap.Reason)
		e.Input.Gaps = append(e.Input.Gaps, policy.Gap{ID: id, Detector: d.Detector, File: gap.File, Reason: gap.Reason})
	}
	slices.SortStableFunc(e.Input.Findings, func(a, b policy.Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
}
