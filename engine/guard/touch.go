package guard

import (
	"os"
	"path"
	"slices"
	"strings"

	"prevent/engine/guard/reach"
	"prevent/engine/guard/seal"
	"prevent/engine/guard/shell"
	"prevent/engine/plumbing/glob"
	"prevent/policy"
)

// A touch is one way in which a segment gets at a sealed file.
type touch struct {
	Seal string `json:"seal"`
	// How is read, sweep, list, guess, unpinned, opaque or unparsed.
	How  string `json:"how"`
	File string `json:"file"`
}

// A sealed is an armed seal with its definition.
type sealed struct {
	seal.Armed
	definition policy.Seal
	dir        string // the resolved target
	forbid     glob.List
}

func newSealed(tree Tree, armed seal.Armed, definition policy.Seal) sealed {
	globs := make([]string, len(definition.Forbid))
	for i, pattern := range definition.Forbid {
		globs[i] = reach.Fold(pattern)
	}
	return sealed{Armed: armed, definition: definition, dir: reach.At(tree.Root, armed.Target).Path, forbid: glob.Compile(globs)}
}

// covers returns a file's path from the root, if the seal forbids it.
func (s sealed) covers(file string) (string, bool) {
	rel, ok := reach.Rel(s.dir, file)
	if !ok {
		return "", false
	}
	fromRoot := path.Join(s.Target, rel)
	return fromRoot, s.forbid.Match(reach.Fold(rel)) || s.forbid.Match(reach.Fold(fromRoot))
}

// An approach follows one command's way to one seal's files.
type approach struct {
	sealed
	scope    *reach.Scope
	programs *shell.Table
	root     string
	command  string
	segments []*shell.Segment
	lists    *bool // remembers listed
}

func (a *approach) touches(seg *shell.Segment) (found []touch) {
	for _, read := range seg.Reads {
		if read.Guess && !a.near(read) {
			continue
		}
		if file, ok := a.reaches(read); ok {
			found = append(found, touch{Seal: a.Name, How: a.manner(read), File: file})
			break
		}
	}
	if a.definition.Names == "hidden" { // else the walk would be for nothing
		if file, ok := a.reachesAny(seg.Lists); ok {
			found = append(found, touch{Seal: a.Name, How: "list", File: file})
		}
	}
	switch {
	case seg.Unparsed != "" && (seg.Unfinished || a.inside(seg.Dir) || a.mentioned() || a.maySweep(seg.Text)):
		found = append(found, touch{Seal: a.Name, How: "unparsed"})
	case seg.Opaque && (a.inside(seg.Dir) || a.mentioned()):
		found = append(found, touch{Seal: a.Name, How: "opaque"})
	}
	return found
}

func (a *approach) reaches(access reach.Access) (string, bool) {
	for file := range a.scope.Files(access) {
		if name, ok := a.covers(file); ok {
			return reach.Show(name), true
		}
	}
	return "", false
}

func (a *approach) manner(access reach.Access) string {
	_, byPath := a.covers(access.Path)
	_, byName := a.covers(access.Named)
	switch {
	case !reach.Pinned(access.Path):
		return "unpinned"
	case (byPath || byName) && !reach.IsDir(access.Path):
		return "read"
	case access.Guess:
		return "guess"
	}
	return "sweep"
}

// near says whether an argument of an unknown program is aimed at the seal.
// One that only lies above it, as in `eslint .`, is not: most tools take such an
// argument, and print nothing of files that are not theirs.
func (a *approach) near(access reach.Access) bool {
	if access.Anchor() == access.Path {
		_, err := os.Lstat(access.Path)
		return (a.inside(access.Path) || a.inside(access.Named)) && (err == nil || strings.ContainsAny(access.Typed, "/."))
	}
	_, sealedName := a.covers(a.dir + "/" + path.Base(access.Path))
	return a.inside(access.Anchor()) || sealedName && !a.sealsEverything() ||
		strings.Contains(access.Path, reach.Unknown) && a.listed()
}

// listed reports whether the command lists sealed files anywhere. A value that
// is not known may then be one of their names.
func (a *approach) listed() bool {
	if a.lists == nil {
		a.lists = new(slices.ContainsFunc(a.segments, func(seg *shell.Segment) bool {
			_, ok := a.reachesAny(seg.Lists)
			return ok
		}))
	}
	return *a.lists
}

func (a *approach) reachesAny(accesses []reach.Access) (string, bool) {
	for _, access := range accesses {
		if file, ok := a.reaches(access); ok {
			return file, true
		}
	}
	return "", false
}

func (a *approach) sealsEverything() bool {
	_, all := a.covers(a.dir + "/" + reach.Unknown)
	return all
}

// inside is true in the target, but not at the root of a work tree that is sealed
// as a whole: everything happens there.
func (a *approach) inside(p string) bool {
	return p != "" && reach.Within(a.dir, reach.Resolve(p)) && !reach.Within(reach.Resolve(p), a.root)
}

// mentioned reports whether the command's text names the target, or a file like
// the sealed ones, anywhere.
func (a *approach) mentioned() bool {
	words := strings.FieldsFunc(a.command, func(r rune) bool { return strings.ContainsRune(" \t\r\n'\"`()<>|;&=,:/\\", r) })
	return slices.ContainsFunc(words, func(word string) bool {
		_, sealedName := a.covers(a.dir + "/" + word)
		return a.Target != "." && word == path.Base(a.Target) || sealedName && !a.sealsEverything()
	})
}

// maySweep reports whether text that was not parsed could reach the target
// without naming it.
func (a *approach) maySweep(text string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n'\"`()|;&", r) })
	return strings.Contains(text, "*") || slices.ContainsFunc(words, a.programs.Sweeper)
}
