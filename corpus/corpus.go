// Package corpus holds cells pinned to real security fixes, and the bench that
// measures the gate on them.
//
// The bench reads both sides of a fix from git objects. It gives the gate a
// whole tree and nothing of the cell, and only then compares the findings with
// the labels. Cells that share a commit share its judgement, and a fix is
// judged only if its bug was found.
package corpus

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"prevent/corpus/pinned"
)

//go:embed all:cells results.json
var shipped embed.FS

// Shipped returns the cells embedded in the binary.
func Shipped() ([]pinned.Cell, error) { return pinned.Load(shipped, "cells") }

// A Corpus is a set of cells with their recorded outcomes.
type Corpus struct {
	// Dir is the folder that it was read from; it is empty for the shipped corpus.
	Dir      string
	Cells    []pinned.Cell
	Recorded map[string]Outcome
}

// OpenShipped returns the corpus embedded in the binary.
func OpenShipped() (*Corpus, error) { return load(shipped, ".") }

// Open reads the corpus in dir, a slash path below root. Errors name files by that path.
func Open(root, dir string) (*Corpus, error) {
	c, err := load(os.DirFS(root), dir)
	if err != nil {
		return nil, err
	}
	c.Dir = filepath.Join(root, dir)
	return c, nil
}

func load(fsys fs.FS, dir string) (*Corpus, error) {
	cells, err := pinned.Load(fsys, dir)
	if err != nil {
		return nil, err
	}
	recorded, err := readRecord(fsys, dir)
	return &Corpus{Cells: cells, Recorded: recorded}, err
}

// A Filter chooses cells. An empty list chooses all.
type Filter struct {
	IDs []string
	// Classes holds classes, such as S4, and kinds, such as xss.
	Classes   []string
	Labellers []string
}

// Apply returns the cells that every list chooses. A name that no cell has is
// an error, so that a typo does not pass as an empty bench.
func (f Filter) Apply(cells []pinned.Cell) ([]pinned.Cell, error) {
	chosen := slices.Clone(cells)
	for _, test := range []struct {
		what   string
		wanted []string
		names  func(pinned.Cell) []string
	}{
		{"id", f.IDs, func(c pinned.Cell) []string { return []string{c.ID} }},
		{"class or kind", f.Classes, func(c pinned.Cell) []string { return []string{c.Class, c.Kind} }},
		{"labeller", f.Labellers, func(c pinned.Cell) []string { return []string{c.LabelledBy} }},
	} {
		for _, name := range test.wanted {
			if !slices.ContainsFunc(cells, func(c pinned.Cell) bool { return anyEqual(test.names(c), []string{name}) }) {
				return nil, fmt.Errorf("no cell has the %s %q", test.what, name)
			}
		}
		if len(test.wanted) > 0 {
			chosen = slices.DeleteFunc(chosen, func(c pinned.Cell) bool { return !anyEqual(test.names(c), test.wanted) })
		}
	}
	return chosen, nil
}

func anyEqual(names, wanted []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return slices.ContainsFunc(wanted, func(want string) bool { return strings.EqualFold(name, want) })
	})
}
