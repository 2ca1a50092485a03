package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// called leads from a function to its result.
const called code.Fields = ".()"

// result traces what a call returns.
func (r ref) result() taints {
	if ts, known := r.builtin(); known {
		return ts
	}
	if ts, known := r.carried(); known {
		return ts
	}
	if r.Node.Kind == tsgo.KindNewExpression {
		if class := r.ref(code.CalleeOf(r.Node), "").resolved(false); class.Node != nil && !class.IsModule && class.Node.Kind != tsgo.KindIdentifier {
			return r.instance(class)
		}
	} else if callee := r.callee(r.Node); callee.Node != nil {
		return r.substitute(r.returnedBy(callee), callee.Node, r.Node)
	}
	if given := r.ref(code.CalleeOf(r.Node), "").resolved(true); given.Node != nil && given.Node.Kind == tsgo.KindParameter && given.Fields == "" && r.opaque.Entry == nil {
		return r.union(r.unknown(), given.below(called.Then(r.Fields)))
	}
	return r.unknown()
}

// builtin follows the methods of the language whose result no list can describe.
func (r ref) builtin() (ts taints, known bool) {
	receiver, name := code.MethodOf(r.Node)
	arguments := code.ArgumentsOf(r.Node)
	switch {
	case name == "Promise" && len(arguments) == 1 && tsgo.IsFunction(arguments[0]):
		if parameters := arguments[0].Parameters(); len(parameters) > 0 {
			for _, call := range r.CallsOf(parameters[0]) {
				ts = r.union(ts, r.argument(call, 0, r.Fields))
			}
		}
		return ts, true
	case receiver == nil || r.ref(receiver, "").resolved(true).IsModule:
		return nil, false
	case (name == "get" || name == "getAll") && len(arguments) == 1 && r.callee(r.Node).Node == nil:
		key := code.AnyField
		if text, ok := source.StringValue(arguments[0]); ok {
			key = code.Field(text)
		}
		return r.part(receiver, key.Then(r.Fields)), true
	case name == "join" && len(arguments) <= 1:
		return r.joined(receiver, arguments), true
	case (name == "replace" || name == "replaceAll") && len(arguments) == 2:
		return r.replaced(receiver, arguments[0], arguments[1], name == "replaceAll"), true
	}
	if regex, subject, ok := r.regexTest(r.Node); ok && name != "test" {
		return r.derived(r.part(subject, ""), ".(match)").after(r.blaming(unknownCall, r.excluded(regex.cannotHold).orDoubt())), true
	}
	return nil, false
}

// carried follows the calls that the sets describe.
func (r ref) carried() (ts taints, known bool) {
	if m, ok := r.Find(code.SetParsers, r.Node); ok {
		return r.parsed(&m), true
	}
	if m, ok := r.Find(code.SetKeeps, r.Node); ok {
		for _, value := range r.matched(&m) {
			ts = r.union(ts, value.below(r.Fields.Unordered()))
		}
		return ts.after(r.doubtOf(&m)), true
	}
	if m, ok := r.Find(code.SetPicks, r.Node); ok {
		for _, value := range r.matched(&m) {
			ts = r.union(ts, value.below(code.AnyField.Then(r.Fields)))
		}
		return r.derived(ts, r.partTaken()), true
	}
	if m, ok := r.Find(code.SetFormats, r.Node); ok {
		return r.formatted(r.matched(&m)), true
	}
	if m, ok := r.Find(code.SetConverts, r.Node); ok {
		return r.converted(&m, ""), true
	}
	if m, ok := r.Find(code.SetExtracts, r.Node); ok {
		return r.converted(&m, r.partTaken()), true
	}
	if m, ok := r.Find(code.SetCallbacks, r.Node); ok {
		return r.mapped(&m), true
	}
	return nil, false
}

// partTaken names what a call takes of its value, so that slice(0, 3) and slice(3) are different data.
func (r ref) partTaken() string {
	_, name := code.MethodOf(r.Node)
	for _, argument := range code.ArgumentsOf(r.Node) {
		if isInert(argument) && !tsgo.IsFunction(argument) {
			name += " " + r.File.TextOf(argument)
		}
	}
	return string(code.Field("(" + name + ")"))
}

func (r ref) doubtOf(m *code.Match) effect {
	if m.Entry.Weak || m.Weak {
		return r.doubting(unknownCall)
	}
	return effect{}
}

func (r ref) converted(m *code.Match, part string) (ts taints) {
	var asked code.Fields
	if m.Entry.Deep {
		asked = code.Deep
	}
	for _, value := range r.matched(m) {
		ts = r.union(ts, value.below(asked))
	}
	if m.Entry.Before != "" {
		ts = ts.each(func(t *taint) { t.putAfter(&splice{r.With(""), m.Entry.Before}) })
	}
	return r.derived(ts, part+code.IDOf(r.Fields)).after(r.doubtOf(m))
}

// mapped traces the result of map, then and their kin: what the callback returns.
func (r ref) mapped(m *code.Match) taints {
	asked := r.Fields
	if m.Capture("ITEMS").Node != nil {
		asked = asked.Element()
	}
	callback := r.captured(m, "FUNCTION")
	var ts taints
	if function := r.of(callback.Function()); function.Node != nil {
		ts = r.replaceParameters(function.with(asked).returned(), function.Node, handedBy(m))
	} else {
		ts = r.derived(r.union(r.captured(m, "ITEMS").below(code.AnyField), r.captured(m, "VALUE").trace()), "").after(r.doubting(unknownCall))
	}
	if len(ts) == 0 {
		return nil
	}
	var e effect // map(Number), map(escape)
	for _, u := range r.sanitizers.Candidates(callback.LastNames(true)) {
		if named := (code.Match{Entry: u.Entry}); u.Term.Kind == code.TermCall && named.Value(u.Term.Object, callback.Ref) {
			e.add(u, named.Weak)
		}
	}
	return ts.after(r.blaming(unknownCall, e))
}

