package markup

import (
	"html"
	"strings"
	"unicode"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// writer writes a template as statements: one for each element that has attributes, and one for each expression.
type writer struct {
	*translation
	draft
	// careful parses each piece of code alone first, so that a broken one costs nothing else.
	careful bool
	// afterIf is the length of the draft where an `else` may follow.
	afterIf int
	// blocks are Svelte's open blocks.
	blocks []block
}

func (w *writer) items(items []item) {
	var closers []string
	for _, it := range items {
		switch {
		case it.tag != nil:
			closers = append(closers, w.element(it.tag))
		case it.braced == nil:
			closer := closers[len(closers)-1]
			closers = closers[:len(closers)-1]
			if w.put(closer, it.span); strings.HasSuffix(closer, endOfIf) {
				w.afterIf = w.Len()
			}
		case w.dialect == Svelte && w.svelteTag(it):
		default:
			w.put("<>{", span{it.start, it.braced.start})
			w.expression(it.braced)
			w.put("}</>;", span{it.braced.end, it.end})
		}
	}
	w.closeBlocks()
}

// element writes an opening tag, and returns the code that ends the element.
func (w *writer) element(t *tag) (closer string) {
	if len(t.attributes) == 0 && !w.isComponent(t) {
		return ""
	}
	if w.dialect == Vue {
		closer = w.vueControls(t)
	}
	w.put("<", span{t.start, t.name.start})
	w.put(w.tagName(t), t.name)
	for _, a := range t.attributes {
		w.glue(" ")
		switch w.dialect {
		case Vue:
			w.vueAttribute(t, a)
		case HTML:
			w.htmlAttribute(a)
		default:
			w.bracedAttribute(a)
		}
	}
	w.put("/>;", span{t.end - 1, t.end})
	return w.slotParameters(t) + closer
}

func (w *writer) isComponent(t *tag) bool {
	name := t.name.in(w.text)
	return w.dialect != HTML && name != "" && (unicode.IsUpper(rune(name[0])) || w.dialect == Vue && strings.Contains(name, "-"))
}

func (w *writer) tagName(t *tag) string {
	name := t.name.in(w.text)
	switch {
	case w.dialect == HTML:
		return identifier(strings.ToLower(name))
	case w.dialect == Vue && w.isComponent(t):
		name = camelCase("-" + name)
	}
	parts := strings.Split(name, ".")
	for i, part := range parts {
		if parts[i] = identifier(part); len(parts) > 1 {
			parts[i] = strings.ReplaceAll(parts[i], "-", "_")
		}
	}
	return strings.Join(parts, ".")
}

// jsxNames are the attributes that JSX spells in its own way, and those that set raw HTML.
var jsxNames = map[string]string{
	"v-html": "innerHTML", "set:html": "innerHTML", "inner-html": "innerHTML",
	"srcdoc": "srcDoc", "formaction": "formAction", "xlink:href": "xlinkHref",
}

func (w *writer) attributeName(name string, at span) {
	if known, ok := jsxNames[name]; ok {
		name = known
	}
	w.put(identifier(name), at)
}

// identifier makes a name fit for JSX.
func identifier(name string) string {
	if name == "" || !isLetter(name[0]) && name[0] != '$' {
		name = "_" + strings.TrimPrefix(name, "_")
	}
	return strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (isLetter(byte(r)) || unicode.IsDigit(r) || r == '_' || r == '$') {
			return r
		}
		return '-'
	}, name)
}

