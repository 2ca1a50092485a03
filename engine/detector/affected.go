package detector

import (
	"slices"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/engine/snapshot"
	"prevent/engine/waiver"
)

// seesOtherFiles holds for a detector whose findings in one file can rest on the code of another.
func (d *Detector) seesOtherFiles() bool {
	return d.Scope == scopePerFile && (d.readsSyntax() || d.NeedsContext == contextDeps || d.program != nil)
}

// checkAffected judges the unchanged files that a change bears on, each as `--all` would. It returns nil if there are none.
func (r *run) checkAffected() *run {
	detectors := slices.DeleteFunc(detectorsOf(r.perFile), func(d *Detector) bool { return !d.seesOtherFiles() })
	if len(detectors) == 0 {
		return nil
	}
	var paths []string
	search := &job{Detector: &Detector{}}
	search.contain("", func() (err error) {
		paths, err = code.Affected(r.ctx, code.Change{Snapshot: r.Snapshot, Now: r.Project, Before: r.Base, Knowledge: r.catalog.Knowledge, Directive: waiver.Mark})
		return err
	})
	if len(paths) == 0 && search.result.Status == "" {
		return nil
	}
	request := r.Request
	request.Snapshot, request.Base, request.Progress = snapshot.Files(r.Snapshot.Tree, paths), nil, nil
	request.Snapshot.Mode, request.Snapshot.Root = snapshot.ModeAll, r.Snapshot.Root
	affected := r.catalog.newRun(r.ctx, request, detectors, false)
	affected.checkListed()
	for _, gap := range search.result.Coverage.Unresolved {
		affected.reader.gap("", gap.Reason)
	}
	return affected
}

// takeIn adds what a run found in the affected files.
func (r *run) takeIn(affected *run) {
	r.outcome.Affected = affected.changed
	for name, routes := range affected.routed.Range {
		r.routed.LoadOrStore(name, routes)
	}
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
	for i := range result.Findings {
		result.Findings[i].Indirect = true
	}
	for i, gap := range result.Coverage.Unresolved {
		result.Coverage.Unresolved[i].Indirect = gap.File != "" && !slices.Contains(j.result.Coverage.Unresolved, gap)
	}
	result.Notices = nil
	j.include(result)
}
