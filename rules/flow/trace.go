package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// trace walks backward from a value to the sources and parameters that it may come from.
func (r ref) trace() taints {
	if r.Node == nil {
		return nil
	}
	if rest, isCalled := r.Fields.Under(called); isCalled && r.With("").Function().Node != nil {
		return r.of(r.With("").Function()).with(rest).returned()
	}
	if r.Ref = r.Rooted(); r.Node == nil || r.IsModule || isInert(r.Node) {
		return nil
	}
	return code.Remember(r.Model, &r.values, valueKey{r.Node, r.Fields}, func() taints {
		if r.isOverasked() {
			return r.with(code.Deep).trace().after(r.doubting(tooManyFields))
		}
		ts := r.evaluate()
		if len(ts) == 0 {
			return nil
		}
		return ts.after(r.with("").blaming(unknownCall, r.sanitizing()))
	})
}

// isOverasked holds once so many fields were asked of one node that it is taken as a whole, as happens in code that walks trees.
func (r ref) isOverasked() bool {
	const roughLimit, exactLimit = 6, 48
	if r.Fields == "" || r.Fields == code.Deep || r.Node.Kind == tsgo.KindThisKeyword || !r.Fields.IsLong() {
		return false
	}
	r.asked[r.Node]++
	return r.asked[r.Node] > exactLimit || r.rough && r.asked[r.Node] > roughLimit
}

// part traces f of a node in r's file.
func (r ref) part(node *tsgo.Node, f code.Fields) taints { return r.ref(node, f).trace() }

// below traces what r's value holds at f.
func (r ref) below(f code.Fields) taints { return r.with(r.Fields.Then(f)).trace() }

func (r ref) evaluate() taints {
	switch node := r.Node; node.Kind {
	case tsgo.KindIdentifier, tsgo.KindThisKeyword:
		return r.guarded(node, r.variable())
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		return r.guarded(node, r.union(r.fromSources(), r.result()))
	case tsgo.KindElementAccessExpression, tsgo.KindSpreadElement:
		return r.part(node.Expression(), code.AnyField.Then(r.Fields))
	case tsgo.KindConditionalExpression:
		return r.union(r.part(node.Then(), r.Fields), r.part(node.Else(), r.Fields))
	case tsgo.KindBinaryExpression:
		return r.binary()
	case tsgo.KindTemplateExpression:
		return r.concatenation(r.Pieces(node))
	case tsgo.KindTaggedTemplateExpression:
		// Any other tag is there to treat its values with care.
		if code.IsRaw(node) {
			return r.part(node.Template(), r.Fields)
		}
	case tsgo.KindObjectLiteralExpression, tsgo.KindJsxAttributes:
		return r.object()
	case tsgo.KindArrayLiteralExpression:
		return r.array()
	default:
		return r.declaration()
	}
	return nil
}

func (r ref) binary() taints {
	left, right := r.Node.Left(), r.Node.Right()
	switch r.Node.Operator() {
	case tsgo.KindPlusToken, tsgo.KindPlusEqualsToken:
		return r.concatenation(slices.Concat(r.Pieces(left), r.Pieces(right)))
	case tsgo.KindEqualsToken, tsgo.KindAmpersandAmpersandToken:
		return r.part(right, r.Fields)
	case tsgo.KindBarBarToken, tsgo.KindQuestionQuestionToken, tsgo.KindBarBarEqualsToken, tsgo.KindQuestionQuestionEqualsToken:
		return r.union(r.part(left, r.Fields), r.part(right, r.Fields))
	default:
		return nil
	}
}

func (r ref) object() (ts taints) {
	if r.Fields == "" {
		return nil // it is no string, whatever it holds
	}
	want, rest := r.Fields.First()
	for _, property := range slices.Backward(r.Node.Properties()) {
		if code.IsSpread(property) {
			ts = r.union(ts, r.part(property.Expression(), r.Fields))
			continue
		}
		name := source.NameOf(property)
		exact := name != "" && code.Field(name) == want
		if exact || want.IsWild() || name == "" {
			ts = r.union(ts, r.part(code.PropertyValue(property), rest))
		}
		if exact {
			break // it overrules what stands before it
		}
	}
	return ts
}

func (r ref) array() (ts taints) {
	elements := r.Node.Elements()
	if i, isPosition := r.Fields.Position(); isPosition && !slices.ContainsFunc(elements, code.IsSpread) {
		elements = elements[min(i, len(elements)):][:min(1, max(len(elements)-i, 0))]
	}
	for _, element := range elements {
		ts = r.union(ts, r.part(element, r.Fields.Element()))
	}
	return ts
}

