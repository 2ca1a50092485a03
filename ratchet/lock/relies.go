package lock

import (
	"bytes"
	"slices"
	"strings"

	"prevent/ratchet"
	"prevent/ratchet/outline"
	"prevent/ratchet/track"
)

// usesTouched reports whether the change touches a file that the lock lists as holding its protection.
func usesTouched(finder *track.Finder, entry ratchet.Entry) bool {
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
func mayHaveLost(finder *track.Finder, entry ratchet.Entry) bool {
	if finder.Then == nil {
		return false
	}
	var names []string
	for _, need := range stored(entry, `"needs"`) {
		// A predicate may have become a test, and a step is known by its call.
		names = slices.Concat(names, finder.Lost(need), finder.Lost(fieldOf(need)), finder.Lost(need[strings.LastIndexByte(need, '.')+1:]+"()"))
	}
	for _, term := range stored(entry, `"terms"`) {
		names = slices.Concat(names, finder.Lost(term), finder.Lost(outline.AnyTest))
	}
	for _, name := range stored(entry, `"calls"`) {
		names = append(names, finder.Lost(name+"()")...)
	}
	if len(names) == 0 {
		return false
	}
	text, err := finder.Now.Project.Tree().ReadFile(entry.File)
	return err == nil && slices.ContainsFunc(names, func(name string) bool { return bytes.Contains(text, []byte(name)) })
}

// stored returns the words of each string that a lock has under a quoted key.
// Decoding every lock at every commit would cost more than all the rest.
func stored(entry ratchet.Entry, key string) []string {
	var words []string
	for _, rest, found := bytes.Cut(entry.Lock, []byte(key)); found; _, rest, found = bytes.Cut(rest, []byte(key)) {
		value, _, _ := bytes.Cut(bytes.TrimLeft(bytes.TrimLeft(rest, ": \t\r\n"), `"`), []byte(`"`))
		words = append(words, strings.Fields(string(value))...)
	}
	return words
}
