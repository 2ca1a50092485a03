package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tailscale/hujson"

	"prevent/engine/plumbing/textfile"
)

// compilerConfig is what a tsconfig.json or jsconfig.json says about imports, with paths from the tree's root.
type compilerConfig struct {
	baseURL  string
	paths    map[string][]string
	pathsDir string // the folder of the file that gave paths
	rootDirs []string
	outDir   string
	rootDir  string
	// include holds the folders that the configuration is for, and references are those that it hands other folders to.
	include    []string
	references []*compilerConfig
	// broken is a file of the chain that is not valid JSON.
	broken string
}

type configFile struct {
	Extends         stringList
	Include         []string
	References      []struct{ Path string }
	CompilerOptions struct {
		BaseURL, OutDir, RootDir string
		Paths                    map[string][]string
		RootDirs                 []string
	}
}

// stringList is a JSON string or a list of them.
type stringList []string

func (l *stringList) UnmarshalJSON(data []byte) error {
	var one string
	if json.Unmarshal(data, &one) == nil {
		*l = stringList{one}
		return nil
	}
	return json.Unmarshal(data, (*[]string)(l))
}

// readJSON decodes what it can of a file that may have comments and trailing commas.
func (r *resolver) readJSON(name string, out any) bool {
	data, err := r.tree.ReadFile(name)
	if err != nil {
		return false
	}
	data = []byte(textfile.Decode(data) + "\n")
	if len(bytes.TrimSpace(data)) > 0 && !json.Valid(data) {
		const maxBrackets = 10_000 // hujson recurses without a limit of its own
		if strings.Count(string(data), "[")+strings.Count(string(data), "{") > maxBrackets {
			return false
		}
		if data, err = hujson.Standardize(data); err != nil {
			return false
		}
	}
	_ = json.Unmarshal(data, out) // a field of the wrong type costs only that field
	return true
}

// config returns the configuration of a folder: the nearest above it, or the one that this refers the folder to.
func (r *resolver) config(dir string) *compilerConfig {
	return r.configs.Get(dir, func() *compilerConfig {
		home := r.homeConfig(dir)
		best, longest := home, home.covers(dir)
		for _, reference := range home.references {
			length := reference.covers(dir)
			if length > longest || length == longest && best.paths == nil && reference.paths != nil {
				best, longest = reference, length
			}
		}
		return best
	})
}

func (r *resolver) homeConfig(dir string) *compilerConfig {
	return r.homes.Get(dir, func() *compilerConfig {
		for _, name := range []string{"tsconfig.json", "jsconfig.json", "tsconfig.base.json"} {
			if name = path.Join(dir, name); r.tree.IsFile(name) {
				return r.loadConfig(name)
			}
		}
		if dir == path.Dir(dir) {
			return &compilerConfig{}
		}
		return r.homeConfig(path.Dir(dir))
	})
}

func (r *resolver) loadConfig(name string) *compilerConfig {
	config, dir := &compilerConfig{}, path.Dir(name)
	for _, reference := range r.applyConfig(config, name, dir, map[string]bool{}).References {
		other, file := &compilerConfig{}, r.extended(dir, "./"+reference.Path)
		if r.applyConfig(other, file, path.Dir(file), map[string]bool{}); path.Dir(file) == dir || other.include != nil {
			config.references = append(config.references, other)
		}
	}
	return config
}

// covers returns the length of the closest folder of include that holds dir, or 0.
func (c *compilerConfig) covers(dir string) (longest int) {
	for _, folder := range c.include {
		if _, inside := below(folder, dir+"/"); inside {
			longest = max(longest, len(folder))
		}
	}
	return longest
}

// brokenAbove returns a file that has a say in a folder's imports and cannot be read, or "".
func (r *resolver) brokenAbove(dir string) string {
	return r.broken.Get(dir, func() string {
		for folder := range foldersAbove(dir) {
			if name := path.Join(folder, "package.json"); r.manifest(folder) == nil && r.tree.IsFile(name) {
				return name
			}
		}
		return r.config(dir).broken
	})
}

