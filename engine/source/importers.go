package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"prevent/engine/plumbing/lazy"
	"prevent/engine/plumbing/parallel"
	"prevent/engine/snapshot"
)

// Importer is a file, and how it names a module.
type Importer struct{ Path, Specifier string }

// importIndex is every import of a tree, found without parsing.
type importIndex struct {
	all []Importer
	// relative holds the relative imports by their last word, and is resolved on demand. named holds the others by where they lead.
	relative, named map[string][]Importer
	byFile          lazy.Map[string, []Importer]
	err             error
}

// AllImports lists the imports of every file, those of types too. The first call of it or of Importers reads the whole tree.
func (p *Project) AllImports() ([]Importer, error) {
	p.Unrepeatable()
	index := p.noting(nil).importIndex()
	return index.all, index.err
}

// Importers lists the imports that lead to a file.
// The caller must not change them.
func (p *Project) Importers(name string) ([]Importer, error) {
	return asked(p, "importers", name, "", func(p *Project, name, _ string) lazy.Result[[]Importer] {
		index := p.importIndex()
		return lazy.Of(index.byFile.Get(name, func() []Importer { return p.findImporters(index, name) }), index.err)
	}).Split()
}

// searches remembers the files that hold some words.
type searches = lazy.Map[string, lazy.Result[[]string]]

// Mentioning lists, sorted, the files of code that hold one of the words. It reads the whole tree, so ask only when nothing else can answer.
func (p *Project) Mentioning(words ...string) ([]string, error) {
	return asked(p, "mentioning", strings.Join(words, "\n"), "", func(p *Project, lines, _ string) lazy.Result[[]string] {
		return Lasting(p, func(*snapshot.Tree) *searches { return &searches{} }).Get(lines, func() lazy.Result[[]string] {
			paths, err := p.tree.Paths()
			return lazy.Of(slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
				if !HasCodeName(name) {
					return true
				}
				text, _ := p.Text(name) // a file that cannot be read is reported when it is judged
				return !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
			}), err)
		})
	}).Split()
}

func (p *Project) findImporters(index *importIndex, name string) []Importer {
	found := slices.Concat(index.named[name], p.autoImporters(name))
	// A file is named by its stem, or by a folder above it of which it is the index or the entry.
	words := []string{".", lastWord(name)}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		words = append(words, lastWord(dir))
	}
	for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
		for _, importer := range index.relative[word] {
			written := path.Join(path.Dir(importer.Path), importer.Specifier)
			mayLead := word == words[1] || written == "." || strings.HasPrefix(name, written+"/")
			if mayLead && p.Resolve(importer.Path, importer.Specifier).Path == name {
				found = append(found, importer)
			}
		}
	}
	return found
}

func lastWord(specifier string) string {
	word, _, _ := strings.Cut(strings.TrimLeft(path.Base(specifier), "."), ".")
	return cmp.Or(word, ".")
}

func (p *Project) importIndex() *importIndex {
	return Lasting(p, func(tree *snapshot.Tree) *importIndex {
		index := &importIndex{relative: map[string][]Importer{}, named: map[string][]Importer{}}
		var paths []string
		paths, index.err = tree.Paths()
		paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return path.Ext(name) != "" && !HasCodeName(name) })
		specifiers, targets := p.skimAll(paths), make([][]string, len(paths))
		parallel.ForEach(len(paths), func(i int) {
			targets[i] = make([]string, len(specifiers[i]))
			for j, specifier := range specifiers[i] {
				if !isRelative(specifier) {
					targets[i][j] = p.Resolve(paths[i], specifier).Path
				}
			}
		})
		for i, name := range paths {
			for j, specifier := range specifiers[i] {
				importer := Importer{name, specifier}
				index.all = append(index.all, importer)
				if isRelative(specifier) {
					index.relative[lastWord(specifier)] = append(index.relative[lastWord(specifier)], importer)
				} else if target := targets[i][j]; target != "" {
					index.named[target] = append(index.named[target], importer)
				}
			}
		}
		return index
	})
}
