package source

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"prevent/engine/plumbing/lazy"
)

// Exporter returns the path of the file that has a module's export of a name: the module, or a file behind its
// `export *`. It parses no file that plainly declares the name. lost is an `export *` that led nowhere, and so may hide it.
func (p *Project) Exporter(module, name string) (exporter string, lost Importer) {
	search := asked(p, "exporter", module, name, (*Project).exporter)
	return cmp.Or(search.path, module), search.unresolved
}

func (p *Project) exporter(module, name string) starSearch {
	file, err := p.Peek(module)
	if err != nil || name == "default" || file.DeclaresExport(name) || !file.mayPassOn() {
		return starSearch{}
	}
	if file, _ = p.File(module); file.exports().names[name] != nil || file.exports().stars == nil {
		return starSearch{}
	}
	return p.searchStars(file, name)
}

// starSearch is the outcome of looking for a name behind a barrel's `export *`.
type starSearch struct {
	// path is the file that exports the name, or "".
	path string
	// unresolved is an `export *` on the way that led nowhere, and so may hide the name.
	unresolved Importer
}

// searchStars finds the file behind a barrel that exports a name.
func (p *Project) searchStars(barrel *File, name string) starSearch {
	return p.imports.exporters.Get([2]string{barrel.Path, name}, func() starSearch {
		if exporter := p.indexedExporter(barrel, name); exporter != "" {
			return starSearch{path: exporter}
		}
		return p.readStars(barrel, name)
	})
}

// readStars reads the likeliest files first and parses only those that spell the name or pass modules on.
func (p *Project) readStars(barrel *File, name string) (result starSearch) {
	var queues [3][]string // files named like the name, further barrels, the rest
	folded, seen := foldName(name), map[string]bool{barrel.Path: true}
	enqueue := func(file *File) {
		for _, star := range p.stars(file) {
			if star.Kind == Unresolved {
				result.unresolved = Importer{file.Path, star.specifier}
			} else if star.Kind == FirstParty && !seen[star.Path] {
				seen[star.Path] = true
				rank := star.rank(folded)
				queues[rank] = append(queues[rank], star.Path)
			}
		}
	}
	enqueue(barrel)
	for {
		rank := slices.IndexFunc(queues[:], func(queue []string) bool { return len(queue) > 0 })
		if rank < 0 {
			return result
		}
		file, err := p.Peek(queues[rank][0])
		queues[rank] = queues[rank][1:]
		switch {
		case err != nil:
		case strings.Contains(file.Text, name) && (file.DeclaresExport(name) || file.exports().names[name] != nil || file.exports().whole != nil):
			return starSearch{path: file.Path}
		case file.mayPassOn():
			enqueue(file)
		}
	}
}

// star is a resolved `export *`.
type star struct {
	Resolution
	specifier, folded string
}

func (p *Project) stars(file *File) []star {
	return p.imports.stars.Get(file.Path, func() (stars []star) {
		for _, specifier := range file.exports().stars {
			stem, _, _ := strings.Cut(path.Base(specifier), ".")
			stars = append(stars, star{p.Resolve(file.Path, specifier), specifier, foldName(stem)})
		}
		return stars
	})
}

func (s star) rank(folded string) int {
	switch {
	case strings.Contains(folded, s.folded) || strings.Contains(s.folded, folded):
		return 0
	case strings.Contains(s.Path, "/index."):
		return 1
	}
	return 2
}

// foldName makes `useMediaQuery` and `use-media-query` alike.
func foldName(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", ""))
}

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
