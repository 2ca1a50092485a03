package code

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Uses returns the places that name a variable after its declaration, in source order.
func (u *Unit) Uses(declaration *tsgo.Node) []*tsgo.Node {
	if declaration == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(u.Index().uses.Of(u.File, declaration)), func(use *tsgo.Node) bool {
		return IsPropertyName(use) && use.Parent.Kind != tsgo.KindExportSpecifier
	})
}

// Reads reports whether the function r may read an argument of a call, or a property of one.
func (r Ref) Reads(call, given *tsgo.Node) bool {
	key := ""
	if IsProperty(given) {
		key, given = source.NameOf(given), given.Parent
	}
	at := slices.IndexFunc(ArgumentsOf(call), func(argument *tsgo.Node) bool { return source.Unwrap(argument) == given })
	parameters := ParametersOf(r.Node)
	if at < 0 || at >= len(parameters) || r.File.Spells("arguments") || len(r.Node.Decorators()) > 0 {
		return true
	}
	return r.readsOf(parameters[at], key)
}

// readsOf reports whether what a declaration holds is read: the field of a key, or for "" anything.
func (u *Unit) readsOf(declaration *tsgo.Node, key string) bool {
	if pattern := declaration.Name(); pattern.Kind != tsgo.KindIdentifier {
		return key == "" || slices.ContainsFunc(pattern.Elements(), func(element *tsgo.Node) bool {
			return element.IsRest() || source.KeyOf(element) == key && u.readsOf(element, "")
		})
	}
	return slices.ContainsFunc(u.Uses(declaration), func(use *tsgo.Node) bool {
		user := source.Parent(use)
		if _, name, isMember := source.Member(user); isMember && key != "" {
			return name == key
		}
		return key == "" || user.Kind != tsgo.KindVariableDeclaration || user.Name().Kind != tsgo.KindObjectBindingPattern || u.readsOf(user, key)
	})
}

// Destructured climbs from a variable to the declaration or parameter that it is a part of, and returns the keys that lead down to it.
func Destructured(declaration *tsgo.Node) (whole *tsgo.Node, keys []string) {
	for ; declaration.Kind == tsgo.KindBindingElement; declaration = declaration.Parent.Parent {
		if declaration.Parent.Kind == tsgo.KindObjectBindingPattern && !declaration.IsRest() {
			keys = slices.Insert(keys, 0, source.KeyOf(declaration))
		}
	}
	return declaration, keys
}

// Values returns every expression that a variable is given, whole or by destructuring.
func (u *Unit) Values(declaration *tsgo.Node) (values []*tsgo.Node) {
	if declaration == nil {
		return nil
	}
	whole, _ := Destructured(declaration)
	if whole.Kind != tsgo.KindVariableDeclaration {
		return nil
	}
	if value := whole.Initializer(); value != nil {
		values = append(values, value)
	} else if loop := whole.Parent.Parent; loop.Kind == tsgo.KindForOfStatement {
		values = append(values, loop.Expression())
	}
	later, _ := u.reassigned(declaration)
	return append(values, later...)
}

// Assigned returns what a name is given as a whole, and whether that is all it can hold. A function stands for itself, and so does `x += y`.
func (u *Unit) Assigned(declaration *tsgo.Node) (values []*tsgo.Node, all bool) {
	if declaration == nil {
		return nil, false
	}
	switch declaration.Kind {
	case tsgo.KindFunctionDeclaration:
		return []*tsgo.Node{declaration}, true
	case tsgo.KindVariableDeclaration:
		holder := declaration.Parent.Parent.Kind
		all = declaration.Parent.Kind == tsgo.KindVariableDeclarationList && holder != tsgo.KindForInStatement && holder != tsgo.KindForOfStatement
	case tsgo.KindParameter, tsgo.KindBindingElement:
	default:
		return nil, false
	}
	values, plain := u.reassigned(declaration)
	if first := declaration.Initializer(); first != nil {
		values = slices.Insert(values, 0, first)
	}
	return values, all && plain && len(values) > 0
}

// reassigned returns a variable's later values. plain is false where it is also counted, destructured into or looped over.
func (u *Unit) reassigned(declaration *tsgo.Node) (values []*tsgo.Node, plain bool) {
	plain = true
	for _, write := range u.File.Writes(declaration) {
		switch parent := source.Parent(write); {
		case parent.Kind == tsgo.KindVariableDeclaration:
			values = append(values, parent.Initializer())
		case parent.Kind != tsgo.KindBinaryExpression:
			plain = false
		case parent.Operator() == tsgo.KindEqualsToken:
			values = append(values, parent.Right())
		default:
			values = append(values, parent)
		}
	}
	return values, plain
}

// Feeding visits the nodes of an expression, and of the values of the variables that it reads, once each.
// It skips the children of a node for which visit returns false.
func (u *Unit) Feeding(root *tsgo.Node, visit func(*tsgo.Node) bool) {
	seen := map[*tsgo.Node]bool{}
	for queue := []*tsgo.Node{root}; len(queue) > 0; queue = queue[1:] {
		source.Walk(queue[0], func(node *tsgo.Node) bool {
			if tsgo.IsType(node) || !visit(node) {
				return false
			}
			if IsVariable(node) {
				if declaration := u.File.Declaration(node); declaration != nil && !seen[declaration] && source.EnclosingFunction(declaration) != nil {
					seen[declaration] = true
					queue = append(queue, u.Values(declaration)...)
				}
			}
			return true
		})
	}
}

// Fed reports whether accept holds for a node that Feeding visits.
func (u *Unit) Fed(root *tsgo.Node, accept func(*tsgo.Node) bool) (found bool) {
	u.Feeding(root, func(node *tsgo.Node) bool {
		found = found || accept(node)
		return !found
	})
	return found
}
