package lock

import (
	"slices"

	"prevent/engine/source"
	"prevent/ratchet/outline"
)

// callersProtect reports whether the protection has moved up into every caller in some files, or to wherever they mount the route.
func (l Lock) callersProtect(frame *outline.Frame, files ...*source.File) bool {
	l.Checks = slices.Clone(l.Checks)
	for i := range l.Checks {
		l.Checks[i].Besides = slices.Concat(l.Checks[i].Besides, l.Older)
	}
	found := false
	for _, file := range files {
		for _, called := range frame.CallersIn(file) {
			if found = true; len(l.Count(called.Sites()).Protected) < l.Protected || slices.Contains(l.Older, called.CallerID()) {
				return false
			}
		}
		for _, tests := range frame.MountsIn(file) {
			if found = true; l.Kind != Guard || slices.ContainsFunc(l.Checks, func(c Check) bool { return !slices.ContainsFunc(tests, c.MetBy) }) {
				return false
			}
		}
	}
	return found && l.Protected > 0
}

// OlderIn returns what passes for the protection around a vulnerable function, in its callers and mounts in some files.
func (l Lock) OlderIn(vuln *outline.Frame, files []*source.File) Terms {
	var older Terms
	note := func(tests []*outline.Test) {
		for _, test := range tests {
			if slices.ContainsFunc(l.Checks, func(c Check) bool { return c.MetBy(test) }) {
				older = append(older, test.ID())
			}
		}
	}
	for _, file := range files {
		for _, called := range vuln.CallersIn(file) {
			census := l.Count(called.Sites())
			if len(census.Protected) >= l.Protected && (l.Kind != Guard || slices.ContainsFunc(census.Protected, l.hasFilter)) {
				older = append(older, called.CallerID())
			}
			for _, site := range slices.Concat(census.Protected, census.Exposed) {
				note(site.Tests())
			}
		}
		for _, tests := range vuln.MountsIn(file) {
			note(tests)
		}
	}
	slices.Sort(older)
	return slices.Compact(older)
}

func (l Lock) hasFilter(site *outline.Site) bool {
	return slices.ContainsFunc(l.Checks, func(c Check) bool { return c.isFilterOf(site) })
}
