package source

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// Origin is a value named by the module it comes from.
type Origin struct {
	// Module is the specifier as written, without "node:".
	Module string
	// Members lead from the module to the value: none for a namespace or a
	// whole `require`, "default" for a default import, else the exported name.
	Members []string
}

func (o Origin) with(member string) Origin {
	return Origin{o.Module, append(slices.Clip(o.Members), member)}
}

// Name returns the last name of the value, which for a module or its default export is the last part of the specifier.
func (o Origin) Name() string {
	for _, name := range slices.Backward(o.Members) {
		if name != "default" {
			return name
		}
	}
	return o.Module[strings.LastIndexByte(o.Module, '/')+1:]
}

// Origin traces an expression back to an import, a `require` or an `import()`,
// through members, destructuring and variables that are set once.
func (f *File) Origin(node *tsgo.Node) (Origin, bool) { return f.origin(node, 0) }

func (f *File) origin(node *tsgo.Node, depth int) (Origin, bool) {
	const maxDepth = 24
	if node = Unwrap(node); node == nil || depth > maxDepth {
		return Origin{}, false
	}
	switch node.Kind {
	case tsgo.KindIdentifier:
		return f.declaredOrigin(f.Declaration(node), depth+1)
	case tsgo.KindAwaitExpression:
		return f.origin(node.Expression(), depth+1)
	case tsgo.KindCallExpression:
		return moduleOrigin(LoadedModule(node))
	default:
	}
	object, name, ok := Member(node)
	if !ok {
		return Origin{}, false
	}
	return f.memberOrigin(object, name, depth)
}

func (f *File) memberOrigin(object *tsgo.Node, name string, depth int) (Origin, bool) {
	origin, ok := f.origin(object, depth+1)
	if !ok {
		return Origin{}, false
	}
	return origin.with(name), true
}

func (f *File) declaredOrigin(declaration *tsgo.Node, depth int) (Origin, bool) {
	if declaration == nil {
		return Origin{}, false
	}
	switch declaration.Kind {
	case tsgo.KindImportClause:
		origin, ok := moduleOrigin(declaration.Parent.ModuleSpecifier())
		return origin.with("default"), ok
	case tsgo.KindNamespaceImport:
		return moduleOrigin(declaration.Parent.Parent.ModuleSpecifier())
	case tsgo.KindImportSpecifier:
		origin, ok := moduleOrigin(declaration.Parent.Parent.Parent.ModuleSpecifier())
		return origin.with(KeyOf(declaration)), ok
	case tsgo.KindImportEqualsDeclaration:
		if reference := declaration.ModuleReference(); reference.Kind == tsgo.KindExternalModuleReference {
			return moduleOrigin(reference.Expression())
		}
	case tsgo.KindVariableDeclaration:
		return f.origin(f.onlyValue(declaration), depth)
	case tsgo.KindBindingElement:
		if pattern := declaration.Parent; pattern.Kind == tsgo.KindObjectBindingPattern {
			if origin, ok := f.declaredOrigin(pattern.Parent, depth+1); ok {
				return origin.with(KeyOf(declaration)), true
			}
		}
	default:
	}
	return Origin{}, false
}

// onlyValue returns a variable's initializer, or the value of its one assignment.
func (f *File) onlyValue(declaration *tsgo.Node) *tsgo.Node {
	if value := declaration.Initializer(); value != nil {
		return value
	}
	if writes := f.Writes(declaration); len(writes) == 1 && writes[0].Parent.Kind == tsgo.KindBinaryExpression {
		return writes[0].Parent.Right()
	}
	return nil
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

func moduleOrigin(specifier *tsgo.Node) (Origin, bool) {
	module, ok := StringValue(specifier)
	return Origin{Module: strings.TrimPrefix(module, "node:")}, ok
}
