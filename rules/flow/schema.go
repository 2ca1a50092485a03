package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// maxSchemaDepth bounds schemas and types, which may refer to themselves.
const maxSchemaDepth = 40

// parsed traces `$SCHEMA.parse($X)`. Where the result wraps the value, as safeParse's does, the entry is `deep`.
func (r ref) parsed(m *match) taints {
	asked := r.fields
	if head, rest := asked.first(); m.entry.deep {
		if asked = rest; !slices.Contains([]fields{".data", ".value", ".output", deep}, head) {
			return nil
		}
	}
	ts := m.capture("X").below(asked)
	if len(ts) == 0 {
		return nil
	}
	return r.derived(ts, "").after(m.capture("SCHEMA").validating(asked))
}

// declaredSchema is the effect of the schema that a call earlier in the handler's chain declares: `.input(schema).query(handler)`.
func (u *unit) declaredSchema(methods names, handler *tsgo.Node, f fields) (e effect) {
	if methods == nil || handler == nil {
		return e
	}
	for call := handler.Parent; call != nil && call.Kind == tsgo.KindCallExpression; {
		receiver, name := methodOf(call)
		if methods.has(name) && len(call.Arguments()) > 0 {
			return u.ref(call.Arguments()[0], "").validating(f)
		}
		call = receiver
	}
	return e
}

// validating is the effect of the schema r on the field f of what it accepts. A schema that cannot be read casts doubt.
func (r ref) validating(f fields) effect {
	e, found := r.schemaAt(f, 0)
	if !found {
		return e.orDoubt()
	}
	return e
}

// schemaAt reads a schema of any library that builds them by calls, going by the names that the rules list under `schema`.
func (r ref) schemaAt(f fields, depth int) (e effect, found bool) {
	if r.node == nil || depth > maxSchemaDepth {
		return e, false
	}
	if r = r.resolved(false); r.node == nil || r.isModule {
		return e, false
	}
	inner, _ := r.fields.under(".shape")
	f = inner.then(f)
	switch r.node.Kind {
	case tsgo.KindObjectLiteralExpression:
		return r.shapeAt(f, depth)
	case tsgo.KindArrayLiteralExpression:
		return r.alternativesAt(r.node.Elements(), f, depth)
	case tsgo.KindCallExpression:
		return r.builderAt(f, depth)
	default:
		return e, false
	}
}

func (r ref) shapeAt(f fields, depth int) (e effect, found bool) {
	head, rest := f.first()
	for _, property := range slices.Backward(r.node.Properties()) {
		switch {
		case found:
		case isSpread(property):
			e, found = r.ref(property.Expression(), "").schemaAt(f, depth+1)
		case field(source.NameOf(property)) == head:
			e, found = r.ref(propertyValue(property), "").schemaAt(rest, depth+1)
		}
	}
	return e, found
}

func (r ref) alternativesAt(alternatives []*tsgo.Node, f fields, depth int) (e effect, found bool) {
	for _, alternative := range alternatives {
		if one, ok := r.ref(alternative, "").schemaAt(f, depth+1); ok && found {
			e = effect{clears: e.clears & one.clears, doubts: e.doubts & one.doubts}
		} else if ok {
			e, found = one, true
		}
	}
	return e, found
}

func (r ref) builderAt(f fields, depth int) (e effect, found bool) {
	receiver, name := methodOf(r.node)
	if builder := r.callee(r.node); builder.node != nil {
		if exits := returnsOf(builder.node); len(exits) == 1 {
			return builder.ref(returned(exits[0]), "").schemaAt(f, depth+1)
		}
		return e, false
	}
	if name == "or" {
		return r.alternativesAt(append([]*tsgo.Node{receiver}, r.node.Arguments()...), f, depth)
	}
	for _, part := range append(slices.Clone(r.node.Arguments()), receiver) {
		if regex, ok := r.ref(part, "").regex(); ok {
			e.clears |= r.excluded(regex.rejects).clears
		}
		if found && !f.isText() {
			break // an extension overrules what it extends
		}
		inner, ok := r.ref(part, "").schemaAt(f, depth+1)
		e, found = effect{clears: e.clears | inner.clears, doubts: e.doubts | inner.doubts}, found || ok
	}
	for _, u := range r.sanitizers.others {
		if u.schema.has(name) && (f.isText() || u.sure == 0) {
			e.add(u, false)
		}
	}
	return e, found || f.isText()
}

// typed is the effect of a declared type on the field f of its value: a number or one of a few literals carries no attack.
func (r ref) typed(annotation *tsgo.Node, f fields, depth int) effect {
	if annotation == nil || depth > maxSchemaDepth {
		return effect{}
	}
	r.spend(1)
	switch annotation.Kind {
	case tsgo.KindNumberKeyword, tsgo.KindBooleanKeyword, tsgo.KindBigIntKeyword, tsgo.KindLiteralType, tsgo.KindUndefinedKeyword, tsgo.KindEnumDeclaration:
		return effect{clears: allRules}
	case tsgo.KindParenthesizedType, tsgo.KindTypeAliasDeclaration:
		return r.typed(annotation.Type(), f, depth+1)
	case tsgo.KindArrayType:
		return r.typed(annotation.ElementType(), f.element(), depth+1)
	case tsgo.KindTypeOperator, tsgo.KindIndexedAccessType:
		if f.isText() {
			return effect{doubts: allRules} // keyof T, (typeof values)[number]
		}
	case tsgo.KindUnionType:
		e := effect{clears: allRules, doubts: allRules}
		for _, member := range annotation.Alternatives() {
			one := r.typed(member, f, depth+1)
			e = effect{clears: e.clears & one.clears, doubts: e.doubts & (one.clears | one.doubts)}
		}
		return e
	case tsgo.KindTypeLiteral, tsgo.KindInterfaceDeclaration, tsgo.KindClassDeclaration:
		return r.typedMember(annotation.Members(), f, depth)
	case tsgo.KindTypeReference:
		return r.typedByName(annotation, f, depth)
	default:
	}
	return effect{}
}

func (r ref) typedMember(members []*tsgo.Node, f fields, depth int) (e effect) {
	head, rest := f.first()
	for _, member := range members {
		if (member.Kind == tsgo.KindPropertySignature || member.Kind == tsgo.KindPropertyDeclaration) && field(source.NameOf(member)) == head {
			e = r.typed(member.Type(), rest, depth+1)
			for _, decorator := range member.Decorators() {
				for _, u := range r.sanitizers.others {
					if u.schema.has(source.DottedName(decorator.Expression())) {
						e.add(u, false)
					}
				}
			}
		}
	}
	return e
}

func (r ref) typedByName(reference *tsgo.Node, f fields, depth int) effect {
	name, arguments := typeName(reference), reference.TypeArguments()
	switch {
	case name.Text() == "Date":
		return effect{clears: allRules}
	case len(arguments) > 0 && slices.Contains([]string{"Promise", "Partial", "Required", "Readonly", "Pick", "Omit"}, name.Text()):
		return r.typed(arguments[0], f, depth+1)
	case len(arguments) > 0:
		return effect{}
	}
	for _, statement := range r.file.Root().Statements() {
		if (statement.Kind == tsgo.KindInterfaceDeclaration || statement.Kind == tsgo.KindTypeAliasDeclaration) && source.NameOf(statement) == name.Text() {
			return r.typed(statement, f, depth+1)
		}
	}
	if declared := r.ref(name, "").resolved(false); declared.node != nil && !declared.isModule {
		return declared.typed(declared.node, f, depth+1)
	}
	return effect{}
}
