package detector

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/engine/plumbing/parallel"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/ratchet"
	"prevent/rules"
)

// Reader is the id under which the faults of reading and parsing are reported, once for all detectors.
const Reader = "source"

// A large tree is judged batchSize files at a time. A file is let go once it is
// judged, unless another needs it; and all are, once those hold maxHeldText bytes.
const (
	batchSize   = 500
	maxHeldText = 4 << 20
)

// Request is one run of the detectors.
type Request struct {
	Snapshot *snapshot.Snapshot
	// Project and Base are the projects of the snapshot's trees; Base is nil where it has no base.
	Project, Base *source.Project
	Trigger       string
	Today         time.Time
	NoExec        bool
	Ratchet       []ratchet.Entry
	// WantsRoutes asks for the routes also where no detector does, and Detail says for which of their costly facts.
	WantsRoutes bool
	Detail      code.Detail
	// Memory is the private folder in which results are remembered, or "".
	Memory string
	// Only, if set, narrows the detectors to run.
	Only func(*Detector) bool
	// Progress, if set, is called from any goroutine as files are done.
	Progress func(done, total int)
}

// RatchetHash changes with the ratchet, which builtins can read.
func (r *Request) RatchetHash() string {
	var parts []string
	for _, entry := range r.Ratchet {
		parts = append(parts, entry.File, entry.Symbol, string(entry.Lock))
	}
	return source.Digest(parts...)
}

// Outcome is what a run found.
type Outcome struct {
	// Results has one for each detector that had work or is broken, and Reader's if it has a gap, sorted by id.
	Results []contract.Result
	Skipped []Skipped
	// Parsed counts the changed files that were read as code.
	Parsed int
	// NonProduction are the changed files of code that production_only detectors passed over.
	NonProduction []string
	// Waiving are the changed files that mention a waiver.
	Waiving []string
	// Affected are the unchanged files that were judged since the change bears on them.
	Affected []string
	// Routes are those that the change touches.
	Routes []contract.ChangedRoute
}

type run struct {
	Request
	ctx     context.Context
	catalog *Catalog
	proving bool
	changed []string

	jobs   []*job
	reader *job
	// perFile are the jobs that take files one by one; ruleJobs are those of them with a rule, and rules their rules.
	perFile, ruleJobs []*job
	rules             []*rules.Rule
	matcher           *rules.Matcher
	// setting is set where what is found in a file can be carried to another commit.
	setting string

	mu      sync.Mutex
	outcome Outcome
	routes  []route
	// routed holds the []route of each file whose routes are noted.
	routed sync.Map
	// visited holds the changed files, and those taken in as their imports.
	visited map[string]bool
	done    atomic.Int64
}

// Run runs the detectors that the request's trigger and files select.
func (c *Catalog) Run(ctx context.Context, request Request) Outcome {
	return c.run(ctx, request, c.selectDetectors(&request), false)
}

func (c *Catalog) run(ctx context.Context, request Request, detectors []*Detector, proving bool) Outcome {
	r := c.newRun(ctx, request, detectors, proving)
	r.keepSkims()
	var beside parallel.Group
	for _, j := range r.jobs {
		if j.Broken == nil && !slices.Contains(r.perFile, j) {
			beside.Go(func() { r.checkRepo(j) })
		}
	}
	if key := r.memoryKey(); !r.recall(key) {
		r.checkTrees()
		r.remember(key)
	}
	beside.Wait()
	return r.finish()
}

func (c *Catalog) newRun(ctx context.Context, request Request, detectors []*Detector, proving bool) *run {
	r := &run{Request: request, ctx: ctx, catalog: c, proving: proving, visited: map[string]bool{}}
	r.addJobs(detectors)
	r.listChanged()
	return r
}

func (r *run) addJobs(detectors []*Detector) {
	r.reader = &job{Detector: &Detector{Manifest: Manifest{ID: Reader}}}
	for _, d := range detectors {
		j := &job{Detector: d}
		r.jobs = append(r.jobs, j)
		if d.program != nil && !d.Origin.Shipped {
			r.Detail = code.Detail{FullNames: true, Sinks: true}
		}
		switch {
		case d.Broken != nil:
			j.gap(d.manifestPath, d.Broken.Error())
			j.result.Status = contract.StatusError
		case d.rule != nil:
			r.ruleJobs, r.rules = append(r.ruleJobs, j), append(r.rules, d.rule)
			fallthrough
		case d.Scope != scopeRepo:
			r.perFile = append(r.perFile, j)
		}
	}
}

// checkTrees runs the perFile jobs on the changed files, on those that the change bears on, and on the routes of both.
func (r *run) checkTrees() {
	var (
		beside   parallel.Group
		affected *run
	)
	if r.Base != nil {
		beside.Go(func() { affected = r.checkAffected() })
	}
	r.checkListed()
	if beside.Wait(); affected != nil {
		r.takeIn(affected)
	}
	r.checkRoutes()
	if r.Snapshot.Mode == snapshot.ModeAll && slices.ContainsFunc(r.perFile, isRego) {
		for _, idle := range r.catalog.idle(r.ctx, r.Project, r.routes) {
			r.reader.notice(idle.String())
		}
	}
}

