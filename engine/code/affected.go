package code

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"prevent/engine/plumbing/parallel"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

// MaxAffected is how many unchanged files one change brings into view.
const MaxAffected = 5000

// Change is a snapshot that has a base, with the projects of its two trees.
type Change struct {
	*snapshot.Snapshot
	Now, Before *source.Project
	Knowledge   *Knowledge
	// Directive marks the comments that bear on a verdict. No other comment is a change.
	Directive string
}

// Affected lists, sorted, the unchanged files in which a change can make a detector find something new.
// With an error the list is not whole.
//
// It starts from the top-level names whose code changed, and goes two ways. Upward, it takes the
// files that import such a name, and goes on from each name of theirs that mentions one. Downward, it
// takes what the changed code calls or hands over, and what a router mounts in turn. The tree is
// searched for importers only once an export is affected.
func Affected(ctx context.Context, change Change) ([]string, error) {
	s := &spread{Change: change, files: map[string]*spreadFile{}, changed: map[string]bool{}, found: map[string]bool{}}
	var edited []snapshot.Change
	for _, c := range change.Changes {
		s.changed[c.Path] = true
		if c.Status != snapshot.Deleted && (source.HasCodeName(c.Path) || path.Ext(c.Path) == "") {
			edited = append(edited, c)
		}
	}
	if !s.takeAllIfCheaper(len(edited)) {
		s.seed(edited)
		s.followMoves()
		for len(s.queue) > 0 && len(s.found) <= MaxAffected && ctx.Err() == nil {
			s.climb()
		}
		s.descend(ctx)
	}
	found := slices.Sorted(maps.Keys(s.found))
	if len(found) > MaxAffected {
		return found[:MaxAffected], fmt.Errorf("the change bears on more than the limit of %d other files; `prevent check --all` judges them all", MaxAffected)
	}
	return found, s.err
}

// extent is how much of a name a change affects.
type extent uint8

const (
	untouched extent = iota
	// inPart is some members of it, whose keys the file knows.
	inPart
	inFull
)

// spread is the state of one search.
type spread struct {
	Change

	files          map[string]*spreadFile
	changed, found map[string]bool
	// queue holds the files with exports whose importers are yet to be told, and below what is to be followed downward.
	queue []*spreadFile
	below []descent
	err   error
}

// spreadFile is a file, with how far the change has spread in it.
type spreadFile struct {
	*portions

	path        string
	isComponent bool
	declaring   map[string][]*portion
	// takers are the portions that import or load each file.
	takers         map[string][]*portion
	names, exports map[string]extent
	members        map[string]bool
	reached        map[*portion]extent
	handedDown     map[string]bool
	isQueued       bool
}

// descent is a portion whose handovers are to be followed: all of them, or only those that it mounts.
type descent struct {
	file *spreadFile
	*portion
	all bool
}

// manyFiles is the number of files past which their syntax is not kept.
const manyFiles = 500

// takeAllIfCheaper takes every file where so many changed that judging the rest costs less than choosing among them.
func (s *spread) takeAllIfCheaper(edited int) bool {
	if edited <= manyFiles {
		return false
	}
	paths, err := s.Tree.Paths()
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return s.changed[name] || !source.HasCodeName(name) })
	if err != nil || len(paths) > min(3*edited, MaxAffected) {
		return false
	}
	for _, name := range paths {
		s.take(name)
	}
	return true
}

// model is made anew for each question, so that it keeps no syntax alive.
func (s *spread) model() *Model { return New(context.Background(), s.Now, s.Knowledge) }

func (s *spread) take(name string) {
	if !s.changed[name] && name != "" {
		s.found[name] = true
	}
}

// parsed returns a file, which is empty where the project lacks it.
func (s *spread) parsed(project *source.Project, name string, among int) *source.File {
	if len(s.files)+among > manyFiles {
		project = project.Fresh()
	}
	file, err := project.File(name)
	if err != nil {
		return source.NewFile(name, nil)
	}
	return file
}

func newSpreadFile(name string, ps *portions) *spreadFile {
	f := &spreadFile{
		portions: ps, path: name, isComponent: source.HasComponentName(name), declaring: map[string][]*portion{},
		takers: map[string][]*portion{}, names: map[string]extent{}, exports: map[string]extent{},
		members: map[string]bool{}, reached: map[*portion]extent{}, handedDown: map[string]bool{},
	}
	for _, p := range ps.all {
		for _, declared := range p.declares {
			f.declaring[declared] = append(f.declaring[declared], p)
		}
	}
	return f
}

