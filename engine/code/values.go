package code

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// maxFollowed bounds the expressions that are followed from one node.
const maxFollowed = 200

// MayBe tries node, and each expression in the file that may be its value, until try returns true.
// Ref.Aliases gives only those that it is known to stand for.
func (u *Unit) MayBe(node *tsgo.Node, try func(*tsgo.Node) bool) bool {
	return closure(node, try, u.takenFrom)
}

// MayBecome tries node, and each expression in the file that passes its value on, until try returns true.
func (u *Unit) MayBecome(node *tsgo.Node, try func(*tsgo.Node) bool) bool {
	return closure(node, try, u.PassedTo)
}

// closure tries start and all that step leads to, each once.
func closure(start *tsgo.Node, try func(*tsgo.Node) bool, step func(*tsgo.Node) []*tsgo.Node) bool {
	queue := []*tsgo.Node{source.Unwrap(start)}
	for i := 0; i < len(queue); i++ {
		if try(queue[i]) {
			return true
		}
		for _, node := range step(queue[i]) {
			if node = source.Unwrap(node); node != nil && len(queue) < maxFollowed && !slices.Contains(queue, node) {
				queue = append(queue, node)
			}
		}
	}
	return false
}

// takenFrom is one step of MayBe.
func (u *Unit) takenFrom(node *tsgo.Node) []*tsgo.Node {
	switch node.Kind {
	case tsgo.KindIdentifier:
		if !tsgo.IsPropertyName(node) {
			values, _ := u.Assigned(u.File.Declaration(node))
			return values
		}
	case tsgo.KindAwaitExpression, tsgo.KindJsxExpression:
		return []*tsgo.Node{node.Expression()}
	case tsgo.KindConditionalExpression:
		return []*tsgo.Node{node.Then(), node.Else()}
	case tsgo.KindBinaryExpression:
		switch node.Operator() {
		case tsgo.KindBarBarToken, tsgo.KindQuestionQuestionToken:
			return []*tsgo.Node{node.Left(), node.Right()}
		case tsgo.KindAmpersandAmpersandToken, tsgo.KindEqualsToken, tsgo.KindBarBarEqualsToken, tsgo.KindQuestionQuestionEqualsToken:
			return []*tsgo.Node{node.Right()}
		}
	case tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression:
		return u.memberValues(node)
	}
	return nil
}

// Value follows constants, and members of the objects that they hold, to the expression in this file that node stands for.
func (u *Unit) Value(node *tsgo.Node) *tsgo.Node {
	for range maxAliases {
		if node = u.File.Value(node); node == nil || !IsMember(node) {
			break
		}
		values := u.memberValues(node)
		if len(values) != 1 {
			break
		}
		node = values[0]
	}
	return node
}

// memberValues returns what `object.name` is in the literal that made the object, and all that is written there later. It is nil where no literal has it.
func (u *Unit) memberValues(member *tsgo.Node) []*tsgo.Node {
	object, name, ok := source.Member(member)
	if !ok {
		return nil
	}
	first := Property(u.File.Value(object), name)
	if first == nil {
		return nil
	}
	values := []*tsgo.Node{first}
	root, at := u.Index().Place(member, false)
	for _, w := range u.Index().Writes[root] {
		if _, overlaps := at.Within(w.Fields); overlaps && w.Kind != Lends {
			values = append(values, w.Value)
		}
	}
	return values
}

// PassedTo is one step of MayBecome.
func (u *Unit) PassedTo(node *tsgo.Node) []*tsgo.Node {
	parent := source.Parent(node)
	if parent == nil {
		return nil
	}
	switch parent.Kind {
	case tsgo.KindVariableDeclaration, tsgo.KindParameter, tsgo.KindBindingElement:
		return u.Uses(parent)
	case tsgo.KindBinaryExpression:
		if left := parent.Left(); IsAssignment(parent) && left != node && left.Kind == tsgo.KindIdentifier {
			return u.Uses(u.File.Declaration(left))
		}
	case tsgo.KindAwaitExpression, tsgo.KindConditionalExpression, tsgo.KindJsxExpression:
	default:
		return nil
	}
	if slices.ContainsFunc(u.takenFrom(parent), func(value *tsgo.Node) bool { return source.Unwrap(value) == node }) {
		return []*tsgo.Node{parent}
	}
	return nil
}
