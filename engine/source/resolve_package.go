package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
)

// manifest is a package.json, or a deno.json where there is none.
type manifest struct {
	dir string

	Name, Source, Module, Main, Types               string
	Exports, Imports                                packageMap
	Workspaces                                      json.RawMessage
	Dependencies, DevDependencies, PeerDependencies map[string]string
}

// packageMap is `exports` or `imports`: each subpath with the targets of all its conditions.
type packageMap map[string][]string

func (m *packageMap) UnmarshalJSON(data []byte) error {
	*m = packageMap{}
	var subpaths map[string]json.RawMessage
	_ = json.Unmarshal(data, &subpaths) // a string or a list stands for "."
	for key, value := range subpaths {
		if strings.HasPrefix(key, ".") || strings.HasPrefix(key, "#") {
			(*m)[key] = conditionTargets(value, 0)
		}
	}
	if len(*m) == 0 {
		(*m)["."] = conditionTargets(data, 0)
	}
	return nil
}

// conditionTargets flattens nested conditions, those that a server would run first.
func conditionTargets(data json.RawMessage, depth int) (targets []string) {
	const maxDepth = 8
	var (
		target     string
		list       []json.RawMessage
		conditions map[string]json.RawMessage
	)
	switch {
	case depth > maxDepth || bytes.Equal(data, []byte("null")):
		return nil
	case json.Unmarshal(data, &target) == nil:
		return []string{target}
	case json.Unmarshal(data, &conditions) == nil:
		for _, key := range slices.Concat([]string{"source", "node", "import", "default", "require"}, slices.Sorted(maps.Keys(conditions))) {
			if value, ok := conditions[key]; ok {
				list = append(list, value)
				delete(conditions, key)
			}
		}
	default:
		_ = json.Unmarshal(data, &list)
	}
	for _, item := range list {
		targets = append(targets, conditionTargets(item, depth+1)...)
	}
	return targets
}

func (m packageMap) targets(subpath string) (targets []string) {
	if key, star, ok := bestPattern(m, subpath); ok {
		for _, target := range m[key] {
			targets = append(targets, strings.ReplaceAll(target, "*", star))
		}
	}
	return targets
}

// targets lists the paths that a subpath of the package may stand for, best first.
func (m *manifest) targets(subpath string) (targets []string) {
	names := m.Exports.targets(subpath)
	if subpath == "." {
		names = append(names, m.Source, m.Module, m.Main, m.Types, "index", "src/index")
	}
	for _, name := range append(names, subpath, path.Join("src", subpath)) {
		if name != "" {
			targets = append(targets, path.Join(m.dir, name))
		}
	}
	return targets
}

func (m *manifest) version(name string) string {
	return cmp.Or(m.Dependencies[name], m.DevDependencies[name], m.PeerDependencies[name])
}

// manifest returns the package.json in a folder, or nil.
func (r *resolver) manifest(dir string) *manifest {
	return r.manifests.Get(dir, func() *manifest {
		pkg := &manifest{dir: dir}
		if !r.readJSON(path.Join(dir, "package.json"), pkg) && !r.readDenoConfig(dir, pkg) {
			return nil
		}
		return pkg
	})
}

// foldersAbove yields dir and its parents, up to the root.
func foldersAbove(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != path.Dir(dir) {
			dir = path.Dir(dir)
		}
	}
}

// packagesAbove lists the packages that hold a folder, nearest first.
func (r *resolver) packagesAbove(dir string) []*manifest {
	return r.packages.Get(dir, func() (above []*manifest) {
		for folder := range foldersAbove(dir) {
			if pkg := r.manifest(folder); pkg != nil {
				above = append(above, pkg)
			}
		}
		return above
	})
}

func (r *resolver) isInstalled(dir, name string) bool {
	for _, pkg := range r.packagesAbove(dir) {
		if version := pkg.version(name); version != "" {
			return !strings.HasPrefix(version, "workspace:")
		}
	}
	return false
}

// subpathImport resolves "#name" through the nearest package's `imports`.
func (r *resolver) subpathImport(dir, specifier string) Resolution {
	if above := r.packagesAbove(dir); len(above) > 0 && above[0].Imports != nil {
		pkg := above[0]
		var targets []string
		for _, target := range pkg.Imports.targets(specifier) {
			if isRelative(target) {
				targets = append(targets, path.Join(pkg.dir, target))
			} else if targets == nil && target != "" && target[0] != '#' {
				return r.bare(pkg.dir, target)
			}
		}
		return r.sourceOf(pkg, targets)
	}
	if targets := r.conventional(dir, specifier); targets != nil {
		return r.first(targets)
	}
	return Resolution{Kind: ThirdParty} // a framework's virtual module, such as Nuxt's #imports
}

func (r *resolver) inPackage(pkg *manifest, subpath string) Resolution {
	return r.sourceOf(pkg, pkg.targets(subpath))
}

// sourceOf returns the first of a package's targets that exists, taking the source in place of what is built from it.
func (r *resolver) sourceOf(pkg *manifest, targets []string) Resolution {
	for _, target := range targets {
		for _, candidate := range append(r.sources(pkg, target), target) {
			if found := r.fileOrIndex(candidate); found.Kind != Unresolved {
				return found
			}
		}
	}
	// Build output whose source was not found stays a gap; a generated client has no source to find.
	if len(targets) > 0 && (isAssetName(targets[0]) || r.sources(pkg, targets[0]) == nil && r.isGenerated(targets[0])) {
		return Resolution{Kind: Generated}
	}
	return Resolution{}
}

// sources guesses where a file in a package's output folder was built from.
func (r *resolver) sources(pkg *manifest, target string) (sources []string) {
	inside, _ := below(pkg.dir, target)
	folder, rest, _ := strings.Cut(inside, "/")
	roots := []string{path.Join(pkg.dir, "src"), pkg.dir, path.Join(pkg.dir, "lib")}
	if r.tree.IsFile(target) && (folder != "dist" || !r.isGenerated(target)) {
		return nil
	}
	config := r.config(pkg.dir)
	if built, ok := below(config.outDir, target); ok && config.outDir != "." {
		rest = built
	} else if !slices.Contains([]string{"dist", "build", "lib", "out", "esm", "cjs", "es"}, folder) {
		return nil
	}
	if config.rootDir != "" {
		roots = slices.Insert(roots, 0, config.rootDir)
	}
	rest = strings.TrimSuffix(strings.TrimSuffix(rest, path.Ext(rest)), ".d")
	_, withoutFormat, nested := strings.Cut(rest, "/") // dist/esm/index.js
	for _, root := range roots {
		sources = append(sources, path.Join(root, rest))
	}
	if format, _, _ := strings.Cut(rest, "/"); nested && slices.Contains([]string{"esm", "cjs", "es", "mjs", "commonjs", "types", "node"}, format) {
		sources = append(sources, path.Join(roots[0], withoutFormat))
	}
	return sources
}

// DependsOn reports whether a package.json above the file at a path lists an installed package.
func (p *Project) DependsOn(from, name string) bool {
	return asked(p, "depends", folderOf(from), name, func(p *Project, dir, name string) bool { return p.imports.isInstalled(dir, name) })
}
