package webapp

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"prevent/engine/detector"
	"prevent/engine/memo"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

// Mentioning returns the files of code, tests aside, that hold one of the words.
// It reads the whole tree, so ask only to confirm a finding.
func Mentioning(p *detector.Pass, words ...string) []*source.File {
	return search(p, words, func(string, []byte) bool { return true })
}

// MayCall is Mentioning for a function's name. It spares the files that only
// have a namesake of their own, as each of hundreds of routes has its POST.
func MayCall(p *detector.Pass, function source.Definition) []*source.File {
	name := LastName(source.OwnName(function.Node))
	return search(p, []string{name}, func(file string, text []byte) bool {
		holds := func(before, after string) bool { return bytes.Contains(text, []byte(before+name+after)) }
		hasOwn := holds("\nexport const ", " ") || holds("\nexport function ", "(") || holds("\nexport async function ", "(")
		return file == function.File.Path || !hasOwn || holds(".", "") || holds("", " as ") || holds("", ":")
	})
}

func search(p *detector.Pass, words []string, keep func(file string, text []byte) bool) (files []*source.File) {
	s := source.Lasting(p.Project, func(tree *snapshot.Tree) *searches { return &searches{tree: tree} })
	top, _ := s.tree.Entry(".")
	paths, err := s.found.Get(strings.Join(words, "\n"), func() memo.Result[[]string] {
		if top.ID != "" || p.Snapshot.Mode == snapshot.ModeStaged { // git can search it
			return memo.Of(s.tree.Containing(words, source.Extensions))
		}
		return memo.Of(s.scan(words))
	}).Split()
	if err != nil {
		p.Gap(p.File.Path, err.Error())
	}
	for _, name := range paths {
		if IsTest(name) || !keep(name, s.text(name)) {
			continue
		}
		if file, err := p.Project.File(name); err == nil {
			files = append(files, file)
		}
	}
	return files
}

// searches keeps a tree's code, so that it is read once however many words are sought.
type searches struct {
	tree  *snapshot.Tree
	texts memo.Map[string, []byte]
	found memo.Map[string, memo.Result[[]string]]
}

func (s *searches) text(name string) []byte {
	return s.texts.Get(name, func() []byte {
		data, _ := s.tree.ReadFile(name) // a file that cannot be read is reported when it is judged
		return data
	})
}

func (s *searches) scan(words []string) ([]string, error) {
	paths, err := s.tree.Paths()
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		return !slices.Contains(source.Extensions, path.Ext(name)) ||
			!slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(s.text(name), []byte(word)) })
	}), err
}
