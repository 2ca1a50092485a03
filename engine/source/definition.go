package source

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// Definition is what a name stands for. Node is a function or class, the
// unwrapped value of a variable or property that is set once, or the root of a
// module that is used whole. Where no one value is known, it is the declaration.
type Definition struct {
	File *File
	Node *tsgo.Node
}

// Export finds what a file exports under a name, or "default", through barrels and CommonJS exports.
func (p *Project) Export(file *File, name string) (Definition, bool) {
	t := tracer{project: p}
	return t.finish(t.export(file, name))
}

// Definition finds what a name or a chain of members refers to, in this file or
// an imported one. It follows aliases, object literals, classes, `this`, `new`,
// and the annotated class of a parameter or field.
func (p *Project) Definition(file *File, expr *tsgo.Node) (Definition, bool) {
	t := tracer{project: p}
	return t.finish(t.value(file, expr))
}

// tracer follows one name. Its methods return the zero Definition for what they cannot find.
type tracer struct {
	project *Project
	// steps bounds the search, since modules and aliases may form cycles.
	steps int
	// unresolved is an import on the way that led nowhere.
	unresolved importEdge
}

func (t *tracer) exhausted() bool {
	const maxSteps = 400
	t.steps++
	return t.steps > maxSteps
}

func (t *tracer) finish(found Definition) (Definition, bool) {
	for found.Node != nil && found.Node.Kind == tsgo.KindSourceFile && found.File.exports().whole != nil {
		found = t.value(found.File, found.File.exports().whole)
	}
	return found, found.Node != nil
}

func (t *tracer) module(file *File, specifier *tsgo.Node) Definition {
	name, ok := StringValue(specifier)
	if !ok {
		return Definition{}
	}
	switch found := t.project.Resolve(file.Path, name); found.Kind {
	case FirstParty:
		if target, err := t.project.File(found.Path); err == nil {
			return Definition{target, target.Root()}
		}
	case Unresolved:
		t.unresolved = importEdge{file.Path, name}
	default:
	}
	return Definition{}
}

func (t *tracer) export(file *File, name string) Definition {
	table := file.exports()
	switch {
	case t.exhausted():
		return Definition{}
	case table.names[name] != nil:
		return t.value(file, table.names[name])
	case table.whole != nil:
		if found := t.memberOf(file, table.whole, name); name != "default" || found.Node != nil && found.Node.Kind != tsgo.KindSourceFile {
			return found
		}
		return t.value(file, table.whole)
	case name == "default":
		return Definition{file, file.Root()} // how a CommonJS module looks to `import`
	case table.stars == nil:
		return Definition{}
	}
	search := t.project.searchStars(file, name)
	if search.path == "" {
		t.unresolved = search.unresolved
	} else if exporter, err := t.project.File(search.path); err == nil {
		return t.export(exporter, name)
	}
	return Definition{}
}

// value takes an expression or a declaration to what it stands for.
func (t *tracer) value(file *File, node *tsgo.Node) Definition {
	if node = Unwrap(node); node == nil || t.exhausted() {
		return Definition{}
	}
	switch node.Kind {
	case tsgo.KindIdentifier:
		return t.value(file, file.Declaration(node))
	case tsgo.KindShorthandPropertyAssignment:
		return t.value(file, node.Name())
	case tsgo.KindThisKeyword:
		return Definition{file, thisOwner(node)}
	case tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression:
		if object, name, ok := Member(node); ok {
			return t.memberOf(file, object, name)
		}
		return Definition{}
	case tsgo.KindAwaitExpression:
		if call := Unwrap(node.Expression()); call.Kind == tsgo.KindCallExpression && LoadedModule(call) != nil {
			return t.value(file, call)
		}
	case tsgo.KindCallExpression:
		if specifier := LoadedModule(node); specifier != nil {
			return t.module(file, specifier)
		}
	case tsgo.KindVariableDeclaration:
		if value := file.onlyValue(node); value != nil && (node.Initializer() == nil || len(file.Writes(node)) == 0) {
			return t.value(file, value)
		}
	case tsgo.KindPropertyAssignment, tsgo.KindPropertyDeclaration:
		if value := node.Initializer(); value != nil {
			return t.value(file, value)
		}
	case tsgo.KindBindingElement:
		if pattern := node.Parent; pattern.Kind == tsgo.KindObjectBindingPattern && !node.IsRest() {
			return t.member(t.value(file, pattern.Parent), KeyOf(node))
		}
	default:
		return t.imported(file, node)
	}
	return Definition{file, node}
}

