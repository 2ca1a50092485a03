package literal

import (
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

const (
	// maxProduct bounds the strings that one concatenation is spelled out to.
	maxProduct = 16
	maxClass   = 6
)

// literals describes what an expression matches: exactly these strings, or text that holds one of them.
type literals struct {
	words []string
	exact bool
}

func (l literals) best() []string {
	if shortest(l.words) == 0 {
		return nil
	}
	return l.words
}

func shortest(words []string) int {
	if len(words) == 0 {
		return 0
	}
	return len(slices.MinFunc(words, func(a, b string) int { return len(a) - len(b) }))
}

func literalsOf(re *syntax.Regexp) literals {
	switch re.Op {
	case syntax.OpLiteral:
		// Only ASCII is folded, and U+FFFD stands for any invalid byte.
		if slices.ContainsFunc(re.Rune, func(r rune) bool {
			return r == utf8.RuneError || r >= utf8.RuneSelf && re.Flags&syntax.FoldCase != 0
		}) {
			return literals{}
		}
		return literals{[]string{string(re.Rune)}, true}
	case syntax.OpEmptyMatch, syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText,
		syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return literals{[]string{""}, true}
	case syntax.OpCharClass:
		return classLiterals(re.Rune)
	case syntax.OpCapture:
		return literalsOf(re.Sub[0])
	case syntax.OpQuest:
		if sub := literalsOf(re.Sub[0]); sub.exact {
			return literals{append(sub.words, ""), true}
		}
	case syntax.OpPlus, syntax.OpRepeat:
		if re.Op == syntax.OpPlus || re.Min > 0 {
			return literals{words: literalsOf(re.Sub[0]).words}
		}
	case syntax.OpAlternate:
		return alternateLiterals(re.Sub)
	case syntax.OpConcat:
		return concatLiterals(re.Sub)
	default:
	}
	return literals{}
}

func classLiterals(ranges []rune) literals {
	var words []string
	for bounds := range slices.Chunk(ranges, 2) {
		for r := bounds[0]; r <= bounds[1]; r++ {
			if words = append(words, string(r)); len(words) > maxClass || r == utf8.RuneError {
				return literals{}
			}
		}
	}
	return literals{words, len(words) > 0}
}

func alternateLiterals(alternatives []*syntax.Regexp) literals {
	all := literals{exact: true}
	for _, alternative := range alternatives {
		one := literalsOf(alternative)
		if one.words == nil {
			return literals{}
		}
		all = literals{append(all.words, one.words...), all.exact && one.exact}
	}
	return all
}

// concatLiterals spells out each run of exact parts, and keeps the run whose shortest string is longest.
func concatLiterals(parts []*syntax.Regexp) literals {
	var best []string
	consider := func(words []string) {
		if shortest(words) > shortest(best) {
			best = words
		}
	}
	run, exact := []string{""}, true
	for _, part := range parts {
		next := literalsOf(part)
		if next.exact && (len(run)*len(next.words) <= maxProduct || len(next.words) == 1) {
			run = product(run, next.words)
			continue
		}
		consider(run)
		consider(next.words)
		run, exact = []string{""}, false
		if next.exact {
			run = next.words
		}
	}
	if exact {
		return literals{run, true}
	}
	consider(run)
	return literals{words: best}
}

func product(prefixes, suffixes []string) []string {
	words := make([]string, 0, len(prefixes)*len(suffixes))
	for _, prefix := range prefixes {
		for _, suffix := range suffixes {
			words = append(words, prefix+suffix)
		}
	}
	return words
}
