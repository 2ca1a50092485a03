package outline

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
	"prevent/ratchet/anchor"
)

// Tests returns what is asked before the site runs: in the conditions around
// it, in the statements above it, in middleware, in its own callee, and likewise around the calls that lead to it.
func (s *Site) Tests() []*Test {
	if s.tests == nil {
		s.tests = s.findTests()
	}
	return s.tests
}

func (s *Site) findTests() []*Test {
	tests := []*Test{}
	if s.IsRoute() {
		tests = s.Frame.ownMiddleware(s.Node, max(0, len(s.Node.Arguments())-1))
	} else if isCall(s.Node) {
		if callee := s.Frame.Helper(s.Node); callee != nil {
			tests = slices.Clone(callee.scan(callee.Node, true))
		}
	}
	for f, node := s.Frame, s.Node; f != nil && node != nil; f, node = f.caller, f.call {
		inside, route := node != f.Node, routeAround(node)
		for ; node.Parent != nil; node = node.Parent {
			if inside {
				tests = append(tests, f.around(node)...)
			}
			tests = append(tests, f.above(node, route, inside)...)
			tests = append(tests, f.decorators(node)...)
			inside = inside && node.Parent != f.Node
		}
	}
	return tests
}

// around returns the tests by which the parent of node decides to run it.
func (f *Frame) around(node *tsgo.Node) []*Test {
	switch parent := node.Parent; parent.Kind {
	case tsgo.KindIfStatement:
		return f.branch(node, parent.Expression(), parent.Then())
	case tsgo.KindConditionalExpression:
		return f.branch(node, parent.Condition(), parent.Then())
	case tsgo.KindBinaryExpression:
		if operator(parent) == tsgo.KindAmpersandAmpersandToken {
			return f.branch(node, parent.Left(), parent.Right())
		} else if operator(parent) == tsgo.KindBarBarToken {
			return f.branch(node, parent.Left(), nil)
		}
	case tsgo.KindCaseClause:
		return f.branch(node, parent.Expression(), node)
	case tsgo.KindSwitchStatement:
		return f.branch(node, parent.Expression(), node)
	case tsgo.KindCallExpression:
		return f.wrapping(parent, node)
	case tsgo.KindForOfStatement:
		return f.filters(parent.Expression(), node)
	default:
	}
	return nil
}

func (f *Frame) branch(node, condition, whenTrue *tsgo.Node) []*Test {
	switch node {
	case condition:
		return nil
	case whenTrue:
		return f.split(condition, node.Parent, Condition, +1)
	}
	return f.split(condition, node.Parent, Condition, -1)
}

// filters returns the test of a list that is filtered before a loop takes it.
func (f *Frame) filters(list, body *tsgo.Node) []*Test {
	if list == body {
		return nil
	}
	if list = bare(f.File.Value(list)); list.Kind == tsgo.KindCallExpression && lastSegment(source.DottedName(list)) == "filter" {
		return []*Test{{Frame: f, Node: list, Guard: list}}
	}
	return nil
}

// wrapping returns what runs before an argument that is a handler: the middleware to its left, and the wrapper itself.
func (f *Frame) wrapping(call, argument *tsgo.Node) []*Test {
	index := slices.Index(call.Arguments(), argument)
	if index < 0 {
		return nil
	}
	object, _, isMethod := source.Member(call.Expression())
	switch {
	case anchor.RouteName(call) != "":
		return f.ownMiddleware(call, index)
	case call.Parent == f.Node || source.EnclosingFunction(call) == nil && !isMethod:
		// `withAuth(handler)`, or `protectedProcedure.use(limit).query(handler)`.
		wrappers := []*tsgo.Node{call.Expression()}
		for isMethod {
			if wrappers = append(wrappers, object); isCall(object) {
				wrappers = append(wrappers, object.Arguments()...)
				object = object.Expression()
			}
			object, _, isMethod = source.Member(object)
		}
		return f.middleware(call, wrappers)
	case isMethod:
		return f.filters(object, nil)
	}
	return nil
}

func (f *Frame) middleware(call *tsgo.Node, arguments []*tsgo.Node) []*Test {
	var tests []*Test
	for _, argument := range arguments {
		switch value := f.File.Value(argument); value.Kind {
		case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral:
		case tsgo.KindArrayLiteralExpression:
			if !holds(value, call) {
				tests = append(tests, f.middleware(value, value.Elements())...)
			}
		case tsgo.KindSpreadElement:
			tests = append(tests, f.middleware(call, []*tsgo.Node{value.Expression()})...)
		default:
			test := &Test{Frame: f, Node: source.Unwrap(argument), Guard: argument, Role: Middleware}
			test.Switched = test.Helper() != nil && test.Helper().passesBySwitch() || f.isOptional(value)
			tests = append(tests, test)
		}
	}
	return tests
}

