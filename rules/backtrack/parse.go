package backtrack

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

type op int

const (
	opChar op = iota
	opSequence
	opChoice
	opRepeat
	opLook
	opBoundary
)

// unbounded is the max of `*` and `+`.
const unbounded = -1

// Opaque stands for text that is not known, and that only a set of nearly all characters matches.
const Opaque = '\uE000'

// expr is a node of an expression. ^ and $ are lookarounds.
type expr struct {
	op              op
	set             chars
	subs            []*expr
	min, max        int
	behind, negated bool
}

func (e *expr) walk(visit func(*expr)) {
	visit(e)
	for _, sub := range e.subs {
		sub.walk(visit)
	}
}

func (e *expr) hasLoop() bool {
	return e.op == opRepeat && e.max == unbounded || e.op != opLook && slices.ContainsFunc(e.subs, (*expr).hasLoop)
}

// parser reads the grammar that browsers accept, in which a stray brace or bracket is itself.
type parser struct {
	rest   string
	flags  string
	groups []*expr
	depth  int
	err    error
}

func parse(expression, flags string) (*expr, error) {
	p := &parser{rest: expression, flags: flags}
	tree := p.choice()
	if p.rest != "" {
		p.fail(ErrSyntax)
	}
	return tree, p.err
}

func (p *parser) fail(err error) {
	if p.rest = ""; p.err == nil {
		p.err = err
	}
}

func (p *parser) flag(letters string) bool { return strings.ContainsAny(p.flags, letters) }

func (p *parser) eat(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) next() rune {
	r, size := utf8.DecodeRuneInString(p.rest)
	if p.rest = p.rest[size:]; size == 0 {
		p.fail(ErrSyntax)
	}
	return r
}

// until returns the text before the next end, and skips both.
func (p *parser) until(end string) string {
	text, rest, found := strings.Cut(p.rest, end)
	if p.rest = rest; !found {
		p.fail(ErrSyntax)
	}
	return text
}

func (p *parser) choice() *expr {
	choice := &expr{op: opChoice, subs: []*expr{p.sequence()}}
	for p.eat("|") {
		choice.subs = append(choice.subs, p.sequence())
	}
	return simplest(choice)
}

func (p *parser) sequence() *expr {
	sequence := &expr{op: opSequence}
	for p.rest != "" && p.rest[0] != '|' && p.rest[0] != ')' {
		sequence.subs = append(sequence.subs, p.quantified(p.atom()))
	}
	return simplest(sequence)
}

func simplest(e *expr) *expr {
	if len(e.subs) == 1 {
		return e.subs[0]
	}
	return e
}

func (p *parser) quantified(atom *expr) *expr {
	repeat := &expr{op: opRepeat, subs: []*expr{atom}, max: unbounded}
	switch {
	case p.eat("*"):
	case p.eat("+"):
		repeat.min = 1
	case p.eat("?"):
		repeat.max = 1
	case !p.counted(repeat):
		return atom
	}
	p.eat("?") // a lazy repeat tries the same paths, in another order
	return repeat
}

func (p *parser) counted(repeat *expr) bool {
	if !strings.HasPrefix(p.rest, "{") {
		return false
	}
	rest := strings.TrimLeft(p.rest[1:], "0123456789,")
	low, high, ranged := strings.Cut(p.rest[1:len(p.rest)-len(rest)], ",")
	if !ranged {
		high = low
	}
	var lowErr, highErr error
	if repeat.min, lowErr = strconv.Atoi(low); high != "" {
		repeat.max, highErr = strconv.Atoi(high)
	}
	if lowErr != nil || highErr != nil || !strings.HasPrefix(rest, "}") {
		return false
	}
	if p.rest = rest[1:]; repeat.max != unbounded && repeat.max < repeat.min {
		p.fail(ErrSyntax)
	}
	return true
}

func (p *parser) atom() *expr {
	switch r := p.next(); r {
	case '(':
		return p.group()
	case '[':
		return &expr{set: p.class()}
	case '.':
		if p.flag("s") {
			return &expr{set: everything()}
		}
		return &expr{set: lineEnds().negated()}
	case '^', '$':
		others := everything()
		if p.flag("m") {
			others = lineEnds().negated()
		}
		return &expr{op: opLook, behind: r == '^', negated: true, subs: []*expr{{set: others}}}
	case '\\':
		return p.escapedAtom()
	case '*', '+', '?':
		p.fail(ErrSyntax)
		return &expr{}
	default:
		return &expr{set: p.cased(only(r))}
	}
}

func (p *parser) cased(set chars) chars {
	if p.flag("i") {
		return set.folded()
	}
	return set
}

