package code

import (
	"slices"
	"strings"
	"unicode/utf8"

	tsgo "github.com/microsoft/typescript-go/prevent"
	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/yamlfile"
)

// Names is a list of words. An entry matches a name word for word, whatever
// its case style, digits or plural; `*` stands for any words. An entry with dots
// matches the end of a chain of members. Decoding adds to the list, so a
// repository's options extend what is shipped.
type Names struct {
	entries []nameEntry
	// needs has the wordBits of each entry's last member. A name that lacks one cannot match, which settles most at no cost.
	needs []uint64
	// written are the entries as they are spelt.
	written []string
}

// nameEntry is an entry's members, as Words.
type nameEntry []string

// UnmarshalYAML takes a list, or names parted by spaces.
func (n *Names) UnmarshalYAML(node *yaml.Node) error {
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		items = node.Content
	}
	for _, item := range items {
		if item.Kind != yaml.ScalarNode {
			return yamlfile.Errorf(item, "expected a list of names")
		}
		for entry := range strings.FieldsSeq(item.Value) {
			n.written = append(n.written, entry)
			members := strings.Split(entry, ".")
			for i, member := range members {
				members[i] = Words(member)
			}
			n.entries, n.needs = append(n.entries, members), append(n.needs, wordBits([]byte(members[len(members)-1])))
		}
	}
	return nil
}

// Match reports whether an entry matches a name, or the end of a dotted one.
func (n *Names) Match(name string) bool { return len(n.entries) > 0 && MatchAny(name, n) }

// Spells is Match for a list in which spelling tells, as between `Set` and `set`.
func (n *Names) Spells(name string) bool {
	return slices.Contains(n.written, LastName(name)) || strings.HasPrefix(name, ".") && slices.Contains(n.written, name)
}

// Begins takes the entries for stems, and reports whether a word of text starts with one. A stem
// of under four letters must be the whole word, so that `can` is not in `cancel`.
func (n *Names) Begins(text string) bool {
	words := SplitWords(text)
	return slices.ContainsFunc(n.written, func(stem string) bool {
		if stem[0] <= '9' { // words have no digits
			return strings.Contains(strings.ToLower(text), stem)
		}
		return slices.ContainsFunc(words, func(word string) bool { return word == stem || len(stem) > 3 && strings.HasPrefix(word, stem) })
	})
}

// MatchAny is Match for several lists, which takes the name apart once.
func MatchAny(name string, lists ...*Names) bool {
	if name == "" {
		return false
	}
	var buffer [96]byte
	lacks := ^wordBits(appendWords(buffer[:0], LastName(name), singular))
	for _, list := range lists {
		for i, needs := range list.needs {
			if needs&lacks == 0 && list.entries[i].matches(name) {
				return true
			}
		}
	}
	return false
}

func (e nameEntry) matches(name string) bool {
	var buffer [96]byte
	for i, pattern := range slices.Backward(e) {
		dot := strings.LastIndexByte(name, '.')
		if dot < 0 && i > 0 || !matchWords(pattern, string(appendWords(buffer[:0], name[dot+1:], singular))) {
			return false
		}
		name = name[:max(dot, 0)]
	}
	return true
}

// wordBits sets two bits for each word but `*`.
func wordBits(words []byte) (bits uint64) {
	var hash uint32
	for _, b := range words {
		if b != ' ' {
			hash = hash*31 + uint32(b)
			continue
		}
		if hash != '*' {
			hash *= 0x9e3779b1
			bits |= 1<<(hash>>26) | 1<<(hash>>20&63)
		}
		hash = 0
	}
	return bits
}

// Within reports whether an entry matches anywhere in a chain of members or in a slash path.
func (n *Names) Within(name string) bool {
	name = strings.ReplaceAll(name, "/", ".")
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
		if n.Match(name[:end]) {
			return true
		}
	}
	return false
}

func matchWords(pattern, words string) bool {
	prefix, rest, wild := strings.Cut(pattern, "* ")
	if !wild {
		return pattern == words
	}
	for words, ok := strings.CutPrefix(words, prefix); ok; _, words, ok = strings.Cut(words, " ") {
		if matchWords(rest, words) {
			return true
		}
	}
	return false
}

// Words puts a name in the form that lists compare: "ownerUserIDs2" is "owner user id ".
func Words(name string) string {
	var buffer [96]byte
	return string(appendWords(buffer[:0], name, singular))
}

// SplitWords parts a name or a text into words in lower case, plurals kept: "ownerUserIDs2" is owner, user, ids.
func SplitWords(name string) []string { return strings.Fields(string(appendWords(nil, name, plural))) }

// SnakeCase gives "api_key2" for apiKey2, APIKey2, API_KEY2 and api-key2.
func SnakeCase(name string) string {
	var buffer [96]byte
	return strings.ReplaceAll(strings.TrimSpace(string(appendWords(buffer[:0], name, numbered))), " ", "_")
}

// LastName returns the last member of a dotted name.
func LastName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// IsID reports whether a name is that of a record's key, or of several.
func IsID(name string) bool {
	words := " " + Words(name)
	return strings.HasSuffix(words, " id ") || strings.HasSuffix(words, " uuid ")
}

// In reports whether an identifier in root matches.
func (n *Names) In(root *tsgo.Node) bool {
	return Has(root, func(node *tsgo.Node) bool { return node.Kind == tsgo.KindIdentifier && n.Match(node.Text()) })
}

// wordForm says how much of a word's spelling is kept.
type wordForm uint8

const (
	singular wordForm = iota
	plural
	// numbered keeps digits too, and takes `*` for no word.
	numbered
)

// appendWords knows the case of ASCII only. Other letters stay in their word as they are.
func appendWords(out []byte, name string, form wordForm) []byte {
	start := len(out)
	for i := range len(name) {
		b := name[i]
		inWord := isUpper(b) || isLower(b) || form == numbered && isDigit(b)
		if !inWord || i > 0 && (name[i-1] == '*' ||
			isUpper(b) && (!isUpper(name[i-1]) || i+2 < len(name) && isLower(name[i+1]) && isLower(name[i+2]))) {
			out = endWord(out, start, form)
			start = len(out)
		}
		switch {
		case isUpper(b):
			out = append(out, b-'A'+'a')
		case inWord || b == '*' && form != numbered:
			out = append(out, b)
		}
	}
	return endWord(out, start, form)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
func isUpper(b byte) bool { return 'A' <= b && b <= 'Z' }
func isLower(b byte) bool { return 'a' <= b && b <= 'z' || b >= utf8.RuneSelf }

// endWord closes the word that begins at start.
func endWord(out []byte, start int, form wordForm) []byte {
	word := out[start:]
	switch last := len(word) - 1; {
	case last < 0:
		return out
	case form != singular || last < 2 || word[last] != 's' || word[last-1] == 's' || string(word) == "has":
	case string(word[last-2:]) == "ies":
		out = append(out[:len(out)-3], 'y')
	default:
		out = out[:len(out)-1]
	}
	return append(out, ' ')
}
