package code

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/source"
)

// Framework is what the files of one name under frameworks/ say. docs/routes.md describes each key.
type Framework struct {
	Name string
	frameworkSpec

	routers, links, mounts, globals Table
	// globalWords lead a search to the files that globals can match in.
	globalWords []string
}

type frameworkSpec struct {
	Evidence struct{ Imports, Dependencies Globs }
	// Shape lets a registration count with no other evidence.
	Shape    bool
	Kind     string
	Routers  []yaml.Node
	Routes   []*routeSpec
	Links    []yaml.Node
	Mounts   []yaml.Node
	Globals  []yaml.Node
	Hooks    []hookSpec
	Carriers Globs
	Guards   []*guardSpec
	Sets     yaml.Node
}

// routeSpec is one way to declare routes: by Pattern, Exports, Decorators, Directive or Property.
type routeSpec struct {
	Pattern    string
	Exports    Globs
	Decorators Globs
	Directive  string
	Property   Globs

	Unless       string
	Kind, Method string
	// File is a regex for the path below the package, whose group is the route's path.
	File                            string
	Prefix, Separator, Name, Member string
	Controller                      Globs
	Members                         bool
	// Input names the fields of the handler's first parameter that the caller fills in, or whole parameters by their place from 1, or "*" for all.
	Input Globs

	place
	framework *Framework
	entry     *Entry
	// words are the names of the first key of a pattern that is an object. A file must spell one.
	words Globs
	file  LazyRegexp
}

// hookSpec is a file whose exports run before every route of its package, or the methods that run before every socket's message in their class.
type hookSpec struct{ Files, Exports, Methods Globs }

// guardSpec declares a guard whose code does not show what it does.
type guardSpec struct {
	Name       string
	Authorizes []string

	place
}

// place is where a repository declares something, which may turn out to match nothing.
type place struct {
	path string
	line int
}

// frameworks are all that are known, with their patterns of registration indexed together.
type frameworks struct {
	all      []*Framework
	patterns Table
	specs    map[*Entry]*routeSpec
	// others are the specs that are not for a call.
	others []*routeSpec
	guards []*guardSpec
	sets   []SetFile
}

func (k *Knowledge) readFrameworks() (*frameworks, error) {
	known := &frameworks{specs: map[*Entry]*routeSpec{}}
	return known, k.each("frameworks", func(file KnowledgeFile, root *yaml.Node) error {
		var spec frameworkSpec
		if err := yamlfile.Decode(root, &spec); err != nil {
			return err
		}
		name := strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path))
		f := known.named(name)
		if f == nil {
			f = &Framework{Name: name, frameworkSpec: frameworkSpec{Kind: cmp.Or(spec.Kind, "http"), Shape: spec.Shape}}
			known.all = append(known.all, f)
		}
		return known.add(f, &spec, file, root)
	})
}

func (known *frameworks) named(name string) *Framework {
	if i := slices.IndexFunc(known.all, func(f *Framework) bool { return f.Name == name }); i >= 0 {
		return known.all[i]
	}
	return nil
}

func (known *frameworks) add(f *Framework, spec *frameworkSpec, file KnowledgeFile, root *yaml.Node) error {
	f.Evidence.Imports = append(f.Evidence.Imports, spec.Evidence.Imports...)
	f.Evidence.Dependencies = append(f.Evidence.Dependencies, spec.Evidence.Dependencies...)
	f.Hooks, f.Carriers = append(f.Hooks, spec.Hooks...), append(f.Carriers, spec.Carriers...)
	if !spec.Sets.IsZero() {
		known.sets = append(known.sets, SetFile{file.Path, &spec.Sets})
	}
	for _, list := range []struct {
		table *Table
		nodes []yaml.Node
	}{{&f.routers, spec.Routers}, {&f.links, spec.Links}, {&f.mounts, spec.Mounts}, {&f.globals, spec.Globals}} {
		entries, err := ReadEntries(file.Path, list.nodes, Options{})
		if err != nil {
			return err
		}
		if list.table.Add(entries, 1); list.table == &f.globals {
			for _, e := range entries {
				e.Term.walk(func(t *term) {
					if t.Kind == TermName || t.Kind == TermMember {
						f.globalWords = append(f.globalWords, t.names...)
					}
				})
			}
		}
	}
	placeOf := func(node *yaml.Node) place {
		if file.Shipped {
			return place{}
		}
		return place{file.Path, node.Line}
	}
	for i, guard := range spec.Guards {
		node := yamlfile.At(root, "guards").Content[i]
		if guard == nil || guard.Name == "" {
			return yamlfile.Errorf(node, `a guard needs a "name"`)
		}
		guard.place, known.guards = placeOf(node), append(known.guards, guard)
	}
	for i, route := range spec.Routes {
		node := yamlfile.At(root, "routes").Content[i]
		if route == nil {
			route = &routeSpec{}
		}
		route.place, route.framework, route.Kind = placeOf(node), f, cmp.Or(route.Kind, spec.Kind, f.Kind)
		if err := known.addRoute(route, file, node); err != nil {
			return err
		}
	}
	return nil
}

