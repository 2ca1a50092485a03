package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// maxCallDepth bounds the calls that a flow is followed into.
const maxCallDepth = 24

// maxReturnDepth bounds the calls that a result is followed out of, or each file of a long cycle would walk all the others.
const maxReturnDepth = 120

// hit is a flow from a source into a sink, for the rules in taint.live.
type hit struct {
	taint
	sink  code.Match
	value ref
	site  ref
	// text is where the value was put into its string or handed to a wrapper, if the finding stands there and not at the sink.
	text *splice
}

// inspection finds the hits that start in, or pass through, one file.
type inspection struct {
	file *code.Unit
	hits []hit
	// entered tells, of each call that was followed, whether it led to a hit.
	entered map[entrance]bool
	// repeats counts how often the exact pass followed each call without asking what it is handed.
	repeats map[*tsgo.Node]int
	// promising are the sinks and calls on the way to a hit. The rough pass finds them, and the exact one looks at no others.
	promising map[*tsgo.Node]bool
	// open are the sinks of the judged file at which a value must be shown to be safe.
	open []openSink
	// failed holds the limit that a function reached, by function.
	failed map[*tsgo.Node]failure
}

type openSink struct {
	site  *tsgo.Node
	rules code.Mask
}

// failure is a limit that was reached while following some rules.
type failure struct {
	error
	rules code.Mask
}

// search inspects a file roughly, and again with the guards if that finds anything.
func (a *analysis) search(file ref) *inspection {
	in := &inspection{file: file.Unit, entered: map[entrance]bool{}, promising: map[*tsgo.Node]bool{}, failed: map[*tsgo.Node]failure{}}
	if in.inspectAll(file); len(in.hits) > 0 {
		in.hits, in.entered, in.repeats = nil, map[entrance]bool{}, map[*tsgo.Node]int{}
		a.sharpen()
		in.inspectAll(file)
	}
	return in
}

// inspectAll inspects a file, and the handlers in other files that it registers.
func (in *inspection) inspectAll(file ref) {
	elsewhere := map[*tsgo.Node]bool{}
	var handlers []ref
	in.apart(file, func() {
		for _, route := range file.Routes() {
			if handler := route.Handler(); handler.Node != nil && handler.Unit != file.Unit && !elsewhere[handler.Node] {
				elsewhere[handler.Node], handlers = true, append(handlers, file.of(handler))
			}
		}
	})
	for _, root := range append(handlers, file) {
		in.inspect(root, root.Node, nil)
	}
}

// apart gives a site of the judged file a budget of its own, so that a limit costs only the function that reached it.
func (in *inspection) apart(site ref, work func()) {
	const maxFailures = 8
	function := cmp.Or(source.EnclosingFunction(site.Node), site.Node)
	if len(in.failed) >= maxFailures {
		in.failed[nil] = failure{fmt.Errorf("more than %d functions reached a limit, and the rest were not followed", maxFailures), in.failed[nil].rules | site.active}
	} else if before := in.failed[function]; site.active&^before.rules != 0 {
		if err := site.Run(work); err != nil {
			in.failed[function] = failure{fmt.Errorf("at line %d, %w", site.Line(), err), before.rules | site.active}
		}
	}
}

// entrance is a call and the data that goes into it.
type entrance struct {
	call *tsgo.Node
	data string
}

// inspect judges the sinks under root, and follows the sources that calls there hand to other functions.
func (in *inspection) inspect(u ref, root *tsgo.Node, f *frame) {
	var sites, seeds []*tsgo.Node
	source.Walk(root, func(node *tsgo.Node) bool {
		// Props are followed into a component, and not on through its children.
		if (isSite(node) || u.isTextSink(node)) && (f == nil || !code.IsElement(node)) && (u.rough || in.promising[node]) {
			sites = append(sites, node)
		}
		if f == nil && u.rough && u.isSource(node) {
			seeds = append(seeds, node)
		}
		return node.Kind != tsgo.KindImportDeclaration && !tsgo.IsType(node)
	})
	if f != nil {
		seeds = f.given
		u.Spend(len(sites))
	}
	mayCarry := func(*tsgo.Node) bool { return !u.rough }
	if u.rough && len(seeds) > 0 {
		mayCarry = spread(root, seeds).within
	}
	visit := func(site *tsgo.Node) {
		carries := mayCarry(site)
		if !code.IsElement(site) && (f == nil || carries) {
			in.judge(u, site, u.sinksAt(site), f, false)
		}
		if carries && code.IsCall(site) && slices.ContainsFunc(code.ArgumentsOf(site), mayCarry) {
			in.follow(u, site, f)
		}
	}
	for _, site := range sites {
		if f == nil {
			in.apart(u.ref(site, ""), func() { visit(site) })
		} else {
			visit(site)
		}
	}
}