func camelCase(name string) string {
	words := strings.Split(name, "-")
	for i, word := range words {
		if i > 0 && word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}

// plainValue writes a value that holds no code.
func (w *writer) plainValue(a attribute) {
	if a.written.isEmpty() {
		return
	}
	w.glue("=")
	if a.written.end-a.value.end == 1 {
		w.copy(a.written)
		return
	}
	w.put(`"`+strings.ReplaceAll(a.value.in(w.text), `"`, "&quot;")+`"`, a.written)
}

// boundValue writes a value in braces, where the quotes were.
func (w *writer) boundValue(a attribute, write func()) {
	w.glue("=")
	w.put("{", span{a.written.start, a.value.start})
	write()
	w.put("}", span{a.value.end, a.written.end})
}

func (w *writer) htmlAttribute(a attribute) {
	name := strings.ToLower(a.name.in(w.text))
	w.attributeName(name, a.name)
	if strings.HasPrefix(name, "on") && !strings.Contains(name, "-") && w.problemOf("function f() {", html.UnescapeString(a.value.in(w.text)), "}") == nil {
		w.boundValue(a, func() { w.code("(event) => {", a.value, "}") })
		return
	}
	w.plainValue(a)
}

// bracedAttribute writes an attribute of Svelte or Astro.
func (w *writer) bracedAttribute(a attribute) {
	name := a.name.in(w.text)
	if name == "" {
		w.namelessAttribute(a)
		return
	}
	if w.dialect == Svelte {
		if name = w.svelteName(a); name == "" {
			return
		}
	}
	w.attributeName(name, a.name)
	switch {
	case a.holes == nil:
		w.plainValue(a)
	case a.holes[0].start <= a.value.start+1 && a.holes[0].end >= a.value.end-1:
		a.value = a.holes[0].span
		w.boundValue(a, func() { w.expression(a.holes[0]) })
	default:
		w.interpolated(a)
	}
}

// namelessAttribute writes {...rest}, {href} or {@attach f}.
func (w *writer) namelessAttribute(a attribute) {
	inside := *a.holes[0]
	inside.span = inside.trimmed(w.text)
	switch code := inside.in(w.text); {
	case strings.HasPrefix(code, "..."):
		inside.start += len("...")
		w.put("{...", span{a.start, inside.start})
	case strings.HasPrefix(code, "@attach"):
		inside.start += len("@attach")
		w.put("attach={", span{a.start, inside.start})
	case code == "" || code[0] == '/': // a comment
		return
	default:
		w.attributeName(code, span{a.start, inside.start})
		w.glue("={")
	}
	w.expression(&inside)
	w.put("}", span{inside.end, a.end})
}

// interpolated writes "/users/{id}" as a template literal.
func (w *writer) interpolated(a attribute) {
	escaper := strings.NewReplacer(`\`, `\\`, "`", "\\`", "$", `\$`)
	w.glue("={")
	w.put("`", span{a.written.start, a.value.start})
	done := a.value.start
	for _, hole := range a.holes {
		text := span{done, hole.start - 1}
		w.put(escaper.Replace(text.in(w.text))+"${", span{done, hole.start})
		w.expression(hole)
		done = min(hole.end+1, a.value.end)
		w.put("}", span{hole.end, done})
	}
	w.put(escaper.Replace(w.text[done:a.value.end])+"`", span{done, a.written.end})
	w.glue("}")
}

func (w *writer) expression(e *expression) {
	if e.embedded == nil {
		w.value(e.span)
		return
	}
	done := e.start
	for _, markup := range e.embedded {
		w.copy(span{done, markup.start})
		w.glue("(() => {")
		w.items(markup.items)
		w.glue("})()")
		done = markup.end
	}
	w.copy(span{done, e.end})
	w.glue("\n")
}

// value writes an expression, or undefined for one that is missing or broken.
func (w *writer) value(code span) {
	if tsgo.SkipTrivia(w.text[:code.end], code.start) >= code.end || !w.isSound("(", code, ")") {
		w.glue("undefined")
		return
	}
	w.decoded(code)
}

// code writes statements or parameters between two pieces of glue, or only the glue if they are broken.
func (w *writer) code(before string, code span, after string) {
	w.glue(before)
	whole := after
	if strings.HasSuffix(after, "{") {
		whole += "}"
	}
	if w.isSound(before, code, whole) {
		w.decoded(code)
	}
	w.glue(after)
}

func (w *writer) isSound(before string, code span, after string) bool {
	if !w.careful {
		return true
	}
	alone := &writer{translation: w.translation, draft: draft{source: w.text}}
	alone.decoded(code)
	problem := w.problemOf(before, alone.String(), after)
	if problem != nil {
		w.fail(alone.startOf(problem.Pos-len(before)), problem.Message)
	}
	return problem == nil
}

func (w *writer) fail(at int, message string) {
	w.Problems = append(w.Problems, tsgo.Problem{Pos: at, Message: message})
}

func (w *writer) problemOf(before, code, after string) *tsgo.Problem {
	switch syntax, err := w.parser(before+code+"\n"+after, true); {
	case err != nil:
		return &tsgo.Problem{Message: err.Error()}
	case len(syntax.Problems) > 0:
		return &syntax.Problems[0]
	}
	return nil
}

// decoded copies code, and ends any comment in it. In Vue and HTML, it may hold entities such as &amp;.
func (w *writer) decoded(code span) {
	const longestEntity = 10
	done := code.start
	for at := code.start; at < code.end && w.dialect < Svelte; at++ {
		if w.text[at] != '&' {
			continue
		}
		entity := span{at, at + 1 + strings.IndexByte(w.text[at:min(code.end, at+longestEntity)], ';')}
		if plain := html.UnescapeString(entity.in(w.text)); len(plain) == 1 {
			w.copy(span{done, at})
			w.put(plain, entity)
			done = entity.end
		}
	}
	w.copy(span{done, code.end})
	w.glue("\n")
}

// loop opens the body of a loop, which endOfLoop closes.
func (w *writer) loop(list, parameters span) {
	w.glue("(")
	w.value(list)
	w.glue(").map(")
	w.code("(", parameters, ") => {")
}

const (
	endOfLoop = "});"
	endOfIf   = "} "
)

// slotParameters opens a function for the children of an element that hands them values, and returns its end.
func (w *writer) slotParameters(t *tag) (closer string) {
	for _, a := range t.attributes {
		name := a.name.in(w.text)
		switch {
		case w.dialect == Vue && isSlot(name) && !a.value.isEmpty():
			w.glue("(")
			w.code("(", a.value, ") => {")
		case w.dialect == Svelte && strings.HasPrefix(name, "let:"):
			pattern := span{a.name.start + len("let:"), a.name.end}
			if a.holes != nil {
				pattern = a.holes[0].span
			}
			w.glue("(")
			w.code("(", pattern, ") => {")
		default:
			continue
		}
		closer += "});"
	}
	return closer
}
