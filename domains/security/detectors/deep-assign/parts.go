package deepassign

import (
	"slices"
	"strconv"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
	"prevent/rules/pattern"
)

// parts are the places where a file takes a field or a position out of a value, by its name or number.
type parts map[string][]part

// part is a member expression or a binding element, and the expression that it takes from.
type part struct{ node, from *tsgo.Node }

func findParts(file *source.File) parts {
	found := parts{}
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		switch {
		case node.Kind == tsgo.KindPropertyAccessExpression:
			found[node.Name().Text()] = append(found[node.Name().Text()], part{node, node.Expression()})
		case node.Kind == tsgo.KindElementAccessExpression && keyOf(node).Kind == tsgo.KindNumericLiteral:
			found[keyOf(node).Text()] = append(found[keyOf(node).Text()], part{node, node.Expression()})
		case node.Kind == tsgo.KindBindingElement && node.Parent.Parent.Initializer() != nil:
			name := source.KeyOf(node)
			if node.Parent.Kind == tsgo.KindArrayBindingPattern {
				name = strconv.Itoa(slices.Index(node.Parent.Elements(), node))
			}
			found[name] = append(found[name], part{node, node.Parent.Parent.Initializer()})
		}
		return true
	})
	return found
}

// pack follows a value in a record or a pair that is returned, or is pushed on a list of work.
func (w *walk) pack(literal *tsgo.Node, name string) {
	switch user := source.Parent(literal); {
	case user.Kind == tsgo.KindReturnStatement:
		callers := w.CallsOf(source.EnclosingFunction(user))
		w.unpack(name, func(from *tsgo.Node) bool { return slices.Contains(callers, from) })
	case user.Kind == tsgo.KindCallExpression && slices.Contains([]string{"push", "unshift"}, pattern.Name(user)):
		list, _, isMethod := source.Member(user.Expression())
		w.unpack(name, func(from *tsgo.Node) bool {
			if !isMethod || from.Kind != tsgo.KindCallExpression {
				return false
			}
			other, method, _ := source.Member(from.Expression())
			return (method == "pop" || method == "shift") && pattern.SameCode(other, list)
		})
	}
}

// store follows `cursor.field = value` to where the file reads cursor.field.
func (w *walk) store(assignment *tsgo.Node) {
	if target := source.Unwrap(assignment.Left()); target.Kind == tsgo.KindPropertyAccessExpression &&
		w.assumed.read.Expression().Kind == tsgo.KindPropertyAccessExpression && pattern.SameCode(target, w.assumed.read.Expression()) {
		w.unpack(target.Name().Text(), func(from *tsgo.Node) bool { return pattern.SameCode(from, target.Expression()) })
	}
}

func (w *walk) unpack(name string, isHolder func(*tsgo.Node) bool) {
	for _, taken := range w.parts()[name] {
		switch w.steps++; {
		case !w.MayBe(taken.from, isHolder):
		case taken.node.Kind == tsgo.KindBindingElement:
			w.add(w.Uses(taken.node)...)
		default:
			w.add(taken.node)
		}
	}
}
