package snapshot

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"prevent/engine/plumbing/lazy"
)

// MaxFileSize is the size past which a file is not read.
const MaxFileSize = 20 << 20

// ErrTooLarge comes with the first bytes of a file, enough to tell whether it is binary.
var ErrTooLarge = fmt.Errorf("larger than the %d MB size limit", MaxFileSize>>20)

var (
	errLinkLeaves = errors.New("a symbolic link that leaves the repository")
	errNotFile    = errors.New("not a file")
)

// Kind is what a path holds.
type Kind uint8

// The kinds of an Entry.
const (
	File Kind = iota
	Dir
	Symlink
	Submodule
	gone // in an overlay: the path is deleted
)

// Entry is one name in a folder.
type Entry struct {
	Name string
	Kind Kind
	// ID is the git object id; it is empty on disk and in memory.
	ID string
	// Executable is known for git objects only.
	Executable bool

	content []byte      // set for a file in memory
	onDisk  fs.DirEntry // set for a file on disk
}

// storage is where a Tree's bytes are: in git, on disk, or laid over another tree.
type storage interface {
	top() Entry
	// list returns a folder's entries, sorted by name.
	list(name string, dir Entry) ([]Entry, error)
	// read returns a file's content or a link's target.
	read(name string, file Entry) ([]byte, error)
	paths() ([]string, error)
	identity() string
}

// Tree is a read-only tree of files, safe for concurrent use, and an fs.FS.
// Symbolic links are followed within it and never out of it.
type Tree struct {
	storage storage
	dirs    lazy.Map[string, listing]
	paths   func() ([]string, error)
}

type listing = lazy.Result[[]Entry]

func newTree(s storage) *Tree { return &Tree{storage: s, paths: sync.OnceValues(s.paths)} }

// Paths lists everything but folders, sorted. It costs a git process or a walk of the whole tree.
func (t *Tree) Paths() ([]string, error) { return t.paths() }

// ID is the same for two trees only if they hold the same files. It is empty where git does not
// vouch for all of them: on disk, in memory, and once an object has turned out to be missing.
func (t *Tree) ID() string { return t.storage.identity() }

// Entry returns what is at name, without following a link there.
func (t *Tree) Entry(name string) (Entry, error) {
	_, entry, err := t.walk(name, false, 0)
	return entry, err
}

// IsFile reports whether name is a file, or a link to one.
func (t *Tree) IsFile(name string) bool {
	_, entry, err := t.walk(name, true, 0)
	return err == nil && entry.Kind == File
}

// IsDir reports whether name is a folder, or a link to one.
func (t *Tree) IsDir(name string) bool {
	_, entry, err := t.walk(name, true, 0)
	return err == nil && entry.Kind == Dir
}

// List returns a folder's entries, sorted by name. The caller must not change them.
func (t *Tree) List(name string) ([]Entry, error) {
	name, entry, err := t.walk(name, true, 0)
	if err != nil {
		return nil, err
	}
	return t.list(name, entry)
}

// ReadFile returns a file's bytes, which the caller must not change.
func (t *Tree) ReadFile(name string) ([]byte, error) {
	resolved, entry, err := t.walk(name, true, 0)
	if err == nil && entry.Kind != File {
		err = errNotFile
	}
	var data []byte
	if err == nil {
		data, err = t.storage.read(resolved, entry)
	}
	if err != nil {
		return data, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return data, nil
}

func (t *Tree) list(name string, dir Entry) ([]Entry, error) {
	if dir.Kind != Dir {
		return nil, fs.ErrNotExist
	}
	return t.dirs.Get(name, func() listing { return lazy.Of(t.storage.list(name, dir)) }).Split()
}

// walk finds name, and returns it with the links on the way resolved.
func (t *Tree) walk(name string, follow bool, links int) (string, Entry, error) {
	const maxLinks = 16
	at, entry := ".", t.storage.top()
	if name == "." {
		return at, entry, nil
	}
	// A folder that has been listed was reached through no link, so the walk can start there.
	start := strings.LastIndexByte(name, '/') + 1
	if _, isListed := t.dirs.Peek(name[:max(0, start-1)]); isListed && start > 2 {
		at = name[:start-1]
	} else {
		start = 0
	}
	for start <= len(name) {
		part, rest, more := strings.Cut(name[start:], "/")
		entries, err := t.list(at, entry)
		if err != nil {
			return "", Entry{}, err
		}
		i, found := slices.BinarySearchFunc(entries, part, func(e Entry, n string) int { return strings.Compare(e.Name, n) })
		if !found {
			return "", Entry{}, fs.ErrNotExist
		}
		start += len(part) + 1
		at, entry = name[:start-1], entries[i]
		if entry.Kind == Symlink && (more || follow) {
			target, err := t.storage.read(at, entry)
			if err != nil {
				return "", Entry{}, err
			}
			next := path.Join(path.Dir(at), string(target), rest)
			if path.IsAbs(string(target)) || !fs.ValidPath(next) || links == maxLinks {
				return "", Entry{}, errLinkLeaves
			}
			return t.walk(next, follow, links+1)
		}
	}
	return at, entry, nil
}

func sortEntries(entries []Entry) {
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
}

// readBounded reads size bytes, or the first few of more than MaxFileSize.
func readBounded(r io.Reader, size int64) ([]byte, error) {
	if size > MaxFileSize {
		head := make([]byte, 8000)
		_, _ = io.ReadFull(r, head)
		return head, ErrTooLarge
	}
	data := make([]byte, size)
	_, err := io.ReadFull(r, data)
	return data, err
}
