package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// result traces what a call returns.
func (r ref) result() taints {
	if ts, known := r.builtin(); known {
		return ts
	}
	if ts, known := r.carried(); known {
		return ts
	}
	if r.node.Kind == tsgo.KindNewExpression {
		if class := r.ref(calleeOf(r.node), "").resolved(false); class.node != nil && !class.isModule && class.node.Kind != tsgo.KindIdentifier {
			return r.instance(class)
		}
	} else if callee := r.callee(r.node); callee.node != nil {
		return r.substitute(callee.with(r.fields).returned(), callee.node, r.node)
	}
	return r.unknown()
}

// builtin follows the methods of the language whose result no list can describe.
func (r ref) builtin() (ts taints, known bool) {
	receiver, name := methodOf(r.node)
	arguments := argumentsOf(r.node)
	switch {
	case name == "Promise" && len(arguments) == 1 && tsgo.IsFunction(arguments[0]):
		if parameters := arguments[0].Parameters(); len(parameters) > 0 {
			for _, call := range r.callsOfParameter(parameters[0]) {
				ts = r.union(ts, r.argument(call, 0, r.fields))
			}
		}
		return ts, true
	case receiver == nil || r.ref(receiver, "").resolved(true).isModule:
		return nil, false
	case (name == "get" || name == "getAll") && len(arguments) == 1 && r.callee(r.node).node == nil:
		key := anyField
		if text, ok := source.StringValue(arguments[0]); ok {
			key = field(text)
		}
		return r.part(receiver, key.then(r.fields)), true
	case name == "join" && len(arguments) <= 1:
		return r.joined(receiver, arguments), true
	case (name == "replace" || name == "replaceAll") && len(arguments) == 2:
		return r.replaced(receiver, arguments[0], arguments[1], name == "replaceAll"), true
	}
	if regex, subject, ok := r.regexTest(r.node); ok && name != "test" {
		return r.derived(r.part(subject, ""), ".(match)").after(r.excluded(regex.cannotHold).orDoubt()), true
	}
	return nil, false
}

// carried follows the calls that the sets describe.
func (r ref) carried() (ts taints, known bool) {
	if m, ok := r.find(setParsers, r.node); ok {
		return r.parsed(&m), true
	}
	if m, ok := r.find(setKeeps, r.node); ok {
		for _, value := range m.values() {
			ts = r.union(ts, value.below(r.fields.unordered()))
		}
		return ts.after(m.doubt()), true
	}
	if m, ok := r.find(setPicks, r.node); ok {
		for _, value := range m.values() {
			ts = r.union(ts, value.below(anyField.then(r.fields)))
		}
		return r.derived(ts, r.partTaken()), true
	}
	if m, ok := r.find(setFormats, r.node); ok {
		return r.formatted(m.values()), true
	}
	if m, ok := r.find(setConverts, r.node); ok {
		return r.converted(&m, ""), true
	}
	if m, ok := r.find(setExtracts, r.node); ok {
		return r.converted(&m, r.partTaken()), true
	}
	if m, ok := r.find(setCallbacks, r.node); ok {
		return r.mapped(&m), true
	}
	return nil, false
}

// partTaken names what a call takes of its value, so that slice(0, 3) and slice(3) are different data.
func (r ref) partTaken() string {
	_, name := methodOf(r.node)
	for _, argument := range argumentsOf(r.node) {
		if isInert(argument) && !tsgo.IsFunction(argument) {
			name += " " + r.file.TextOf(argument)
		}
	}
	return string(field("(" + name + ")"))
}

func (m *match) doubt() effect {
	if m.entry.weak || m.weak {
		return effect{doubts: allRules}
	}
	return effect{}
}

func (r ref) converted(m *match, part string) (ts taints) {
	var asked fields
	if m.entry.deep {
		asked = deep
	}
	for _, value := range m.values() {
		ts = r.union(ts, value.below(asked))
	}
	return r.derived(ts, part+idOf(r.fields)).after(m.doubt())
}

// mapped traces the result of map, then and their kin: what the callback returns.
func (r ref) mapped(m *match) taints {
	asked := r.fields
	if m.capture("ITEMS").node != nil {
		asked = asked.element()
	}
	callback := m.capture("FUNCTION")
	var ts taints
	if function := callback.function(); function.node != nil {
		ts = r.replaceParameters(function.with(asked).returned(), function.node, func(parameter ref) taints { return m.handed(parameter) })
	} else {
		ts = r.derived(r.union(m.capture("ITEMS").below(anyField), m.capture("VALUE").trace()), "").after(effect{doubts: allRules})
	}
	if len(ts) == 0 {
		return nil
	}
	var e effect // map(Number), map(escape)
	for _, u := range r.sanitizers.candidates(callback.lastNames(true)) {
		if named := (match{entry: u.entry}); u.term.kind == termCall && named.value(u.term.object, callback) {
			e.add(u, named.weak)
		}
	}
	return ts.after(e)
}

