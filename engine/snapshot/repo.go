package snapshot

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"prevent/engine/plumbing/git"
)

// ErrNoGit is returned for work that needs a git repository, in a folder that is none.
var ErrNoGit = errors.New("not a git repository; name files to check, or use --all")

// Repo is a folder to judge, and the git repository it belongs to if it has one. Close it after use.
type Repo struct {
	// Root is the absolute top of the work tree; it is empty for a bare repository.
	Root string
	// GitDir is the absolute git directory of this work tree; it is empty without git.
	GitDir string

	git     git.Runner
	objects objectStore
}

// Open finds the repository that holds dir, honouring the variables that git
// gives a hook. Outside any repository, the root is the nearest folder that
// holds .prevent, or else dir.
func Open(dir string) (*Repo, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	abs = realPath(abs)
	top, hasGit := nearestHolding(abs, ".git")
	if !hasGit && os.Getenv("GIT_DIR") == "" {
		root, _ := nearestHolding(abs, ".prevent")
		return &Repo{Root: root}, nil
	}
	repo := newRepo(top, git.In(top))
	if gitDir := filepath.Join(top, ".git"); isPlain(gitDir) {
		repo.GitDir = gitDir
		return repo, nil
	}
	// Given GIT_DIR, as in a linked work tree's hook, git takes the current
	// directory for the top. So it is asked from there.
	out, err := repo.git.Line("rev-parse", "--show-toplevel", "--absolute-git-dir")
	if err != nil {
		return nil, err
	}
	root, gitDir, _ := strings.Cut(out, "\n")
	repo.Root, repo.GitDir = filepath.FromSlash(root), filepath.FromSlash(gitDir)
	repo.git = git.In(repo.Root)
	return repo, nil
}

// isPlain reports whether a .git is a folder that belongs to the work tree
// around it. Most are, and asking git would take a twentieth of a check's time.
func isPlain(gitDir string) bool {
	config, err := os.ReadFile(filepath.Join(gitDir, "config"))
	return err == nil && os.Getenv("GIT_DIR")+os.Getenv("GIT_WORK_TREE") == "" && realPath(gitDir) == gitDir &&
		!bytes.Contains(bytes.ToLower(config), []byte("worktree")) && bytes.Contains(config, []byte("bare = false"))
}

// OpenOther opens the commits of another repository, bare or not, whatever
// git variables this process was given.
func OpenOther(dir string) (*Repo, error) {
	gitDir, err := git.Other(dir).Line("rev-parse", "--absolute-git-dir")
	if err != nil {
		return nil, err
	}
	repo := newRepo("", git.Other(gitDir))
	repo.GitDir = filepath.FromSlash(gitDir)
	return repo, nil
}

func newRepo(root string, runner git.Runner) *Repo {
	repo := &Repo{Root: root, git: runner}
	repo.objects.repo = repo
	return repo
}

// nearestHolding returns the closest folder at or above dir that holds name, or else dir.
func nearestHolding(dir, name string) (string, bool) {
	for at := dir; ; at = filepath.Dir(at) {
		if _, err := os.Lstat(filepath.Join(at, name)); err == nil {
			return at, true
		}
		if at == filepath.Dir(at) {
			return dir, false
		}
	}
}

// Close ends the git process that reads objects.
func (r *Repo) Close() { r.objects.close() }

// StateDir returns the folder for private state, or "" without git.
func (r *Repo) StateDir() string {
	if r.GitDir == "" {
		return ""
	}
	return filepath.Join(r.GitDir, "prevent")
}

// LeavesOut reports whether a sparse checkout keeps a tracked path off the disk.
func (r *Repo) LeavesOut(name string) bool {
	if _, err := os.Stat(filepath.Join(r.GitDir, "info", "sparse-checkout")); r.GitDir == "" || err != nil {
		return false
	}
	listed, _ := r.Git(nil, "ls-files", "-t", "--", name)
	return bytes.HasPrefix(listed, []byte("S "))
}

// Git runs git at the root and returns what it prints. stdin may be nil.
func (r *Repo) Git(stdin io.Reader, args ...string) ([]byte, error) {
	if r.GitDir == "" {
		return nil, ErrNoGit
	}
	out, err := r.git.Run(context.Background(), stdin, args...)
	if exit := (*exec.ExitError)(nil); err != nil && !errors.As(err, &exit) {
		err = cmp.Or(r.refusal(), err)
	}
	return out, err
}

// refusal says why git will not work in the repository at all, which most of its commands leave unsaid.
func (r *Repo) refusal() error {
	_, err := r.git.Line("rev-parse", "--git-dir")
	return err
}

func (r *Repo) shallowHint() string {
	if !r.IsShallow() {
		return ""
	}
	return "; this is a shallow clone, so run `git fetch --unshallow`, or in CI set the fetch depth to 0"
}

// isPartial reports whether the clone was made with a filter, and so fetches objects as they are needed.
func (r *Repo) isPartial() bool {
	promised, _ := filepath.Glob(filepath.Join(r.GitDir, "objects", "pack", "*.promisor"))
	return len(promised) > 0
}

// splitZ splits output that git wrote with -z.
func splitZ(out []byte) []string {
	if len(out) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
}
