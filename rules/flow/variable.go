package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// variable traces a name or `this` through the writes that can reach it.
func (r ref) variable() taints {
	// `node = node.next` in a loop would ask for ever longer fields.
	const maxRevisits = 2
	if r.revisited[r.Node] >= maxRevisits {
		return nil
	}
	r.revisited[r.Node]++
	defer func() { r.revisited[r.Node]-- }()

	if supplied := r.Supplied(); r.Node.Kind == tsgo.KindThisKeyword && supplied != nil {
		var found taints
		for _, value := range supplied {
			found = r.union(found, r.of(value).trace())
		}
		return found
	}
	root, at := r.Index().Place(r.Node, false)
	switch {
	case root == nil && code.IsName(r.Node, "arguments"):
		return r.fromArguments()
	case root == nil && r.File.IsComponent() && r.Node.Kind == tsgo.KindIdentifier:
		return r.union(r.fromSources(), r.unseen()) // what the template gets from its component
	case root == nil:
		return r.fromSources()
	}
	s := r.ref(root, at.Then(r.Fields)).search()
	if !s.backFrom(r.Node) {
		first := r.fromSources()
		if r.opaque.Entry == nil || len(first) == 0 && !r.isKnownSource() {
			first = r.union(first, s.first())
		}
		s.found = r.union(s.found, first.checked(s.checks))
	}
	if r.Node.Kind == tsgo.KindThisKeyword && len(s.found)+len(s.writes) == 0 && r.opaque.Entry != nil && r.Resolved(true).Fields != "" {
		return r.unseen() // a field that a framework or a subclass sets
	}
	return s.found
}

func (r ref) fromArguments() (ts taints) {
	function := source.EnclosingFunction(r.Node)
	if function == nil {
		return nil
	}
	wanted, isPosition := r.Fields.Position()
	for i, parameter := range code.ParametersOf(function) {
		if !isPosition || i == wanted {
			ts = r.union(ts, r.part(parameter, r.Fields.Element()))
		}
	}
	return ts
}

// search collects what the writes to one place put there.
type search struct {
	ref
	writes []code.Write
	found  taints
	// checks hold for all that was written earlier: they come from `if (!ok(x)) x = fallback`.
	checks []check
}

func (r ref) search() *search {
	// A template reads a box as its value, so the two are one place.
	isBox := r.Node.Kind == tsgo.KindVariableDeclaration && r.Node.Initializer() != nil && code.IsCall(r.Node.Initializer()) && r.IsIn(code.SetBoxes, r.Node.Initializer())
	unboxed := func(f code.Fields) code.Fields {
		if rest, isValue := f.Under(".value"); isBox && isValue {
			return rest
		}
		return f
	}
	r.Fields = unboxed(r.Fields)
	s := &search{ref: r}
	all := r.Index().Writes[r.Node]
	r.Spend(len(all) / 16)
	for _, w := range all {
		w.Fields = unboxed(w.Fields)
		// Writing to `location` leaves the page, and stores nothing.
		if _, overlaps := r.Fields.Within(w.Fields); overlaps && (r.Node.Kind != tsgo.KindIdentifier || r.sinks.Candidates(r.KeysOf(w.Node)) == nil) {
			s.writes = append(s.writes, w)
		}
	}
	return s
}

// first traces the value that the place was declared with.
func (s *search) first() taints {
	if s.Node.Kind == tsgo.KindIdentifier {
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
		before := code.StatementsBefore(at)
		s.Spend(1 + len(before)/16)
		for _, statement := range slices.Backward(before) {
			if s.backThrough(statement) {
				return true
			}
			if statement.Holds(s.Node) && s.Node.Kind == tsgo.KindVariableDeclaration {
				return false
			}
		}
		switch {
		case tsgo.IsFunction(parent) && s.Node.Parent == parent:
			return false
		case tsgo.IsFunction(parent):
			// A closure may run after any write.
			s.collect(func(w code.Write) bool { return w.Node.Pos() >= at.Pos() && !w.Node.Holds(use) })
		case code.IsLoop(parent) && (s.Node.Kind != tsgo.KindVariableDeclaration || !parent.Holds(s.Node)):
			s.collect(func(w code.Write) bool { return parent.Holds(w.Node) })
		case parent.Kind == tsgo.KindIfStatement:
			s.collect(func(w code.Write) bool { return at != parent.Expression() && parent.Expression().Holds(w.Node) })
		case !parent.CanHaveStatements():
			s.collect(func(w code.Write) bool { return parent.Holds(w.Node) && w.Node.End() <= at.Pos() })
		}
	}
	return false
}

