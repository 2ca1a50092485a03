package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// maxSchemaDepth bounds schemas and types, which may refer to themselves.
const maxSchemaDepth = 40

// reading is how far the reading of a schema has got, and the calls of the project's own builders that it is within.
type reading struct {
	depth int
	frame *frame
}

func (in reading) deeper() reading { return reading{in.depth + 1, in.frame} }

// built follows a call of the project's own builder to what it returns, and a parameter of one to what it was given.
func (r ref) built(in reading) (schema ref, next reading, ok bool) {
	if r.Node.Kind == tsgo.KindParameter && in.frame != nil && in.frame.function == r.Node.Parent {
		return in.frame.unit.givenFor(r.Node, in.frame.call).with(r.Fields), reading{in.depth + 1, in.frame.caller}, true
	}
	if r.Node.Kind != tsgo.KindCallExpression {
		return r, in, false
	}
	builder := r.callee(r.Node)
	if builder.Node == nil {
		return r, in, false
	}
	var returned *tsgo.Node
	if exits := code.ReturnsOf(builder.Node); len(exits) == 1 {
		returned = code.Returned(exits[0])
	}
	return builder.ref(returned, ""), reading{in.depth + 1, &frame{function: builder.Node, unit: r, call: r.Node, caller: in.frame}}, true
}

// givenFor returns the argument of a call in r's file for a parameter. Its node is nil where there is none.
// Where several may be, it is the call's callee, which cannot be read as a schema.
func (r ref) givenFor(parameter, call *tsgo.Node) ref {
	switch given := code.ArgumentsFor(call, parameter); {
	case parameter.IsRest() || slices.ContainsFunc(code.ArgumentsOf(call), code.IsSpread):
		return r.ref(code.CalleeOf(call), "")
	case len(given) == 0:
		return r.ref(nil, "")
	default:
		return r.ref(given[0], "")
	}
}

// drops reports whether the schema r can be read to its end, does not list the field f, and lets no unlisted field through.
func (r ref) drops(f code.Fields, in reading) bool {
	head, rest := f.First()
	if r.Node == nil || head == "" || head.IsWild() || in.depth > maxSchemaDepth {
		return false
	}
	if r = r.resolved(false); r.Node == nil || r.IsModule || r.Fields != "" && r.Fields != ".shape" {
		return false
	}
	if schema, next, ok := r.built(in); ok {
		return schema.Node == nil && r.Node.Kind == tsgo.KindParameter && r.Node.Initializer() == nil || schema.drops(f, next)
	}
	keeps := func(part *tsgo.Node) bool { return !r.ref(part, "").drops(f, in.deeper()) }
	switch r.Node.Kind {
	case tsgo.KindObjectLiteralExpression:
		return !slices.ContainsFunc(r.Node.Properties(), func(property *tsgo.Node) bool {
			if code.IsSpread(property) {
				return keeps(property.Expression())
			}
			name := source.NameOf(property)
			return name == "" || code.Field(name) == head && !r.ref(code.PropertyValue(property), "").drops(rest, in.deeper())
		})
	case tsgo.KindArrayLiteralExpression:
		return !slices.ContainsFunc(r.Node.Elements(), keeps)
	default:
		m, ok := r.Find(code.SetClosedSchemas, r.Node)
		return ok && !slices.ContainsFunc(r.matched(&m), func(part ref) bool { return !part.drops(f, in.deeper()) })
	}
}

// refined is the effect of the test in `schema.refine(test)` on the text that passes it.
func (r ref) refined() (e effect) {
	m, ok := r.Find(code.SetRefinements, r.Node)
	if !ok || r.rough {
		return e
	}
	test := r.of(m.Capture("FUNCTION").Function()).ifShort()
	if test.Node == nil {
		return e
	}
	for _, c := range test.summary(code.Truthy) {
		if t := c.subject; t.isParameter && t.origin.Node.Parent == test.Node && code.IndexOf(t.origin.Node) == 0 && t.id == "" && !t.changed {
			e.clears |= c.clears
		}
	}
	return e
}

// schemaAt reads a schema of any library that builds them by calls, going by the names that the rules list under `schema`.
func (r ref) schemaAt(f code.Fields, in reading) (e effect, found bool) {
	if r.Node == nil || in.depth > maxSchemaDepth {
		return e, false
	}
	if r = r.resolved(false); r.Node == nil || r.IsModule {
		return e, false
	}
	if in.frame != nil && (r.Unit != in.frame.unit.callee(in.frame.call).Unit || !in.frame.function.Holds(r.Node)) {
		in.frame = nil // a schema from outside the builder is the same for all its calls
	}
	answer := code.Remember(r.Model, &r.schemas, schemaField{r.Ref, f, in.frame, r.rough}, func() (answer schemaAnswer) {
		if r.rough && in == (reading{}) {
			return r.sharedSchemaAt(f)
		}
		answer.effect, answer.found = r.resolvedSchemaAt(f, in)
		return answer
	})
	return answer.effect, answer.found
}

