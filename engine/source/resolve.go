package source

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"prevent/engine/plumbing/lazy"
	"prevent/engine/snapshot"
	"prevent/engine/source/markup"
)

// ImportKind is what an import names.
type ImportKind uint8

// The kinds of a Resolution. Only Unresolved is a gap.
const (
	// Unresolved is the repository's own code, which could not be found.
	Unresolved ImportKind = iota
	// FirstParty is a file of code in the tree.
	FirstParty
	// ThirdParty is an installed package or a module of the runtime.
	ThirdParty
	// Asset is a style sheet, an image, JSON or anything else that is not code.
	Asset
	// Generated is the output of a build step, which git ignores.
	Generated
)

// Resolution is where an import leads. Path is set for FirstParty, and for Unresolved it may name the submodule on the way.
type Resolution struct {
	Kind ImportKind
	Path string
}

// resolver finds imports by listing only the folders on their way. It never looks in node_modules.
type resolver struct {
	tree *snapshot.Tree

	resolutions    lazy.Map[[2]string, Resolution] // by folder and specifier
	anchors        lazy.Map[string, string]        // by folder, like those below
	frameworks     lazy.Map[string, framework]
	packageFolders lazy.Map[string, string]
	broken         lazy.Map[string, string]
	homes          lazy.Map[string, *compilerConfig]
	configs        lazy.Map[string, *compilerConfig]
	manifests      lazy.Map[string, *manifest]
	packages       lazy.Map[string, []*manifest]
	workspaces     lazy.Map[string, map[string]*manifest]
	ignoreRules    lazy.Map[string, []string]
	aliases        lazy.Map[string, aliasMap]
	autoImports    lazy.Map[string, map[string]Provider]
	barrels        lazy.Map[string, *barrelIndex]
	stars          lazy.Map[string, []star]        // by barrel
	exporters      lazy.Map[[2]string, starSearch] // by barrel and name
}

// Resolve finds what a specifier names in the file at the path from.
func (p *Project) Resolve(from, specifier string) Resolution {
	return asked(p, "resolve", folderOf(from), specifier, (*Project).resolve)
}

func (p *Project) resolve(dir, specifier string) Resolution {
	r := p.imports
	if !isRelative(specifier) {
		dir = r.anchor(dir)
	}
	return r.resolutions.Get([2]string{dir, specifier}, func() Resolution { return r.resolve(dir, specifier) })
}

// folderOf is path.Dir for a path that is clean already.
func folderOf(name string) string {
	if slash := strings.LastIndexByte(name, '/'); slash > 0 {
		return name[:slash]
	}
	return path.Dir(name)
}

// anchor returns the nearest folder above dir that has a say in imports. A bare name means the same in every folder that shares it.
func (r *resolver) anchor(dir string) string {
	return r.anchors.Get(dir, func() string {
		entries, _ := r.tree.List(dir)
		if dir == path.Dir(dir) || r.config(dir) != r.config(path.Dir(dir)) || slices.ContainsFunc(entries, func(entry snapshot.Entry) bool {
			return strings.HasSuffix(entry.Name, ".json") || entry.Name == "deno.jsonc" || entry.Name == "pnpm-workspace.yaml"
		}) {
			return dir
		}
		return r.anchor(path.Dir(dir))
	})
}

func (r *resolver) resolve(dir, specifier string) Resolution {
	specifier, query, _ := strings.Cut(specifier, "?")
	var found Resolution
	switch {
	case specifier == "" || specifier[0] == '/' || strings.ContainsAny(specifier, ":!"): // node:fs, a URL, a bundler's loader
		return Resolution{Kind: ThirdParty}
	case isRelative(specifier):
		targets := r.config(dir).withRootDirs(path.Join(dir, specifier), specifier)
		// A generated root would explain any missing file, so it is believed only for the types that routers put there.
		if found = r.first(targets); found.Kind == Generated && !r.isGenerated(targets[0]) && !strings.HasSuffix(path.Dir(specifier), "+types") && path.Base(specifier) != "$types" {
			found.Kind = Unresolved
		}
	default:
		found = r.bare(dir, specifier)
	}
	if query == "raw" || query == "url" || found.Kind == Unresolved && isAssetName(specifier) {
		return Resolution{Kind: Asset}
	}
	return found
}

func isRelative(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return first == "." || first == ".."
}

// bare tries, in the compiler's order, the ways in which a name can stand for a path.
func (r *resolver) bare(dir, specifier string) Resolution {
	config := r.config(dir)
	targets, isAlias := config.aliased(specifier)
	aliased := r.first(targets)
	if aliased.Kind == FirstParty || aliased.Kind == Asset {
		return aliased
	}
	if config.baseURL != "" {
		if found := r.module(path.Join(config.baseURL, specifier)); found.Kind != Unresolved {
			return found
		}
	}
	targets, isMapped := r.mapped(dir, specifier)
	if found := r.first(targets); found.Kind != Unresolved || isMapped {
		return found
	}
	if specifier[0] == '#' && !isAlias {
		return r.subpathImport(dir, specifier)
	}
	name, subpath := splitPackage(specifier)
	if pkg := r.localPackage(dir, name); pkg != nil {
		return r.inPackage(pkg, subpath)
	}
	if isAlias && !r.isInstalled(dir, name) {
		return aliased
	}
	if targets := r.conventional(dir, specifier); targets != nil {
		return r.first(targets)
	}
	return Resolution{Kind: ThirdParty}
}

