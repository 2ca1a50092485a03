package code

import (
	"fmt"
	"strings"
)

type TermKind int

const (
	termValue     TermKind = iota // $X, $_, $<set>, $X<set>
	termRest                      // $$$, $$$X
	TermName                      // exec, this
	termModule                    // require("fs")
	termString                    // "entry"
	TermMember                    // object.name
	TermIndex                     // object[parts[0]]
	TermCall                      // object(parts…)
	TermNew                       // new object(parts…)
	TermObject                    // {parts…}, each a termField
	termField                     // names: object
	TermAttribute                 // <names parts[0] />
	TermBinary                    // object operator parts[0]
	termTypeof                    // typeof object
	TermNot                       // !object
)

// term is a parsed pattern. It describes a value by how it is obtained, not by how it is spelled.
type term struct {
	Kind         TermKind
	names        Globs
	capture, set string
	Operator     string
	Object       *term
	// optional marks a field that may be absent.
	optional bool
	parts    []*term
}

// Globs are alternatives. One with a `*` is a glob, and ignores case.
type Globs []string

func (n Globs) Has(name string) bool {
	for _, want := range n {
		// The first letter settles most, at a fraction of the cost of looking for a `*`.
		if want != "" && name != "" && want[0] != '*' && want[0]|0x20 != name[0]|0x20 {
			continue
		}
		if want == name || IsGlob(want) && globMatches(want, name) {
			return true
		}
	}
	return false
}

func IsGlob(name string) bool { return strings.IndexByte(name, '*') >= 0 }

func globMatches(glob, name string) bool {
	for {
		literal, rest, more := strings.Cut(glob, "*")
		if len(name) < len(literal) || !strings.EqualFold(name[:len(literal)], literal) {
			return false
		}
		if name = name[len(literal):]; !more || rest == "" {
			return more || name == ""
		}
		next, _, more := strings.Cut(rest, "*")
		if !more {
			return len(name) >= len(next) && strings.EqualFold(name[len(name)-len(next):], next)
		}
		for len(name) > len(next) && !strings.EqualFold(name[:len(next)], next) {
			name = name[1:]
		}
		glob = rest
	}
}

// start returns what a call's callee, or a chain of members, begins with.
func (t *term) start() *term {
	if t.Kind == TermCall || t.Kind == TermNew {
		t = t.Object
	}
	for t.Kind == TermMember {
		t = t.Object
	}
	return t
}

// walk visits t and all that it holds, in the order written.
func (t *term) walk(visit func(*term)) {
	if t == nil {
		return
	}
	t.Object.walk(visit)
	visit(t)
	for _, part := range t.parts {
		part.walk(visit)
	}
}

const maxPatternLength = 4000

// termParser reads a pattern. After the first fault it consumes nothing, so every loop ends.
type termParser struct {
	rest string
	err  error
}

func parseTerm(text string) (*term, error) {
	if len(text) > maxPatternLength {
		return nil, fmt.Errorf("pattern longer than the limit of %d bytes", maxPatternLength)
	}
	p := termParser{rest: text}
	t := p.expression()
	if strings.Trim(p.rest, "; \t\n") != "" {
		p.fail("the end of the pattern")
	}
	return t, p.err
}

func (p *termParser) fail(expected string) {
	if p.err == nil {
		p.err = fmt.Errorf("expected %s at %.20q", expected, strings.TrimSpace(p.rest))
	}
	p.rest = ""
}

func (p *termParser) peek(token string) bool {
	p.rest = strings.TrimLeft(p.rest, " \t\n")
	return strings.HasPrefix(p.rest, token)
}

func (p *termParser) take(token string) bool {
	found := p.peek(token)
	if found {
		p.rest = p.rest[len(token):]
	}
	return found
}

func (p *termParser) expect(token string) {
	if !p.take(token) {
		p.fail(token)
	}
}

func (p *termParser) expression() *term {
	left := p.unary()
	for _, operator := range []string{"===", "==", "=", "in "} {
		if p.take(operator) {
			operator = strings.Replace(strings.TrimSpace(operator), "===", "==", 1)
			return &term{Kind: TermBinary, Operator: operator, Object: left, parts: []*term{p.unary()}}
		}
	}
	return left
}

