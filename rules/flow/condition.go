package flow

import (
	"slices"

	"prevent/engine/code"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// outcome is a condition or a function, and how it came out.
type outcome struct {
	node *tsgo.Node
	how  code.Outcome
}

// verdict returns what is known once a condition has come out as want.
func (r ref) verdict(condition *tsgo.Node, want bool) []check {
	if condition = code.Bare(condition); condition == nil || r.rough {
		return nil
	}
	return code.Remember(r.Model, &r.verdicts, outcome{condition, code.OutcomeOf(want)}, func() []check { return r.explained(condition, r.decided(condition, want)) })
}

func (r ref) decided(condition *tsgo.Node, want bool) []check {
	switch operator := condition.Operator(); {
	case operator == tsgo.KindExclamationToken:
		return r.verdict(condition.Operand(), !want)
	case operator == tsgo.KindTildeToken:
		return r.tested(code.Bare(condition.Operand()), "includes", want)
	case operator == tsgo.KindAmpersandAmpersandToken, operator == tsgo.KindBarBarToken:
		return r.junction(condition, want)
	case operator == tsgo.KindEqualsToken:
		return r.verdict(condition.Right(), want)
	case condition.Kind == tsgo.KindBinaryExpression:
		return r.compared(condition, want)
	case condition.Kind == tsgo.KindCallExpression, condition.Kind == tsgo.KindElementAccessExpression:
		return r.tested(condition, "", want)
	}
	return r.flagged(condition, want)
}

// verdictOrEmpty adds that a value which came out falsy is empty.
func (r ref) verdictOrEmpty(condition *tsgo.Node, want bool) []check {
	found := slices.Clip(r.verdict(condition, want))
	for condition = code.Bare(condition); condition != nil && condition.Operator() == tsgo.KindExclamationToken; want = !want {
		condition = code.Bare(condition.Operand())
	}
	if !want && condition != nil && (condition.Kind == tsgo.KindIdentifier || code.IsMember(condition)) {
		for _, t := range r.ref(condition, "").trace() {
			found = append(found, check{t, effect{clears: code.AllRules}, true})
		}
	}
	return found
}

func (r ref) junction(condition *tsgo.Node, want bool) []check {
	operator := condition.Operator()
	var parts []*tsgo.Node
	for ; condition.Operator() == operator; condition = source.Unwrap(condition.Left()) {
		parts = append(parts, condition.Right())
	}
	parts = append(parts, condition)
	branches := make([][]check, len(parts))
	for i, part := range parts {
		branches[i] = r.verdict(part, want)
	}
	if all := slices.Concat(branches...); len(all) == 0 || (operator == tsgo.KindAmpersandAmpersandToken) == want {
		return all
	}
	for i, part := range parts {
		branches[i] = r.verdictOrEmpty(part, want)
	}
	return common(branches...)
}

func (r ref) compared(comparison *tsgo.Node, want bool) []check {
	left, right := comparison.Left(), comparison.Right()
	left, right = source.Unwrap(left), source.Unwrap(right)
	equal, isEquality := code.Equality(comparison)
	if isEquality && isInert(left) {
		left, right = right, left
	}
	if method, holdsIf, ok := r.indexTest(comparison, left, right); ok {
		return r.tested(left, method, want == holdsIf)
	}
	switch {
	case !isEquality && comparison.Operator() == tsgo.KindInKeyword:
		return r.tested(comparison, "", want)
	case !isEquality:
		return onlyDoubts(slices.Concat(r.verdict(left, true), r.verdict(left, false)))
	case right.Kind == tsgo.KindTrueKeyword:
		return r.verdict(left, want == equal)
	case right.Kind == tsgo.KindFalseKeyword || code.IsNullish(right):
		return slices.Concat(r.verdict(left, want != equal), r.tested(comparison, "", want == equal))
	}
	found := r.tested(comparison, "", want == equal)
	for _, side := range []*tsgo.Node{left, right} {
		if want == equal {
			found = append(found, r.ref(side, "").trace().asChecks(effect{doubts: code.AllRules})...)
		}
		found = append(found, onlyDoubts(r.verdict(side, true))...) // kindOf(x) !== "bad"
	}
	return found
}

// indexTest reads a comparison of indexOf as a call of includes or startsWith, which is true when the comparison is holdsIf.
func (r ref) indexTest(comparison, call, number *tsgo.Node) (method string, holdsIf, ok bool) {
	if call.Kind != tsgo.KindCallExpression {
		return "", false, false
	}
	if _, name := code.MethodOf(call); name != "indexOf" && name != "lastIndexOf" {
		return "", false, false
	}
	equal, isEquality := code.Equality(comparison)
	switch operator, bound := comparison.Operator(), r.File.TextOf(number); {
	case isEquality && bound == "0":
		return "startsWith", equal, true
	case isEquality && bound == "-1":
		return "includes", !equal, true
	case operator == tsgo.KindLessThanToken && bound == "0", operator == tsgo.KindLessThanEqualsToken && bound == "-1":
		return "includes", false, true
	case operator == tsgo.KindGreaterThanEqualsToken && bound == "0", operator == tsgo.KindGreaterThanToken && bound == "-1":
		return "includes", true, true
	}
	return "", false, false
}

// flagged looks behind a variable or a field that stands as a condition.
func (r ref) flagged(condition *tsgo.Node, want bool) (found []check) {
	name := r.of(r.ref(condition, "").Rooted())
	if name.Node != nil && name.Node.Kind == tsgo.KindIdentifier {
		// `if (bad(x)) errors.push(…)`, then `if (errors.length) return`.
		root, _ := r.Index().Place(name.Node, false)
		for _, w := range r.Index().Writes[root] {
			if w.Kind != code.Lends {
				found = append(found, r.conditionsAround(w, condition)...)
			}
		}
	}
	switch value := name.resolved(true); {
	case value.Node == nil || value.IsModule || value.Node == condition:
	case value.Fields == "" && len(found) == 0:
		return r.verdict(value.Node, want)
	case value.Node.Kind == tsgo.KindCallExpression:
		// `const {error} = validate(x)`
		if !r.checksNothing(value.Node) {
			found = append(found, r.subjects(value.Node).asChecks(effect{doubts: code.AllRules})...)
		}
	}
	return found
}

func (r ref) conditionsAround(w code.Write, use *tsgo.Node) (found []check) {
	if w.Node.End() > use.Pos() || source.EnclosingFunction(w.Node) != source.EnclosingFunction(use) {
		return nil
	}
	for at := w.Node; !at.Holds(use); at = at.Parent {
		if at.Kind == tsgo.KindIfStatement {
			found = append(found, onlyDoubts(slices.Concat(r.verdict(at.Expression(), true), r.verdict(at.Expression(), false)))...)
		}
	}
	return found
}

// tested returns what a call, a lookup or a comparison proves by coming out as want. A method may be read under another name.
func (r ref) tested(test *tsgo.Node, method string, want bool) []check {
	if test == nil {
		return nil
	}
	if test.Kind != tsgo.KindCallExpression {
		found, _ := r.matchGuards(test, "", want, true)
		return found
	}
	subjects := r.subjects(test)
	if regex, subject, ok := r.regexTest(test); ok {
		return r.ref(subject, "").trace().asChecks(r.testing(regex, want))
	}
	if callee := r.checkingCallee(test, subjects); callee.Node != nil {
		found := r.calleeChecks(callee, test, code.OutcomeOf(want))
		guards, _ := r.matchGuards(test, "", want, len(found) > 0)
		if len(found) == 0 && code.HasKind(callee.Node, tsgo.KindTryStatement) {
			found = subjects.asChecks(effect{doubts: code.AllRules}) // it checks by seeing whether something throws
		}
		return append(found, guards...)
	}
	if len(subjects) == 0 {
		return nil
	}
	found, understood := r.matchGuards(test, method, want, true)
	if m, ok := r.Find(code.SetCallbacks, test); ok {
		return append(found, r.eachTested(&m, test, want)...)
	}
	if r.checksNothing(test) {
		return found
	}
	return append(found, subjects.asChecks(effect{doubts: ^understood})...)
}

// checksNothing holds for a call that only reads or reshapes its value.
func (r ref) checksNothing(call *tsgo.Node) bool {
	_, name := code.MethodOf(call)
	return slices.Contains([]string{"get", "getAll", "replace", "replaceAll", "join"}, name) ||
		slices.ContainsFunc([]string{code.SetHarmless, code.SetKeeps, code.SetPicks, code.SetConverts, code.SetExtracts}, func(set string) bool { return r.IsIn(set, call) })
}

// testing is the effect of a regex that came out as want. The wrong outcome of one that is understood leaves no doubt.
func (a *analysis) testing(x regex, want bool) effect {
	passed, failed := a.excluded(x.rejects), a.excluded(x.detects)
	if !want {
		passed, failed = failed, passed
	}
	return effect{clears: passed.clears, escapes: passed.escapes, doubts: ^failed.anywhere().clears}
}

// subjects traces all that a call is given.
func (r ref) subjects(call *tsgo.Node) taints {
	receiver, _ := code.MethodOf(call)
	ts := r.ref(receiver, "").trace()
	for _, argument := range code.ArgumentsOf(call) {
		var asked code.Fields
		if argument.Kind == tsgo.KindObjectLiteralExpression {
			asked = code.Deep
		}
		ts = r.union(ts, r.ref(argument, asked).trace())
	}
	return ts
}

func (r ref) checkingCallee(call *tsgo.Node, subjects taints) ref {
	if len(subjects) == 0 {
		return ref{}
	}
	return r.callee(call).ifShort()
}

// matchGuards applies the rules' guards, and returns the rules that know the test, whichever way it came out.
func (r ref) matchGuards(test *tsgo.Node, method string, want, guess bool) (found []check, understood code.Mask) {
	keys, renamed := []string{method}, test
	if method == "" {
		keys, renamed = r.KeysOf(test), nil
	}
	for _, guard := range r.guards.Candidates(keys) {
		t, safeIf := guard.Term, true
		if t.Kind == code.TermNot {
			t, safeIf = t.Object, false
		}
		m := code.Match{Entry: guard.Entry, Renamed: renamed, RenamedTo: method}
		if guard.Rules&r.active == 0 || !guess && isGuess(guard) || !m.Whole(t, r.ref(test, "").Rooted()) {
			continue
		}
		if understood |= guard.Rules; safeIf == want {
			var e effect
			e.add(guard, m.Weak)
			e.vets = guard.Rules
			for _, value := range r.matched(&m) {
				found = append(found, value.trace().asChecks(e)...)
			}
		}
	}
	return found, understood
}
