// Package source turns the files of a snapshot into text and syntax, and
// answers what every detector asks of them: where a node is, what a name
// refers to, which function encloses it, and which file an import names.
//
// A File is a pure function of its path and content, is parsed when first
// asked and at most once, and is safe for concurrent use. Names are resolved
// by a scope table of this package's own, which costs a fraction of the
// compiler's binder and needs no types.
package source

import (
	"path"
	"reflect"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/plumbing/textfile"
)

// Extensions are the endings of code: TypeScript, JavaScript, and the markup that holds them.
var Extensions = []string{".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".svelte", ".astro", ".html", ".htm"}

// File is one text file. Offsets are bytes into Text, as in its nodes.
type File struct {
	Path string
	// Text has no byte order mark, and LF line ends.
	Text string

	isCode     bool
	syntax     func() syntax
	scopes     func() *scopes
	lineStarts func() []int
	derived    byType
}

// NewFile returns the file with the given bytes at a slash path.
func NewFile(name string, data []byte) *File { return fileOf(name, textfile.Decode(data)) }

func fileOf(name, text string) *File {
	f := &File{Path: name, Text: text}
	f.isCode = f.looksLikeCode()
	f.syntax = sync.OnceValue(f.parse)
	f.scopes = sync.OnceValue(f.bind)
	f.lineStarts = sync.OnceValue(f.findLines)
	return f
}

// IsCode reports whether the file is or holds TypeScript or JavaScript, by its extension or its #! line.
func (f *File) IsCode() bool { return f.isCode }

// HasCodeName reports whether a path has one of Extensions.
func HasCodeName(name string) bool {
	return slices.Contains(Extensions, strings.ToLower(path.Ext(name)))
}

func (f *File) looksLikeCode() bool {
	if path.Ext(f.Path) != "" {
		return HasCodeName(f.Path)
	}
	first, _, _ := strings.Cut(f.Text, "\n")
	return strings.HasPrefix(first, "#!") && slices.ContainsFunc(strings.Fields(first), func(word string) bool {
		return slices.Contains([]string{"node", "nodejs", "bun", "deno", "tsx", "ts-node", "zx"}, path.Base(word))
	})
}

// IsBinary applies git's test, a NUL near the start. Code is never binary: a NUL must not hide it.
func (f *File) IsBinary() bool {
	return !f.IsCode() && strings.IndexByte(f.Text[:min(len(f.Text), 8000)], 0) >= 0
}

// Derived returns what compute gives for this file, computing it once for each
// type T. It lets a package keep an index of its own with the file.
func Derived[T any](f *File, compute func(*File) T) T {
	return f.derived.Get(reflect.TypeFor[T](), func() any { return compute(f) }).(T)
}

// Start returns the offset of node's first token.
func (f *File) Start(node *tsgo.Node) int {
	if node.Kind == tsgo.KindJsxText {
		return node.Pos()
	}
	return min(tsgo.SkipTrivia(f.Text, node.Pos()), node.End())
}

// TextOf returns node as it is written.
func (f *File) TextOf(node *tsgo.Node) string { return f.Text[f.Start(node):node.End()] }

// Line returns the line of an offset, counted from 1.
func (f *File) Line(offset int) int { return sort.SearchInts(f.lineStarts(), offset+1) }

// Position returns the line and the column, in code points, of an offset. Both count from 1.
func (f *File) Position(offset int) (line, column int) {
	line = f.Line(offset)
	return line, 1 + utf8.RuneCountInString(f.Text[f.lineStarts()[line-1]:offset])
}

// LineSpan returns the offsets of a line, without its end. Both are len(Text) for a line that the file lacks.
func (f *File) LineSpan(line int) (start, end int) {
	starts := f.lineStarts()
	switch {
	case line < 1 || line > len(starts):
		return len(f.Text), len(f.Text)
	case line == len(starts):
		return starts[line-1], len(f.Text)
	}
	return starts[line-1], starts[line] - 1
}

// LineText returns a line without its end.
func (f *File) LineText(line int) string {
	start, end := f.LineSpan(line)
	return f.Text[start:end]
}

func (f *File) findLines() []int {
	starts := []int{0}
	for line := range strings.Lines(f.Text) {
		if strings.HasSuffix(line, "\n") {
			starts = append(starts, starts[len(starts)-1]+len(line))
		}
	}
	return starts
}
