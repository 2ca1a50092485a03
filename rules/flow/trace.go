package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// trace walks backward from a value to the sources and parameters that it may come from.
func (r ref) trace() taints {
	if r.node == nil {
		return nil
	}
	if r = r.rooted(); r.node == nil || r.isModule || isInert(r.node) {
		return nil
	}
	return remember(r.analysis, &r.values, r, func() taints {
		if r.isOverasked() {
			return r.with(deep).trace().after(effect{doubts: allRules})
		}
		ts := r.evaluate()
		if len(ts) == 0 {
			return nil
		}
		return ts.after(r.sanitizing())
	})
}

// isOverasked holds once so many fields were asked of one node that it is taken as a whole, as happens in code that walks trees.
func (r ref) isOverasked() bool {
	const roughLimit, exactLimit = 6, 48
	if r.fields == "" || r.fields == deep || r.node.Kind == tsgo.KindThisKeyword || !r.fields.isLong() {
		return false
	}
	r.asked[r.node]++
	return r.asked[r.node] > exactLimit || r.rough && r.asked[r.node] > roughLimit
}

func isInert(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindNumericLiteral, tsgo.KindTrueKeyword,
		tsgo.KindFalseKeyword, tsgo.KindNullKeyword, tsgo.KindArrowFunction, tsgo.KindFunctionExpression, tsgo.KindPrefixUnaryExpression:
		return true
	default:
		return false
	}
}

// part traces f of a node in r's file.
func (r ref) part(node *tsgo.Node, f fields) taints { return r.ref(node, f).trace() }

// below traces what r's value holds at f.
func (r ref) below(f fields) taints { return r.with(r.fields.then(f)).trace() }

func (r ref) evaluate() taints {
	switch node := r.node; node.Kind {
	case tsgo.KindIdentifier, tsgo.KindThisKeyword:
		return r.guarded(node, r.variable())
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		return r.guarded(node, r.union(r.fromSources(), r.result()))
	case tsgo.KindElementAccessExpression:
		return r.part(node.Expression(), anyField.then(r.fields))
	case tsgo.KindSpreadElement:
		return r.part(node.Expression(), anyField.then(r.fields))
	case tsgo.KindConditionalExpression:
		return r.union(r.part(node.Then(), r.fields), r.part(node.Else(), r.fields))
	case tsgo.KindBinaryExpression:
		return r.binary()
	case tsgo.KindTemplateExpression:
		return r.concatenation(r.pieces(node))
	case tsgo.KindTaggedTemplateExpression:
		// Any other tag is there to treat its values with care.
		if source.DottedName(node.Tag()) == "String.raw" {
			return r.part(node.Template(), r.fields)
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
	left, right := operands(r.node)
	switch operatorOf(r.node) {
	case tsgo.KindPlusToken, tsgo.KindPlusEqualsToken:
		return r.concatenation(slices.Concat(r.pieces(left), r.pieces(right)))
	case tsgo.KindEqualsToken, tsgo.KindAmpersandAmpersandToken:
		return r.part(right, r.fields)
	case tsgo.KindBarBarToken, tsgo.KindQuestionQuestionToken, tsgo.KindBarBarEqualsToken, tsgo.KindQuestionQuestionEqualsToken:
		return r.union(r.part(left, r.fields), r.part(right, r.fields))
	default:
		return nil
	}
}

func (r ref) object() (ts taints) {
	if r.fields == "" {
		return nil // it is no string, whatever it holds
	}
	want, rest := r.fields.first()
	for _, property := range slices.Backward(r.node.Properties()) {
		if isSpread(property) {
			ts = r.union(ts, r.part(property.Expression(), r.fields))
			continue
		}
		name := source.NameOf(property)
		exact := name != "" && field(name) == want
		if exact || want.isWild() || name == "" {
			ts = r.union(ts, r.part(propertyValue(property), rest))
		}
		if exact {
			break // it overrules what stands before it
		}
	}
	return ts
}

func (r ref) array() (ts taints) {
	elements := r.node.Elements()
	if i, isPosition := r.fields.position(); isPosition && !slices.ContainsFunc(elements, isSpread) {
		elements = elements[min(i, len(elements)):][:min(1, max(len(elements)-i, 0))]
	}
	for _, element := range elements {
		ts = r.union(ts, r.part(element, r.fields.element()))
	}
	return ts
}

// declaration traces the first value of a variable.
func (r ref) declaration() taints {
	switch node := r.node; node.Kind {
	case tsgo.KindParameter:
		return r.union(r.parameter(), r.part(node.Initializer(), r.fields))
	case tsgo.KindBindingElement:
		whole := r.part(node.Parent.Parent, bindingField(node).then(r.fields))
		return r.union(whole, r.part(node.Initializer(), r.fields))
	case tsgo.KindVariableDeclaration:
		if loop := node.Parent.Parent; loop.Kind == tsgo.KindForOfStatement || loop.Kind == tsgo.KindForInStatement {
			return r.part(loop.Expression(), loopFields(loop).then(r.fields))
		}
		return r.part(node.Initializer(), r.fields).via(r.unit, node, "assigned to", node.Name())
	case tsgo.KindClassDeclaration, tsgo.KindClassExpression:
		// A field's initializer, or a parameter that the constructor keeps.
		member, _ := r.fields.under(prototype)
		ts := r.with(member).property(node.Members()).trace()
		if constructor := constructorOf(node); constructor != nil {
			if kept := r.with(member).property(constructor.Parameters()); kept.node != nil && kept.node.ModifierNodes() != nil {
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
	r.membersIn(&r.sources, func(u *use, m *match, at ref, rest fields) {
		id := idOf(at.fields)
		if at.fields == "" {
			// Two calls that are written alike read the same data.
			id = string(field(r.file.TextOf(at.node)))
		}
		ts = r.union(ts, taints{at.asSource(u, m.weak, id, rest)})
	})
	return ts
}

func (r ref) asSource(u *use, weak bool, id string, rest fields) taint {
	t := taint{origin: r.with(r.fields.then(rest)), id: id + idOf(rest), live: u.rules, sure: u.sure, whole: u.whole, isLocal: u.local}
	if weak {
		t.sure = 0
	}
	if !r.rough {
		t.trail = &trail{unit: r.unit, node: r.node, verb: "source: " + t.origin.text()}
	}
	return t
}

// sanitizing is the effect of the sanitizers that r, or a value on the way to its fields, is.
func (r ref) sanitizing() (e effect) {
	r.membersIn(&r.sanitizers, func(u *use, m *match, at ref, _ fields) {
		if !isGuess(u) || !isCall(at.node) || !r.returnsItsArgument(at.node) {
			e.add(u, m.weak)
		}
	})
	if r.node.Kind == tsgo.KindObjectLiteralExpression {
		for _, u := range r.sanitizers.others {
			if m := (match{entry: u.entry}); u.term != nil && m.value(u.term, r.with("")) {
				e.add(u, m.weak)
			}
		}
	}
	return e
}

// isGuess holds for an entry that goes by the look of a name. It yields to a body that plainly does nothing.
func isGuess(u *use) bool { return slices.ContainsFunc(u.term.keys(), isGlob) }

func (u *unit) returnsItsArgument(call *tsgo.Node) bool {
	callee := u.callee(call)
	if callee.node == nil {
		return false
	}
	ts := callee.returned()
	return len(ts) == 1 && len(returnsOf(callee.node)) == 1 && ts[0].isParameter && !ts[0].changed && ts[0].sure == allRules
}
