package flow

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
)

// parsed traces `$SCHEMA.parse($X)`. Where the result wraps the value, as safeParse's does, the entry is `deep`.
func (r ref) parsed(m *code.Match) taints {
	asked := r.Fields
	if head, rest := asked.First(); m.Entry.Deep {
		if asked = rest; !slices.Contains([]code.Fields{".data", ".value", ".output", code.Deep}, head) {
			return nil
		}
	}
	ts := r.captured(m, "X").below(asked)
	if len(ts) == 0 {
		return nil
	}
	return r.derived(ts, "").each(func(t *taint) { t.isParsed = true }).after(r.captured(m, "SCHEMA").validating(asked))
}

// declaredSchema is the effect of the schema that a call earlier in the handler's chain declares: `.input(schema).query(handler)`.
func (r ref) declaredSchema(methods code.Globs, handler *tsgo.Node, f code.Fields) (e effect) {
	if methods == nil || handler == nil {
		return e
	}
	for call := handler.Parent; call != nil && call.Kind == tsgo.KindCallExpression; {
		receiver, name := code.MethodOf(call)
		if methods.Has(name) && len(call.Arguments()) > 0 {
			return r.ref(call.Arguments()[0], "").validating(f)
		}
		call = receiver
	}
	return e
}

// validating is the effect of the schema r on the field f of what it accepts. A schema that cannot be read casts doubt.
func (r ref) validating(f code.Fields) effect {
	e, found := r.schemaAt(f, reading{})
	switch {
	case found:
	case f == code.Unlisted, r.drops(f, reading{}): // most schemas drop or refuse the keys that they do not list
		return effect{clears: code.AllRules}
	default:
		if e = e.orDoubt(); !r.rough {
			e.why = &cause{reason: unknownSchema, at: r.Ref, asked: f}
		}
	}
	return r.blaming(unknownSchema, e)
}

// returnedBy is what the call r gets from its callee, after a schema that it hands over: `parseRequest(request, schema)`.
// Such a helper often holds the raw value too, for when the schema refuses it. That leaves a note.
func (r ref) returnedBy(callee ref) taints {
	ts := callee.with(r.Fields).returned()
	if r.rough || len(ts) == 0 || len(code.ArgumentsOf(r.Node)) < 2 {
		return ts
	}
	// Any schema is taken to drop the unlisted keys, so only a listed one shows where it is applied.
	const listed = ".(listed)"
	witnesses := ts
	holder, isUnlisted := strings.CutSuffix(string(r.Fields), string(code.Unlisted))
	if isUnlisted {
		witnesses = callee.with(code.Fields(holder + listed)).returned()
	}
	for _, witness := range witnesses {
		at, parameter := witness.openSchema(callee)
		if at == nil || r.givenFor(parameter, r.Node).Node == nil {
			continue
		}
		isParsedHere := func(t taint) bool {
			own, _ := t.openSchema(callee)
			return own != nil && own.at == at.at && own.asked == at.asked
		}
		asked := at.asked
		if holder, ok := strings.CutSuffix(string(asked), listed); ok {
			asked = code.Fields(holder) + code.Unlisted
		}
		e := r.givenFor(parameter, r.Node).validating(asked)
		return ts.each(func(t *taint) {
			if isParsedHere(*t) {
				e.apply(t)
			} else if slices.ContainsFunc(witnesses, func(w taint) bool { return w.origin.Node == t.origin.Node && isParsedHere(w) }) {
				t.doubt(e.clears, &cause{reason: unparsed, at: r.Ref, makesNote: true})
			}
		})
	}
	return ts
}

// openSchema finds, among t's doubts, a schema that could not be read because it is a parameter of the function.
func (t *taint) openSchema(function ref) (at *cause, parameter *tsgo.Node) {
	for d := t.doubts; d != nil && t.isParsed; d = d.earlier {
		if d.reason != unknownSchema {
			continue
		}
		if schema := d.at.Resolved(true); schema.Node != nil && schema.Fields == "" && schema.Node.Kind == tsgo.KindParameter && schema.Node.Parent == function.Node {
			return d.cause, schema.Node
		}
	}
	return nil, nil
}
