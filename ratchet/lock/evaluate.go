package lock

import (
	"maps"
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
	"prevent/ratchet/anchor"
	"prevent/ratchet/outline"
)

// State is what became of a lock.
type State string

// The states of a lock.
const (
	Holds  State = "holds"
	Broken State = "broken"
	Stale  State = "stale"
)

// Result is a lock's state in one function.
type Result struct {
	State State
	// Unit is the function; it is nil where none was found.
	Unit *anchor.Unit
	// File and Node are the site that breaks the lock, which may be in a helper.
	File *source.File
	Node *tsgo.Node
	// Why says what makes the lock stale.
	Why string

	// isExposed says that the function lacks a protection which its callers may have taken over.
	isExposed bool
}

// Census sorts the sites that a lock speaks of.
type Census struct {
	Protected, Exposed []*outline.Site
}

// Count takes the census of some sites.
func (l Lock) Count(sites []*outline.Site) Census {
	var census Census
	for _, site := range sites {
		switch {
		case !l.Concerns(site):
		case l.protects(site):
			census.Protected = append(census.Protected, site)
		default:
			census.Exposed = append(census.Exposed, site)
		}
	}
	return census
}

// Evaluate checks the lock in one function.
func (l Lock) Evaluate(frame *outline.Frame) Result {
	if l.Kind == Construct {
		return l.evaluateShape(frame)
	}
	holds := Result{State: Holds, Unit: frame.Unit}
	census := l.Count(frame.Sites())
	protected, exposed, allowed := len(census.Protected), census.Exposed, l.Others
	if protected >= l.Protected && (l.Kind != Replaced || len(exposed) <= allowed) {
		if copies := l.copies(census); len(copies) > allowed {
			return brokenAt(frame, copies)
		}
		return holds
	}
	if l.Kind != Replaced && l.Site != outline.Return {
		inHelpers := l.Count(frame.HelperSites())
		if protected += len(inHelpers.Protected); protected >= l.Protected {
			return holds
		}
		if protected+len(exposed) == 0 {
			exposed, allowed = inHelpers.Exposed, l.InHelpers
		}
	}
	switch {
	case len(exposed) <= allowed && protected == 0 && !l.isGivenAnyway(frame):
		return Result{State: Stale, Unit: frame.Unit, Why: "the code that it protected is gone"}
	case len(exposed) <= allowed:
		return holds
	case len(l.Excuses(exposed).Without(setOf(l.Had))) > 0:
		return Result{State: Stale, Unit: frame.Unit, Why: "its protection was replaced by one that cannot be compared with it", isExposed: true}
	}
	result := brokenAt(frame, exposed)
	result.isExposed = true
	return result
}

func brokenAt(frame *outline.Frame, exposed []*outline.Site) Result {
	site := exposed[len(exposed)-1]
	return Result{State: Broken, Unit: frame.Unit, File: site.Frame.File, Node: site.Node}
}

// isGivenAnyway recognises a site that has kept its protection and lost the other inputs by which it was known.
func (l Lock) isGivenAnyway(frame *outline.Frame) bool {
	return l.Kind == Argument && slices.ContainsFunc(frame.Sites(), func(site *outline.Site) bool { return site.Is(l.Site) && l.protects(site) })
}

func (l Lock) evaluateShape(frame *outline.Frame) Result {
	found := withShape(frame.Unit, l.Shape)
	if len(found) <= l.Others || l.Unless != "" && l.hasUnless(frame) {
		return Result{State: Holds, Unit: frame.Unit}
	}
	return Result{State: Broken, Unit: frame.Unit, File: frame.File, Node: found[len(found)-1].Node}
}

func (l Lock) hasUnless(frame *outline.Frame) bool {
	units := map[*anchor.Unit]bool{frame.Unit: true}
	for _, site := range frame.HelperSites() {
		units[site.Frame.Unit] = true
	}
	return slices.ContainsFunc(slices.Collect(maps.Keys(units)), func(unit *anchor.Unit) bool { return len(withShape(unit, l.Unless)) > 0 })
}

func withShape(unit *anchor.Unit, shape string) []outline.Construct {
	return slices.DeleteFunc(outline.Constructs(unit), func(c outline.Construct) bool { return c.Shape != shape })
}

func setOf(terms []string) outline.Terms {
	set := outline.Terms{}
	for _, term := range terms {
		set[term] = true
	}
	return set
}
