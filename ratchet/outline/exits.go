package outline

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// exits narrows what the model says of leaving to the ways that get out of one statement.
type exits struct {
	*Frame
	statement  *tsgo.Node
	throwsOnly bool
}

// ifTests returns the tests of an `if` that leaves, or that corrects a value.
func (e exits) ifTests(node *tsgo.Node) []*Test {
	then, otherwise := e.surely(node.Then()), e.surely(node.Else())
	switch {
	case then && !otherwise:
		return e.split(node.Expression(), node, Condition, -1)
	case otherwise && !then:
		return e.split(node.Expression(), node, Condition, +1)
	case e.within(node) && e.leavesBySwitch(node):
		return switchedOff(e.split(node.Expression(), node, Outer, 0))
	case e.within(node), !e.throwsOnly && e.collects(node):
		return e.split(node.Expression(), node, Outer, 0)
	case e.throwsOnly && e.surelyReturns(node.Then()) && e.within(source.EnclosingFunction(node)):
		// `if (allowed) return; throw …`
		return e.split(node.Expression(), node, Condition, +1)
	case !e.throwsOnly && corrects(e.File, node):
		return e.split(node.Expression(), node, Condition, 0)
	}
	return nil
}

func (e exits) surelyReturns(branch *tsgo.Node) bool {
	e.throwsOnly = false
	return e.surely(branch)
}

// surely reports whether a branch leaves on every path, and the statement with it.
func (e exits) surely(branch *tsgo.Node) bool {
	if branch != nil && branch.Kind == tsgo.KindBlock {
		return slices.ContainsFunc(branch.Statements(), e.surely)
	}
	return e.Code.Leaves(branch) && e.within(branch)
}

// within reports whether anything in node may leave.
func (e exits) within(node *tsgo.Node) bool {
	return hasOwn(node, func(inner *tsgo.Node) bool { return e.leaves(inner) || e.mayThrow(inner) })
}

// hasOwn is code.Has without the functions inside root.
func hasOwn(root *tsgo.Node, accept func(*tsgo.Node) bool) (found bool) {
	source.Walk(root, func(node *tsgo.Node) bool {
		found = found || accept(node)
		return !found && (node == root || !tsgo.IsFunction(node))
	})
	return found
}

func (e exits) leaves(statement *tsgo.Node) bool {
	switch statement.Kind {
	case tsgo.KindThrowStatement:
		return !e.isCaught(statement)
	case tsgo.KindReturnStatement:
		return !e.throwsOnly
	case tsgo.KindContinueStatement, tsgo.KindBreakStatement:
		target := statement
		for target.Parent != nil && !code.IsLoop(target) && (target.Kind != tsgo.KindSwitchStatement || statement.Kind == tsgo.KindContinueStatement) {
			target = target.Parent
		}
		return !e.throwsOnly && !e.statement.Holds(target)
	default:
		return statement.Kind == tsgo.KindExpressionStatement && e.Code.Leaves(statement)
	}
}

// mayThrow recognises the call of a helper that refuses on some paths.
func (e exits) mayThrow(statement *tsgo.Node) bool {
	if statement.Kind != tsgo.KindExpressionStatement || code.Bare(statement.Expression()).Kind != tsgo.KindCallExpression {
		return false
	}
	helper := e.Helper(code.Bare(statement.Expression()))
	return helper != nil && exits{Frame: helper, statement: helper.Node, throwsOnly: true}.within(helper.function())
}

// isCaught reports whether what node throws is swallowed before the end of the statement.
func (e exits) isCaught(node *tsgo.Node) bool {
	catcher := e.Code.Catcher(node)
	return catcher != nil && e.statement.Holds(catcher)
}

// corrects reports whether an `if` sets a local, or overwrites a property that it tests.
func corrects(file *source.File, node *tsgo.Node) bool {
	tested := map[string]bool{}
	source.Walk(node.Expression(), func(inner *tsgo.Node) bool {
		if inner.Kind == tsgo.KindPropertyAccessExpression {
			tested[Shape(file, inner)] = true
		}
		return true
	})
	return hasOwn(node.Then(), func(inner *tsgo.Node) bool {
		return inner.Operator() == tsgo.KindEqualsToken && (source.Unwrap(inner.Left()).Kind == tsgo.KindIdentifier || tested[Shape(file, inner.Left())])
	})
}

// collects reports whether an `if` adds to a list, as of errors, that a later `if` asks about.
func (e exits) collects(node *tsgo.Node) bool {
	return hasOwn(node.Then(), func(inner *tsgo.Node) bool {
		list, method, _ := source.Member(inner)
		if method != "push" || list.Kind != tsgo.KindIdentifier || e.File.Declaration(list) == nil {
			return false
		}
		return slices.ContainsFunc(e.Code.Uses(e.File.Declaration(list)), func(use *tsgo.Node) bool {
			return use.Pos() >= node.End() && code.StatementOf(use).Kind == tsgo.KindIfStatement
		})
	})
}
