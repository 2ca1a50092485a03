package pattern

import (
	"maps"
	"slices"
	"strings"
	"sync"

	tsgo "github.com/microsoft/typescript-go/prevent"
	"gopkg.in/yaml.v3"

	"prevent/engine/code"
	"prevent/engine/plumbing/yamlfile"
)

// kindsByName holds the compiler's kinds in snake case, and families of them.
var kindsByName = sync.OnceValue(func() map[string]kindOf {
	kinds := map[string]kindOf{
		"function": {
			tsgo.KindFunctionDeclaration, tsgo.KindFunctionExpression, tsgo.KindArrowFunction,
			tsgo.KindMethodDeclaration, tsgo.KindConstructor, tsgo.KindGetAccessor, tsgo.KindSetAccessor,
		},
		"loop":   {tsgo.KindForStatement, tsgo.KindForInStatement, tsgo.KindForOfStatement, tsgo.KindWhileStatement, tsgo.KindDoStatement},
		"class":  {tsgo.KindClassDeclaration, tsgo.KindClassExpression},
		"string": {tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral},
		"member": {tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression},
		"tag":    {tsgo.KindJsxElement, tsgo.KindJsxSelfClosingElement},
	}
	for kind := tsgo.KindUnknown + 1; kind <= tsgo.KindSourceFile; kind++ {
		kinds[code.SnakeCase(strings.TrimPrefix(kind.String(), "Kind"))] = kindOf{kind}
	}
	return kinds
})

func kindsNamed(node *yaml.Node) (clause, error) {
	names := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode && len(node.Content) > 0 {
		names = node.Content
	}
	var all kindOf
	for _, name := range names {
		kinds, known := kindsByName()[code.SnakeCase(name.Value)]
		if !known {
			return nil, yamlfile.Errorf(name, "%s", yamlfile.Unknown("kind", name.Value, slices.Sorted(maps.Keys(kindsByName()))))
		}
		all = append(all, kinds...)
	}
	return all, nil
}

// family maps the kinds that one piece of example code can match to a single one.
func family(kind tsgo.Kind) tsgo.Kind {
	switch kind {
	case tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression:
		return tsgo.KindIdentifier
	case tsgo.KindNoSubstitutionTemplateLiteral:
		return tsgo.KindStringLiteral
	case tsgo.KindFunctionDeclaration, tsgo.KindArrowFunction, tsgo.KindMethodDeclaration,
		tsgo.KindConstructor, tsgo.KindGetAccessor, tsgo.KindSetAccessor:
		return tsgo.KindFunctionExpression
	case tsgo.KindShorthandPropertyAssignment:
		return tsgo.KindPropertyAssignment
	case tsgo.KindJsxSelfClosingElement:
		return tsgo.KindJsxElement
	default:
		return kind
	}
}
