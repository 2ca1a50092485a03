package code

import (
	"fmt"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// MaxDependencies is how many imported files one file brings into view.
const MaxDependencies = 60

func (r Ref) module(specifier *tsgo.Node, export string) Ref {
	if !isText(specifier) {
		return Ref{}
	}
	if export != "" {
		r.Fields = Field(export).Then(r.Fields)
	}
	if rest, isDefault := r.Fields.Under(".default"); isDefault {
		r.Fields = rest
	}
	return Ref{Unit: r.Unit, Node: source.Unwrap(specifier), Fields: r.Fields, IsModule: true}
}

// ModuleName returns the specifier of a module without "node:".
func (r Ref) ModuleName() string { return strings.TrimPrefix(r.Node.Text(), "node:") }

// Import returns the module that r is taken from, and the members that lead from there to r. It reads no other file.
func (r Ref) Import() (module string, members []string, ok bool) {
	if r = r.Resolved(true); !r.IsModule {
		return "", nil, false
	}
	return r.ModuleName(), r.Fields.Names(), true
}

// export steps from a module of the project into its file.
func (r Ref) export() Ref {
	if module := r.resolution(); module.Kind == source.FirstParty {
		return r.Exported(module.Path, r.Fields)
	}
	return Ref{}
}

// resolution says where the module r leads.
func (r Ref) resolution() source.Resolution {
	found, known := r.resolutions[r.Node]
	if !known {
		found = r.Project.Resolve(r.File.Path, r.Node.Text())
		r.resolutions[r.Node] = found
	}
	return found
}

// Exported returns what the fields f of the module at a path are: those of an export, or else of its default export.
func (m *Model) Exported(module string, f Fields) Ref {
	if head, rest := f.First(); head != "" && head != Prototype && !head.IsWild() {
		named := m.namedExport(module, head.name())
		if named.Node != nil {
			return named.With(rest)
		}
		return named.ownExport("default", f)
	}
	return m.At(module).ownExport("default", f)
}

// namedExport returns a module's export of a name. Where there is none, it has only the unit that was searched.
func (m *Model) namedExport(module, name string) Ref {
	export, known := m.exports[[2]string{module, name}]
	if !known {
		exporter, _ := m.Project.Exporter(module, name)
		u := m.At(exporter)
		export = u.Ref(u.ownExport(name, "").Node, "")
		m.exports[[2]string{module, name}] = export
	}
	return export
}

func (u *Unit) ownExport(name string, f Fields) Ref {
	if u == nil {
		return Ref{}
	}
	switch node := u.File.Exported(name); {
	case node == nil:
		return Ref{}
	case node.Kind == tsgo.KindVariableDeclaration:
		return u.Ref(node.Name(), f) // it may be filled in later
	default:
		return u.Ref(node, f)
	}
}

// Home returns the path of the file that defines an export of the module at a path, or "" for a type.
// It parses no file that plainly declares the name.
func (m *Model) Home(module, name string) string {
	home, _ := m.home(module, name)
	return home
}

// home also returns an import on the way that led nowhere.
func (m *Model) home(module, name string) (string, source.Importer) {
	exporter, lost := m.Project.Exporter(module, name)
	if file, err := m.Project.Peek(exporter); err != nil || file.DeclaresExport(name) {
		return exporter, source.Importer{}
	}
	switch last := m.Exported(exporter, Field(name)).Resolved(false); {
	case last.Node == nil:
		return exporter, lost
	case source.IsTypeDeclaration(last.Node):
		return "", source.Importer{}
	case !last.IsModule:
		return last.File.Path, source.Importer{}
	default:
		found := last.resolution()
		if found.Kind == source.Unresolved {
			return exporter, source.Importer{Path: last.File.Path, Specifier: last.Node.Text()}
		}
		if found.Kind == source.FirstParty && last.Fields == "" {
			return found.Path, source.Importer{}
		}
		return exporter, source.Importer{}
	}
}

// Dependencies returns, sorted, the files one import away, looking through barrels to the names used.
// Its problems are the imports that it could not follow or had to drop, in words fit for a gap.
func (u *Unit) Dependencies() (paths, problems []string) {
	problems = u.Project.UnresolvedImports(u.File)
	for _, imported := range u.File.Imports() {
		target := u.Project.Resolve(u.File.Path, imported.Specifier)
		if target.Kind != source.FirstParty || imported.PassedOn {
			continue
		}
		names := u.File.UsedNames(imported)
		if names == nil {
			paths = append(paths, target.Path)
		}
		for _, name := range names {
			home, lost := u.home(target.Path, name)
			if lost.Path != "" {
				problems = append(problems, fmt.Sprintf("unresolved import %q in %s, on the way to %s", lost.Specifier, lost.Path, name))
			}
			paths = append(paths, home)
		}
	}
	slices.Sort(paths)
	paths = slices.DeleteFunc(slices.Compact(paths), func(name string) bool { return name == "" || name == u.File.Path })
	if dropped := len(paths) - MaxDependencies; dropped > 0 {
		problems = append(problems, fmt.Sprintf("%d imported files dropped past the limit of %d, from %s on", dropped, MaxDependencies, paths[MaxDependencies]))
		paths = paths[:MaxDependencies]
	}
	return paths, problems
}