// imported follows the parts of import and export statements, and returns any other node as it is.
func (t *tracer) imported(file *File, node *tsgo.Node) Definition {
	switch node.Kind {
	case tsgo.KindImportClause:
		return t.member(t.module(file, node.Parent.ModuleSpecifier()), "default")
	case tsgo.KindNamespaceImport:
		return t.module(file, node.Parent.Parent.ModuleSpecifier())
	case tsgo.KindImportSpecifier:
		return t.member(t.module(file, node.Parent.Parent.Parent.ModuleSpecifier()), KeyOf(node))
	case tsgo.KindNamespaceExport:
		return t.module(file, node.Parent.ModuleSpecifier())
	case tsgo.KindExportSpecifier:
		if specifier := node.Parent.Parent.ModuleSpecifier(); specifier != nil {
			return t.member(t.module(file, specifier), KeyOf(node))
		}
		return t.value(file, file.Lookup(node, KeyOf(node)))
	case tsgo.KindImportEqualsDeclaration:
		if reference := node.ModuleReference(); reference.Kind == tsgo.KindExternalModuleReference {
			return t.module(file, reference.Expression())
		}
	default:
	}
	return Definition{file, node}
}

// thisOwner returns the class or object literal whose method holds node, or nil.
func thisOwner(node *tsgo.Node) *tsgo.Node {
	for ; node.Parent != nil; node = node.Parent {
		if tsgo.IsClass(node.Parent) {
			return node.Parent
		}
		if tsgo.IsFunction(node) && node.Kind != tsgo.KindArrowFunction {
			if node.Parent.Kind == tsgo.KindPropertyAssignment {
				node = node.Parent
			}
			if node.Parent.Kind == tsgo.KindObjectLiteralExpression {
				return node.Parent
			}
			break
		}
	}
	return nil
}

func (t *tracer) memberOf(file *File, object *tsgo.Node, name string) Definition {
	if file.Root() != nil && object.Kind == tsgo.KindIdentifier {
		declaration := file.Declaration(object)
		if declaration == nil && object.Text() == "exports" {
			return t.export(file, name)
		}
		if value := file.exports().assigned[object.Text()+"."+name]; value != nil && declaration == file.Lookup(file.Root(), object.Text()) {
			return t.value(file, value)
		}
	}
	return t.member(t.value(file, object), name)
}

func (t *tracer) member(owner Definition, name string) Definition {
	file, node := owner.File, owner.Node
	if node == nil || t.exhausted() {
		return Definition{}
	}
	switch node.Kind {
	case tsgo.KindSourceFile:
		return t.export(file, name)
	case tsgo.KindObjectLiteralExpression:
		return t.property(file, node, name)
	case tsgo.KindClassDeclaration, tsgo.KindClassExpression:
		return t.classMember(file, node, name)
	case tsgo.KindFunctionDeclaration:
		return t.value(file, file.exports().assigned[NameOf(node)+".prototype."+name])
	case tsgo.KindNewExpression:
		class, _ := t.finish(t.value(file, node.Expression()))
		return t.member(class, name)
	case tsgo.KindCallExpression:
		if DottedName(node.Expression()) == "Object.freeze" && len(node.Arguments()) == 1 {
			return t.memberOf(file, node.Arguments()[0], name)
		}
	case tsgo.KindParameter, tsgo.KindPropertyDeclaration, tsgo.KindVariableDeclaration:
		if annotation := node.Type(); annotation != nil && annotation.Kind == tsgo.KindTypeReference {
			if class := annotation.TypeName(); class.Kind == tsgo.KindIdentifier {
				return t.member(t.value(file, class), name)
			}
		}
	default:
	}
	return Definition{}
}

func (t *tracer) property(file *File, object *tsgo.Node, name string) Definition {
	for _, property := range slices.Backward(object.Properties()) {
		if property.Kind == tsgo.KindSpreadAssignment {
			if found := t.memberOf(file, Unwrap(property.Expression()), name); found.Node != nil {
				return found
			}
		} else if NameOf(property) == name {
			return t.value(file, property)
		}
	}
	return Definition{}
}

func (t *tracer) classMember(file *File, class *tsgo.Node, name string) Definition {
	for _, member := range slices.Backward(class.Members()) { // an implementation follows its overloads
		if NameOf(member) == name {
			return t.value(file, member)
		}
		if member.Kind != tsgo.KindConstructor {
			continue
		}
		for _, parameter := range member.Parameters() {
			if NameOf(parameter) == name && parameter.ModifierNodes() != nil {
				return Definition{file, parameter}
			}
		}
	}
	if base := class.Extends(); base != nil {
		parent, _ := t.finish(t.value(file, base.Expression()))
		return t.member(parent, name)
	}
	return Definition{}
}
