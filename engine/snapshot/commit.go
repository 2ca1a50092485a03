package snapshot

import (
	"errors"
	"fmt"
	"slices"
	"strings"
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
	if errors.Is(err, errMissingObject) {
		return Commit{}, fmt.Errorf("%s: %w", revision, ErrNoCommit)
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

func (c commitTree) list(_ string, dir Entry) ([]Entry, error) { return c.repo.objects.tree(dir.ID) }

func (c commitTree) read(name string, file Entry) ([]byte, error) { return c.repo.blob(name, file) }

func (c commitTree) paths() ([]string, error) {
	out, err := c.repo.Git(nil, "ls-tree", "-r", "-z", "--name-only", "--full-tree", c.id)
	paths := splitZ(out)
	slices.Sort(paths)
	return paths, err
}
