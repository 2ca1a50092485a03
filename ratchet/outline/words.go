package outline

import (
	"path"
	"slices"
	"strings"

	"prevent/engine/code"
)

// Lexicon is the lists of words/locks.yaml, which explains each.
type Lexicon struct {
	Dangerous, Weak, Comparisons, Forms, Transparent, Pure, Narrowing, Stringifying, Confining code.Names
	SecurityOptions, Switches, Shaping, Writing, Alternatives, Loosening                       code.Names
	UnlearnedFolders, UnlearnedFiles                                                           code.Names
	SanitizerStems, CheckStems, ChangeStems, ReadStems, QueryStems, SecurityStems, SecretStems code.Names
	InjectionStems, CallbackStems, CryptographyStems, ForgeryStems, FileStems, SessionStems    code.Names
	LimitStems, AdvisoryStems, FixStems                                                        code.Names
}

// WordsOf returns the lexicon, with what a repository adds to it.
func WordsOf(knowledge *code.Knowledge) *Lexicon { return code.Lists[Lexicon](knowledge) }

// IsNoise recognises the path of a test, an example or a built file.
func IsNoise(model *code.Model, name string) bool {
	words := WordsOf(model.Knowledge)
	folders, parts := strings.Split(path.Dir(name), "/"), strings.Split(path.Base(name), ".")
	return slices.ContainsFunc(folders, words.UnlearnedFolders.Spells) || slices.ContainsFunc(parts[:len(parts)-1], words.UnlearnedFiles.Spells)
}

// BearsOnSecurity takes in the names of ids, which is how a query is tied to its owner.
func (l *Lexicon) BearsOnSecurity(text string) bool {
	name := strings.Trim(text, "`.:")
	key, _, _ := strings.Cut(name, ":")
	if strings.HasPrefix(text, ".") {
		name = strings.TrimSuffix(name, "s") // a list of ids that is read
	}
	return l.SecurityStems.Begins(text) || l.SecurityOptions.Spells(key) || RelationOf(name+":") != "" || strings.HasSuffix(name, ":id")
}
