package source

import (
	"path"
	"slices"
	"strings"
)

// Provider is the module that gives a name to files that do not import it.
type Provider struct {
	Path string
	// Export is the name that the module exports, which may be "default".
	Export string
}

// providerFolders returns the folders whose exports a file may use without an import.
func (p *Project) providerFolders(name string) []string {
	r, dir := p.imports, folderOf(name)
	for _, provides := range r.frameworkOf(dir).Provides {
		if inside, _ := below(r.packageRoot(dir), name); strings.HasPrefix(inside, provides.Under) {
			return r.inFolders(dir, provides.Folders, "")
		}
	}
	return nil
}

// AutoImport finds what a framework imports for a name that a file uses and does not declare.
func (p *Project) AutoImport(file *File, name string) (Provider, bool) {
	folders := asked(p, "providers", file.Path, "", func(p *Project, name, _ string) []string { return p.providerFolders(name) })
	for _, folder := range folders {
		if provider := asked(p, "provider", folder, name, func(p *Project, folder, name string) Provider { return p.providers(folder)[name] }); provider.Path != "" {
			return provider, true
		}
	}
	return Provider{}, false
}

// MayAutoImport reports whether the file at a path may use a module's exports without an import.
func (p *Project) MayAutoImport(from, module string) bool {
	return slices.ContainsFunc(p.providerFolders(from), func(folder string) bool { return strings.HasPrefix(module, folder+"/") })
}

// autoImporters lists the files that may use a module without an import, and spell one of its names.
func (p *Project) autoImporters(module string) (importers []Importer) {
	var names []string
	for _, folder := range p.providerFolders(module) {
		for name, provider := range p.providers(folder) {
			if provider.Path == module {
				names = append(names, name)
			}
		}
	}
	if names == nil {
		return nil
	}
	paths, _ := p.tree.Paths() // the index of imports reports the error
	for _, from := range paths {
		if from != module && HasCodeName(from) && p.MayAutoImport(from, module) {
			text, _ := p.Text(from)
			if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) }) {
				importers = append(importers, Importer{from, p.imports.frameworkOf(folderOf(from)).Module})
			}
		}
	}
	return importers
}

func (p *Project) providers(folder string) map[string]Provider {
	return p.imports.autoImports.Get(folder, func() map[string]Provider { return p.providersIn(folder) })
}

func (p *Project) providersIn(folder string) map[string]Provider {
	providers := map[string]Provider{}
	for queue := []string{folder}; len(queue) > 0; queue = queue[1:] {
		entries, _ := p.tree.List(queue[0])
		for _, entry := range entries {
			name := path.Join(queue[0], entry.Name)
			inside, _ := below(folder, strings.TrimSuffix(name, path.Ext(name)))
			offer := func(as, export string) {
				if _, taken := providers[as]; !taken {
					providers[as] = Provider{name, export}
				}
			}
			switch {
			case p.tree.IsDir(name):
				queue = append(queue, name)
			case path.Ext(name) == ".vue":
				offer(componentName(inside), "default")
				offer(componentName(path.Base(inside)), "default")
			case HasCodeName(name) && !slices.Contains(conventions().Components, path.Base(folder)):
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
