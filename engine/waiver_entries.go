package engine

import (
	"maps"
	"slices"

	"gopkg.in/yaml.v3"

	"prevent/engine/contract"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/waiver"
	"prevent/policy"
)

// applyEntries applies the waivers that are no comments. Like comments, they come from the judged tree and not from the policy.
func (w *waiving) applyEntries() {
	snap := w.request.Snapshot
	entries, err := waiver.ReadEntries(snap.Tree)
	if err != nil {
		w.faults.Coverage.Unresolved = append(w.faults.Coverage.Unresolved,
			contract.Unresolved{File: waiver.EntriesPath, Reason: err.Error() + "; none of its waivers counts"})
	}
	if len(entries) == 0 {
		return
	}
	var before []waiver.Entry
	if snap.Base != nil {
		before, _ = waiver.ReadEntries(snap.Base) // a broken file waived nothing
	}
	byID := map[string]*policy.Finding{}
	for i := range w.Input.Findings {
		byID[w.Input.Findings[i].ID] = &w.Input.Findings[i]
	}
	for _, entry := range entries {
		given := contract.Waiver{Reason: w.masks.scrub(waiver.EntriesPath, entry.Reason), Until: entry.Until}
		listed := report.Waiver{File: waiver.EntriesPath, Line: entry.Line, Detector: w.masks.scrub("", entry.Detector), Waiver: given}
		added := !slices.ContainsFunc(before, func(old waiver.Entry) bool {
			old.Line = entry.Line
			return old == entry
		})
		f := byID[entry.ID]
		state := report.WaiverUnchecked
		switch {
		case waiver.Expired(given, w.Input.Today):
			state = report.WaiverExpired
		case f != nil && (entry.Message == "" || entry.Message == f.Message):
			state, listed.Detector = report.WaiverActive, f.Detector
			f.Waiver = &policy.Waiver{Waiver: given, Introduced: added || f.Introduced && w.comparedWithBase}
		case f != nil || snap.Mode == snapshot.ModeAll && entry.Commit == "" && !w.hasGap(entry.Detector):
			state = report.WaiverIdle
		}
		if added && snap.Base != nil {
			w.added = append(w.added, listed)
		}
		w.standing = append(w.standing, report.StandingWaiver{Waiver: listed, State: state})
	}
}

func (w *waiving) hasGap(detector string) bool {
	return len(w.Input.Detectors[detector].Coverage.Unresolved) > 0
}

// listOptions lists the waivers that a detector takes as an option in policy.yaml, and applies itself.
func (w *waiving) listOptions() {
	config := &w.gate.Policy.Config
	for _, id := range slices.Sorted(maps.Keys(config.Detectors)) {
		override := config.Detectors[id]
		list := yamlfile.At(&override, "options", "waivers")
		if list.Kind != yaml.SequenceNode {
			continue
		}
		for _, node := range list.Content {
			var given contract.Waiver
			_ = node.Decode(&given) // the detector reports what is wrong with its options
			state := report.WaiverUnchecked
			switch {
			case waiver.Expired(given, w.Input.Today):
				state = report.WaiverExpired
			case slices.ContainsFunc(w.Input.Findings, func(f policy.Finding) bool {
				return f.Detector == id && f.Finding.Waiver != nil && *f.Finding.Waiver == given
			}):
				state = report.WaiverActive
			case w.Input.Mode == snapshot.ModeAll && !w.hasGap(id):
				state = report.WaiverIdle
			}
			given.Reason = w.masks.scrub("", given.Reason)
			w.standing = append(w.standing, report.StandingWaiver{Waiver: report.Waiver{File: config.File, Line: node.Line, Detector: id, Waiver: given}, State: state})
		}
	}
}

// list records a comment with its state.
func (w *waiving) list(file string, comment waiver.Comment, state report.WaiverState) {
	listed := report.Waiver{File: file, Line: comment.Line, Detector: comment.Detector, Waiver: comment.Waiver}
	w.standing = append(w.standing, report.StandingWaiver{Waiver: listed, State: state})
}
