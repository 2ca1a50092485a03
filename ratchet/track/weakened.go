package track

import (
	"maps"
	"path"
	"strings"
	"sync"

	"prevent/engine/code"
	"prevent/engine/source"
	"prevent/ratchet/anchor"
	"prevent/ratchet/outline"
)

// loss is what a change took out of the functions of one file, which a lock in another file may have relied on.
type loss struct {
	// terms are what was tested, called or given there, and is no longer.
	terms outline.Terms
	// names are the words of which a file that uses those functions must have one.
	names []string
}

// edit is a changed file. Its base is parsed only once a lock's word turns up in the part that changed.
type edit struct {
	was  string
	loss func() loss
}

// Lost returns the names by which other files know the functions that the change has cost one of the terms.
func (f *Finder) Lost(term string) []string {
	names, known := f.lost[term]
	if known {
		return names
	}
	word, _, _ := strings.Cut(strings.Trim(term, ".()'"), ":")
	if term == outline.AnyTest {
		word = "throw"
	}
	for _, e := range f.edits() {
		if strings.Contains(e.was, word) && e.loss().terms.Mentions(term) {
			names = append(names, e.loss().names...)
		}
	}
	f.lost[term] = names
	return names
}

func (f *Finder) findEdits() []edit {
	const maxSize = 200_000 // a larger file is built, not written
	var edits []edit
	for _, file := range f.changed() {
		if f.Then == nil || len(file.Text) > maxSize || outline.IsNoise(f.Now, file.Path) {
			continue
		}
		if before, err := f.Then.Project.File(f.Snapshot.BasePath(file.Path)); err == nil && before.Text != file.Text {
			edits = append(edits, edit{changedPart(before.Text, file.Text), sync.OnceValue(func() loss { return f.lossOf(before, file) })})
		}
	}
	return edits
}

// changedPart returns the old text from its first difference to its last, widened to the braces that end top-level declarations.
func changedPart(before, after string) string {
	shortest, head, tail := min(len(before), len(after)), 0, 0
	for head < shortest && before[head] == after[head] {
		head++
	}
	for tail < shortest-head && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	start, end := max(0, strings.LastIndex(before[:head], "\n}")), len(before)
	if i := strings.Index(before[end-tail:], "\n}"); i >= 0 {
		end += i - tail
	}
	return before[start:end]
}

func (f *Finder) lossOf(before, after *source.File) loss {
	now := map[string]*anchor.Unit{}
	for _, unit := range anchor.UnitsOf(after).All {
		now[unit.Name] = unit
	}
	// A default export is known by its file's name alone.
	l := loss{terms: outline.Terms{}, names: []string{"/" + strings.TrimSuffix(path.Base(after.Path), path.Ext(after.Path))}}
	for _, old := range anchor.UnitsOf(before).All {
		unit := now[old.Name]
		if unit == nil || before.TextOf(old.Node) == after.TextOf(unit.Node) {
			continue // the callers of a function that is gone have changed too
		}
		lost, kept := outline.Offers(f.Then, old), outline.Offers(f.Now, unit)
		maps.DeleteFunc(lost, func(offer string, _ outline.Terms) bool { return kept[offer] != nil })
		for _, terms := range lost {
			maps.Copy(l.terms, terms)
		}
		if len(lost) > 0 && old.Name != "" {
			name := code.LastName(old.Name)
			l.terms[name+"()"], l.names = true, append(l.names, name)
		}
	}
	return l
}
