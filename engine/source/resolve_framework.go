package source

import (
	"path"
	"slices"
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
	for pkg := range r.packagesAbove(dir) {
		return pkg.dir
	}
	return "."
}

// nuxtRoot returns the folder of the Nuxt or Nitro application that holds dir, or "".
func (r *resolver) nuxtRoot(dir string) string {
	root := r.packageRoot(dir)
	if r.hasStem(path.Join(root, "nuxt.config")) || r.hasStem(path.Join(root, "nitro.config")) {
		return root
	}
	return ""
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

// Provider is the module that gives a name to files that do not import it.
type Provider struct {
	Path string
	// Export is the name that the module exports, which may be "default".
	Export string
}

// AutoImport finds what Nuxt or Nitro imports for a name that a file uses and does not declare.
func (p *Project) AutoImport(file *File, name string) (Provider, bool) {
	root := p.imports.nuxtRoot(p.imports.anchor(path.Dir(file.Path)))
	if root == "" {
		return Provider{}, false
	}
	folders := []string{"app/composables", "app/utils", "app/components", "composables", "utils", "components", "shared/utils"}
	if inside, _ := below(root, file.Path); strings.HasPrefix(inside, "server/") {
		folders = []string{"server/utils", "shared/utils"}
	}
	for _, folder := range folders {
		folder = path.Join(root, folder)
		if provider, ok := p.imports.autoImports.Get(folder, func() map[string]Provider { return p.providersIn(folder) })[name]; ok {
			return provider, true
		}
	}
	return Provider{}, false
}

func (p *Project) providersIn(folder string) map[string]Provider {
	providers := map[string]Provider{}
	for queue := []string{folder}; len(queue) > 0; queue = queue[1:] {
		entries, _ := p.Tree.List(queue[0])
		for _, entry := range entries {
			name := path.Join(queue[0], entry.Name)
			inside, _ := below(folder, strings.TrimSuffix(name, path.Ext(name)))
			offer := func(as, export string) {
				if _, taken := providers[as]; !taken {
					providers[as] = Provider{name, export}
				}
			}
			switch {
			case p.Tree.IsDir(name):
				queue = append(queue, name)
			case path.Ext(name) == ".vue":
				offer(componentName(inside), "default")
				offer(componentName(path.Base(inside)), "default")
			case HasCodeName(name) && path.Base(folder) != "components":
				text, _ := p.Text(name)
				for export := range skimExports(fileOf(name, text)) {
					offer(export, export)
				}
				if own := componentName(path.Base(strings.TrimSuffix(inside, "/index"))); own != "" && strings.Contains(text, "export default") {
					offer(strings.ToLower(own[:1])+own[1:], "default")
				}
			}
		}
	}
	return providers
}

// componentName gives "BaseFooButton" for base/foo/Button.client and for base/BaseFooButton.
func componentName(inside string) (name string) {
	inside, _, _ = strings.Cut(strings.TrimSuffix(inside, "/index"), ".")
	for _, part := range slices.Backward(strings.Split(inside, "/")) {
		var joined strings.Builder
		for _, word := range strings.FieldsFunc(part, func(r rune) bool { return r == '-' || r == '_' }) {
			joined.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
		if !strings.HasPrefix(name, joined.String()) {
			name = joined.String() + name
		}
	}
	return name
}
