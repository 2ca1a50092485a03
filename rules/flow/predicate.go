package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// eachTested reads `items.every(test)` and `allowed.some(test)`.
func (r ref) eachTested(m *code.Match, call *tsgo.Node, want bool) []check {
	callback := r.of(m.Capture("FUNCTION").Function())
	if callback.Node == nil {
		return r.captured(m, "ITEMS").trace().asChecks(effect{doubts: code.AllRules})
	}
	found := r.bindChecks(callback.summary(code.OutcomeOf(want)), callback.Node, handedBy(m))
	if _, name := code.MethodOf(call); name == "every" || name == "some" || name == "find" {
		return found
	}
	return onlyDoubts(found)
}

// asserted returns what is known once a call that stands as a statement has returned.
func (r ref) asserted(call *tsgo.Node) []check {
	_, name := code.MethodOf(call)
	mayCheck := r.IsIn(code.SetCheckers, call) && !r.IsIn(code.SetConverts, call)
	if name != "forEach" && !mayCheck && r.ref(code.CalleeOf(call), "").resolved(true).IsModule {
		return nil // no file is read on the chance that a function with a plain name throws
	}
	if m, ok := r.Find(code.SetCallbacks, call); ok {
		if callback := r.of(m.Capture("FUNCTION").Function()); name == "forEach" && callback.Node != nil {
			return r.bindChecks(callback.summary(code.Returns), callback.Node, handedBy(&m))
		}
		return nil
	}
	if r.IsPending(call) {
		return nil
	}
	if callee := r.callee(call).ifShort(); callee.Node != nil {
		found := r.calleeChecks(callee, call, code.Returns)
		if len(found) == 0 {
			return nil
		}
		guards, _ := r.matchGuards(call, "", true, true)
		return append(found, guards...)
	}
	if !mayCheck {
		return nil
	}
	found, _ := r.matchGuards(call, "", true, true)
	return append(found, r.subjects(call).asChecks(effect{doubts: code.AllRules})...)
}

// ifShort drops a function that is too long to be a check. It then counts as unknown code.
func (r ref) ifShort() ref {
	const maxNodes = 300
	nodes := 0
	source.Walk(r.Node, func(*tsgo.Node) bool {
		nodes++
		return nodes <= maxNodes
	})
	if nodes > maxNodes {
		return ref{}
	}
	return r
}

func (r ref) calleeChecks(callee ref, call *tsgo.Node, how code.Outcome) []check {
	return r.bindChecks(callee.summary(how), callee.Node, func(parameter ref) taints { return r.passedFor(parameter, call) })
}

// bindChecks turns the checks on a function's parameters into checks on what is passed for them.
func (a *analysis) bindChecks(known []check, function *tsgo.Node, passed func(parameter ref) taints) (found []check) {
	for _, c := range known {
		found = append(found, a.replaceParameters(taints{c.subject}, function, passed).asChecks(c.effect)...)
	}
	return found
}

// summary returns what holds at every exit by which a function can come out in the given way.
func (r ref) summary(how code.Outcome) []check {
	return code.Remember(r.Model, &r.verdicts, outcome{r.Node, how}, func() []check {
		var branches [][]check
		for _, facts := range r.Endings(how) {
			branches = append(branches, r.proved(facts))
		}
		if how == code.Returns && len(branches) > 1 {
			// Most early returns are no rejection: only what every way has checked counts.
			return slices.DeleteFunc(common(branches...), func(c check) bool { return !everyHas(branches, &c) && !code.HasKind(r.Node, tsgo.KindThrowStatement) })
		}
		return common(branches...)
	})
}

func everyHas(branches [][]check, c *check) bool {
	return !slices.ContainsFunc(branches, func(branch []check) bool {
		return !slices.ContainsFunc(branch, func(other check) bool { return other.subject.covers(&c.subject) })
	})
}
