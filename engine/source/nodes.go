package source

import tsgo "github.com/microsoft/typescript-go/prevent"

// Walk visits root and what it holds, in source order. It skips the children of a node for which visit returns false.
func Walk(root *tsgo.Node, visit func(*tsgo.Node) bool) {
	if root == nil {
		return
	}
	var step func(*tsgo.Node) bool
	step = func(node *tsgo.Node) bool {
		if visit(node) {
			node.ForEachChild(step)
		}
		return false
	}
	step(root)
}

// Unwrap looks through what does not change a value: parentheses, `as`, `satisfies`, `<T>` and `!`.
func Unwrap(node *tsgo.Node) *tsgo.Node {
	for node != nil && isWrapper(node) {
		node = node.Expression()
	}
	return node
}

// Parent returns the node that uses node, looking outward through what Unwrap looks through.
func Parent(node *tsgo.Node) *tsgo.Node {
	parent := node.Parent
	for parent != nil && isWrapper(parent) {
		parent = parent.Parent
	}
	return parent
}

func isWrapper(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindParenthesizedExpression, tsgo.KindAsExpression, tsgo.KindSatisfiesExpression,
		tsgo.KindTypeAssertionExpression, tsgo.KindNonNullExpression:
		return true
	default:
		return false
	}
}

// StringValue returns the value of a string in any quotes that has no substitution.
func StringValue(node *tsgo.Node) (string, bool) {
	node = Unwrap(node)
	if node != nil && (node.Kind == tsgo.KindStringLiteral || node.Kind == tsgo.KindNoSubstitutionTemplateLiteral) {
		return node.Text(), true
	}
	return "", false
}

// Member splits `object.name` and `object["name"]`.
func Member(node *tsgo.Node) (object *tsgo.Node, name string, ok bool) {
	switch node = Unwrap(node); node.Kind {
	case tsgo.KindPropertyAccessExpression:
		return Unwrap(node.Expression()), node.Name().Text(), true
	case tsgo.KindElementAccessExpression:
		name, ok = StringValue(node.Key())
		return Unwrap(node.Expression()), name, ok
	default:
		return nil, "", false
	}
}

// NameOf returns the name of a declaration, property or member access, or "" where it has none or a computed one.
func NameOf(node *tsgo.Node) string { return literalName(node.Name()) }

// KeyOf returns the property that a destructuring element or an import specifier takes.
func KeyOf(element *tsgo.Node) string { return literalName(element.PropertyNameOrName()) }

func literalName(name *tsgo.Node) string {
	if name == nil {
		return ""
	}
	switch name.Kind {
	case tsgo.KindIdentifier, tsgo.KindPrivateIdentifier, tsgo.KindStringLiteral, tsgo.KindNumericLiteral:
		return name.Text()
	case tsgo.KindComputedPropertyName:
		value, _ := StringValue(name.Expression())
		return value
	default:
		return ""
	}
}

// DottedName returns "a.b.c" for a chain of names, looking through calls, or "" for anything else.
func DottedName(node *tsgo.Node) string {
	switch node = Unwrap(node); node.Kind {
	case tsgo.KindIdentifier:
		return node.Text()
	case tsgo.KindThisKeyword:
		return "this"
	case tsgo.KindCallExpression, tsgo.KindAwaitExpression:
		return DottedName(node.Expression())
	default:
	}
	object, name, ok := Member(node)
	if !ok {
		return ""
	}
	if prefix := DottedName(object); prefix != "" {
		return prefix + "." + name
	}
	return name
}

// NodeAt returns the innermost node that holds the text from start to end, or nil for a file with no Root.
func (f *File) NodeAt(start, end int) *tsgo.Node {
	var innermost *tsgo.Node
	Walk(f.Root(), func(node *tsgo.Node) bool {
		holds := innermost == nil || node.Pos() <= start && end <= node.End() && start < node.End()
		if holds {
			innermost = node
		}
		return holds
	})
	return innermost
}

// EnclosingFunction returns the nearest function around node, or nil at the top level.
func EnclosingFunction(node *tsgo.Node) *tsgo.Node {
	for node = node.Parent; node != nil && !tsgo.IsFunction(node); {
		node = node.Parent
	}
	return node
}
