package outline

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// isSwitch recognises a condition that is settled before any request comes: a constant, or a setting of the deployment.
func (f *Frame) isSwitch(condition *tsgo.Node) bool {
	if kind := f.File.Value(condition).Kind; kind == tsgo.KindTrueKeyword || kind == tsgo.KindFalseKeyword {
		return true
	}
	var c collector
	c.start()
	c.value(f, condition)
	return len(c.terms.Sorted(IsParameter)) == 0 &&
		len(c.terms.Sorted(func(term string) bool { return term[0] == '.' && Words().Names.Switches.Has(term) })) > 0
}

// isSkipped reports whether a switch, or a plain `return`, can take control past node and on to what follows the statement.
func (e exits) isSkipped(node *tsgo.Node) bool {
	for ; node != e.statement && node.Parent != nil; node = node.Parent {
		switch parent := node.Parent; parent.Kind {
		case tsgo.KindIfStatement:
			choice := parent.AsIfStatement()
			other := choice.ElseStatement
			if node == other {
				other = choice.ThenStatement
			}
			if node != choice.Expression && !e.mayCheck(other) && e.isSwitch(choice.Expression) {
				return true
			}
		case tsgo.KindBinaryExpression:
			binary := parent.AsBinaryExpression()
			if operator(parent) == tsgo.KindAmpersandAmpersandToken && node == binary.Right && e.isSwitch(binary.Left) {
				return true
			}
		case tsgo.KindBlock:
			// A helper that returns early has let its caller go on.
			if above := parent.Statements(); e.throwsOnly && slices.ContainsFunc(above[:max(0, slices.Index(above, node))], e.returnsEarly) {
				return true
			}
		default:
		}
	}
	return false
}

// mayCheck reports whether a branch does anything that could stand in for a test in the other.
func (e exits) mayCheck(branch *tsgo.Node) bool {
	found := false
	if branch != nil {
		source.Walk(branch, func(node *tsgo.Node) bool {
			found = found || e.leaves(node) || isCall(node) && !isLogging(node)
			return !found && !isLogging(node)
		})
	}
	return found
}

func (e exits) returnsEarly(statement *tsgo.Node) bool {
	if statement.Kind != tsgo.KindIfStatement {
		return statement.Kind == tsgo.KindReturnStatement
	}
	then := statement.AsIfStatement().ThenStatement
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
