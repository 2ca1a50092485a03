package flow

import (
	"slices"
	"strconv"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// parameter traces a parameter. It is left open, unless it belongs to a callback that is written where it is used.
func (r ref) parameter() taints {
	var ts taints
	if r.Node.Name().Kind != tsgo.KindIdentifier {
		ts = r.fromSources() // ({query}: Request): there is no name at whose use the source would be seen
	}
	if call := source.Parent(r.Node.Parent); call.Kind == tsgo.KindCallExpression {
		if m, ok := r.Find(code.SetCallbacks, call); ok && source.Unwrap(m.Capture("FUNCTION").Node) == r.Node.Parent {
			return r.union(r.union(ts, handedBy(&m)(r)), r.asSourceParameter())
		}
	}
	return r.union(r.union(ts, r.leftByMiddleware()), taints{{origin: r, isParameter: true, id: code.IDOf(r.Fields), live: code.AllRules, sure: code.AllRules, whole: code.AllRules}})
}

// asSourceParameter returns the sources that a parameter is by its place, such as a handler's input.
func (r ref) asSourceParameter() (ts taints) {
	for _, u := range r.sources.Others {
		rest, fits := r.Below(u.Entry)
		if !fits || u.Rules&r.active == 0 || u.Parameter.Public && r.probing || !wants(u, rest) {
			continue
		}
		m, ok := r.MatchParameter(u.Entry, r.Node)
		if !ok {
			continue
		}
		t := r.asSource(u, m.Weak, ".@"+strconv.Itoa(r.Node.Pos())+code.IDOf(r.Fields), "")
		t.isLocal = t.isLocal || u.Parameter.Public
		checked := taints{t}.after(r.declaredSchema(u.Parameter.SchemaFrom, m.Capture("FUNCTION").Node, rest)).after(r.piped())
		if u.Parameter.Input != nil {
			checked = r.validatedInput(checked, rest)
		} else if u.Parameter.Decorated != nil {
			checked = r.sentBy(r.RouteOf(r.Node.Parent), checked)
		}
		ts = r.union(ts, checked)
	}
	return ts
}

// frame is a call that a flow is being followed into.
type frame struct {
	function *tsgo.Node
	unit     ref // of the call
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
	wanted    code.Mask
	probing   bool
}

// ground replaces each parameter by the sources that it is given: by the
// frame's call where it has one, or else by every call in the parameter's file.
// What is already safe for the wanted rules is dropped, so a guard in a callee spares the tracing of its callers.
func (a *analysis) ground(ts taints, f *frame, wanted code.Mask) (grounded taints) {
	for i := range ts {
		switch t := &ts[i]; {
		case t.live&wanted == 0:
		case t.isParameter:
			given := code.Remember(a.Model, &a.grounded, binding{t.origin, f, wanted, a.probing}, func() taints { return t.origin.sourcesGiven(f, wanted) })
			grounded = a.merge(grounded, t.given(given))
		default:
			grounded = a.merge(grounded, ts[i:i+1])
		}
	}
	return grounded
}

func (r ref) sourcesGiven(f *frame, wanted code.Mask) taints {
	const maxRevisits = 2 // a function that recurses on a field of its parameter
	if r.revisited[r.Node] >= maxRevisits {
		return nil
	}
	r.revisited[r.Node]++
	defer func() { r.revisited[r.Node]-- }()

	for at := f; at != nil; at = at.caller {
		if at.function == r.Node.Parent {
			return r.ground(at.unit.handedFor(r, at.call), at.caller, wanted)
		}
	}
	if f != nil {
		return r.ground(f.own(r.passedInFile()), f, wanted)
	}
	ts := r.union(r.asSourceParameter(), r.ground(r.passedInFile(), f, wanted))
	if r.opaque.Entry != nil && !r.isKnownSource() {
		return r.merge(ts, r.passedAnywhere(wanted))
	}
	return ts
}

// handedFor is passedFor on the way to a sink, which notes the call.
func (r ref) handedFor(parameter ref, call *tsgo.Node) taints {
	ts := r.passedFor(parameter, call)
	if r.rough {
		return ts
	}
	at := r.Unit.Ref(call, "")
	return ts.each(func(t *taint) { t.handed = &at })
}

// passedInFile traces what the parameter's own file passes for it, directly or by handing its function over.
func (r ref) passedInFile() (ts taints) {
	function := r.Node.Parent
	for _, mention := range append(r.MentionsOf(function), function) {
		if call := code.CallOf(mention); call != nil {
			ts = r.merge(ts, r.handedFor(r, call))
		}
	}
	for _, h := range r.Handovers(function) {
		if m, ok := r.Find(code.SetCallbacks, h.Call); ok && m.Capture("FUNCTION").Node == h.Argument {
			ts = r.union(ts, handedBy(&m)(r))
		} else {
			ts = r.union(ts, r.calledBack(h))
		}
	}
	return ts
}

// calledBack traces what a function of the project passes to the callback that it is given.
func (r ref) calledBack(h code.Handover) (ts taints) {
	if r.probing && r.ref(code.CalleeOf(h.Call), "").resolved(true).IsModule {
		return nil // reading a route's wrapper for each call in each route would cost more than all the rest
	}
	receiver := r.callee(h.Call)
	if receiver.Node == nil {
		return nil
	}
	parameters, i := code.ParametersOf(receiver.Node), slices.Index(code.ArgumentsOf(h.Call), h.Argument)
	if i < 0 || i >= len(parameters) {
		return nil
	}
	for _, call := range receiver.CallsOf(parameters[i]) {
		if route, inner := r.RouteOf(r.Node.Parent), source.EnclosingFunction(call); route != nil && inner != receiver.Node && source.EnclosingFunction(inner) == receiver.Node {
			route.Adopt(receiver.Unit.Ref(inner, "")) // the framework calls what a wrapper returns
		}
		ts = r.union(ts, receiver.passedFor(r, call))
	}
	return r.substitute(ts, receiver.Node, h.Call)
}
