package guard

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"prevent/engine/guard/reach"
	"prevent/engine/guard/seal"
	"prevent/engine/plumbing/git"
)

// A Tree is a work tree, as resolved slash paths.
type Tree struct {
	Root string
	// GitDir is empty for a folder that has a .prevent but no git.
	GitDir string
}

// Trees lists the work trees that hold a path, innermost first. It reads .git
// itself, because starting git would cost a fifth of the guard's time.
func Trees(name string) []Tree {
	abs, err := filepath.Abs(name)
	if err != nil {
		return nil
	}
	var trees, plain []Tree
	for dir, last := reach.Resolve(filepath.ToSlash(abs)), ""; dir != last && dir != "."; dir, last = path.Dir(dir), dir {
		if gitDir := gitDirOf(dir); gitDir != "" {
			trees = append(trees, Tree{Root: dir, GitDir: gitDir})
		} else if reach.IsDir(dir + "/.prevent") {
			plain = append(plain, Tree{Root: dir})
		}
	}
	if len(trees) == 0 {
		return plain
	}
	return trees
}

// gitDirOf follows the .git file of a linked work tree or a submodule.
func gitDirOf(dir string) string {
	dotGit := path.Join(dir, ".git")
	if reach.IsDir(dotGit) {
		return reach.Resolve(dotGit)
	}
	if target, ok := strings.CutPrefix(firstLine(dotGit), "gitdir: "); ok {
		return reach.At(dir, target).Path
	}
	return ""
}

// commonDir is the git directory that holds the hooks and the configuration.
func (t Tree) commonDir() string {
	if t.GitDir == "" {
		return ""
	}
	return reach.At(t.GitDir, firstLine(t.GitDir+"/commondir")).Path
}

// hasDefaultHooks reports whether the repository's own configuration leaves core.hooksPath unset.
func (t Tree) hasDefaultHooks() bool {
	config, _ := os.ReadFile(t.commonDir() + "/config")
	return !strings.Contains(strings.ToLower(string(config)), "hookspath")
}

// gitAlias is the one question that costs a process, and is asked only of a subcommand that is not known.
func gitAlias(dir, name string) string {
	value, _ := git.In(filepath.FromSlash(dir)).Line("config", "--get", "alias."+name) // it fails when there is none
	return value
}

// firstLine is empty for a file that is not there.
func firstLine(name string) string {
	data, _ := os.ReadFile(name)
	line, _, _ := strings.Cut(string(data), "\n")
	return strings.TrimSpace(line)
}

// Seals is the tree's marker and log.
func (t Tree) Seals(now time.Time) seal.Store { return seal.Open(filepath.FromSlash(t.GitDir), now) }
