package learn

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/ratchet/lock"
	"prevent/ratchet/outline"
)

// addedGuard is a guard of the fixed side with the sites that lacked it.
type addedGuard struct {
	node  *tsgo.Node
	tests []*outline.Test
	pairs []sitePair
}

func (c *change) guards() {
	for _, guard := range c.addedGuards() {
		if c.file.guarded[guard.node.Pos()] {
			continue
		}
		slices.SortStableFunc(guard.pairs, func(a, b sitePair) int { return guard.bearing(b) - guard.bearing(a) })
		for _, pair := range guard.pairs[:min(len(guard.pairs), maxTries)] {
			if c.lockGuard(guard, pair) {
				c.file.guarded[guard.node.Pos()] = true
				break
			}
		}
	}
}

func (c *change) addedGuards() []*addedGuard {
	byNode := map[*tsgo.Node]*addedGuard{}
	for _, pair := range c.pairs {
		if pair.fix.Node.Kind == tsgo.KindCallExpression && c.fix.Code.NeverReturns(pair.fix.Node) {
			continue // a refusal needs no guard
		}
		known := map[string]bool{}
		for _, test := range pair.vuln.Tests() {
			shape, _ := test.Sense()
			known[shape] = true
		}
		added := map[*tsgo.Node][]*outline.Test{}
		for _, test := range pair.fix.Tests() {
			if shape, _ := test.Sense(); test.Frame == c.fix && !known[shape] && isGuard(test, pair.fix) {
				added[test.Guard] = append(added[test.Guard], test)
			}
		}
		for node, tests := range added {
			if byNode[node] == nil {
				byNode[node] = &addedGuard{node: node, tests: essential(tests)}
			}
			byNode[node].pairs = append(byNode[node].pairs, pair)
		}
	}
	return slices.SortedFunc(maps.Values(byNode), func(a, b *addedGuard) int {
		return cmp.Or(a.node.Pos()-b.node.Pos(), a.node.End()-b.node.End())
	})
}

// isGuard leaves out the calls that are made for their result or their effect, though they may throw.
func isGuard(test *outline.Test, site *outline.Site) bool {
	switch test.Role {
	case outline.Outer:
		return false
	case outline.Middleware:
		// Of what an application uses for all its routes, most only serves or parses.
		own := test.Frame.Node.Pos() <= test.Node.Pos() && test.Frame.Name != ""
		return own && test.Callee() != "" || site.IsRoute() && (test.SoundsLikeCheck() || speaksOfSecurity(test.Frame, test.Node) > 0)
	case outline.Assertion:
		call, words := test.Callee()+"()", test.Frame.Words
		if slices.ContainsFunc(site.Tests(), func(other *outline.Test) bool {
			return other.Role == outline.Condition && other.Frame == test.Frame && other.Terms()[call]
		}) {
			return false // its answer is what guards
		}
		return test.SoundsLikeCheck() && !words.Pure.Spells(test.Callee()) && !strings.HasPrefix(test.Callee(), "get") ||
			test.Helper() != nil && code.User(test.Node).Kind == tsgo.KindExpressionStatement && !words.ChangeStems.Begins(call) && !words.ReadStems.Begins(call)
	default:
		return true
	}
}

// essential drops the tests for a missing value that only prepare the real ones.
func essential(tests []*outline.Test) []*outline.Test {
	const maxChecks = 4
	if rest := slices.DeleteFunc(slices.Clone(tests), (*outline.Test).IsPresence); len(rest) > 0 {
		tests = rest
	}
	return tests[:min(len(tests), maxChecks)]
}

// bearing ranks the sites that a guard may be there for: grave ones, and those given what it tests.
func (g *addedGuard) bearing(pair sitePair) int {
	rank := 2 * pair.fix.Gravity()
	inputs := pair.fix.OwnTerms().Sorted(func(term string) bool { return outline.IsTelling(term) || outline.IsParameter(term) })
	if rank > 0 && slices.ContainsFunc(g.tests, func(test *outline.Test) bool { return test.Terms().Count(inputs) > 0 }) {
		rank += 3
	}
	if pair.fix.Node.Pos() >= g.node.End() {
		rank++ // a site inside the guard is as likely its refusal
	}
	if block := g.node.Parent; g.node.Kind == tsgo.KindIfStatement && pair.fix.Node.Pos() >= block.End() {
		rank -= 4 // other ways lead there too
	}
	return rank
}

