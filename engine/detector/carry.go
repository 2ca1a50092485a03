package detector

import (
	"slices"

	"prevent/engine/contract"
	"prevent/engine/source"
)

// step says which of its jobs a file is handed to.
type step int

const (
	stepWhole step = iota
	// stepAlone leaves the jobs that need imports for stepWithImports, when all files in view are known.
	stepAlone
	stepWithImports
)

// sheet is what one step has found in one file. It holds no syntax.
type sheet struct {
	// read and results are by a job's place in perFile, with the reader last. Most jobs have only read the file.
	read    []bool
	results map[int]contract.Result
	outcome Outcome
	routes  []route
}

// judge takes a file through a step. In a replay it takes the result from another commit, if all that the step read is the same.
func (b *batch) judge(name string, s step) {
	if b.Progress != nil && s != stepWithImports {
		defer func() { b.Progress(int(b.done.Add(1)), len(b.changed)) }()
	}
	if b.setting == "" || b.catalog.leftOut(b.Snapshot.Tree, name) != "" {
		b.take(name, s)
		return
	}
	type question struct {
		setting, file string
		step          step
	}
	b.absorb(name, source.Reuse(b.project, question{b.setting, name, s}, func(project *source.Project) *sheet {
		alone := &run{Request: b.Request, ctx: b.ctx, catalog: b.catalog, changed: b.changed, matcher: b.matcher}
		alone.addJobs(detectorsOf(b.perFile))
		(&batch{run: alone, project: project, withImports: b.withImports}).take(name, s)
		return alone.sheetOf(name)
	}))
}

func (b *batch) take(name string, s step) {
	if s == stepWithImports {
		b.checkInView(name, wantsImports)
	} else {
		b.checkChanged(name, func(j *job) bool { return s == stepAlone && wantsImports(j) })
	}
}

func detectorsOf(jobs []*job) []*Detector {
	detectors := make([]*Detector, len(jobs))
	for i, j := range jobs {
		detectors[i] = j.Detector
	}
	return detectors
}

// withReader returns the jobs that judging a file can add to.
func (r *run) withReader() []*job { return append(slices.Clip(r.perFile), r.reader) }

// sheetOf sums up a run of one file.
func (r *run) sheetOf(name string) *sheet {
	s := &sheet{results: map[int]contract.Result{}, outcome: r.outcome}
	for i, j := range r.withReader() {
		result, scanned := j.result, j.result.Coverage.Scanned
		s.read = append(s.read, slices.Contains(scanned, name))
		result.Coverage.Scanned = slices.DeleteFunc(scanned, func(file string) bool { return file == name })
		if len(result.Findings)+len(result.Coverage.Scanned)+len(result.Coverage.Unresolved)+len(result.Notices) > 0 {
			s.results[i] = result
		}
	}
	if routes, noted := r.routed.Load(name); noted {
		s.routes = routes.([]route)
	}
	return s
}

func (r *run) absorb(name string, s *sheet) {
	for i, j := range r.withReader() {
		if s.read[i] {
			j.scanned(name)
		}
		if more, ok := s.results[i]; ok {
			j.include(more)
		}
	}
	if s.routes != nil {
		r.routed.LoadOrStore(name, s.routes)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.outcome.Parsed += s.outcome.Parsed
	r.outcome.Skipped = append(r.outcome.Skipped, s.outcome.Skipped...)
	r.outcome.NonProduction = append(r.outcome.NonProduction, s.outcome.NonProduction...)
	r.outcome.Waiving = append(r.outcome.Waiving, s.outcome.Waiving...)
}
