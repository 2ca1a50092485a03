package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// check is something that is known of a piece of data at a point of the
// program. It is about the data, not a variable, so a check on `new URL(x).host` protects x.
type check struct {
	subject taint
	effect
	// vacuous marks a value that is known to be empty, which is safe without anyone having checked it.
	vacuous bool
}

// checks is a list that shares its tail with those of the points before.
type checks struct {
	here    []check
	earlier *checks
}

func (ts taints) asChecks(e effect) (found []check) {
	if e == (effect{}) {
		return nil
	}
	for _, t := range ts {
		found = append(found, check{subject: t, effect: e})
	}
	return found
}

func (ts taints) checked(known []check) taints {
	if len(known) == 0 {
		return ts
	}
	return ts.each(func(t *taint) { t.check(known) })
}

func (t *taint) check(known []check) {
	for i := range known {
		switch c := &known[i]; {
		case c.subject.covers(t):
			c.apply(t)
		case t.covers(&c.subject) && (c.subject.changed || !t.origin.fields.isDeep()):
			t.sure &^= c.clears | c.doubts // only a part was checked
		}
	}
}

// guarded applies all that is known at node.
func (u *unit) guarded(node *tsgo.Node, ts taints) taints {
	if len(ts) == 0 || u.rough {
		return ts
	}
	known := u.checksAt(node)
	if known == nil {
		return ts
	}
	return ts.each(func(t *taint) {
		for c := known; c != nil; c = c.earlier {
			t.check(c.here)
		}
	})
}

// checksAt returns what holds on every way to node.
func (u *unit) checksAt(node *tsgo.Node) *checks {
	for node.Parent != nil && !decidesChildren(node.Parent) {
		node = node.Parent
	}
	if node.Parent == nil {
		return nil
	}
	return remember(u.analysis, &u.checks, node, func() *checks {
		var known checks
		// What a module's own statements check is not about the data of a later call.
		if before := statementsBefore(node); len(before) > 0 && node.Parent.Kind != tsgo.KindSourceFile {
			previous := before[len(before)-1]
			known = checks{earlier: u.checksAt(previous), here: u.checksAfter(previous)}
		} else {
			known = checks{earlier: u.checksAt(node.Parent), here: u.checksEntering(node)}
		}
		if len(known.here) == 0 {
			return known.earlier
		}
		return &known
	})
}

func decidesChildren(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindIfStatement, tsgo.KindConditionalExpression, tsgo.KindWhileStatement:
		return true
	default:
		return node.CanHaveStatements() || operatorOf(node) == tsgo.KindAmpersandAmpersandToken || operatorOf(node) == tsgo.KindBarBarToken
	}
}

// checksEntering returns what the choice of node among its parent's branches tells.
func (u *unit) checksEntering(node *tsgo.Node) []check {
	var condition *tsgo.Node
	want := true
	switch parent := node.Parent; parent.Kind {
	case tsgo.KindIfStatement:
		condition, want = parent.Expression(), node == parent.Then()
	case tsgo.KindWhileStatement:
		condition = parent.Expression()
	case tsgo.KindConditionalExpression:
		condition, want = parent.Condition(), node == parent.Then()
	case tsgo.KindBinaryExpression:
		condition, want = parent.Left(), operatorOf(parent) == tsgo.KindAmpersandAmpersandToken
	case tsgo.KindCaseClause:
		return u.switchedOn(parent.Parent.Parent)
	default:
	}
	if condition == nil || condition == node {
		return nil
	}
	return u.verdict(condition, want)
}

func (u *unit) switchedOn(statement *tsgo.Node) []check {
	return u.ref(statement.Expression(), "").trace().asChecks(effect{clears: allRules})
}

