package corpus

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"prevent/corpus/pinned"
)

func run(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %s", args, out)
	}
	return strings.TrimSpace(string(out))
}

// upstream returns a repository of two commits, and a cell that pins them as acme/app.
func upstream(t *testing.T) (string, pinned.Cell) {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_ALLOW_PROTOCOL", "file")
	dir := t.TempDir()
	run(t, dir, "init", "-q", "-b", "main")
	run(t, dir, "commit", "-q", "--allow-empty", "-m", "bug")
	run(t, dir, "commit", "-q", "--allow-empty", "-m", "fix")
	return dir, pinned.Cell{Repo: "acme/app", FixSHA: run(t, dir, "rev-parse", "HEAD")}
}

func TestMirrorLayouts(t *testing.T) {
	origin, cell := upstream(t)
	parent := run(t, origin, "rev-parse", "HEAD^")
	for layout, kind := range map[string]string{
		"acme+app/repo": "--bare", "acme+app": "--no-bare", "acme/app": "--no-bare", "acme/app.git": "--bare", "app": "--no-bare", "app.git": "--bare",
	} {
		mirror := t.TempDir()
		run(t, mirror, "clone", "-q", kind, origin, layout)
		got, err := Locator{Mirror: mirror, Offline: true}.Find(t.Context(), cell)
		if err != nil || got.Fix != cell.FixSHA || got.Vuln != parent {
			t.Errorf("%s: got %+v, %v", layout, got, err)
		}
	}
}

func TestClonesOnceAndOnlyWhenAllowed(t *testing.T) {
	origin, cell := upstream(t)
	cell.Repo = "file://" + filepath.ToSlash(origin)
	clones := 0
	locator := Locator{Cache: t.TempDir(), Offline: true, Cloning: func(string) { clones++ }}
	if _, err := locator.Find(t.Context(), cell); err == nil {
		t.Fatal("cloned while offline")
	}
	for _, locator.Offline = range []bool{false, false, true} {
		if got, err := locator.Find(t.Context(), cell); err != nil || got.Fix != cell.FixSHA || clones != 1 {
			t.Fatalf("got %+v, %v after %d clones", got, err, clones)
		}
	}
}

func TestFetchesAFixThatIsOnNoBranch(t *testing.T) {
	origin, cell := upstream(t)
	run(t, origin, "update-ref", "refs/pull/1/head", "HEAD")
	run(t, origin, "reset", "-q", "HEAD^")
	cell.Repo = "file://" + filepath.ToSlash(origin)
	if got, err := (Locator{Cache: t.TempDir()}).Find(t.Context(), cell); err != nil || got.Fix != cell.FixSHA {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestARepositoryThatIsGoneIsNotRun(t *testing.T) {
	origin, cell := upstream(t)
	cell.Repo = "file://" + filepath.ToSlash(origin) + "/gone"
	bench := Bench{Locator: Locator{Cache: t.TempDir()}}
	if got, err := bench.Run(t.Context(), cell); err != nil || got.Outcome != NotRun || !strings.Contains(got.Reason, "git fetch") {
		t.Fatalf("got %+v, %v", got, err)
	}
}
