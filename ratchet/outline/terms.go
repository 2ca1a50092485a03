package outline

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"prevent/engine/source"
)

// Terms is a set of what an expression is made of:
//
//	.tenant         a property, an import or a global that is read
//	escape()        a function that is called or handed over
//	where:          a key that is given; also `secure:true` for a boolean
//	'__proto__'     a string that is no secret; any other literal is '# and a hash
//	#1              the function's first parameter
//	argument2       the site has a second argument
//	== < typeof     how it is compared
type Terms map[string]bool

// ArgumentTerm is the term of a site with at least count arguments.
func ArgumentTerm(count int) string { return "argument" + strconv.Itoa(count) }

// IsCall reports whether a term names a function.
func IsCall(term string) bool { return strings.HasSuffix(term, "()") && !IsLiteral(term) }

// IsKey reports whether a term names a key that is given.
func IsKey(term string) bool { return strings.Contains(term, ":") && !IsLiteral(term) }

// IsLiteral reports whether a term stands for a string, a number or a regular expression.
func IsLiteral(term string) bool { return strings.HasPrefix(term, "'") }

// IsParameter reports whether a term stands for a parameter.
func IsParameter(term string) bool { return strings.HasPrefix(term, "#") }

// IsTelling reports whether a term is rare enough to tell one test or value from another.
func IsTelling(term string) bool {
	if name, ok := strings.CutPrefix(term, "."); ok {
		return !isCommon(name)
	}
	return IsCall(term) || IsKey(term) || IsLiteral(term)
}

// Sorted lists the terms that keep accepts.
func (t Terms) Sorted(keep func(string) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t)), func(term string) bool { return !keep(term) })
}

// Without returns the terms that none of the others has.
func (t Terms) Without(others ...Terms) Terms {
	rest := maps.Clone(t)
	maps.DeleteFunc(rest, func(term string, _ bool) bool {
		return slices.ContainsFunc(others, func(other Terms) bool { return other.Mentions(term) })
	})
	return rest
}

// Mentions is t[term], where giving a key also counts as reading it: a
// comparison with `.tenant` may honestly become a query for `tenant:`.
func (t Terms) Mentions(term string) bool {
	return t[term] || strings.HasPrefix(term, ".") && t[term[1:]+":"]
}

// Count returns how many of the terms t mentions.
func (t Terms) Count(terms []string) int {
	count := 0
	for _, term := range terms {
		if t.Mentions(term) {
			count++
		}
	}
	return count
}

func literalTerm(text string) string {
	if isPublic(text) {
		return "'" + text + "'"
	}
	return "'#" + source.Hash(text)[:6]
}

// plainName hashes a key that looks like data, as a table keyed by tokens has.
func plainName(name string) string {
	digits := 0
	for _, r := range name {
		if unicode.IsDigit(r) {
			digits++
		}
	}
	if digits > 3 || len(name) > 40 || strings.ContainsFunc(name, unicode.IsSpace) {
		return "#" + source.Hash(name)[:6]
	}
	return name
}

// isProse recognises a message for people, as opposed to a command, a query or markup.
func isProse(text string) bool {
	return strings.Contains(strings.TrimSpace(text), " ") && !strings.ContainsAny(text, "<>=|&;*\\/") &&
		!strings.Contains(text, " -") && (!mayBeSQL(text) || !sqlPredicate().MatchString(text))
}

func mayBeSQL(text string) bool {
	lower := strings.ToLower(text)
	return strings.Contains(text, " ") && (strings.Contains(lower, "where") || strings.Contains(lower, "and"))
}

var sqlPredicate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?i)\\b(?:where|and)\\s+\\(?(?:\\w+\\.)?[\"`]?([a-z_]\\w*)[\"`]?\\s*(?:[=<>]|!=|in\\s*\\(|is\\s+(?:not\\s+)?null)")
})
