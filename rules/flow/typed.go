package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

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
