package source

import (
	"encoding/json"
	"path"
	"strings"
)

// Manifest returns the package.json nearest above a file, or nil.
func (p *Project) Manifest(name string) *File {
	for folder := range foldersAbove(path.Dir(name)) {
		if manifest := path.Join(folder, "package.json"); p.Tree.IsFile(manifest) {
			file, _ := p.File(manifest) // one that cannot be read is a gap of the imports
			return file
		}
	}
	return nil
}

// IsApplication reports whether a file belongs to a program that is run, and not
// to a package that strangers import: its package is private, or has a start
// script and no entry point.
func (p *Project) IsApplication(name string) bool {
	manifest := p.Manifest(name)
	if manifest == nil {
		return false
	}
	kind := Derived(manifest, readPackageKind)
	// A library that is alone in its repository may be private only because it is published from a build.
	if kind.isPrivate && kind.isListed && !kind.starts && manifest.Path == "package.json" {
		return !kind.hasEntry
	}
	return kind.isPrivate || kind.starts && !kind.hasEntry
}

type packageKind struct{ isPrivate, starts, hasEntry, isListed bool }

func readPackageKind(file *File) packageKind {
	var manifest struct {
		Private                                                       bool
		Main                                                          string
		Module, Exports, Bin, Files, License, Keywords, PublishConfig json.RawMessage
		Scripts                                                       struct{ Start string }
	}
	_ = json.Unmarshal([]byte(file.Text), &manifest) // a broken one is a gap of the imports
	entries := len(manifest.Main) + len(manifest.Module) + len(manifest.Exports) + len(manifest.Bin) + len(manifest.Files)
	// Node.js runs no TypeScript from node_modules, so such an entry serves its own workspace alone.
	if strings.HasPrefix(path.Ext(manifest.Main), ".ts") && manifest.PublishConfig == nil {
		manifest.Private = true
	}
	return packageKind{
		isPrivate: manifest.Private, starts: manifest.Scripts.Start != "", hasEntry: entries > 0,
		isListed: len(manifest.License)+len(manifest.Keywords) > 0,
	}
}
