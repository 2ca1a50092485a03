package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/term"

	"prevent/domains"
	"prevent/engine"
	"prevent/engine/review"
	"prevent/engine/snapshot"
)

// input is what a job and the arguments name.
type input struct {
	gate  *engine.Gate
	tree  *snapshot.Tree
	files []string
	repos []*snapshot.Repo
}

func (in *input) close() {
	for _, repo := range in.repos {
		repo.Close()
	}
}

func readJob() (review.Job, error) {
	var job review.Job
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return job, nil
	}
	if err := json.NewDecoder(os.Stdin).Decode(&job); err != nil && !errors.Is(err, io.EOF) {
		return job, fmt.Errorf("stdin: not a detector's request: %w", err)
	}
	return job, nil
}

// open reads the job. The input must be closed, also after an error.
func (in *input) open(args []string) error {
	job, err := readJob()
	if err != nil {
		return err
	}
	if job.Files == nil && len(args) == 0 {
		return errors.New("no files to review; most people want `prevent review`")
	}
	repo, err := snapshot.Open(cmp.Or(job.RepoRoot, "."))
	if err != nil {
		return err
	}
	in.repos = append(in.repos, repo)
	if in.gate, err = engine.Open(domains.Shipped(), repo, job.PolicyFrom); err != nil {
		return err
	}
	tree, err := in.treeOf(repo, job)
	if err != nil {
		return err
	}
	handed, err := readHanded(repo, args)
	if err != nil {
		return err
	}
	in.tree = tree.With(job.Edits).With(handed)
	in.files = append(job.Files, slices.Sorted(maps.Keys(handed))...)
	return nil
}

func (in *input) treeOf(repo *snapshot.Repo, job review.Job) (*snapshot.Tree, error) {
	switch job.Tree {
	case "":
		return repo.WorkTree(), nil
	case review.Index:
		staged, err := repo.Staged()
		if err != nil {
			return nil, err
		}
		return staged.Tree, nil
	}
	if job.GitDir != "" {
		var err error
		if repo, err = snapshot.OpenOther(job.GitDir); err != nil {
			return nil, err
		}
		in.repos = append(in.repos, repo)
	}
	commit, err := repo.Commit(job.Tree)
	return commit.Tree, err
}

// readHanded reads the files that the arguments name, by their paths in the repository.
func readHanded(repo *snapshot.Repo, args []string) (map[string][]byte, error) {
	contents := map[string][]byte{}
	for _, arg := range args {
		name, err := repo.Rel(arg)
		if err != nil {
			if name = originalOf(repo.WorkTree(), arg); name == "" {
				return nil, err
			}
		}
		if contents[name], err = os.ReadFile(arg); err != nil {
			return nil, err
		}
	}
	return contents, nil
}

// originalOf returns the file that a temporary copy stands for: the longest end
// of its path that the work tree has. It returns "" if there is none.
func originalOf(tree *snapshot.Tree, copied string) string {
	for name, more := filepath.ToSlash(copied), true; more; _, name, more = strings.Cut(name, "/") {
		if tree.IsFile(name) {
			return name
		}
	}
	return ""
}