// first returns the first of some paths that leads to a module, or else says whether a build would make one.
func (r *resolver) first(targets []string) Resolution {
	for _, target := range targets {
		if found := r.module(target); found.Kind != Unresolved {
			return found
		}
	}
	if slices.ContainsFunc(targets, r.isGenerated) {
		return Resolution{Kind: Generated}
	}
	for _, target := range targets {
		for dir := target; fs.ValidPath(dir) && dir != "."; dir = path.Dir(dir) {
			// Git tracks no empty folder, so one on disk is a submodule that is not checked out.
			entry, _ := r.tree.Entry(dir)
			if entries, err := r.tree.List(dir); entry.Kind == snapshot.Submodule || err == nil && len(entries) == 0 && r.tree.IsFile(".gitmodules") {
				return Resolution{Unresolved, dir}
			}
		}
	}
	return Resolution{}
}

// module finds the file that a path stands for, as a file or as a folder.
func (r *resolver) module(target string) Resolution {
	if slices.Contains(strings.Split(target, "/"), "node_modules") {
		return Resolution{Kind: ThirdParty}
	}
	if found := r.fileOrIndex(target); found.Kind != Unresolved || !r.tree.IsDir(target) {
		return found
	}
	if pkg := r.manifest(target); pkg != nil {
		return r.inPackage(pkg, ".")
	}
	return Resolution{}
}

// sourcesOf holds the endings that the compiler tries before the one that is written.
var sourcesOf = map[string][]string{".js": {".ts", ".tsx"}, ".jsx": {".tsx", ".ts"}, ".mjs": {".mts"}, ".cjs": {".cts"}}

func (r *resolver) fileOrIndex(target string) Resolution {
	if !fs.ValidPath(target) {
		return Resolution{}
	}
	extension := path.Ext(target)
	stem := strings.TrimSuffix(target, extension)
	for _, source := range sourcesOf[extension] {
		if r.tree.IsFile(stem + source) {
			return Resolution{FirstParty, stem + source}
		}
	}
	switch {
	case HasCodeName(target) && markup.DialectOf(target) != markup.HTML && r.tree.IsFile(target):
		return Resolution{FirstParty, target}
	case sourcesOf[extension] == nil:
		stem = target
	}
	for _, name := range []string{stem, path.Join(target, "index")} {
		if !r.hasStem(name) {
			continue
		}
		for _, extension := range []string{".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".d.ts", ".vue"} {
			if r.tree.IsFile(name + extension) {
				return Resolution{FirstParty, name + extension}
			}
		}
	}
	if r.tree.IsFile(target) || r.tree.IsFile(target+".json") {
		return Resolution{Kind: Asset}
	}
	return Resolution{}
}

// hasStem reports whether a folder holds anything that is name with an extension, to spare a lookup for each.
func (r *resolver) hasStem(name string) bool {
	entries, _ := r.tree.List(path.Dir(name))
	prefix := path.Base(name) + "."
	at, _ := slices.BinarySearchFunc(entries, prefix, func(entry snapshot.Entry, prefix string) int { return strings.Compare(entry.Name, prefix) })
	return at < len(entries) && strings.HasPrefix(entries[at].Name, prefix)
}

func isAssetName(specifier string) bool {
	const extensions = ".css .scss .sass .less .json .svg .png .jpg .jpeg .gif .webp .avif .ico .woff .woff2 .ttf " +
		".md .mdx .html .txt .yaml .yml .graphql .gql .wasm .node .mp3 .mp4 .po "
	extension := path.Ext(specifier)
	return extension != "" && strings.Contains(extensions, extension+" ")
}

// splitPackage turns "@scope/name/sub" into "@scope/name" and "./sub".
func splitPackage(specifier string) (name, subpath string) {
	parts := strings.Split(specifier, "/")
	count := 1
	if strings.HasPrefix(specifier, "@") {
		count = min(2, len(parts))
	}
	return strings.Join(parts[:count], "/"), strings.Join(append([]string{"."}, parts[count:]...), "/")
}

// bestPattern picks the key that matches name most closely, where a key may hold one `*`, and says what the `*` stood for.
func bestPattern[V any](patterns map[string]V, name string) (key, star string, ok bool) {
	if _, exact := patterns[name]; exact {
		return name, "", true
	}
	longest := -1
	for pattern := range patterns {
		prefix, suffix, wild := strings.Cut(pattern, "*")
		if !wild || len(name) < len(prefix)+len(suffix) || !strings.HasPrefix(name, prefix) || !strings.HasSuffix(name, suffix) {
			continue
		}
		if len(prefix) > longest || len(prefix) == longest && len(pattern) > len(key) {
			key, star, longest = pattern, name[len(prefix):len(name)-len(suffix)], len(prefix)
		}
	}
	return key, star, longest >= 0
}
