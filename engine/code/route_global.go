package code

import (
	"cmp"
	"path"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// withGlobals puts before a route what its application runs for all of them: global guards and the exports of hook files.
func (r *Route) withGlobals(own Placement) Placement {
	u, f := r.Site.Unit, r.Framework
	folder, global := u.packageFolder(), &Route{Framework: f, Kind: f.Kind}
	for _, hook := range f.Hooks {
		global.layers = append(global.layers, r.hookMethods(hook.Methods)...)
		for _, file := range u.hookFiles(folder, hook.Files) {
			for _, name := range hook.Exports {
				if export := file.File.Exported(name); export != nil && file.matcherCovers(own.Path) {
					global.layers = append(global.layers, file.Ref(export, ""))
				}
			}
		}
	}
	prefix, excepted := "", false
	for _, m := range u.globalsOf(f, folder) {
		prefix = cmp.Or(prefix, pathsOf(m.Capture("PATH"))[0]) // a package may start several servers
		excepted = excepted || slices.ContainsFunc(pathsOf(m.Capture("EXCEPT")), func(path string) bool { return path != "" && joinPaths("/", path) == own.Path })
		for _, layer := range m.captures("LAYERS") {
			global.addLayer(layer)
		}
	}
	if prefix != "" && !excepted && strings.HasPrefix(own.Path, "/") {
		own.Path = joinPaths("/"+prefix, own.Path)
	}
	own.Layers = append(global.layers, own.Layers...)
	return own
}

func (r *Route) hookMethods(names Globs) (methods []Ref) {
	if handler := r.handler; r.Kind == "socket" && handler.Node != nil && tsgo.IsClass(handler.Node.Parent) {
		for _, member := range handler.Node.Parent.Members() {
			if names.Has(source.NameOf(member)) {
				methods = append(methods, handler.Ref(member, ""))
			}
		}
	}
	return methods
}

// hookFiles takes each name without its extension, or ending in / for all the files of a folder.
func (u *Unit) hookFiles(folder string, names []string) (files []*Unit) {
	var paths []string
	for _, name := range names {
		if strings.HasSuffix(name, "/") {
			paths = append(paths, u.Project.FilesIn(path.Join(folder, name))...)
		} else {
			paths = append(paths, path.Join(folder, name)+".ts", path.Join(folder, name)+".js")
		}
	}
	for _, name := range paths {
		if file := u.At(name); file != nil {
			files = append(files, file)
		}
	}
	return files
}

// matcherCovers reads a hook's `config.matcher`: prefixes, or all paths but those in `(?!a|b)`.
func (u *Unit) matcherCovers(route string) bool {
	matcher := u.Ref(u.File.Exported("config"), Field("matcher")).Resolved(true)
	if matcher.Node == nil || matcher.Fields != "" {
		return true
	}
	return slices.ContainsFunc(pathsOf(matcher), func(pattern string) bool {
		_, excepted, excepts := strings.Cut(pattern, "(?!")
		if excepted, _, _ = strings.Cut(excepted, ")"); !excepts {
			return mayCover(pattern, route)
		}
		return !slices.ContainsFunc(strings.Split(excepted, "|"), func(prefix string) bool { return prefix != "" && strings.HasPrefix(route, "/"+prefix) })
	})
}

type globalsKey struct {
	framework *Framework
	folder    string
}

// globalsOf finds the matches of a framework's `globals` in a package.
func (m *Model) globalsOf(f *Framework, folder string) []Match {
	if len(f.globalWords) == 0 {
		return nil
	}
	return Remember(m, &m.globals, globalsKey{f, folder}, func() (found []Match) {
		paths, _ := m.Project.Mentioning(f.globalWords...)
		for _, name := range paths {
			if u := m.At(name); u != nil && !m.IsTest(name) && u.packageFolder() == folder {
				source.Walk(u.File.Root(), func(node *tsgo.Node) bool {
					if node.Kind == tsgo.KindCallExpression || node.Kind == tsgo.KindObjectLiteralExpression {
						if match, ok := u.Ref(node, "").findIn(&f.globals); ok {
							found = append(found, match)
						}
					}
					return true
				})
			}
		}
		return found
	})
}
