// Package webapp holds the builtins that judge an application's logic, one in
// each detect_*.go, and what they know of a web application: its handlers, what
// those take from the request, which calls reach a store, and whether a check is heeded.
//
// Logic has no fixed API to match, so these detectors judge by names. Every
// name is in YAML: vocabulary.yaml here, and a lexicon.yaml in each detector's folder.
//
// They share one package because each package that touches the compiler's
// syntax tree instantiates all its generics anew, which is slow to build.
package webapp

import (
	_ "embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gopkg.in/yaml.v3"

	"prevent/engine/detector"
	"prevent/engine/yamlfile"
)

// Names is a list of a lexicon. An entry matches a name word for word, whatever
// its case style, digits or plural; `*` stands for any words. An entry with dots
// matches the end of a chain of members. Decoding adds to the list, so a
// repository's options extend what is shipped.
type Names struct {
	entries [][]string // each entry's members, as Words
	matches *sync.Map
}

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
			members := strings.Split(entry, ".")
			for i, member := range members {
				members[i] = Words(member)
			}
			n.entries = append(n.entries, members)
		}
	}
	n.matches = &sync.Map{}
	return nil
}

// Match reports whether an entry matches a name, or the end of a dotted one.
func (n *Names) Match(name string) bool {
	if n.matches == nil || name == "" {
		return false
	}
	if known, ok := n.matches.Load(name); ok {
		return known.(bool)
	}
	members := strings.Split(name, ".")
	for i, member := range members {
		members[i] = Words(member)
	}
	matched := slices.ContainsFunc(n.entries, func(entry []string) bool {
		return len(entry) <= len(members) && slices.EqualFunc(entry, members[len(members)-len(entry):], matchWords)
	})
	n.matches.Store(name, matched)
	return matched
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

// Words puts a name in the form that lexicons compare: "ownerUserIDs2" is "owner user id ".
func Words(name string) string {
	out := make([]byte, 0, len(name)+8)
	start := 0
	end := func() {
		word := string(out[start:])
		switch {
		case word == "":
			return
		case strings.HasSuffix(word, "ies"):
			out = append(out[:len(out)-3], 'y')
		case len(word) > 2 && strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") && word != "has":
			out = out[:len(out)-1]
		}
		out = append(out, ' ')
		start = len(out)
	}
	letters := []rune(name)
	for i, r := range letters {
		switch {
		case r == '*':
			end()
			out = append(out, '*')
			end()
		case !unicode.IsLetter(r):
			end()
		default:
			if i > 0 && startsWord(letters[i-1], r, letters[i+1:]) {
				end()
			}
			out = append(out, string(unicode.ToLower(r))...)
		}
	}
	end()
	return string(out)
}

func startsWord(before, r rune, after []rune) bool {
	endsAcronym := len(after) > 1 && unicode.IsLower(after[0]) && unicode.IsLower(after[1])
	return unicode.IsUpper(r) && (unicode.IsLower(before) || endsAcronym)
}

// LoadLexicon reads a detector's lexicon.yaml into out, and adds the options that the repository gives it.
func LoadLexicon(d *detector.Detector, out any) error {
	data, err := fs.ReadFile(d.Folder, "lexicon.yaml")
	if err != nil {
		return err
	}
	if err := yamlfile.Read(d.Path()+"/lexicon.yaml", data, out); err != nil {
		return err
	}
	return d.DecodeOptions(out)
}

//go:embed vocabulary.yaml
var vocabularyYAML []byte

// Vocabulary is vocabulary.yaml, which describes each list.
type Vocabulary struct {
	Methods, Procedures, Registrars, Requests, Responses, Inputs, Bodies, Parsers Names
	Stores, Callers, Sessions, Authenticators, Authorizers, Public                Names
	Reads, Creates, Updates, Deletes, Statements, Tables, Filters, Collections    Names
	Predicates, Assertions, Exits, Refusals, Inert, Tests                         Names
}

// Known returns the vocabulary that all detectors of application logic share.
var Known = sync.OnceValue(func() *Vocabulary {
	var vocabulary Vocabulary
	if err := yamlfile.Read("vocabulary.yaml", vocabularyYAML, &vocabulary); err != nil {
		panic(err) // it is embedded, and every test of a detector reads it
	}
	return &vocabulary
})