// sharedSchemaAt reads a schema once for all the routes that use it. The rough pass can, as it reads no test in one.
func (r ref) sharedSchemaAt(f code.Fields) schemaAnswer {
	type question struct {
		rules *group
		field code.Fields
	}
	answer, err := code.Shared(r.Ref, question{r.group, f}, func(schema code.Ref) (answer schemaAnswer) {
		answer.effect, answer.found = r.newAnalysis(schema.Model, code.AllRules).of(schema).resolvedSchemaAt(f, reading{})
		return answer
	})
	r.GiveUpOn(err)
	return answer
}

// schemaField is a question for schemaAt. Schemas share their parts, so one that is read afresh at each use costs exponential time.
type schemaField struct {
	schema code.Ref
	field  code.Fields
	frame  *frame
	rough  bool
}

type schemaAnswer struct {
	effect
	found bool
}

func (r ref) resolvedSchemaAt(f code.Fields, in reading) (e effect, found bool) {
	if r.Node.Kind == tsgo.KindCallExpression && r.IsIn(code.SetHarmless, r.Node) {
		return e, true
	}
	inner, _ := r.Fields.Under(".shape")
	f = inner.Then(f)
	if schema, next, ok := r.with("").built(in); ok {
		return schema.schemaAt(f, next)
	}
	switch r.Node.Kind {
	case tsgo.KindObjectLiteralExpression:
		if e, found = r.describedAt(f, in); found {
			return e, true
		}
		return r.shapeAt(f, in)
	case tsgo.KindArrayLiteralExpression:
		return r.alternativesAt(r.Node.Elements(), f, in)
	case tsgo.KindCallExpression:
		return r.builderAt(f, in)
	default:
		return e, false
	}
}

func (r ref) shapeAt(f code.Fields, in reading) (e effect, found bool) {
	if f == code.Deep { // an object is as safe as its least safe field
		var fields []*tsgo.Node
		for _, property := range r.Node.Properties() {
			fields = append(fields, code.PropertyValue(property))
		}
		return r.alternativesAt(fields, f, in)
	}
	head, rest := f.First()
	for _, property := range slices.Backward(r.Node.Properties()) {
		switch {
		case found:
		case code.IsSpread(property):
			e, found = r.ref(property.Expression(), "").schemaAt(f, in.deeper())
		case code.Field(source.NameOf(property)) == head:
			e, found = r.ref(code.PropertyValue(property), "").schemaAt(rest, in.deeper())
		}
	}
	return e, found
}

func (r ref) alternativesAt(alternatives []*tsgo.Node, f code.Fields, in reading) (e effect, found bool) {
	for _, alternative := range alternatives {
		if one, ok := r.ref(alternative, "").schemaAt(f, in.deeper()); ok && found {
			e = effect{clears: e.clears & one.clears, doubts: e.doubts & one.doubts}
		} else if ok {
			e, found = one, true
		}
	}
	return e, found
}

func (r ref) builderAt(f code.Fields, in reading) (e effect, found bool) {
	receiver, name := code.MethodOf(r.Node)
	if f == "" {
		e = r.refined()
	}
	hasShape := f == code.Deep && slices.ContainsFunc(r.Node.Arguments(), func(argument *tsgo.Node) bool {
		shape := r.ref(argument, "").resolved(false)
		_, isSchema := shape.schemaAt(f, in.deeper())
		return isSchema && shape.Node.Kind == tsgo.KindObjectLiteralExpression
	})
	if name == "or" || hasShape || f == code.Deep && name == "merge" {
		return r.alternativesAt(append([]*tsgo.Node{receiver}, r.Node.Arguments()...), f, in)
	}
	for _, part := range slices.Backward(append([]*tsgo.Node{receiver}, r.Node.Arguments()...)) {
		if regex, ok := r.ref(part, "").regex(); ok {
			e.clears |= r.excluded(regex.rejects).anywhere().clears
		}
		if found && !f.IsText() {
			break // an extension overrules what it extends
		}
		inner, ok := r.ref(part, "").schemaAt(f, in.deeper())
		e, found = effect{clears: e.clears | inner.clears, doubts: e.doubts | inner.doubts}, found || ok
	}
	for _, u := range r.sanitizers.Others {
		if u.Schema.Has(name) && (f.IsText() || f == code.Unlisted || u.Sure == 0) {
			e.add(u, false)
		}
	}
	return e, found || f.IsText() || f == code.Unlisted
}

// addSchemaNamed adds the effect of the builder, decorator or type of a name.
func (a *analysis) addSchemaNamed(e *effect, name string) {
	for _, u := range a.sanitizers.Others {
		if u.Schema.Has(name) {
			e.add(u, false)
		}
	}
}

// describedAt reads a JSON Schema, where r is one.
func (r ref) describedAt(f code.Fields, in reading) (e effect, found bool) {
	if properties := code.Property(r.Node, "properties"); properties != nil && (!f.IsText() || f == code.Deep) {
		return r.ref(properties, "").schemaAt(f, in.deeper())
	}
	for _, key := range []string{"type", "format"} {
		if name, ok := source.StringValue(code.Property(r.Node, key)); ok && f.IsText() {
			r.addSchemaNamed(&e, name)
			found = true
		}
	}
	for _, key := range []string{"enum", "pattern"} {
		if found && code.Property(r.Node, key) != nil {
			r.addSchemaNamed(&e, key)
		}
	}
	return e, found
}
