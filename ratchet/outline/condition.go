package outline

import (
	"cmp"
	"maps"
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
	"prevent/ratchet/anchor"
)

// Test is one thing that is asked before a site runs: a part of a condition, or a call that may throw.
type Test struct {
	Frame *Frame
	// Node is the comparison, value or call, with no `!`, `&&` or `||` around it.
	Node *tsgo.Node
	// Guard is the statement or expression that acts on the answer.
	Guard *tsgo.Node
	Role  Role
	// Passes is what Node must come to for the site to run; it is 0 where that is not plain.
	Passes Truth
	// Switched says that a setting or a constant can let the site run without the test.
	Switched bool
	// Whole is the condition of which Node is a part, or nil.
	Whole *tsgo.Node
	// Among is set where any one of several parts lets the site run, as in `isOwner || isAdmin`.
	Among *Alternatives

	terms Terms
}

// Alternatives are the parts of a condition of which one is enough.
type Alternatives struct{ Count int }

// Role is how a Test can keep a site from running.
type Role int

// The roles of a Test.
const (
	// Condition decides a branch.
	Condition Role = iota
	// Outer is a condition that only leads to other conditions.
	Outer
	// Assertion is a call that throws.
	Assertion
	// Middleware is run by a framework before the handler.
	Middleware
)

// Truth is +1 for true and -1 for false.
type Truth int

func truthOf(truth bool) Truth {
	if truth {
		return +1
	}
	return -1
}

// split breaks a condition into its tests, looking through variables that name a part of it.
func (f *Frame) split(condition, guard *tsgo.Node, role Role, passes Truth) []*Test {
	var tests []*Test
	seen := map[*tsgo.Node]bool{}
	var visit func(node *tsgo.Node, passes Truth, among *Alternatives)
	visit = func(node *tsgo.Node, passes Truth, among *Alternatives) {
		node = code.Bare(f.File.Value(code.Bare(node)))
		if seen[node] {
			return
		}
		seen[node] = true
		by, negates := node.Operator(), node.Operator() == tsgo.KindExclamationToken
		var parts []code.Fact
		each := true
		if negates || code.IsJunction(node) { // locks store the other parts whole
			parts, each = f.Code.Parts(node, passes > 0)
		}
		either := passes != 0 && !each
		if among != nil && !either && !negates {
			among.Count++
		}
		switch {
		case negates:
			visit(parts[0].Node, -passes, among)
		case parts == nil && !f.comparesItself(node):
			tests = append(tests, &Test{Frame: f, Node: node, Guard: guard, Role: role, Passes: passes, Whole: condition, Among: among})
		case !slices.ContainsFunc(parts, func(part code.Fact) bool { return isDecided(part.Node, by) }):
			if among = cmp.Or(among, &Alternatives{}); !either {
				among = nil
			}
			// Where one part is enough to let the site run, one that is a switch stands in for the others.
			switched := slices.IndexFunc(parts, func(part code.Fact) bool {
				return either && (f.isSwitch(part.Node) || f.Code.Never(part.Node, !part.Truth))
			})
			for i, part := range parts {
				start := len(tests)
				if visit(part.Node, passes, among); switched >= 0 && switched != i {
					copy(tests[start:], switchedOff(tests[start:]))
				}
			}
		}
	}
	if condition != nil {
		visit(condition, passes, nil)
	}
	return tests
}

// isDecided recognises the `false &&` or `true ||` that switches a condition off.
func isDecided(operand *tsgo.Node, by tsgo.Kind) bool {
	kind := source.Unwrap(operand).Kind
	return kind == tsgo.KindFalseKeyword && by == tsgo.KindAmpersandAmpersandToken || kind == tsgo.KindTrueKeyword && by == tsgo.KindBarBarToken
}

// Terms returns all that the test looks at, in helpers too.
func (t *Test) Terms() Terms {
	if t.terms == nil {
		// An assertion's helper gives tests of its own.
		t.terms = collector{helpers: t.Role != Assertion, filtering: true}.of(t.Frame, t.Node).terms
		if name := t.Callee(); name != "" && t.Role == Middleware && t.Helper() == nil {
			t.terms[name+"()"] = true
		}
	}
	return t.terms
}

// Near returns the few terms that say what the test is about.
func (t *Test) Near() Terms { return collector{near: true}.of(t.Frame, t.Node).terms }

