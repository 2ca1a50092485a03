package hook

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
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
	// pinned is the project's own binary, from the root. It need not exist.
	pinned string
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
	r.pinned = pinnedBinary(r.root)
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

// findsBinary searches as the block in a file does.
func (r repo) findsBinary(file string) bool {
	if !mentions(file, beginMark) {
		return true // whoever wrote the command chose how to find it
	}
	return executable(filepath.Join(r.root, r.pinned)) && mentions(file, r.pinned) || onPath() || executable(r.rememberedBinary())
}

// pinnedBinary returns where a package of the repository installs prevent: the top one, unless only another has it.
func pinnedBinary(root string) string {
	const binary = "node_modules/.bin/prevent"
	if executable(filepath.Join(root, binary)) {
		return binary
	}
	manifests, _ := git.In(root).Line("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--exclude=node_modules", "--", "*/package.json")
	for manifest := range strings.SplitSeq(manifests, "\x00") {
		if name := path.Join(path.Dir(manifest), binary); executable(filepath.Join(root, name)) {
			return name
		}
	}
	return binary
}

func onPath() bool {
	_, err := exec.LookPath("prevent")
	return err == nil
}

func executable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && (runtime.GOOS == "windows" || info.Mode()&0o111 != 0)
}
