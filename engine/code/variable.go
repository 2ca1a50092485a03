package code

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Uses returns the places that name a variable after its declaration, in source order.
func (u *Unit) Uses(declaration *tsgo.Node) []*tsgo.Node {
	return slices.DeleteFunc(slices.Clone(u.Index().uses.Of(u.File, declaration)), func(use *tsgo.Node) bool {
		return tsgo.IsPropertyName(use) && use.Parent.Kind != tsgo.KindExportSpecifier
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
	for _, write := range u.File.Writes(declaration) {
		if write.Parent.Kind == tsgo.KindBinaryExpression {
			values = append(values, write.Parent.Right())
		}
	}
	return values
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
