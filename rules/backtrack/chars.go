package backtrack

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
)

// chars is a set of characters: sorted ranges that do not touch.
type chars []charRange

type charRange struct{ low, high rune }

func only(r rune) chars { return chars{{r, r}} }

func digits() chars     { return chars{{'0', '9'}} }
func wordChars() chars  { return chars{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}} }
func lineEnds() chars   { return chars{{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}} }
func everything() chars { return chars{{0, unicode.MaxRune}} }

func spaces() chars {
	return chars{
		{'\t', '\r'}, {' ', ' '}, {0xA0, 0xA0}, {0x1680, 0x1680}, {0x2000, 0x200A}, {0x2028, 0x2029},
		{0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF},
	}
}

func union(sets ...chars) (merged chars) {
	all := slices.Concat(sets...)
	slices.SortFunc(all, func(a, b charRange) int { return int(a.low - b.low) })
	for _, r := range all {
		if last := len(merged) - 1; last >= 0 && r.low <= merged[last].high+1 {
			merged[last].high = max(merged[last].high, r.high)
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

func (c chars) negated() (others chars) {
	var next rune
	for _, r := range c {
		if r.low > next {
			others = append(others, charRange{next, r.low - 1})
		}
		next = r.high + 1
	}
	if next <= unicode.MaxRune {
		others = append(others, charRange{next, unicode.MaxRune})
	}
	return others
}

func (c chars) has(r rune) bool {
	i, _ := slices.BinarySearchFunc(c, r, func(in charRange, r rune) int { return int(in.high - r) })
	return i < len(c) && c[i].low <= r
}

// folded adds the other case of ASCII letters.
func (c chars) folded() chars {
	var others chars
	for lower := 'a'; lower <= 'z'; lower++ {
		if upper := unicode.ToUpper(lower); c.has(lower) != c.has(upper) {
			others = append(others, charRange{lower, lower}, charRange{upper, upper})
		}
	}
	return union(c, others)
}

// unicodeProperty returns the set of \p{name}, as far as Go's tables have it.
func unicodeProperty(name string) (set chars) {
	for _, tables := range []map[string]*unicode.RangeTable{unicode.Categories, unicode.Scripts, unicode.Properties} {
		table := tables[name]
		if table == nil {
			table = tables[unicode.CategoryAliases[name]]
		}
		if table == nil {
			continue
		}
		// The first planes' scripts are enough to tell which sets overlap.
		for _, r := range table.R16 {
			for low := rune(r.Lo); low <= rune(r.Hi) && r.Stride > 1; low += rune(r.Stride) {
				set = append(set, charRange{low, low})
			}
			if r.Stride == 1 {
				set = append(set, charRange{rune(r.Lo), rune(r.Hi)})
			}
		}
		return union(set)
	}
	return nil
}

// symbol stands for the characters that no part of an expression tells apart.
type symbol = uint8

// edgeOfText is the symbol before the first character and after the last.
const edgeOfText symbol = 255

// symbols is a set of them.
type symbols [4]uint64

func (s symbols) with(x symbol) symbols {
	s[x/64] |= 1 << (x % 64)
	return s
}

func (s symbols) has(x symbol) bool { return s[x/64]&(1<<(x%64)) != 0 }
func (s symbols) isEmpty() bool     { return s == symbols{} }

func (s symbols) and(t symbols) symbols {
	return symbols{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]}
}

func (s symbols) or(t symbols) symbols {
	return symbols{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]}
}

func (s symbols) without(t symbols) symbols { return s.and(symbols{^t[0], ^t[1], ^t[2], ^t[3]}) }

func (s symbols) first() symbol {
	i := slices.IndexFunc(s[:], func(word uint64) bool { return word != 0 })
	return symbol(i*64 + bits.TrailingZeros64(s[i]))
}

func (s symbols) last() symbol {
	i := len(s) - 1
	for s[i] == 0 {
		i--
	}
	return symbol(i*64 + bits.Len64(s[i]) - 1)
}

// alphabet holds one character for each symbol, readable ones first.
type alphabet []rune

// newAlphabet keeps a character for each way of being in and out of the sets, as far as there are symbols.
func newAlphabet(sets []chars, work *budget) (letters alphabet) {
	var bounds []rune
	for _, set := range sets {
		for _, r := range set {
			bounds = append(bounds, r.low, min(r.high+1, unicode.MaxRune))
		}
	}
	slices.Sort(bounds)
	bounds = slices.Compact(bounds)
	printable, _ := slices.BinarySearch(bounds, ' ')
	seen := map[string]bool{}
	signature := make([]byte, len(sets))
	for _, r := range slices.Concat([]rune("a0 !"), bounds[printable:], bounds[:printable], []rune{0}) {
		if len(letters) == int(edgeOfText) || !work.spend(len(sets)/16) {
			break
		}
		for i, set := range sets {
			if signature[i] = 0; set.has(r) {
				signature[i] = 1
			}
		}
		if !seen[string(signature)] {
			seen[string(signature)] = true
			letters = append(letters, r)
		}
	}
	return letters
}

func (a alphabet) symbolsOf(set chars) (s symbols) {
	for i, r := range a {
		if set.has(r) {
			s = s.with(symbol(i))
		}
	}
	return s
}

// spell returns the shortest text that word is a repetition of.
func (a alphabet) spell(word []symbol) string {
	runes := make([]rune, len(word))
	for i, x := range word {
		runes[i] = a[x]
	}
	text := string(runes)
	return text[:1+strings.Index((text + text)[1:], text)]
}
