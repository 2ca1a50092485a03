package flow

import (
	"slices"
	"strings"

	"prevent/engine/code"

	tsgo "github.com/microsoft/typescript-go/prevent"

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
func (r ref) givenFor(parameter, call *tsgo.Node) ref {
	if arguments, i := code.ArgumentsOf(call), code.IndexOf(parameter); i >= 0 && i < len(arguments) {
		return r.ref(arguments[i], "")
	}
	return r.ref(nil, "")
}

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
		answer.effect, answer.found = r.resolvedSchemaAt(f, in)
		return answer
	})
	return answer.effect, answer.found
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

// typed is the effect of a declared type on the field f of its value: a number or one of a few literals carries no attack.
func (r ref) typed(annotation *tsgo.Node, f code.Fields, depth int) effect {
	if annotation == nil || depth > maxSchemaDepth {
		return effect{}
	}
	r.Spend(1)
	switch annotation.Kind {
	case tsgo.KindNumberKeyword, tsgo.KindBooleanKeyword, tsgo.KindBigIntKeyword, tsgo.KindLiteralType, tsgo.KindUndefinedKeyword, tsgo.KindEnumDeclaration:
		return effect{clears: code.AllRules}
	case tsgo.KindParenthesizedType, tsgo.KindTypeAliasDeclaration:
		return r.typed(annotation.Type(), f, depth+1)
	case tsgo.KindArrayType:
		return r.typed(annotation.ElementType(), f.Element(), depth+1)
	case tsgo.KindTypeOperator, tsgo.KindIndexedAccessType:
		if f.IsText() {
			return effect{doubts: code.AllRules} // keyof T, (typeof values)[number]
		}
	case tsgo.KindUnionType:
		e := effect{clears: code.AllRules, doubts: code.AllRules}
		for _, member := range annotation.Alternatives() {
			one := r.typed(member, f, depth+1)
			e = effect{clears: e.clears & one.clears, doubts: e.doubts & (one.clears | one.doubts)}
		}
		return e
	case tsgo.KindTypeLiteral, tsgo.KindInterfaceDeclaration, tsgo.KindClassDeclaration:
		if f == code.Unlisted && annotation.Kind == tsgo.KindClassDeclaration {
			return effect{clears: code.AllRules} // a validating pipe is taken to strip what the class does not list
		}
		return r.typedMember(annotation.Members(), f, depth)
	case tsgo.KindTypeReference:
		return r.typedByName(annotation, f, depth)
	default:
	}
	return effect{}
}

func (r ref) typedMember(members []*tsgo.Node, f code.Fields, depth int) (e effect) {
	head, rest := f.First()
	for _, member := range members {
		if (member.Kind == tsgo.KindPropertySignature || member.Kind == tsgo.KindPropertyDeclaration) && code.Field(source.NameOf(member)) == head {
			e = r.typed(member.Type(), rest, depth+1)
			for _, decorator := range member.Decorators() {
				name := source.DottedName(decorator.Expression())
				if r.addSchemaNamed(&e, name); code.IsCall(decorator.Expression()) && r.MayBeOurs(decorator.Expression()) && r.Known().Predicates.Match(name) {
					e = e.orDoubt() // the project's own validator
				}
			}
		}
	}
	return e
}

func (r ref) typedByName(reference *tsgo.Node, f code.Fields, depth int) effect {
	name, arguments := code.TypeName(reference), reference.TypeArguments()
	switch {
	case name.Text() == "Date":
		return effect{clears: code.AllRules}
	case len(arguments) > 0 && slices.Contains([]string{"Promise", "Partial", "Required", "Readonly", "Pick", "Omit"}, name.Text()):
		return r.typed(arguments[0], f, depth+1)
	case len(arguments) > 0:
		return effect{}
	}
	if declared := r.of(r.TypeNamed(name)); declared.Node != nil {
		return declared.typed(declared.Node, f, depth+1)
	}
	return effect{}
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