// isSource spots the sources that are worth following out of a file.
func (r ref) isSource(node *tsgo.Node) bool {
	var value ref
	switch {
	case node.Kind == tsgo.KindParameter:
		return r.isSourceParameter(node)
	case node.Kind == tsgo.KindBindingElement && r.mayNameSource(source.KeyOf(node)):
		value = r.of(r.ref(node, "").Step().ResolvedUpTo(tsgo.KindIdentifier))
	case node.Kind == tsgo.KindPropertyAccessExpression && r.mayNameSource(node.Name().Text()):
		value = r.of(r.ref(node, "").Rooted())
	case node.Kind == tsgo.KindCallExpression:
		if _, name := code.MethodOf(node); r.mayNameSource(name) {
			value = r.ref(node, "")
		}
	}
	return value.Node != nil && slices.ContainsFunc(value.fromSources(), func(t taint) bool { return !t.isLocal })
}

func (a *analysis) mayNameSource(name string) bool {
	return slices.ContainsFunc(a.sources.Lookup(name), func(u *code.Use) bool { return !u.Local })
}

func (r ref) isSourceParameter(parameter *tsgo.Node) bool {
	return slices.ContainsFunc(r.sources.Others, func(candidate *code.Use) bool {
		spec := candidate.Parameter
		if candidate.Local || spec.Public || candidate.Rules&r.active == 0 || !r.MayHold(spec.Fields) {
			return false
		}
		_, ok := r.MatchParameter(candidate.Entry, parameter)
		return ok
	}) || r.isHolder(r.ref(parameter, ""))
}

// isHolder reports whether r is a parameter, such as a request, whose fields are sources.
func (a *analysis) isHolder(r ref) bool {
	return r.DirectlyIn(a.Knowledge.Table(code.SetHolders)) != code.Outside
}

func (in *inspection) judge(u ref, site *tsgo.Node, candidates []*code.Use, f *frame, far bool) {
	for _, sink := range candidates {
		m := code.Match{Entry: sink.Entry, Far: far, Anywhere: u.rough}
		if sink.Rules&u.active == 0 {
			continue
		}
		values := u.valuesAt(&m, site)
		if values == nil {
			continue
		}
		isSure := sink.Sure&u.active != 0 && !m.Weak
		// `cache.get(key)` looks like a sink of SQL until the key turns out to be no statement.
		if f == nil && u.rough && isSure && sink.Sure&u.unproven.Rules != 0 && in.file == u.Unit && (sink.Whole != 0 || sink.Text != nil || slices.ContainsFunc(values, ref.hasText)) {
			if len(in.open) == 0 || in.open[len(in.open)-1].site != site {
				in.open = append(in.open, openSink{site: site})
			}
			in.open[len(in.open)-1].rules |= sink.Sure
		}
		if u.opaque.Entry != nil && !isSure {
			continue
		}
		for _, value := range values {
			for _, asked := range fieldsAsked(sink) {
				for _, near := range f.own(u.guarded(site, value.below(asked))) {
					in.addHits(hit{taint: near, sink: m, value: value, site: u.ref(site, "")}, sink, f)
				}
			}
		}
	}
}

// valuesAt returns what a sink is given at a site, or nil where it does not match there.
func (r ref) valuesAt(m *code.Match, site *tsgo.Node) []ref {
	switch at := r.ref(site, ""); {
	case m.Entry.Text != nil && at.isText(m.Entry):
		return []ref{at}
	case m.Entry.Text == nil && m.Whole(m.Entry.Term, at.Ref):
		return r.matched(m)
	}
	return nil
}

func fieldsAsked(sink *code.Use) (asked []code.Fields) {
	for _, name := range sink.Field {
		asked = append(asked, code.Field(name))
	}
	switch {
	case asked != nil:
		return asked
	case sink.Deep:
		return []code.Fields{code.Deep}
	}
	return []code.Fields{""}
}

