package detector

import (
	"cmp"
	"context"
	"slices"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/engine/snapshot"
	"prevent/engine/waiver"
)

// seesOtherFiles holds for a detector whose findings in one file can rest on the code of another.
func (d *Detector) seesOtherFiles() bool {
	return d.Broken == nil && d.Scope == scopePerFile && (d.readsSyntax() || d.NeedsContext == contextDeps || d.program != nil)
}

// checkAffected judges the unchanged files that a change bears on, each as `--all` would. It returns nil if there are none.
func (c *Catalog) checkAffected(ctx context.Context, request Request, detectors []*Detector) *run {
	detectors = slices.DeleteFunc(slices.Clone(detectors), func(d *Detector) bool { return !d.seesOtherFiles() })
	if len(detectors) == 0 {
		return nil
	}
	var paths []string
	search := &job{Detector: &Detector{}}
	search.contain("", func() (err error) {
		paths, err = code.Affected(ctx, code.Change{Snapshot: request.Snapshot, Now: request.Project, Before: request.Base, Knowledge: c.Knowledge, Directive: waiver.Mark})
		return err
	})
	if len(paths) == 0 && search.result.Status == "" {
		return nil
	}
	snap := snapshot.Files(request.Snapshot.Tree, paths)
	snap.Mode, snap.Root = snapshot.ModeAll, request.Snapshot.Root
	cause := request
	request.Snapshot, request.Base, request.Progress, request.cause = snap, nil, nil, &cause
	r := c.start(ctx, request, detectors, false)
	for _, gap := range search.result.Coverage.Unresolved {
		r.reader.gap("", gap.Reason)
	}
	return r
}

// takeIn adds what a run found in the affected files.
func (r *run) takeIn(affected *run) {
	r.outcome.Affected, r.routes = affected.changed, append(r.routes, affected.routes...)
	for _, gap := range affected.reader.result.Coverage.Unresolved {
		// What is wrong with an unchanged file was wrong before, unless this clone lacks the file.
		if gap.File == "" || gap.Reason == snapshot.ErrMissing.Error() {
			r.reader.gap(gap.File, gap.Reason)
		}
	}
	for _, from := range affected.jobs {
		r.jobs[slices.IndexFunc(r.jobs, func(j *job) bool { return j.Detector == from.Detector })].takeIn(from.result)
	}
}

func (j *job) takeIn(result contract.Result) {
	for _, f := range result.Findings {
		f.Indirect = true
		j.result.Findings = append(j.result.Findings, f)
	}
	for _, gap := range result.Coverage.Unresolved {
		gap.Indirect = gap.File != "" && !slices.Contains(j.result.Coverage.Unresolved, gap)
		j.result.Coverage.Unresolved = append(j.result.Coverage.Unresolved, gap)
	}
	j.result.Coverage.Scanned = append(j.result.Coverage.Scanned, result.Coverage.Scanned...)
	j.result.Status = cmp.Or(j.result.Status, result.Status)
}
