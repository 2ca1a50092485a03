package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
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
	if call, method, holdsIf := r.Search(condition); call != nil {
		return r.tested(call, method, want == holdsIf)
	}
	if condition.Kind == tsgo.KindIdentifier || condition.Kind == tsgo.KindPropertyAccessExpression {
		return r.flagged(condition, want)
	}
	parts, each := r.Parts(condition, want)
	if _, compares := code.Equality(condition); compares {
		return r.compared(condition, parts, want)
	}
	switch {
	case each:
		return r.proved(parts)
	case parts != nil:
		return r.provedByOne(parts)
	case condition.Kind == tsgo.KindCallExpression, condition.Kind == tsgo.KindElementAccessExpression, condition.Operator() == tsgo.KindInKeyword:
		return r.tested(condition, "", want)
	case condition.Kind == tsgo.KindBinaryExpression:
		return onlyDoubts(slices.Concat(r.verdict(condition.Left(), true), r.verdict(condition.Left(), false)))
	}
	return nil
}

// verdictOrEmpty adds that a value which came out falsy is empty.
func (r ref) verdictOrEmpty(condition *tsgo.Node, want bool) []check {
	found := slices.Clip(r.verdict(condition, want))
	for condition = code.Bare(condition); condition != nil && condition.Operator() == tsgo.KindExclamationToken; want = !want {
		condition = code.Bare(condition.Operand())
	}
	if !want && condition != nil && (condition.Kind == tsgo.KindIdentifier || code.IsMember(condition)) {
		for _, t := range r.part(condition, "") {
			found = append(found, check{subject: t, effect: effect{clears: code.AllRules}, vacuous: true})
		}
	}
	return found
}

// provedByOne returns what is known where only one of some conditions has to hold.
func (r ref) provedByOne(parts []code.Fact) []check {
	if len(r.proved(parts)) == 0 {
		return nil
	}
	branches := make([][]check, len(parts))
	for i, part := range parts {
		branches[i] = r.verdictOrEmpty(part.Node, part.Truth)
	}
	return common(branches...)
}

// compared reads a test for equality. Its parts say what it tells of the truth of a side.
func (r ref) compared(comparison *tsgo.Node, parts []code.Fact, want bool) []check {
	left, right, equal, _ := code.Comparison(comparison)
	found := r.tested(comparison, "", want == equal)
	isTruthValue := func(side *tsgo.Node) bool {
		return side.Kind == tsgo.KindTrueKeyword || side.Kind == tsgo.KindFalseKeyword || code.IsNullish(side)
	}
	if isTruthValue(left) || isTruthValue(right) {
		return slices.Concat(r.proved(parts), found)
	}
	sides := [2]*tsgo.Node{left, right}
	for i, side := range sides {
		if want == equal {
			value := r.ref(side, "")
			found = append(found, value.trace().asChecks(value.equalling(r.ref(sides[1-i], "")))...)
		}
		found = append(found, onlyDoubts(r.verdict(side, true))...) // kindOf(x) !== "bad"
	}
	return found
}

// equalling is the effect on r of being equal to another value.
func (r ref) equalling(other ref) effect {
	if other.Node.Kind == tsgo.KindIdentifier {
		given := other.trace()
		if !slices.ContainsFunc(given, taint.isMoreThanParameter) && (len(given) == 0 || r.resolved(true).Node.Kind == tsgo.KindCallExpression) {
			return effect{clears: code.AllRules, doubts: code.AllRules} // it is the program's own value, as in `path === root`
		}
	}
	if r.isFormOfOther(other) {
		return effect{clears: code.AllRules, doubts: code.AllRules}
	}
	if other.Node.Kind != tsgo.KindCallExpression {
		return effect{doubts: code.AllRules}
	}
	return other.sanitizing().orDoubt() // `name === sanitize(name)`
}

// isFormOfOther holds for the sides of `resolve(path) === resolve(root)`: one conversion, of which the other side has only other parameters.
func (r ref) isFormOfOther(other ref) bool {
	own, theirs := r.resolved(true), other.resolved(true)
	if !code.IsCall(own.Node) || !code.IsCall(theirs.Node) || own.Fields != "" || theirs.Fields != "" || len(code.ArgumentsOf(own.Node)) != 1 ||
		source.DottedName(own.Node) != source.DottedName(theirs.Node) || !own.IsIn(code.SetConverts, own.Node) {
		return false
	}
	given := other.trace()
	isOwn := func(t taint) bool {
		return !slices.ContainsFunc(given, func(g taint) bool { return g.origin.Node == t.origin.Node })
	}
	return slices.ContainsFunc(r.trace(), isOwn) && !slices.ContainsFunc(given, func(t taint) bool { return !t.isParameter || t.origin.Fields != "" })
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
			for _, t := range r.subjects(value.Node) {
				found = append(found, check{subject: t, effect: effect{doubts: code.AllRules}, bySchema: r.IsIn(code.SetParsers, value.Node)})
			}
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
	if test.Kind != tsgo.KindCallExpression {
		found, _ := r.matchGuards(test, "", want, true)
		return found
	}
	subjects := r.subjects(test)
	if regex, subject, ok := r.regexTest(test); ok {
		listed, _ := r.matchGuards(test, "", want, false)
		return append(listed, r.part(subject, "").asChecks(r.testing(regex, want))...)
	}
	if len(subjects) > 0 && r.IsPending(test) {
		return nil // a promise is always truthy
	}
	if callee := r.checkingCallee(test, subjects); callee.Node != nil {
		found := r.calleeChecks(callee, test, code.OutcomeOf(want))
		guards, _ := r.matchGuards(test, "", want, len(found) > 0)
		if len(found) == 0 && code.HasKind(callee.Node, tsgo.KindTryStatement) {
			found = subjects.asChecks(effect{doubts: code.AllRules}) // it checks by seeing whether something throws
		}
		return append(found, guards...)
	}
	if len(subjects) == 0 && !r.IsIn(code.SetCallbacks, test) { // a callback may test a value from around it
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
	ts := r.part(receiver, "")
	for _, argument := range code.ArgumentsOf(call) {
		var asked code.Fields
		if argument.Kind == tsgo.KindObjectLiteralExpression {
			asked = code.Deep
		}
		ts = r.union(ts, r.part(argument, asked))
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
