package deepassign

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
	"prevent/rules/pattern"
)

// The keys that lead from any object to its prototype. The second needs "prototype" after it.
const (
	protoKey       = "__proto__"
	constructorKey = "constructor"
)

// truth is what a condition gives when the key is the assumed one.
type truth int

const (
	no      truth = -1
	unknown truth = 0
	yes     truth = 1
)

// maxHelpers is how many of the file's functions deep a condition is followed.
const maxHelpers = 3

// assumption is that the key of one read is a hostile one.
type assumption struct {
	*graph
	key  string
	read *tsgo.Node
	// results are the calls that return what the read gave.
	results []*tsgo.Node
	depth   int
}

// excludesUse is excludes for a place that the value reaches.
// Only the read's own function, and those that it returns the value to, know its key.
func (a *assumption) excludesUse(node *tsgo.Node) bool {
	function := source.EnclosingFunction(node)
	knowsKey := function == source.EnclosingFunction(a.read) ||
		slices.ContainsFunc(a.results, func(call *tsgo.Node) bool { return source.EnclosingFunction(call) == function })
	return knowsKey && a.excludes(node)
}

// excludes reports whether node cannot run with the assumed key.
func (a *assumption) excludes(node *tsgo.Node) bool {
	if node == a.read && a.keyWasCleaned() {
		return true
	}
	for child := node; child.Parent != nil; child = child.Parent {
		if a.steps++; a.skips(child.Parent, child) {
			return true
		}
	}
	return false
}

// skips reports whether parent never gets to run child.
func (a *assumption) skips(parent, child *tsgo.Node) bool {
	switch parent.Kind {
	case tsgo.KindIfStatement:
		return child == parent.Then() && a.truth(parent.Expression()) == no || child == parent.Else() && a.truth(parent.Expression()) == yes
	case tsgo.KindConditionalExpression:
		return child == parent.Then() && a.truth(parent.Condition()) == no || child == parent.Else() && a.truth(parent.Condition()) == yes
	case tsgo.KindBinaryExpression:
		return child == parent.Right() && (operatorOf(parent) == tsgo.KindAmpersandAmpersandToken && a.truth(parent.Left()) == no ||
			operatorOf(parent) == tsgo.KindBarBarToken && a.truth(parent.Left()) == yes)
	case tsgo.KindBlock, tsgo.KindCaseClause, tsgo.KindDefaultClause:
		earlier := parent.Statements()[:max(0, slices.Index(parent.Statements(), child))]
		return slices.ContainsFunc(earlier, a.diverts)
	default:
		return false
	}
}

// diverts reports whether a statement, given the key, leaves, or replaces the key or the object.
func (a *assumption) diverts(statement *tsgo.Node) bool {
	a.steps++
	switch statement.Kind {
	case tsgo.KindIfStatement:
		switch a.truth(statement.Expression()) {
		case yes:
			return a.escapes(statement.Then())
		case no:
			return statement.Else() != nil && a.escapes(statement.Else())
		default:
			return false
		}
	case tsgo.KindBlock:
		return slices.ContainsFunc(statement.Statements(), a.diverts)
	case tsgo.KindForStatement, tsgo.KindForOfStatement, tsgo.KindForInStatement, tsgo.KindWhileStatement:
		return a.diverts(statement.Statement()) && holds(statement, leavesFunction) // a pass over the whole path
	case tsgo.KindExpressionStatement:
		return a.throws(source.Unwrap(statement.Expression()))
	default:
		return false
	}
}

func leavesFunction(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindReturnStatement || node.Kind == tsgo.KindThrowStatement
}

func (a *assumption) escapes(statement *tsgo.Node) bool {
	switch statement.Kind {
	case tsgo.KindBlock:
		return slices.ContainsFunc(statement.Statements(), a.escapes)
	case tsgo.KindContinueStatement, tsgo.KindBreakStatement:
		return true
	case tsgo.KindIfStatement:
		return a.escapes(statement.Then()) // a guard with a further condition
	case tsgo.KindExpressionStatement:
		change := source.Unwrap(statement.Expression())
		if change.Kind != tsgo.KindBinaryExpression || operatorOf(change) != tsgo.KindEqualsToken {
			return false
		}
		target := change.Left()
		return a.denotes(target) || pattern.SameCode(target, keyOf(a.read)) || pattern.SameCode(target, a.read.Expression())
	default:
		return leavesFunction(statement)
	}
}

