package lock

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/ratchet/outline"
)

// Excuses returns what, at some sites, may be protection of another make than the lock's, or the lock's under another name.
func (l Lock) Excuses(sites []*outline.Site) outline.Terms {
	excuses := outline.Terms{}
	for _, site := range sites {
		for _, test := range site.Tests() {
			if l.mayReplace(test) {
				excuses[test.ID()] = true
			}
		}
		terms := site.OwnTerms()
		if l.Kind == Sanitizer && !terms[l.Needs[0]] {
			terms = site.Terms() // a helper of any name may do the job
		}
		for _, call := range terms.Sorted(outline.IsCall) {
			if !slices.Contains(l.Needs, call) && l.mayClean(site.Frame, strings.TrimSuffix(call, "()")) {
				excuses[call] = true
			}
		}
		for _, earlier := range site.Frame.Sites() {
			if earlier.Node.End() <= site.Node.Pos() && l.vouches(earlier, site) {
				excuses["after-"+earlier.Name] = true
			}
		}
		switch l.Kind {
		case Argument:
			l.excuseArgument(site, excuses)
		case Sanitizer, Replaced:
			if site.HasTag() {
				excuses["tag"] = true
			}
		case Step:
			for _, other := range site.Frame.Sites() {
				if other.IsStatement() && site.Frame.Words.SecurityStems.Begins(other.Name) {
					excuses[other.Name+"()"] = true
				}
			}
		default:
		}
	}
	return excuses
}

// vouches reports whether a lookup has the lock's predicate and finds what a later site names, which then needs none.
func (l Lock) vouches(lookup, site *outline.Site) bool {
	return lookup.Gravity() == outline.Reading &&
		(l.Filter && l.isGiven(lookup.Filters()) || slices.ContainsFunc(l.Checks, func(c Check) bool { return c.isFilterOf(lookup) })) &&
		lookup.Near(lookup.Inputs...).Count(site.Near(site.Inputs...).Sorted(isValue)) > 0
}

// excuseArgument adds an input that may be a needed one renamed, a client made for
// one tenant, a callee that no longer needs it, a spread, and a test of the result.
func (l Lock) excuseArgument(site *outline.Site, excuses outline.Terms) {
	for _, need := range l.Needs {
		terms, isWeighty := site.Near(site.Inputs...), site.Frame.Words.BearsOnSecurity(need)
		if isWeighty {
			terms = l.inputs(site)
		}
		for term := range terms {
			if term != need && sortOf(terms, term) == sortOf(nil, need) && sortOf(nil, need) != "" && (!isWeighty || site.Frame.Words.BearsOnSecurity(term)) {
				excuses[term] = true
			}
		}
		if l.Filter && site.Receiver()[fieldOf(need)] {
			excuses["scoped"] = true
		}
		if key, value, _ := strings.Cut(need, ":"); outline.IsKey(need) && site.MayDoWithout(key, value) {
			excuses["without-"+key] = true
		}
	}
	if site.HasUnreadSpread() {
		excuses["spread"] = true
	}
	for _, test := range site.ResultTests() {
		if !test.IsPresence() && !test.WantsDifference() && (test.SoundsLikeCheck() || len(test.About().Sorted(site.Frame.Words.BearsOnSecurity)) > 0) {
			excuses[test.ID()] = true
		}
	}
}

// sortOf returns what is left of a term when its name changes, or "" for one with no name.
func sortOf(among outline.Terms, term string) string {
	key, value, _ := strings.Cut(term, ":")
	switch {
	case !outline.IsTelling(term), outline.IsLiteral(term), value == "" && (among[key+":true"] || among[key+":false"]):
		return ""
	case outline.IsCall(term):
		return "()"
	case outline.IsKey(term):
		return ":" + strings.TrimSuffix(value, "id")
	}
	return "."
}

// mayClean reports whether a call on the way to a site may do the job of the lock's protection.
func (l Lock) mayClean(frame *outline.Frame, name string) bool {
	words := frame.Words
	switch l.Kind {
	case Sanitizer, Replaced:
		if words.Stringifying.Spells(name) {
			// That keeps an object out of a query, and leaves text as dangerous as it was.
			return words.QueryStems.Begins(l.Site) || l.Kind == Sanitizer && words.Stringifying.Spells(strings.TrimSuffix(l.Needs[0], "()"))
		}
		return frame.Cleans(name) || words.Narrowing.Spells(name) || words.Comparisons.Spells(name)
	case Guard:
		return (words.SanitizerStems.Begins(name) || words.Confining.Spells(name)) && slices.ContainsFunc(l.Checks, func(c Check) bool { return c.Form })
	default:
		return false
	}
}

// mayReplace reports whether a test may do the job of the lock's protection.
func (l Lock) mayReplace(test *outline.Test) bool {
	if l.Kind == Step || slices.ContainsFunc(l.Checks, func(c Check) bool { return c.isInverted(test) || c.asks(test) }) {
		return false
	}
	if slices.ContainsFunc(l.Checks, func(c Check) bool { return c.mayBeRenamed(test) }) {
		return true
	}
	if test.IsPresence() {
		return false
	}
	ownerNeeded := l.Filter && slices.ContainsFunc(l.Needs, func(need string) bool { return outline.RelationOf(need) != "" })
	if test.SoundsLikeCheck() && test.Helper() == nil && (l.Kind != Argument || ownerNeeded) {
		return true // a library's check, which cannot be read
	}
	switch l.Kind {
	case Guard:
		return slices.ContainsFunc(l.Checks, func(c Check) bool {
			// One function may be traded for another of its sort, unless that is empty.
			traded := c.Calls != "" && test.Terms()[test.Callee()+"()"] && test.Role != outline.Outer &&
				(test.SoundsLikeCheck() || test.Role == outline.Condition && !test.Frame.Words.CheckStems.Begins(c.Calls))
			return traded || c.Form && test.IsOfForm()
		})
	case Argument:
		about := test.About()
		return slices.ContainsFunc(l.Needs, func(need string) bool { return about[fieldOf(need)] }) ||
			ownerNeeded && test.Pattern() == outline.Same && len(about.Sorted(test.Frame.Words.BearsOnSecurity)) > 0
	default:
		inspects := test.Role == outline.Condition && (test.Node.Kind == tsgo.KindCallExpression || test.IsOfForm() || test.Near()["typeof"])
		return inspects && test.Terms().Count(slices.Concat(l.Value, l.Given)) > 0
	}
}

// mayBeRenamed reports whether a test may be the check's with other names. Either both
// are about ids or rights, or they are built alike and the check's names have left the file.
func (c Check) mayBeRenamed(test *outline.Test) bool {
	isName := func(term string) bool { return term[0] == '.' && outline.IsTelling(term) }
	own := setOf(c.Terms).Sorted(isName)
	if c.Pattern == "" || len(own) == 0 || test.Role != outline.Condition || test.Switched && !c.Switched {
		return false
	}
	about := test.About()
	names, isAlike := about.Sorted(isName), c.Pattern == test.Pattern()
	if slices.ContainsFunc(own, test.Frame.Words.BearsOnSecurity) && slices.ContainsFunc(names, test.Frame.Words.BearsOnSecurity) {
		return isAlike || c.Pattern == outline.Same && about["=="] && !test.IsPresence()
	}
	return isAlike && len(names) > 0 && slices.ContainsFunc(own, func(term string) bool { return !strings.Contains(test.Frame.File.Text, term[1:]) })
}
