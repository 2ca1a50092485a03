// Package hook installs prevent where it gets to act: in git's commit hooks, and
// in the pre-tool hooks of coding agents.
//
// Every file that it edits belongs to someone else, so each edit can be made
// twice and undone, and leaves the rest of the file as it was. The functions
// return the lines to show to the user.
package hook

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
)

// names are the git hooks that run before a commit is made. A clean merge runs
// only the second.
var names = []string{"pre-commit", "pre-merge-commit"}

// Install makes git run the gate before each commit in the repository around dir.
func Install(dir string) ([]string, error) {
	r, err := openRepo(dir)
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, name := range names {
		for _, s := range r.sites(name) {
			if file := r.delegate(s, name); file != "" {
				lines = append(lines, fmt.Sprintf("%s: already installed in %s", name, r.show(file)))
				continue
			}
			note, err := s.install()
			if err != nil {
				return lines, fmt.Errorf("%s: %w", r.show(s.file()), err)
			}
			lines = append(lines, fmt.Sprintf("%s: %s in %s", name, note, r.show(s.file())))
		}
	}
	if err := r.rememberBinary(); err != nil {
		return lines, err
	}
	if r.sharesHooks() {
		lines = append(lines, "note: core.hooksPath is outside this repository, so every repository that uses it gets the hook")
	}
	if note := r.overwriter(names[0]); note != "" {
		lines = append(lines, note)
	}
	for _, name := range names {
		if why := r.whySilent(name); why != "" {
			return append(lines, "note: no "+name+" hook will run yet: "+why), nil
		}
	}
	return lines, nil
}

// Uninstall takes out what Install put in.
func Uninstall(dir string) ([]string, error) {
	r, err := openRepo(dir)
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, name := range names {
		for _, s := range append(r.sites(name), r.gitScript(name), r.gitScript(name+".legacy")) {
			removed, err := s.uninstall()
			if err != nil {
				return lines, fmt.Errorf("%s: %w", r.show(s.file()), err)
			}
			if removed {
				lines = append(lines, fmt.Sprintf("%s: removed from %s", name, r.show(s.file())))
			}
		}
	}
	if len(lines) == 0 {
		lines = []string{"no git hook was installed"}
	}
	return lines, r.forgetBinary()
}

// Status tells for each hook whether a commit made now would run the gate, and
// if not, why. It also lists the agents that are guarded. ok is true when every
// commit would be judged.
func Status(dir string) (lines []string, ok bool, err error) {
	r, err := openRepo(dir)
	if err != nil {
		return nil, false, err
	}
	ok = true
	for _, name := range names {
		line, runs := r.status(name)
		lines = append(lines, name+": "+line)
		ok = ok && runs
	}
	if note := r.overwriter(names[0]); ok && note != "" {
		lines = append(lines, note)
	}
	if ok && !r.findsBinary(r.activeSite(names[0]).file()) {
		lines = append(lines, "the hook cannot find prevent in node_modules/.bin or on PATH, so commits go through unchecked")
		ok = false
	}
	for _, a := range agents {
		if installed, err := a.installed(r.root); err == nil && installed {
			lines = append(lines, a.name+": installed in "+a.settings)
		}
	}
	return lines, ok, nil
}

func (r repo) status(name string) (line string, runs bool) {
	active := r.activeSite(name)
	file := r.delegate(active, name)
	if file == "" && !active.installed() {
		return "not installed; run `prevent hook install`", false
	}
	line = "installed in " + r.show(cmp.Or(file, active.file()))
	if why := r.whySilent(name); why != "" {
		return line + ", but no hook will run: " + why, false
	}
	if job, ok := active.(lefthookJob); ok && job.hindrance() != "" {
		return line + ", but it will not run for every commit: " + job.hindrance(), false
	}
	return line, true
}

func (r repo) activeSite(name string) site {
	sites := r.sites(name)
	return sites[len(sites)-1]
}

// A site is a file that can carry the block for one hook.
type site interface {
	file() string
	installed() bool
	install() (note string, err error)
	uninstall() (removed bool, err error)
}

// sites lists where the named hook belongs; the last is the one that git reaches
// today. A hook manager overwrites git's own hooks, so its file comes first. One
// that is configured but not yet switched on gets the block for later, and git's
// own hook gets it for now.
func (r repo) sites(name string) []site {
	if r.huskyRuns() {
		return []site{script{path: filepath.Join(filepath.Dir(r.hooks), name), pinned: r.pinned, sourced: true}}
	}
	if config := lefthookConfig(r.root); config != "" {
		job := lefthookJob{path: config, hook: name, pinned: r.pinned}
		if r.lefthookRuns() {
			return []site{job}
		}
		return []site{job, r.gitScript(name)}
	}
	if husky := filepath.Join(r.root, ".husky"); husky != r.hooks && exists(husky) {
		return []site{script{path: filepath.Join(husky, name), pinned: r.pinned, sourced: true}, r.gitScript(name)}
	}
	return []site{r.gitScript(name)}
}

func (r repo) gitScript(name string) script {
	return script{path: filepath.Join(r.hooks, name), pinned: r.pinned}
}

// huskyRuns recognises husky 9 by the folder "_" that it generates for git.
func (r repo) huskyRuns() bool { return filepath.Base(r.hooks) == "_" }

// whySilent says why git would not start the named hook, or returns "".
func (r repo) whySilent(name string) string {
	entry := filepath.Join(r.hooks, name)
	switch {
	case executable(entry):
		return ""
	case r.huskyRuns():
		return fmt.Sprintf("husky's generated folder %s is missing or incomplete in this work tree; run `npx husky`", r.show(r.hooks))
	case r.lefthookRuns():
		return "lefthook has not set it up; run `lefthook install`"
	default:
		return fmt.Sprintf("%s is not executable; run `prevent hook install`", r.show(entry))
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
