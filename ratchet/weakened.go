package ratchet

import (
	"maps"
	"path"
	"strings"

	"prevent/engine/source"
	"prevent/ratchet/anchor"
	"prevent/ratchet/outline"
)

// Loss is what a change took out of the functions of one file, which a lock in another file may have relied on.
type Loss struct {
	// Terms are what was tested, called or given there, and is no longer.
	Terms outline.Terms
	// Names are the words of which a file that uses those functions must have one.
	Names []string
}

// Losses compares the changed files with the base. Most changes have none.
func (f *Finder) Losses() []Loss { return f.losses() }

func (f *Finder) findLosses() []Loss {
	if f.Base == nil {
		return nil
	}
	const maxSize = 200_000 // a larger file is built, not written
	var losses []Loss
	for _, file := range f.changed() {
		if len(file.Text) > maxSize || outline.IsNoise(file.Path) {
			continue
		}
		if before, err := f.Base.File(f.Snapshot.BasePath(file.Path)); err == nil && before.Text != file.Text {
			if loss := lossOf(before, file); len(loss.Terms) > 0 {
				losses = append(losses, loss)
			}
		}
	}
	return losses
}

func lossOf(before, after *source.File) Loss {
	now := map[string]*anchor.Unit{}
	for _, unit := range anchor.UnitsOf(after).All {
		now[unit.Name] = unit
	}
	// A default export is known by its file's name alone.
	loss := Loss{Terms: outline.Terms{}, Names: []string{"/" + strings.TrimSuffix(path.Base(after.Path), path.Ext(after.Path))}}
	for _, old := range anchor.UnitsOf(before).All {
		unit := now[old.Name]
		if unit == nil || before.TextOf(old.Node) == after.TextOf(unit.Node) {
			continue // the callers of a function that is gone have changed too
		}
		lost, kept := outline.Offers(old), outline.Offers(unit)
		maps.DeleteFunc(lost, func(offer string, _ outline.Terms) bool { return kept[offer] != nil })
		for _, terms := range lost {
			maps.Copy(loss.Terms, terms)
		}
		if len(lost) > 0 && old.Name != "" {
			name := old.Name[strings.LastIndexByte(old.Name, '.')+1:]
			loss.Terms[name+"()"], loss.Names = true, append(loss.Names, name)
		}
	}
	return loss
}
