package source

import (
	"path"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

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
	for _, tool := range []string{"vite", "electron.vite", "astro", "nuxt", "svelte"} {
		if config := r.fileOrIndex(path.Join(dir, tool+".config")); config.Kind == FirstParty && !aliases.isExact {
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

// nuxtRoot returns the folder of the Nuxt or Nitro application that holds dir, or "".
func (r *resolver) nuxtRoot(dir string) string {
	return r.nuxtRoots.Get(dir, func() string {
		if root := r.packageRoot(dir); r.hasStem(path.Join(root, "nuxt.config")) || r.hasStem(path.Join(root, "nitro.config")) {
			return root
		}
		return ""
	})
}

// conventional returns what a specifier may stand for by the aliases that frameworks set up themselves.
func (r *resolver) conventional(dir, specifier string) (targets []string) {
	alias, rest, hasRest := strings.Cut(specifier, "/")
	var folders []string
	switch isShort := hasRest && (alias == "@" || alias == "~"); {
	case alias == "$lib":
		folders = []string{"src/lib", "lib", "app/lib"}
	case hasRest && (alias == "@@" || alias == "~~"):
		folders = []string{"."}
	case (alias == "#shared" || alias == "#server") && r.nuxtRoot(dir) != "":
		folders = []string{alias[1:]}
	case isShort && r.nuxtRoot(dir) != "":
		folders = []string{"app", ".", "src", "server"}
	case isShort, hasRest && alias == "src":
		folders = []string{"src", ".", "app"}
	}
	for _, folder := range folders {
		targets = append(targets, path.Join(r.packageRoot(dir), folder, rest))
	}
	return targets
}
