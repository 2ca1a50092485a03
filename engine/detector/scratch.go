package detector

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"prevent/engine/snapshot"
)

// scratch puts the judged content on disk for an outside program, where the work tree does not have it.
type scratch struct {
	tree, disk *snapshot.Tree
	// root is the real root, or else copies.
	root, dir, copies string
}

func newScratch(snap *snapshot.Snapshot) (*scratch, error) {
	dir, err := os.MkdirTemp("", "prevent-")
	if err != nil {
		return nil, err
	}
	// Programs report paths with links resolved, and the temporary folder is often behind one.
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	s := &scratch{tree: snap.Tree, dir: dir, copies: filepath.Join(dir, "tree")}
	s.root = cmp.Or(snap.Root, s.copies)
	s.disk = snapshot.Folder(s.root)
	return s, os.Mkdir(s.copies, 0o700)
}

func (s *scratch) remove() { _ = os.RemoveAll(s.dir) }

// onDisk reports whether the work tree has the judged content at name.
func (s *scratch) onDisk(name string) bool {
	judged, err := s.tree.ReadFile(name)
	saved, diskErr := s.disk.ReadFile(name)
	return err == nil && diskErr == nil && bytes.Equal(judged, saved)
}

// pathHolding returns an absolute path that holds the judged content of name.
func (s *scratch) pathHolding(name string) (string, error) {
	if s.onDisk(name) {
		return filepath.Join(s.root, name), nil
	}
	return filepath.Join(s.copies, name), copyFile(s.tree, name, s.copies)
}

// rootHolding returns a root in which the wanted files are the judged ones.
func (s *scratch) rootHolding(wanted func(name string) bool) (string, error) {
	paths, err := s.tree.Paths()
	if err != nil {
		return "", err
	}
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return !wanted(name) || !s.tree.IsFile(name) })
	if s.root != s.copies && !slices.ContainsFunc(paths, func(name string) bool { return !s.onDisk(name) }) && !s.diskHasMore(wanted) {
		return s.root, nil
	}
	for _, name := range paths {
		if err := copyFile(s.tree, name, s.copies); err != nil {
			return "", err
		}
	}
	return s.copies, nil
}

// diskHasMore reports whether the work tree has a wanted file that the judged tree lacks.
func (s *scratch) diskHasMore(wanted func(name string) bool) bool {
	repo, err := snapshot.Open(s.root)
	if err != nil {
		return true
	}
	defer repo.Close()
	paths, err := repo.WorkTree().Paths()
	return err != nil || slices.ContainsFunc(paths, func(name string) bool {
		return wanted(name) && s.disk.IsFile(name) && !s.tree.IsFile(name)
	})
}

// folderOf returns where an origin's files are on disk, writing them out if they come from a commit.
func (s *scratch) folderOf(origin *Origin) (string, error) {
	if origin.Disk != "" {
		return origin.Disk, nil
	}
	folder := filepath.Join(s.dir, "policy")
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) {
		return folder, err
	}
	return folder, fs.WalkDir(origin.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		return copyFile(origin.Files, name, folder)
	})
}

func copyFile(from fs.FS, name, root string) error {
	data, err := fs.ReadFile(from, name)
	if err != nil {
		return err
	}
	info, err := fs.Stat(from, name)
	if err != nil {
		return err
	}
	local, err := filepath.Localize(name)
	if err != nil {
		return err
	}
	target := filepath.Join(root, local)
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	return os.WriteFile(target, data, info.Mode().Perm()|0o600)
}

// relative turns a path that a program printed into a slash path from the root.
func (s *scratch) relative(name string) string {
	if name == "" {
		return ""
	}
	abs := name
	if !filepath.IsAbs(name) {
		abs = filepath.Join(s.root, name)
	}
	for _, root := range []string{s.copies, s.root} {
		if rel, err := filepath.Rel(root, abs); err == nil && filepath.IsLocal(rel) {
			return filepath.ToSlash(rel)
		}
	}
	return path.Clean(filepath.ToSlash(name))
}

// hideIn takes the roots out of a program's text, so that a report is the same on every run.
func (s *scratch) hideIn(text string) string {
	separator := string(filepath.Separator)
	return strings.NewReplacer(s.copies+separator, "", s.dir+separator, "", s.root+separator, "").Replace(text)
}
