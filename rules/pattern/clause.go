package pattern

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/plumbing/literal"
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
	for ; len(c) > 1 && bindsNothing(c[0]); c = c[1:] {
		if !c[0].match(s, v, done) {
			return false
		}
	}
	switch {
	case len(c) == 0:
		return rest()
	case len(c) == 1:
		return c[0].match(s, v, rest)
	case !mayMatch(c[0], s, v): // the commonest refusals are made without a closure
		return false
	}
	later := c[1:]
	return c[0].match(s, v, func() bool { return later.match(s, v, rest) })
}

// bindsNothing holds for a clause that is true or false at a value, and leaves no capture to try again.
func bindsNothing(c clause) bool {
	switch c := c.(type) {
	case kindOf, test:
		return true
	case *regex:
		re, err := c.parsed()
		return err == nil && !re.HasNames()
	}
	return false
}

// mayMatch is false only where a clause does not hold, and tells by the node's shape alone.
func mayMatch(c clause, s *search, v Value) bool {
	switch c := c.(type) {
	case kindOf:
		return c.match(s, v, done)
	case *snippet:
		if v.Node == nil || !c.possible(s.text) {
			return false
		}
		t, err := c.term()
		return err != nil || t.mayFit(v.Node)
	case allOf:
		return len(c) == 0 || mayMatch(c[0], s, v)
	case anyOf:
		return slices.ContainsFunc(c, func(alternative clause) bool { return mayMatch(alternative, s, v) })
	}
	return true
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

// test is a check that binds nothing.
type test func(s *search, v Value) bool

func (c test) match(s *search, v Value, rest next) bool { return c(s, v) && rest() }
func (c test) possible(*literal.Text) bool              { return true }

// snippet is a piece of example code.
type snippet struct {
	words []string
	term  func() (*term, error)
}

func (c *snippet) match(s *search, v Value, rest next) bool {
	if v.Node == nil || !c.possible(s.text) {
		return false
	}
	t, err := c.term()
	if err != nil {
		return s.fail(err)
	}
	return s.matchHere(t, v.Node, rest)
}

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
	bare := text
	if c.subject != theContent {
		bare = strings.TrimRight(text, "0123456789") // `token2` is named as `token` is
	}
	if !re.HasNames() {
		return (re.Matches(text) || bare != text && re.Matches(bare)) && rest()
	}
	offsets := re.First(text)
	if offsets == nil && bare != text {
		offsets = re.First(bare)
	}
	if offsets == nil {
		return false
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
