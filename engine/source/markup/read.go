package markup

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

const spaces = " \t\n\r\f"

// document is a file split into its scripts and its template.
type document struct {
	scripts  []script
	items    []item
	problems []tsgo.Problem
	unread   string
}

type script struct {
	span
	jsx, isSetup bool
}

// item is an opening tag, the end of an element, or something in braces. Every opening tag has its end.
type item struct {
	span
	tag    *tag
	braced *expression
}

type reader struct {
	document
	text    string
	dialect Dialect
	at      int
	// depth counts the expressions that hold the markup being read.
	depth int
}

func read(text string, dialect Dialect) document {
	r := &reader{text: text, dialect: dialect}
	if dialect == Astro {
		r.frontMatter()
	}
	r.items = r.markup(false)
	return r.document
}

func (r *reader) fail(at int, message string) {
	r.problems = append(r.problems, tsgo.Problem{Pos: at, Message: message})
}

func (r *reader) sees(prefix string) bool { return strings.HasPrefix(r.text[r.at:], prefix) }

// until moves to the first of some bytes, or to the end, and returns what it passed.
func (r *reader) until(stops string) span {
	start, length := r.at, strings.IndexAny(r.text[r.at:], stops)
	if r.at += length; length < 0 {
		r.at = len(r.text)
	}
	return span{start, r.at}
}

// past moves beyond a closing mark, and returns what stood before it.
func (r *reader) past(mark string) span {
	start, length := r.at, strings.Index(r.text[r.at:], mark)
	if length < 0 {
		r.fail(start, "'"+strings.TrimSpace(mark)+"' expected")
		r.at = len(r.text)
		return span{start, r.at}
	}
	r.at += length + len(mark)
	return span{start, start + length}
}

func (r *reader) skipSpace() { r.at = len(r.text) - len(strings.TrimLeft(r.text[r.at:], spaces)) }

func (r *reader) frontMatter() {
	for r.skipSpace(); r.sees("<!--"); r.skipSpace() {
		r.past("-->")
	}
	if r.sees("---") {
		r.at += len("---")
		r.scripts = append(r.scripts, script{span: r.past("\n---")})
	}
}

// elements are the items read so far, and the elements that are still open.
type elements struct {
	items []item
	open  []string
	count map[string]int
	// literalFrom is how many were open once braces lost their meaning, or 0.
	literalFrom int
}

// close ends the innermost element of a name, and those within it whose end tags were left out.
func (e *elements) close(name string, at span) {
	for wanted := e.count[name] - 1; wanted >= 0 && e.count[name] > wanted; e.open = e.open[:len(e.open)-1] {
		e.count[e.open[len(e.open)-1]]--
		e.items = append(e.items, item{span: at})
	}
	if len(e.open) < e.literalFrom {
		e.literalFrom = 0
	}
}

// markup reads to the end of the file or, within an expression, to the end of a run of elements.
func (r *reader) markup(inExpression bool) []item {
	e := &elements{count: map[string]int{}}
	for r.until("<{"); r.at < len(r.text); r.until("<{") {
		start := r.at
		switch {
		case r.sees("<!--"):
			r.past("-->")
		case r.sees("</"):
			r.at += len("</")
			name := r.until(spaces + "<>").in(r.text)
			if r.skipSpace(); r.sees(">") {
				r.at++
			}
			e.close(strings.ToLower(name), span{start, r.at})
		case r.seesTag():
			r.element(e)
		case r.dialect == Vue && e.literalFrom == 0 && len(e.open) > 0 && r.sees("{{"):
			r.at += len("{{")
			inside := r.past("}}")
			e.items = append(e.items, item{span: span{start, r.at}, braced: &expression{span: inside}})
		case r.dialect >= Svelte && e.literalFrom == 0 && r.sees("{"):
			inside := r.braced()
			e.items = append(e.items, item{span: span{start, r.at}, braced: inside})
		default:
			r.at++
		}
		if inExpression && len(e.open) == 0 {
			end := r.at
			if r.skipSpace(); !r.seesTag() && !r.sees("<!--") {
				r.at = end
				break
			}
		}
	}
	for range e.open {
		e.items = append(e.items, item{span: span{r.at, r.at}})
	}
	return e.items
}

func (r *reader) seesTag() bool {
	return r.sees("<") && r.at+1 < len(r.text) && (isLetter(r.text[r.at+1]) || r.dialect == Astro && r.sees("<>"))
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

var voidElements = []string{"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"}

func (r *reader) element(e *elements) {
	t := r.tag()
	written := t.name.in(r.text)
	if r.dialect == HTML {
		written = strings.ToLower(written)
	}
	name, language := strings.ToLower(written), t.text(r.text, "lang")
	isBlock := r.dialect == Vue && len(e.open) == 0
	if !isBlock {
		e.items = append(e.items, item{span: t.span, tag: t})
	}
	switch {
	case t.closed || slices.Contains(voidElements, written):
	case written == "script":
		r.script(t, r.rawText(name))
	case isBlock && name == "template" && language != "" && language != "html":
		r.unread = "its template in " + identifier(language)
		r.rawText(name)
	case written == "style", isBlock && name != "template", r.dialect == HTML && name == "textarea", r.dialect == Astro && t.find(r.text, "is:raw") != nil:
		r.rawText(name)
	default:
		if isBlock {
			e.items = append(e.items, item{span: t.span, tag: &tag{span: t.span, name: t.name}})
		}
		e.open = append(e.open, name)
		e.count[name]++
		if e.literalFrom == 0 && t.find(r.text, "v-pre") != nil {
			e.literalFrom = len(e.open)
		}
		return
	}
	if !isBlock {
		e.items = append(e.items, item{span: span{r.at, r.at}})
	}
}

// rawText moves past the end tag of an element that holds no markup, and returns its content.
func (r *reader) rawText(name string) span {
	start := r.at
	for r.until("<"); r.at < len(r.text); r.until("<") {
		if rest := r.text[r.at:]; len(rest) > len(name)+2 && strings.EqualFold(rest[:len(name)+2], "</"+name) && strings.IndexByte(spaces+"/>", rest[len(name)+2]) >= 0 {
			content := span{start, r.at}
			r.past(">")
			return content
		}
		r.at++
	}
	r.fail(start, "'</"+identifier(name)+">' expected")
	return span{start, r.at}
}

func (r *reader) script(t *tag, content span) {
	kind, _, _ := strings.Cut(strings.ToLower(t.text(r.text, "type")), ";")
	kind = strings.TrimPrefix(kind[strings.IndexByte(kind, '/')+1:], "x-")
	if !slices.Contains([]string{"", "module", "javascript", "ecmascript", "typescript", "babel", "jsx", "partytown"}, strings.TrimSpace(kind)) {
		return // data, such as JSON or an import map
	}
	language := t.text(r.text, "lang")
	if !slices.Contains([]string{"", "js", "jsx", "ts", "tsx", "javascript", "typescript", "babel"}, language) && r.dialect != HTML {
		r.unread = "its script in " + identifier(language)
		return
	}
	// Old pages hide their scripts in a comment, which browsers read as code all the same.
	if inner := content.trimmed(r.text); strings.HasPrefix(inner.in(r.text), "<!--") {
		first, _, _ := strings.Cut(inner.in(r.text), "\n")
		content = span{inner.start + len(first), max(inner.start+len(first), inner.start+len(strings.TrimSuffix(inner.in(r.text), "-->")))}
	}
	isTypeScript := language == "ts" || language == "typescript" || r.dialect == Astro
	r.scripts = append(r.scripts, script{span: content, jsx: !isTypeScript, isSetup: t.find(r.text, "setup") != nil})
}
