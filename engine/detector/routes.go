package detector

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/engine/plumbing/parallel"
	"prevent/engine/source"
)

// route is a route's facts, with what the runner keeps of it. It holds no syntax.
type route struct {
	contract.ChangedRoute

	// site is a finding with only the place and identity of the route's registration.
	site contract.Finding
	used []code.Declaration
	// isUntouched marks a route that is in view, and that the change leaves as it was.
	isUntouched bool
}

// describe returns the routes that a file declares, or the limit that kept it from them.
func describe(file *code.Unit, detail code.Detail) (routes []route, err error) {
	seen := map[string]bool{}
	for _, r := range file.Routes() {
		err = cmp.Or(err, file.Run(func() {
			site := placed(contract.Finding{Code: r.Identity()}, file.File, r.Site.Node, file.File.Start(r.Site.Node), r.Site.Node.End())
			for _, facts := range r.Facts(detail) {
				for seen[facts.ID] {
					facts.ID = source.Hash(facts.ID)
				}
				seen[facts.ID] = true
				routes = append(routes, route{contract.ChangedRoute{Route: facts, Introduced: true, GuardsBefore: []contract.Guard{}}, site, r.Declarations(), false})
			}
		}))
	}
	return routes, err
}

// noteRoutes records a file's routes.
func (b *batch) noteRoutes(file *code.Unit) {
	name := file.File.Path
	if _, noted := b.routed.Load(name); noted {
		return
	}
	b.reader.contain(name, func() error {
		routes, err := describe(file, b.Detail)
		if err != nil {
			b.reader.gap(name, "a route was not worked out: "+err.Error())
		}
		b.routed.Store(name, routes)
		return nil
	})
}

// gatherRoutes returns the routes that were noted, each with the guards that it had in the base.
func (r *run) gatherRoutes() []route {
	var (
		names []string
		lists [][]route
	)
	for name, routes := range r.routed.Range {
		if routes := routes.([]route); len(routes) > 0 {
			names, lists = append(names, name.(string)), append(lists, slices.Clone(routes))
		}
	}
	if r.Base != nil {
		r.forEach(names, func(i int) {
			r.reader.contain(names[i], func() error {
				r.compareWithBase(names[i], lists[i])
				return nil
			})
		})
	}
	return settled(slices.Concat(lists...))
}

// routesInBase returns the routes, with only their guards, of the base's version of a file.
func (r *run) routesInBase(name string) []route {
	type question struct {
		file      string
		detail    code.Detail
		knowledge *code.Knowledge
	}
	q := question{r.Snapshot.BasePath(name), code.Detail{FullNames: r.Detail.FullNames, OnlyGuards: true}, r.catalog.Knowledge}
	return source.Reuse(r.Base, q, func(base *source.Project) (old []route) {
		if file := code.New(r.ctx, base, q.knowledge).At(q.file); file != nil {
			old, _ = describe(file, q.detail) // what cannot be told of the base counts as new
		}
		return old
	})
}

// compareWithBase gives routes the guards that they had in the base.
func (r *run) compareWithBase(name string, routes []route) {
	before := map[string][]route{}
	for _, old := range r.routesInBase(name) {
		before[old.site.Code] = append(before[old.site.Code], old)
	}
	for i := range routes {
		now := &routes[i]
		if twins := before[now.site.Code]; len(twins) > 0 {
			at := max(0, slices.IndexFunc(twins, func(twin route) bool { return twin.Path == now.Path }))
			now.Introduced, now.GuardsBefore = false, twins[at].Guards
			now.isUntouched = !r.Snapshot.Touches(name) && !r.Snapshot.Touches(now.File) && twins[at].Path == now.Path &&
				slices.EqualFunc(now.Guards, now.GuardsBefore, func(a, b contract.Guard) bool { return a.Name == b.Name })
			before[now.site.Code] = slices.Delete(twins, at, at+1)
		}
	}
}

