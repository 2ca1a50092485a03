package engine

import (
	"context"
	"maps"
	"slices"
	"strings"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

// twin is a finding on one side of a change, with what it can be paired by.
type twin struct {
	contract.Finding

	detector string
	// path is the file's in the base; around is the text of its line.
	path, around string
	paired       *bool
	// routes counts the functions of changed files from which a flow comes.
	routes int
}

// markIntroduced pairs each finding with one in the base, each used once, so that a second copy of an old bug is new.
func (g *Gate) markIntroduced(ctx context.Context, e *Evidence, options Options) {
	e.comparedWithBase = e.request.Base != nil && options.Results == nil
	if !e.comparedWithBase || len(e.Input.Findings) == 0 {
		return
	}
	snap := e.request.Snapshot
	changed := map[string]bool{}
	for _, change := range snap.Changes {
		changed[change.Path], changed[snap.BasePath(change.Path)] = true, true
	}
	old := g.baseTwins(ctx, e, changed, options)
	paired := make([]bool, len(e.Input.Findings))
	current := make([]twin, len(paired))
	for i, f := range e.Input.Findings {
		current[i] = twin{f.Finding, f.Detector, snap.BasePath(f.File), around(e.Project(), f.Finding), &paired[i], routesIn(changed, f.Finding)}
	}
	// From the surest pairing to the loosest: in place, within its function, then with its function to another file.
	pair(current, old, func(t twin) []string { return []string{t.path, t.Function, t.Operands, t.around} })
	pair(current, old, func(t twin) []string { return []string{t.path, t.Function, t.Operands} })
	pair(current, old, func(t twin) []string { return []string{t.path, t.Function} })
	pair(current, old, func(t twin) []string { return []string{t.Function, t.around} })
	// Last, a function that was renamed: its old name is gone from the file.
	renames := snap.Renames()
	old = slices.DeleteFunc(old, func(t twin) bool {
		now, renamed := renames[t.path]
		if !renamed {
			now = t.path
		}
		file, err := e.Project().File(now)
		return *t.paired || err != nil || t.Function == "" || hasFunction(file, t.Function)
	})
	pair(current, old, func(t twin) []string { return []string{t.path, t.Operands} })
	for i := range paired {
		e.Input.Findings[i].Introduced = !paired[i]
	}
}

// baseTwins runs the detectors that found something on the base's side of the change.
func (g *Gate) baseTwins(ctx context.Context, e *Evidence, changed map[string]bool, options Options) []twin {
	snap := e.request.Snapshot
	paths := slices.Collect(maps.Keys(changed))
	for _, f := range e.Input.Findings {
		paths = append(paths, snap.BasePath(f.File))
		if len(f.Trace) > 0 {
			paths = append(paths, snap.BasePath(f.Trace[0].File))
		}
	}
	request := e.request
	request.Snapshot = snapshot.Files(snap.Base, slices.DeleteFunc(paths, func(path string) bool { return !snap.Base.IsFile(path) }))
	request.Snapshot.Root, request.Project, request.Base, request.Progress = snap.Root, e.request.Base, nil, nil
	request.Only = func(d *detector.Detector) bool { return len(e.Input.Detectors[d.ID].Findings) > 0 }

	var twins []twin
	for _, result := range options.run(ctx, g.Catalog, request).Results {
		for _, f := range result.Findings {
			twins = append(twins, twin{f, result.Detector, f.File, around(request.Project, f), new(bool), routesIn(changed, f)})
		}
	}
	return twins
}

func routesIn(changed map[string]bool, f contract.Finding) (count int) {
	for _, route := range f.Starts {
		if changed[route.File] {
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

func hasFunction(file *source.File, function string) bool {
	name := function[strings.LastIndexAny(function, ". ")+1:]
	if file.Root() != nil && !strings.HasPrefix(name, "/") {
		return file.Spells(name)
	}
	return strings.Contains(file.Text, name)
}