// About is Near, with what the test's helper tests and returns.
func (t *Test) About() Terms {
	terms := t.Near()
	if helper := t.Helper(); helper != nil && t.Role < Assertion {
		maps.Copy(terms, helper.Gist())
	}
	return terms
}

// Callee returns the name of the function that the test consists of, or "".
func (t *Test) Callee() string {
	callee := t.Node
	if isCall(callee) {
		callee = callee.Expression()
	} else if t.Role != Middleware {
		return ""
	}
	name := code.LastName(calleeName(t.Frame.File, callee))
	if name == Callback && callee.Kind == tsgo.KindIdentifier {
		// A middleware made by a factory is known by the factory.
		if made := code.Bare(t.Frame.File.Value(callee)); isCall(made) {
			name = code.LastName(calleeName(t.Frame.File, made.Expression()))
		}
	}
	if name == Callback || t.Frame.Words.Comparisons.Spells(name) {
		return ""
	}
	return name
}

// SoundsLikeCheck reports whether the test is a call or a middleware whose name says that it checks.
func (t *Test) SoundsLikeCheck() bool {
	callee := t.Node
	if isCall(callee) {
		callee = source.Unwrap(callee.Expression())
	}
	name := t.Callee()
	if object, _, ok := source.Member(callee); ok && object.Kind == tsgo.KindIdentifier {
		name += " " + anchor.OuterName(t.Frame.File, object)
	}
	return t.Callee() != "" && (t.Frame.Words.CheckStems.Begins(name) || t.Frame.isPredicate(t.Callee()) && t.Frame.Words.SecurityStems.Begins(name))
}

// Helper returns the first-party function that the test consists of, or nil.
func (t *Test) Helper() *Frame { return t.Frame.Helper(t.Node) }

// Gist returns the near terms of what a helper tests and returns.
func (f *Frame) Gist() Terms {
	c := collector{near: true}.of(f)
	c.results(f)
	return c.terms
}

// IsPresence reports whether the test asks only whether a value is there.
func (t *Test) IsPresence() bool {
	if t.Role >= Assertion {
		return false
	}
	if t.Node.Kind != tsgo.KindBinaryExpression {
		return t.Node.Operator() != tsgo.KindTildeToken && !isCall(t.Node)
	}
	isEmpty := func(a, b *tsgo.Node) bool {
		text := t.Frame.File.TextOf(source.Unwrap(a))
		value, isString := source.StringValue(a)
		return text == "null" || text == "undefined" || isString && (value == "" || value == "undefined") ||
			text == "0" && code.LastName(source.DottedName(b)) == "length"
	}
	return isEmpty(t.Node.Left(), t.Node.Right()) || isEmpty(t.Node.Right(), t.Node.Left())
}

// IsOfForm reports whether the test asks what a string looks like, by a pattern or a search in it.
func (t *Test) IsOfForm() bool {
	if t.Role > Outer {
		return false
	}
	node := t.Node
	if helper := t.Helper(); helper != nil {
		node = helper.Node
	}
	words := t.Frame.Words
	return code.Has(node, func(inner *tsgo.Node) bool {
		if inner.Kind == tsgo.KindCallExpression && len(inner.Arguments()) > 0 && words.Comparisons.Spells(source.DottedName(inner)) {
			text, isString := source.StringValue(inner.Arguments()[0])
			return isString && len(text) <= 3
		}
		return inner.Kind == tsgo.KindPropertyAccessExpression && words.Forms.Spells(source.NameOf(inner))
	})
}

// ID names a test briefly: by its shape, or by the function that makes it.
func (t *Test) ID() string {
	if f := t.Frame; f.caller != nil && f.call != nil && isCall(f.call) {
		return "in-" + plainName(code.LastName(f.Name))
	}
	if name := t.Callee(); name != "" && t.Role >= Assertion {
		return "in-" + name
	}
	shape, _ := t.Sense()
	return "test#" + shape[:min(len(shape), 6)]
}

// Sense returns the shape of what the test asks, the same for `a == b` and
// `b !== a`, and the answer on which the site runs.
func (t *Test) Sense() (string, Truth) {
	file := t.Frame.File
	equal, compares := code.Equality(t.Node)
	if !compares {
		return Shape(file, t.Node), t.Passes
	}
	left, right := Shape(file, t.Node.Left()), Shape(file, t.Node.Right())
	return source.Hash(min(left, right), max(left, right)), t.Passes * truthOf(equal)
}
