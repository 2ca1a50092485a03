package source

import (
	"encoding/json"
	"path"
)

// IsApplication reports whether a file belongs to a program that is run, and
// not to a package that other code imports: its nearest package.json names no
// entry point, and is private or has a start script.
func (p *Project) IsApplication(name string) bool {
	for folder := range foldersAbove(path.Dir(name)) {
		if manifest := path.Join(folder, "package.json"); p.Tree.IsFile(manifest) {
			file, err := p.File(manifest)
			return err == nil && bool(Derived(file, readApplication))
		}
	}
	return false
}

type application bool

func readApplication(file *File) application {
	var manifest struct {
		Private                           bool
		Main, Module, Exports, Bin, Files json.RawMessage
		Scripts                           struct{ Start string }
	}
	if json.Unmarshal([]byte(file.Text), &manifest) != nil {
		return false
	}
	hasEntry := len(manifest.Main)+len(manifest.Module)+len(manifest.Exports)+len(manifest.Bin)+len(manifest.Files) > 0
	return application(!hasEntry && (manifest.Private || manifest.Scripts.Start != ""))
}
