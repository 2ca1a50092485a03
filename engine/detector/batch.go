package detector

import (
	"maps"
	"slices"
	"strings"

	"prevent/engine/code"
	"prevent/engine/plumbing/parallel"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/engine/waiver"
)

// batch is some of the changed files, with the syntax that they need.
type batch struct {
	*run
	project *source.Project
	// withImports are the files in view for a detector with needs_context.
	withImports []string
}

func (r *run) newBatch(project *source.Project) *batch {
	return &batch{run: r, project: project, withImports: r.changed}
}

// checkAll checks changed files, and the unchanged ones that they bring into view.
func (b *batch) checkAll(paths []string) {
	imported := make([][]string, len(paths))
	b.forEach(paths, func(i int) {
		imported[i] = b.importsOf(paths[i])
		b.judge(paths[i], stepAlone)
	})
	inView := slices.Clone(paths)
	for _, name := range slices.Concat(imported...) {
		if !b.visited[name] {
			b.visited[name], inView = true, append(inView, name)
		}
	}
	b.withImports = slices.Sorted(maps.Keys(b.visited))
	if slices.ContainsFunc(b.perFile, wantsImports) {
		b.forEach(inView, func(i int) { b.judge(inView[i], stepWithImports) })
	}
}

// forEach does work for each of paths on all cores, until the run is interrupted.
func (r *run) forEach(paths []string, work func(i int)) {
	parallel.ForEach(len(paths), func(i int) {
		if r.ctx.Err() == nil {
			work(i)
		}
	})
}

func wantsImports(j *job) bool { return j.NeedsContext == contextDeps }

// jobsFor returns the per-file jobs that want a file.
func (b *batch) jobsFor(file *source.File, wanted func(*job) bool) []*job {
	production := b.catalog.isProduction(file)
	jobs := make([]*job, 0, len(b.perFile))
	for _, j := range b.perFile {
		if wanted(j) && b.covers(j.Detector, file, production) {
			jobs = append(jobs, j)
		}
	}
	return jobs
}

// checkChanged hands a changed file to its jobs, but for those that come later.
func (b *batch) checkChanged(name string, later func(*job) bool) {
	file, leftOut, err := open(b.project, name)
	if err != nil {
		b.reader.gap(name, err.Error())
		return
	}
	var jobs []*job
	if file != nil {
		if b.isLarge() {
			defer b.project.Release(file)
		}
		leftOut = "no detector for it"
		jobs = b.jobsFor(file, func(j *job) bool { return j.Scope == scopePerFile })
	}
	if len(jobs) == 0 {
		b.skip(name, leftOut)
		return
	}
	parsed := b.check(file, slices.DeleteFunc(jobs, later))
	if unread := file.Unread(); unread != "" {
		b.skip(name, "not analysed: "+unread)
	}
	if parsed && b.Snapshot.Mode == snapshot.ModeAll {
		b.reportImports(file, jobs, func() []string { return b.project.UnresolvedImports(file) })
	}
	waiving := strings.Contains(file.Text, waiver.Mark)
	passedOver := file.IsCode() && !b.catalog.isProduction(file)
	b.mu.Lock()
	defer b.mu.Unlock()
	if passedOver {
		b.outcome.NonProduction = append(b.outcome.NonProduction, name)
	}
	if parsed {
		b.outcome.Parsed++
	}
	if waiving {
		b.outcome.Waiving = append(b.outcome.Waiving, name)
	}
}

// checkInView hands a file in view to some of its jobs.
func (b *batch) checkInView(name string, wanted func(*job) bool) {
	if !b.proving && b.catalog.leftOut(b.Snapshot.Tree, name) != "" {
		return
	}
	file, _, err := open(b.project, name)
	if err != nil {
		b.reader.gap(name, err.Error())
	}
	if file != nil {
		b.check(file, b.jobsFor(file, wanted))
	}
}

// check hands a file to its jobs, and reports whether it was read as code.
func (b *batch) check(file *source.File, jobs []*job) (parsed bool) {
	if slices.ContainsFunc(jobs, (*job).readsSyntax) {
		if err := file.SyntaxError(); err != nil {
			b.reader.gap(file.Path, err.Error())
		}
		if parsed = file.Root() != nil; !parsed {
			jobs = slices.DeleteFunc(jobs, (*job).readsSyntax)
		}
	}
	unit := code.New(b.ctx, b.project, b.catalog.Knowledge).In(file)
	for _, j := range jobs {
		if j.Exec != nil {
			j.hand(file.Path)
			continue
		}
		j.scanned(file.Path)
		switch {
		case j.Builtin == "":
		case wantsImports(j):
			b.callBuiltin(j, unit.Model, file, b.withImports)
		default:
			b.callBuiltin(j, unit.Model, file, b.changed)
		}
	}
	if (slices.ContainsFunc(jobs, isRego) || b.WantsRoutes && b.catalog.isProduction(file)) && file.Root() != nil {
		b.noteRoutes(unit)
	}
	b.match(unit, jobs)
	return parsed
}

// importsOf returns the files that a file imports, if a detector wants them.
func (b *batch) importsOf(name string) (paths []string) {
	if file, _, _ := open(b.project, name); file != nil && file.IsCode() {
		b.reportImports(file, b.jobsFor(file, wantsImports), func() (problems []string) {
			paths, problems = code.New(b.ctx, b.project, b.catalog.Knowledge).In(file).Dependencies()
			return problems
		})
	}
	return paths
}

// reportImports makes a gap of each import that follow could not, once for all the jobs that need imports.
func (b *batch) reportImports(file *source.File, jobs []*job, follow func() []string) {
	first := slices.IndexFunc(jobs, wantsImports)
	if first < 0 || file.Root() == nil {
		return
	}
	jobs[first].contain(file.Path, func() error {
		for _, problem := range follow() {
			if strings.HasPrefix(problem, source.IntoSubmodule) { // it hides code from every detector alike
				b.reader.gap(file.Path, problem)
			} else {
				jobs[first].gap(file.Path, problem)
			}
		}
		return nil
	})
}

// checkRepoRules runs each rule of repo scope that a changed file starts over every file that it covers.
func (r *run) checkRepoRules() {
	started := slices.DeleteFunc(slices.Clone(r.ruleJobs), func(j *job) bool {
		return j.Scope != scopeRepo || len(r.triggering(j.Detector)) == 0
	})
	if len(started) == 0 {
		return
	}
	paths, err := r.Snapshot.Tree.Paths()
	if err != nil {
		r.reader.gap("", err.Error())
	}
	for part := range slices.Chunk(paths, batchSize) {
		b := r.newBatch(r.Project.Fresh())
		parallel.ForEach(len(part), func(i int) {
			wanted := func(j *job) bool {
				return slices.Contains(started, j) && (r.proving || j.scope.Match(part[i]) || j.ScopeGlobs == nil && j.watch.Match(part[i]))
			}
			if slices.ContainsFunc(started, wanted) {
				b.checkInView(part[i], wanted)
			}
		})
	}
}
