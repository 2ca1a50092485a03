// Package glob matches slash paths against lists of globs, as policy.yaml and manifests write them.
package glob

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// List is a list of globs, ready to be tried on many paths.
type List []entry

type entry struct {
	pattern string
	// literal is text that every match holds. Most paths lack it, and are spared the matcher.
	literal string
	negated bool
}

// Compile prepares globs that doublestar.ValidatePattern accepts. A leading
// "./" or "/" is dropped, a trailing "/" means everything below, and a leading
// "!" takes back what earlier globs matched.
func Compile(globs []string) List {
	var list List
	for _, pattern := range globs {
		pattern, negated := strings.CutPrefix(pattern, "!")
		pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
		if strings.HasSuffix(pattern, "/") {
			pattern += "**"
		}
		for _, alternative := range alternatives(pattern) {
			list = append(list, entry{alternative, longestLiteral(alternative), negated})
		}
	}
	return list
}

// Match reports whether the list takes path: the last glob that matches decides.
// A path such as app/[id]/page.tsx also matches itself.
func (l List) Match(path string) bool {
	for _, glob := range slices.Backward(l) {
		if path == glob.pattern || strings.Contains(path, glob.literal) && doublestar.MatchUnvalidated(glob.pattern, path) {
			return !glob.negated
		}
	}
	return false
}

// Quote returns the glob that matches just path, which may hold brackets as a route's does.
func Quote(path string) string {
	return strings.NewReplacer(`\`, `\\`, "!", `\!`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(path)
}

// alternatives expands a glob's first braces where they are simple, so that each part has a literal.
func alternatives(pattern string) []string {
	before, rest, _ := strings.Cut(pattern, "{")
	choices, after, closed := strings.Cut(rest, "}")
	if !closed || strings.ContainsAny(before+choices, `\[`) || strings.ContainsAny(choices, "{*") {
		return []string{pattern}
	}
	var expanded []string
	for choice := range strings.SplitSeq(choices, ",") {
		expanded = append(expanded, before+choice+after)
	}
	return expanded
}

func longestLiteral(pattern string) string {
	if end := strings.IndexAny(pattern, `{[\`); end >= 0 {
		pattern = pattern[:end]
	}
	longest := ""
	for _, run := range strings.FieldsFunc(pattern, func(r rune) bool { return r == '*' || r == '?' }) {
		// A slash beside ** is optional.
		if run = strings.Trim(run, "/"); len(run) > len(longest) {
			longest = run
		}
	}
	return longest
}
