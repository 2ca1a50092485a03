package logic

import (
	"slices"
	"strings"

	"prevent/engine/detector"
	"prevent/engine/plumbing/lazy"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

// Mentioning returns the files of code, tests aside, that hold one of the words.
// It reads the whole tree, so ask only to confirm a finding.
func Mentioning(p *detector.Pass, words ...string) []*source.File {
	return search(p, words, func(string, string) bool { return true })
}

// MayCall is Mentioning for a function's name. It spares the files that only
// have a namesake of their own, as each of hundreds of routes has its POST.
func MayCall(p *detector.Pass, function source.Definition) []*source.File {
	name := LastName(source.OwnName(function.Node))
	return search(p, []string{name}, func(file, text string) bool {
		holds := func(before, after string) bool { return strings.Contains(text, before+name+after) }
		hasOwn := holds("\nexport const ", " ") || holds("\nexport function ", "(") || holds("\nexport async function ", "(")
		return file == function.File.Path || !hasOwn || holds(".", "") || holds("", " as ") || holds("", ":")
	})
}

func search(p *detector.Pass, words []string, keep func(file, text string) bool) (files []*source.File) {
	found := source.Lasting(p.Project, func(*snapshot.Tree) *searches { return &searches{} })
	top, _ := p.Project.Tree.Entry(".")
	paths, err := found.Get(strings.Join(words, "\n"), func() lazy.Result[[]string] {
		if top.ID != "" || p.Snapshot.Mode == snapshot.ModeStaged { // git can search it
			return lazy.Of(p.Project.Tree.Containing(words, source.Extensions))
		}
		return lazy.Of(scan(p.Project, words))
	}).Split()
	if err != nil {
		p.Gap(p.File.Path, err.Error())
	}
	for _, name := range paths {
		if text, _ := p.Project.Text(name); IsTest(name) || !keep(name, text) {
			continue
		}
		if file, err := p.Project.File(name); err == nil {
			files = append(files, file)
		}
	}
	return files
}

// searches remembers the files that hold some words.
type searches = lazy.Map[string, lazy.Result[[]string]]

func scan(project *source.Project, words []string) ([]string, error) {
	paths, err := project.Tree.Paths()
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		if !source.HasCodeName(name) {
			return true
		}
		text, _ := project.Text(name) // a file that cannot be read is reported when it is judged
		return !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	}), err
}
