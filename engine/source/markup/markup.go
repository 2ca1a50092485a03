// Package markup reads Vue, Svelte, Astro and HTML files as one syntax tree.
//
// Each script is parsed as it stands. The template is first written out as the
// statements of a method named template:
//
//	<li v-for="item in items" v-html="item.body">
//	items.map((item) => { <li innerHTML={item.body} />; });
//
// Then every node is moved to its place in the file, and the parts are joined.
// A node always holds its children, but a loop or a condition that is written
// as an attribute lies within the range of the element that it governs.
//
// The reader is this package's own because an HTML tokenizer ends a tag at the
// arrow of onclick={() => …}, and gives no offsets for attributes.
package markup

import (
	"cmp"
	"path"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// Dialect is a kind of markup.
type Dialect int

// The dialects. None is any other file.
const (
	None Dialect = iota
	HTML
	Vue
	Svelte
	Astro
)

// DialectOf tells a file's dialect from its name.
func DialectOf(name string) Dialect {
	switch strings.ToLower(path.Ext(name)) {
	case ".html", ".htm":
		return HTML
	case ".vue":
		return Vue
	case ".svelte":
		return Svelte
	case ".astro":
		return Astro
	}
	return None
}

// Parser parses code within the caller's limits, and reports only the problems that matter.
type Parser func(code string, jsx bool) (*tsgo.Syntax, error)

// Component is a file read as code.
type Component struct {
	*tsgo.Syntax
	// Unread names a part that is in another language, such as "its template in pug", or is empty.
	Unread string
}

// translation is the work on one file.
type translation struct {
	Component
	text    string
	dialect Dialect
	parser  Parser
	// err is a limit that some part has passed.
	err error
}

// Parse reads a file. Its error is the parser's, and leaves no tree.
func Parse(text string, dialect Dialect, parser Parser) (Component, error) {
	t := &translation{text: text, dialect: dialect, parser: parser, Component: Component{Syntax: tsgo.Parse("", false)}}
	document := read(text, dialect)
	t.Problems, t.Unread = document.problems, document.unread
	var parts []*part
	for _, s := range document.scripts {
		if p := t.script(s); p != nil {
			parts = append(parts, p)
		}
	}
	scripts := parts
	if p := t.template(document.items); p != nil {
		parts = append(parts, p)
		if dialect == Vue {
			t.revise(p, instanceNames(p, scripts, slices.ContainsFunc(document.scripts, func(s script) bool { return s.isSetup })))
		}
	}
	if dialect == Svelte {
		stores := topLevelNames(scripts)
		for _, p := range parts {
			t.revise(p, reactiveNames(p, stores))
		}
	}
	if t.err != nil {
		return Component{}, t.err
	}
	t.join(parts)
	return t.Component, nil
}

// part is code made from a piece of the file, with its syntax.
type part struct {
	*tsgo.Syntax
	jsx bool
	// drafts lead from the file's text to the code that was parsed.
	drafts []*draft
}

func (p *part) code() string { return p.drafts[len(p.drafts)-1].String() }

// parse returns nil past a limit.
func (t *translation) parse(jsx bool, drafts ...*draft) *part {
	p := &part{jsx: jsx, drafts: drafts}
	syntax, err := t.parser(p.code(), jsx)
	if err != nil {
		t.err = err
		return nil
	}
	p.Syntax = syntax
	return p
}

func (t *translation) script(s script) *part {
	d := &draft{source: t.text}
	d.copy(s.span)
	p := t.parse(s.jsx, d)
	if p != nil && len(p.Problems) > 0 && t.dialect == HTML && hasServerTags(p.code()) {
		t.Unread, p.Problems = "a script that a server's template fills in", nil
	}
	return p
}

func hasServerTags(code string) bool {
	return slices.ContainsFunc([]string{"<%", "<?", "{{", "{%", "${", "@Html.", "@Model"}, func(mark string) bool { return strings.Contains(code, mark) })
}

// template returns nil where there is nothing to check.
func (t *translation) template(items []item) *part {
	var p *part
	for _, careful := range []bool{false, true} {
		w := &writer{translation: t, draft: draft{source: t.text}, careful: careful}
		w.glue("({template() {")
		w.items(items)
		w.glue("}});")
		if len(w.pieces) == 0 {
			return nil
		}
		if p = t.parse(true, &w.draft); p == nil || len(p.Problems) == 0 {
			break
		}
	}
	return p
}

// edit puts text in place of a span of a part's code.
type edit struct {
	span
	text string
}

// revise parses a part again with some edits, which are in order.
func (t *translation) revise(p *part, edits []edit) {
	if edits == nil {
		return
	}
	d := &draft{source: p.code()}
	done := 0
	for _, e := range edits {
		if e.start >= done {
			d.copy(span{done, e.start})
			d.put(e.text, e.span)
			done = e.end
		}
	}
	d.copy(span{done, len(d.source)})
	if revised := t.parse(p.jsx, append(p.drafts, d)...); revised != nil {
		*p = *revised
	}
}

func (t *translation) join(parts []*part) {
	var statements []*tsgo.Node
	t.Identifiers = map[string]string{}
	for _, p := range parts {
		for _, d := range slices.Backward(p.drafts) {
			d.moveBack(p.Syntax)
		}
		statements = append(statements, p.Root.Statements()...)
		t.Problems = append(t.Problems, p.Problems...)
		for name := range p.Identifiers {
			t.Identifiers[name] = name
		}
	}
	slices.SortStableFunc(statements, func(a, b *tsgo.Node) int { return cmp.Compare(a.Pos(), b.Pos()) })
	slices.SortStableFunc(t.Problems, func(a, b tsgo.Problem) int { return cmp.Compare(a.Pos, b.Pos) })
	t.Root.Adopt(statements, len(t.text))
}
