package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// carriers are the names that data from some seeds may have reached. It goes by
// spelling alone, errs toward yes and reads no other file, so it is the cheap
// test of whether a call is worth tracing.
type carriers struct {
	// offsets are the ends of the seeds and of the uses of names, sorted.
	offsets []int
}

// spread takes a name for a carrier if what defines it, or a call that it is the callback or the receiver of, holds one.
func spread(root *tsgo.Node, seeds []*tsgo.Node) *carriers {
	c := &carriers{}
	uses := map[string][]*tsgo.Node{}
	source.Walk(root, func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindThisKeyword {
			uses["this"] = append(uses["this"], node)
		} else if node.Kind == tsgo.KindIdentifier && (node.Parent.Name() != node || node.Parent.Kind == tsgo.KindShorthandPropertyAssignment) {
			uses[node.Text()] = append(uses[node.Text()], node)
		}
		return node.Kind != tsgo.KindImportDeclaration && !tsgo.IsType(node)
	})
	visited := map[*tsgo.Node]bool{}
	for queue := slices.Clone(seeds); len(queue) > 0; queue = queue[1:] {
		c.offsets = append(c.offsets, queue[0].End())
		for at := queue[0]; at != nil && !visited[at] && at.Kind != tsgo.KindExpressionStatement; at = at.Parent {
			visited[at] = true
			for _, name := range namesReceiving(at) {
				queue = append(queue, uses[name]...)
				delete(uses, name)
			}
			if endsValue(at) {
				break
			}
		}
	}
	slices.Sort(c.offsets)
	return c
}

// endsValue holds where a value goes no further outward by itself.
func endsValue(node *tsgo.Node) bool {
	switch parent := node.Parent; {
	case parent == nil, node.Kind == tsgo.KindVariableDeclaration, node.Kind == tsgo.KindParameter:
		return true
	case parent.Kind == tsgo.KindIfStatement:
		return node == parent.Expression()
	}
	return false
}

// namesReceiving lists the names that get the value of something within node.
func namesReceiving(node *tsgo.Node) (found []string) {
	switch {
	case node.Kind == tsgo.KindParameter:
		return append(variablesIn(node.Name()), "arguments", "this")
	case node.Kind == tsgo.KindVariableDeclaration, node.Kind == tsgo.KindFunctionDeclaration:
		return variablesIn(node.Name())
	case node.Kind == tsgo.KindForInStatement, node.Kind == tsgo.KindForOfStatement:
		return variablesIn(node.Initializer())
	case node.Kind == tsgo.KindMethodDeclaration, node.Kind == tsgo.KindPropertyDeclaration:
		return []string{"this"}
	case isAssignment(node):
		return variablesIn(node.AsBinaryExpression().Left)
	case node.Kind == tsgo.KindCallExpression:
		if receiver, _, _ := mutation(node); receiver != nil {
			found = variablesIn(receiver)
		}
		for _, argument := range append(slices.Clone(node.Arguments()), source.Unwrap(node.Expression())) {
			if tsgo.IsFunction(argument) {
				for _, parameter := range argument.Parameters() {
					found = append(found, variablesIn(parameter.Name())...)
				}
			}
		}
	}
	return found
}

func variablesIn(target *tsgo.Node) (found []string) {
	source.Walk(target, func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindThisKeyword:
			found = append(found, "this")
		case tsgo.KindIdentifier:
			found = append(found, node.Text())
		}
		return true
	})
	return found
}

// within reports whether node holds a seed or a carrier.
func (c *carriers) within(node *tsgo.Node) bool {
	i, _ := slices.BinarySearch(c.offsets, node.Pos()+1)
	return i < len(c.offsets) && c.offsets[i] <= node.End()
}
