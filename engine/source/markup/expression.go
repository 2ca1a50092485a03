package markup

import (
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source/tokens"
)

// maxNesting bounds markup within expressions within markup, which is read by recursion.
const maxNesting = 200

// expression is code in a template, without its braces.
type expression struct {
	span
	// embedded is the markup that Astro allows in it.
	embedded []embedded
}

type embedded struct {
	span
	items []item
}

// braced reads from an opening brace past the one that closes it.
func (r *reader) braced() *expression {
	r.at++
	e := &expression{span: span{start: r.at}}
	if r.dialect == Svelte {
		if r.skipSpace(); r.sees("/") && !r.sees("//") && !r.sees("/*") { // {/if} starts no regular expression
			e.end = r.past("}").end
			return e
		}
	}
	for t := tokens.From(r.text, r.at); t.Next() && r.depth < maxNesting; {
		switch r.at = t.Start(); {
		case t.Kind == tsgo.KindCloseBraceToken && t.Depth < 0:
			e.end = r.at
			r.at++
			return e
		case r.dialect == Astro && t.StartsValue && (r.seesTag() || r.sees("<!--")):
			r.depth++
			items := r.markup(true)
			r.depth--
			e.embedded = append(e.embedded, embedded{span{t.Start(), r.at}, items})
			t.SkipValue(r.at)
		}
	}
	r.fail(e.start, "'}' expected")
	r.at = len(r.text)
	return &expression{span: span{e.start, e.start}}
}

func (r *reader) templateLiteral() *expression {
	t := tokens.From(r.text, r.at)
	for t.Next() && t.Depth > 0 {
	}
	e := &expression{span: span{r.at, t.End()}}
	r.at = e.end
	return e
}

// cut splits code at the last of some tokens that stands in no brackets, and returns that token.
func cut(text string, code span, separators ...string) (before, after span, found string) {
	before, after = code, span{code.end, code.end}
	for t := tokens.From(text[:code.end], code.start); t.Next(); {
		for _, separator := range separators {
			depth := strings.Count(separator, "(")
			if t.Depth == depth && t.Start() > code.start && text[t.Start():t.End()] == separator && text[t.Start()-1] != '.' {
				before.end, after.start, found = t.Start(), t.End(), separator
			}
		}
	}
	return before.trimmed(text), after.trimmed(text), found
}
