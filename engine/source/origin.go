package source

import (
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// Origin is an import as the names that users have stored spell it: those of findings, anchors and locks.
// It must never see further than it does now. To learn what a value is, ask engine/code.
type Origin struct {
	// Module is the specifier as written, without "node:".
	Module string
	// Name is the last member that is taken from the module. It is "" for the whole, and for its default export.
	Name string
}

// Origin spells an expression that is an import, a `require` or an `import()`, or a member or variable made from one.
func (f *File) Origin(node *tsgo.Node) (Origin, bool) {
	const maxSteps = 64
	name, isNamed := "", false
	take := func(member string) {
		if !isNamed && member != "default" {
			name = member
		}
		isNamed = true
	}
	for range maxSteps {
		if node = Unwrap(node); node == nil {
			break
		}
		if specifier, member := ImportOf(node); specifier != nil {
			module, ok := StringValue(specifier)
			take(member)
			return Origin{strings.TrimPrefix(module, "node:"), name}, ok
		}
		switch object, member, isMember := Member(node); {
		case isMember:
			take(member)
			node = object
		case node.Kind == tsgo.KindIdentifier:
			node = f.Declaration(node)
		case node.Kind == tsgo.KindAwaitExpression:
			node = node.Expression()
		case node.Kind == tsgo.KindVariableDeclaration:
			node = f.onlyValue(node)
		case node.Kind == tsgo.KindBindingElement && node.Parent.Kind == tsgo.KindObjectBindingPattern:
			take(KeyOf(node))
			node = node.Parent.Parent
		default:
			node = nil
		}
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