// checkListed runs the perFile jobs on the files that the snapshot lists.
func (r *run) checkListed() {
	r.matcher = r.catalog.matcherOf(r.ruleJobs, r.rules)
	if r.Project.Carries() {
		r.setting = r.settingHash()
	}
	if slices.ContainsFunc(r.changed, source.HasCodeName) {
		go r.matcher.Prepare()
	}
	r.checkFiles()
	r.checkRepoRules()
	var programs parallel.Group
	for _, j := range r.perFile {
		if len(j.handed) > 0 {
			programs.Go(func() { r.execute(j) })
		}
	}
	programs.Wait()
}

func (r *run) checkFiles() {
	var (
		lock   sync.Mutex
		latest *batch
	)
	next := func() *batch {
		lock.Lock()
		defer lock.Unlock()
		if latest == nil || latest.project.Size() > maxHeldText {
			latest = r.newBatch(r.scratchProject())
		}
		return latest
	}
	if r.Snapshot.Mode != snapshot.ModeAll {
		for paths := range slices.Chunk(r.changed, batchSize) {
			next().checkAll(paths)
		}
		return
	}
	// With every file in view there are no imports to take in, so no core waits for a batch to end.
	r.forEach(r.changed, func(i int) { next().judge(r.changed[i], stepWhole) })
}

func (r *run) isLarge() bool { return len(r.changed) > batchSize }

// scratchProject returns the project to read files from. A large run's is its own, so that it can be dropped.
func (r *run) scratchProject() *source.Project {
	if r.isLarge() {
		return r.Project.Fresh()
	}
	return r.Project
}

func (r *run) listChanged() {
	for _, change := range r.Snapshot.Changes {
		switch reason := r.catalog.leftOut(r.Snapshot.Tree, change.Path); {
		case change.Status == snapshot.Deleted:
		case reason != "" && !r.proving:
			r.skip(change.Path, reason)
		case change.Status == snapshot.Unmerged:
			r.reader.gap(change.Path, "has unresolved merge conflicts")
		default:
			r.changed = append(r.changed, change.Path)
			r.visited[change.Path] = true
		}
	}
}

func (r *run) skip(file, reason string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.outcome.Skipped = append(r.outcome.Skipped, Skipped{file, reason})
}

// checkRepo runs a builtin or a program of repo scope, if a changed file starts it.
func (r *run) checkRepo(j *job) {
	files := r.triggering(j.Detector)
	switch {
	case len(files) == 0:
	case j.Exec != nil:
		j.handed = files
		r.execute(j)
	default:
		r.callBuiltin(j, code.New(r.ctx, r.scratchProject(), r.catalog.Knowledge), nil, files)
	}
}

func (r *run) callBuiltin(j *job, model *code.Model, file *source.File, view []string) {
	name := ""
	if file != nil {
		name = file.Path
	}
	j.contain(name, func() error {
		check, err := j.check()
		if err != nil {
			j.fail(err.Error())
			return nil
		}
		pass := &Pass{
			Context: r.ctx, Snapshot: r.Snapshot, Project: model.Project, Model: model, File: file, Files: view,
			Ratchet: r.Ratchet, Today: r.Today, Proving: r.proving, NoExec: r.NoExec, job: j,
		}
		if file == nil {
			return check(pass)
		}
		if err := model.Knowledge.Fault(); err != nil {
			return err
		}
		pass.Code = model.In(file)
		limit := model.Run(func() { err = check(pass) })
		return cmp.Or(limit, err)
	})
}

func (r *run) finish() Outcome {
	scanned := map[string]bool{}
	jobs := append(slices.Clone(r.jobs), r.reader)
	results := make([]contract.Result, len(jobs))
	parallel.ForEach(len(jobs), func(i int) {
		results[i] = jobs[i].finish()
		r.addFixes(jobs[i], results[i].Findings)
	})
	yieldToSurer(jobs, results)
	for i, j := range jobs {
		result := results[i]
		result.Findings = slices.DeleteFunc(result.Findings, func(f contract.Finding) bool {
			return !r.proving && r.catalog.leftOut(r.Snapshot.Tree, f.File) != ""
		})
		if result.Status != contract.StatusOK || len(result.Findings)+len(result.Coverage.Scanned)+len(result.Notices) > 0 {
			r.outcome.Results = append(r.outcome.Results, result)
		}
		if j.Scope == scopeRepo {
			for _, file := range result.Coverage.Scanned {
				scanned[file] = true
			}
		}
	}
	slices.SortFunc(r.outcome.Results, func(a, b contract.Result) int { return strings.Compare(a.Detector, b.Detector) })
	r.outcome.Skipped = slices.DeleteFunc(r.outcome.Skipped, func(s Skipped) bool { return scanned[s.File] })
	slices.SortFunc(r.outcome.Skipped, func(a, b Skipped) int { return strings.Compare(a.File, b.File) })
	slices.Sort(r.outcome.Waiving)
	slices.Sort(r.outcome.NonProduction)
	return r.outcome
}
