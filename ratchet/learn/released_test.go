package learn_test

import (
	"path"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"prevent/corpus/pinned"
	"prevent/engine/source"
	"prevent/ratchet"
	"prevent/ratchet/anchor"
	"prevent/ratchet/lock"
	"prevent/ratchet/outline"
)

// TestReleasedLocks opens what a release stored for each scenario, and holds it to the scenario's stories.
func TestReleasedLocks(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/released/d779a2d.txtar")
	if err != nil || len(archive.Files) == 0 {
		t.Fatalf("nothing stored: %v", err)
	}
	all := scenarios(t)
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			if path.Base(file.Name) == pinned.FileName {
				if _, err := pinned.Parse(file.Name, file.Data); err != nil {
					t.Error(err)
				}
				return
			}
			entries, err := ratchet.Parse(file.Name, file.Data)
			entries = slices.DeleteFunc(entries, func(entry ratchet.Entry) bool { return entry.Lock == nil })
			i := slices.IndexFunc(all, func(s scenario) bool { return s.name == path.Dir(file.Name) })
			if err != nil || len(entries) == 0 || i < 0 {
				t.Fatalf("%d locks for scenario %d: %v", len(entries), i, err)
			}
			// The release took a chained route's middleware for any second argument of the file's top level.
			all[i].tell(t, entries, "middleware_chained/broken-traded", "middleware_chained/broken-unchained", "middleware_chained/holds-unchained")
			for _, entry := range entries {
				checkHashes(t, all[i], entry)
			}
		})
	}
}

// checkHashes works out an entry's shape and marks again, from the code that they were made of.
func checkHashes(t *testing.T, s scenario, entry ratchet.Entry) {
	l, err := lock.Of(entry)
	if err != nil {
		t.Fatal(err)
	}
	stored, ok := anchor.Decode(entry.Anchor)
	if !ok {
		t.Fatal("the anchor cannot be read")
	}
	vuln := stored.Named(source.NewFile(entry.File, s.commits["vuln"][entry.File]))
	fixed := stored.Named(source.NewFile(entry.File, s.commits["fix"][entry.File]))
	if vuln == nil || fixed == nil {
		t.Fatalf("no function is named %q", stored.Function)
	}
	if got := outline.Shape(vuln.File, vuln.Node); got != l.Was {
		t.Errorf("the shape %s has become %s", l.Was, got)
	}
	if got := anchor.To(fixed, vuln).Marks; got != stored.Marks {
		t.Errorf("the marks %s have become %s", stored.Marks, got)
	}
}
