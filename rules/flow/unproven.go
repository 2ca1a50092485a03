package flow

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// At the worst sinks the question is turned round. A second analysis takes every
// value whose origin it cannot see for a source, and so finds those that cannot be shown to be safe.

// judgeUnproven adds the hits at the sinks that no known source reaches.
func (a *analysis) judgeUnproven(in *inspection, file ref) {
	second := a.newAnalysis(a.Model, 0)
	second.rough, second.opaque = false, a.unproven
	found := map[*tsgo.Node]code.Mask{}
	for _, h := range in.hits {
		found[h.site.Node] |= h.live
	}
	var asking code.Mask
	for bit, rule := range a.rules {
		if l, _ := rule.lists(); len(in.open) > 0 && slices.ContainsFunc(l.sources, func(e *code.Entry) bool { return e.Unproven && e.Covers(file.Unit) }) {
			asking |= 1 << bit
		}
	}
	for _, open := range in.open {
		site := open.site
		if second.active = a.active & asking & open.rules &^ found[site]; second.active != 0 {
			at := second.of(file.Unit.Ref(site, ""))
			in.apart(at, func() { in.judge(at, site, at.sinksAt(site), nil, false) })
		}
	}
}

// unseen stands for a value whose origin is out of sight. It is nil in the first analysis.
func (r ref) unseen() taints {
	if r.opaque.Entry == nil || r.with("").MemberOf(code.SetTrusted) != code.Outside || r.MemberOf(code.SetTrusted) != code.Outside || r.isSetting() {
		return nil
	}
	t := r.asSource(&r.opaque, false, string(code.Field(r.with("").Text())), "")
	t.id, t.isOpaque, t.sure, t.doubts = t.id+code.IDOf(r.Fields), true, 0, nil
	t.doubt(t.live, r.cause(notShownSafe))
	return taints{t}
}

// isKnownSource holds for outside data. It is not out of sight, also where a schema has made it safe.
func (r ref) isKnownSource() (known bool) {
	r.MembersIn(&r.sources, r.active, func(u *code.Use, _ *code.Match, _ code.Ref, _ code.Fields) { known = known || !u.Local })
	if known || r.Node.Kind != tsgo.KindParameter {
		return known
	}
	if route := r.RouteOf(r.Node.Parent); route != nil {
		_, known = route.InputBelow(r.Node, r.Fields)
	}
	return known
}

// isSetting holds for a value that is named as what the program's operator chooses, or for a field that is named as what the program makes.
func (r ref) isSetting() bool {
	names := code.Lists[words](r.Knowledge)
	return names.Settings.Within(r.Text()) || r.Fields != "" && names.Generated.Match(r.name())
}

// name is the last name of a value, which its shortened text may have lost.
func (r ref) name() string {
	if names := code.Fields(code.IDOf(r.Fields)).Names(); len(names) > 0 {
		return names[len(names)-1]
	}
	return code.LastName(r.Text())
}

type words struct{ Settings, Generated code.Names }

// passedAnywhere traces what the whole project passes for a parameter, and adds the unseen where others may call it too.
func (r ref) passedAnywhere(wanted code.Mask) (ts taints) {
	function := r.ref(r.Node.Parent, "")
	if r.isSetting() {
		return nil
	}
	calls, all := function.Callers()
	for _, call := range calls {
		if call.Unit != r.Unit {
			ts = r.merge(ts, r.ground(r.of(call).passedFor(r, call.Node), nil, wanted))
		}
	}
	isCalledBack := slices.ContainsFunc(r.Handovers(function.Node), func(h code.Handover) bool { return r.IsIn(code.SetCallbacks, h.Call) })
	isPublic := r.IsPublic(function.Node)
	isDead := !isPublic && r.Handovers(function.Node) == nil && source.OwnName(function.Node) != ""
	isOffered := isPublic && function.Node.Kind == tsgo.KindMethodDeclaration && !r.Project.IsApplication(r.File.Path)
	if !isCalledBack && (!all || len(calls) == 0 && !isDead || isOffered) {
		ts = r.union(ts, r.unseen())
	}
	return ts
}

// isProp holds for a variable that a component lets its parent set: Svelte's `export let`.
func (r ref) isProp() bool {
	list := r.Node.Parent
	return r.File.IsComponent() && list.Kind == tsgo.KindVariableDeclarationList && list.Flags&tsgo.NodeFlagsConst == 0 &&
		list.Parent.ModifierFlags()&tsgo.ModifierFlagsExport != 0
}

// asUnproven keeps the rules that ask for proof of such a value, at such a place.
func (h *hit) asUnproven() {
	before := ""
	if h.splice != nil {
		before = h.splice.before
	}
	name := h.origin.name()
	if h.origin.Fields == "" && code.IsCall(h.origin.Node) && source.Parent(h.origin.Node).Kind == tsgo.KindAwaitExpression {
		name = source.NameOf(code.User(h.origin.Node)) // what a call gives is known by its variable
	}
	asks := func(e *code.Entry) bool {
		return e.Unproven && e.FitsAfter(before) && (e.Field == nil || e.Field.Has(name))
	}
	for bit, rule := range h.site.rules {
		if l, _ := rule.lists(); h.live&(1<<bit) != 0 && !slices.ContainsFunc(l.sources, asks) {
			h.live &^= 1 << bit
		}
	}
	if !h.isOpaque {
		h.isOpaque = true
		h.doubt(h.live, h.origin.cause(notShownSafe))
	}
}

// hasText holds for a string of which some part is written out.
func (r ref) hasText() bool { return strings.ReplaceAll(r.Fold(), code.UnknownText, "") != "" }