// handedBy traces what a call in the callbacks set passes for a parameter of its function.
func handedBy(m *code.Match) func(parameter ref) taints {
	return func(r ref) taints {
		if total := r.captured(m, "TOTAL"); total.Node != nil && code.IndexOf(r.Node) == 0 {
			return total.below(r.Fields)
		} else if total.Node == nil && code.IndexOf(r.Node) > 0 {
			return nil
		}
		return r.union(r.captured(m, "ITEMS").below(code.AnyField.Then(r.Fields)), r.captured(m, "VALUE").below(r.Fields))
	}
}

// unknown guesses at a call of code that is not in the project. What is awaited, or is
// asked for its fields, was more likely looked up by the arguments than made of them.
func (r ref) unknown() (ts taints) {
	receiver, name := code.MethodOf(r.Node)
	if user := source.Parent(r.Node); user.Kind == tsgo.KindAwaitExpression || user.Kind == tsgo.KindPropertyAccessExpression && user.Name().Text() == "then" {
		return r.unseen()
	}
	ts = r.part(receiver, "")
	if r.Fields.IsText() {
		for _, argument := range code.ArgumentsOf(r.Node) {
			ts = r.union(ts, r.part(argument, ""))
		}
	}
	if len(ts) == 0 && (!r.Fields.IsText() || r.IsIn(code.SetLoaders, r.Node)) || len(ts) > 0 && r.IsIn(code.SetLookups, r.Node) {
		return r.unseen()
	}
	return r.derived(ts, ".("+name+")").after(r.doubting(unknownCall))
}

// instance traces a field of a new object: what its class stores there.
func (r ref) instance(class ref) taints {
	root := class.Node
	if root.Kind == tsgo.KindFunctionExpression {
		root, _ = class.Index().PlaceOfValue(root, false)
	}
	constructor := r.callee(r.Node)
	if r.Fields == "" || constructor.Node == nil {
		return nil
	}
	s := class.ref(root, code.Prototype.Then(r.Fields)).search()
	s.collect(func(w code.Write) bool { return constructor.Node.Holds(w.Node) })
	return r.substitute(r.union(s.found, s.first()), constructor.Node, r.Node)
}

// returned is the summary of a function: what r's fields of its result come from, with its parameters left open.
func (r ref) returned() taints {
	return code.Remember(r.Model, &r.returns, r, func() (ts taints) {
		r.returning++
		defer func() { r.returning-- }()
		if r.returning > maxReturnDepth {
			code.GiveUp("a value is returned through more than the limit of %d calls", maxReturnDepth)
		}
		for _, exit := range code.ReturnsOf(r.Node) {
			ts = r.union(ts, r.part(code.Returned(exit), r.Fields).via(r, exit, "returned", nil))
		}
		return ts
	})
}

// substitute puts a call's arguments in place of the parameters of function.
func (r ref) substitute(ts taints, function, call *tsgo.Node) taints {
	return r.replaceParameters(ts, function, func(parameter ref) taints { return r.passedFor(parameter, call) })
}

func (a *analysis) replaceParameters(ts taints, function *tsgo.Node, passed func(parameter ref) taints) (replaced taints) {
	for i := range ts {
		if t := &ts[i]; t.isParameter && t.origin.Node.Parent == function {
			replaced = a.union(replaced, t.given(passed(t.origin)))
		} else {
			replaced = a.union(replaced, ts[i:i+1])
		}
	}
	return replaced
}

// given continues what was passed for t's parameter along t's way.
func (t *taint) given(passed taints) taints {
	if len(passed) == 0 {
		return nil
	}
	declared := t.origin.blaming(unknownSchema, t.origin.typed(t.origin.Node.Type(), t.origin.Fields, 0))
	return passed.each(func(outer *taint) {
		*outer = outer.through(t)
		declared.apply(outer)
	})
}

// passedFor traces what a call in r's file passes for a parameter, which may be in another file.
func (r ref) passedFor(parameter ref, call *tsgo.Node) (ts taints) {
	i := code.IndexOf(parameter.Node)
	switch at, isPosition := parameter.Fields.Position(); {
	case !parameter.Node.IsRest():
		ts = r.argument(call, i, parameter.Fields)
	case isPosition:
		ts = r.argument(call, i+at, parameter.Fields.Element())
	default:
		for ; i < len(code.ArgumentsOf(call)); i++ {
			ts = r.union(ts, r.argument(call, i, parameter.Fields.Element()))
		}
	}
	return ts.via(r, call, "passed to", code.CalleeOf(call))
}

func (r ref) argument(call *tsgo.Node, i int, f code.Fields) taints {
	arguments := code.ArgumentsOf(call)
	if spread := slices.IndexFunc(arguments, code.IsSpread); spread >= 0 && spread <= i {
		return r.part(arguments[spread].Expression(), code.Position(i-spread).Then(f))
	}
	if code.IsApplied(call) {
		return r.part(arguments[0], code.Position(i).Then(f))
	}
	if i < 0 || i >= len(arguments) {
		return nil
	}
	return r.part(arguments[i], f)
}
