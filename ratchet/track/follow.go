package track

import (
	"slices"
	"strings"

	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/ratchet"
	"prevent/ratchet/anchor"
	"prevent/ratchet/outline"
)

// Follows reports whether an entry's file is now at path: by name, by a
// rename in the change, or by renames in history.
func (f *Finder) Follows(e ratchet.Entry, path string) bool {
	snap := f.Snapshot
	if e.Names(path, snap.Tree.IsFile) {
		return true
	}
	before := snap.BasePath(path)
	if before != path && e.Names(before, snap.Base.IsFile) {
		return true
	}
	if snap.Tree.IsFile(e.File) {
		return false
	}
	if _, known := f.former[before]; !known {
		f.former[before] = formerPaths(snap.Root, before)
	}
	return slices.ContainsFunc(f.former[before], func(former string) bool {
		return e.Names(former, snap.Tree.IsFile)
	})
}

// formerPaths lists the paths that a committed file has had. Without git or history there are none.
func formerPaths(root, path string) []string {
	if root == "" {
		return nil
	}
	repo, err := snapshot.Open(root)
	if err != nil {
		return nil
	}
	defer repo.Close()
	out, _ := repo.Git(nil, "log", "--follow", "--diff-filter=R", "--name-status", "-z", "--format=", "--no-show-signature", "--", ":(literal)"+path)
	var paths []string
	for record := range slices.Chunk(strings.Split(string(out), "\x00"), 3) {
		if len(record) == 3 {
			paths = append(paths, record[1])
		}
	}
	return paths
}

// BeforeFix calls use with an entry's function as the parent of its fix has it, if this clone has that commit.
func (f *Finder) BeforeFix(entry ratchet.Entry, a anchor.Anchor, use func(*outline.Frame)) {
	if f.Snapshot.Root == "" || entry.Fix == "" || strings.Trim(entry.Fix, "0123456789abcdef") != "" {
		return
	}
	repo, err := snapshot.Open(f.Snapshot.Root)
	if err != nil {
		return
	}
	defer repo.Close()
	parent, err := repo.Commit(entry.Fix + "^")
	if err != nil {
		return
	}
	project := source.NewProject(parent.Tree, nil)
	if file, err := project.File(entry.File); err == nil && a.Named(file) != nil {
		use(outline.Read(f.Now.Of(project), a.Named(file)))
	}
}
