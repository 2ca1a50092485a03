package outline

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gopkg.in/yaml.v3"
)

//go:embed words.yaml
var wordsYAML []byte

// Lexicon is words.yaml, which explains each list.
type Lexicon struct {
	Names struct {
		Dangerous, Weak, Comparisons, Forms, Transparent, Pure, Exits, Narrowing, Common Names

		Stringifying, Confining, Options, Switches, Carriers, Filters, Shaping, Writing, Alternatives, Loosening Names
	}
	Stems struct {
		Sanitizers, Checks, Changes, Reads, Queries, Security, Secrets Stems
	}
	Classes []struct {
		ID    string
		Stems Stems
	}
	Messages struct {
		Certain, Fixes Stems
	}
	Noise struct {
		Folders, Files Names
	}
}

// Words returns the shipped lexicon.
var Words = sync.OnceValue(func() *Lexicon {
	var lexicon Lexicon
	if err := yaml.Unmarshal(wordsYAML, &lexicon); err != nil {
		panic(err)
	}
	return &lexicon
})

// IsNoise recognises the path of a test, an example or a built file.
func IsNoise(name string) bool {
	noise := Words().Noise
	folders, parts := strings.Split(path.Dir(name), "/"), strings.Split(path.Base(name), ".")
	return slices.ContainsFunc(folders, func(folder string) bool { return slices.Contains(noise.Folders, folder) }) ||
		slices.ContainsFunc(parts[:len(parts)-1], noise.Files.Has)
}

// Names is a list of whole names.
type Names []string

// Has reports whether the last segment of a dotted name is in the list.
func (n Names) Has(name string) bool { return slices.Contains(n, lastSegment(name)) }

// Stems is a list of beginnings of words.
type Stems []string

// In reports whether a word of text starts with one of the stems. A stem of
// under four letters must be the whole word, so that `can` is not in `cancel`.
func (s Stems) In(text string) bool {
	return slices.ContainsFunc(splitWords(text), func(word string) bool {
		return slices.ContainsFunc(s, func(stem string) bool { return word == stem || len(stem) > 3 && strings.HasPrefix(word, stem) })
	})
}

func splitWords(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsLower(previous) && !unicode.IsLower(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func lastSegment(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
