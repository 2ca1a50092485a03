package detector

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"prevent/engine/contract"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/policy"
)

// regoInput is what a detector in Rego gets.
type regoInput struct {
	Routes []regoRoute `json:"routes"`
	// Others are routes that the change does not touch: the siblings of Routes, and those in their areas.
	Others  []regoRoute       `json:"others"`
	Changes []snapshot.Change `json:"changes"`
	Options map[string]any    `json:"options"`
}

type regoRoute struct {
	contract.ChangedRoute

	// Area is set for a route that writes and has no guard.
	Area string `json:"area,omitempty"`
}

// regoFinding is a finding that may name a route in place of a file and a line.
type regoFinding struct {
	contract.Finding

	Route string `json:"route"`
}

func (d *Detector) compileRego(root *yaml.Node) error {
	text, err := fs.ReadFile(d.Folder, d.Rego)
	if err != nil {
		return yamlfile.Errorf(yamlfile.At(root, "rego"), "the folder has no file %q", d.Rego)
	}
	d.program = sync.OnceValues(func() (*policy.Program, error) {
		return policy.CompileDetector(policy.Source{Path: path.Join(d.Path(), d.Rego), Text: string(text), Shipped: d.Origin.Shipped})
	})
	return nil
}

// freeOptions lays policy.yaml's options over the manifest's. A list grows, and anything else is replaced.
func (d *Detector) freeOptions() (map[string]any, error) {
	options := map[string]any{}
	for _, layer := range d.options {
		var given map[string]any
		if err := yamlfile.Decode(&layer.node, &given); err != nil {
			return nil, yamlfile.Place(layer.file, err)
		}
		for key, value := range given {
			if list, isList := options[key].([]any); isList {
				more, isList := value.([]any)
				if !isList {
					more = []any{value}
				}
				value = slices.Concat(list, more)
			}
			options[key] = value
		}
	}
	return options, nil
}

func isRego(j *job) bool { return j.program != nil }

// checkRoutes runs the detectors in Rego, once all files in view have given their routes.
func (r *run) checkRoutes() {
	r.routes = r.gatherRoutes()
	for _, route := range r.routes {
		if !route.isUntouched {
			r.outcome.Routes = append(r.outcome.Routes, route.ChangedRoute)
		}
	}
	jobs := slices.DeleteFunc(slices.Clone(r.perFile), func(j *job) bool { return !isRego(j) || j.Origin.Shipped && len(r.routes) == 0 })
	if len(jobs) == 0 {
		return
	}
	areas, others := r.areas()
	var running sync.WaitGroup
	for _, j := range jobs {
		running.Go(func() { j.contain("", func() error { return r.askRego(j, areas, others) }) })
	}
	running.Wait()
}

// areas returns the area of each file with a route that needs one, and the routes there that are not in view.
func (r *run) areas() (areas map[string]string, others []route) {
	areas = map[string]string{}
	byFolder, unseen := map[string]string{}, map[string]bool{}
	for _, route := range r.routes {
		if route.isUntouched || !route.Writes || route.Open || len(route.Guards)+len(route.Unknown) > 0 {
			continue
		}
		folder := path.Dir(route.site.File)
		if _, known := byFolder[folder]; !known {
			var files []string
			byFolder[folder], files = areaOf(r.Snapshot.Tree, route.site.File)
			for _, name := range files {
				unseen[name] = true
			}
		}
		areas[route.ID] = byFolder[folder]
	}
	for _, route := range r.routes {
		delete(unseen, route.site.File)
	}
	if r.Snapshot.Mode != snapshot.ModeAll {
		others, _ = r.catalog.routesIn(r.ctx, r.Project, slices.Collect(maps.Keys(unseen)), r.Detail)
	}
	return areas, others
}

func (r *run) askRego(j *job, areas map[string]string, others []route) error {
	program, err := j.program()
	if err != nil {
		return err
	}
	input := regoInput{Routes: []regoRoute{}, Others: []regoRoute{}, Changes: []snapshot.Change{}}
	if input.Options, err = j.freeOptions(); err != nil {
		return err
	}
	if !j.Origin.Shipped {
		input.Changes = contract.List(r.Snapshot.Changes)
	}
	scanned, sites := map[string]bool{}, map[string]contract.Finding{}
	for _, name := range j.result.Coverage.Scanned {
		scanned[name] = true
	}
	for _, route := range slices.Concat(r.routes, others) {
		if scanned[route.site.File] && !route.isUntouched {
			input.Routes = append(input.Routes, regoRoute{route.ChangedRoute, areas[route.ID]})
		} else {
			input.Others = append(input.Others, regoRoute{ChangedRoute: route.ChangedRoute})
		}
		sites[route.ID] = route.site
	}
	var findings []regoFinding
	if err := program.Findings(r.ctx, input, len(input.Routes)+len(input.Others), &findings); err != nil {
		return err
	}
	for _, f := range findings {
		site, isRoute := sites[f.Route]
		switch f.Message = cmp.Or(f.Message, j.Message); {
		case f.Message == "" || !isRoute && f.File == "" || f.Level != "" && !f.Level.Valid():
			return fmt.Errorf(`%s: a finding needs a "message", and a "file" or the id of a "route"; a "level" is error, warning or note`, path.Join(j.Path(), j.Rego))
		case isRoute:
			f.File, f.Line, f.Column, f.EndLine, f.EndColumn = site.File, site.Line, site.Column, site.EndLine, site.EndColumn
			f.Function, f.Code = site.Function, site.Code
		}
		f.Indirect = r.Base != nil && !r.proving && !r.Snapshot.Touches(f.File)
		j.add(identified(f.Finding, r.Project))
	}
	return nil
}

// baseOfCell takes a cell's folder before/ for the base of a change to the files of the same names.
func baseOfCell(files map[string][]byte) (now map[string][]byte, base *source.Project) {
	now, before := map[string][]byte{}, map[string][]byte{}
	for name, data := range files {
		if old, isOld := strings.CutPrefix(name, "before/"); isOld {
			before[old] = data
		} else {
			now[name] = data
		}
	}
	if len(before) == 0 {
		return now, nil
	}
	whole := maps.Clone(now)
	maps.Copy(whole, before)
	return now, source.NewProject(snapshot.Memory(whole), nil)
}
