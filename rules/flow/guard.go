package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
)

// check is something that is known of a piece of data at a point of the
// program. It is about the data, not a variable, so a check on `new URL(x).host` protects x.
type check struct {
	subject taint
	effect
	// vacuous marks a value that is known to be empty, which is safe without anyone having checked it.
	vacuous bool
	// bySchema marks a schema's verdict, which says nothing new of what the schema returned.
	bySchema bool
}

// checks is a list that shares its tail with those of the points before.
type checks struct {
	here    []check
	earlier *checks
}

func (ts taints) asChecks(e effect) (found []check) {
	if e.isNone() {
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
		case c.bySchema && t.isParsed:
		case c.subject.covers(t):
			if c.apply(t); c.escapes != nil && t.splice != nil && c.subject.splice == nil {
				t.putAfter(t.splice) // the value was put into its text before it was checked
			} else if t.splice != nil && c.subject.splice != nil {
				t.clearWhereFit(c.escapes) // the whole text was checked
			}
		case t.covers(&c.subject) && (c.subject.changed || !t.origin.Fields.IsDeep()):
			t.doubt(c.anywhere().clears|c.doubts, c.why.as(partlyChecked))
		}
	}
}

// guarded applies all that is known at node.
func (r ref) guarded(node *tsgo.Node, ts taints) taints {
	if len(ts) == 0 || r.rough {
		return ts
	}
	known := r.checksOf(r.Before(node))
	if known == nil {
		return ts
	}
	return ts.each(func(t *taint) {
		for c := known; c != nil; c = c.earlier {
			t.check(c.here)
		}
	})
}

// checksOf returns what the facts at a place prove of data.
func (r ref) checksOf(facts *code.Facts) *checks {
	if facts == nil {
		return nil
	}
	return code.Remember(r.Model, &r.checks, facts, func() *checks {
		known := checks{earlier: r.checksOf(facts.Earlier), here: r.proved(facts.Here)}
		if len(known.here) == 0 {
			return known.earlier
		}
		return &known
	})
}

func (r ref) proved(facts []code.Fact) (found []check) {
	for _, fact := range facts {
		switch fact.Kind {
		case code.Tested:
			found = append(found, r.verdict(fact.Node, fact.Truth)...)
		case code.Ran:
			found = append(found, r.explained(fact.Node, r.asserted(fact.Node))...)
		case code.Chosen:
			found = append(found, r.part(fact.Node, "").asChecks(effect{clears: code.AllRules})...)
		case code.Either:
			if then, otherwise := r.proved(fact.Branches[0]), r.proved(fact.Branches[1]); len(then)+len(otherwise) > 0 {
				found = append(found, common(slices.Concat(then, r.verdictOrEmpty(fact.Node, true)), slices.Concat(otherwise, r.verdictOrEmpty(fact.Node, false)))...)
			}
		case code.Looped:
			// A loop that rejects bad elements is a check of them all. One that only skips them is none.
			turn := r.proved(fact.Branches[0])
			if !fact.Truth {
				turn = onlyDoubts(turn)
			}
			found = append(found, turn...)
		}
	}
	return found
}

// explained names a test as the cause of the doubts that have no nearer one.
func (r ref) explained(test *tsgo.Node, known []check) []check {
	if !slices.ContainsFunc(known, func(c check) bool { return c.why == nil }) {
		return known
	}
	known, why := slices.Clone(known), r.ref(test, "").cause(unknownCheck)
	for i := range known {
		if known[i].why == nil {
			known[i].why = why
		}
	}
	return known
}

// common returns what holds whichever branch was taken. What only some of them check is in doubt.
func common(branches ...[]check) (found []check) {
	for _, c := range slices.Concat(branches...) {
		if len(branches) > 1 {
			c.effect = c.anywhere()
		}
		c.doubts |= c.clears
		for _, branch := range branches {
			var clears code.Mask
			for i := range branch {
				if branch[i].subject.covers(&c.subject) {
					clears |= branch[i].anywhere().clears
				}
			}
			c.clears &= clears
		}
		isKnown := func(known check) bool {
			return known.clears == c.clears && known.doubts == c.doubts && known.vets == c.vets && len(known.escapes) == len(c.escapes) && known.subject.covers(&c.subject)
		}
		if !c.vacuous && !slices.ContainsFunc(found, isKnown) {
			found = append(found, c)
		}
	}
	return found
}

func onlyDoubts(known []check) []check { return common(known, nil) }
