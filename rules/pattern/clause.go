package pattern

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/rules/literal"
)

// clause is one key of a rule, or several joined.
type clause interface {
	// match calls rest for each way in which the clause holds at v, until rest returns true.
	match(s *search, v Value, rest next) bool
	// possible is false only if the clause holds nowhere in text.
	possible(text *literal.Text) bool
}

type allOf []clause

func (c allOf) match(s *search, v Value, rest next) bool {
	switch len(c) {
	case 0:
		return rest()
	case 1:
		return c[0].match(s, v, rest)
	}
	switch first := c[0].(type) { // the commonest refusals are made without a closure
	case kindOf:
		return first.match(s, v, done) && c[1:].match(s, v, rest)
	case *snippet:
		if !first.mayMatch(s, v) {
			return false
		}
	case anyOf:
		return slices.ContainsFunc(first, func(alternative clause) bool {
			if part, isCode := alternative.(*snippet); isCode && !part.mayMatch(s, v) {
				return false
			}
			return s.step() && alternative.match(s, v, func() bool { return c[1:].match(s, v, rest) })
		})
	}
	return c[0].match(s, v, func() bool { return c[1:].match(s, v, rest) })
}

func (c allOf) possible(text *literal.Text) bool {
	return !slices.ContainsFunc(c, func(part clause) bool { return !part.possible(text) })
}

type anyOf []clause

func (c anyOf) match(s *search, v Value, rest next) bool {
	return slices.ContainsFunc(c, func(alternative clause) bool { return s.step() && alternative.match(s, v, rest) })
}

func (c anyOf) possible(text *literal.Text) bool {
	return slices.ContainsFunc(c, func(alternative clause) bool { return alternative.possible(text) })
}

// check is a clause that needs no words of the file.
type check func(s *search, v Value, rest next) bool

func (c check) match(s *search, v Value, rest next) bool { return c(s, v, rest) }
func (c check) possible(*literal.Text) bool              { return true }

// snippet is a piece of example code.
type snippet struct {
	words []string
	term  func() (*term, error)
}

func (c *snippet) match(s *search, v Value, rest next) bool {
	if !c.mayMatch(s, v) {
		return false
	}
	t, err := c.term()
	if err != nil {
		return s.fail(err)
	}
	return s.matchHere(t, v.Node, rest)
}

// mayMatch is the cheap part of match.
func (c *snippet) mayMatch(s *search, v Value) bool { return v.Node != nil && c.possible(s.text) }

func (c *snippet) possible(text *literal.Text) bool {
	for _, word := range c.words {
		if !text.MayHold(word) {
			return false
		}
	}
	return true
}

type kindOf []tsgo.Kind

func (c kindOf) match(_ *search, v Value, rest next) bool {
	return v.Node != nil && slices.Contains(c, v.Node.Kind) && rest()
}

func (c kindOf) possible(*literal.Text) bool { return true }

// subject is what of a value a regular expression is tried on.
type subject int

const (
	theContent subject = iota
	theName
	theWords
)

type regex struct {
	subject subject
	parsed  func() (*literal.Regex, error)
}

func (c *regex) match(s *search, v Value, rest next) bool {
	re, err := c.parsed()
	if err != nil {
		return s.fail(err)
	}
	text := c.textOf(s, v)
	if s.steps -= len(text) / 64; text == "" && c.subject != theContent {
		return false
	}
	offsets := re.First(text)
	if bare := strings.TrimRight(text, "0123456789"); offsets == nil && c.subject != theContent && bare != text {
		offsets = re.First(bare) // `token2` is named as `token` is
	}
	switch {
	case offsets == nil:
		return false
	case len(offsets) == 2:
		return rest()
	}
	start, end := v.Span(s.file)
	start += max(0, strings.Index(s.file.Text[start:end], text))
	return s.bindGroups(re.Names(), offsets, text, start, rest)
}

func (c *regex) textOf(s *search, v Value) string {
	if c.subject == theContent {
		return s.content(v)
	}
	name := v.text
	if name == "" && v.Node != nil {
		name = Name(v.Node)
	}
	if c.subject == theWords {
		return code.SnakeCase(name)
	}
	return name
}

// bindGroups captures the named groups that took part in a match. text stands at offset base of the file.
func (s *search) bindGroups(names []string, offsets []int, text string, base int, rest next) bool {
	for i, name := range names {
		if start, end := offsets[2*i], offsets[2*i+1]; name != "" && start >= 0 {
			return s.bind(name, Value{text: text[start:end], start: base + start}, func() bool {
				return s.bindGroups(names[i+1:], offsets[2*i+2:], text, base, rest)
			})
		}
	}
	return rest()
}

func (c *regex) possible(text *literal.Text) bool {
	re, err := c.parsed()
	if err != nil || re.Required() == nil {
		return true // so that match reports the error
	}
	if c.subject != theWords {
		return re.MayMatch(text)
	}
	return slices.ContainsFunc(re.Required(), func(phrase string) bool {
		for word := range strings.SplitSeq(phrase, "_") {
			if !text.MayHold(word) {
				return false
			}
		}
		return true
	})
}

// related holds where its rule holds at one of the values that a relation leads to.
type related struct {
	rule   clause
	values func(s *search, from Value, try func(Value) bool) bool
}

func (c *related) match(s *search, v Value, rest next) bool {
	return c.values(s, v, func(other Value) bool { return !s.step() || c.rule.match(s, other, rest) }) && s.err == nil
}

func (c *related) possible(text *literal.Text) bool { return c.rule.possible(text) }

// constraint is a rule for a capture. It holds for a name that this way of matching did not bind.
type constraint struct {
	name string
	rule clause
	// certain is set where every match binds the name.
	certain bool
}

func (c *constraint) match(s *search, _ Value, rest next) bool {
	value, bound := lookup(s.captures, c.name)
	if !bound {
		return rest()
	}
	return c.rule.match(s, value, rest)
}

func (c *constraint) possible(text *literal.Text) bool { return !c.certain || c.rule.possible(text) }

// reference is the name of a set.
type reference struct {
	set func() (*Pattern, error)
}

func (c *reference) match(s *search, v Value, rest next) bool {
	set, err := c.set()
	if err != nil {
		return s.fail(err)
	}
	return set.root.match(s, v, rest)
}

func (c *reference) possible(text *literal.Text) bool {
	set, err := c.set()
	return err != nil || set.root.possible(text)
}