// applyConfig lays a file, after those it extends, over config. home is what ${configDir} stands for.
func (r *resolver) applyConfig(config *compilerConfig, name, home string, seen map[string]bool) (file configFile) {
	if seen[name] || !r.tree.IsFile(name) {
		return file
	}
	if !r.readJSON(name, &file) {
		config.broken = name
	}
	seen[name] = true
	dir, options := path.Dir(name), file.CompilerOptions
	for _, parent := range file.Extends {
		r.applyConfig(config, r.extended(dir, parent), home, seen)
	}
	place := func(field *string, value string) {
		if rest, ok := strings.CutPrefix(value, "${configDir}"); ok {
			*field = path.Join(home, rest)
		} else if value != "" {
			*field = path.Join(dir, value)
		}
	}
	place(&config.baseURL, options.BaseURL)
	place(&config.outDir, options.OutDir)
	place(&config.rootDir, options.RootDir)
	if options.RootDirs != nil {
		config.rootDirs = make([]string, len(options.RootDirs))
		for i, root := range options.RootDirs {
			place(&config.rootDirs[i], root)
		}
	}
	if options.Paths != nil {
		config.paths, config.pathsDir = options.Paths, dir
		for _, targets := range config.paths {
			for i := range targets {
				targets[i] = strings.Replace(targets[i], "${configDir}", "/"+home, 1)
			}
		}
	}
	if file.Include != nil {
		config.include = make([]string, len(file.Include))
		for i, glob := range file.Include {
			folder, _ := doublestar.SplitPattern(glob + "/*")
			place(&config.include[i], folder)
		}
	}
	return file
}

// extended returns the file that an `extends` names, or "" where it is in an installed package.
func (r *resolver) extended(dir, specifier string) string {
	targets := []string{path.Join(dir, specifier)}
	if !isRelative(specifier) {
		name, subpath := splitPackage(specifier)
		pkg := r.localPackage(dir, name)
		if pkg == nil {
			return ""
		}
		targets = pkg.targets(subpath)
	}
	for _, target := range targets {
		for _, name := range []string{target, target + ".json", path.Join(target, "tsconfig.json")} {
			if path.Ext(name) == ".json" && fs.ValidPath(name) && r.tree.IsFile(name) {
				return name
			}
		}
	}
	return ""
}

// aliased returns where `paths` sends a specifier. A catch-all pattern is no sign that the import is first-party.
func (c *compilerConfig) aliased(specifier string) (targets []string, isAlias bool) {
	key, star, ok := bestPattern(c.paths, specifier)
	if !ok {
		return nil, false
	}
	base := cmp.Or(c.baseURL, c.pathsDir)
	for _, target := range c.paths[key] {
		target = strings.Replace(target, "*", star, 1)
		if path.IsAbs(target) {
			targets = append(targets, path.Join(".", target))
		} else {
			targets = append(targets, path.Join(base, target))
		}
	}
	return targets, key != "*" && key != "@*"
}

// withRootDirs returns the target of a relative import, then its twins in the folders that `rootDirs` merges.
func (c *compilerConfig) withRootDirs(target, specifier string) []string {
	if strings.HasSuffix(specifier, "/") || path.Base(specifier) == "." || path.Base(specifier) == ".." {
		return []string{path.Join(target, "index"), target}
	}
	targets := []string{target}
	for _, root := range c.rootDirs {
		rest, ok := below(root, target)
		for _, other := range c.rootDirs {
			if twin := path.Join(other, rest); ok && !slices.Contains(targets, twin) {
				targets = append(targets, twin)
			}
		}
	}
	return targets
}

// below returns name relative to dir, if it is inside.
func below(dir, name string) (string, bool) {
	if dir == "." {
		return name, true
	}
	return strings.CutPrefix(name, dir+"/")
}
