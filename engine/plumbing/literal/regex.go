package literal

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// Regex is a regular expression with the literals that it requires.
type Regex struct {
	// required holds literals of which every match has one. Nil requires nothing.
	required []string
	folded   bool
	oneLine  bool
	hasNames bool
	// afterEscape is set where the match may take in an escape before its first group.
	afterEscape bool
	compiled    func() *regexp.Regexp
}

// Parse checks an expression, in which ^ and $ match at the ends of lines, and finds its literals. It does not compile it.
func Parse(expression string) (*Regex, error) {
	tree, err := syntax.Parse(expression, syntax.Perl&^syntax.OneLine)
	if err != nil {
		return nil, err
	}
	// A token in a string or a URL starts a word also where `\n` or `%3D` stands before it.
	afterEscape := strings.HasPrefix(expression, `\b(?<`)
	if afterEscape {
		expression = `(?:\b|\\[nrt]|\\u00[0-9a-fA-F]{2}|%[0-9A-F]{2})` + expression[len(`\b`):]
	}
	r := newRegex(tree, "(?m)"+expression)
	r.afterEscape = afterEscape
	return r, nil
}

// ParseWhole is Parse for an expression in which ^ and $ match only at the ends of the text.
func ParseWhole(expression string) (*Regex, error) {
	tree, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return nil, err
	}
	return newRegex(tree, expression), nil
}

func newRegex(tree *syntax.Regexp, expression string) *Regex {
	r := &Regex{
		required: literalsOf(tree).best(),
		folded:   anywhere(tree, func(re *syntax.Regexp) bool { return re.Op == syntax.OpLiteral && re.Flags&syntax.FoldCase != 0 }),
		oneLine:  !anywhere(tree, leavesLine),
		hasNames: anywhere(tree, func(re *syntax.Regexp) bool { return re.Name != "" }),
		compiled: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) }),
	}
	if r.folded {
		for i, word := range r.required {
			r.required[i] = lowerASCII(word)
		}
	}
	return r
}

// Required returns literals of which every match holds one, or nil if there are none such.
func (r *Regex) Required() []string { return r.required }

// MayMatch is false only if nothing in t matches.
func (r *Regex) MayMatch(t *Text) bool {
	return r.required == nil || slices.ContainsFunc(r.required, t.MayHold)
}

// Names returns the name of each group, as regexp's SubexpNames does.
func (r *Regex) Names() []string { return r.compiled().SubexpNames() }

// HasNames reports whether a group has a name.
func (r *Regex) HasNames() bool { return r.hasNames }

// Matches reports whether text holds a match.
func (r *Regex) Matches(text string) bool {
	return r.hasRequired(text) && r.compiled().MatchString(text)
}

// First returns the offsets of the first match in text and of its groups, or nil.
func (r *Regex) First(text string) []int {
	if !r.hasRequired(text) {
		return nil
	}
	return r.compiled().FindStringSubmatchIndex(text)
}

// Groups returns the first match in text and its groups, or nil.
func (r *Regex) Groups(text string) []string {
	if !r.hasRequired(text) {
		return nil
	}
	return r.compiled().FindStringSubmatch(text)
}

func (r *Regex) hasRequired(text string) bool {
	if r.folded && r.required != nil {
		text = lowerASCII(text)
	}
	return r.required == nil || slices.ContainsFunc(r.required, func(word string) bool { return strings.Contains(text, word) })
}

// All returns the offsets of every match in t and of its groups.
func (r *Regex) All(t *Text) (matches [][]int) {
	for _, window := range r.windows(t) {
		for _, match := range r.compiled().FindAllStringSubmatchIndex(t.text[window.start:window.end], -1) {
			for i, offset := range match {
				if offset >= 0 {
					match[i] += window.start
				}
			}
			if r.afterEscape {
				match[0] = max(match[0], match[2])
			}
			matches = append(matches, match)
		}
	}
	return matches
}

type span struct{ start, end int }

// windows returns the parts of t that can hold a match, in order.
func (r *Regex) windows(t *Text) (lines []span) {
	whole := []span{{0, len(t.text)}}
	if r.required == nil {
		return whole
	}
	for _, word := range r.required {
		if !t.MayHold(word) {
			continue
		}
		text := t.text
		if r.folded {
			text = t.lower()
		}
		if !r.oneLine && strings.Contains(text, word) {
			return whole
		}
		lines = appendLinesWith(lines, text, word)
	}
	slices.SortFunc(lines, func(a, b span) int { return a.start - b.start })
	return slices.Compact(lines)
}

func appendLinesWith(lines []span, text, word string) []span {
	for from := 0; ; {
		hit := strings.Index(text[from:], word)
		if hit < 0 {
			return lines
		}
		hit += from
		line := span{strings.LastIndexByte(text[:hit], '\n') + 1, len(text)}
		if length := strings.IndexByte(text[hit:], '\n'); length >= 0 {
			line.end = hit + length
		}
		lines, from = append(lines, line), line.end
	}
}

func anywhere(re *syntax.Regexp, holds func(*syntax.Regexp) bool) bool {
	return holds(re) || slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return anywhere(sub, holds) })
}

// leavesLine reports whether re can tell a line from the text around it.
func leavesLine(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpAnyChar, syntax.OpBeginText, syntax.OpEndText:
		return true
	case syntax.OpLiteral:
		return slices.Contains(re.Rune, '\n')
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(re.Rune, 2) {
			if bounds[0] <= '\n' && '\n' <= bounds[1] {
				return true
			}
		}
	default:
	}
	return false
}
