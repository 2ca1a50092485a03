package pattern

import (
	"path"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// matchName matches a variable, a module or a member: as it is written, or else by where it was imported from.
func (s *search) matchName(t *term, node *tsgo.Node, rest next) bool {
	if t.form == module && node.Kind == tsgo.KindCallExpression {
		from, members, ok := s.unit.Ref(node, "").Import()
		return ok && s.matchImport(t, from, members, node, rest)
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
	case t.form == variable && isMember && name == t.text && s.unit.Ref(object, "").IsGlobalObject():
		return rest()
	case node.Kind == tsgo.KindIdentifier && code.IsPropertyName(node):
		return false
	case t.form == variable && node.Kind == tsgo.KindIdentifier && node.Text() == t.text:
		return rest()
	}
	if node.Kind == tsgo.KindIdentifier && !code.IsVariable(node) || t.form == member && t.parts[0].form == one {
		return false
	}
	from, members, ok := s.unit.Ref(node, "").Import()
	if last := len(members) - 1; t.form == variable && !isMember && last >= 0 && members[last] == t.text {
		return rest()
	}
	return ok && s.matchImport(t, from, members, node, rest)
}

// matchImport matches a chain of names with the path to an import. A subpath counts as a member: "fs/promises" is fs.promises.
func (s *search) matchImport(t *term, from string, members []string, node *tsgo.Node, rest next) bool {
	if t.form != member {
		return (t.form == module || t.form == variable) && len(members) == 0 && from == t.text && rest()
	}
	var name string
	if last := len(members) - 1; last >= 0 {
		name, members = members[last], members[:last]
	} else if slash := strings.LastIndexByte(from, '/'); slash > 0 {
		name, from = from[slash+1:], from[:slash]
	} else {
		return false
	}
	key := t.parts[1]
	if key.form == one {
		return s.matchImport(t.parts[0], from, members, node, func() bool { return s.bind(key.text, Value{Node: node, text: name}, rest) })
	}
	return key.text == name && s.matchImport(t.parts[0], from, members, node, rest)
}

func (s *search) bindKey(key *term, name *tsgo.Node, rest next) bool {
	if key.form != one {
		return rest()
	}
	return s.bind(key.text, Value{Node: name}, rest)
}

func memberName(member *tsgo.Node) *tsgo.Node {
	if member.Kind == tsgo.KindElementAccessExpression {
		return source.Unwrap(member.Key())
	}
	return member.Name()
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
func resolvedName(u *code.Unit, node *tsgo.Node) string {
	if value := u.Ref(node, "").Resolved(true); value.IsModule {
		return path.Base(value.Key())
	}
	return Name(u.File.Value(node))
}
