package outline

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// exits answers whether control can leave a statement other than by its end.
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
	case e.within(node), !e.throwsOnly && collects(e.File, node):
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

// surely reports whether one of a branch's own statements leaves.
func (e exits) surely(branch *tsgo.Node) bool {
	switch {
	case branch == nil:
		return false
	case branch.Kind == tsgo.KindBlock:
		return slices.ContainsFunc(branch.Statements(), e.surely)
	}
	return e.leaves(branch)
}

// within reports whether anything in node may leave.
func (e exits) within(node *tsgo.Node) bool {
	found := false
	source.Walk(node, func(inner *tsgo.Node) bool {
		found = found || e.leaves(inner)
		return !found && (inner == node || !tsgo.IsFunction(inner))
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
		return !e.throwsOnly && !e.isInside(statement, tsgo.KindForStatement, tsgo.KindForOfStatement, tsgo.KindForInStatement, tsgo.KindWhileStatement) &&
			(statement.Kind == tsgo.KindContinueStatement || !e.isInside(statement, tsgo.KindSwitchStatement))
	case tsgo.KindExpressionStatement:
		call := bare(statement.Expression())
		return call.Kind == tsgo.KindCallExpression && e.neverReturns(call)
	default:
		return false
	}
}

func (e exits) neverReturns(call *tsgo.Node) bool {
	if helper := e.Helper(call); helper != nil {
		return exits{Frame: helper, statement: helper.Node, throwsOnly: true}.within(helper.function())
	}
	name := lastSegment(calleeName(e.File, call.Expression()))
	if name == "redirect" || name == "error" {
		// `res.redirect` returns; the bare function that a framework exports throws.
		return call.Expression().Kind == tsgo.KindIdentifier
	}
	return Words().Names.Exits.Has(name)
}

// function returns the unit's function, where a declaration holds it.
func (f *Frame) function() *tsgo.Node {
	if f.Node.Kind == tsgo.KindVariableDeclaration {
		return source.Unwrap(f.Node.Initializer())
	}
	return f.Node
}

func (e exits) isInside(node *tsgo.Node, kinds ...tsgo.Kind) bool {
	for ; node != e.statement.Parent; node = node.Parent {
		if slices.Contains(kinds, node.Kind) {
			return true
		}
	}
	return false
}

// isCaught reports whether what node throws is swallowed before the end of the statement.
func (e exits) isCaught(node *tsgo.Node) bool {
	if member := source.Parent(node); member.Kind == tsgo.KindPropertyAccessExpression && source.NameOf(member) == "catch" {
		if call := source.Parent(member); isCall(call) && len(call.Arguments()) == 1 && tsgo.IsFunction(source.Unwrap(call.Arguments()[0])) {
			e.throwsOnly = true
			return !e.mayCheck(source.Unwrap(call.Arguments()[0]).Body())
		}
	}
	for ; node != e.statement && node.Parent != nil; node = node.Parent {
		if node.Parent.Kind != tsgo.KindTryStatement {
			continue
		}
		if node.Parent.TryBlock() == node && node.Parent.CatchBlock() != nil {
			return !e.within(node.Parent.CatchBlock())
		}
	}
	return false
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
	found := false
	source.Walk(node.Then(), func(inner *tsgo.Node) bool {
		if operator(inner) == tsgo.KindEqualsToken {
			target := source.Unwrap(inner.Left())
			found = found || target.Kind == tsgo.KindIdentifier || tested[Shape(file, target)]
		}
		return !found && !tsgo.IsFunction(inner)
	})
	return found
}

// collects reports whether an `if` adds to a list, as of errors, that a later `if` asks about.
func collects(file *source.File, node *tsgo.Node) bool {
	found := false
	source.Walk(node.Then(), func(inner *tsgo.Node) bool {
		if list, method, ok := source.Member(inner); ok && method == "push" && list.Kind == tsgo.KindIdentifier {
			found = found || slices.ContainsFunc(uses(file)[list.Text()], func(use *tsgo.Node) bool {
				statement := use
				for statement.Parent != nil && !tsgo.IsStatement(statement) {
					statement = statement.Parent
				}
				return use.Pos() >= node.End() && statement.Kind == tsgo.KindIfStatement && file.Declaration(use) == file.Declaration(list)
			})
		}
		return !found && !tsgo.IsFunction(inner)
	})
	return found
}