func (p *parser) group() *expr {
	if p.depth++; p.depth > maxDepth {
		p.fail(ErrTooComplex)
	}
	var look *expr
	number := -1
	switch opening := p.rest; {
	case p.eat("?="), p.eat("?!"), p.eat("?<="), p.eat("?<!"):
		opening = opening[:len(opening)-len(p.rest)]
		look = &expr{op: opLook, behind: strings.Contains(opening, "<"), negated: strings.Contains(opening, "!")}
	case !strings.HasPrefix(opening, "?<") && p.eat("?"):
		p.until(":")
	default:
		if p.eat("?<") {
			p.until(">")
		}
		number, p.groups = len(p.groups), append(p.groups, nil)
	}
	body := p.choice()
	if p.depth--; !p.eat(")") {
		p.fail(ErrSyntax)
	}
	if number >= 0 {
		p.groups[number] = body
	}
	if look != nil {
		look.subs = []*expr{body}
		return look
	}
	return body
}

func (p *parser) escapedAtom() *expr {
	switch {
	case p.eat("b"):
		return &expr{op: opBoundary}
	case p.eat("B"):
		return &expr{op: opBoundary, negated: true}
	case p.eat("k<"):
		p.until(">")
		return &expr{set: only(Opaque)}
	case p.rest != "" && '1' <= p.rest[0] && p.rest[0] <= '9':
		// A reference to a group of one character, such as a quote, is one of those characters.
		if number := int(p.next() - '1'); number < len(p.groups) && p.groups[number] != nil {
			if set, single := p.groups[number].firstChars(false); single {
				return &expr{set: set}
			}
		}
		return &expr{set: only(Opaque)}
	}
	return &expr{set: p.cased(p.escape())}
}

func (p *parser) escape() chars {
	r := p.next()
	if i := strings.IndexRune("dwsDWS", r); i >= 0 {
		set := [...]func() chars{digits, wordChars, spaces}[i%3]()
		if i >= 3 {
			return set.negated()
		}
		return set
	}
	if i := strings.IndexRune("0btnvfr", r); i >= 0 {
		return only(rune("\x00\b\t\n\v\f\r"[i]))
	}
	switch {
	case (r == 'p' || r == 'P') && p.flag("uv") && p.eat("{"):
		name := p.until("}")
		set := unicodeProperty(name[strings.IndexByte(name, '=')+1:])
		if r == 'P' {
			return set.negated()
		}
		return set
	case r == 'u' && p.flag("uv") && p.eat("{"):
		code, _ := strconv.ParseUint(p.until("}"), 16, 21)
		return only(min(rune(code), utf8.MaxRune))
	case r == 'u':
		return p.hex(4, r)
	case r == 'x':
		return p.hex(2, r)
	case r == 'c' && p.rest != "":
		return only(p.next() % 32)
	}
	return only(r)
}

func (p *parser) hex(length int, letter rune) chars {
	code, err := strconv.ParseUint(p.rest[:min(length, len(p.rest))], 16, 16)
	if err != nil || len(p.rest) < length {
		return only(letter)
	}
	p.rest = p.rest[length:]
	return only(rune(code))
}

func (p *parser) class() chars {
	negated := p.eat("^")
	var ranges chars
	for p.err == nil && !p.eat("]") {
		low := p.classAtom()
		if !isSingle(low) || strings.HasPrefix(p.rest, "-]") || !p.eat("-") {
			ranges = append(ranges, low...)
		} else if high := p.classAtom(); isSingle(high) && low[0].low <= high[0].low {
			ranges = append(ranges, charRange{low[0].low, high[0].low})
		} else {
			ranges = append(append(ranges, low[0], charRange{'-', '-'}), high...)
		}
	}
	set := p.cased(union(ranges))
	if negated {
		return set.negated()
	}
	return set
}

func isSingle(set chars) bool { return len(set) == 1 && set[0].low == set[0].high }

func (p *parser) classAtom() chars {
	if p.eat(`\`) {
		return p.escape()
	}
	return only(p.next())
}

// firstChars returns what a match of e can start with, or end with, and whether e is just one character.
func (e *expr) firstChars(fromEnd bool) (set chars, single bool) {
	switch e.op {
	case opChar:
		return e.set, true
	case opChoice:
		single = true
		for _, sub := range e.subs {
			more, one := sub.firstChars(fromEnd)
			set, single = union(set, more), single && one
		}
	case opRepeat:
		set, single = e.subs[0].firstChars(fromEnd)
		single = single && e.min == 1 // to a lookaround, x+ is x
	case opSequence:
		subs := slices.Clone(e.subs)
		if fromEnd {
			slices.Reverse(subs)
		}
		for _, sub := range subs {
			more, _ := sub.firstChars(fromEnd)
			if set = union(set, more); !sub.mayBeEmpty() {
				break
			}
		}
	default:
	}
	return set, single
}

func (e *expr) mayBeEmpty() bool {
	switch e.op {
	case opChar:
		return false
	case opChoice:
		return slices.ContainsFunc(e.subs, (*expr).mayBeEmpty)
	case opSequence:
		return !slices.ContainsFunc(e.subs, func(sub *expr) bool { return !sub.mayBeEmpty() })
	case opRepeat:
		return e.min == 0 || e.subs[0].mayBeEmpty()
	default:
		return true
	}
}
