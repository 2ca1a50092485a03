package lock

import (
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/ratchet/outline"
)

// Concerns reports whether a site is of the kind that the lock speaks of.
func (l Lock) Concerns(site *outline.Site) bool {
	switch {
	case !site.Is(l.Site):
		return false
	case l.Kind == Replaced && outline.Words().Names.Weak.Has(l.Site):
		return true
	case (l.Kind == Replaced || l.Kind == Sanitizer) && len(site.Inputs) == 1 && site.IsConstant(), l.Kind == Replaced && site.IsConstant():
		return false
	}
	return (len(l.Given) == 0 || site.Terms().Count(l.Given) > 0) && (len(l.Value) == 0 || site.Terms().Count(l.Value) > 0)
}

// Protects reports whether a site has the lock's protection.
func (l Lock) Protects(site *outline.Site) bool {
	switch l.Kind {
	case Guard:
		return !slices.ContainsFunc(l.Checks, func(check Check) bool { return !check.MetAt(site) })
	case Argument:
		return l.isGiven(site.Terms()) || l.isGiven(site.Chain())
	case Sanitizer:
		return l.isSanitized(site)
	case Step:
		isStep := func(other *outline.Site) bool { return other.Is(l.Needs[0]) }
		return slices.ContainsFunc(site.Frame.Sites(), isStep) || slices.ContainsFunc(site.Frame.HelperSites(), isStep)
	default:
		return false
	}
}

func (l Lock) isGiven(terms outline.Terms) bool {
	return !slices.ContainsFunc(l.Needs, func(need string) bool {
		// A boolean that became a setting may still be right.
		key, value, _ := strings.Cut(need, ":")
		return !terms.Mentions(need) && (value == "" || !terms[key+":…"])
	})
}

func (l Lock) isSanitized(site *outline.Site) bool {
	if len(l.Value) == 0 && site.Terms()[l.Needs[0]] {
		return true
	}
	if len(l.Value) > 0 && site.Bypassing(func(callee string) bool { return callee+"()" == l.Needs[0] }).Count(l.Value) == 0 {
		return true
	}
	// The callee may have taken the job over.
	return !site.OwnTerms()[l.Needs[0]] && !slices.Contains(l.Had, l.Needs[0]) && site.Inside()[l.Needs[0]]
}

// MetAt reports whether the check is made before a site, or by the site's own query.
func (c Check) MetAt(site *outline.Site) bool {
	if slices.ContainsFunc(site.Tests(), c.MetBy) {
		return true
	}
	keys := slices.DeleteFunc(slices.Clone(c.Terms), func(term string) bool { return !outline.IsTelling(term) })
	return !c.All && len(keys) > 0 && !slices.ContainsFunc(keys, func(term string) bool { return !site.Terms()[term[1:]+":"] })
}

// MetBy reports whether a test does what the check describes.
func (c Check) MetBy(test *outline.Test) bool {
	if c.Inverse != "" && Sense(test, false) == c.Inverse || len(c.Besides) > 0 && slices.Contains(c.Besides, test.ID()) {
		return false
	}
	terms := test.Terms()
	switch {
	case c.Calls != "" && terms[c.Calls+"()"]:
		return true
	case len(c.Terms) == 0:
		return false
	case !c.All:
		return 2*terms.Count(c.Terms) >= len(c.Terms)
	}
	// Parameters may be reordered, so only their number is compared.
	named := slices.DeleteFunc(slices.Clone(c.Terms), outline.IsParameter)
	return terms.Count(named) == len(named) && len(terms.Sorted(outline.IsParameter)) >= len(c.Terms)-len(named)
}

// Sense names a test together with the answer on which its site runs, or with the opposite one.
func Sense(test *outline.Test, inverted bool) string {
	shape, passes := test.Sense()
	switch {
	case passes == 0:
		return ""
	case inverted:
		passes = -passes
	}
	return shape[:min(len(shape), 8)] + ":" + strconv.FormatBool(passes > 0)
}

// Excuses returns what, at some sites, may be protection of another make than the lock's.
func (l Lock) Excuses(sites []*outline.Site) outline.Terms {
	excuses := outline.Terms{}
	for _, site := range sites {
		for _, test := range site.Tests() {
			if l.mayReplace(test) {
				excuses[test.ID()] = true
			}
		}
		for _, call := range site.OwnTerms().Sorted(outline.IsCall) {
			if !slices.Contains(l.Needs, call) && l.mayClean(strings.TrimSuffix(call, "()")) {
				excuses[call] = true
			}
		}
	}
	return excuses
}

// mayClean reports whether a call on the way to a site may do the job of the lock's protection.
func (l Lock) mayClean(name string) bool {
	words := outline.Words()
	switch l.Kind {
	case Sanitizer, Replaced:
		return words.Stems.Sanitizers.In(name) || words.Names.Narrowing.Has(name) || words.Names.Comparisons.Has(name)
	case Guard:
		return words.Stems.Sanitizers.In(name) && slices.ContainsFunc(l.Checks, func(c Check) bool { return c.Form })
	default:
		return false
	}
}

// mayReplace reports whether a test may do the job of the lock's protection.
func (l Lock) mayReplace(test *outline.Test) bool {
	if test.IsPresence() || l.Kind == Step ||
		slices.ContainsFunc(l.Checks, func(c Check) bool { return c.Inverse != "" && Sense(test, false) == c.Inverse || c.MetBy(test) }) {
		return false
	}
	if test.SoundsLikeCheck() && test.Helper() == nil && l.Kind != Argument {
		return true // a library's check, which cannot be read
	}
	switch l.Kind {
	case Guard:
		return slices.ContainsFunc(l.Checks, func(c Check) bool {
			// One function may be traded for another of its sort, unless that is empty.
			traded := c.Calls != "" && test.Terms()[test.Callee()+"()"] && test.Role != outline.Outer &&
				(test.SoundsLikeCheck() || test.Role == outline.Condition && !outline.Words().Stems.Checks.In(c.Calls))
			return traded || c.Form && test.IsOfForm()
		})
	case Argument:
		return slices.ContainsFunc(l.Needs, func(need string) bool { return test.Near()["."+strings.TrimSuffix(need, ":")] })
	default:
		inspects := test.Role == outline.Condition && (test.Node.Kind == tsgo.KindCallExpression || test.IsOfForm() || test.Near()["typeof"])
		return inspects && test.Terms().Count(slices.Concat(l.Value, l.Given)) > 0
	}
}
