package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/engine/waiver"
	"prevent/policy"
)

// baseReader is the id under which a base that cannot be read is reported.
const baseReader = "base"

// twin is a finding on one side of a change, with what it can be paired by.
type twin struct {
	contract.Finding

	detector string
	// path is the file's in the base; around is the text of its line.
	path, around string
	paired       *bool
	// routes counts the functions of judged files from which a flow comes.
	routes int
}

// earlier is what the base has, or in a merge what any parent has.
type earlier struct {
	starts map[flowStart]bool
	gaps   map[policy.Gap]bool
	// inBase holds the ids of the findings that the base itself has.
	inBase map[string]bool
}

// flowStart is a function from which a detector follows a flow into a file.
type flowStart struct {
	contract.Start
	detector, sinkFile string
}

// markIntroduced looks for each finding in the base, and in the other parents of a merge.
func (g *Gate) markIntroduced(ctx context.Context, e *Evidence, options Options) (faults contract.Result) {
	e.comparedWithBase = e.request.Base != nil && options.Results == nil
	if !e.comparedWithBase || len(e.Input.Findings) == 0 && len(e.indirectGaps()) == 0 {
		return faults
	}
	snap := e.request.Snapshot
	e.earlier = earlier{map[flowStart]bool{}, map[policy.Gap]bool{}, map[string]bool{}}
	judged := map[string]bool{}
	for _, change := range snap.Changes {
		judged[change.Path], judged[snap.BasePath(change.Path)] = true, true
	}
	paths := slices.Collect(maps.Keys(judged))
	for _, name := range e.outcome.Affected {
		judged[name] = true
	}
	paths = append(paths, e.placesOfFindings(judged)...)
	parents := []*source.Project{e.request.Base}
	for _, tree := range snap.Merged {
		parents = append(parents, source.NewProject(tree, options.Cache))
	}
	for _, parent := range parents {
		paired := pairWith(e, g.twinsIn(ctx, e, parent, paths, judged, options), judged)
		for i := range paired {
			f := &e.Input.Findings[i]
			if _, err := parent.Peek(snap.BasePath(f.File)); errors.Is(err, snapshot.ErrMissing) {
				paired[i], faults.Detector = true, baseReader
				faults.Coverage.Unresolved = append(faults.Coverage.Unresolved,
					contract.Unresolved{File: f.File, Reason: "its findings may be new: the version before the change is " + snapshot.ErrMissing.Error()})
			}
			f.Introduced = f.Introduced && !paired[i]
			if parent == e.request.Base {
				e.earlier.inBase[f.ID] = paired[i]
			}
		}
	}
	return faults
}

// placesOfFindings lists the files that must be judged to see the findings, and the gaps of unchanged files.
func (e *Evidence) placesOfFindings(judged map[string]bool) (paths []string) {
	for _, f := range e.Input.Findings {
		for _, way := range waysOf(f.Finding) {
			// A flow looks different from each of its files, so both sides see it from the same ones.
			seenFrom := slices.DeleteFunc(filesOf(way), func(name string) bool { return !judged[name] })
			if len(seenFrom) == 0 {
				seenFrom = filesOf(way)
			}
			paths = append(paths, seenFrom...)
		}
	}
	for gap := range e.indirectGaps() {
		paths = append(paths, gap.File)
	}
	return paths
}

func (e *Evidence) indirectGaps() map[policy.Gap]bool {
	gaps := map[policy.Gap]bool{}
	for id, d := range e.Input.Detectors {
		for _, gap := range d.Coverage.Unresolved {
			if gap.Indirect {
				gaps[gapOf(id, gap)] = true
			}
		}
	}
	return gaps
}

// twinsIn runs the detectors that found something on a parent's version of some files.
func (g *Gate) twinsIn(ctx context.Context, e *Evidence, parent *source.Project, paths []string, judged map[string]bool, options Options) (twins []twin) {
	request := e.request
	request.Snapshot = snapshot.Files(parent.Tree(), slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !parent.Tree().IsFile(path) }))
	request.Snapshot.Root, request.Project, request.Base, request.Progress = e.request.Snapshot.Root, parent, nil, nil
	request.Only = func(d *detector.Detector) bool {
		result := e.Input.Detectors[d.ID]
		return len(result.Findings) > 0 || slices.ContainsFunc(result.Coverage.Unresolved, func(gap contract.Unresolved) bool { return gap.Indirect })
	}
	for _, result := range options.run(ctx, g.Catalog, request).Results {
		for _, f := range result.Findings {
			twins = append(twins, twin{f, result.Detector, e.request.Snapshot.BasePath(f.File), around(parent, f), new(bool), routesIn(judged, f)})
			for _, way := range waysOf(f) {
				for _, start := range way.Starts {
					e.earlier.starts[flowStart{start, result.Detector, f.File}] = true
				}
			}
		}
		for _, gap := range result.Coverage.Unresolved {
			gap.Reason = e.masks.scrub("", gap.Reason)
			e.earlier.gaps[gapOf(result.Detector, gap)] = true
		}
	}
	return twins
}

// waysOf returns the findings that were merged into one.
func waysOf(f contract.Finding) []contract.Finding {
	if f.Ways == nil {
		return []contract.Finding{f}
	}
	return f.Ways
}

