package markup

import (
	"sort"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// span is a range of bytes.
type span struct{ start, end int }

func (s span) in(text string) string { return text[s.start:s.end] }

func (s span) isEmpty() bool { return s.start >= s.end }

// trimmed drops the space at both ends.
func (s span) trimmed(text string) span {
	s.start = s.end - len(strings.TrimLeft(s.in(text), spaces))
	s.end = s.start + len(strings.TrimRight(s.in(text), spaces))
	return s
}

// draft is code that remembers where in its source each piece came from.
type draft struct {
	strings.Builder
	source string
	pieces []piece
}

// piece is code that stands for a span of the source.
type piece struct {
	span
	from     span
	verbatim bool
}

// glue adds code that stands for nothing.
func (d *draft) glue(code string) { d.WriteString(code) }

func (d *draft) copy(from span) { d.put(from.in(d.source), from) }

// put adds code in place of a span.
func (d *draft) put(code string, from span) {
	if code != "" && !from.isEmpty() {
		d.pieces = append(d.pieces, piece{span{d.Len(), d.Len() + len(code)}, from, code == from.in(d.source)})
	}
	d.glue(code)
}

// startOf returns where in the source something starts that starts at an offset of the code.
func (d *draft) startOf(offset int) int {
	if len(d.pieces) == 0 {
		return 0
	}
	i := sort.Search(len(d.pieces), func(i int) bool { return d.pieces[i].end > offset })
	if i == len(d.pieces) {
		return d.pieces[i-1].from.end
	}
	if p := d.pieces[i]; p.verbatim {
		return p.from.start + max(0, offset-p.start)
	}
	return d.pieces[i].from.start
}

// place returns the span of the source that a span of the code stands for. It is empty for mere glue.
func (d *draft) place(code span) span {
	first := min(tsgo.SkipTrivia(d.String(), code.start), code.end)
	last := sort.Search(len(d.pieces), func(i int) bool { return d.pieces[i].start >= code.end }) - 1
	start := d.startOf(first)
	if last < 0 || d.pieces[last].end <= first {
		return span{start, start}
	}
	if d.startOf(code.start) == start-(first-code.start) && strings.HasSuffix(d.source[:start], d.String()[code.start:first]) {
		start -= first - code.start // the comments before it were copied too
	}
	p := d.pieces[last]
	if p.verbatim {
		p.from.end -= max(0, p.end-code.end)
	}
	return span{min(start, p.from.end), p.from.end}
}

// moveBack gives the nodes and problems of the code their places in the source.
func (d *draft) moveBack(syntax *tsgo.Syntax) {
	for i, problem := range syntax.Problems {
		syntax.Problems[i].Pos = d.startOf(problem.Pos)
	}
	for _, statement := range syntax.Root.Statements() {
		d.move(statement)
		keepWithin(statement)
	}
}

// move places a node, and widens it to hold the children that were written elsewhere.
func (d *draft) move(node *tsgo.Node) {
	at := d.place(span{node.Pos(), node.End()})
	node.ForEachChild(func(child *tsgo.Node) bool {
		if d.move(child); child.Pos() < child.End() {
			at = span{min(at.start, child.Pos()), max(at.end, child.End())}
		}
		return false
	})
	if tsgo.IsClass(node) {
		node.MemberList().Move(d.startOf(node.MemberList().Pos()))
	}
	node.Move(at.start, at.end)
}

// keepWithin brings the nodes that are mere glue into their parents.
func keepWithin(node *tsgo.Node) {
	node.ForEachChild(func(child *tsgo.Node) bool {
		if !node.Holds(child) {
			at := min(max(child.Pos(), node.Pos()), node.End())
			child.Move(at, at)
		}
		keepWithin(child)
		return false
	})
}
