package corpus

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"prevent/corpus/pinned"
	"prevent/engine/plumbing/git"
	"prevent/engine/snapshot"
)

// A Locator finds the git objects of a cell.
type Locator struct {
	// Root is the repository in which cells that name no other are looked up.
	Root string
	// Mirror is a folder of clones, which are only read. It may be empty.
	Mirror string
	// Cache is where repositories that no mirror has are cloned.
	Cache string
	// Offline forbids cloning and fetching.
	Offline bool
	// Cloning, if set, is told before a repository is downloaded.
	Cloning func(repo string)
}

// A Checkout is a git directory that has both sides of a cell, by full id.
type Checkout struct {
	GitDir    string
	Vuln, Fix string
}

// Find returns the first repository that has the cell's commits. Calls for one
// repository must not overlap, since they may clone it.
func (l Locator) Find(ctx context.Context, cell pinned.Cell) (Checkout, error) {
	if cell.Repo == "" {
		return l.findOwn(cell)
	}
	for _, dir := range l.candidates(cell.Repo) {
		if checkout, ok := open(dir, cell); ok {
			return checkout, nil
		}
	}
	if l.Offline || l.Cache == "" {
		return Checkout{}, fmt.Errorf("%s: no mirror or cache has its commits, and cloning is off", cell.Repo)
	}
	return l.download(ctx, cell)
}

func (l Locator) findOwn(cell pinned.Cell) (Checkout, error) {
	if l.Root != "" {
		if checkout, ok := open(l.Root, cell); ok {
			return checkout, nil
		}
	}
	return Checkout{}, errors.New("this repository lacks the cell's commits; is it a shallow clone?")
}

// candidates lists the folders that may hold repo, the most specific first.
// A wrong guess is harmless: it will not have the commits.
func (l Locator) candidates(repo string) []string {
	var dirs []string
	if l.Mirror != "" {
		owner, name := ownerAndName(repo)
		for _, layout := range []string{
			owner + "+" + name + "/repo", owner + "+" + name,
			owner + "/" + name, owner + "/" + name + ".git",
			name, name + ".git",
		} {
			if filepath.IsLocal(layout) {
				dirs = append(dirs, filepath.Join(l.Mirror, layout))
			}
		}
	}
	if l.Cache != "" {
		dirs = append(dirs, l.cached(repo))
	}
	return dirs
}

// cached names repo's clone. The hash keeps like-named repositories of two hosts apart.
func (l Locator) cached(repo string) string {
	_, name := ownerAndName(repo)
	sum := sha256.Sum256([]byte(repo))
	return filepath.Join(l.Cache, fmt.Sprintf("%s-%x.git", name, sum[:6]))
}

func ownerAndName(repo string) (owner, name string) {
	repo = strings.NewReplacer(":", "/", `\`, "/").Replace(repo)
	repo = strings.TrimSuffix(strings.TrimRight(repo, "/"), ".git")
	return path.Base(path.Dir(repo)), path.Base(repo)
}

func cloneURL(repo string) string {
	if strings.Contains(repo, ":") || filepath.IsAbs(repo) {
		return repo
	}
	return "https://github.com/" + repo + ".git"
}

// open resolves the cell's commits in dir, a work tree or a bare repository.
func open(dir string, cell pinned.Cell) (Checkout, bool) {
	if _, err := os.Stat(dir); err != nil {
		return Checkout{}, false
	}
	repo, err := snapshot.OpenOther(dir)
	if err != nil {
		return Checkout{}, false
	}
	defer repo.Close()
	vuln, vulnErr := repo.Commit(cmp.Or(cell.VulnSHA, cell.FixSHA+"^"))
	fix, fixErr := repo.Commit(cell.FixSHA)
	return Checkout{GitDir: repo.GitDir, Vuln: vuln.ID, Fix: fix.ID}, vulnErr == nil && fixErr == nil
}

// download fetches the branches, then asks for the fix by id: one that was
// squashed on merging is on no branch. An interrupted fetch leaves a valid
// repository, which the next run fills.
func (l Locator) download(ctx context.Context, cell pinned.Cell) (Checkout, error) {
	if l.Cloning != nil {
		l.Cloning(cell.Repo)
	}
	dir := l.cached(cell.Repo)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return Checkout{}, err
	}
	if _, err := git.Other(dir).Run(ctx, nil, "init", "--quiet", "--bare"); err != nil {
		return Checkout{}, err
	}
	for _, refspec := range []string{"+refs/heads/*:refs/heads/*", pin(cell.FixSHA), pin(cmp.Or(cell.VulnSHA, cell.FixSHA))} {
		if _, err := git.Other(dir).Run(ctx, nil, "fetch", "--quiet", "--no-tags", "--", cloneURL(cell.Repo), refspec); err != nil {
			return Checkout{}, fmt.Errorf("%s: %w", cell.Repo, err)
		}
		if checkout, ok := open(dir, cell); ok {
			return checkout, nil
		}
	}
	return Checkout{}, fmt.Errorf("%s: the repository lacks the cell's commits", cell.Repo)
}

// pin is a refspec that fetches one commit and keeps it from being collected.
func pin(sha string) string { return "+" + sha + ":refs/cells/" + sha }
