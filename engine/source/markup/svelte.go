package markup

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// block is a {#name} that is still open.
type block struct {
	name, closer string
	start        int
}

// svelteTag writes a block's tag, {@html} or the like, and reports whether the item is one.
func (w *writer) svelteTag(it item) bool {
	word, rest := w.firstWord(it.braced.span)
	open := func(closer string) { w.blocks = append(w.blocks, block{word[1:], closer, it.start}) }
	opening, closing := span{it.start, rest.start}, span{rest.end, it.end}
	switch word {
	case "@html":
		w.put("<", span{it.start, it.braced.start})
		w.glue("span ")
		w.put("innerHTML", span{it.braced.start, rest.start}.trimmed(w.text))
		w.glue("={")
		w.value(rest)
		w.put("}/>;", closing)
	case "@const", "const", "let":
		w.put(strings.TrimPrefix(word, "@")+" ", opening)
		w.decoded(rest)
		w.put(";", closing)
	case "@render", "@debug", "#key":
		w.put("<>{", opening)
		w.value(rest)
		w.put("}</>;", closing)
		if word == "#key" {
			open("")
		}
	case "#if":
		w.put("if (", opening)
		w.value(rest)
		w.put(") {", closing)
		open("}")
	case "#each":
		w.each(rest)
		open(endOfLoop)
	case "#await":
		promise, name, clause := cut(w.text, rest, "then", "catch")
		w.put("{const $awaited = await (", opening)
		w.value(promise)
		w.glue("); {")
		w.settled(clause, name)
		open("}}")
	case "#snippet":
		w.put("function ", opening)
		w.decoded(rest)
		w.put("{", closing)
		open("}")
	default:
		return w.continuation(it, word, rest)
	}
	return true
}

// firstWord splits "#if a" into "#if" and "a".
func (w *writer) firstWord(code span) (string, span) {
	code = code.trimmed(w.text)
	end := min(code.start+1, code.end)
	for end < code.end && identifier("a"+w.text[end:end+1]) != "a-" {
		end++
	}
	return w.text[code.start:end], span{end, code.end}.trimmed(w.text)
}

// each reads "items as item, index (key)", of which only the list is required.
func (w *writer) each(header span) {
	list, names, found := cut(w.text, header, "as")
	if found == "" {
		list, names, _ = cut(w.text, header, ",")
	}
	names, key, keyed := cut(w.text, names, "(")
	w.loop(list, names)
	if keyed != "" && !key.isEmpty() {
		w.glue("<>{")
		w.value(span{key.start, key.end - 1})
		w.glue("}</>;")
	}
}

// settled opens the part of an {#await} that has the promise's value or its error.
func (w *writer) settled(clause string, name span) {
	switch {
	case name.isEmpty():
		w.glue("} {")
	case clause == "then":
		w.glue("} {const ")
		w.decoded(name)
		w.glue("= $awaited;")
	default:
		w.glue("} try {} catch (")
		w.decoded(name)
		w.glue(") {")
	}
}

// continuation writes a tag that goes on with the innermost block, or ends it.
func (w *writer) continuation(it item, word string, rest span) bool {
	if word == "" || !strings.ContainsRune("#:@/", rune(word[0])) || word == "/" {
		return false
	}
	var inner block
	if len(w.blocks) > 0 {
		inner = w.blocks[len(w.blocks)-1]
	}
	switch next, condition := w.firstWord(rest); {
	case word == "/"+inner.name:
		w.put(inner.closer, it.span)
		w.blocks = w.blocks[:len(w.blocks)-1]
	case word == ":else" && inner.name == "if" && next == "if":
		w.glue("}")
		w.put("else if (", span{it.start, condition.start})
		w.value(condition)
		w.put(") {", span{condition.end, it.end})
	case word == ":else" && inner.name == "if":
		w.glue("} else {")
	case word == ":else" && inner.name == "each":
		w.glue(inner.closer)
		w.blocks[len(w.blocks)-1].closer = ""
	case (word == ":then" || word == ":catch") && inner.name == "await":
		w.settled(word[1:], rest)
	default:
		w.fail(it.start, "unexpected {"+word+"}")
	}
	return true
}

func (w *writer) closeBlocks() {
	for _, b := range slices.Backward(w.blocks) {
		w.fail(b.start, "{/"+b.name+"} expected")
		w.glue(b.closer)
	}
	w.blocks = nil
}

// svelteName returns the name that JSX has for an attribute or a directive, or "" for one that declares a variable.
func (w *writer) svelteName(a attribute) string {
	name, _, _ := strings.Cut(a.name.in(w.text), "|")
	switch directive, rest, _ := strings.Cut(name, ":"); {
	case name == "bind:this":
		return "ref"
	case rest == "":
	case directive == "let":
		return ""
	case directive == "bind":
		return rest
	case directive == "on":
		return camelCase("on-" + rest)
	}
	return name
}

var runes = []string{"$state", "$derived", "$effect", "$props", "$bindable", "$inspect", "$host"}

// reactiveNames reads `$: a = b` as a declaration, and `$store` as the store.
func reactiveNames(p *part, declared map[string]bool) (edits []edit) {
	startOf := func(node *tsgo.Node) int { return tsgo.SkipTrivia(p.code(), node.Pos()) }
	walk(p.Root, func(node *tsgo.Node) {
		if node.Kind == tsgo.KindIdentifier && !tsgo.IsPropertyName(node) {
			if store, ok := strings.CutPrefix(node.Text(), "$"); ok && declared[store] && !declared[node.Text()] && !slices.Contains(runes, node.Text()) {
				edits = append(edits, edit{span{startOf(node), node.End()}, store})
			}
		}
		assignment := reactiveAssignment(node)
		if assignment != nil && p.code()[startOf(node)] == '$' && !declared[strings.TrimLeft(p.code()[assignment.Pos():assignment.Left().End()], spaces+"$")] {
			edits = append(edits, edit{span{startOf(node), startOf(assignment)}, "var "}, edit{span{assignment.End(), node.End()}, ";"})
		}
	})
	slices.SortStableFunc(edits, func(a, b edit) int { return a.start - b.start })
	return edits
}

// reactiveAssignment returns the assignment of `$: a = b` or `$: ({a} = b)`, or nil.
func reactiveAssignment(node *tsgo.Node) *tsgo.Node {
	if node.Kind != tsgo.KindLabeledStatement || node.Parent.Kind != tsgo.KindSourceFile || node.Statement().Kind != tsgo.KindExpressionStatement {
		return nil
	}
	assignment := node.Statement().Expression()
	if assignment.Kind == tsgo.KindParenthesizedExpression {
		assignment = assignment.Expression()
	}
	if assignment.Operator() != tsgo.KindEqualsToken {
		return nil
	}
	isPattern := true
	walk(assignment.Left(), func(part *tsgo.Node) {
		isPattern = isPattern && part.Kind != tsgo.KindPropertyAccessExpression && part.Kind != tsgo.KindElementAccessExpression
	})
	if !isPattern {
		return nil
	}
	return assignment
}
