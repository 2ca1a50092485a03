package hook

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"prevent/engine/plumbing/git"
)

// binaryKey is the git setting in which the block looks for prevent last.
// Graphical git clients often run hooks with a bare PATH. The path is kept out
// of the block so that the block can be committed.
const binaryKey = "prevent.binary"

// repo holds the absolute paths that git reports for a work tree.
type repo struct {
	root   string
	common string // the git directory that linked work trees share
	hooks  string // where git looks for hooks, after core.hooksPath
}

func openRepo(dir string) (repo, error) {
	out, err := git.In(dir).Line("rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir", "--git-path", "hooks")
	if err != nil {
		return repo{}, err
	}
	paths := strings.Split(filepath.FromSlash(out), "\n")
	if len(paths) != 3 {
		return repo{}, errors.New("git: cannot tell where the hooks are; git 2.31 or later is needed")
	}
	r := repo{root: paths[0], common: paths[1], hooks: filepath.Clean(paths[2])}
	if info, err := os.Stat(r.hooks); err == nil && !info.IsDir() {
		return repo{}, fmt.Errorf("%s: core.hooksPath is not a folder, so git runs no hooks; unset it", r.hooks)
	}
	return r, nil
}

// show shortens a path inside the work tree.
func (r repo) show(path string) string {
	if rel, ok := within(r.root, path); ok {
		return filepath.ToSlash(rel)
	}
	return path
}

func (r repo) sharesHooks() bool {
	_, inTree := within(r.root, r.hooks)
	_, inGit := within(r.common, r.hooks)
	return !inTree && !inGit
}

func within(dir, path string) (rel string, ok bool) {
	rel, err := filepath.Rel(dir, path)
	return rel, err == nil && filepath.IsLocal(rel)
}

func (r repo) rememberBinary() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	_, err = git.In(r.root).Line("config", "--local", binaryKey, filepath.ToSlash(self))
	return err
}

func (r repo) forgetBinary() error {
	if r.rememberedBinary() == "" {
		return nil
	}
	_, err := git.In(r.root).Line("config", "--local", "--unset-all", binaryKey)
	return err
}

func (r repo) rememberedBinary() string {
	path, _ := git.In(r.root).Line("config", "--local", binaryKey) // git fails when the key is not set
	return path
}

// findsBinary searches as the block does.
func (r repo) findsBinary() bool {
	return inNodeModules(r.root) || onPath() || executable(r.rememberedBinary())
}

func inNodeModules(root string) bool {
	return executable(filepath.Join(root, "node_modules", ".bin", "prevent"))
}

func onPath() bool {
	_, err := exec.LookPath("prevent")
	return err == nil
}

func executable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && (runtime.GOOS == "windows" || info.Mode()&0o111 != 0)
}
