package snapshot

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// WorkTree returns the files on disk, as they are when first read.
func (r *Repo) WorkTree() *Tree { return newTree(disk{r}) }

// Folder returns the files on disk below dir, with no regard to git.
func Folder(dir string) *Tree { return newTree(disk{&Repo{Root: dir}}) }

type disk struct{ repo *Repo }

func (disk) top() Entry { return Entry{Name: ".", Kind: Dir} }

func (disk) identity() string { return "" }

func (d disk) list(name string, _ Entry) ([]Entry, error) {
	listed, err := os.ReadDir(filepath.Join(d.repo.Root, name))
	entries := make([]Entry, 0, len(listed))
	for _, entry := range listed {
		// Pipes and devices are left out: reading one may never end.
		switch mode := entry.Type(); {
		case mode.IsDir():
			entries = append(entries, Entry{Name: entry.Name(), Kind: Dir})
		case mode&fs.ModeSymlink != 0:
			entries = append(entries, Entry{Name: entry.Name(), Kind: Symlink})
		case mode.IsRegular():
			entries = append(entries, Entry{Name: entry.Name(), Kind: File, onDisk: entry})
		}
	}
	return entries, err
}

// Version is a text that differs between any two contents of the entry's path. It is empty where only the content can tell.
func (e Entry) Version() string {
	// Within one tick of the coarsest file system's clock, a file can change and keep its time.
	const tick = 2 * time.Second
	if e.onDisk == nil {
		return e.ID
	}
	info, err := e.onDisk.Info()
	if err != nil || time.Since(info.ModTime()) < tick {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

func (d disk) read(name string, entry Entry) ([]byte, error) {
	full := filepath.Join(d.repo.Root, name)
	if entry.Kind == Symlink {
		target, err := os.Readlink(full)
		return []byte(filepath.ToSlash(target)), err
	}
	return readRegular(full)
}

// readRegular opens without blocking, which a pipe would do for ever, and which also saves four system calls.
func readRegular(name string) ([]byte, error) {
	file, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errNotFile
	}
	return readBounded(file, info.Size())
}

func (d disk) paths() ([]string, error) { return d.repo.filesOnDisk(".") }

// filesOnDisk lists the files below dir that git tracks or does not ignore. A
// tracked file may be missing on disk. A folder that cannot be read stands for its files.
func (r *Repo) filesOnDisk(dir string) ([]string, error) {
	if r.GitDir == "" {
		return walkDisk(r.Root, dir)
	}
	out, warnings, err := r.git.RunWarned(context.Background(), nil, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ":(literal)"+dir)
	if err != nil {
		return nil, cmp.Or(r.refusal(), err)
	}
	paths := splitZ(out)
	for _, warning := range strings.Split(warnings, "could not open directory '")[1:] {
		if end := strings.LastIndex(warning, "': "); end > 0 {
			paths = append(paths, warning[:end])
		}
	}
	for i, path := range paths {
		paths[i] = strings.TrimSuffix(path, "/") // a folder, such as a nested repository
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

func walkDisk(root, dir string) ([]string, error) {
	var paths []string
	err := fs.WalkDir(os.DirFS(root), dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			paths = append(paths, path)
		case path != dir && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return fs.SkipDir
		}
		return nil
	})
	slices.Sort(paths)
	return paths, err
}