// checksAfter returns what holds once a statement has run to its end.
func (u *unit) checksAfter(statement *tsgo.Node) (found []check) {
	if statement == nil {
		return nil
	}
	switch statement.Kind {
	case tsgo.KindBlock:
		for _, inner := range statement.Statements() {
			found = append(found, u.checksAfter(inner)...)
		}
	case tsgo.KindIfStatement:
		return u.checksAfterIf(statement)
	case tsgo.KindTryStatement:
		if statement.CatchBlock() == nil || u.exits(statement.CatchBlock()) {
			return u.checksAfter(statement.TryBlock())
		}
	case tsgo.KindWhileStatement:
		return u.verdict(statement.Expression(), false)
	case tsgo.KindForStatement, tsgo.KindForInStatement, tsgo.KindForOfStatement:
		return u.checksAfterLoop(statement.Statement())
	case tsgo.KindSwitchStatement:
		for _, clause := range statement.Clauses() {
			if clause.Kind == tsgo.KindDefaultClause && slices.ContainsFunc(clause.Statements(), u.leavesFunction) {
				return u.switchedOn(statement)
			}
		}
	case tsgo.KindExpressionStatement:
		return u.asserted(statement.Expression())
	case tsgo.KindVariableStatement:
		for _, declaration := range statement.Declarations() {
			found = append(found, u.asserted(declaration.Initializer())...)
		}
	default:
	}
	return found
}

func (u *unit) checksAfterIf(statement *tsgo.Node) []check {
	condition, then, otherwise := statement.Expression(), statement.Then(), statement.Else()
	switch {
	case u.exits(then):
		return slices.Concat(u.verdict(condition, false), u.checksAfter(otherwise))
	case u.exits(otherwise):
		return slices.Concat(u.verdict(condition, true), u.checksAfter(then))
	}
	afterThen, afterOtherwise := u.checksAfter(then), u.checksAfter(otherwise)
	if len(afterThen)+len(afterOtherwise) == 0 {
		return nil // a check that falls through protects nothing
	}
	return common(slices.Concat(afterThen, u.verdictOrEmpty(condition, true)), slices.Concat(afterOtherwise, u.verdictOrEmpty(condition, false)))
}

// checksAfterLoop takes a loop that rejects bad elements for a check of them all. One that only skips them is none.
func (u *unit) checksAfterLoop(body *tsgo.Node) []check {
	if contains(body, tsgo.KindContinueStatement) {
		return onlyDoubts(u.checksAfter(body))
	}
	return u.checksAfter(body)
}

// common returns what holds whichever branch was taken. What only some of them check is in doubt.
func common(branches ...[]check) (found []check) {
	for _, c := range slices.Concat(branches...) {
		c.doubts |= c.clears
		for _, branch := range branches {
			var clears mask
			for i := range branch {
				if branch[i].subject.covers(&c.subject) {
					clears |= branch[i].clears
				}
			}
			c.clears &= clears
		}
		if !c.vacuous && !slices.ContainsFunc(found, func(known check) bool { return known.effect == c.effect && known.subject.covers(&c.subject) }) {
			found = append(found, c)
		}
	}
	return found
}

func onlyDoubts(known []check) []check { return common(known, nil) }

// exits reports whether control never goes on to the statement after this one.
func (u *unit) exits(statement *tsgo.Node) bool {
	if statement == nil {
		return false
	}
	switch statement.Kind {
	case tsgo.KindBreakStatement, tsgo.KindContinueStatement:
		return true
	case tsgo.KindBlock:
		return slices.ContainsFunc(statement.Statements(), u.exits)
	case tsgo.KindIfStatement:
		return u.exits(statement.Then()) && u.exits(statement.Else())
	default:
		return u.leavesFunction(statement)
	}
}

func (u *unit) leavesFunction(statement *tsgo.Node) bool {
	switch statement.Kind {
	case tsgo.KindReturnStatement, tsgo.KindThrowStatement:
		return true
	case tsgo.KindBlock:
		return slices.ContainsFunc(statement.Statements(), u.leavesFunction)
	case tsgo.KindExpressionStatement:
		call := bare(statement.Expression())
		return call != nil && call.Kind == tsgo.KindCallExpression && (u.isIn(setExits, call) || u.alwaysThrows(call))
	default:
		return false
	}
}

// alwaysThrows reads a callee only where its call ends a branch, since that may mean reading another file.
func (u *unit) alwaysThrows(call *tsgo.Node) bool {
	statement := call.Parent
	if block := statement.Parent; block.Kind == tsgo.KindBlock && block.Statements()[len(block.Statements())-1] != statement {
		return false
	}
	callee := u.callee(call).node
	if callee == nil || callee.Body().Kind != tsgo.KindBlock || len(returnsOf(callee)) > 0 {
		return false
	}
	return slices.ContainsFunc(callee.Body().Statements(), func(inner *tsgo.Node) bool { return inner.Kind == tsgo.KindThrowStatement })
}