// declaration traces the first value of a variable.
func (r ref) declaration() taints {
	switch node := r.Node; node.Kind {
	case tsgo.KindParameter:
		return r.union(r.parameter(), r.part(node.Initializer(), r.Fields))
	case tsgo.KindBindingElement:
		if head, _ := r.Fields.First(); node.IsRest() && slices.ContainsFunc(node.Parent.Elements(), func(other *tsgo.Node) bool { return other != node && code.BindingField(other) == head }) {
			return nil // it was taken out
		}
		if given, isState := r.state(); isState {
			return given
		}
		whole := r.part(node.Parent.Parent, code.BindingField(node).Then(r.Fields))
		return r.union(whole, r.part(node.Initializer(), r.Fields))
	case tsgo.KindVariableDeclaration:
		if loop := node.Parent.Parent; loop.Kind == tsgo.KindForOfStatement || loop.Kind == tsgo.KindForInStatement {
			return r.part(loop.Expression(), code.LoopFields(loop).Then(r.Fields))
		}
		if r.isProp() {
			return r.union(r.unseen(), r.part(node.Initializer(), r.Fields))
		}
		return r.part(node.Initializer(), r.Fields).via(r, node, "assigned to", node.Name())
	case tsgo.KindClassDeclaration, tsgo.KindClassExpression:
		// A field's initializer, or a parameter that the constructor keeps.
		member, _ := r.Fields.Under(code.Prototype)
		ts := r.of(r.With(member).Property(node.Members())).trace()
		if constructor := code.ConstructorOf(node); constructor != nil {
			if kept := r.of(r.With(member).Property(constructor.Parameters())); kept.Node != nil && kept.Node.ModifierNodes() != nil {
				ts = r.union(ts, kept.trace())
			}
		}
		return ts
	default:
		return nil
	}
}

// fromSources returns the sources that r, or a value on the way to its fields, is.
func (r ref) fromSources() (ts taints) {
	r.MembersIn(&r.sources, r.active, func(u *code.Use, m *code.Match, at code.Ref, rest code.Fields) {
		if !wants(u, rest) {
			return
		}
		id := code.IDOf(at.Fields)
		if at.Fields == "" {
			// Two calls that are written alike read the same data.
			id = string(code.Field(r.File.TextOf(at.Node)))
		}
		ts = r.union(ts, r.admitted(r.of(at).asSource(u, m.Weak, id, rest)))
	})
	return ts
}

func (r ref) asSource(u *code.Use, weak bool, id string, rest code.Fields) taint {
	t := taint{origin: r.with(r.Fields.Then(rest)), id: id + code.IDOf(rest), live: u.Rules, sure: u.Rules, whole: u.Whole, isLocal: u.Local}
	if weak {
		t.doubt(u.Rules, t.origin.cause(guessedSource))
	} else if u.Sure != u.Rules {
		t.doubt(u.Rules&^u.Sure, t.origin.cause(reasonOf(u, guessedSource)))
	}
	if !r.rough {
		t.trail = &trail{unit: r.Unit, node: r.Node, verb: "source: " + t.origin.Text()}
	}
	return t
}

// sanitizing is the effect of the sanitizers that r, or a value on the way to its fields, is.
func (r ref) sanitizing() (e effect) {
	r.MembersIn(&r.sanitizers, r.active, func(u *code.Use, m *code.Match, at code.Ref, _ code.Fields) {
		if !isGuess(u) || !code.IsCall(at.Node) || !r.returnsItsArgument(at.Node) {
			e.add(u, m.Weak)
		}
		if u.Doubt != "" && !r.rough {
			e.why = &cause{reason: reason(u.Doubt), at: at, makesNote: u.Note}
		}
	})
	if r.Node.Kind == tsgo.KindObjectLiteralExpression {
		for _, u := range r.sanitizers.Others {
			if m := (code.Match{Entry: u.Entry}); u.Term != nil && m.Value(u.Term, r.With("")) {
				e.add(u, m.Weak)
			}
		}
	}
	return e
}

// isGuess holds for an entry that goes by the look of a name. It yields to a body that plainly does nothing.
func isGuess(u *code.Use) bool { return slices.ContainsFunc(u.Term.Keys(), code.IsGlob) }

func (r ref) returnsItsArgument(call *tsgo.Node) bool {
	callee := r.callee(call)
	if callee.Node == nil {
		return false
	}
	ts := callee.returned()
	return len(ts) == 1 && len(code.ReturnsOf(callee.Node)) == 1 && ts[0].isParameter && !ts[0].changed && ts[0].sure == code.AllRules
}

func isInert(node *tsgo.Node) bool {
	return code.IsLiteral(node) || node.Kind == tsgo.KindArrowFunction || node.Kind == tsgo.KindFunctionExpression || node.Kind == tsgo.KindPrefixUnaryExpression
}

// wants reports whether a source that is about some fields is asked for one of them.
func wants(u *code.Use, rest code.Fields) bool {
	return u.Field == nil || slices.ContainsFunc(u.Field, func(name string) bool { return code.Field(name) == rest })
}
