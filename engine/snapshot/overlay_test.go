package snapshot

import (
	"flag"
	"io/fs"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAnOverlayIsTheTreeWithItsChanges(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	names := []string{"a.ts", "b.ts", "d/a.ts", "d/e/a.ts", "d.ts", "f/[id].ts"}
	contents := rapid.SampledFrom([][]byte{{}, []byte("one"), []byte("two")})
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.MapOf(rapid.SampledFrom(names), contents).Draw(t, "files")
		changes := rapid.MapOf(rapid.SampledFrom(names), rapid.OneOf(contents, rapid.Just[[]byte](nil))).Draw(t, "changes")
		tree := Memory(want).With(changes)
		maps.Copy(want, changes)
		maps.DeleteFunc(want, func(_ string, content []byte) bool { return content == nil })

		var walked []string
		err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				walked = append(walked, name)
			}
			return err
		})
		slices.Sort(walked)
		listed, _ := tree.Paths()
		if keys := slices.Sorted(maps.Keys(want)); err != nil || !slices.Equal(walked, keys) || !slices.Equal(listed, keys) {
			t.Fatalf("walked %v and listed %v, want %v (%v)", walked, listed, keys, err)
		}
		for _, name := range names {
			if got, err := tree.ReadFile(name); (err == nil) != (want[name] != nil) || string(got) != string(want[name]) {
				t.Fatalf("%s holds %q, %v", name, got, err)
			}
		}
	})
}

func FuzzParseTree(f *testing.F) {
	f.Add([]byte("100644 a.ts\x0001234567890123456789" + "40000 ..\x0001234567890123456789"))
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, _ := parseTree(data, 20)
		if slices.ContainsFunc(entries, func(e Entry) bool { return e.Name == ".." || len(e.ID) != 40 }) {
			t.Fatalf("%+v", entries)
		}
	})
}
