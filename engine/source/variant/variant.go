// Package variant generates discriminators: copies of a file that differ as
// honest work would make them differ, and that mean the same.
//
// Every variant of a file has the same source.File.Normal as the file.
package variant

import (
	"cmp"
	"slices"
	"strings"

	"prevent/engine/source"
)

// Variant is a changed copy of a file.
type Variant struct {
	// Name completes "with …", as in "with locals renamed".
	Name string
	Text string
	// Line maps a line of the original to the variant's; it is 0 for a line that the original lacks.
	Line func(original int) int
}

// Of returns the variants that a detector must see through to be admitted.
// Tokens that share a line stay together, and a renamed local keeps its words
// (`ownerId` becomes `ownerId2`), as a detector may rightly read them.
func Of(file *source.File) []Variant {
	if !parses(file) {
		return []Variant{apply("layout changed", file, []edit{insert(len(file.Text), "\n\n")})}
	}
	return []Variant{
		apply("locals renamed", file, rename(file, numbered)),
		apply("layout changed", file, respace(file)),
		apply("comments changed", file, recomment(file)),
	}
}

// Disguise returns the text of a file with meaningless names for its locals, its lines broken, its strings requoted and its comments changed.
func Disguise(file *source.File) string {
	if file.Root() == nil || file.IsComponent() {
		return Of(file)[0].Text
	}
	return apply("", file, slices.Concat(recomment(file), reflow(file), rename(file, meaningless))).Text
}

// parses is false for a component, whose markup would not survive edits that are meant for code.
func parses(file *source.File) bool {
	return file.Root() != nil && file.SyntaxError() == nil && !file.IsComponent()
}

// edit puts text in place of the bytes from start to end.
type edit struct {
	start, end int
	text       string
}

func insert(at int, text string) edit { return edit{at, at, text} }

// apply makes edits that remove no line end. They overlap only past a syntax error, where the first wins.
func apply(name string, file *source.File, edits []edit) Variant {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		if e.start < done {
			continue
		}
		out.WriteString(file.Text[done:e.start])
		out.WriteString(e.text)
		done = e.end
	}
	out.WriteString(file.Text[done:])

	return Variant{Name: name, Text: out.String(), Line: func(original int) int {
		if original < 1 || original > file.Line(len(file.Text)) {
			return 0
		}
		start, _ := file.LineSpan(original)
		line := original
		for _, e := range edits {
			if e.end > start {
				break
			}
			line += strings.Count(e.text, "\n") - strings.Count(file.Text[e.start:e.end], "\n")
		}
		return line
	}}
}
