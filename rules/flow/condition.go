package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// outcome is a condition or a function, and how it came out.
type outcome struct {
	node *tsgo.Node
	how  ending
}

type ending int

const (
	falsy ending = iota
	truthy
	returns // without throwing, whatever the value
)

func endingOf(want bool) ending {
	if want {
		return truthy
	}
	return falsy
}

// verdict returns what is known once a condition has come out as want.
func (u *unit) verdict(condition *tsgo.Node, want bool) []check {
	if condition = bare(condition); condition == nil || u.rough {
		return nil
	}
	return remember(u.analysis, &u.verdicts, outcome{condition, endingOf(want)}, func() []check {
		switch operator := operatorOf(condition); {
		case operator == tsgo.KindExclamationToken:
			return u.verdict(condition.Operand(), !want)
		case operator == tsgo.KindTildeToken:
			return u.tested(bare(condition.Operand()), "includes", want)
		case operator == tsgo.KindAmpersandAmpersandToken, operator == tsgo.KindBarBarToken:
			return u.junction(condition, want)
		case operator == tsgo.KindEqualsToken:
			return u.verdict(condition.Right(), want)
		case condition.Kind == tsgo.KindBinaryExpression:
			return u.compared(condition, want)
		case condition.Kind == tsgo.KindCallExpression, condition.Kind == tsgo.KindElementAccessExpression:
			return u.tested(condition, "", want)
		}
		return u.flagged(condition, want)
	})
}

// verdictOrEmpty adds that a value which came out falsy is empty.
func (u *unit) verdictOrEmpty(condition *tsgo.Node, want bool) []check {
	found := slices.Clip(u.verdict(condition, want))
	for condition = bare(condition); condition != nil && operatorOf(condition) == tsgo.KindExclamationToken; want = !want {
		condition = bare(condition.Operand())
	}
	if !want && condition != nil && (condition.Kind == tsgo.KindIdentifier || isMember(condition)) {
		for _, t := range u.ref(condition, "").trace() {
			found = append(found, check{t, effect{clears: allRules}, true})
		}
	}
	return found
}

func (u *unit) junction(condition *tsgo.Node, want bool) []check {
	operator := operatorOf(condition)
	var parts []*tsgo.Node
	for ; operatorOf(condition) == operator; condition = source.Unwrap(condition.Left()) {
		parts = append(parts, condition.Right())
	}
	parts = append(parts, condition)
	branches := make([][]check, len(parts))
	for i, part := range parts {
		branches[i] = u.verdict(part, want)
	}
	if all := slices.Concat(branches...); len(all) == 0 || (operator == tsgo.KindAmpersandAmpersandToken) == want {
		return all
	}
	for i, part := range parts {
		branches[i] = u.verdictOrEmpty(part, want)
	}
	return common(branches...)
}

func (u *unit) compared(comparison *tsgo.Node, want bool) []check {
	left, right := operands(comparison)
	left, right = source.Unwrap(left), source.Unwrap(right)
	equal, isEquality := equality(comparison)
	if isEquality && isInert(left) {
		left, right = right, left
	}
	if method, holdsIf, ok := u.indexTest(comparison, left, right); ok {
		return u.tested(left, method, want == holdsIf)
	}
	switch {
	case !isEquality && operatorOf(comparison) == tsgo.KindInKeyword:
		return u.tested(comparison, "", want)
	case !isEquality:
		return onlyDoubts(slices.Concat(u.verdict(left, true), u.verdict(left, false)))
	case right.Kind == tsgo.KindTrueKeyword:
		return u.verdict(left, want == equal)
	case right.Kind == tsgo.KindFalseKeyword || isNullish(right):
		return slices.Concat(u.verdict(left, want != equal), u.tested(comparison, "", want == equal))
	}
	found := u.tested(comparison, "", want == equal)
	for _, side := range []*tsgo.Node{left, right} {
		if want == equal {
			found = append(found, u.ref(side, "").trace().asChecks(effect{doubts: allRules})...)
		}
		found = append(found, onlyDoubts(u.verdict(side, true))...) // kindOf(x) !== "bad"
	}
	return found
}

