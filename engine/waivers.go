package engine

import (
	"fmt"
	"maps"
	"slices"

	"prevent/engine/contract"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/engine/waiver"
	"prevent/policy"
)

// waiverReader is the id under which waivers that waive nothing are reported.
const waiverReader = "waivers"

// waiving gives findings their waivers, and collects the waivers that waive nothing.
type waiving struct {
	*Evidence

	gate   *Gate
	faults contract.Result
}

func (g *Gate) applyWaivers(e *Evidence) contract.Result {
	w := &waiving{Evidence: e, gate: g, faults: contract.Result{Detector: waiverReader, Status: contract.StatusOK}}
	byFile := map[string][]*policy.Finding{}
	for _, name := range e.outcome.Waiving {
		byFile[name] = nil
	}
	for i := range e.Input.Findings {
		f := &e.Input.Findings[i]
		byFile[f.File] = append(byFile[f.File], f)
		if given := f.Finding.Waiver; given != nil && given.Reason != "" && !waiver.Expired(*given, e.Input.Today) {
			f.Waiver = &policy.Waiver{Waiver: *given, Introduced: f.Introduced}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		if file, err := e.Project().File(name); err == nil {
			w.applyIn(file, byFile[name])
		}
	}
	w.applyEntries()
	w.listOptions()
	return w.faults
}

func (w *waiving) applyIn(file *source.File, findings []*policy.Finding) {
	comments := waiver.Find(file)
	if len(comments) == 0 {
		return
	}
	inBase := w.baseWaivers(file.Path)
	for _, comment := range comments {
		key := waiverKey{comment.Detector, comment.Waiver}
		inBase[key]--
		added := inBase[key] < 0
		comment.Reason = w.masks.scrub(file.Path, comment.Reason)
		if added && w.request.Base != nil {
			w.added = append(w.added, report.Waiver{File: file.Path, Line: comment.Line, Detector: comment.Detector, Waiver: comment.Waiver})
		}
		used := false
		for _, f := range findings {
			if f.Detector == comment.Detector && f.Line == comment.Covers && comment.Fault == "" && !waiver.Expired(comment.Waiver, w.Input.Today) {
				used = true
				f.Waiver = &policy.Waiver{Waiver: comment.Waiver, Line: comment.Line, Introduced: added || f.Introduced && w.comparedWithBase}
			}
		}
		state := report.WaiverActive
		if !used {
			state = w.reportIdle(file, comment, added)
		}
		w.list(file.Path, comment, state)
	}
}

type waiverKey struct {
	detector string
	waiver   contract.Waiver
}

func (w *waiving) baseWaivers(name string) map[waiverKey]int {
	counts := map[waiverKey]int{}
	if w.request.Base == nil {
		return counts
	}
	if file, err := w.request.Base.File(w.request.Snapshot.BasePath(name)); err == nil {
		for _, comment := range waiver.Find(file) {
			counts[waiverKey{comment.Detector, comment.Waiver}]++
		}
	}
	return counts
}

// reportIdle says why a waiver waives nothing, unless this run could not have seen its finding.
func (w *waiving) reportIdle(file *source.File, comment waiver.Comment, added bool) report.WaiverState {
	state, kind, why := report.WaiverIdle, "unused", fmt.Sprintf("is unused: %s finds nothing at line %d", comment.Detector, comment.Covers)
	_, ran := slices.BinarySearch(w.Input.Detectors[comment.Detector].Coverage.Scanned, file.Path)
	d := w.gate.Catalog.Get(comment.Detector)
	switch ids := w.gate.Catalog.IDs(); {
	case comment.Fault != "":
		state, kind, why = report.WaiverMalformed, "malformed", comment.Fault
	case waiver.Expired(comment.Waiver, w.Input.Today):
		state, kind, why = report.WaiverExpired, "expired", "expired on "+comment.Until
	case !ran && !slices.Contains(ids, comment.Detector) && comment.Detector != reviewer:
		why = "is unused: " + yamlfile.Unknown("detector", comment.Detector, ids)
	case !ran:
		return report.WaiverUnchecked
	case d != nil && d.FindsAcrossFiles() && w.Input.Mode != snapshot.ModeAll && (!added || w.request.Base == nil):
		return report.WaiverUnchecked // its finding may come from a caller that is not in view
	}
	w.faults.Findings = append(w.faults.Findings, contract.Finding{
		RuleID: "waiver-" + kind, Level: contract.LevelWarning, Class: "waiver", File: file.Path, Line: comment.Line,
		Message:    "this waiver waives nothing: it " + why,
		Resolution: "Remove it, or write it on or above the finding's line as `" + waiver.Mark + " <detector-id> [until=YYYY-MM-DD]: <reason>`.",
	})
	return state
}

// reviewer is the id of a model's findings, which can be waived though no manifest declares them.
const reviewer = "review"
