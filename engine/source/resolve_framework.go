package source

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"

	tsgo "github.com/microsoft/typescript-go/prevent"
	"gopkg.in/yaml.v3"
)

//go:embed frameworks.yaml
var frameworksYAML []byte

// conventions is frameworks.yaml, which explains its keys.
var conventions = sync.OnceValue(func() (known struct {
	Bundlers, Components []string
	Aliases              map[string][]string
	Frameworks           []framework
}) {
	if err := yaml.Unmarshal(frameworksYAML, &known); err != nil {
		panic(err) // it is a part of the program
	}
	return known
})

type framework struct {
	Configs  []string
	Aliases  map[string][]string
	Module   string
	Provides []struct {
		Under   string
		Folders []string
	}
}

// aliasMap is what a folder's import map and bundler say that names stand for.
type aliasMap struct {
	// paths is in the form of the compiler's, from the tree's root.
	paths map[string][]string
	// isExact is set for an import map. A bundler's configuration is code, and what is read from it is a guess.
	isExact bool
}

// mapped returns where the nearest alias outside tsconfig.json sends a specifier, and whether it is surely first-party.
func (r *resolver) mapped(dir, specifier string) (targets []string, isExact bool) {
	for folder := range foldersAbove(dir) {
		aliases := r.aliases.Get(folder, func() aliasMap { return r.readAliases(folder) })
		if targets, _ := (&compilerConfig{paths: aliases.paths}).aliased(specifier); targets != nil {
			return targets, aliases.isExact
		}
		if r.tree.IsFile(path.Join(folder, "package.json")) {
			break
		}
	}
	return nil, false
}

func (r *resolver) readDenoConfig(dir string, out any) bool {
	return r.readJSON(path.Join(dir, "deno.json"), out) || r.readJSON(path.Join(dir, "deno.jsonc"), out)
}

func (r *resolver) readAliases(dir string) aliasMap {
	aliases := aliasMap{paths: map[string][]string{}}
	add := func(base, name, target string) {
		aliases.paths[name] = []string{path.Join(base, target)}
		aliases.paths[strings.TrimRight(name, "/*")+"/*"] = []string{path.Join(base, strings.TrimSuffix(target, "*"), "*")}
	}
	var deno struct {
		Imports   map[string]string
		ImportMap string
	}
	if aliases.isExact = r.readDenoConfig(dir, &deno); aliases.isExact && deno.ImportMap != "" {
		file := path.Join(dir, deno.ImportMap)
		r.readJSON(file, &deno)
		dir = path.Dir(file)
	}
	for name, target := range deno.Imports {
		if isRelative(target) {
			add(dir, name, target)
		}
	}
	for _, bundler := range conventions().Bundlers {
		if config := r.fileOrIndex(path.Join(dir, bundler)); config.Kind == FirstParty && !aliases.isExact {
			data, _ := r.tree.ReadFile(config.Path)
			writtenAliases(NewFile(config.Path, data), func(name, target string) { add(dir, name, target) })
		}
	}
	return aliases
}

// writtenAliases reads `alias: {name: resolve(root, "./folder")}`, and takes the strings of each value for a path.
func writtenAliases(config *File, found func(name, target string)) {
	if !strings.Contains(config.Text, "alias") {
		return
	}
	Walk(config.Root(), func(node *tsgo.Node) bool {
		if node.Kind != tsgo.KindPropertyAssignment || node.Parent.Parent.Kind != tsgo.KindPropertyAssignment || NameOf(node.Parent.Parent) != "alias" {
			return true
		}
		var parts []string
		Walk(node.Initializer(), func(part *tsgo.Node) bool {
			if part.Kind == tsgo.KindStringLiteral || part.Kind == tsgo.KindTemplateTail {
				parts = append(parts, part.Text())
			}
			return true
		})
		if parts != nil {
			found(NameOf(node), path.Join(parts...))
		}
		return false
	})
}

func (r *resolver) packageRoot(dir string) string {
	for _, pkg := range r.packagesAbove(dir) {
		return pkg.dir
	}
	return "."
}

// frameworkOf returns the framework of the package that holds dir, or the zero one.
func (r *resolver) frameworkOf(dir string) framework {
	return r.frameworks.Get(dir, func() framework {
		for _, known := range conventions().Frameworks {
			if slices.ContainsFunc(known.Configs, func(config string) bool { return r.hasStem(path.Join(r.packageRoot(dir), config)) }) {
				return known
			}
		}
		return framework{}
	})
}

// conventional returns what a specifier may stand for by the aliases that frameworks set up themselves.
func (r *resolver) conventional(dir, specifier string) []string {
	alias, rest, hasRest := strings.Cut(specifier, "/")
	for _, aliases := range []map[string][]string{r.frameworkOf(dir).Aliases, conventions().Aliases} {
		folders := aliases[alias]
		if folders == nil && hasRest {
			folders = aliases[alias+"/"]
		}
		if folders != nil {
			return r.inFolders(dir, folders, rest)
		}
	}
	return nil
}

// inFolders returns the path of a name in each of some folders of the package that holds dir.
func (r *resolver) inFolders(dir string, folders []string, name string) (paths []string) {
	for _, folder := range folders {
		paths = append(paths, path.Join(r.packageRoot(dir), folder, name))
	}
	return paths
}
