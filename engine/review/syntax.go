package review

import (
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// startsChain reports whether node is the `a`, `this` or `require(…)` of `a.b.c`, in a place that uses it.
func startsChain(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindThisKeyword:
		return true
	case tsgo.KindCallExpression:
		return source.LoadedModule(node) != nil && source.Parent(node).Kind != tsgo.KindVariableDeclaration
	case tsgo.KindIdentifier:
		switch parent := node.Parent; parent.Kind {
		case tsgo.KindShorthandPropertyAssignment, tsgo.KindJsxOpeningElement, tsgo.KindJsxSelfClosingElement:
			return true
		case tsgo.KindExportSpecifier:
			return parent.PropertyNameOrName() == node
		default:
			return parent.Name() != node && !tsgo.IsPropertyName(node)
		}
	default:
		return false
	}
}

// longestChain extends node over the members read from it.
func longestChain(node *tsgo.Node) *tsgo.Node {
	for {
		parent := source.Parent(node)
		if object, _, ok := source.Member(parent); !ok || object != node {
			return node
		}
		node = parent
	}
}

func roleOf(chain *tsgo.Node) role {
	switch parent := source.Parent(chain); parent.Kind {
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		if source.Unwrap(parent.Expression()) == chain {
			return called
		}
	case tsgo.KindTaggedTemplateExpression, tsgo.KindDecorator:
		return called
	case tsgo.KindJsxOpeningElement, tsgo.KindJsxSelfClosingElement:
		return rendered
	default:
	}
	return handed
}

// unitOf returns the statement or member that holds a definition. A whole
// module and a parameter have none.
func unitOf(node *tsgo.Node) *tsgo.Node {
	for ; node != nil && node.Parent != nil; node = node.Parent {
		switch parent := node.Parent; {
		case node.Kind == tsgo.KindParameter:
			return nil
		case tsgo.IsStatement(node), tsgo.IsClass(parent), parent.Kind == tsgo.KindObjectLiteralExpression:
			return node
		}
	}
	return nil
}

// holderOf names what holds a line, for a finding's symbol: its function, or
// else a hash of its top-level statement.
func holderOf(file *source.File, line int) string {
	start, end := file.LineSpan(line)
	var unit *tsgo.Node // the innermost statement or class member on the line
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		onLine := node.End() > start && file.Start(node) <= end
		isUnit := node.Parent != nil && (tsgo.IsStatement(node) || tsgo.IsClass(node.Parent) && tsgo.IsFunction(node))
		if onLine && isUnit && (unit == nil || unit.Holds(node)) {
			unit = node
		}
		return onLine
	})
	if unit == nil {
		return source.Hash(strings.TrimSpace(file.Text[start:end]))
	}
	// The lines around a handler, such as its route and its wrapper, belong to it.
	name := source.FunctionName(unit)
	source.Walk(unit, func(node *tsgo.Node) bool {
		if name == "" && tsgo.IsFunction(node) && node.Body() != nil {
			name = source.FunctionName(node.Body())
		}
		return name == ""
	})
	if name == "" {
		return source.Hash(file.Normal(unit))
	}
	return name
}
