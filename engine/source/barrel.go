package source

import (
	"slices"
	"sync/atomic"

	"prevent/engine/plumbing/lazy"
)

// barrelIndex lists what a barrel passes on. It costs a parse of every module behind it,
// and so is made only once the searches for single names have cost as much.
type barrelIndex struct {
	searched atomic.Int64
	// exporters holds the file of each name, or "" where several have it.
	exporters lazy.Value[map[string]string]
}

// indexedExporter returns the one file behind a barrel that exports a name, or "" if a search has to tell.
func (p *Project) indexedExporter(barrel *File, name string) string {
	const searchesForOneIndex = 100
	index := p.imports.barrels.Get(barrel.Path, func() *barrelIndex { return &barrelIndex{} })
	if index.searched.Add(1) < searchesForOneIndex {
		return ""
	}
	return index.exporters.Get(func() map[string]string { return p.exportersBehind(barrel) })[name]
}

func (p *Project) exportersBehind(barrel *File) map[string]string {
	exporters, seen := map[string]string{}, map[string]bool{barrel.Path: true}
	for queue := slices.Clone(p.stars(barrel)); len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		if next.Kind != FirstParty || seen[next.Path] {
			continue
		}
		seen[next.Path] = true
		file, err := p.Peek(next.Path)
		if err != nil {
			continue
		}
		if file.exports().whole != nil {
			return nil // it may have any name
		}
		for name := range file.exports().names {
			if _, taken := exporters[name]; taken {
				exporters[name] = ""
			} else {
				exporters[name] = file.Path
			}
		}
		queue = append(queue, p.stars(file)...)
	}
	return exporters
}