// handed traces what a call in the callbacks set passes for a parameter of its function.
func (m *match) handed(parameter ref) taints {
	if total := m.capture("TOTAL"); total.node != nil && indexOf(parameter.node) == 0 {
		return total.below(parameter.fields)
	} else if total.node == nil && indexOf(parameter.node) > 0 {
		return nil
	}
	return parameter.union(m.capture("ITEMS").below(anyField.then(parameter.fields)), m.capture("VALUE").below(parameter.fields))
}

// unknown guesses at a call of code that is not in the project. What is awaited, or is
// asked for its fields, was more likely looked up by the arguments than made of them.
func (r ref) unknown() (ts taints) {
	receiver, name := methodOf(r.node)
	if source.Parent(r.node).Kind == tsgo.KindAwaitExpression {
		return nil
	}
	ts = r.part(receiver, "")
	if r.fields.isText() {
		for _, argument := range argumentsOf(r.node) {
			ts = r.union(ts, r.part(argument, ""))
		}
	}
	return r.derived(ts, ".("+name+")").after(effect{doubts: allRules})
}

// instance traces a field of a new object: what its class stores there.
func (r ref) instance(class ref) taints {
	root := class.node
	if root.Kind == tsgo.KindFunctionExpression {
		root, _ = class.index().placeOfValue(root, false)
	}
	constructor := r.callee(r.node)
	if r.fields == "" || constructor.node == nil {
		return nil
	}
	s := class.ref(root, prototype.then(r.fields)).search()
	s.collect(func(w write) bool { return holds(constructor.node, w.node) })
	return r.substitute(r.union(s.found, s.first()), constructor.node, r.node)
}

// returned is the summary of a function: what r's fields of its result come from, with its parameters left open.
func (r ref) returned() taints {
	return remember(r.analysis, &r.returns, r, func() (ts taints) {
		for _, exit := range returnsOf(r.node) {
			ts = r.union(ts, r.part(returned(exit), r.fields).via(r.unit, exit, "returned", nil))
		}
		return ts
	})
}

// substitute puts a call's arguments in place of the parameters of function.
func (u *unit) substitute(ts taints, function, call *tsgo.Node) taints {
	return u.replaceParameters(ts, function, func(parameter ref) taints { return u.passedFor(parameter, call) })
}

func (a *analysis) replaceParameters(ts taints, function *tsgo.Node, passed func(parameter ref) taints) (replaced taints) {
	for i := range ts {
		if t := &ts[i]; t.isParameter && t.origin.node.Parent == function {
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
	declared := t.origin.typed(t.origin.node.Type(), t.origin.fields, 0)
	return passed.each(func(outer *taint) {
		*outer = outer.through(t)
		declared.apply(outer)
	})
}

// passedFor traces what a call in u passes for a parameter, which may be in another file.
func (u *unit) passedFor(parameter ref, call *tsgo.Node) (ts taints) {
	i := indexOf(parameter.node)
	switch at, isPosition := parameter.fields.position(); {
	case !parameter.node.IsRest():
		ts = u.argument(call, i, parameter.fields)
	case isPosition:
		ts = u.argument(call, i+at, parameter.fields.element())
	default:
		for ; i < len(argumentsOf(call)); i++ {
			ts = u.union(ts, u.argument(call, i, parameter.fields.element()))
		}
	}
	return ts.via(u, call, "passed to", calleeOf(call))
}

func (u *unit) argument(call *tsgo.Node, i int, f fields) taints {
	arguments := argumentsOf(call)
	if spread := slices.IndexFunc(arguments, isSpread); spread >= 0 && spread <= i {
		return u.ref(arguments[spread].Expression(), position(i-spread).then(f)).trace()
	}
	if !isElement(call) && isIndirect(call) && call.Expression().Name().Text() == "apply" {
		return u.ref(arguments[0], position(i).then(f)).trace()
	}
	if i < 0 || i >= len(arguments) {
		return nil
	}
	return u.ref(arguments[i], f).trace()
}

// callsOfParameter lists the calls of a parameter that holds a function.
func (u *unit) callsOfParameter(parameter *tsgo.Node) (calls []*tsgo.Node) {
	for _, mention := range u.index().uses[source.NameOf(parameter)] {
		if call := callOf(mention); call != nil && holds(parameter.Parent, call) && u.file.Declaration(mention) == parameter {
			calls = append(calls, call)
		}
	}
	return calls
}

// callOf returns the call that runs callee, or nil.
func callOf(callee *tsgo.Node) *tsgo.Node {
	call := source.Parent(callee)
	if call.Kind == tsgo.KindPropertyAccessExpression {
		call = call.Parent // f.call(…)
	}
	if isCall(call) && source.Unwrap(calleeOf(call)) == callee {
		return call
	}
	return nil
}
