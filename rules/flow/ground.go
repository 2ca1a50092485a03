package flow

import (
	"slices"
	"strconv"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// parameter traces a parameter. It is left open, unless it belongs to a callback that is written where it is used.
func (r ref) parameter() taints {
	var ts taints
	if r.node.Name().Kind != tsgo.KindIdentifier {
		ts = r.fromSources() // ({query}: Request): there is no name at whose use the source would be seen
	}
	if call := source.Parent(r.node.Parent); call.Kind == tsgo.KindCallExpression {
		if m, ok := r.find(setCallbacks, call); ok && source.Unwrap(m.capture("FUNCTION").node) == r.node.Parent {
			return r.union(r.union(ts, m.handed(r)), r.asSourceParameter())
		}
	}
	return r.union(ts, taints{{origin: r, isParameter: true, id: idOf(r.fields), live: allRules, sure: allRules, whole: allRules}})
}

// asSourceParameter returns the sources that a parameter is by its place, such as a handler's input.
func (r ref) asSourceParameter() (ts taints) {
	for _, u := range r.sources.others {
		rest, fits := u.parameter.cut(r.fields)
		if !fits || u.rules&r.active == 0 {
			continue
		}
		m, ok := r.matchParameter(u.entry, r.node)
		if !ok {
			continue
		}
		t := r.asSource(u, m.weak, ".@"+strconv.Itoa(r.node.Pos())+idOf(r.fields), "")
		t.isLocal = t.isLocal || u.parameter.Public
		ts = r.union(ts, taints{t}.after(r.declaredSchema(u.parameter.SchemaFrom, m.capture("FUNCTION").node, rest)))
	}
	return ts
}

// frame is a call that a flow is being followed into. With no call, the function's parameters are themselves the sources.
type frame struct {
	function *tsgo.Node
	unit     *unit // of the call
	call     *tsgo.Node
	caller   *frame
	depth    int
	// given are the parameters that get a source.
	given []*tsgo.Node
}

// own keeps what came in by the frame's call. The sources in a callee are for the judging of its own file.
func (f *frame) own(ts taints) taints {
	if f == nil {
		return ts
	}
	return slices.DeleteFunc(slices.Clone(ts), func(t taint) bool { return !t.isParameter })
}

type binding struct {
	parameter ref
	frame     *frame
	wanted    mask
	probing   bool
}

// ground replaces each parameter by the sources that it is given: by the
// frame's call where it has one, or else by every call in the parameter's file.
// What is already safe for the wanted rules is dropped, so a guard in a callee spares the tracing of its callers.
func (a *analysis) ground(ts taints, f *frame, wanted mask) (grounded taints) {
	for i := range ts {
		switch t := &ts[i]; {
		case t.live&wanted == 0:
		case t.isParameter:
			given := remember(a, &a.grounded, binding{t.origin, f, wanted, a.probing}, func() taints { return t.origin.sourcesGiven(f, wanted) })
			grounded = a.union(grounded, t.given(given))
		default:
			grounded = a.union(grounded, ts[i:i+1])
		}
	}
	return grounded
}

func (r ref) sourcesGiven(f *frame, wanted mask) taints {
	const maxRevisits = 2 // a function that recurses on a field of its parameter
	if r.revisited[r.node] >= maxRevisits {
		return nil
	}
	r.revisited[r.node]++
	defer func() { r.revisited[r.node]-- }()

	for at := f; at != nil; at = at.caller {
		switch {
		case at.function != r.node.Parent:
		case at.call == nil:
			return taints{r.asSource(&use{entry: &entry{}, rules: allRules, sure: allRules, whole: allRules}, false, ".@"+strconv.Itoa(indexOf(r.node)), "")}
		default:
			return r.ground(at.unit.passedFor(r, at.call), at.caller, wanted)
		}
	}
	if f != nil {
		return r.ground(f.own(r.passedInFile()), f, wanted)
	}
	return r.union(r.asSourceParameter(), r.ground(r.passedInFile(), f, wanted))
}

// passedInFile traces what the parameter's own file passes for it, directly or by handing its function over.
func (r ref) passedInFile() (ts taints) {
	function := r.node.Parent
	for _, mention := range append(r.mentions(function), function) {
		if call := callOf(mention); call != nil {
			ts = r.union(ts, r.passedFor(r, call))
		}
	}
	for _, h := range r.handovers(function) {
		if m, ok := r.find(setCallbacks, h.call); ok && m.capture("FUNCTION").node == h.argument {
			ts = r.union(ts, m.handed(r))
		} else {
			ts = r.union(ts, r.calledBack(h))
		}
	}
	return ts
}

// calledBack traces what a function of the project passes to the callback that it is given.
func (r ref) calledBack(h handover) (ts taints) {
	if r.probing && r.ref(calleeOf(h.call), "").resolved(true).isModule {
		return nil // reading a route's wrapper for each call in each route would cost more than all the rest
	}
	receiver := r.callee(h.call)
	if receiver.node == nil {
		return nil
	}
	parameters, i := parametersOf(receiver.node), slices.Index(argumentsOf(h.call), h.argument)
	if i < 0 || i >= len(parameters) {
		return nil
	}
	for _, call := range receiver.callsOfParameter(parameters[i]) {
		ts = r.union(ts, receiver.passedFor(r, call))
	}
	return r.substitute(ts, receiver.node, h.call)
}
