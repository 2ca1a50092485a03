package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"prevent/engine/plumbing/lazy"
)

// ErrNoCommit is returned for a revision that names no commit in this clone.
var ErrNoCommit = errors.New("no such commit")

// Commit is one commit, as this clone has it.
type Commit struct {
	ID      string
	Subject string
	// Parents may name commits that a shallow clone lacks.
	Parents []string
	Tree    *Tree
}

// Commit reads the commit that a revision names.
func (r *Repo) Commit(revision string) (Commit, error) {
	object, err := r.objects.read(revision + "^{commit}")
	if errors.Is(err, ErrMissing) {
		return Commit{}, cmp.Or(r.refusal(), fmt.Errorf("%s: %w%s", revision, ErrNoCommit, r.shallowHint()))
	}
	if err != nil {
		return Commit{}, err
	}
	commit := Commit{ID: object.id}
	headers, message, _ := strings.Cut(string(object.data), "\n\n")
	commit.Subject, _, _ = strings.Cut(message, "\n")
	root := commitTree{repo: r}
	for header := range strings.SplitSeq(headers, "\n") {
		switch key, value, _ := strings.Cut(header, " "); key {
		case "tree":
			root.id = value
		case "author":
			root.author = value
		case "parent":
			commit.Parents = append(commit.Parents, value)
		}
	}
	commit.Tree = newTree(root)
	return commit, nil
}

// Head returns HEAD's tree, which is empty before the first commit.
func (r *Repo) Head() (*Tree, error) {
	head, err := r.Commit("HEAD")
	if errors.Is(err, ErrNoCommit) {
		return Memory(nil), nil
	}
	return head.Tree, err
}

// commitTree is the root tree object of a commit.
type commitTree struct {
	repo *Repo
	id   string
	// author is the commit's, as git writes an identity.
	author string
}

func (c commitTree) top() Entry { return Entry{Name: ".", Kind: Dir, ID: c.id} }

func (c commitTree) identity() string {
	if c.repo.objects.lacksSome.Load() {
		return ""
	}
	return c.id
}

func (c commitTree) list(_ string, dir Entry) ([]Entry, error) { return c.repo.objects.tree(dir.ID) }

func (c commitTree) read(name string, file Entry) ([]byte, error) { return c.repo.blob(name, file) }

func (c commitTree) paths() (paths []string, err error) {
	c.repo.objects.listed.Do(c.listFolders)
	var walk func(prefix, id string)
	walk = func(prefix, id string) {
		entries, failed := c.repo.objects.tree(id)
		err = cmp.Or(err, failed)
		for _, entry := range entries {
			if entry.Kind == Dir {
				walk(prefix+entry.Name+"/", entry.ID)
			} else {
				paths = append(paths, prefix+entry.Name)
			}
		}
	}
	walk("", c.id)
	slices.Sort(paths)
	return paths, err
}

// listFolders learns every folder from one answer of git's, and not from a round trip for each. Other commits share most of them.
func (c commitTree) listFolders() {
	out, err := c.repo.Git(nil, "ls-tree", "-r", "-t", "-z", "--full-tree", c.id)
	if err != nil {
		return // reading them one by one will say what is wrong
	}
	ids, folders := map[string]string{"": c.id}, map[string][]Entry{}
	for _, record := range splitZ(out) {
		head, name, _ := strings.Cut(record, "\t")
		mode, _, _ := strings.Cut(head, " ")
		dir, base := path.Split(name)
		entry := gitEntry(base, mode, head[strings.LastIndexByte(head, ' ')+1:])
		if base != "." && base != ".." {
			folders[dir] = append(folders[dir], entry)
		}
		if entry.Kind == Dir {
			ids[name+"/"] = entry.ID
		}
	}
	for dir, entries := range folders {
		sortEntries(entries)
		c.repo.objects.trees.Get(ids[dir], func() listing { return lazy.Of(entries, nil) })
	}
}
