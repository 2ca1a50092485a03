package engine

import (
	"cmp"
	"fmt"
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

	gate     *Gate
	faults   contract.Result
	covering map[spot][]*comment
}

// comment is a waiver in a file in view.
type comment struct {
	waiver.Comment

	file        *source.File
	added, used bool
}

// spot is a line on which a detector can be waived.
type spot struct {
	detector, file string
	line           int
}

func (g *Gate) applyWaivers(e *Evidence) contract.Result {
	w := &waiving{Evidence: e, gate: g, faults: contract.Result{Detector: waiverReader, Status: contract.StatusOK}, covering: map[spot][]*comment{}}
	names := slices.Clone(e.outcome.Waiving)
	for _, f := range e.Input.Findings {
		names = append(names, filesOf(f.Finding)...)
	}
	var comments []*comment
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		comments = append(comments, w.commentsIn(name)...)
	}
	for i := range e.Input.Findings {
		f := &e.Input.Findings[i]
		if given := f.Finding.Waiver; given != nil && given.Reason != "" && !waiver.Expired(*given, e.Input.Today) {
			f.Waiver = &policy.Waiver{Waiver: *given, Introduced: f.Introduced}
		}
		w.apply(f)
	}
	for _, c := range comments {
		state := report.WaiverActive
		if !c.used {
			state = w.reportIdle(c.file, c.Comment, c.added)
		}
		w.list(c.file.Path, c.Comment, state)
	}
	w.applyEntries()
	w.listOptions()
	return w.faults
}

// filesOf lists the file of a finding, and those on the ways to it.
func filesOf(f contract.Finding) []string {
	names := []string{f.File}
	for _, way := range waysOf(f) {
		for _, step := range way.Trace {
			names = append(names, step.File)
		}
	}
	return slices.Compact(names)
}

// commentsIn reads a file's waivers, and notes those that the change adds and the lines that they cover.
func (w *waiving) commentsIn(name string) (comments []*comment) {
	file, err := w.Project().File(name)
	if err != nil {
		return nil
	}
	var inBase map[waiverKey]int
	for _, found := range waiver.Find(file) {
		if inBase == nil {
			inBase = w.baseWaivers(name)
		}
		key := waiverKey{found.Detector, found.Waiver}
		inBase[key]--
		c := &comment{Comment: found, file: file, added: inBase[key] < 0}
		c.Reason, c.Detector = w.masks.scrub(name, c.Reason), w.masks.scrub(name, c.Detector)
		if c.added && w.request.Base != nil {
			w.added = append(w.added, report.Waiver{File: name, Line: c.Line, Detector: c.Detector, Waiver: c.Waiver})
		}
		if at := (spot{c.Detector, name, c.Covers}); c.Fault == "" && !waiver.Expired(c.Waiver, w.Input.Today) {
			w.covering[at] = append(w.covering[at], c)
		}
		comments = append(comments, c)
	}
	return comments
}

// apply waives a finding if a comment covers each way to it. If only some are covered, it shows the gravest of the others.
func (w *waiving) apply(f *policy.Finding) {
	ways := waysOf(f.Finding)
	covers := make([]*comment, len(ways))
	for i, way := range ways {
		covers[i] = w.coverOf(f, way)
	}
	switch open := slices.Index(covers, nil); {
	case open < 0:
		c := covers[max(0, slices.IndexFunc(covers, func(c *comment) bool { return c.added }))]
		f.Waiver = &policy.Waiver{Waiver: c.Waiver, Line: c.Line, Introduced: c.added || f.Introduced && w.comparedWithBase}
		if c.file.Path != f.File {
			f.Waiver.File = c.file.Path
		}
	case open > 0:
		way := w.masks.scrubResult(contract.Result{Findings: ways[open : open+1]}).Findings[0]
		f.Level, f.Confidence, f.Doubts, f.Message, f.Trace = way.Level, way.Confidence, contract.List(way.Doubts), way.Message, way.Trace
	}
}

// coverOf returns a comment on some step of one way to a finding. An old comment does not cover a new route that merely passes it.
func (w *waiving) coverOf(f *policy.Finding, way contract.Finding) (cover *comment) {
	isNew := f.Introduced && w.comparedWithBase && slices.ContainsFunc(way.Starts, func(start contract.Start) bool {
		start.File = w.request.Snapshot.BasePath(start.File)
		return !w.earlier.starts[flowStart{start, f.Detector, w.request.Snapshot.BasePath(f.File)}]
	})
	for _, step := range append(slices.Clip(way.Trace), contract.Step{File: f.File, Line: f.Line}) {
		for _, c := range w.covering[spot{f.Detector, step.File, step.Line}] {
			if c.used = true; !isNew || c.added || standsIn(c, way.Starts[0]) {
				cover = cmp.Or(cover, c)
			}
		}
	}
	return cover
}

// standsIn reports whether a comment is in the function where a flow starts.
func standsIn(c *comment, start contract.Start) bool {
	function, _ := c.file.IdentifyLine(c.Covers)
	return c.file.Path == start.File && function == start.Function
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
