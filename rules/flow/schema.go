package flow

import (
	"slices"

	"prevent/engine/code"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// maxSchemaDepth bounds schemas and types, which may refer to themselves.
const maxSchemaDepth = 40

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
	e, found := r.schemaAt(f, 0)
	if !found && f == code.Unlisted {
		return effect{clears: code.AllRules} // most schemas drop or refuse the keys that they do not list
	} else if !found {
		e = e.orDoubt()
	}
	return r.blaming(unknownSchema, e)
}

// schemaAt reads a schema of any library that builds them by calls, going by the names that the rules list under `schema`.
func (r ref) schemaAt(f code.Fields, depth int) (e effect, found bool) {
	if r.Node == nil || depth > maxSchemaDepth {
		return e, false
	}
	if r = r.resolved(false); r.Node == nil || r.IsModule {
		return e, false
	}
	inner, _ := r.Fields.Under(".shape")
	f = inner.Then(f)
	switch r.Node.Kind {
	case tsgo.KindObjectLiteralExpression:
		if e, found = r.describedAt(f, depth); found {
			return e, true
		}
		return r.shapeAt(f, depth)
	case tsgo.KindArrayLiteralExpression:
		return r.alternativesAt(r.Node.Elements(), f, depth)
	case tsgo.KindCallExpression:
		return r.builderAt(f, depth)
	default:
		return e, false
	}
}

func (r ref) shapeAt(f code.Fields, depth int) (e effect, found bool) {
	if f == code.Deep { // an object is as safe as its least safe field
		var fields []*tsgo.Node
		for _, property := range r.Node.Properties() {
			fields = append(fields, code.PropertyValue(property))
		}
		return r.alternativesAt(fields, f, depth)
	}
	head, rest := f.First()
	for _, property := range slices.Backward(r.Node.Properties()) {
		switch {
		case found:
		case code.IsSpread(property):
			e, found = r.ref(property.Expression(), "").schemaAt(f, depth+1)
		case code.Field(source.NameOf(property)) == head:
			e, found = r.ref(code.PropertyValue(property), "").schemaAt(rest, depth+1)
		}
	}
	return e, found
}

func (r ref) alternativesAt(alternatives []*tsgo.Node, f code.Fields, depth int) (e effect, found bool) {
	for _, alternative := range alternatives {
		if one, ok := r.ref(alternative, "").schemaAt(f, depth+1); ok && found {
			e = effect{clears: e.clears & one.clears, doubts: e.doubts & one.doubts}
		} else if ok {
			e, found = one, true
		}
	}
	return e, found
}

func (r ref) builderAt(f code.Fields, depth int) (e effect, found bool) {
	receiver, name := code.MethodOf(r.Node)
	if r.IsIn(code.SetHarmless, r.Node) {
		return e, true
	}
	if builder := r.callee(r.Node); builder.Node != nil {
		if exits := code.ReturnsOf(builder.Node); len(exits) == 1 {
			return builder.ref(code.Returned(exits[0]), "").schemaAt(f, depth+1)
		}
		return e, false
	}
	hasShape := f == code.Deep && slices.ContainsFunc(r.Node.Arguments(), func(argument *tsgo.Node) bool {
		shape := r.ref(argument, "").resolved(false)
		_, isSchema := shape.schemaAt(f, depth+1)
		return isSchema && shape.Node.Kind == tsgo.KindObjectLiteralExpression
	})
	if name == "or" || hasShape || f == code.Deep && name == "merge" {
		return r.alternativesAt(append([]*tsgo.Node{receiver}, r.Node.Arguments()...), f, depth)
	}
	for _, part := range slices.Backward(append([]*tsgo.Node{receiver}, r.Node.Arguments()...)) {
		if regex, ok := r.ref(part, "").regex(); ok {
			e.clears |= r.excluded(regex.rejects).anywhere().clears
		}
		if found && !f.IsText() {
			break // an extension overrules what it extends
		}
		inner, ok := r.ref(part, "").schemaAt(f, depth+1)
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
func (r ref) describedAt(f code.Fields, depth int) (e effect, found bool) {
	if properties := code.Property(r.Node, "properties"); properties != nil && (!f.IsText() || f == code.Deep) {
		return r.ref(properties, "").schemaAt(f, depth+1)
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
