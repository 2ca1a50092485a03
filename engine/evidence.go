package engine

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/policy"
	"prevent/ratchet"
	"prevent/ratchet/track"
)

// Evidence is all that is known of a snapshot before the policy speaks.
type Evidence struct {
	Input policy.Input
	// Ratchet is the policy's data.ratchet.
	Ratchet []policy.Confirmed

	request detector.Request
	outcome detector.Outcome
	// added are the waivers that the change adds, and standing all that are in view.
	added    []report.Waiver
	standing []report.StandingWaiver
	notices  []string
	masks    masks
	matcher  *track.Matcher
	// comparedWithBase is set once the findings know whether they are introduced.
	comparedWithBase bool
	earlier          earlier
}

// Project returns the judged tree's files.
func (e *Evidence) Project() *source.Project { return e.request.Project }

// newEvidence returns the evidence on a snapshot before any detector has run.
func (g *Gate) newEvidence(snap *snapshot.Snapshot, entries []ratchet.Entry, options Options) *Evidence {
	e := &Evidence{request: detector.Request{
		Snapshot: snap, Project: source.NewProject(snap.Tree, options.Cache), Trigger: options.Trigger, Today: options.Today,
		NoExec: options.NoExec, Ratchet: entries, Only: options.Only, Progress: options.Progress, Memory: options.StateDir,
	}}
	if options.Complete || options.Routes || g.Policy.Reads("input.routes") {
		e.request.WantsRoutes, e.request.Detail = true, code.Detail{FullNames: true, Sinks: true}
	}
	if snap.Base != nil {
		e.request.Base = source.NewProject(snap.Base, options.Cache)
	}
	e.masks = newMasks(g.Catalog, e.Project())
	e.Input = policy.Input{
		Version: 1, Detectors: map[string]policy.Detector{}, Findings: []policy.Finding{}, Gaps: []policy.Gap{},
		Changes: contract.List(snap.Changes), Trigger: options.Trigger, Mode: snap.Mode, Today: options.Today.Format(time.DateOnly),
	}
	return e
}

// detect runs the detectors, or takes the results that the options give in their place.
func (g *Gate) detect(ctx context.Context, e *Evidence, options Options) {
	if options.Results == nil {
		e.outcome = options.run(ctx, g.Catalog, e.request)
	}
	e.Input.Routes = contract.List(e.outcome.Routes)
	for _, result := range options.Results {
		e.outcome.Results = append(e.outcome.Results, detector.Adopt(result, e.Project()))
	}
	for _, result := range e.outcome.Results {
		for _, f := range result.Findings {
			e.masks.learn(f.File)
		}
	}
	for _, result := range e.outcome.Results {
		e.add(g.describe(ctx, result, e.request.Snapshot.Root, options))
	}
}

// addOwn adds a result that the gate itself made, if it says anything.
func (g *Gate) addOwn(ctx context.Context, e *Evidence, result contract.Result) {
	if len(result.Findings)+len(result.Coverage.Unresolved)+len(result.Notices) > 0 {
		e.add(g.describe(ctx, detector.Adopt(result, e.Project()), "", Options{}))
	}
}

func gapResult(id, file, reason string) contract.Result {
	return contract.Result{Detector: id, Coverage: contract.Coverage{Unresolved: []contract.Unresolved{{File: file, Reason: reason}}}}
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
	if len(result.Findings) > 0 || options.Complete || g.Policy.Reads("input.detectors") {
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
		e.Input.Gaps = append(e.Input.Gaps, gapOf(d.Detector, gap))
	}
	slices.SortStableFunc(e.Input.Findings, func(a, b policy.Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
}

func gapOf(detector string, gap contract.Unresolved) policy.Gap {
	return policy.Gap{ID: source.Hash(detector, gap.File, gap.Reason), Detector: detector, File: gap.File, Reason: gap.Reason}
}
