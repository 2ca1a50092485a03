package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// eachTested reads `items.every(test)` and `allowed.some(test)`.
func (u *unit) eachTested(m *match, call *tsgo.Node, want bool) []check {
	callback := m.capture("FUNCTION").function()
	if callback.node == nil {
		return m.capture("ITEMS").trace().asChecks(effect{doubts: allRules})
	}
	found := u.bindChecks(callback.summary(endingOf(want)), callback.node, m.handed)
	if _, name := methodOf(call); name == "every" || name == "some" || name == "find" {
		return found
	}
	return onlyDoubts(found)
}

// asserted returns what is known once a call that stands as a statement has returned.
func (u *unit) asserted(call *tsgo.Node) []check {
	if call = bare(call); call != nil && isAssignment(call) {
		call = bare(call.Right())
	}
	if call == nil || call.Kind != tsgo.KindCallExpression {
		return nil
	}
	if m, ok := u.find(setAsserts, call); ok && len(m.values()) > 0 {
		return u.verdict(m.values()[0].node, true)
	}
	_, name := methodOf(call)
	mayCheck := u.isIn(setCheckers, call)
	if name != "forEach" && !mayCheck && u.ref(calleeOf(call), "").resolved(true).isModule {
		return nil // no file is read on the chance that a function with a plain name throws
	}
	if m, ok := u.find(setCallbacks, call); ok {
		if callback := m.capture("FUNCTION").function(); name == "forEach" && callback.node != nil {
			return u.bindChecks(callback.summary(returns), callback.node, m.handed)
		}
		return nil
	}
	if callee := u.callee(call).ifShort(); callee.node != nil {
		found := u.calleeChecks(callee, call, returns)
		if len(found) == 0 {
			return nil
		}
		guards, _ := u.matchGuards(call, "", true, true)
		return append(found, guards...)
	}
	if !mayCheck {
		return nil
	}
	found, _ := u.matchGuards(call, "", true, true)
	return append(found, u.subjects(call).asChecks(effect{doubts: allRules})...)
}

// ifShort drops a function that is too long to be a check. It then counts as unknown code.
func (r ref) ifShort() ref {
	const maxNodes = 300
	nodes := 0
	source.Walk(r.node, func(*tsgo.Node) bool {
		nodes++
		return nodes <= maxNodes
	})
	if nodes > maxNodes {
		return ref{}
	}
	return r
}

func (u *unit) calleeChecks(callee ref, call *tsgo.Node, how ending) []check {
	return u.bindChecks(callee.summary(how), callee.node, func(parameter ref) taints { return u.passedFor(parameter, call) })
}

// bindChecks turns the checks on a function's parameters into checks on what is passed for them.
func (a *analysis) bindChecks(known []check, function *tsgo.Node, passed func(parameter ref) taints) (found []check) {
	for _, c := range known {
		found = append(found, a.replaceParameters(taints{c.subject}, function, passed).asChecks(c.effect)...)
	}
	return found
}

// summary returns what holds at every exit by which a function can come out in the given way.
func (r ref) summary(how ending) []check {
	return remember(r.analysis, &r.verdicts, outcome{r.node, how}, func() []check {
		var branches [][]check
		outside := r.checksAt(r.node)
		for _, exit := range returnsOf(r.node) {
			value := bare(returned(exit))
			if how != returns && isAlways(value, how == falsy) {
				continue
			}
			known := r.checksAt(exit).since(outside)
			if how != returns {
				known = slices.Concat(known, r.verdict(value, how == truthy))
			}
			branches = append(branches, known)
		}
		if body := r.node.Body(); how != truthy && body.Kind == tsgo.KindBlock && r.runsOffEnd(body) {
			branches = append(branches, r.checksAfter(body))
		}
		if how == returns && len(branches) > 1 {
			// Most early returns are no rejection: only what every way has checked counts.
			return slices.DeleteFunc(common(branches...), func(c check) bool { return !everyHas(branches, &c) && !contains(r.node, tsgo.KindThrowStatement) })
		}
		return common(branches...)
	})
}

func (c *checks) since(earlier *checks) (found []check) {
	for ; c != nil && c != earlier; c = c.earlier {
		found = append(found, c.here...)
	}
	return found
}

func everyHas(branches [][]check, c *check) bool {
	return !slices.ContainsFunc(branches, func(branch []check) bool {
		return !slices.ContainsFunc(branch, func(other check) bool { return other.subject.covers(&c.subject) })
	})
}

func (u *unit) runsOffEnd(body *tsgo.Node) bool {
	statements := body.Statements()
	if len(statements) > 0 && statements[len(statements)-1].Kind == tsgo.KindTryStatement {
		try := statements[len(statements)-1]
		return u.runsOffEnd(try.TryBlock()) || try.CatchBlock() != nil && u.runsOffEnd(try.CatchBlock())
	}
	return !u.exits(body)
}

// isAlways reports whether a returned value is plainly true, or plainly false.
func isAlways(value *tsgo.Node, want bool) bool {
	if value == nil || value.Kind == tsgo.KindFalseKeyword || isNullish(value) {
		return !want
	}
	return want && value.Kind == tsgo.KindTrueKeyword
}