func (known *frameworks) addRoute(route *routeSpec, file KnowledgeFile, node *yaml.Node) error {
	if route.File != "" {
		route.file = NewRegexp(route.File)
		if !file.Shipped {
			if compiled, err := route.file(); err != nil || len(compiled.Names()) < 2 {
				return yamlfile.Errorf(node, "file must be a regular expression with a group for the route's path")
			}
		}
	}
	if route.Pattern == "" {
		if route.Exports == nil && route.Decorators == nil && route.Directive == "" && route.Property == nil {
			return yamlfile.Errorf(node, "a route needs one of pattern, exports, decorators, directive, property")
		}
		known.others = append(known.others, route)
		return nil
	}
	route.entry = &Entry{file: file.Path, node: node}
	if err := route.entry.compile(&entrySpec{Pattern: route.Pattern, Unless: route.Unless}); err != nil {
		return err
	}
	if !route.entry.IsOneOf(TermCall, TermNew, TermObject) || !slices.Contains(capturesOf(route.entry.Term), "HANDLER") {
		return yamlfile.Errorf(node, "a route's pattern must be a call or an object with $HANDLER in it")
	}
	route.entry.sets = route.entry.setsUsed()
	if route.entry.IsOneOf(TermObject) {
		route.words, known.others = route.entry.Term.parts[0].names, append(known.others, route)
		return nil
	}
	known.specs[route.entry] = route
	known.patterns.Add([]*Entry{route.entry}, 1)
	return nil
}

func (m *Model) frameworks() *frameworks {
	known, _ := m.Knowledge.frameworks() // Fault reports it
	return known
}

// evidence ranks what shows that a file uses a framework.
type evidence uint8

const (
	noEvidence evidence = iota
	byShape
	byDependency
	byImport
	// byRouter is a router that the framework made, or that has its type.
	byRouter
)

func (u *Unit) evidenceOf(f *Framework) evidence {
	if rank, known := u.evidence[f]; known {
		return rank
	}
	rank, imports := noEvidence, f.Evidence.Imports
	dependsOn := func(name string) bool { return !IsGlob(name) && u.Project.DependsOn(u.File.Path, name) }
	switch {
	case slices.ContainsFunc(u.File.Imports(), func(i source.Import) bool { return imports.Has(strings.TrimPrefix(i.Specifier, "node:")) }),
		slices.ContainsFunc(u.File.TypeImports(), imports.Has):
		rank = byImport
	case len(imports)+len(f.Evidence.Dependencies) == 0, slices.ContainsFunc(imports, dependsOn), slices.ContainsFunc(f.Evidence.Dependencies, dependsOn):
		rank = byDependency
	case f.Shape:
		rank = byShape
	}
	if u.evidence == nil {
		u.evidence = map[*Framework]evidence{}
	}
	u.evidence[f] = rank
	return rank
}

// usesAny reports whether the file imports one of the frameworks, or its package depends on one.
func (u *Unit) usesAny(names Globs) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		f := u.frameworks().named(name)
		return f != nil && u.evidenceOf(f) >= byDependency
	})
}

// Declaration is a route's form or a guard that a repository declares.
type Declaration struct {
	File string
	Line int
}

// Declarations lists those of the repository. Route.Declarations tells which are in use.
func (m *Model) Declarations() (all []Declaration) {
	known := m.frameworks()
	var places []place
	for _, spec := range known.specs {
		places = append(places, spec.place)
	}
	for _, spec := range known.others {
		places = append(places, spec.place)
	}
	for _, guard := range known.guards {
		places = append(places, guard.place)
	}
	all = declarationsAt(places)
	slices.SortFunc(all, func(a, b Declaration) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return all
}

func declarationsAt(places []place) (declarations []Declaration) {
	for _, at := range places {
		if at.path != "" {
			declarations = append(declarations, Declaration{at.path, at.line})
		}
	}
	return declarations
}

// String reports the declaration as one that is not in use.
func (d Declaration) String() string {
	return fmt.Sprintf("%s:%d: this declaration matches no route", d.File, d.Line)
}
