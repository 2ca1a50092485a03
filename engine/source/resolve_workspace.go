package source

import (
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/textfile"
	"prevent/engine/snapshot"
)

// localPackage returns the package of the tree that a name stands for in a folder, or nil for an installed one.
func (r *resolver) localPackage(dir, name string) *manifest {
	version := ""
	for _, pkg := range r.packagesAbove(dir) {
		if pkg.Name == name && pkg.Exports != nil {
			return pkg
		}
		if version = pkg.version(name); version == "" {
			continue
		}
		protocol, place, _ := strings.Cut(version, ":")
		switch {
		case protocol == "file", protocol == "link", protocol == "portal", protocol == "workspace" && isRelative(place):
			return r.manifest(path.Join(pkg.dir, place))
		case protocol == "workspace" && strings.LastIndexByte(place, '@') > 0: // an alias: workspace:other@*
			name = place[:strings.LastIndexByte(place, '@')]
		}
		break
	}
	for folder := range foldersAbove(dir) {
		if pkg := r.workspace(folder)[name]; pkg != nil {
			return pkg
		}
	}
	if strings.HasPrefix(version, "workspace:") {
		return &manifest{dir: "../" + name} // first-party, and nowhere in the tree
	}
	return nil
}

// workspace returns, by name, the packages of the workspace rooted in a folder.
func (r *resolver) workspace(root string) map[string]*manifest {
	return r.workspaces.Get(root, func() map[string]*manifest {
		packages := map[string]*manifest{}
		globs := r.workspaceGlobs(root)
		for _, glob := range globs {
			if strings.HasPrefix(glob, "!") {
				continue
			}
			for _, dir := range r.expand(root, strings.Split(path.Clean(glob), "/"), 0) {
				if pkg := r.manifest(dir); pkg != nil && packages[pkg.Name] == nil && !isExcluded(globs, root, dir) {
					packages[pkg.Name] = pkg
				}
			}
		}
		return packages
	})
}

func (r *resolver) workspaceGlobs(root string) []string {
	var listed struct{ Packages []string }
	if data, err := r.tree.ReadFile(path.Join(root, "pnpm-workspace.yaml")); err == nil {
		_ = yaml.Unmarshal([]byte(textfile.Decode(data)), &listed) // if broken, `workspace:` imports become gaps
	}
	if pkg := r.manifest(root); pkg != nil && listed.Packages == nil && json.Unmarshal(pkg.Workspaces, &listed.Packages) != nil {
		_ = json.Unmarshal(pkg.Workspaces, &listed) // Yarn's and Bun's long form
	}
	if listed.Packages == nil {
		r.readJSON(path.Join(root, "lerna.json"), &listed)
	}
	var deno struct{ Workspace []string }
	r.readDenoConfig(root, &deno)
	return append(listed.Packages, deno.Workspace...)
}

func isExcluded(globs []string, root, dir string) bool {
	inside, _ := below(root, dir)
	return slices.ContainsFunc(globs, func(glob string) bool {
		pattern, negated := strings.CutPrefix(glob, "!")
		return negated && doublestar.MatchUnvalidated(path.Clean(pattern), inside)
	})
}

// expand lists the folders that a glob names. A `**` goes a few levels down and
// keeps out of source folders, so that a commit does not list the whole tree.
func (r *resolver) expand(dir string, parts []string, depth int) (dirs []string) {
	const maxDepth = 3
	switch {
	case len(parts) == 0:
		return []string{dir}
	case !strings.ContainsAny(parts[0], "*?[{"):
		return r.expand(path.Join(dir, parts[0]), parts[1:], depth)
	case parts[0] == "**":
		dirs = r.expand(dir, parts[1:], depth)
	}
	entries, _ := r.tree.List(dir)
	for _, entry := range entries {
		child := path.Join(dir, entry.Name)
		switch {
		case entry.Kind != snapshot.Dir || entry.Name == "node_modules" || entry.Name[0] == '.':
		case parts[0] != "**" && doublestar.MatchUnvalidated(parts[0], entry.Name):
			dirs = append(dirs, r.expand(child, parts[1:], depth)...)
		case parts[0] == "**" && depth < maxDepth && !slices.Contains([]string{"src", "public", "dist", "migrations"}, entry.Name):
			dirs = append(dirs, r.expand(child, parts, depth+1)...)
		}
	}
	return dirs
}

// isGenerated reports whether a .gitignore of the tree covers a module's path, so that only a build can supply it.
func (r *resolver) isGenerated(target string) bool {
	if !fs.ValidPath(target) {
		return false
	}
	for dir := range foldersAbove(path.Dir(target)) {
		inside, _ := below(dir, target)
		for _, rule := range slices.Backward(r.ignored(dir)) {
			glob, negated := strings.CutPrefix(rule, "!")
			if !strings.Contains(strings.TrimSuffix(glob, "/"), "/") {
				glob = "**/" + glob
			}
			glob = strings.Trim(glob, "/")
			if doublestar.MatchUnvalidated(glob+"/**", inside) || doublestar.MatchUnvalidated(glob, inside+".ts") ||
				doublestar.MatchUnvalidated(glob, inside) {
				return !negated
			}
		}
	}
	return false
}

func (r *resolver) ignored(dir string) []string {
	return r.ignoreRules.Get(dir, func() (rules []string) {
		data, _ := r.tree.ReadFile(path.Join(dir, ".gitignore"))
		for line := range strings.Lines(textfile.Decode(data)) {
			// Ignoring `*.js` says where the compiler writes, not that a missing source is generated.
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' && !strings.HasSuffix(line, "*.js") {
				rules = append(rules, line)
			}
		}
		return rules
	})
}
