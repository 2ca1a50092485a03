package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// carriers are the names that data from some seeds may have reached. It goes by
// spelling alone, errs toward yes and reads no other file, so it is the cheap
// test of whether a call is worth tracing.
// It holds the ends of the seeds and of the uses of names, sorted.
type carriers []int

// spread takes a name for a carrier if what defines it, or a call that it is the callback or the receiver of, holds one.
func spread(root *tsgo.Node, seeds []*tsgo.Node) (c carriers) {
	uses := usesIn(root)
	visited := map[*tsgo.Node]bool{}
	for queue := slices.Clone(seeds); len(queue) > 0; queue = queue[1:] {
		c = append(c, queue[0].End())
		for at := queue[0]; at != nil && at.Kind != tsgo.KindExpressionStatement; at = at.Parent {
			if mayGiveName(at) {
				if visited[at] {
					break
				}
				visited[at] = true
			}
			for _, name := range namesReceiving(at) {
				queue = uses.take(queue, name)
			}
			if endsValue(at) {
				break
			}
		}
	}
	slices.Sort(c)
	return c
}

// nameUses are the uses of variables and of `this`. Those of one name are chained, which saves a list for each.
type nameUses struct {
	all []nameUse
	// last is, by name, the place in all counted from 1.
	last map[string]int
}

type nameUse struct {
	node     *tsgo.Node
	previous int
}

func usesIn(root *tsgo.Node) nameUses {
	const bytesPerUse = 48
	expected := (root.End() - root.Pos()) / bytesPerUse
	uses := nameUses{make([]nameUse, 0, expected), make(map[string]int, expected/3)}
	add := func(name string, node *tsgo.Node) {
		uses.all = append(uses.all, nameUse{node, uses.last[name]})
		uses.last[name] = len(uses.all)
	}
	source.Walk(root, func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindThisKeyword {
			add("this", node)
		} else if node.Kind == tsgo.KindIdentifier && (node.Parent.Name() != node || node.Parent.Kind == tsgo.KindShorthandPropertyAssignment) {
			add(node.Text(), node)
		}
		return node.Kind != tsgo.KindImportDeclaration && !tsgo.IsType(node)
	})
	return uses
}

// take moves the uses of a name to the end of queue.
func (u nameUses) take(queue []*tsgo.Node, name string) []*tsgo.Node {
	for at := u.last[name]; at > 0; at = u.all[at-1].previous {
		queue = append(queue, u.all[at-1].node)
	}
	delete(u.last, name)
	return queue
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

func mayGiveName(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindParameter, tsgo.KindVariableDeclaration, tsgo.KindFunctionDeclaration, tsgo.KindForInStatement, tsgo.KindForOfStatement,
		tsgo.KindMethodDeclaration, tsgo.KindPropertyDeclaration, tsgo.KindBinaryExpression, tsgo.KindCallExpression:
		return true
	default:
		return false
	}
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
	case code.IsAssignment(node):
		return variablesIn(node.Left())
	case node.Kind == tsgo.KindCallExpression:
		if receiver, _, _ := code.Mutation(node); receiver != nil {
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
func (c carriers) within(node *tsgo.Node) bool {
	i, _ := slices.BinarySearch(c, node.Pos()+1)
	return i < len(c) && c[i] <= node.End()
}
