package markup

import tsgo "github.com/microsoft/typescript-go/prevent"

// walk visits a node and all that it holds, in order.
func walk(node *tsgo.Node, visit func(*tsgo.Node)) {
	visit(node)
	node.ForEachChild(func(child *tsgo.Node) bool {
		walk(child, visit)
		return false
	})
}

func isNamed(node *tsgo.Node, name string) bool {
	return node.Kind == tsgo.KindIdentifier && node.Text() == name
}

// declarations calls found with each name that a node declares for the scope around it.
func declarations(node *tsgo.Node, found func(name string)) {
	node.ForEachChild(func(child *tsgo.Node) bool {
		switch child.Kind {
		case tsgo.KindVariableDeclaration, tsgo.KindParameter, tsgo.KindBindingElement, tsgo.KindFunctionDeclaration, tsgo.KindClassDeclaration,
			tsgo.KindEnumDeclaration, tsgo.KindImportClause, tsgo.KindImportSpecifier, tsgo.KindNamespaceImport:
			if name := child.Name(); name != nil && name.Kind == tsgo.KindIdentifier {
				found(name.Text())
			}
		default:
		}
		if !tsgo.IsFunction(child) && !tsgo.IsType(child) {
			declarations(child, found)
		}
		return false
	})
}

func topLevelNames(scripts []*part) map[string]bool {
	names := map[string]bool{}
	for _, p := range scripts {
		declarations(p.Root, func(name string) { names[name] = true })
	}
	return names
}

// freeNames returns, in order, the variables that a template uses and does not declare.
func freeNames(root *tsgo.Node) (free []*tsgo.Node) {
	declared := map[string]int{}
	var visit func(*tsgo.Node) bool
	visit = func(node *tsgo.Node) bool {
		switch {
		case tsgo.IsType(node), node.Parent.Kind == tsgo.KindJsxSelfClosingElement && node == node.Parent.TagName():
		case node.Kind == tsgo.KindIdentifier:
			if node.Text() != "" && declared[node.Text()] == 0 && !tsgo.IsPropertyName(node) {
				free = append(free, node)
			}
		case tsgo.IsFunction(node):
			declarations(node, func(name string) { declared[name]++ })
			node.ForEachChild(visit)
			declarations(node, func(name string) { declared[name]-- })
		default:
			node.ForEachChild(visit)
		}
		return false
	}
	root.ForEachChild(visit)
	return free
}
