package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// rawDiff makes git list changes the same way under any user configuration.
func rawDiff(command string, args ...string) []string {
	return append([]string{
		command, "--raw", "-z", "--no-abbrev", "--no-relative", "--no-ext-diff", "--no-color",
		"--ignore-submodules=none", "-M", "-l5000", "-O/dev/null",
	}, args...)
}

// Staged judges the index against HEAD. In a hook, that is the index that the commit will be made from.
func (r *Repo) Staged() (*Snapshot, error) {
	var (
		group errgroup.Group
		head  *Tree
	)
	group.Go(func() (err error) {
		head, err = r.Head()
		return err
	})
	out, err := r.Git(nil, rawDiff("diff", "--cached")...)
	if err = cmp.Or(err, group.Wait()); err != nil {
		return nil, err
	}
	changes, entries, _ := parseRaw(splitZ(out))
	snap := &Snapshot{Mode: ModeStaged, Root: r.Root, Tree: newOverlay(head, r, entries), Base: head, Changes: changes}
	r.addMerged(snap, "HEAD", r.mergeHeads())
	return snap, nil
}

// Committing returns the staged change if git is making a commit and the change has each of the named files, and else nil.
// That is how lint-staged calls a task, and the files alone would have no base.
func (r *Repo) Committing(names []string) *Snapshot {
	if os.Getenv("GIT_INDEX_FILE") == "" {
		return nil
	}
	staged, err := r.Staged()
	if err != nil {
		return nil
	}
	for _, name := range names {
		path, _ := r.Rel(name) // Paths reports a wrong one
		if _, changed := staged.changeAt(path); !changed {
			return nil
		}
	}
	return staged
}

// mergeHeads returns the commits that are being merged into HEAD.
func (r *Repo) mergeHeads() []string {
	recorded, _ := os.ReadFile(filepath.Join(r.GitDir, "MERGE_HEAD"))
	heads := strings.Fields(string(recorded))
	// Git runs pre-merge-commit before it writes that file, but names each commit in a variable.
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if id, ok := strings.CutPrefix(name, "GITHEAD_"); ok && len(recorded) == 0 {
			heads = append(heads, id)
		}
	}
	return heads
}

// addMerged records the other parents of a merge, as far as the clone has them.
func (r *Repo) addMerged(snap *Snapshot, first string, others []string) {
	for _, other := range others {
		parent, err := r.Commit(other)
		if err != nil {
			continue
		}
		shared := Memory(nil)
		if id, err := r.git.Line("merge-base", first, parent.ID); err == nil {
			if ancestor, err := r.Commit(id); err == nil {
				shared = ancestor.Tree
			}
		}
		snap.Merged, snap.Ancestors = append(snap.Merged, parent.Tree), append(snap.Ancestors, shared)
	}
}

// Ends returns the commits that "A..B" names; a side left out is HEAD.
func (r *Repo) Ends(spec string) (from, to Commit, err error) {
	a, b, ok := strings.Cut(strings.Replace(spec, "...", "..", 1), "..")
	if !ok {
		return from, to, fmt.Errorf("%s: a range is written A..B", spec)
	}
	if from, err = r.Commit(cmp.Or(a, "HEAD")); err != nil {
		return from, to, err
	}
	to, err = r.Commit(cmp.Or(b, "HEAD"))
	return from, to, err
}

// Range judges B of "A..B" against the merge base of the two.
func (r *Repo) Range(spec string) (*Snapshot, error) {
	from, to, err := r.Ends(spec)
	if err != nil {
		return nil, err
	}
	out, err := r.Git(nil, "merge-base", from.ID, to.ID)
	if err != nil {
		return nil, fmt.Errorf("%s: no merge base%s", spec, r.shallowHint())
	}
	snap, err := r.Between(strings.TrimSpace(string(out)), to.ID)
	if err == nil {
		snap.tip = spec[strings.LastIndex(spec, "..")+2:]
	}
	return snap, err
}

