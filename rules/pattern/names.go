package pattern

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// matchName matches a variable, a module or a member: as it is written, or else by where it was imported from.
func (s *search) matchName(t *term, node *tsgo.Node, rest next) bool {
	if t.form == module && node.Kind == tsgo.KindCallExpression {
		origin, ok := s.file.Origin(node)
		return ok && isModule(t, origin) && rest()
	}
	if family(node.Kind) != tsgo.KindIdentifier {
		return false
	}
	object, name, isMember := source.Member(node)
	switch {
	case t.form == member && isMember:
		key := t.parts[1]
		if key.form != one && key.text != name {
			return false
		}
		if s.matchPart(t.parts[0], object, func() bool { return s.bindKey(key, memberName(node), rest) }) {
			return true
		}
	case t.form == variable && isMember && name == t.text && isGlobalObject(s.file, object):
		return rest()
	case node.Kind == tsgo.KindIdentifier && code.IsPropertyName(node):
		return false
	case t.form == variable && node.Kind == tsgo.KindIdentifier && node.Text() == t.text:
		return rest()
	}
	if node.Kind == tsgo.KindIdentifier && !code.IsVariable(node) || t.form == member && t.parts[0].form == one {
		return false
	}
	origin, ok := s.file.Origin(node)
	if !ok {
		return false
	}
	origin.Members = slices.DeleteFunc(slices.Clone(origin.Members), func(name string) bool { return name == "default" })
	if last := len(origin.Members) - 1; t.form == variable && !isMember && last >= 0 && origin.Members[last] == t.text {
		return rest()
	}
	return s.matchOrigin(t, origin, node, rest)
}

// matchOrigin matches a chain of names with the path to an import. A subpath counts as a member: "fs/promises" is fs.promises.
func (s *search) matchOrigin(t *term, origin source.Origin, node *tsgo.Node, rest next) bool {
	if t.form != member {
		return isModule(t, origin) && rest()
	}
	var name string
	if last := len(origin.Members) - 1; last >= 0 {
		name, origin.Members = origin.Members[last], origin.Members[:last]
	} else if slash := strings.LastIndexByte(origin.Module, '/'); slash > 0 {
		name, origin.Module = origin.Module[slash+1:], origin.Module[:slash]
	} else {
		return false
	}
	key := t.parts[1]
	if key.form == one {
		return s.matchOrigin(t.parts[0], origin, node, func() bool { return s.bind(key.text, Value{Node: node, text: name}, rest) })
	}
	return key.text == name && s.matchOrigin(t.parts[0], origin, node, rest)
}

func (s *search) bindKey(key *term, name *tsgo.Node, rest next) bool {
	if key.form != one {
		return rest()
	}
	return s.bind(key.text, Value{Node: name}, rest)
}

func isModule(t *term, origin source.Origin) bool {
	return (t.form == module || t.form == variable) && len(origin.Members) == 0 && origin.Module == t.text
}

func memberName(member *tsgo.Node) *tsgo.Node {
	if member.Kind == tsgo.KindElementAccessExpression {
		return source.Unwrap(member.Key())
	}
	return member.Name()
}

func isGlobalObject(file *source.File, node *tsgo.Node) bool {
	return node.Kind == tsgo.KindIdentifier && slices.Contains([]string{"globalThis", "window", "global", "self"}, node.Text()) &&
		file.Declaration(node) == nil
}

// isGlobal reports whether the first name of a variable, member or call is declared nowhere in the file.
func isGlobal(u *code.Unit, node *tsgo.Node) bool {
	for {
		switch node = source.Unwrap(node); node.Kind {
		case tsgo.KindIdentifier:
			return u.File.Declaration(node) == nil
		case tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression, tsgo.KindCallExpression, tsgo.KindNewExpression:
			node = node.Expression()
		default:
			return false
		}
	}
}

// aliases holds the names of a file's variables that may stand for another name.
type aliases map[string]bool

func findAliases(file *source.File) aliases {
	found := aliases{}
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindImportClause, tsgo.KindNamespaceImport, tsgo.KindImportEqualsDeclaration:
			found[source.NameOf(node)] = true
		case tsgo.KindImportSpecifier, tsgo.KindBindingElement:
			if node.PropertyName() != nil {
				found[source.NameOf(node)] = true
			}
		case tsgo.KindVariableDeclaration:
			if isNamed(node.Initializer()) {
				found[source.NameOf(node)] = true
			}
		case tsgo.KindBinaryExpression:
			if node.Operator() == tsgo.KindEqualsToken && node.Left().Kind == tsgo.KindIdentifier && isNamed(node.Right()) {
				found[node.Left().Text()] = true
			}
		default:
		}
		return true
	})
	return found
}

func isNamed(node *tsgo.Node) bool {
	switch node = source.Unwrap(node); {
	case node == nil:
		return false
	case node.Kind == tsgo.KindAwaitExpression:
		return isNamed(node.Expression())
	case node.Kind == tsgo.KindCallExpression:
		return source.LoadedModule(node) != nil
	}
	return family(node.Kind) == tsgo.KindIdentifier
}

// resolvedName returns the last name of what an alias stands for.
func resolvedName(file *source.File, node *tsgo.Node) string {
	origin, ok := file.Origin(node)
	if !ok {
		return Name(file.Value(node))
	}
	return origin.Name()
}
