// Package track follows the ratchet's entries as the code around them moves.
package track

import (
	"path"
	"slices"
	"strings"
	"sync"

	"prevent/engine/code"
	"prevent/engine/plumbing/lazy"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/ratchet"
	"prevent/ratchet/anchor"
	"prevent/ratchet/outline"
)

// Finder looks for anchors in one snapshot. It is not safe for concurrent use.
type Finder struct {
	Snapshot *snapshot.Snapshot
	// Now is the model of the snapshot's tree, and Then that of the base. It is nil where the snapshot has none.
	Now, Then *code.Model
	// Thorough searches every changed file for a lost anchor, however many there are.
	Thorough bool

	renames map[string]string
	touched map[string]bool
	changed func() []*source.File
	edits   func() []edit
	lost    map[string][]string
	digests lazy.Map[string, anchor.Digest]
	former  map[string][]string
	before  map[*anchor.Unit]*anchor.Unit
	frames  map[*anchor.Unit]*outline.Frame
}

// NewFinder returns a finder for a snapshot and the model of its tree.
func NewFinder(snap *snapshot.Snapshot, model *code.Model) *Finder {
	f := &Finder{
		Snapshot: snap, Now: model, renames: snap.Renames(), touched: map[string]bool{},
		former: map[string][]string{}, before: map[*anchor.Unit]*anchor.Unit{}, frames: map[*anchor.Unit]*outline.Frame{},
	}
	if snap.Base != nil {
		f.Then = model.Of(source.NewProject(snap.Base, nil))
	}
	for _, change := range snap.Changes {
		f.touched[change.Path], f.touched[snap.BasePath(change.Path)] = true, true
	}
	f.changed = sync.OnceValue(func() []*source.File {
		var files []*source.File
		for _, change := range snap.Changes {
			if change.Status != snapshot.Deleted && slices.Contains(source.Extensions, path.Ext(change.Path)) {
				if file, err := model.Project.File(change.Path); err == nil {
					files = append(files, file)
				}
			}
		}
		return files
	})
	f.edits, f.lost = sync.OnceValue(f.findEdits), map[string][]string{}
	return f
}

// Touches reports whether the change alters, moves or deletes a file.
func (f *Finder) Touches(path string) bool {
	return f.touched[path] || f.Snapshot.Mode == snapshot.ModeAll
}

// HomeFile returns the entry's file, through a rename in the change, or nil if it is gone.
// The error says why one that is there cannot be read in full.
func (f *Finder) HomeFile(entry ratchet.Entry) (*source.File, error) {
	name := entry.File
	if renamed, ok := f.renames[name]; ok {
		name = renamed
	}
	if !f.Now.Project.Tree().IsFile(name) {
		return nil, nil
	}
	file, err := f.Now.Project.File(name)
	if err != nil {
		return nil, err
	}
	return file, file.SyntaxError()
}

// Home returns the unit that is still where and what the entry says, or nil.
func (f *Finder) Home(entry ratchet.Entry, a anchor.Anchor) *anchor.Unit {
	if file, _ := f.HomeFile(entry); file != nil {
		return a.Named(file)
	}
	return nil
}

// Candidates returns the units in the changed files that the anchor's may have become, the likeliest first.
func (f *Finder) Candidates(entry ratchet.Entry, a anchor.Anchor) []*anchor.Unit {
	const manyFiles = 200
	lost := f.Touches(entry.File) && f.wasHome(entry, a)
	name := a.Function[strings.LastIndexAny(a.Function, ". ")+1:]
	files := f.changed()
	var units []*anchor.Unit
	for _, file := range files {
		// Parsing a whole repository for one lost anchor is left to `ratchet verify`.
		isNear := len(files) <= manyFiles || path.Base(file.Path) == path.Base(entry.File) || name != "" && strings.Contains(file.Text, name)
		if f.Thorough && a.MayBeIn(f.digest(file)) || !f.Thorough && isNear {
			units = append(units, a.Alike(file, lost)...)
		}
	}
	distance := func(unit *anchor.Unit) int {
		same := []bool{unit.Name == a.Function, unit.File.Path == entry.File, path.Base(unit.File.Path) == path.Base(entry.File)}
		return len(slices.DeleteFunc(same, func(is bool) bool { return is }))
	}
	slices.SortStableFunc(units, func(x, y *anchor.Unit) int { return distance(x) - distance(y) })
	return units
}

// digest parses a copy of the file, so that a search of the whole tree keeps no syntax.
func (f *Finder) digest(file *source.File) anchor.Digest {
	return f.digests.Get(file.Path, func() anchor.Digest { return anchor.DigestOf(source.NewFile(file.Path, []byte(file.Text))) })
}

// Kinship is what is known of whether a candidate is the unit that left its place.
type Kinship int

// The degrees of Kinship.
const (
	// Stranger was already there while the anchor's unit was in its place.
	Stranger Kinship = iota
	// Lookalike may be the unit, moved at some earlier time.
	Lookalike
	// Successor appeared as the unit left, or has its name in the file that git says was renamed.
	Successor
)

// Kinship judges a candidate for an anchor that is not at Home.
func (f *Finder) Kinship(entry ratchet.Entry, a anchor.Anchor, unit *anchor.Unit) Kinship {
	switch {
	case f.wasHome(entry, a) && f.Before(unit) == nil:
		return Successor
	case f.wasHome(entry, a):
		return Stranger
	case unit.Name == a.Function && f.Follows(entry, unit.File.Path):
		return Successor
	}
	return Lookalike
}

func (f *Finder) wasHome(entry ratchet.Entry, a anchor.Anchor) bool {
	return f.inBase(entry.File, a) != nil
}

// Before returns the unit as the base has it, or nil for one that is new.
func (f *Finder) Before(unit *anchor.Unit) *anchor.Unit {
	before, known := f.before[unit]
	if !known {
		before = f.inBase(f.Snapshot.BasePath(unit.File.Path), anchor.To(unit))
		f.before[unit] = before
	}
	return before
}

// Read returns the outline of a unit of Now or of Then, which all locks share.
func (f *Finder) Read(model *code.Model, unit *anchor.Unit) *outline.Frame {
	if f.frames[unit] == nil {
		f.frames[unit] = outline.Read(model, unit)
	}
	return f.frames[unit]
}

func (f *Finder) inBase(path string, a anchor.Anchor) *anchor.Unit {
	if f.Then == nil {
		return nil
	}
	file, err := f.Then.Project.File(path)
	if err != nil {
		return nil
	}
	return a.Named(file)
}
