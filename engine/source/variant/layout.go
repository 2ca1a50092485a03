package variant

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// scan calls code for each byte that is in no literal or comment, and comment for each comment.
func scan(file *source.File, code func(at int), comment func(start, end int)) {
	text, at := file.Text, 0
	if strings.HasPrefix(text, "#!") {
		_, at = file.LineSpan(1)
	}
	upTo := func(limit int) {
		for at < limit {
			start := at
			switch {
			case strings.HasPrefix(text[at:limit], "//"):
				_, at = file.LineSpan(file.Line(at))
				comment(start, at)
			case strings.HasPrefix(text[at:limit], "/*"):
				inside, _, _ := strings.Cut(text[at+2:], "*/")
				at = min(at+len(inside)+len("/**/"), len(text))
				comment(start, at)
			default:
				code(at)
				at++
			}
		}
	}
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindRegularExpressionLiteral,
			tsgo.KindTemplateHead, tsgo.KindTemplateMiddle, tsgo.KindTemplateTail, tsgo.KindJsxText:
			upTo(file.Start(node))
			at = node.End()
		default:
		}
		return true
	})
	upTo(len(text))
}

// respace indents every line, parts statements by blank lines and pads parentheses.
func respace(file *source.File) []edit {
	var edits []edit
	for _, at := range statementLines(file) {
		edits = append(edits, insert(at, "\n"))
	}
	text := file.Text
	if !strings.HasPrefix(text, "#!") {
		edits = append(edits, insert(0, "\t"))
	}
	scan(file, func(at int) {
		switch {
		case text[at] == '\n':
			edits = append(edits, insert(at+1, "\t"))
		case text[at] == '(' && !strings.HasPrefix(text[at:], "()"):
			edits = append(edits, insert(at+1, " "))
		case text[at] == ')' && text[at-1] != '(':
			edits = append(edits, insert(at, " "))
		}
	}, func(int, int) {})
	return edits
}

// recomment drops the comments written for people, and puts a new one above each statement.
func recomment(file *source.File) []edit {
	var edits []edit
	for _, at := range statementLines(file) {
		edits = append(edits, insert(at, "// The next step.\n"))
	}
	scan(file, func(int) {}, func(start, end int) {
		if comment := file.Text[start:end]; !isDirective(comment) {
			edits = append(edits, edit{start, end, " " + strings.Repeat("\n", strings.Count(comment, "\n"))})
		}
	})
	return edits
}

// isDirective recognises a comment that tools read, which may be what a detector is about.
func isDirective(comment string) bool {
	return slices.ContainsFunc([]string{
		"prevent-allow", "@ts-", "eslint", "biome-", "prettier-", "<reference", "sourceMappingURL", "@jsx", "TODO", "FIXME", "XXX", "HACK",
	}, func(marker string) bool { return strings.Contains(comment, marker) })
}

// statementLines returns the offsets of the lines that a statement opens. It
// leaves out those below a directive, which speaks of the line after it.
func statementLines(file *source.File) []int {
	var starts []int
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		if tsgo.IsStatement(node) {
			at := file.Start(node)
			start, _ := file.LineSpan(file.Line(at))
			if start >= node.Pos() && strings.TrimSpace(file.Text[start:at]) == "" && !isDirective(file.Text[node.Pos():at]) {
				starts = append(starts, start)
			}
		}
		return true
	})
	return slices.Compact(starts)
}

// reflow breaks the line after every opening bracket and comma, and swaps the quotes of strings.
func reflow(file *source.File) []edit {
	var edits []edit
	scan(file, func(at int) {
		if strings.IndexByte("({,", file.Text[at]) >= 0 {
			edits = append(edits, insert(at+1, "\n"))
		}
	}, func(int, int) {})
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		if node.Kind != tsgo.KindStringLiteral || len(file.TextOf(node)) < len(`""`) {
			return true
		}
		written, quote := file.TextOf(node), `"`
		if written[0] == '"' {
			quote = `'`
		}
		if inner := written[1 : len(written)-1]; !strings.ContainsAny(inner, `'"`) {
			edits = append(edits, edit{file.Start(node), node.End(), quote + inner + quote})
		}
		return false
	})
	return edits
}