func (c *change) lockGuard(guard *addedGuard, pair sitePair) bool {
	l := lock.Lock{Kind: lock.Guard, Site: pair.fix.Name, Given: pair.given()}
	var groups []*outline.Alternatives
	// The same question has another answer on each side of the guard, so the site's own tests are taken.
	for _, test := range pair.fix.Tests() {
		if test.Guard != guard.node || !slices.ContainsFunc(guard.tests, func(other *outline.Test) bool { return other.Node == test.Node }) {
			continue
		}
		check, ok := checkFor(test, pair)
		if !ok {
			continue
		}
		if test.Among != nil {
			groups = append(groups, test.Among)
			check.Group, check.Among = 1+slices.Index(groups, test.Among), test.Among.Count
		}
		l.Checks = append(l.Checks, check)
	}
	if pair.fix.Node == c.fix.Node {
		l.Given = nil // the route is the function, whatever its path becomes
	}
	if len(l.Checks) == 0 {
		return false
	}
	first := guard.tests[0]
	if l.Says = quote(c.fix.Show(first.Node, true)) + " runs"; first.Role < outline.Assertion {
		l.Says = quote(c.fix.ShowCondition(cmp.Or(first.Whole, first.Node))) + " is checked"
	}
	l.Says += " before " + describe(pair.fix)
	return c.propose(l, pair.fix.Node, guard.weight(c.fix, pair))
}

func (g *addedGuard) weight(frame *outline.Frame, pair sitePair) int {
	weight := speaksOfSecurity(frame, g.tests[0].Node)
	refuses := g.tests[0].Role >= outline.Assertion || pair.fix.Node.Pos() >= g.node.End()
	if refuses {
		weight = max(weight, speaksOfSecurity(frame, g.node))
	}
	if g.tests[0].IsPresence() {
		return weight / 2
	}
	if refuses && (weight > 0 || g.bearing(pair) > 2*outline.Reading) {
		weight++
	}
	return weight + pair.fix.Gravity()/outline.Dangerous
}

// checkFor describes a test so that nothing which the vulnerable side tested passes for it.
func checkFor(test *outline.Test, pair sitePair) (lock.Check, bool) {
	const maxTerms, maxBesides = 6, 6
	var before, inline []outline.Terms
	for _, old := range pair.vuln.Tests() {
		if before = append(before, old.Terms()); old.Frame == pair.vuln.Frame && old.Role < outline.Assertion {
			inline = append(inline, old.Near())
		}
	}
	check := lock.Check{Inverse: lock.Sense(test, true), Form: test.IsOfForm(), Calls: test.Callee(), Pattern: test.Pattern(), Switched: test.Switched}
	near := aboutWhat(test)
	if slices.ContainsFunc(inline, func(terms outline.Terms) bool { return terms[check.Calls+"()"] }) {
		check.Calls = "" // the same function was asked before, about something else
	}
	for _, terms := range []lock.Terms{
		near.Without(before...).Sorted(outline.IsTelling),
		near.Without(inline...).Sorted(outline.IsTelling),
		near.Sorted(func(string) bool { return true }),
	} {
		if check.Terms = few(terms, maxTerms); len(terms) == 0 && check.Calls == "" {
			continue
		}
		check.All = slices.ContainsFunc(terms, func(term string) bool { return !outline.IsTelling(term) })
		check.Besides = nil
		for _, old := range pair.vuln.Tests() {
			if check.MetBy(old) {
				check.Besides = append(check.Besides, old.ID())
			}
		}
		if len(check.Besides) <= maxBesides && !check.MetAt(pair.vuln) && check.MetBy(test) {
			return check, true
		}
	}
	return check, false
}

// aboutWhat returns the near terms of a test or, where it is a call, of what its helper tests.
func aboutWhat(test *outline.Test) outline.Terms {
	near := test.Near()
	if name := test.Callee(); name != "" {
		if helper := test.Helper(); helper != nil {
			near = helper.Gist()
		} else if test.Role >= outline.Assertion {
			near = nil
		}
		delete(near, name+"()")
	}
	maps.DeleteFunc(near, func(term string, _ bool) bool { return test.Role < outline.Assertion && !test.Terms().Mentions(term) })
	return near
}
