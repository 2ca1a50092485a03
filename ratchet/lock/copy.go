package lock

import (
	"slices"

	"prevent/ratchet/outline"
)

// copies returns the exposed sites that do just what a protected one does, with nothing in the protection's place.
func (l Lock) copies(census Census) []*outline.Site {
	return slices.DeleteFunc(slices.Clone(census.Exposed), func(site *outline.Site) bool {
		if site.Gravity() < outline.Reading || site.IsRoute() || len(site.Inputs) == 0 || l.Kind == Step {
			return true
		}
		i := slices.IndexFunc(census.Protected, func(original *outline.Site) bool { return l.isCopy(site, original) })
		return i < 0 || hasOwnGuard(site, census.Protected[i]) || len(l.Excuses([]*outline.Site{site}).Without(setOf(l.Had))) > 0
	})
}

func (l Lock) isCopy(site, original *outline.Site) bool {
	if !site.SharesCallee(original) {
		return false
	}
	// A guarded call may be copied with more; one that carries its protection is copied with less.
	less, more := site.OwnTerms(), original.OwnTerms()
	if l.Kind == Guard {
		less, more = more, less
	}
	for term := range less {
		if !more[term] && (l.Kind != Sanitizer || !outline.IsLiteral(term)) {
			return false
		}
	}
	return len(less.Sorted(isValue)) > 0
}

func isValue(term string) bool { return term[0] == '.' || outline.IsParameter(term) }

// hasOwnGuard recognises a branch for those who need no such protection, as administrators may not.
func hasOwnGuard(site, original *outline.Site) bool {
	return slices.ContainsFunc(site.Tests(), func(test *outline.Test) bool {
		shared := slices.ContainsFunc(original.Tests(), func(other *outline.Test) bool { return other.Node == test.Node && other.Passes == test.Passes })
		return !shared && !test.Switched && len(test.Near().Sorted(site.Frame.Words.SecurityStems.Begins)) > 0
	})
}
