package lock

import (
	"bytes"
	"slices"
	"strings"

	"prevent/ratchet"
	"prevent/ratchet/outline"
)

// usesTouched reports whether the change touches a file that the lock lists as holding its protection.
func usesTouched(finder *ratchet.Finder, entry ratchet.Entry) bool {
	if !bytes.Contains(entry.Lock, []byte(`uses"`)) {
		return false
	}
	for _, change := range finder.Snapshot.Changes {
		if bytes.Contains(entry.Lock, []byte(finder.Snapshot.BasePath(change.Path)+`"`)) {
			return true
		}
	}
	return false
}

// mayHaveLost reports whether the change weakens a helper into which the
// protection may have moved since the fix. The lock's own file is read only
// when a changed function has lost something that the lock names.
func mayHaveLost(finder *ratchet.Finder, entry ratchet.Entry) bool {
	if len(finder.Losses()) == 0 {
		return false
	}
	l, err := Of(entry)
	if err != nil {
		return false // it is reported when its file is touched
	}
	return slices.ContainsFunc(finder.Losses(), func(loss ratchet.Loss) bool {
		if !l.names(loss.Terms) {
			return false
		}
		file, err := finder.Project.File(entry.File)
		return err == nil && slices.ContainsFunc(loss.Names, func(name string) bool { return strings.Contains(file.Text, name) })
	})
}

// names reports whether the lock's protection is made of one of the terms.
func (l Lock) names(terms outline.Terms) bool {
	if l.Kind == Step {
		return terms[l.Needs[0][strings.LastIndexByte(l.Needs[0], '.')+1:]+"()"]
	}
	return slices.ContainsFunc(l.Needs, func(need string) bool { return terms.Mentions(need) || terms["."+strings.TrimSuffix(need, ":")] }) ||
		slices.ContainsFunc(l.Checks, func(c Check) bool { return terms[outline.AnyTest] || terms[c.Calls+"()"] || terms.Count(c.Terms) > 0 })
}
