package flow

import (
	"fmt"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// maxCallDepth bounds the calls that a flow is followed into.
const maxCallDepth = 24

// hit is a flow from a source into a sink, for the rules in taint.live.
type hit struct {
	taint
	sink  match
	value ref
	site  ref
}

// inspection finds the hits that start in, or pass through, one file.
type inspection struct {
	hits []hit
	// entered tells, of each call that was followed, whether it led to a hit.
	entered map[entrance]bool
	// repeats counts how often the exact pass followed each call without asking what it is handed.
	repeats map[*tsgo.Node]int
	// promising are the sinks and calls on the way to a hit. The rough pass finds them, and the exact one looks at no others.
	promising map[*tsgo.Node]bool
}

// search runs start roughly, and again with the guards if that finds anything.
func (a *analysis) search(start func(*analysis, *inspection)) []hit {
	in := &inspection{entered: map[entrance]bool{}, promising: map[*tsgo.Node]bool{}}
	a.rough = true
	if start(a, in); len(in.hits) == 0 {
		return nil
	}
	in.hits, in.entered, in.repeats = nil, map[entrance]bool{}, map[*tsgo.Node]int{}
	a.sharpen()
	start(a, in)
	return in.hits
}

// entrance is a call and the data that goes into it.
type entrance struct {
	call *tsgo.Node
	data string
}

// inspect judges the sinks under root, and follows the sources that calls there hand to other functions.
func (in *inspection) inspect(u *unit, root *tsgo.Node, f *frame) {
	var sites, seeds []*tsgo.Node
	source.Walk(root, func(node *tsgo.Node) bool {
		// Props are followed into a component, and not on through its children.
		if isSite(node) && (f == nil || !isElement(node)) && (u.rough || in.promising[node]) {
			sites = append(sites, node)
		}
		if f == nil && u.rough && u.isSource(node) {
			seeds = append(seeds, node)
		}
		return node.Kind != tsgo.KindImportDeclaration && !tsgo.IsType(node)
	})
	if f != nil {
		seeds = f.given
		u.spend(len(sites))
	}
	mayCarry := func(*tsgo.Node) bool { return !u.rough }
	if u.rough && len(seeds) > 0 {
		mayCarry = spread(root, seeds).within
	}
	for _, site := range sites {
		carries := mayCarry(site)
		if !isElement(site) && (f == nil || carries) {
			in.judge(u, site, u.keysOf(site), f, false)
		}
		if carries && isCall(site) && slices.ContainsFunc(argumentsOf(site), mayCarry) {
			in.follow(u, site, f)
		}
	}
}

// isSource spots the sources that are worth following out of a file.
func (u *unit) isSource(node *tsgo.Node) bool {
	var value ref
	switch {
	case node.Kind == tsgo.KindParameter:
		return u.isSourceParameter(node)
	case node.Kind == tsgo.KindBindingElement && u.mayNameSource(source.KeyOf(node)):
		value = u.ref(node, "").step().resolvedUpTo(tsgo.KindIdentifier)
	case node.Kind == tsgo.KindPropertyAccessExpression && u.mayNameSource(node.Name().Text()):
		value = u.ref(node, "").rooted()
	case node.Kind == tsgo.KindCallExpression:
		if _, name := methodOf(node); u.mayNameSource(name) {
			value = u.ref(node, "")
		}
	}
	return value.node != nil && slices.ContainsFunc(value.fromSources(), func(t taint) bool { return !t.isLocal })
}

func (a *analysis) mayNameSource(name string) bool {
	return slices.ContainsFunc(a.sources.lookup(name), func(u *use) bool { return !u.local })
}

// resolvedUpTo steps to the first alias of a kind, or else the last in this file.
func (r ref) resolvedUpTo(kind tsgo.Kind) (last ref) {
	for alias := range r.aliases(true) {
		if last = alias; alias.node.Kind == kind {
			break
		}
	}
	return last
}

func (u *unit) isSourceParameter(parameter *tsgo.Node) bool {
	return slices.ContainsFunc(u.sources.others, func(candidate *use) bool {
		spec := candidate.parameter
		if candidate.local || spec.Public || candidate.rules&u.active == 0 || !u.mayHold(spec.Fields) {
			return false
		}
		_, ok := u.matchParameter(candidate.entry, parameter)
		return ok
	}) || u.isHolder(u.ref(parameter, ""))
}

// mayHold reports whether the file spells one of the names, if there are any.
func (u *unit) mayHold(names names) bool {
	return names == nil || slices.ContainsFunc(names, func(name string) bool { return isGlob(name) || u.file.Spells(name) })
}

// isHolder reports whether r is a parameter, such as a request, whose fields are sources.
func (a *analysis) isHolder(r ref) bool {
	return r.directlyIn(a.sets.table(setHolders)) != outside
}

func (in *inspection) judge(u *unit, site *tsgo.Node, keys []string, f *frame, far bool) {
	for _, sink := range u.sinks.candidates(keys) {
		m := match{entry: sink.entry, far: far, anywhere: u.rough}
		if sink.rules&u.active == 0 || !m.whole(sink.term, u.ref(site, "")) {
			continue
		}
		for _, value := range m.values() {
			var asked fields
			if sink.deep {
				asked = deep
			}
			for _, t := range u.ground(f.own(u.guarded(site, value.below(asked))), f, sink.rules&u.active) {
				t.live &= sink.rules & u.active & (t.spliced | t.whole&sink.whole)
				if t.isLocal {
					t.live &^= t.vetted
				}
				if t.sure &= sink.sure; m.weak {
					t.sure = 0
				}
				if t.live != 0 && (f == nil || !t.isLocal) {
					in.hits, in.promising[site] = append(in.hits, hit{t, m, value, u.ref(site, "")}), true
					in.promise(f)
				}
			}
		}
	}
}

// follow goes into the function that a call runs, if the call hands it a source.
func (in *inspection) follow(u *unit, call *tsgo.Node, f *frame) {
	if u.rough && (!u.mayBeOurs(call) || !u.mayLeadToSink(call, lookahead)) {
		return
	}
	// With the guards, tracing all that a call is handed costs more than following it again.
	const cheapRepeats = 4
	if !u.rough && in.repeats[call] < cheapRepeats {
		in.repeats[call]++
		in.followInto(u, call, nil, f)
		return
	}
	data, positions := u.dataPassed(call, f)
	key := entrance{call, data}
	if key.data == "" {
		return
	}
	if fruitful, known := in.entered[key]; known {
		if fruitful {
			in.promise(f)
		}
		return
	}
	in.entered[key] = false
	in.followInto(u, call, positions, f)
	in.entered[key] = in.promising[call]
}

func (in *inspection) promise(f *frame) {
	for ; f != nil; f = f.caller {
		in.promising[f.call] = true
	}
}

func (in *inspection) followInto(u *unit, call *tsgo.Node, positions []int, f *frame) {
	callee := u.callee(call)
	if callee.node == nil {
		if !isElement(call) {
			in.judge(u, call, u.ref(calleeOf(call), "").lastNames(false), f, true) // export const run = promisify(exec)
		}
		return
	}
	inner := &frame{function: callee.node, unit: u, call: call, caller: f}
	for i, parameter := range parametersOf(callee.node) {
		if slices.Contains(positions, i) || parameter.IsRest() || slices.ContainsFunc(argumentsOf(call), isSpread) {
			inner.given = append(inner.given, parameter)
		}
	}
	for at := f; at != nil; at = at.caller {
		if inner.depth++; at.function == callee.node {
			return
		}
	}
	if inner.depth > maxCallDepth {
		panic(errBudget)
	}
	in.enter(callee, inner)
}

// enter inspects a function; for a constructor, all the methods that may use what it stores.
func (in *inspection) enter(function ref, f *frame) {
	root := function.node
	switch {
	case root.Kind == tsgo.KindConstructor:
		root = root.Parent
	case f.call != nil && f.call.Kind == tsgo.KindNewExpression:
		root = function.file.Root()
	}
	in.inspect(function.unit, root, f)
}

// dataPassed describes the sources among a call's arguments, or is "" where there are none.
func (u *unit) dataPassed(call *tsgo.Node, f *frame) (description string, positions []int) {
	var data []string
	u.probing = true
	defer func() { u.probing = false }()
	for i, argument := range argumentsOf(call) {
		ts := f.own(u.ref(argument, deep).trace())
		for _, t := range ts {
			if t.isParameter && t.origin.fields == deep && u.isHolder(t.origin.with("")) && u.isRenamedBy(call, i) {
				data, positions = append(data, fmt.Sprint(i)), append(positions, i)
			}
		}
		for _, t := range u.ground(ts, f, u.active) {
			if live := t.live & u.active; live != 0 && !t.isLocal {
				data, positions = append(data, fmt.Sprint(i, t.id, live, t.sure&live, t.spliced&live)), append(positions, i)
			}
		}
	}
	return strings.Join(data, ";"), positions
}

// isRenamedBy reports whether a callee takes an argument under a name that hides what it is. If not, the callee's own file shows its flows.
func (u *unit) isRenamedBy(call *tsgo.Node, i int) bool {
	callee := u.callee(call)
	if callee.node == nil || i >= len(parametersOf(callee.node)) {
		return false
	}
	parameter := parametersOf(callee.node)[i]
	return parameter.Name().Kind == tsgo.KindIdentifier && !u.isHolder(callee.ref(parameter, ""))
}

func (h *hit) match(rule int, weak bool) Match {
	captures := map[string]string{"SOURCE": h.origin.text()}
	for _, c := range h.sink.captures {
		if _, known := captures[c.name]; !known {
			captures[c.name] = c.value.text()
		}
	}
	// The value is where a reader looks, unless it was written elsewhere.
	u, node := h.site.unit, h.value.node
	if h.value.unit != u || !holds(h.site.node, node) {
		node = h.site.node
	}
	end := &trail{before: h.trail, unit: u, node: node, verb: "sink:", named: h.site.node}
	return Match{Rule: rule, File: u.file, Node: node, Captures: captures, Trace: end.steps(), Weak: weak}
}
