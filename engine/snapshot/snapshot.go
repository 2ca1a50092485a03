// Package snapshot gives one read-only view of the tree being judged, with its
// changes and its base: the index, a commit, the work tree or an edit in memory.
//
// A view of git never lists the whole repository to answer for a few files. It
// reads tree objects on demand through one `git cat-file --batch`, and the
// index is HEAD's tree with the staged changes laid over it. So a commit costs
// the same in a large repository as in a small one, and nothing is ever
// stashed, checked out or written.
package snapshot

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// Mode is how the files to judge were named.
type Mode string

// The modes of a Snapshot.
const (
	ModeStaged Mode = "staged"
	ModeRange  Mode = "range"
	ModePaths  Mode = "paths"
	ModeAll    Mode = "all"
	ModeEdit   Mode = "edit"
	// ModeHistory judges one past version of a file.
	ModeHistory Mode = "history"
)

// Snapshot is a tree with the files in it that are to be judged.
type Snapshot struct {
	Mode Mode
	// Root is the absolute path of the work tree; it is empty for a tree in memory or in a bare repository.
	Root string
	Tree *Tree
	// Base is the tree before the change. It is nil for ModePaths and ModeAll.
	Base *Tree
	// Merged are the other parents' trees, where the change is a merge. Ancestors holds, for each, the
	// tree that it shares with Base, which is empty where the clone has none.
	Merged, Ancestors []*Tree
	// Changes are sorted by path.
	Changes []Change

	// tip is the end of a range, as the user named it.
	tip string
}

// Status is what happened to a path.
type Status string

// The statuses of a Change. Without a base, every file is Added.
const (
	Added    Status = "added"
	Modified Status = "modified"
	Renamed  Status = "renamed"
	Deleted  Status = "deleted"
	Unmerged Status = "unmerged"
)

// Change is one path that differs from the base.
type Change struct {
	Path   string `json:"path"`
	Status Status `json:"status"`
	// From is the path in the base, for a rename.
	From string `json:"from,omitempty"`
}

func (s *Snapshot) changeAt(path string) (Change, bool) {
	i, found := slices.BinarySearchFunc(s.Changes, path, func(c Change, p string) int { return strings.Compare(c.Path, p) })
	if !found {
		return Change{}, false
	}
	return s.Changes[i], true
}

// BasePath returns where the base has the file now at path.
func (s *Snapshot) BasePath(path string) string {
	change, _ := s.changeAt(path)
	return cmp.Or(change.From, path)
}

// Touches reports whether the change edits, removes or renames the base's file at path.
func (s *Snapshot) Touches(path string) bool {
	_, changed := s.changeAt(path)
	return changed || !s.Tree.IsFile(path)
}

// Renames maps each renamed file's path in the base to its path now.
func (s *Snapshot) Renames() map[string]string {
	renames := map[string]string{}
	for _, change := range s.Changes {
		if change.From != "" {
			renames[change.From] = change.Path
		}
	}
	return renames
}

// Files judges the given paths of a tree, with no base.
func Files(tree *Tree, paths []string) *Snapshot {
	snap := &Snapshot{Mode: ModePaths, Tree: tree}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		snap.Changes = append(snap.Changes, Change{Path: path, Status: Added})
	}
	return snap
}

// All judges every file of the work tree that git does not ignore.
func (r *Repo) All() (*Snapshot, error) {
	tree := r.WorkTree()
	paths, err := tree.Paths()
	if err != nil {
		return nil, err
	}
	snap := Files(tree, paths)
	snap.Mode, snap.Root = ModeAll, r.Root
	return snap, nil
}

// Paths judges the named files and folders of the work tree. Names are as a
// user types them: absolute, or relative to the current directory.
func (r *Repo) Paths(names []string) (*Snapshot, error) {
	tree := r.WorkTree()
	var paths []string
	for _, name := range names {
		path, err := r.Rel(name)
		if err != nil {
			return nil, err
		}
		entry, err := tree.Entry(path)
		if err != nil {
			return nil, fmt.Errorf("%s: no such file or folder", name)
		}
		if entry.Kind != Dir {
			paths = append(paths, path)
			continue
		}
		below, err := r.filesOnDisk(path)
		if err == nil && len(below) == 0 {
			// A folder that git ignores is still judged when it is asked for by name.
			below, err = walkDisk(r.Root, path)
		}
		if err != nil {
			return nil, err
		}
		paths = append(paths, below...)
	}
	snap := Files(tree, paths)
	snap.Root = r.Root
	return snap, nil
}

// Edit judges the work tree as it would be with the given contents, by path
// from the root; nil deletes a file. The base is the work tree as it is.
func (r *Repo) Edit(contents map[string][]byte) *Snapshot {
	base := r.WorkTree()
	snap := &Snapshot{Mode: ModeEdit, Root: r.Root, Tree: base.With(contents), Base: base}
	for _, path := range slices.Sorted(maps.Keys(contents)) {
		status := Added
		if contents[path] == nil {
			status = Deleted
		} else if base.IsFile(path) {
			status = Modified
		}
		snap.Changes = append(snap.Changes, Change{Path: path, Status: status})
	}
	return snap
}

// Rel turns a path as a user types it into a slash path from the root. The file need not exist.
func (r *Repo) Rel(name string) (string, error) {
	abs, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	for _, candidate := range []string{abs, realPath(abs)} {
		if rel, err := filepath.Rel(r.Root, candidate); err == nil && filepath.IsLocal(rel) {
			return filepath.ToSlash(rel), nil
		}
	}
	return "", fmt.Errorf("%s: outside %s", name, r.Root)
}

// realPath resolves the links in the part of an absolute path that exists.
func realPath(abs string) string {
	if resolved, err := filepath.EvalSymlinks(abs); err == nil {
		return resolved
	}
	if parent := filepath.Dir(abs); parent != abs {
		return filepath.Join(realPath(parent), filepath.Base(abs))
	}
	return abs
}