// settled sorts routes, and drops repeats. A handler that another file serves under a known path is one.
func settled(routes []route) []route {
	slices.SortFunc(routes, func(a, b route) int {
		return cmp.Or(strings.Compare(a.site.File, b.site.File), a.site.Line-b.site.Line, a.site.Column-b.site.Column, strings.Compare(a.Path, b.Path), strings.Compare(a.ID, b.ID))
	})
	served := map[[2]string]bool{}
	for _, r := range routes {
		if r.File != r.site.File {
			served[[2]string{r.File, r.Method}] = true
		}
	}
	return slices.DeleteFunc(slices.CompactFunc(routes, func(a, b route) bool { return a.ID == b.ID }), func(r route) bool {
		return r.Path == "…" && served[[2]string{r.site.File, r.Method}]
	})
}

// Listing is the routes of some files.
type Listing struct {
	Routes []contract.Route
	// Lines holds, for each route, the line that registers it.
	Lines []int
	Gaps  []contract.Unresolved
	// Idle are the repository's declarations that none of the routes bears out.
	Idle []code.Declaration
}

// Routes lists those that the production code among some files declares.
func (c *Catalog) Routes(ctx context.Context, project *source.Project, paths []string) (Listing, error) {
	if err := c.Knowledge.Fault(); err != nil {
		return Listing{}, err
	}
	routes, gaps := c.routesIn(ctx, project, paths, code.Detail{FullNames: true, Sinks: true})
	listing := Listing{Routes: []contract.Route{}, Gaps: gaps, Idle: c.idle(ctx, project, routes)}
	for _, r := range routes {
		listing.Routes, listing.Lines = append(listing.Routes, r.Route), append(listing.Lines, r.site.Line)
	}
	return listing, context.Cause(ctx)
}

func (c *Catalog) idle(ctx context.Context, project *source.Project, routes []route) []code.Declaration {
	return slices.DeleteFunc(code.New(ctx, project, c.Knowledge).Declarations(), func(d code.Declaration) bool {
		return slices.ContainsFunc(routes, func(r route) bool { return slices.Contains(r.used, d) })
	})
}

func (c *Catalog) routesIn(ctx context.Context, project *source.Project, paths []string, detail code.Detail) (routes []route, gaps []contract.Unresolved) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		return !source.HasCodeName(name) || c.nonProduction.Match(name) || c.leftOut(project.Tree(), name) != ""
	})
	for part := range slices.Chunk(paths, batchSize) {
		found, faults, scratch := make([][]route, len(part)), make([]error, len(part)), project.Fresh()
		parallel.ForEach(len(part), func(i int) {
			file, _, err := open(scratch, part[i])
			if faults[i] = err; file != nil && ctx.Err() == nil {
				defer scratch.Release(file)
				model := code.New(ctx, scratch, c.Knowledge)
				limit := model.Run(func() { found[i], faults[i] = describe(model.In(file), detail) })
				faults[i] = cmp.Or(limit, faults[i], file.SyntaxError())
			}
		})
		for i, err := range faults {
			if routes = append(routes, found[i]...); err != nil {
				gaps = append(gaps, contract.Unresolved{File: part[i], Reason: err.Error()})
			}
		}
	}
	return settled(routes), gaps
}

// An area is the nearest folder around a file that holds this many files of code. One that holds too many is none.
const minArea, maxArea = 25, 1500

// areaOf returns the folder whose routes a route with no guard is weighed against, and its files.
func areaOf(tree fs.FS, file string) (folder string, files []string) {
	for folder = file; folder != "." && len(files) < minArea; {
		folder, files = path.Dir(folder), nil
		_ = fs.WalkDir(tree, folder, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil: // the file's own check reports what cannot be read
			case entry.IsDir() && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".") && name != folder):
				return fs.SkipDir
			case len(files) > maxArea:
				return fs.SkipAll
			case source.HasCodeName(name):
				files = append(files, name)
			}
			return nil
		})
	}
	if len(files) > maxArea {
		return "", nil
	}
	return folder, files
}