func (p *termParser) unary() *term {
	switch {
	case p.take("!"):
		return &term{Kind: TermNot, Object: p.expression()}
	case p.take("typeof "):
		return &term{Kind: termTypeof, Object: p.unary()}
	case p.take("await "):
		return p.unary()
	case p.take("new "):
		return p.postfix(p.primary(), TermNew)
	}
	return p.postfix(p.primary(), TermCall)
}

func (p *termParser) postfix(t *term, firstCall TermKind) *term {
	for {
		switch {
		case p.take("."), p.take("?."):
			t = p.member(t)
		case p.take("["):
			t = &term{Kind: TermIndex, Object: t, parts: []*term{p.expression()}}
			p.expect("]")
		case p.take("("):
			t = &term{Kind: firstCall, Object: t, parts: p.list(")", p.expression)}
			firstCall = TermCall
		default:
			return t
		}
	}
}

func (p *termParser) member(object *term) *term {
	if p.peek("$") && p.isMetavariable() {
		p.metavariable()
		return &term{Kind: TermMember, Object: object, names: Globs{"*"}}
	}
	return &term{Kind: TermMember, Object: object, names: p.names()}
}

func (p *termParser) list(end string, item func() *term) (items []*term) {
	for p.err == nil && !p.take(end) {
		if items = append(items, item()); !p.take(",") && !p.peek(end) {
			p.fail(", or " + end)
		}
	}
	return items
}

func (p *termParser) primary() *term {
	switch {
	case p.peek(`"`), p.peek("'"):
		return &term{Kind: termString, names: p.quoted()}
	case p.take("require(\""):
		p.rest = `"` + p.rest
		defer p.expect(")")
		return &term{Kind: termModule, names: p.quoted()}
	case p.take("{"):
		return &term{Kind: TermObject, parts: p.list("}", p.field)}
	case p.take("<"):
		return p.attribute()
	case p.peek("$") && p.isMetavariable():
		return p.metavariable()
	}
	return &term{Kind: TermName, names: p.names()}
}

func (p *termParser) field() *term {
	field := &term{Kind: termField}
	if p.peek(`"`) || p.peek("'") {
		field.names = p.quoted()
	} else {
		field.names = p.names()
	}
	field.optional = p.take("?")
	p.expect(":")
	field.Object = p.expression()
	return field
}

func (p *termParser) attribute() *term {
	t := &term{Kind: TermAttribute, names: p.member(nil).names}
	field := &term{Kind: termField, names: p.names()}
	p.expect("=")
	p.expect("{")
	field.Object = p.expression()
	p.expect("}")
	p.expect("/>")
	t.parts = []*term{field}
	return t
}

// isMetavariable tells $X from names that begin with a dollar, such as $ and $queryRaw.
func (p *termParser) isMetavariable() bool {
	next := p.rest[1:]
	return strings.HasPrefix(next, "$$") || next != "" && (next[0] == '_' || next[0] == '<' || 'A' <= next[0] && next[0] <= 'Z')
}

func (p *termParser) metavariable() *term {
	t := &term{Kind: termValue}
	if p.take("$$$") {
		t.Kind = termRest
	} else {
		p.take("$")
	}
	if name := p.word(""); !strings.HasPrefix(name, "_") {
		t.capture = name
	}
	if strings.HasPrefix(p.rest, "<") {
		p.take("<")
		if t.set = p.word("-"); t.set == "" {
			p.fail("the name of a set")
		}
		p.expect(">")
	}
	return t
}

func (p *termParser) names() (all Globs) {
	grouped := p.take("(")
	for more := true; more; more = grouped && p.take("|") {
		p.peek("")
		name := p.word("$*")
		if name == "" {
			p.fail("a name")
		}
		all = append(all, name)
	}
	if grouped {
		p.expect(")")
	}
	return all
}

func (p *termParser) word(extra string) string {
	rest := strings.TrimLeftFunc(p.rest, func(r rune) bool {
		return r == '_' || r > 127 || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z' || strings.ContainsRune(extra, r)
	})
	word := p.rest[:len(p.rest)-len(rest)]
	p.rest = rest
	return word
}

func (p *termParser) quoted() Globs {
	text, rest, closed := strings.Cut(p.rest[1:], p.rest[:1])
	if !closed {
		p.fail("a closing quote")
		return nil
	}
	p.rest = rest
	return strings.Split(text, "|")
}
