package learn

import (
	"cmp"
	"slices"
	"sync"

	"prevent/engine/code"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/engine/source/variant"
	"prevent/ratchet/anchor"
	"prevent/ratchet/outline"
)

// side is one version of a changed file.
type side struct {
	*code.Unit
	// disguised is the side with its locals renamed and its layout and comments changed.
	disguised func() side
}

func newSide(model *code.Model, file *source.File) side {
	return side{model.In(file), sync.OnceValue(func() side {
		disguised := source.NewProject(model.Project.Tree().With(map[string][]byte{file.Path: []byte(variant.Disguise(file))}), nil)
		changed, _ := disguised.File(file.Path) // it is in memory
		return side{Unit: model.Of(disguised).In(changed)}
	})}
}

// filePair is a file that the fix changed.
type filePair struct {
	vuln, fix side
	// guarded holds the places of the guards that already have a lock.
	guarded map[int]bool
}

func (o *Outcome) changedFiles(fix *snapshot.Snapshot, before, after *code.Model) (pairs []*filePair) {
	read := func(model *code.Model, name string) *source.File {
		file, err := model.Project.File(name)
		// What parses of a file in a dialect, such as Flow, is compared all the same.
		if err == nil && file.Root() == nil {
			err = file.SyntaxError()
		}
		if o.note(name, err); err != nil || file.Root() == nil {
			return nil
		}
		return file
	}
	for _, change := range teaching(after, fix) {
		vuln, fixed := read(before, fix.BasePath(change.Path)), read(after, change.Path)
		if vuln != nil && fixed != nil && !fixed.IsMinified() {
			pairs = append(pairs, &filePair{newSide(before, vuln), newSide(after, fixed), map[int]bool{}})
		}
	}
	return pairs
}

// teaching returns the changes to code that both sides have and that runs in production.
func teaching(model *code.Model, fix *snapshot.Snapshot) []snapshot.Change {
	return slices.DeleteFunc(slices.Clone(fix.Changes), func(change snapshot.Change) bool {
		return change.Status != snapshot.Modified && change.Status != snapshot.Renamed || !source.HasCodeName(change.Path) || outline.IsNoise(model, change.Path)
	})
}

// changes pairs the file's units across the fix, and returns those that differ.
func (p *filePair) changes() []*change {
	var changes []*change
	olds := slices.Clone(anchor.UnitsOf(p.vuln.File).All)
	news := slices.Clone(anchor.UnitsOf(p.fix.File).All)
	topChanged := shapeOf(olds[0]) != shapeOf(news[0])
	for _, same := range []func(old, fixed *anchor.Unit) bool{
		func(old, fixed *anchor.Unit) bool { return old.Name == fixed.Name && shapeOf(old) == shapeOf(fixed) },
		func(old, fixed *anchor.Unit) bool { return old.Name == fixed.Name },
		func(old, fixed *anchor.Unit) bool {
			return slices.Contains(anchor.To(old).Alike(p.fix.File, true), fixed)
		},
	} {
		news = slices.DeleteFunc(news, func(fixed *anchor.Unit) bool {
			i := slices.IndexFunc(olds, func(old *anchor.Unit) bool { return same(old, fixed) })
			if i < 0 {
				return false
			}
			vuln, fix := outline.Read(p.vuln.Model, olds[i]), outline.Read(p.fix.Model, fixed)
			if outline.Differ(vuln, fix) || topChanged && leansOnTopLevel(olds[i], fixed) {
				changes = append(changes, &change{file: p, vuln: vuln, fix: fix, anchor: anchor.To(fixed, olds[i])})
			}
			olds = slices.Delete(olds, i, i+1)
			return true
		})
	}
	slices.SortStableFunc(changes, func(a, b *change) int {
		// The top level comes last, so that a route claims its middleware first.
		return cmp.Or(a.fix.Node.End()-b.fix.Node.End(), len(b.fix.Name)-len(a.fix.Name))
	})
	return changes
}

// leansOnTopLevel recognises the units that a fix may protect without changing their shape:
// a route by middleware, a template by its script, and any other by the use of another variable.
func leansOnTopLevel(old, fixed *anchor.Unit) bool {
	return fixed.IsRoute() || fixed.File.IsComponent() && fixed.Name == "template" || old.File.TextOf(old.Node) != fixed.File.TextOf(fixed.Node)
}

func shapeOf(unit *anchor.Unit) string { return outline.Shape(unit.File, unit.Node) }