// backThrough collects the writes that last to the end of a statement, and reports whether every way through it overwrites the place or leaves.
func (s *search) backThrough(statement *tsgo.Node) bool {
	inside := func(w code.Write) bool { return statement.Holds(w.Node) }
	if statement == nil || !slices.ContainsFunc(s.writes, inside) {
		return false
	}
	switch statement.Kind {
	case tsgo.KindBlock:
		for _, inner := range slices.Backward(statement.Statements()) {
			if s.LeavesFunction(inner) || s.backThrough(inner) {
				return true
			}
			if !s.rough {
				s.checks = slices.Concat(s.checks, s.proved(s.After(inner))) // a branch checks what it has just written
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
		return slices.ContainsFunc(s.writes, func(w code.Write) bool { return s.overwrites(w, statement) })
	}
}

func (s *search) backThroughIf(condition, then, otherwise *tsgo.Node) bool {
	thenEnds, otherwiseEnds := s.backThroughBranch(then), s.backThroughBranch(otherwise)
	if thenEnds != otherwiseEnds {
		s.checks = slices.Concat(s.checks, s.verdict(condition, otherwiseEnds))
	}
	s.collect(func(w code.Write) bool { return condition.Holds(w.Node) })
	return thenEnds && otherwiseEnds
}

func (s *search) backThroughBranch(branch *tsgo.Node) bool {
	outer := s.checks
	defer func() { s.checks = outer }()
	return branch != nil && (s.backThrough(branch) || s.Leaves(branch))
}

func (s *search) overwrites(w code.Write, statement *tsgo.Node) bool {
	_, covers := s.Fields.Under(w.Fields)
	holder := source.Parent(w.Node)
	if holder.Kind == tsgo.KindVariableDeclarationList {
		holder = holder.Parent
	}
	return covers && w.Kind == code.Replaces && holder == statement
}

func (s *search) collect(wanted func(code.Write) bool) {
	s.Spend(len(s.writes) / 16)
	for _, w := range s.writes {
		if !wanted(w) {
			continue
		}
		rest, _ := s.Fields.Within(w.Fields)
		var ts taints
		switch w.Kind {
		case code.Lends:
			if callee := s.callee(w.Node); callee.Node != nil {
				ts = s.substitute(callee.storedIn(slices.Index(code.ArgumentsOf(w.Node), w.Value), rest), callee.Node, w.Node)
			}
		case code.Appends:
			// The earlier text is found by its own write, and serves here as the context.
			if left := w.Node.Left(); len(s.part(w.Value, rest)) > 0 {
				ts = s.ref.ref(w.Node, rest).concatenation(append([]code.Piece{{Text: s.ref.ref(left, "").Fold()}}, s.Pieces(w.Value)...))
			}
		default:
			ts = s.part(w.Value, w.From.Then(rest))
		}
		if len(ts) > 0 {
			s.found = s.union(s.found, ts.checked(s.checks).via(s.ref, w.Node, "stored by", w.Node))
		}
	}
}

// state traces the `value` of `const [value, setValue] = useState(first)`.
func (r ref) state() (ts taints, isState bool) {
	pattern := r.Node.Parent
	if pattern.Kind != tsgo.KindArrayBindingPattern || pattern.Elements()[0] != r.Node || pattern.Parent.Kind != tsgo.KindVariableDeclaration {
		return nil, false
	}
	maker := code.Bare(pattern.Parent.Initializer())
	if maker == nil || !r.IsIn(code.SetStates, maker) {
		return nil, false
	}
	asked, _ := r.Fields.Under(called) // a signal is read by calling it
	given := func(call *tsgo.Node) taints {
		return r.union(r.argument(call, 0, asked), r.returnedByArgument(call, asked)).via(r, call, "stored by", call)
	}
	if ts = given(maker); len(pattern.Elements()) < 2 {
		return ts, true
	}
	for _, use := range r.Uses(pattern.Elements()[1]) {
		if call := code.CallOf(use); call != nil {
			ts = r.union(ts, given(call))
		} else if m, ok := r.Find(code.SetCallbacks, source.Parent(use)); ok && m.Capture("VALUE").Node != nil && m.Capture("FUNCTION").Node == use {
			ts = r.union(ts, r.captured(&m, "VALUE").below(asked)) // `load().then(setValue)`
		} else if source.Parent(use).Kind != tsgo.KindArrayLiteralExpression { // a hook's list of dependencies calls nothing
			ts = r.union(ts, r.unseen())
		}
	}
	return ts, true
}

func (r ref) returnedByArgument(call *tsgo.Node, f code.Fields) taints {
	if arguments := code.ArgumentsOf(call); len(arguments) > 0 && tsgo.IsFunction(arguments[0]) {
		return r.ref(arguments[0], f).returned()
	}
	return nil
}
