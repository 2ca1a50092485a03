package source

import (
	"fmt"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// Import is one import of code that runs; an import of types alone is none.
type Import struct {
	Specifier string
	// Names are the exports taken, with "default" for a default import.
	Names []string
	// holder is the declaration that takes the module whole, if one does.
	holder *tsgo.Node
	// PassedOn marks a re-export, which the file itself does not use.
	PassedOn bool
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
		if found.PassedOn = true; !node.IsTypeOnly() {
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

// UsedNames adds to an import's names the members that the file reads from the module as a whole.
func (f *File) UsedNames(i Import) []string {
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
	broken := asked(p, "broken", folderOf(file.Path), "", func(p *Project, dir, _ string) string { return p.imports.brokenAbove(p.imports.anchor(dir)) })
	for _, imported := range file.Imports() {
		name, _ := splitPackage(imported.Specifier)
		target := p.Resolve(file.Path, imported.Specifier)
		switch kind := target.Kind; {
		case kind == Unresolved && target.Path != "":
			problems = append(problems, IntoSubmodule+target.Path+" were not followed; only `prevent check --all` reads a submodule, after `git submodule update --init`")
		case kind == Unresolved:
			problems = append(problems, fmt.Sprintf("unresolved import %q", imported.Specifier))
		case kind == ThirdParty && broken != "" && !p.DependsOn(file.Path, name): // it may be an alias
			problems = append(problems, "imports may have been missed: "+broken+" is not valid JSON")
		}
	}
	slices.Sort(problems)
	return slices.Compact(problems)
}

// ImportOf returns the specifier of the module that a name in an import or a re-export stands for, or that a call loads,
// and the export that it takes, if it takes one. The specifier is nil for any other node.
func ImportOf(node *tsgo.Node) (specifier *tsgo.Node, export string) {
	switch node.Kind {
	case tsgo.KindImportClause:
		return node.Parent.ModuleSpecifier(), "default"
	case tsgo.KindNamespaceImport:
		return node.Parent.Parent.ModuleSpecifier(), ""
	case tsgo.KindNamespaceExport:
		return node.Parent.ModuleSpecifier(), ""
	case tsgo.KindImportSpecifier:
		return node.Parent.Parent.Parent.ModuleSpecifier(), KeyOf(node)
	case tsgo.KindExportSpecifier:
		return node.Parent.Parent.ModuleSpecifier(), KeyOf(node)
	case tsgo.KindImportEqualsDeclaration:
		if reference := node.ModuleReference(); reference.Kind == tsgo.KindExternalModuleReference {
			return reference.Expression(), ""
		}
	case tsgo.KindCallExpression:
		return LoadedModule(node), ""
	default:
	}
	return nil, ""
}

// LoadedModule returns the argument of a call of `require` or `import`, or nil for any other call.
func LoadedModule(call *tsgo.Node) *tsgo.Node {
	callee := call.Expression()
	loads := callee.Kind == tsgo.KindImportKeyword || callee.Kind == tsgo.KindIdentifier && callee.Text() == "require"
	if !loads || len(call.Arguments()) == 0 {
		return nil
	}
	return call.Arguments()[0]
}
