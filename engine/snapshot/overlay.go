package snapshot

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// Memory returns a tree of the given files, by slash path.
func Memory(files map[string][]byte) *Tree {
	entries := make(map[string]Entry, len(files))
	for name, content := range files {
		entries[name] = Entry{content: append([]byte{}, content...)}
	}
	return newOverlay(nil, nil, entries)
}

// With returns the tree with the given contents in place of its own; nil deletes a file.
func (t *Tree) With(contents map[string][]byte) *Tree {
	entries := make(map[string]Entry, len(contents))
	for name, content := range contents {
		entries[name] = Entry{content: content}
		if content == nil {
			entries[name] = Entry{Kind: gone}
		}
	}
	return newOverlay(t, nil, entries)
}

// overlay is a tree, or nothing, with some paths replaced.
type overlay struct {
	under *Tree
	repo  *Repo
	files map[string]Entry
	// children holds, for each folder, the names in it that lead to a replaced path.
	children map[string]map[string]Entry
}

func newOverlay(under *Tree, repo *Repo, files map[string]Entry) *Tree {
	o := &overlay{under: under, repo: repo, files: files, children: map[string]map[string]Entry{}}
	for name, entry := range files {
		for ; name != "." && name != "/"; name, entry = path.Dir(name), (Entry{Kind: Dir}) {
			dir := path.Dir(name)
			if o.children[dir] == nil {
				o.children[dir] = map[string]Entry{}
			}
			entry.Name = path.Base(name)
			// A file and a folder may trade places in one change; the one that stays wins.
			if _, taken := o.children[dir][entry.Name]; !taken || entry.Kind != gone {
				o.children[dir][entry.Name] = entry
			}
			if entry.Kind == gone {
				break
			}
		}
	}
	return newTree(o)
}

func (*overlay) top() Entry { return Entry{Name: ".", Kind: Dir} }

func (o *overlay) identity() string {
	under := "nothing"
	if o.under != nil {
		under = o.under.ID()
	}
	if under == "" || o.repo != nil && o.repo.objects.lacksSome.Load() {
		return ""
	}
	parts := []string{under}
	for _, name := range slices.Sorted(maps.Keys(o.files)) {
		entry := o.files[name]
		if entry.content != nil {
			return ""
		}
		parts = append(parts, fmt.Sprintf("%q %d %s", name, entry.Kind, entry.ID))
	}
	return strings.Join(parts, " ")
}

func (o *overlay) list(name string, _ Entry) ([]Entry, error) {
	var below []Entry
	if o.under != nil && o.under.IsDir(name) {
		var err error
		if below, err = o.under.List(name); err != nil {
			return nil, err
		}
	}
	replaced := o.children[name]
	if replaced == nil {
		return below, nil
	}
	var entries []Entry
	for _, entry := range below {
		if _, ok := replaced[entry.Name]; !ok {
			entries = append(entries, entry)
		}
	}
	for _, entry := range replaced {
		if entry.Kind != gone {
			entries = append(entries, entry)
		}
	}
	sortEntries(entries)
	return entries, nil
}

func (o *overlay) read(name string, entry Entry) ([]byte, error) {
	switch _, replaced := o.files[name]; {
	case !replaced:
		return o.under.storage.read(name, entry)
	case entry.content == nil:
		return o.repo.blob(name, entry)
	case len(entry.content) > MaxFileSize:
		return entry.content[:8000], ErrTooLarge
	}
	return entry.content, nil
}

func (o *overlay) paths() ([]string, error) {
	var below []string
	if o.under != nil {
		var err error
		if below, err = o.under.Paths(); err != nil {
			return nil, err
		}
	}
	return o.merge(below, func(string) bool { return true }), nil
}

// merge takes paths of the tree below, and puts in place of the replaced ones those that keep accepts.
func (o *overlay) merge(below []string, keep func(name string) bool) []string {
	paths := slices.DeleteFunc(slices.Clone(below), func(name string) bool {
		_, replaced := o.files[name]
		return replaced
	})
	for name := range maps.Keys(o.files) {
		if o.files[name].Kind != gone && keep(name) {
			paths = append(paths, name)
		}
	}
	slices.Sort(paths)
	return paths
}
