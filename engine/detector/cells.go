package detector

import (
	"io/fs"
	"path"
	"strings"
)

// Cell is one test case of a detector: a file, or a folder of files.
type Cell struct {
	// Name is the file's or the folder's.
	Name string
	// Canary is set for a cell that must be flagged.
	Canary bool
	Files  map[string][]byte
}

// Cells reads the detector's cells, in order of name.
func (d *Detector) Cells() ([]Cell, error) {
	entries, _ := fs.ReadDir(d.Folder, "cells") // a detector need not have any
	var cells []Cell
	for _, entry := range entries {
		stem, _, _ := strings.Cut(strings.TrimPrefix(entry.Name(), "."), ".")
		cell := Cell{Name: entry.Name(), Files: map[string][]byte{}}
		cell.Canary = strings.HasSuffix(stem, "_vuln") || strings.Contains(cell.Name, "_vuln.")
		if !cell.Canary && !strings.HasSuffix(stem, "_safe") && !strings.Contains(cell.Name, "_safe.") {
			continue
		}
		top := path.Join("cells", cell.Name)
		err := fs.WalkDir(d.Folder, top, func(name string, file fs.DirEntry, err error) error {
			if err != nil || file.IsDir() {
				return err
			}
			within := cell.Name
			if entry.IsDir() {
				within = strings.TrimPrefix(name, top+"/")
			}
			cell.Files[within], err = fs.ReadFile(d.Folder, name)
			return err
		})
		if err != nil {
			return nil, err
		}
		cells = append(cells, cell)
	}
	return cells, nil
}
