package markup

import "slices"

// tag is an opening tag.
type tag struct {
	span
	name       span
	attributes []attribute
	closed     bool
}

// attribute has no name if it is all in braces, as {...rest} is.
type attribute struct {
	span
	name span
	// written is the value with its quotes, and value is without them.
	written, value span
	// holes are the expressions in the value.
	holes []*expression
}

func (t *tag) find(text string, names ...string) *attribute {
	for i, a := range t.attributes {
		if slices.Contains(names, a.name.in(text)) {
			return &t.attributes[i]
		}
	}
	return nil
}

// text returns the value of an attribute, or "".
func (t *tag) text(text, name string) string {
	if a := t.find(text, name); a != nil {
		return a.value.in(text)
	}
	return ""
}

func (r *reader) tag() *tag {
	t := &tag{span: span{start: r.at}}
	r.at++
	t.name = r.until(spaces + "/>")
	for r.skipSpace(); !r.sees(">"); r.skipSpace() {
		t.closed = r.sees("/>")
		switch {
		case r.at == len(r.text):
			r.fail(t.start, "'>' expected")
			t.end = r.at
			return t
		case r.dialect >= Svelte && r.sees("//"):
			r.until("\n")
		case r.dialect >= Svelte && r.sees("/*"):
			r.past("*/")
		case r.sees("/"), r.sees("="):
			r.at++
		default:
			t.attributes = append(t.attributes, r.attribute())
		}
	}
	r.at++
	t.end = r.at
	return t
}

func (r *reader) attribute() attribute {
	a := attribute{span: span{start: r.at}}
	if r.dialect < Svelte || !r.sees("{") {
		a.name = r.until(spaces + "/>=")
		if r.skipSpace(); !r.sees("=") {
			a.end = a.name.end
			return a
		}
		r.at++
		r.skipSpace()
	}
	a.written.start = r.at
	switch {
	case r.sees(`"`), r.sees("'"):
		r.quoted(&a)
	case r.dialect == Astro && r.sees("`"):
		a.holes = []*expression{r.templateLiteral()}
		a.value = a.holes[0].span
	case r.dialect == Astro && r.sees("{"), a.name.isEmpty():
		a.holes = []*expression{r.braced()}
		a.value = span{a.written.start, r.at}
	default:
		r.value(&a, spaces+">")
	}
	a.written.end, a.end = r.at, r.at
	return a
}

func (r *reader) quoted(a *attribute) {
	quote := r.text[r.at : r.at+1]
	r.at++
	r.value(a, quote)
	r.past(quote)
}

// value reads to one of stops. In Svelte, any value may have expressions in it.
func (r *reader) value(a *attribute, stops string) {
	start := r.at
	if r.dialect == Svelte {
		stops += "{"
	}
	for r.until(stops); r.sees("{"); r.until(stops) {
		a.holes = append(a.holes, r.braced())
	}
	if r.sees(">") && r.at > start && r.text[r.at-1] == '/' && r.dialect != HTML {
		r.at--
	}
	a.value = span{start, r.at}
}
