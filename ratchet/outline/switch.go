package outline

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
	"prevent/ratchet/anchor"
)

// isSwitch recognises a condition that is settled before any request comes: a constant, or a setting of the deployment.
func (f *Frame) isSwitch(condition *tsgo.Node) bool {
	const maxParts = 24
	parts, sets := 0, isBoolean(f.File.Value(condition))
	var isSettled func(file *source.File, node *tsgo.Node) bool
	isSettled = func(file *source.File, node *tsgo.Node) bool {
		if parts++; parts > maxParts {
			return false
		}
		if node = code.Bare(file.Value(code.Bare(node))); code.IsLiteral(node) {
			return true
		}
		switch node.Kind {
		case tsgo.KindPrefixUnaryExpression:
			return isSettled(file, node.Operand())
		case tsgo.KindBinaryExpression:
			return isSettled(file, node.Left()) && isSettled(file, node.Right())
		case tsgo.KindCallExpression:
			return isSettled(file, node.Expression()) && !slices.ContainsFunc(node.Arguments(), func(n *tsgo.Node) bool { return !isSettled(file, n) })
		default:
		}
		if f.isSetting(file, node) {
			sets = true
			return true
		}
		if f.Code.In(file).Ref(node, "").Resolved(true).IsModule && f.depth < maxDepth {
			value := f.Code.In(file).Ref(node, "").Resolved(false)
			if value.Node == nil || value.IsModule || value.File == file {
				return false
			}
			if value.Fields != "" { // `process.env.OPEN`, read into a constant of another file
				isSet := value.IsGlobal() && slices.ContainsFunc(strings.Split(value.Text(), "."), f.Words.Switches.Spells)
				sets = sets || isSet
				return isSet
			}
			return isSettled(value.File, value.Node)
		}
		return isUndefined(node)
	}
	return isSettled(f.File, condition) && sets
}

// isSetting recognises `process.env.X` and `config.x`, but not `team.config.x`.
func (f *Frame) isSetting(file *source.File, node *tsgo.Node) bool {
	found := false
	for object, name, ok := source.Member(node); ok; object, name, ok = source.Member(node) {
		found, node = found || f.Words.Switches.Spells(name), object
	}
	if node.Kind != tsgo.KindIdentifier {
		return found && (node.Kind == tsgo.KindThisKeyword || node.Kind == tsgo.KindMetaProperty)
	}
	name := anchor.OuterName(file, node)
	return name != "" && (found || f.Words.Switches.Spells(name))
}

// isSkipped reports whether a switch, or a plain `return`, can take control past node and on to what follows the statement.
func (e exits) isSkipped(node *tsgo.Node) bool {
	for ; node != e.statement && node.Parent != nil; node = node.Parent {
		switch parent := node.Parent; parent.Kind {
		case tsgo.KindIfStatement:
			other := parent.Else()
			if node == other {
				other = parent.Then()
			}
			if node != parent.Expression() && !e.mayCheck(other) && (e.isSwitch(parent.Expression()) || e.Code.Never(parent.Expression(), node == parent.Then())) {
				return true
			}
		case tsgo.KindBinaryExpression:
			if parent.Operator() == tsgo.KindAmpersandAmpersandToken && node == parent.Right() && e.isSwitch(parent.Left()) {
				return true
			}
		case tsgo.KindBlock:
			// A helper that returns early has let its caller go on.
			if e.throwsOnly && slices.ContainsFunc(code.StatementsBefore(node), e.returnsEarly) {
				return true
			}
		default:
		}
	}
	return false
}

// leavesBySwitch reports whether every way out of an `if` depends on a switch.
func (e exits) leavesBySwitch(node *tsgo.Node) bool {
	always := true
	e.statement = node.Then()
	source.Walk(e.statement, func(inner *tsgo.Node) bool {
		always = always && (!e.leaves(inner) || e.isSkipped(inner))
		return always
	})
	return always && node.Else() == nil
}

// passesBySwitch recognises a middleware with `if (process.env.OPEN) return next()`.
func (f *Frame) passesBySwitch() bool {
	found := false
	f.Walk(func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindIfStatement && f.isSwitch(node.Expression()) {
			then := node.Then()
			if then.Kind == tsgo.KindBlock && len(then.Statements()) > 0 {
				then = then.Statements()[0]
			}
			acts := then.Kind == tsgo.KindReturnStatement || then.Kind == tsgo.KindExpressionStatement
			found = found || acts && then.Expression() != nil && f.isNext(code.Bare(then.Expression()))
		}
		return !found
	})
	return found
}

// isOptional recognises a middleware that a switch trades for one that does nothing.
func (f *Frame) isOptional(middleware *tsgo.Node) bool {
	if middleware.Kind != tsgo.KindConditionalExpression {
		return false
	}
	return f.isSwitch(middleware.Condition()) && slices.ContainsFunc([]*tsgo.Node{middleware.Then(), middleware.Else()}, func(node *tsgo.Node) bool {
		if helper := f.Helper(node); helper != nil {
			return helper.isEmptied()
		}
		node = f.File.Value(node)
		return node.Kind == tsgo.KindArrayLiteralExpression && len(node.Elements()) == 0 || tsgo.IsFunction(node) && f.isNext(code.Bare(node.Body()))
	})
}

// mayCheck reports whether a branch does anything that could stand in for a test in the other.
func (e exits) mayCheck(branch *tsgo.Node) bool {
	found := false
	source.Walk(branch, func(node *tsgo.Node) bool {
		found = found || e.leaves(node) || isCall(node) && !e.isLogging(node)
		return !found && !e.isLogging(node)
	})
	return found
}

func (e exits) returnsEarly(statement *tsgo.Node) bool {
	if statement.Kind != tsgo.KindIfStatement {
		return statement.Kind == tsgo.KindReturnStatement
	}
	then := statement.Then()
	return e.surelyReturns(then) && !e.mayCheck(then) && e.isSwitch(statement.Expression())
}

// switchedOff returns copies of tests that are marked as Switched. The tests themselves may be shared.
func switchedOff(tests []*Test) []*Test {
	marked := make([]*Test, len(tests))
	for i, test := range tests {
		marked[i] = new(*test)
		marked[i].Switched = true
	}
	return marked
}
