package snapshot

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAVersionTellsContentsApartOrIsEmpty(t *testing.T) {
	dir := t.TempDir()
	saved := func(text string, age time.Duration) string {
		t.Helper()
		name, at := filepath.Join(dir, "a.ts"), time.Now().Add(-age)
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(name, at, at); err != nil {
			t.Fatal(err)
		}
		entry, err := Folder(dir).Entry("a.ts")
		if err != nil {
			t.Fatal(err)
		}
		return entry.Version()
	}
	if first, second := saved("one", time.Hour), saved("two", time.Minute); first == "" || second == "" || first == second {
		t.Errorf("two saves have the versions %q and %q", first, second)
	}
	if version := saved("new", 0); version != "" {
		t.Errorf("a file that was just saved has the version %q", version)
	}
	if entry, _ := Folder(dir).With(map[string][]byte{"a.ts": []byte("unsaved")}).Entry("a.ts"); entry.Version() != "" {
		t.Errorf("unsaved text has the version %q", entry.Version())
	}
}
