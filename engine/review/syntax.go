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

// baseOf returns the expression that a class extends, or nil.
func baseOf(class *tsgo.Node) *tsgo.Node {
	if class.ClassLikeData().HeritageClauses == nil {
		return nil
	}
	for _, node := range class.ClassLikeData().HeritageClauses.Nodes {
		if clause := node.AsHeritageClause(); clause.Token == tsgo.KindExtendsKeyword && len(clause.Types.Nodes) > 0 {
			return clause.Types.Nodes[0].Expression()
		}
	}
	return nil
}

// holderOf names what holds a line, for a finding's symbol: its function, or
// else a hash of the top-level statement.
func holderOf(file *source.File, line int) string {
	start, end := file.LineSpan(line)
	if file.Root() == nil {
		return source.Hash(strings.TrimSpace(file.Text[start:end]))
	}
	// A line that opens or closes a function belongs to it, so any part of it may speak.
	name := ""
	var outermost *tsgo.Node
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		if name != "" || node.End() <= start || node.Pos() > end {
			return false
		}
		if outermost == nil && node.Parent != nil {
			outermost = node
		}
		if tsgo.IsFunction(node) && node.Body() != nil && file.Start(node) <= end {
			name = source.FunctionName(node.Body())
		}
		return true
	})
	if name != "" || outermost == nil {
		return name
	}
	return source.Hash(file.Normal(outermost))
}