// Between judges one commit against another, whatever their ancestry.
func (r *Repo) Between(baseRevision, revision string) (*Snapshot, error) {
	base, err := r.Commit(baseRevision)
	if err != nil {
		return nil, err
	}
	commit, err := r.Commit(revision)
	if err != nil {
		return nil, err
	}
	if r.isPartial() {
		// Counting lines makes git fetch the changed files at once, and not one by one.
		_, _ = r.Git(nil, "diff-tree", "-r", "--shortstat", "--no-textconv", base.ID, commit.ID)
	}
	out, err := r.Git(nil, rawDiff("diff-tree", "-r", base.ID, commit.ID)...)
	if err != nil && r.isPartial() { // renames are found by content, which could not be fetched
		out, err = r.Git(nil, rawDiff("diff-tree", "-r", "-M100%", base.ID, commit.ID)...)
	}
	if err != nil {
		return nil, err
	}
	changes, _, _ := parseRaw(splitZ(out))
	return &Snapshot{Mode: ModeRange, Root: r.Root, Tree: commit.Tree, Base: base.Tree, Changes: changes}, nil
}

// Replayed is a past commit as the hook would have seen it.
type Replayed struct {
	Commit Commit
	// Snapshot is nil where a shallow clone lacks the commit's parent.
	Snapshot *Snapshot
}

// Replay returns each commit that `git rev-list` lists for args, staged
// against its first parent. One git process compares them all.
func (r *Repo) Replay(args ...string) ([]Replayed, error) {
	listed, err := r.Git(nil, append([]string{"rev-list"}, args...)...)
	if err != nil {
		return nil, err
	}
	var (
		replayed []Replayed
		pairs    strings.Builder
	)
	snapshots := map[string]*Snapshot{}
	for id := range strings.FieldsSeq(string(listed)) {
		commit, err := r.Commit(id)
		if err != nil {
			return nil, err
		}
		parent := Commit{Tree: Memory(nil)}
		if len(commit.Parents) > 0 {
			parent, err = r.Commit(commit.Parents[0])
		}
		switch {
		case errors.Is(err, ErrNoCommit):
		case err != nil:
			return nil, err
		default:
			snapshots[id] = &Snapshot{Mode: ModeStaged, Root: r.Root, Tree: commit.Tree, Base: parent.Tree}
			r.addMerged(snapshots[id], parent.ID, commit.Parents[min(1, len(commit.Parents)):])
			pairs.WriteString(strings.TrimSpace(id+" "+parent.ID) + "\n")
		}
		replayed = append(replayed, Replayed{Commit: commit, Snapshot: snapshots[id]})
	}
	out, err := r.Git(strings.NewReader(pairs.String()), rawDiff("diff-tree", "-r", "--root", "--stdin")...)
	if err != nil {
		return nil, err
	}
	for fields := splitZ(out); len(fields) > 0; {
		snap := snapshots[fields[0]]
		if snap == nil {
			return nil, fmt.Errorf("git diff-tree: unexpected %q", fields[0])
		}
		snap.Changes, _, fields = parseRaw(fields[1:])
	}
	return replayed, nil
}

// parseRaw reads records of ":oldmode newmode oldid newid STATUS", each
// followed by its paths, and returns the fields after the last.
func parseRaw(fields []string) (changes []Change, entries map[string]Entry, rest []string) {
	entries = map[string]Entry{}
	var removed []string
	for len(fields) > 1 && strings.HasPrefix(fields[0], ":") {
		header := strings.Fields(fields[0])
		change := Change{Path: fields[1], Status: Modified}
		fields = fields[2:]
		switch header[4][0] {
		case 'A':
			change.Status = Added
		case 'U':
			change.Status = Unmerged
		case 'D':
			change.Status = Deleted
			removed = append(removed, change.Path)
		case 'R':
			removed = append(removed, change.Path)
			change = Change{Path: fields[0], Status: Renamed, From: change.Path}
			fields = fields[1:]
		}
		if change.Status != Deleted && change.Status != Unmerged {
			entries[change.Path] = gitEntry(path.Base(change.Path), header[1], header[3])
		}
		changes = append(changes, change)
	}
	for _, name := range removed {
		if _, reused := entries[name]; !reused {
			entries[name] = Entry{Kind: gone}
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return changes, entries, fields
}