// pairWith says which findings have a twin. Each is used once, so that a second copy of an old bug is new.
func pairWith(e *Evidence, old []twin, judged map[string]bool) []bool {
	snap := e.request.Snapshot
	paired := make([]bool, len(e.Input.Findings))
	current := make([]twin, len(paired))
	for i, f := range e.Input.Findings {
		current[i] = twin{f.Finding, f.Detector, snap.BasePath(f.File), around(e.Project(), f.Finding), &paired[i], routesIn(judged, f.Finding)}
	}
	// From the surest pairing to the loosest: in place, within its function, then with its function to another file.
	pair(current, old, func(t twin) []string { return []string{t.path, t.Function, t.Operands, t.around} })
	pair(current, old, func(t twin) []string { return []string{t.path, t.Function, t.Operands} })
	pair(current, old, func(t twin) []string { return []string{t.path, t.Function} })
	// An unchanged file keeps its functions, so no finding has moved out of it or into it.
	stays := func(t twin) bool { return !snap.Touches(t.File) && snap.Merged == nil }
	pair(slices.DeleteFunc(slices.Clone(current), stays), slices.DeleteFunc(slices.Clone(old), stays), func(t twin) []string { return []string{t.Function, t.around} })
	// Last, a function that was renamed: its old name is gone from the file.
	renames := snap.Renames()
	old = slices.DeleteFunc(old, func(t twin) bool {
		if *t.paired || t.Function == "" {
			return true
		}
		file, err := e.Project().File(cmp.Or(renames[t.path], t.path))
		return err != nil || hasFunction(file, t.Function)
	})
	pair(current, old, func(t twin) []string { return []string{t.path, t.Operands} })
	return paired
}

func routesIn(judged map[string]bool, f contract.Finding) (count int) {
	for _, route := range f.Starts {
		if judged[route.File] {
			count++
		}
	}
	return count
}

// pair matches the unpaired findings of two sides that have the same rule, level,
// code and key. One more route into an old sink makes a new finding.
func pair(current, old []twin, key func(twin) []string) {
	keyOf := func(t twin) string {
		return strings.Join(append(key(t), t.detector, t.RuleID, string(t.Level), t.Code), "\x00")
	}
	waiting := map[string][]twin{}
	for _, t := range old {
		if !*t.paired {
			waiting[keyOf(t)] = append(waiting[keyOf(t)], t)
		}
	}
	for _, t := range current {
		if k := keyOf(t); !*t.paired && len(waiting[k]) > 0 && t.routes <= waiting[k][0].routes {
			*t.paired, *waiting[k][0].paired = true, true
			waiting[k] = waiting[k][1:]
		}
	}
}

// around returns the finding's line without its layout.
func around(project *source.Project, f contract.Finding) string {
	const maxLength = 500
	file, err := project.File(f.File)
	if err != nil {
		return ""
	}
	line := file.LineText(f.Line)
	return strings.Join(strings.Fields(line[:min(len(line), maxLength)]), "")
}

// functionNames are the names by which findings know a file's functions.
type functionNames map[string]bool

func hasFunction(file *source.File, function string) bool {
	if file.Root() == nil {
		return strings.Contains(file.Text, function)
	}
	return source.Derived(file, func(file *source.File) functionNames {
		names := functionNames{}
		source.Walk(file.Root(), func(node *tsgo.Node) bool {
			if tsgo.IsFunction(node) && node.Body() != nil {
				names[source.FunctionName(node.Body())] = true
			}
			return true
		})
		return names
	})[function]
}

// keepWhatIsNew drops what the base had in files that the change only bears on.
func (e *Evidence) keepWhatIsNew() {
	dropped := map[[3]string]bool{}
	e.Input.Findings = slices.DeleteFunc(e.Input.Findings, func(f policy.Finding) bool {
		isOld := f.Indirect && e.earlier.inBase[f.ID] && (f.Waiver != nil || !slices.ContainsFunc(filesOf(f.Finding), e.mayHaveLostWaiver))
		dropped[placeOf(f.Detector, f.Finding)] = isOld
		return isOld
	})
	indirect := e.indirectGaps()
	isOld := func(gap policy.Gap) bool { return indirect[gap] && e.earlier.gaps[gap] }
	e.Input.Gaps = slices.DeleteFunc(e.Input.Gaps, isOld)
	for id, d := range e.Input.Detectors {
		d.Findings = slices.DeleteFunc(d.Findings, func(f contract.Finding) bool { return dropped[placeOf(id, f)] })
		had := len(d.Coverage.Unresolved)
		d.Coverage.Unresolved = slices.DeleteFunc(d.Coverage.Unresolved, func(gap contract.Unresolved) bool { return isOld(gapOf(id, gap)) })
		if had > 0 && len(d.Coverage.Unresolved) == 0 {
			d.Status = contract.StatusOK
		}
		e.Input.Detectors[id] = d
	}
}

// mayHaveLostWaiver holds for a changed file that had waivers: an old finding there may be in the open now.
func (e *Evidence) mayHaveLostWaiver(name string) bool {
	before, _ := e.request.Base.Text(e.request.Snapshot.BasePath(name))
	return e.request.Snapshot.Touches(name) && strings.Contains(before, waiver.Mark)
}

func placeOf(detector string, f contract.Finding) [3]string {
	return [3]string{detector, f.File, fmt.Sprint(f.Line, f.Column, f.Symbol)}
}
