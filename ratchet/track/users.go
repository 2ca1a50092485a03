package track

import (
	"path"
	"slices"
	"strings"

	"prevent/engine/source"
	"prevent/ratchet/anchor"
	"prevent/ratchet/outline"
)

// Users returns the files that may call a unit or mount its route, without tests.
// It returns none where there are too many to read.
func Users(project *source.Project, unit *anchor.Unit) []*source.File {
	const maxFiles = 40
	word := unit.Name[strings.LastIndexByte(unit.Name, '.')+1:]
	if unit.IsRoute() {
		if word = strings.TrimSuffix(path.Base(unit.File.Path), path.Ext(unit.File.Path)); word == "index" {
			word = path.Base(path.Dir(unit.File.Path))
		}
		word = "/" + word
	}
	if word == "" {
		return nil
	}
	names, err := project.Tree.Containing([]string{word}, source.Extensions)
	if names = slices.DeleteFunc(names, outline.IsNoise); err != nil || len(names) > maxFiles {
		return nil
	}
	files := []*source.File{unit.File}
	for _, name := range names {
		if file, err := project.File(name); err == nil && file != unit.File && file.Root() != nil {
			files = append(files, file)
		}
	}
	return files
}
