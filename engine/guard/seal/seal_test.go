package seal

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

func TestConcurrentStagesAreAllKept(t *testing.T) {
	store := Open(t.TempDir(), time.Now())
	stages := make([]string, 12)
	for i := range stages {
		stages[i] = fmt.Sprint("stage", i)
	}
	if err := store.Arm(Armed{Name: "exam", Target: ".", Stages: stages, Expires: store.Now.Add(time.Hour)}); err != nil {
		t.Fatal(err)
	}
	var group errgroup.Group
	for _, stage := range stages[1:] {
		group.Go(func() error { _, err := store.Log("", stage); return err })
		group.Go(func() error { _, err := store.Armed(); return err })
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	if armed, err := store.Armed(); err != nil || len(armed) != 1 || strings.Join(armed[0].Pending(), " ") != "stage0" {
		t.Errorf("got %+v, %v", armed, err)
	}
	if log, err := os.ReadFile(store.LogPath()); err != nil || strings.Count(string(log), "\n") != len(stages) {
		t.Errorf("log: %s, %v", log, err)
	}
}

func FuzzMarker(f *testing.F) {
	f.Add(`{"version":1,"seals":[{"name":"a","target":".","expires":"2999-01-01T00:00:00Z"}]}`)
	f.Add(`{"version":1,"seals":[null]}`)
	f.Add(``)
	f.Fuzz(func(t *testing.T, text string) {
		store := Store{Dir: t.TempDir(), Now: time.Now()}
		if err := os.WriteFile(store.MarkerPath(), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		armed, err := store.Armed()
		if err != nil && !strings.HasPrefix(err.Error(), store.MarkerPath()) {
			t.Errorf("%q does not name the marker", err)
		}
		for _, a := range armed {
			if a.Name == "" || !a.Expires.After(store.Now) {
				t.Errorf("%+v is armed", a)
			}
		}
	})
}