// indexTest reads a comparison of indexOf as a call of includes or startsWith, which is true when the comparison is holdsIf.
func (u *unit) indexTest(comparison, call, number *tsgo.Node) (method string, holdsIf, ok bool) {
	if call.Kind != tsgo.KindCallExpression {
		return "", false, false
	}
	if _, name := methodOf(call); name != "indexOf" && name != "lastIndexOf" {
		return "", false, false
	}
	equal, isEquality := equality(comparison)
	switch operator, bound := operatorOf(comparison), u.file.TextOf(number); {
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
func (u *unit) flagged(condition *tsgo.Node, want bool) (found []check) {
	name := u.ref(condition, "").rooted()
	if name.node != nil && name.node.Kind == tsgo.KindIdentifier {
		// `if (bad(x)) errors.push(…)`, then `if (errors.length) return`.
		root, _ := u.index().place(name.node, false)
		for _, w := range u.index().writes[root] {
			found = append(found, u.conditionsAround(w, condition)...)
		}
	}
	switch value := name.resolved(true); {
	case value.node == nil || value.isModule || value.node == condition:
	case value.fields == "" && len(found) == 0:
		return u.verdict(value.node, want)
	case value.node.Kind == tsgo.KindCallExpression:
		// `const {error} = validate(x)`
		if !u.checksNothing(value.node) {
			found = append(found, u.subjects(value.node).asChecks(effect{doubts: allRules})...)
		}
	}
	return found
}

func (u *unit) conditionsAround(w write, use *tsgo.Node) (found []check) {
	if w.node.End() > use.Pos() || source.EnclosingFunction(w.node) != source.EnclosingFunction(use) {
		return nil
	}
	for at := w.node; !holds(at, use); at = at.Parent {
		if at.Kind == tsgo.KindIfStatement {
			found = append(found, onlyDoubts(slices.Concat(u.verdict(at.Expression(), true), u.verdict(at.Expression(), false)))...)
		}
	}
	return found
}

// tested returns what a call, a lookup or a comparison proves by coming out as want. A method may be read under another name.
func (u *unit) tested(test *tsgo.Node, method string, want bool) []check {
	if test == nil {
		return nil
	}
	if test.Kind != tsgo.KindCallExpression {
		found, _ := u.matchGuards(test, "", want, true)
		return found
	}
	subjects := u.subjects(test)
	if regex, subject, ok := u.regexTest(test); ok {
		return u.ref(subject, "").trace().asChecks(u.testing(regex, want))
	}
	if callee := u.checkingCallee(test, subjects); callee.node != nil {
		found := u.calleeChecks(callee, test, endingOf(want))
		guards, _ := u.matchGuards(test, "", want, len(found) > 0)
		if len(found) == 0 && contains(callee.node, tsgo.KindTryStatement) {
			found = subjects.asChecks(effect{doubts: allRules}) // it checks by seeing whether something throws
		}
		return append(found, guards...)
	}
	if len(subjects) == 0 {
		return nil
	}
	found, understood := u.matchGuards(test, method, want, true)
	if m, ok := u.find(setCallbacks, test); ok {
		return append(found, u.eachTested(&m, test, want)...)
	}
	if u.checksNothing(test) {
		return found
	}
	return append(found, subjects.asChecks(effect{doubts: ^understood})...)
}

// checksNothing holds for a call that only reads or reshapes its value.
func (u *unit) checksNothing(call *tsgo.Node) bool {
	_, name := methodOf(call)
	return slices.Contains([]string{"get", "getAll", "replace", "replaceAll", "join"}, name) ||
		slices.ContainsFunc([]string{setHarmless, setKeeps, setPicks, setConverts, setExtracts}, func(set string) bool { return u.isIn(set, call) })
}

// testing is the effect of a regex that came out as want. The wrong outcome of one that is understood leaves no doubt.
func (a *analysis) testing(x regex, want bool) effect {
	passed, failed := a.excluded(x.rejects), a.excluded(x.detects)
	if !want {
		passed, failed = failed, passed
	}
	return effect{clears: passed.clears, doubts: ^failed.clears}
}

// subjects traces all that a call is given.
func (u *unit) subjects(call *tsgo.Node) taints {
	receiver, _ := methodOf(call)
	ts := u.ref(receiver, "").trace()
	for _, argument := range argumentsOf(call) {
		var asked fields
		if argument.Kind == tsgo.KindObjectLiteralExpression {
			asked = deep
		}
		ts = u.union(ts, u.ref(argument, asked).trace())
	}
	return ts
}

func (u *unit) checkingCallee(call *tsgo.Node, subjects taints) ref {
	if len(subjects) == 0 {
		return ref{}
	}
	return u.callee(call).ifShort()
}

// matchGuards applies the rules' guards, and returns the rules that know the test, whichever way it came out.
func (u *unit) matchGuards(test *tsgo.Node, method string, want, guess bool) (found []check, understood mask) {
	keys, renamed := []string{method}, test
	if method == "" {
		keys, renamed = u.keysOf(test), nil
	}
	for _, guard := range u.guards.candidates(keys) {
		t, safeIf := guard.term, true
		if t.kind == termNot {
			t, safeIf = t.object, false
		}
		m := match{entry: guard.entry, renamed: renamed, renamedTo: method}
		if guard.rules&u.active == 0 || !guess && isGuess(guard) || !m.whole(t, u.ref(test, "").rooted()) {
			continue
		}
		if understood |= guard.rules; safeIf == want {
			var e effect
			e.add(guard, m.weak)
			e.vets = guard.rules
			for _, value := range m.values() {
				found = append(found, value.trace().asChecks(e)...)
			}
		}
	}
	return found, understood
}
