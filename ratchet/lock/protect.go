package lock

import (
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
	"prevent/ratchet/outline"
)

// Concerns reports whether a site is of the kind that the lock speaks of.
func (l Lock) Concerns(site *outline.Site) bool {
	switch {
	case !site.Is(l.Site):
		return false
	case l.Kind == Replaced && site.Frame.Words.Weak.Spells(l.Site), l.Position > 0 && site.Lacks(l.Position):
		return true
	case (l.Kind == Replaced || l.Kind == Sanitizer) && len(site.Inputs) == 1 && site.IsConstant(), l.Kind == Replaced && site.IsConstant():
		return false
	}
	return (len(l.Given) == 0 || site.Terms().Count(l.Given) > 0) && (len(l.Value) == 0 || site.Terms().Count(l.Value) > 0)
}

// protects reports whether a site has the lock's protection.
func (l Lock) protects(site *outline.Site) bool {
	switch l.Kind {
	case Guard:
		return !slices.ContainsFunc(l.Checks, func(check Check) bool { return !check.MetAt(site) && !l.isStricter(check, site) })
	case Argument:
		return l.isGiven(l.inputs(site)) || !l.Filter && l.isGiven(site.Chain()) || l.Filter && l.isCheckedAfter(site)
	case Sanitizer:
		return l.isSanitized(site)
	case Step:
		isStep := func(other *outline.Site) bool { return other.Is(l.Needs[0]) }
		return slices.ContainsFunc(site.Frame.Sites(), isStep) || slices.ContainsFunc(site.Frame.HelperSites(), isStep)
	default:
		return false
	}
}

// isStricter reports whether a check is gone from among its alternatives with none in its place, so that fewer get through.
func (l Lock) isStricter(gone Check, site *outline.Site) bool {
	return gone.Group > 0 && slices.ContainsFunc(site.Tests(), func(test *outline.Test) bool {
		return test.Passes != 0 && (test.Among == nil || test.Among.Count < gone.Among) &&
			slices.ContainsFunc(l.Checks, func(kept Check) bool {
				return kept.Group == gone.Group && Sense(test, true) == kept.Inverse && kept.MetBy(test)
			})
	})
}

func (l Lock) inputs(site *outline.Site) outline.Terms {
	if l.Filter {
		return site.Filters()
	}
	return site.Terms()
}

func (l Lock) isGiven(terms outline.Terms) bool {
	return !slices.ContainsFunc(l.Needs, func(need string) bool {
		// A boolean that became a setting may still be right.
		key, value, _ := strings.Cut(need, ":")
		return !terms.Mentions(need) && (value == "" || !terms[key+":…"]) && !terms[outline.RelationOf(need)]
	})
}

// fieldOf returns the term by which a test reads what a need names.
func fieldOf(need string) string {
	key, _, _ := strings.Cut(need, ":")
	return "." + strings.TrimPrefix(key, ".")
}

// isCheckedAfter reports whether each predicate that a query lacks is tested on its result.
func (l Lock) isCheckedAfter(site *outline.Site) bool {
	return !slices.ContainsFunc(l.Needs, func(need string) bool {
		return !site.Filters().Mentions(need) && !slices.ContainsFunc(site.ResultTests(), func(test *outline.Test) bool {
			// That an id is there says nothing of whose it is.
			proves := !test.WantsDifference() && (!test.IsPresence() || outline.RelationOf(need) == "")
			return proves && test.Role != outline.Assertion && test.About()[fieldOf(need)]
		})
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
	return slices.ContainsFunc(site.Tests(), c.MetBy) || c.isFilterOf(site)
}

func (c Check) isFilterOf(site *outline.Site) bool {
	keys := slices.DeleteFunc(slices.Clone(c.Terms), func(term string) bool { return !outline.IsTelling(term) })
	return !c.All && len(keys) > 0 && !slices.ContainsFunc(keys, func(term string) bool { return !site.Filters()[term[1:]+":"] })
}

// MetBy reports whether a test does what the check describes.
func (c Check) MetBy(test *outline.Test) bool {
	return (c.Switched || !test.Switched) && c.asks(test)
}

func (c Check) isInverted(test *outline.Test) bool {
	return c.Inverse != "" && Sense(test, false) == c.Inverse || c.Pattern == outline.Same && test.WantsDifference()
}

// asks is MetBy for a test that may be switched off.
func (c Check) asks(test *outline.Test) bool {
	if c.isInverted(test) || len(c.Besides) > 0 && slices.Contains(c.Besides, test.ID()) {
		return false
	}
	terms := test.Terms()
	switch {
	case c.Pattern == outline.Same && test.Node.Kind == tsgo.KindPropertyAccessExpression && slices.Contains(c.Terms, "."+source.NameOf(test.Node)):
		return false // that a field is there says nothing of what it equals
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