// addHits follows what a sink is given, in its own function, to the sources.
func (in *inspection) addHits(near hit, sink *code.Use, f *frame) {
	u, guessed := near.site, ^sink.Sure
	if near.sink.Weak {
		guessed = code.AllRules
	}
	for _, t := range u.ground(taints{near.taint}, f, sink.Rules&u.active) {
		h, firstSplice := near, t.splice
		t.putAfter(&splice{at: near.value.Ref})
		t.splice = firstSplice
		t.live &= sink.Rules & u.active & (t.spliced | t.whole&sink.Whole)
		if t.isLocal {
			t.live &^= t.vetted
		}
		if t.doubt(guessed, u.cause(reasonOf(sink, guessedSink))); u.opaque.Entry != nil {
			t.live &^= guessed
		}
		if h.taint = t; u.opaque.Entry != nil {
			h.asUnproven()
		}
		if h.live != 0 && (f == nil || !t.isLocal) {
			in.hits, in.promising[u.Node] = append(in.hits, h.placed(&near.taint)...), true
			in.promise(f)
		}
	}
}

// follow goes into the function that a call runs, if the call hands it a source.
func (in *inspection) follow(u ref, call *tsgo.Node, f *frame) {
	if u.rough && (!u.MayBeOurs(call) || !u.mayLeadToSink(call, lookahead)) {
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

func (in *inspection) followInto(u ref, call *tsgo.Node, positions []int, f *frame) {
	callees := u.Callees(call)
	if callees == nil && !code.IsElement(call) {
		in.judge(u, call, u.Elsewhere(&u.sinks, call), f, true)
	}
	for _, callee := range callees {
		in.call(u, call, u.of(callee), positions, f)
	}
}

// call enters a callee with a frame for the call, unless that is being followed already.
func (in *inspection) call(u ref, call *tsgo.Node, callee ref, positions []int, f *frame) {
	inner := &frame{function: callee.Node, unit: u, call: call, caller: f}
	for i, parameter := range code.ParametersOf(callee.Node) {
		if slices.Contains(positions, i) || parameter.IsRest() || slices.ContainsFunc(code.ArgumentsOf(call), code.IsSpread) {
			inner.given = append(inner.given, parameter)
		}
	}
	for at := f; at != nil; at = at.caller {
		if inner.depth++; at.function == callee.Node {
			return
		}
	}
	if inner.depth > maxCallDepth {
		code.GiveUp("a value is passed on through more than the limit of %d calls", maxCallDepth)
	}
	in.enter(callee, inner)
}

// enter inspects a function; for a constructor, all the methods that may use what it stores.
func (in *inspection) enter(function ref, f *frame) {
	root := function.Node
	switch {
	case root.Kind == tsgo.KindConstructor:
		root = root.Parent
	case f.call.Kind == tsgo.KindNewExpression:
		root = function.File.Root()
	}
	in.inspect(function, root, f)
}

// dataPassed describes the sources among a call's arguments, or is "" where there are none.
func (r ref) dataPassed(call *tsgo.Node, f *frame) (description string, positions []int) {
	var data []string
	r.probing = true
	defer func() { r.probing = false }()
	for i, argument := range code.ArgumentsOf(call) {
		ts := f.own(r.ref(argument, code.Deep).trace())
		for _, t := range ts {
			if t.isParameter && t.origin.Fields == code.Deep && r.isHolder(t.origin.with("")) && r.isRenamedBy(call, i) {
				data, positions = append(data, fmt.Sprint(i)), append(positions, i)
			}
		}
		for _, t := range r.ground(ts, f, r.active) {
			if live := t.live & r.active; live != 0 && !t.isLocal {
				data, positions = append(data, fmt.Sprint(i, t.id, live, t.sure&live, t.spliced&live, t.doubts.noted()&live)), append(positions, i)
				if !r.rough { // each route is a way of its own, which a waiver may cover or not
					data = append(data, fmt.Sprintf("%p", source.EnclosingFunction(t.origin.Node)))
				}
			}
		}
	}
	return strings.Join(data, ";"), positions
}

// isRenamedBy reports whether a callee takes an argument under a name that hides what it is. If not, the callee's own file shows its flows.
func (r ref) isRenamedBy(call *tsgo.Node, i int) bool {
	callee := r.callee(call)
	if callee.Node == nil || i >= len(code.ParametersOf(callee.Node)) {
		return false
	}
	parameter := code.ParametersOf(callee.Node)[i]
	return parameter.Name().Kind == tsgo.KindIdentifier && !r.isHolder(callee.ref(parameter, ""))
}
