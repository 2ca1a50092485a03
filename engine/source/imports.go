package source

import (
	"fmt"
	"path"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// MaxDependencies is how many imported files one file brings into view.
const MaxDependencies = 60

// Import is one import of code that runs; an import of types alone is none.
type Import struct {
	Specifier string
	// Names are the exports taken, with "default" for a default import.
	Names []string
	// holder is the declaration that takes the module whole, if one does.
	holder *tsgo.Node
	// passedOn marks a re-export, which the file itself does not use.
	passedOn bool
}

// Imports lists a file's imports, re-exports and literal `require` and `import()` calls.
func (f *File) Imports() []Import { return Derived(f, findImports) }

// TypeImports lists the modules of a file's `import type` declarations.
func (f *File) TypeImports() []string { return Derived(f, findTypeImports) }

type typeImports []string

func findTypeImports(f *File) (modules typeImports) {
	if f.Root() == nil {
		return nil
	}
	for _, node := range f.Root().Statements() {
		if node.Kind == tsgo.KindImportDeclaration && node.ImportClause() != nil && node.ImportClause().IsTypeOnly() {
			module, _ := StringValue(node.ModuleSpecifier())
			modules = append(modules, module)
		}
	}
	return modules
}

func findImports(f *File) (imports []Import) {
	loads := slices.ContainsFunc([]string{"quire(", "quire (", "import(", "import ("}, func(call string) bool { return strings.Contains(f.Text, call) })
	Walk(f.Root(), func(node *tsgo.Node) bool {
		if found, ok := importAt(node); ok {
			imports = append(imports, found)
			return false
		}
		return loads || node.Kind == tsgo.KindSourceFile
	})
	return imports
}

func importAt(node *tsgo.Node) (found Import, ok bool) {
	var specifier, bindings *tsgo.Node
	switch node.Kind {
	case tsgo.KindImportDeclaration:
		specifier = node.ModuleSpecifier()
		if clause := node.ImportClause(); clause != nil {
			if clause.IsTypeOnly() {
				return Import{}, false
			}
			if bindings = clause.NamedBindings(); clause.Name() != nil {
				found.Names = []string{"default"}
			}
		}
	case tsgo.KindExportDeclaration:
		if found.passedOn = true; !node.IsTypeOnly() {
			specifier, bindings = node.ModuleSpecifier(), node.ExportClause()
		}
	case tsgo.KindExternalModuleReference:
		specifier, bindings = node.Expression(), node.Parent
	case tsgo.KindCallExpression:
		if specifier = LoadedModule(node); specifier != nil {
			bindings = loadedInto(node)
		}
	default:
	}
	if found.Specifier, ok = StringValue(specifier); !ok || bindings == nil {
		return found, ok
	}
	return found, found.take(bindings)
}

// loadedInto returns the variable, pattern or member access that receives a `require` or `import()`.
func loadedInto(call *tsgo.Node) *tsgo.Node {
	user := Parent(call)
	if user.Kind == tsgo.KindAwaitExpression {
		user = Parent(user)
	}
	if user.Kind == tsgo.KindVariableDeclaration && user.Name().Kind == tsgo.KindObjectBindingPattern {
		return user.Name()
	}
	return user
}

// take records what bindings take from the module, and reports whether that is more than types.
func (i *Import) take(bindings *tsgo.Node) bool {
	switch bindings.Kind {
	case tsgo.KindNamedImports, tsgo.KindNamedExports, tsgo.KindObjectBindingPattern:
		for _, element := range bindings.Elements() {
			if !element.IsTypeOnly() {
				i.Names = append(i.Names, KeyOf(element))
			}
		}
		return i.Names != nil || len(bindings.Elements()) == 0
	case tsgo.KindPropertyAccessExpression:
		i.Names = append(i.Names, NameOf(bindings))
	case tsgo.KindNamespaceImport, tsgo.KindVariableDeclaration, tsgo.KindImportEqualsDeclaration:
		i.holder = bindings
	default:
	}
	return true
}

// usedNames adds to an import's names the members that the file reads from the module as a whole.
func (f *File) usedNames(i Import) []string {
	names := slices.Clone(i.Names)
	if i.holder != nil {
		Walk(f.Root(), func(node *tsgo.Node) bool {
			if node.Kind == tsgo.KindIdentifier && node.Text() == NameOf(i.holder) && f.Declaration(node) == i.holder {
				if object, name, ok := Member(Parent(node)); ok && object == node {
					names = append(names, name)
				}
			}
			return true
		})
	}
	return names
}

// IntoSubmodule starts the problem of an import whose file is in a submodule that cannot be read.
const IntoSubmodule = "imports from the submodule "

// UnresolvedImports says, in words fit for a gap, which first-party imports of a file lead nowhere. It follows no barrel.
func (p *Project) UnresolvedImports(file *File) (problems []string) {
	r := p.imports
	dir := r.anchor(path.Dir(file.Path))
	broken := r.brokenAbove(dir)
	for _, imported := range file.Imports() {
		name, _ := splitPackage(imported.Specifier)
		target := p.Resolve(file.Path, imported.Specifier)
		switch kind := target.Kind; {
		case kind == Unresolved && target.Path != "":
			problems = append(problems, IntoSubmodule+target.Path+" were not followed; only `prevent check --all` reads a submodule, after `git submodule update --init`")
		case kind == Unresolved:
			problems = append(problems, fmt.Sprintf("unresolved import %q", imported.Specifier))
		case kind == ThirdParty && broken != "" && !r.isInstalled(dir, name): // it may be an alias
			problems = append(problems, "imports may have been missed: "+broken+" is not valid JSON")
		}
	}
	slices.Sort(problems)
	return slices.Compact(problems)
}

// Dependencies returns, sorted, the files one import away, looking through
// barrels to the names used. Its problems are the imports that it could not
// follow or had to drop, in words fit for a gap.
func (p *Project) Dependencies(file *File) (paths, problems []string) {
	problems = p.UnresolvedImports(file)
	for _, imported := range file.Imports() {
		target := p.Resolve(file.Path, imported.Specifier)
		if target.Kind != FirstParty || imported.passedOn {
			continue
		}
		names := file.usedNames(imported)
		if names == nil {
			paths = append(paths, target.Path)
		}
		for _, name := range names {
			home, lost := p.home(target.Path, name)
			if lost != (importEdge{}) {
				problems = append(problems, fmt.Sprintf("unresolved import %q in %s, on the way to %s", lost.specifier, lost.from, name))
			}
			paths = append(paths, home)
		}
	}
	slices.Sort(paths)
	paths = slices.DeleteFunc(slices.Compact(paths), func(name string) bool { return name == "" || name == file.Path })
	if dropped := len(paths) - MaxDependencies; dropped > 0 {
		problems = append(problems, fmt.Sprintf("%d imported files dropped past the limit of %d, from %s on", dropped, MaxDependencies, paths[MaxDependencies]))
		paths = paths[:MaxDependencies]
	}
	return paths, problems
}

// home returns the file that defines an export, or "" for a type. It parses no file that plainly declares the name.
func (p *Project) home(name, export string) (string, importEdge) {
	if file, err := p.Peek(name); err != nil || file.declaresExport(export) {
		return name, importEdge{}
	}
	file, err := p.File(name)
	if err != nil {
		return name, importEdge{}
	}
	if table := file.exports(); table.names[export] == nil && table.stars != nil && export != "default" {
		if search := p.searchStars(file, export); search.path != "" {
			if exporter, err := p.Peek(search.path); err == nil && exporter.declaresExport(export) {
				return search.path, importEdge{}
			}
		}
	}
	t := tracer{project: p}
	found, ok := t.finish(t.export(file, export))
	switch {
	case !ok:
		return name, t.unresolved
	case isTypeDeclaration(found.Node):
		return "", importEdge{}
	}
	return found.File.Path, importEdge{}
}

// Exporter returns the path of the file that defines what the file at a path
// exports under a name. It is Export for a caller that may not need to parse that file.
func (p *Project) Exporter(module, name string) string {
	home, _ := p.home(module, name)
	return home
}
