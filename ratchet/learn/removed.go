package learn

import (
	"context"
	"slices"

	"prevent/engine"
	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/snapshot"
	"prevent/policy"
	"prevent/ratchet"
	"prevent/ratchet/outline"
	"prevent/ratchet/track"
)

// removal is a finding of the vulnerable side that the fix did away with, and the entry that confirms it.
type removal struct {
	finding policy.Finding
	entry   ratchet.Entry
}

// removedBy runs the gate's detectors on both sides of the files that a fix changed.
func removedBy(ctx context.Context, gate *engine.Gate, fix *snapshot.Snapshot, options engine.Options) ([]removal, error) {
	var before, after []string
	_, model := modelsOf(ctx, fix, gate.Catalog.Knowledge)
	for _, change := range fix.Changes {
		if change.Status != snapshot.Added && !outline.IsNoise(model, change.Path) {
			before = append(before, fix.BasePath(change.Path))
		}
		if change.Status != snapshot.Deleted {
			after = append(after, change.Path)
		}
	}
	// An outside program would read the work tree, which is neither side.
	options.Only = func(d *detector.Detector) bool { return d.ID != "locks" && (len(d.Exec) == 0 || d.Scope != "repo") }
	gather := func(tree *snapshot.Tree, paths []string) (*engine.Evidence, error) {
		snap := snapshot.Files(tree, paths)
		snap.Root = fix.Root
		return gate.Gather(ctx, snap, options)
	}
	vuln, err := gather(fix.Base, before)
	if err != nil {
		return nil, err
	}
	fixed, err := gather(fix.Tree, after)
	if err != nil {
		return nil, err
	}
	var removed []removal
	renames := fix.Renames()
	for _, finding := range vuln.Input.Findings {
		entry := track.Confirm(vuln.Project(), finding.Finding)
		if renamed, ok := renames[entry.File]; ok {
			entry.File = renamed
		}
		if slices.Contains(before, finding.File) && finding.Level != contract.LevelNote && finding.Band != 1 && finding.Band != 2 &&
			finding.Waiver == nil && !survives(finding, entry.File, vuln.Input.Findings, fixed.Input) &&
			!slices.ContainsFunc(removed, func(other removal) bool { return other.entry.Same(entry) }) {
			removed = append(removed, removal{finding, entry})
		}
	}
	return removed, nil
}

// survives reports whether the fixed side may still have a finding: reworded, moved, or where its detector could not look.
func survives(finding policy.Finding, file string, vuln []policy.Finding, fixed policy.Input) bool {
	if slices.ContainsFunc(fixed.Gaps, func(gap policy.Gap) bool {
		return gap.File == file || gap.File == "" && gap.Detector == finding.Detector
	}) {
		return true
	}
	balance := 0
	for _, other := range vuln {
		if other.RuleID == finding.RuleID {
			balance++
		}
	}
	for _, other := range fixed.Findings {
		if other.Symbol == finding.Symbol && other.File == file {
			return true
		}
		if other.RuleID == finding.RuleID {
			balance--
		}
	}
	return balance <= 0
}
