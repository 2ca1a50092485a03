package pattern

import (
	"cmp"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/plumbing/literal"
	"prevent/engine/source"
)

// Found is what one pattern gave in a file. With Err, the pattern is broken or was given up, and Matches may lack some.
type Found struct {
	Matches []*Match
	Err     error
}

// Find runs the patterns that are not nil on a file, those of code in one walk, and returns a result for each.
func Find(unit *code.Unit, patterns []*Pattern) []Found {
	var (
		file     = unit.File
		text     = literal.NewText(file.Text)
		found    = make([]Found, len(patterns))
		searches = make([]*search, len(patterns))
		x        = &index{unit: unit, byKey: map[key][]int{}}
	)
	defer text.Release()
	text.Record(file.ImpliedWords())
	for i, p := range patterns {
		if p == nil || !p.text && !p.root.possible(text) {
			continue
		}
		s := &search{unit: unit, file: file, text: text, steps: maxSteps}
		searches[i] = s
		if p.text {
			s.find(p.root, func(at Value) bool {
				found[i].Matches = append(found[i].Matches, s.result(at))
				return true
			})
			continue
		}
		var keys []place
		keys, s.err = keysOf(p.root, text)
		x.add(i, keys)
	}
	if len(x.byKey) > 0 {
		type attempt struct {
			pattern int
			kind    tsgo.Kind
		}
		statement, atKind := file.Root(), map[attempt]clause{}
		source.Walk(file.Root(), func(node *tsgo.Node) bool {
			if node.Parent == file.Root() || node.Parent != nil && tsgo.IsClass(node.Parent) {
				statement = node
			}
			for _, i := range x.candidates(node) {
				at := attempt{i, family(node.Kind)}
				rule, known := atKind[at]
				if !known {
					rule = narrowed(patterns[i].root, text, at.kind)
					atKind[at] = rule
				}
				if rule == nil {
					continue
				}
				searches[i].enter(statement)
				if match := searches[i].first(rule, Value{Node: node}); match != nil {
					found[i].Matches = append(found[i].Matches, match)
				}
			}
			return true
		})
	}
	for i, s := range searches {
		if s != nil {
			found[i].Err = cmp.Or(s.err, s.skipped)
		}
	}
	return found
}
