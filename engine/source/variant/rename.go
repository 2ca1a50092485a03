package variant

import (
	"strconv"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// naming proposes a new name; it is asked again with a higher attempt until the name is free.
type naming func(old string, attempt int) string

func numbered(old string, attempt int) string { return old + strconv.Itoa(attempt+2) }

func meaningless(_ string, attempt int) string { return "v" + strconv.Itoa(attempt) }

func rename(file *source.File, propose naming) []edit {
	var (
		uses   []*tsgo.Node
		taken  = map[string]bool{}
		pinned = map[string]bool{}
	)
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindIdentifier {
			taken[node.Text()] = true
			if pinsName(node) {
				pinned[node.Text()] = true
			} else if !tsgo.IsPropertyName(node) && isLocal(file, file.Declaration(node)) {
				uses = append(uses, node)
			}
		}
		return true
	})

	// One new name for each old name keeps shadowing as it was.
	renamed := map[string]string{}
	var edits []edit
	for _, use := range uses {
		old := use.Text()
		if pinned[old] {
			continue
		}
		for attempt := 0; renamed[old] == ""; attempt++ {
			if name := propose(old, attempt); !taken[name] {
				renamed[old], taken[name] = name, true
			}
		}
		text := renamed[old]
		if isShorthand(use) {
			text = old + ": " + text
		}
		edits = append(edits, edit{file.Start(use), use.End(), text})
	}
	return edits
}

// pinsName recognises the places where a name is more than a variable, or another thing altogether.
func pinsName(identifier *tsgo.Node) bool {
	switch identifier.Parent.Kind {
	case tsgo.KindExportSpecifier, tsgo.KindJsxOpeningElement, tsgo.KindJsxSelfClosingElement, tsgo.KindJsxNamespacedName,
		tsgo.KindLabeledStatement, tsgo.KindMetaProperty, tsgo.KindImportAttribute, tsgo.KindNamedTupleMember,
		tsgo.KindTypeReference, tsgo.KindTypeAliasDeclaration, tsgo.KindInterfaceDeclaration, tsgo.KindTypeParameter:
		return true
	case tsgo.KindShorthandPropertyAssignment:
		return identifier.Parent.Default() != nil
	default:
		return identifier.Text() == "this" || identifier.Text() == "require"
	}
}

func isShorthand(identifier *tsgo.Node) bool {
	switch parent := identifier.Parent; parent.Kind {
	case tsgo.KindShorthandPropertyAssignment:
		return parent.Name() == identifier
	case tsgo.KindBindingElement:
		return parent.Name() == identifier && parent.PropertyName() == nil &&
			parent.Parent.Kind == tsgo.KindObjectBindingPattern && !parent.IsRest()
	default:
		return false
	}
}

// isLocal spares imports, exports, parameters that declare a property, and the names of functions.
func isLocal(file *source.File, declaration *tsgo.Node) bool {
	if declaration == nil {
		return false
	}
	root := declaration
	for root.Kind == tsgo.KindBindingElement {
		root = root.Parent.Parent
	}
	switch root.Kind {
	case tsgo.KindParameter:
		return root.ModifierFlags() == 0
	case tsgo.KindVariableDeclaration:
		if root.Parent.Parent.ModifierFlags() != 0 {
			return false
		}
		_, imported := file.Origin(declaration.Name())
		return !imported && !namesFunction(declaration)
	default:
		return false
	}
}

func namesFunction(declaration *tsgo.Node) bool {
	found := false
	source.Walk(declaration.Initializer(), func(node *tsgo.Node) bool {
		if tsgo.IsFunction(node) {
			found = found || node.Body() != nil && source.FunctionName(node.Body()) == source.NameOf(declaration)
			return false
		}
		return true
	})
	return found
}
