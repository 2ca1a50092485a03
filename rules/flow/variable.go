package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// variable traces a name or `this` through the writes that can reach it.
func (r ref) variable() taints {
	// `node = node.next` in a loop would ask for ever longer fields.
	const maxRevisits = 2
	if r.revisited[r.node] >= maxRevisits {
		return nil
	}
	r.revisited[r.node]++
	defer func() { r.revisited[r.node]-- }()

	root, at := r.index().place(r.node, false)
	switch {
	case root == nil && isName(r.node, "arguments"):
		return r.fromArguments()
	case root == nil:
		return r.fromSources()
	}
	s := r.ref(root, at.then(r.fields)).search()
	if !s.backFrom(r.node) {
		s.found = r.union(s.found, r.union(r.fromSources(), s.first()).checked(s.checks))
	}
	return s.found
}

func (r ref) fromArguments() (ts taints) {
	function := source.EnclosingFunction(r.node)
	if function == nil {
		return nil
	}
	wanted, isPosition := r.fields.position()
	for i, parameter := range parametersOf(function) {
		if !isPosition || i == wanted {
			ts = r.union(ts, r.part(parameter, r.fields.element()))
		}
	}
	return ts
}

// search collects what the writes to one place put there.
type search struct {
	ref
	writes []write
	found  taints
	// checks hold for all that was written earlier: they come from `if (!ok(x)) x = fallback`.
	checks []check
}

func (r ref) search() *search {
	s := &search{ref: r}
	all := r.index().writes[r.node]
	r.spend(len(all) / 16)
	for _, w := range all {
		if _, overlaps := r.fields.within(w.fields); overlaps {
			s.writes = append(s.writes, w)
		}
	}
	return s
}

// first traces the value that the place was declared with.
func (s *search) first() taints {
	if s.node.Kind == tsgo.KindIdentifier {
		return nil // a global
	}
	return s.trace()
}

// backFrom goes from a use toward the start of the program. It reports whether the first value was surely overwritten.
func (s *search) backFrom(use *tsgo.Node) bool {
	if len(s.writes) == 0 {
		return false
	}
	for at := use; at.Parent != nil; at = at.Parent {
		parent := at.Parent
		before := statementsBefore(at)
		s.spend(1 + len(before)/16)
		for _, statement := range slices.Backward(before) {
			if s.backThrough(statement) {
				return true
			}
			if holds(statement, s.node) && s.node.Kind == tsgo.KindVariableDeclaration {
				return false
			}
		}
		switch {
		case tsgo.IsFunction(parent) && s.node.Parent == parent:
			return false
		case tsgo.IsFunction(parent):
			// A closure may run after any write.
			s.collect(func(w write) bool { return w.node.Pos() >= at.Pos() && !holds(w.node, use) })
		case isLoop(parent) && (s.node.Kind != tsgo.KindVariableDeclaration || !holds(parent, s.node)):
			s.collect(func(w write) bool { return holds(parent, w.node) })
		case parent.Kind == tsgo.KindIfStatement:
			s.collect(func(w write) bool { return at != parent.Expression() && holds(parent.Expression(), w.node) })
		case !parent.CanHaveStatements():
			s.collect(func(w write) bool { return holds(parent, w.node) && w.node.End() <= at.Pos() })
		}
	}
	return false
}

// backThrough collects the writes that last to the end of a statement, and reports whether every way through it overwrites the place or leaves.
func (s *search) backThrough(statement *tsgo.Node) bool {
	inside := func(w write) bool { return holds(statement, w.node) }
	if statement == nil || !slices.ContainsFunc(s.writes, inside) {
		return false
	}
	switch statement.Kind {
	case tsgo.KindBlock:
		for _, inner := range slices.Backward(statement.Statements()) {
			if inner.Kind == tsgo.KindReturnStatement || inner.Kind == tsgo.KindThrowStatement || s.backThrough(inner) {
				return true
			}
		}
		return false
	case tsgo.KindIfStatement:
		return s.backThroughIf(statement.Condition(), statement.Then(), statement.Else())
	case tsgo.KindTryStatement:
		if s.backThrough(statement.FinallyBlock()) {
			return true
		}
		caught := statement.CatchBlock() == nil || s.backThroughBranch(statement.CatchBlock())
		return s.backThroughBranch(statement.TryBlock()) && caught
	default:
		s.collect(inside)
		return slices.ContainsFunc(s.writes, func(w write) bool { return s.overwrites(w, statement) })
	}
}

func (s *search) backThroughIf(condition, then, otherwise *tsgo.Node) bool {
	thenEnds, otherwiseEnds := s.backThroughBranch(then), s.backThroughBranch(otherwise)
	if thenEnds != otherwiseEnds {
		s.checks = slices.Concat(s.checks, s.verdict(condition, otherwiseEnds))
	}
	s.collect(func(w write) bool { return holds(condition, w.node) })
	return thenEnds && otherwiseEnds
}

func (s *search) backThroughBranch(branch *tsgo.Node) bool {
	outer := s.checks
	defer func() { s.checks = outer }()
	return branch != nil && (s.backThrough(branch) || s.exits(branch))
}

func (s *search) overwrites(w write, statement *tsgo.Node) bool {
	_, covers := s.fields.under(w.fields)
	holder := source.Parent(w.node)
	if holder.Kind == tsgo.KindVariableDeclarationList {
		holder = holder.Parent
	}
	return covers && w.kind == replaces && holder == statement
}

func (s *search) collect(wanted func(write) bool) {
	s.spend(len(s.writes) / 16)
	for _, w := range s.writes {
		if !wanted(w) {
			continue
		}
		rest, _ := s.fields.within(w.fields)
		var ts taints
		if w.kind == appends {
			// The earlier text is found by its own write, and serves here as the context.
			left, _ := operands(w.node)
			ts = s.unit.ref(w.node, rest).concatenation(append([]piece{{text: s.unit.ref(left, "").fold()}}, s.pieces(w.value)...))
		} else {
			ts = s.part(w.value, w.from.then(rest))
		}
		if len(ts) > 0 {
			s.found = s.union(s.found, ts.checked(s.checks).via(s.unit, w.node, "stored by", w.node))
		}
	}
}
