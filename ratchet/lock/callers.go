package lock

import (
	"slices"

	"prevent/ratchet/outline"
)

// callersProtect reports whether the protection has moved up into every caller, or to wherever the route is mounted.
func (l Lock) callersProtect(frame *outline.Frame) bool {
	l.Checks = slices.Clone(l.Checks)
	for i := range l.Checks {
		l.Checks[i].Besides = slices.Concat(l.Checks[i].Besides, l.Older)
	}
	callers := frame.Callers()
	return l.Kind == Guard && l.mountsProtect(frame) || len(callers) > 0 && !slices.ContainsFunc(callers, func(called *outline.Frame) bool {
		return len(l.Count(called.Sites()).Protected) < l.Protected || slices.Contains(l.Older, called.CallerID())
	})
}

func (l Lock) mountsProtect(frame *outline.Frame) bool {
	lacksCheck := func(tests []*outline.Test) bool {
		return slices.ContainsFunc(l.Checks, func(c Check) bool { return !slices.ContainsFunc(tests, c.MetBy) })
	}
	census := l.Count(frame.Sites())
	bare := slices.DeleteFunc(slices.Clone(census.Exposed), func(site *outline.Site) bool {
		mounts := site.Mounts()
		return len(mounts) > 0 && !slices.ContainsFunc(mounts, lacksCheck)
	})
	return len(census.Protected)+len(census.Exposed)-len(bare) >= l.Protected
}

// OlderIn returns what passes for the protection around a vulnerable function, in its callers and where it is mounted.
func (l Lock) OlderIn(vuln *outline.Frame) Terms {
	var older Terms
	note := func(tests []*outline.Test) {
		for _, test := range tests {
			if slices.ContainsFunc(l.Checks, func(c Check) bool { return c.MetBy(test) }) {
				older = append(older, test.ID())
			}
		}
	}
	for _, called := range vuln.Callers() {
		census := l.Count(called.Sites())
		if len(census.Protected) >= l.Protected && (l.Kind != Guard || slices.ContainsFunc(census.Protected, l.hasFilter)) {
			older = append(older, called.CallerID())
		}
		for _, site := range slices.Concat(census.Protected, census.Exposed) {
			note(site.Tests())
		}
	}
	for _, site := range l.Count(vuln.Sites()).Exposed {
		if l.Kind == Guard {
			note(slices.Concat(site.Mounts()...))
		}
	}
	slices.Sort(older)
	return slices.Compact(older)
}

func (l Lock) hasFilter(site *outline.Site) bool {
	return slices.ContainsFunc(l.Checks, func(c Check) bool { return c.isFilterOf(site) })
}