// load makes sure that s.files has some files.
func (s *spread) load(paths ...string) {
	paths = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(paths))), func(name string) bool { return s.files[name] != nil })
	files := make([]*spreadFile, len(paths))
	parallel.ForEach(len(paths), func(i int) {
		type portionsOf string
		files[i] = newSpreadFile(paths[i], source.Reuse(s.Now, portionsOf(paths[i]), func(project *source.Project) *portions {
			return cutIntoPortions(s.parsed(project, paths[i], len(paths))).withoutSyntax()
		}))
	})
	for _, f := range files {
		s.files[f.path] = f
	}
}

// seed compares the two versions of each edited file, and starts from the portions that only one of them has.
func (s *spread) seed(edited []snapshot.Change) {
	files, differing := make([]*spreadFile, len(edited)), make([][]*portion, len(edited))
	parallel.ForEach(len(edited), func(i int) {
		now, before := s.parsed(s.Now, edited[i].Path, len(edited)), s.parsed(s.Before, edited[i].Path, len(edited))
		ps, old := cutIntoPortions(now), cutIntoPortions(before)
		if now.IsComponent() && now.Text != before.Text || !slices.Equal(s.directives(now), s.directives(before)) {
			differing[i] = slices.Concat(ps.all, old.all)
		} else {
			differing[i] = differingPortions(now, before, ps.all, old.all)
		}
		files[i] = newSpreadFile(now.Path, ps.withoutSyntax())
	})
	for _, f := range files {
		s.files[f.path] = f
	}
	for i, f := range files {
		for _, p := range differing[i] {
			p.node, p.inner = nil, nil
			s.reach(f, p, inFull)
			s.below = append(s.below, descent{f, p, true})
			for _, name := range p.calls {
				s.takeHomeOf(f, name)
			}
		}
	}
}

// directives returns each line that has a directive, with the line after it.
func (s *spread) directives(file *source.File) (lines []string) {
	for _, rest, ok := strings.Cut(file.Text, s.Directive); ok; _, rest, ok = strings.Cut(rest, s.Directive) {
		line := file.Line(len(file.Text) - len(rest))
		lines = append(lines, strings.TrimSpace(file.LineText(line)), strings.TrimSpace(file.LineText(line+1)))
	}
	return lines
}

// differingPortions returns the portions of either version that the other lacks, and the statements that changed their order.
func differingPortions(now, before *source.File, current, old []*portion) (differing []*portion) {
	waiting, paired := map[string][]int{}, make([]bool, len(old))
	for i, p := range old {
		meaning := p.meaning(before)
		waiting[meaning] = append(waiting[meaning], i)
	}
	latest := -1
	for _, p := range current {
		meaning := p.meaning(now)
		twins := waiting[meaning]
		if len(twins) == 0 {
			if !p.isType { // one more type, or one more member of it, makes no value less safe
				differing = append(differing, p)
			}
			continue
		}
		paired[twins[0]], waiting[meaning] = true, twins[1:]
		if p.isStatement && twins[0] < latest {
			differing = append(differing, p, old[latest])
		} else if p.isStatement {
			latest = twins[0]
		}
	}
	for i, p := range old {
		if !paired[i] {
			differing = append(differing, p)
		}
	}
	return differing
}

// followMoves finds the imports that lead elsewhere now: to a file that is gone, or anywhere once the configuration has changed.
func (s *spread) followMoves() {
	var suspects []source.Importer
	collect := func(importers []source.Importer, err error) {
		suspects, s.err = append(suspects, importers...), cmp.Or(s.err, err)
	}
	if slices.ContainsFunc(s.Changes, s.reconfigures) {
		collect(s.Now.AllImports())
	} else {
		for _, c := range s.Changes {
			if gone := cmp.Or(c.From, c.Path); (c.From != "" || c.Status == snapshot.Deleted) && source.HasCodeName(gone) {
				collect(s.Before.Importers(gone))
			}
		}
	}
	for _, importer := range suspects {
		now := s.Now.Resolve(importer.Path, importer.Specifier)
		if !s.Tree.IsFile(importer.Path) || now == s.Before.Resolve(importer.Path, importer.Specifier) {
			continue
		}
		s.load(importer.Path)
		f := s.files[importer.Path]
		for _, p := range f.all {
			if p.specifier == importer.Specifier || slices.Contains(p.loads, importer.Specifier) {
				s.reach(f, p, inFull)
			}
		}
	}
}

var versionNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+\.\d+\.\d+|\s+`) })

// reconfigures holds for a change of a file that has a say in imports, unless it only moves versions.
func (s *spread) reconfigures(c snapshot.Change) bool {
	name := path.Base(c.Path)
	isManifest := name == "package.json" || name == "pnpm-workspace.yaml"
	if !isManifest && (!strings.HasPrefix(path.Ext(name), ".json") || strings.Contains(name, "lock")) {
		return false
	}
	now, _ := s.Now.Text(c.Path)
	before, _ := s.Before.Text(c.Path)
	configures := func(text string) bool {
		return strings.Contains(text, `"compilerOptions"`) || strings.Contains(text, `"extends"`)
	}
	return (isManifest || configures(now) || configures(before)) && versionNumber().ReplaceAllString(now, "") != versionNumber().ReplaceAllString(before, "")
}

// reach marks a portion as affected, and then all in its file that rests on it.
func (s *spread) reach(f *spreadFile, first *portion, howMuch extent) {
	type step struct {
		*portion
		extent
	}
	for steps := []step{{first, howMuch}}; len(steps) > 0; steps = steps[1:] {
		p, howMuch := steps[0].portion, steps[0].extent
		if f.reached[p] >= howMuch {
			continue
		}
		f.reached[p] = howMuch
		if len(p.declares) > 0 || p.specifier == "" && p.imported == "" { // a barrel has nothing to judge
			s.take(f.path)
		}
		if howMuch == inFull {
			s.below = append(s.below, descent{file: f, portion: p})
		}
		if p.member != "" {
			howMuch = inPart
			for _, use := range s.addMember(f, p.member) {
				steps = append(steps, step{use.portion, inFull})
			}
		}
		for _, name := range s.exportsOf(f, p) {
			s.export(f, name, howMuch)
		}
		for _, name := range p.declares {
			if f.names[name] >= howMuch {
				continue
			}
			f.names[name] = howMuch
			for _, use := range f.uses[name] {
				if use.leaks || howMuch == inFull {
					steps = append(steps, step{use.portion, howMuch})
				}
			}
			if p.isStatement && p.member == "" {
				s.alter(f, name, howMuch)
			}
		}
	}
}

// alter passes on what a statement does to a name, as in `hosts.push(…)`, to the files that share its value.
func (s *spread) alter(f *spreadFile, name string, howMuch extent) {
	for _, p := range f.declaring[name] {
		for _, exported := range p.exports {
			s.export(f, exported, howMuch)
		}
		if p.specifier == "" || howMuch < inFull {
			continue
		}
		if home, shared := s.home(f, p.specifier, p.imported); home != nil {
			for _, p := range shared {
				s.reach(home, p, inFull)
			}
		}
	}
}

// exportsOf returns the names that a portion exports. For `export *` they are those of its module, on either side of the change.
func (s *spread) exportsOf(f *spreadFile, p *portion) []string {
	switch {
	case f.isComponent:
		return append([]string{"default"}, p.exports...)
	case !p.isStar():
		return p.exports
	}
	var names []string
	for _, project := range []*source.Project{s.Now, s.Before} {
		seen := map[string]bool{"": true}
		for queue := []string{project.Resolve(f.path, p.specifier).Path}; len(queue) > 0; queue = queue[1:] {
			if name := queue[0]; !seen[name] {
				seen[name] = true
				for _, p := range cutIntoPortions(s.parsed(project, name, len(seen))).all {
					if names = append(names, p.exports...); p.isStar() {
						queue = append(queue, project.Resolve(name, p.specifier).Path)
					}
				}
			}
		}
	}
	return names
}

func (s *spread) export(f *spreadFile, name string, howMuch extent) {
	if f.exports[name] < howMuch {
		f.exports[name] = howMuch
		s.enqueue(f)
	}
}

// addMember notes the key of an affected member, and returns its uses if that is news.
func (s *spread) addMember(f *spreadFile, key string) []portionUse {
	if f.members[key] {
		return nil
	}
	if f.members[key] = true; len(f.exports) > 0 {
		s.enqueue(f)
	}
	return f.uses["."+key]
}

func (s *spread) enqueue(f *spreadFile) {
	if !f.isQueued {
		f.isQueued, s.queue = true, append(s.queue, f)
	}
}

// climb tells the importers of the queued files what is affected there.
func (s *spread) climb() {
	modules, importers := s.queue, make([][]string, len(s.queue))
	s.queue = nil
	errs := make([]error, len(modules))
	parallel.ForEach(len(modules), func(i int) {
		var all []source.Importer
		all, errs[i] = s.Now.Importers(modules[i].path)
		for _, importer := range all {
			if s.files[importer.Path] != nil || s.mayTake(importer.Path, modules[i]) {
				importers[i] = append(importers[i], importer.Path)
			}
		}
	})
	s.err = cmp.Or(s.err, cmp.Or(errs...))
	s.load(slices.Concat(importers...)...)
	for i, module := range modules {
		module.isQueued = false
		for _, name := range importers[i] {
			for _, p := range s.takersOf(s.files[name], module.path) {
				s.pass(module, s.files[name], p)
			}
		}
	}
}

// mayTake reports, from its text alone, whether an importer of a module can be taking something affected from it.
func (s *spread) mayTake(name string, module *spreadFile) bool {
	text, _ := s.Now.Text(name)
	has := func(word string) bool { return strings.Contains(text, word) }
	for exported := range module.exports {
		if exported == "default" || exported == commonExports || has(exported) {
			return true
		}
	}
	return slices.ContainsFunc([]string{"* as", "*as", "* from", "*from", "require(", "import("}, has)
}

func (s *spread) takersOf(f *spreadFile, module string) []*portion {
	if s.Now.MayAutoImport(f.path, module) {
		return f.all
	}
	if len(f.takers) == 0 {
		for _, p := range f.all {
			for _, specifier := range append(slices.Clip(p.loads), p.specifier) {
				if specifier != "" {
					target := s.Now.Resolve(f.path, specifier).Path
					f.takers[target] = append(f.takers[target], p)
				}
			}
		}
	}
	return f.takers[module]
}

// pass gives a portion that imports or loads a module what is affected of that.
func (s *spread) pass(module, f *spreadFile, p *portion) {
	howMuch, common := module.exports[p.imported], module.exports[commonExports]
	members := slices.Collect(maps.Keys(module.members))
	switch {
	case p.isStar():
		for name, howMuch := range module.exports {
			if name != "default" {
				s.export(f, name, howMuch)
			}
		}
		for _, key := range members {
			s.addMember(f, key)
		}
		return
	case p.imported == wholeModule || p.specifier == "":
		howMuch, members = max(inPart, common, module.exports["default"]), slices.AppendSeq(members, maps.Keys(module.exports))
	case p.imported == "default" || common == inFull:
		howMuch = max(howMuch, common)
	case common == inPart && module.members[p.imported]:
		howMuch = inFull
	}
	if howMuch == untouched {
		return
	}
	s.reach(f, p, howMuch)
	for _, key := range members {
		if howMuch == inPart {
			for _, use := range s.addMember(f, key) {
				s.reach(f, use.portion, inFull)
			}
		}
	}
}

// descend takes the files to which the affected code hands a request: the routers and handlers that it mounts, and theirs in turn.
func (s *spread) descend(ctx context.Context) {
	for ; len(s.below) > 0 && len(s.found) <= MaxAffected && ctx.Err() == nil; s.below = s.below[1:] {
		d := s.below[0]
		if d.all && d.specifier != "" && len(d.exports) > 0 { // a re-export can make a function an entry point
			s.handDownImport(d.file, d.specifier, d.imported)
		}
		for _, h := range d.handed {
			switch {
			case !d.all && !h.mounts:
			case h.specifier != "":
				s.handDownImport(d.file, h.specifier, wholeModule)
			default:
				s.handDown(d.file, h.name)
			}
		}
	}
}

func (s *spread) handDown(f *spreadFile, name string) {
	if f.handedDown[name] {
		return
	}
	f.handedDown[name] = true
	for _, p := range f.declaring[name] {
		if p.specifier != "" {
			s.handDownImport(f, p.specifier, p.imported)
		} else {
			s.below = append(s.below, descent{f, p, true})
		}
	}
	for _, use := range f.uses[name] {
		if use.isStatement {
			s.below = append(s.below, descent{f, use.portion, true})
		}
	}
}

func (s *spread) handDownImport(f *spreadFile, specifier, imported string) {
	if home, handed := s.home(f, specifier, imported); home != nil {
		s.take(home.path)
		for _, p := range handed {
			for _, name := range p.declares {
				s.handDown(home, name)
			}
			if len(p.declares) == 0 && p.specifier == "" { // export {router}
				s.handDown(home, p.imported)
			}
		}
	}
}

// home returns the file that defines what an import takes, with the portions that do.
func (s *spread) home(f *spreadFile, specifier, imported string) (*spreadFile, []*portion) {
	name := s.Now.Resolve(f.path, specifier).Path
	if name != "" && imported != wholeModule {
		name = s.model().Home(name, imported)
	}
	if name == "" {
		return nil, nil
	}
	s.load(name)
	exporting := func(accept func(string) bool) []*portion {
		return slices.DeleteFunc(slices.Clone(s.files[name].all), func(p *portion) bool { return !slices.ContainsFunc(p.exports, accept) })
	}
	if named := exporting(func(exported string) bool { return exported == imported }); len(named) > 0 {
		return s.files[name], named
	}
	return s.files[name], exporting(func(string) bool { return true }) // it has another name there
}

// takeHomeOf takes the file of an imported function that changed code calls, since what is found in a function can rest on its callers.
func (s *spread) takeHomeOf(f *spreadFile, name string) {
	for _, p := range f.declaring[name] {
		if target := s.Now.Resolve(f.path, p.specifier).Path; p.specifier != "" && target != "" {
			s.take(s.model().Home(target, p.imported))
		}
	}
}