// throws recognises `assertSafe(key)` and `keys.forEach(assertSafe)`.
func (a *assumption) throws(call *tsgo.Node) bool {
	if call.Kind != tsgo.KindCallExpression {
		return false
	}
	functions := a.functionsOf(call)
	if len(functions) == 0 {
		return a.truthByName(call) != unknown
	}
	return slices.ContainsFunc(functions, func(function *tsgo.Node) bool {
		return !function.Holds(a.read) && a.within(func() truth {
			return truthOf(a.diverts(function.Body()) && holds(function, func(node *tsgo.Node) bool { return node.Kind == tsgo.KindThrowStatement }))
		}) == yes
	})
}

// functionsOf returns the file's functions that a call runs: its callee, or the callback of a method.
func (a *assumption) functionsOf(call *tsgo.Node) []*tsgo.Node {
	if _, method, _ := source.Member(call.Expression()); len(call.Arguments()) > 0 &&
		slices.Contains([]string{"some", "every", "filter", "find", "forEach", "map"}, method) {
		return functionsIn(a.file, call.Arguments()[0])
	}
	return a.calls().callees[call]
}

func (a *assumption) within(evaluate func() truth) truth {
	if a.depth == maxHelpers || a.steps > maxSteps {
		return unknown
	}
	a.depth++
	defer func() { a.depth-- }()
	return evaluate()
}

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

// keyWasCleaned reports whether the key comes out of a filter, or a helper, that names the hostile one.
func (a *assumption) keyWasCleaned() bool {
	const maxNames = 12
	queue := []*tsgo.Node{keyOf(a.read)}
	for i := 0; i < min(len(queue), maxNames); i++ {
		cleaned := holds(queue[i], func(node *tsgo.Node) bool {
			if a.steps++; node.Kind == tsgo.KindIdentifier && !tsgo.IsPropertyName(node) {
				if from := a.originOf(node); from != nil && !slices.Contains(queue, from) {
					queue = append(queue, from)
				}
			}
			return node.Kind == tsgo.KindCallExpression && a.cleans(node)
		})
		if cleaned {
			return true
		}
	}
	return false
}

// originOf returns the expression that a variable is set from, or is an element of.
func (a *assumption) originOf(identifier *tsgo.Node) *tsgo.Node {
	declaration := a.file.Declaration(identifier)
	for declaration != nil && declaration.Kind == tsgo.KindBindingElement {
		declaration = declaration.Parent.Parent
	}
	if declaration == nil || declaration.Kind != tsgo.KindVariableDeclaration && declaration.Kind != tsgo.KindParameter {
		return nil
	}
	if writes := a.file.Writes(declaration); len(writes) > 0 && assignmentTo(writes[0]) != nil {
		return assignmentTo(writes[0]).Right()
	}
	switch holder := declaration.Parent.Parent; {
	case holder.Kind == tsgo.KindForOfStatement:
		return holder.Expression()
	case declaration.Kind == tsgo.KindParameter && holder.Kind == tsgo.KindCallExpression:
		list, _, _ := source.Member(holder.Expression())
		return list
	case declaration.Kind == tsgo.KindParameter && len(a.calls().callers[declaration.Parent]) == 1:
		_, arguments := invocation(a.calls().callers[declaration.Parent][0])
		if position := slices.Index(declaration.Parent.Parameters(), declaration); position < len(arguments) && arguments[position].Kind == tsgo.KindIdentifier {
			return arguments[position]
		}
	}
	return declaration.Initializer()
}

func (a *assumption) cleans(call *tsgo.Node) bool {
	if pattern.Name(call) == "filter" {
		return a.truthOfCall(call) == no
	}
	return slices.ContainsFunc(a.functionsOf(call), func(function *tsgo.Node) bool {
		return !function.Holds(a.read) && holds(function, func(node *tsgo.Node) bool {
			a.steps++
			return (node.Kind == tsgo.KindCallExpression || node.Kind == tsgo.KindBinaryExpression) && a.within(func() truth { return a.truth(node) }) != unknown && a.mentionsKey(node)
		})
	})
}

// mentionsKey reports whether an expression, or a constant or function that it names, spells the key.
func (a *assumption) mentionsKey(root *tsgo.Node) bool {
	return holds(root, func(node *tsgo.Node) bool {
		return a.isKey(node) || node.Kind == tsgo.KindIdentifier &&
			pattern.Values(a.file, node, func(value *tsgo.Node) bool { return value != node && holds(value, a.isKey) })
	})
}

func (a *assumption) isKey(node *tsgo.Node) bool {
	a.steps++
	if node.Kind == tsgo.KindRegularExpressionLiteral {
		return strings.Contains(node.Text(), a.key) || a.key == constructorKey && strings.Contains(node.Text(), "prototype")
	}
	text, _ := source.StringValue(node)
	return text == a.key || a.key == constructorKey && text == "prototype"
}
