package lock

import (
	"bytes"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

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
	// Only the keys that name the protection are decoded. A lock that cannot be read is reported when its file is touched.
	var stored struct {
		Needs  Terms `json:"needs"`
		Checks []struct {
			Calls string `json:"calls"`
			Terms Terms  `json:"terms"`
		} `json:"checks"`
	}
	if json.Unmarshal(entry.Lock, &stored) != nil {
		return false
	}
	var terms []string
	for _, need := range stored.Needs {
		// A step is known by its call, and a predicate may have become a test.
		terms = append(terms, need, fieldOf(need), need[strings.LastIndexByte(need, '.')+1:]+"()")
	}
	for _, check := range stored.Checks {
		terms = append(append(terms, check.Terms...), check.Calls+"()", outline.AnyTest)
	}
	return slices.ContainsFunc(finder.Losses(), func(loss ratchet.Loss) bool {
		if loss.Terms.Count(terms) == 0 {
			return false
		}
		text, err := finder.Project.Tree.ReadFile(entry.File)
		return err == nil && slices.ContainsFunc(loss.Names, func(name string) bool { return bytes.Contains(text, []byte(name)) })
	})
}