// above returns the tests of the statements before node in its block. Outside the unit, only middleware counts.
func (f *Frame) above(node, route *tsgo.Node, inside bool) []*Test {
	var siblings []*tsgo.Node
	switch parent := node.Parent; parent.Kind {
	case tsgo.KindBlock, tsgo.KindSourceFile, tsgo.KindCaseClause, tsgo.KindDefaultClause:
		siblings = parent.Statements()
	case tsgo.KindVariableDeclarationList:
		siblings = parent.Declarations()
	default:
	}
	var tests []*Test
	for _, sibling := range siblings[:max(0, slices.Index(siblings, node))] {
		if sibling.Kind == tsgo.KindExpressionStatement {
			if call := bare(sibling.Expression()); call.Kind == tsgo.KindCallExpression && isUse(call) {
				if !f.misses(call, route) {
					tests = append(tests, f.middleware(call, call.Arguments())...)
				}
				continue
			}
		}
		if inside {
			tests = append(tests, f.scan(sibling, false)...)
		}
	}
	return tests
}

// scan returns the tests in a statement that can keep what follows it from
// running. Where throwsOnly is set, a `return` ends only the statement's own function.
func (f *Frame) scan(statement *tsgo.Node, throwsOnly bool) []*Test {
	tests, known := f.scanned[statement]
	if known {
		return tests
	}
	units, function := anchor.UnitsOf(f.File), source.EnclosingFunction(statement)
	source.Walk(statement, func(node *tsgo.Node) bool {
		if node != f.Node && units.At(node) != nil || isLogging(node) {
			return false
		}
		exit, start := exits{Frame: f, statement: statement}, len(tests)
		if !throwsOnly && node != statement && node.Parent.Kind == tsgo.KindIfStatement && source.EnclosingFunction(node) == function && exit.surely(node) {
			return false // nothing that enters this branch goes on, whatever it tests
		}
		switch node.Kind {
		case tsgo.KindIfStatement:
			exit.throwsOnly = throwsOnly || source.EnclosingFunction(node) != function
			tests = append(tests, exit.ifTests(node)...)
		case tsgo.KindSwitchStatement, tsgo.KindCaseClause:
			if exit.throwsOnly = throwsOnly; exit.within(node) {
				tests = append(tests, f.split(node.Expression(), node, Outer, 0)...)
			}
		case tsgo.KindCallExpression:
			if !exit.isCaught(node) {
				tests = append(tests, f.assertion(node)...)
			}
		default:
		}
		if exit.throwsOnly = throwsOnly; len(tests) > start && exit.isSkipped(node) {
			copy(tests[start:], switchedOff(tests[start:]))
		}
		return true
	})
	f.scanned[statement] = tests
	return tests
}

// assertion returns the tests that a call makes by throwing.
func (f *Frame) assertion(call *tsgo.Node) []*Test {
	own := &Test{Frame: f, Node: call, Guard: call, Role: Assertion}
	unused := source.Parent(call).Kind == tsgo.KindExpressionStatement || source.Parent(call).Kind == tsgo.KindVoidExpression
	helper := f.Helper(call)
	if helper == nil {
		name := own.Callee()
		if name == "" || name == "require" || unused && isPredicate(name) {
			return nil
		}
		if !own.SoundsLikeCheck() {
			// An import that cannot be read may still be the helper that a lock knows by name.
			if _, imported := f.File.Origin(call.Expression()); imported {
				own.terms = Terms{name + "()": true}
				return []*Test{own}
			}
			return nil
		}
		if len(call.Arguments()) > 0 && operator(source.Unwrap(call.Arguments()[0])) != tsgo.KindUnknown {
			return f.split(call.Arguments()[0], call, Condition, +1)
		}
		return []*Test{own}
	}
	if unused && helper.isAsync() {
		return nil // nothing waits for its answer
	}
	inner := helper.scan(helper.Node, true)
	if len(inner) == 0 {
		return nil
	}
	own.Switched = !slices.ContainsFunc(inner, func(test *Test) bool { return !test.Switched && !test.Frame.isSwitch(test.Node) })
	return append([]*Test{own}, inner...)
}

func isPredicate(name string) bool {
	words := splitWords(name)
	return len(words) > 1 && slices.Contains([]string{"is", "has", "can"}, words[0])
}

func (f *Frame) isAsync() bool {
	function := f.Node
	if function.Kind == tsgo.KindVariableDeclaration {
		function = source.Unwrap(function.Initializer())
	}
	return function.ModifierFlags()&tsgo.ModifierFlagsAsync != 0
}
