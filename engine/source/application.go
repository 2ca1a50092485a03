package source

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strings"

	"prevent/engine/snapshot"
)

// PackageFolder returns the folder of the package.json nearest above a file, or "." and false.
func (p *Project) PackageFolder(name string) (folder string, found bool) {
	folder = asked(p, "package", folderOf(name), "", func(p *Project, dir, _ string) string { return p.imports.packageFolder(dir) })
	return cmp.Or(folder, "."), folder != ""
}

func (r *resolver) packageFolder(dir string) string {
	return r.packageFolders.Get(dir, func() string {
		switch {
		case r.tree.IsFile(path.Join(dir, "package.json")):
			return dir
		case dir == path.Dir(dir):
			return ""
		}
		return r.packageFolder(path.Dir(dir))
	})
}

// Manifest returns the package.json nearest above a file, or nil.
func (p *Project) Manifest(name string) (file *File) {
	if folder, found := p.PackageFolder(name); found {
		file, _ = p.File(path.Join(folder, "package.json")) // one that cannot be read is a gap of the imports
	}
	return file
}

// IsApplication reports whether a file belongs to a program that is run, and not
// to a package that strangers import: its package is private, or has a start
// script and no entry point.
func (p *Project) IsApplication(name string) bool {
	return asked(p, "application", name, "", (*Project).isApplication)
}

func (p *Project) isApplication(name, _ string) bool {
	manifest := p.Manifest(name)
	if manifest == nil {
		// Where a repository keeps its packages in folders, what lies outside them all is not published.
		return bool(Lasting(p, findPackageFolders))
	}
	kind := Derived(manifest, readPackageKind)
	// A library that is alone in its repository may be private only because it is published from a build.
	if kind.isPrivate && kind.isListed && !kind.starts && manifest.Path == "package.json" {
		return !kind.hasEntry
	}
	return kind.isPrivate || kind.starts && !kind.hasEntry || kind.isServer
}

type packageKind struct{ isPrivate, starts, hasEntry, isListed, isServer bool }

func readPackageKind(file *File) packageKind {
	var manifest struct {
		Private                                                              bool
		Main                                                                 string
		Dependencies                                                         map[string]json.RawMessage
		Module, Exports, Types, Bin, Files, License, Keywords, PublishConfig json.RawMessage
		Scripts                                                              struct{ Start string }
	}
	_ = json.Unmarshal([]byte(file.Text), &manifest) // a broken one is a gap of the imports
	// `npm init` writes a main into every package. One that offers nothing else, and needs this many others, is run and not imported.
	const manyDependencies = 20
	isServer := len(manifest.Dependencies) >= manyDependencies && len(manifest.Module)+len(manifest.Exports)+len(manifest.Files)+len(manifest.Types) == 0
	entries := len(manifest.Main) + len(manifest.Module) + len(manifest.Exports) + len(manifest.Bin) + len(manifest.Files)
	// Node.js runs no TypeScript from node_modules, so such an entry serves its own workspace alone.
	if strings.HasPrefix(path.Ext(manifest.Main), ".ts") && manifest.PublishConfig == nil {
		manifest.Private = true
	}
	return packageKind{
		isPrivate: manifest.Private, starts: manifest.Scripts.Start != "", hasEntry: entries > 0,
		isListed: len(manifest.License)+len(manifest.Keywords) > 0, isServer: isServer,
	}
}

// hasPackageFolders says that a folder at the top of the tree is a package.
type hasPackageFolders bool

func findPackageFolders(tree *snapshot.Tree) hasPackageFolders {
	folders, _ := tree.ReadDir(".")
	return hasPackageFolders(slices.ContainsFunc(folders, func(folder fs.DirEntry) bool { return folder.IsDir() && tree.IsFile(folder.Name()+"/package.json") }))
}
