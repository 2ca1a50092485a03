package outline

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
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
	if isCall(s.Node) && !s.IsRoute() {
		if callee := s.Frame.Helper(s.Node); callee != nil {
			tests = slices.Clone(callee.scan(callee.Node, true))
		}
	}
	for f, node := s.Frame, s.Node; f != nil && node != nil; f, node = f.caller, f.call {
		tests = append(tests, slices.Concat(f.middleware(node, false)...)...)
		for ; node != f.Node && node.Parent != nil; node = node.Parent {
			tests = append(append(tests, f.around(node)...), f.above(node)...)
		}
		if node.Parent != nil && tsgo.IsClass(node.Parent) {
			tests = append(tests, f.wrappers(node)...)
		}
	}
	return tests
}

// around returns the tests by which the parent of node decides to run it.
func (f *Frame) around(node *tsgo.Node) (tests []*Test) {
	switch parent := node.Parent; parent.Kind {
	case tsgo.KindCaseClause, tsgo.KindSwitchStatement:
		if node != parent.Expression() {
			return f.split(parent.Expression(), parent, Condition, +1)
		}
	case tsgo.KindMethodDeclaration:
		return f.wrappers(node)
	case tsgo.KindCallExpression:
		object, _, isMethod := source.Member(parent.Expression())
		switch {
		case node == parent.Expression(), anchor.RouteName(parent) != "":
		case parent.Parent == f.Node || source.EnclosingFunction(parent) == nil && !isMethod:
			return f.wrappers(node)
		case isMethod:
			return f.filters(object, nil)
		}
	case tsgo.KindForOfStatement:
		return f.filters(parent.Expression(), node)
	case tsgo.KindWhileStatement: // a loop's condition counts its turns, and guards nothing
	default:
		for _, fact := range code.Entering(node) {
			tests = append(tests, f.split(fact.Node, parent, Condition, truthOf(fact.Truth))...)
		}
	}
	return tests
}

// filters returns the test of a list that is filtered before a loop takes it.
func (f *Frame) filters(list, body *tsgo.Node) []*Test {
	if list == body {
		return nil
	}
	if list = code.Bare(f.File.Value(list)); list.Kind == tsgo.KindCallExpression && code.LastName(source.DottedName(list)) == "filter" {
		return []*Test{{Frame: f, Node: list, Guard: list}}
	}
	return nil
}

// above returns the tests of the statements before node in its block.
func (f *Frame) above(node *tsgo.Node) (tests []*Test) {
	siblings := code.StatementsBefore(node)
	if list := node.Parent; list.Kind == tsgo.KindVariableDeclarationList {
		siblings = list.Declarations()[:slices.Index(list.Declarations(), node)]
	}
	for _, sibling := range siblings {
		tests = append(tests, f.scan(sibling, false)...)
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
		if node != f.Node && units.At(node) != nil || f.isLogging(node) {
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
		case tsgo.KindExpressionStatement: // `ok || fail()`
			if junction := code.Bare(node.Expression()); junction != nil && junction.Kind == tsgo.KindBinaryExpression && !code.IsAssignment(junction) && !exit.isCaught(node) {
				for _, fact := range f.Code.After(node) {
					tests = append(tests, f.split(fact.Node, node, Condition, truthOf(fact.Truth))...)
				}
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
		if name == "" || name == "require" || unused && f.isPredicate(name) && !f.Code.IsIn("checkers", call) {
			return nil
		}
		if !own.SoundsLikeCheck() {
			var tests []*Test
			if unused {
				tests = f.split(f.Code.Asserted(call), call, Condition, +1)
			}
			// An import that cannot be read may still be the helper that a lock knows by name.
			if _, imported := f.File.Origin(call.Expression()); imported {
				own.terms = Terms{name + "()": true}
				return append(tests, own)
			}
			return tests
		}
		if len(call.Arguments()) > 0 && source.Unwrap(call.Arguments()[0]).Operator() != tsgo.KindUnknown {
			return f.split(call.Arguments()[0], call, Condition, +1)
		}
		return []*Test{own}
	}
	if unused && f.Code.IsPending(call) {
		return nil // nothing waits for its answer
	}
	inner := helper.scan(helper.Node, true)
	if len(inner) == 0 {
		return nil
	}
	own.Switched = !slices.ContainsFunc(inner, func(test *Test) bool { return !test.Switched && !test.Frame.isSwitch(test.Node) })
	return append([]*Test{own}, inner...)
}

func (f *Frame) isPredicate(name string) bool { return f.Code.Known().Predicates.Match(name) }
