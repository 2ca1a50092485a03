package deepassign

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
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
	results  []*tsgo.Node
	operands map[*tsgo.Node]truth
	depth    int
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
	if node == a.read && a.keyWasCleaned() || a.prover().At(a.Ref(node, "")) {
		return true
	}
	for ; node.Parent != nil; node = node.Parent {
		if node.Parent.Kind != tsgo.KindSourceFile && slices.ContainsFunc(code.StatementsBefore(node), a.averts) {
			return true
		}
	}
	return false
}

// prover looks for a fact that cannot hold with the assumed key.
func (a *assumption) prover() code.Prover { return code.Prover{Shows: a.contradicts} }

func (a *assumption) contradicts(u *code.Unit, fact code.Fact) bool {
	switch a.steps++; fact.Kind {
	case code.Tested:
		return a.truthOfTest(fact.Node) == truthOf(!fact.Truth)
	case code.Ran:
		return a.throws(fact.Node)
	case code.Looped: // a pass over the whole path
		return a.prover().ByAny(u, fact.Branches[0]) && code.Has(fact.Node, u.LeavesFunction)
	default:
		return false
	}
}

// averts holds for an `if` that the key enters, and that replaces the key or the object, or leaves on a further condition.
func (a *assumption) averts(statement *tsgo.Node) bool {
	if a.steps++; statement.Kind != tsgo.KindIfStatement {
		return false
	}
	switch a.truth(statement.Condition()) {
	case yes:
		return a.mends(statement.Then())
	case no:
		return statement.Else() != nil && a.mends(statement.Else())
	default:
		return false
	}
}

func (a *assumption) mends(statement *tsgo.Node) bool {
	switch statement.Kind {
	case tsgo.KindBlock:
		return slices.ContainsFunc(statement.Statements(), a.mends)
	case tsgo.KindIfStatement:
		return a.Leaves(statement.Then()) || a.mends(statement.Then())
	case tsgo.KindExpressionStatement:
		change := source.Unwrap(statement.Expression())
		return change.Operator() == tsgo.KindEqualsToken &&
			(a.denotes(change.Left()) || pattern.SameCode(change.Left(), keyOf(a.read)) || pattern.SameCode(change.Left(), a.read.Expression()))
	default:
		return false
	}
}

// throws recognises `assertSafe(key)` and `keys.forEach(assertSafe)`.
func (a *assumption) throws(call *tsgo.Node) bool {
	functions := a.functionsOf(call)
	if len(functions) == 0 {
		return a.truthByName(call) != unknown
	}
	return slices.ContainsFunc(functions, func(function *tsgo.Node) bool {
		return !function.Holds(a.read) && !a.IsPending(call) && a.within(func() truth { return truthOf(a.prover().OnReturn(a.Ref(function, ""), code.Returns)) }) == yes
	})
}

// functionsOf returns the file's functions that a call runs: its callee, or the callback of a method.
func (a *assumption) functionsOf(call *tsgo.Node) []*tsgo.Node {
	if m, ok := a.Find(code.SetCallbacks, call); ok && m.Capture("ITEMS").Node != nil {
		return a.MayRun(m.Capture("FUNCTION").Node)
	}
	return a.MayRun(code.CalleeOf(call))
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
		cleaned := code.Has(queue[i], func(node *tsgo.Node) bool {
			if a.steps++; node.Kind == tsgo.KindIdentifier && !tsgo.IsPropertyName(node) {
				for _, from := range a.givenInFile(a.File.Declaration(node)) {
					if !slices.Contains(queue, from) {
						queue = append(queue, from)
					}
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

func (a *assumption) cleans(call *tsgo.Node) bool {
	if pattern.Name(call) == "filter" {
		return a.truthOfCall(call) == no
	}
	return slices.ContainsFunc(a.functionsOf(call), func(function *tsgo.Node) bool {
		return !function.Holds(a.read) && code.Has(function, func(node *tsgo.Node) bool {
			a.steps++
			return (node.Kind == tsgo.KindCallExpression || node.Kind == tsgo.KindBinaryExpression) && a.within(func() truth { return a.truth(node) }) != unknown && a.mentionsKey(node)
		})
	})
}

// mentionsKey reports whether an expression, or a constant or function that it names, spells the key.
func (a *assumption) mentionsKey(root *tsgo.Node) bool {
	return code.Has(root, func(node *tsgo.Node) bool {
		return a.isKey(node) || node.Kind == tsgo.KindIdentifier &&
			a.MayBe(node, func(value *tsgo.Node) bool { return value != node && code.Has(value, a.isKey) })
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
