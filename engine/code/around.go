package code

import (
	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// OwningFunction returns the function around node, looking out of callbacks such as a transaction's.
func OwningFunction(node *tsgo.Node) *tsgo.Node {
	function := source.EnclosingFunction(node)
	for function != nil && source.Parent(function).Kind == tsgo.KindCallExpression && source.EnclosingFunction(function) != nil {
		function = source.EnclosingFunction(function)
	}
	return function
}

// StatementOf returns the innermost statement that holds node, or else the file's root.
func StatementOf(node *tsgo.Node) *tsgo.Node {
	for node.Parent != nil && !tsgo.IsStatement(node) {
		node = node.Parent
	}
	return node
}
