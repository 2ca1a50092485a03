package source

import (
	"slices"
	"sync/atomic"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/plumbing/lazy"
)

// namesakes are the declarations of one name, by scope. Most names have only a first.
type namesakes struct {
	firstScope, first *tsgo.Node
	others            map[*tsgo.Node]*tsgo.Node
}

func (n *namesakes) in(scope *tsgo.Node) *tsgo.Node {
	if scope == n.firstScope {
		return n.first
	}
	return n.others[scope]
}

func (n namesakes) with(scope, declaration *tsgo.Node) namesakes {
	switch {
	case n.first == nil || scope == n.firstScope:
		n.firstScope, n.first = scope, declaration
	case n.others == nil:
		n.others = map[*tsgo.Node]*tsgo.Node{scope: declaration}
	default:
		n.others[scope] = declaration
	}
	return n
}

type scopes struct {
	declarations map[string]namesakes
	// all are the declarations, each of which keeps its place here. The first is nil, for a global.
	all    []*tsgo.Node
	serial uint32
	// assigned holds the identifiers that are written after their declaration.
	assigned Uses
}

// Declaration returns what declares the variable that an identifier names: a
// VariableDeclaration, Parameter, BindingElement, function, class, enum,
// namespace, ImportClause, ImportSpecifier, NamespaceImport or
// ImportEqualsDeclaration. It returns nil for a global.
func (f *File) Declaration(identifier *tsgo.Node) *tsgo.Node {
	// The identifier keeps the scope table's serial number beside the place of the answer in it.
	s := f.scopes()
	if memo := identifier.Memo.Load(); uint32(memo>>32) == s.serial {
		return s.all[uint32(memo)]
	}
	declaration, place := f.Lookup(identifier, identifier.Text()), uint32(0)
	if declaration != nil {
		place = uint32(declaration.Memo.Load())
	}
	identifier.Memo.Store(uint64(s.serial)<<32 | uint64(place))
	return declaration
}

// Lookup returns the declaration that name would refer to at a node, or nil.
func (f *File) Lookup(at *tsgo.Node, name string) *tsgo.Node {
	declarations, declared := f.scopes().declarations[name]
	if declarations.others == nil && declarations.firstScope == f.Root() {
		return declarations.first
	}
	for ; declared && at != nil; at = at.Parent {
		if !isScope(at) {
			continue
		}
		if declaration := declarations.in(at); declaration != nil {
			return declaration
		}
	}
	return nil
}

// Writes returns the identifiers through which a declared variable is assigned again, in source order.
func (f *File) Writes(declaration *tsgo.Node) []*tsgo.Node {
	return f.scopes().assigned.Of(f, declaration)
}

// Uses are identifiers by name. The zero value is ready to use.
type Uses struct {
	byName map[string][]*tsgo.Node
	// grouped sorts a name's uses by declaration once, as minified code has thousands of variables named e.
	grouped lazy.Map[string, map[*tsgo.Node][]*tsgo.Node]
}

// Add records an identifier. It is not for concurrent use.
func (u *Uses) Add(identifier *tsgo.Node) {
	if u.byName == nil {
		u.byName = map[string][]*tsgo.Node{}
	}
	u.byName[identifier.Text()] = append(u.byName[identifier.Text()], identifier)
}

// Named returns those of a name. The caller must not change them.
func (u *Uses) Named(name string) []*tsgo.Node { return u.byName[name] }

// Of returns those that refer to a declaration, in the order added. The caller must not change them.
func (u *Uses) Of(f *File, declaration *tsgo.Node) []*tsgo.Node {
	name := NameOf(declaration)
	if u.byName[name] == nil {
		return nil
	}
	return slices.Clip(u.grouped.Get(name, func() map[*tsgo.Node][]*tsgo.Node {
		groups := map[*tsgo.Node][]*tsgo.Node{}
		for _, identifier := range u.byName[name] {
			declared := f.Declaration(identifier)
			groups[declared] = append(groups[declared], identifier)
		}
		return groups
	})[declaration])
}

// Value follows a variable that is set once, at its declaration, to that
// expression. Anything else is returned as it is, unwrapped.
func (f *File) Value(node *tsgo.Node) *tsgo.Node {
	const maxAliases = 16
	for range maxAliases {
		if node = Unwrap(node); node == nil || node.Kind != tsgo.KindIdentifier {
			break
		}
		declaration := f.Declaration(node)
		if declaration == nil || declaration.Kind != tsgo.KindVariableDeclaration ||
			declaration.Initializer() == nil || len(f.Writes(declaration)) > 0 {
			break
		}
		node = declaration.Initializer()
	}
	return Unwrap(node)
}

func isScope(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindBlock, tsgo.KindCaseBlock, tsgo.KindCatchClause, tsgo.KindClassExpression,
		tsgo.KindForStatement, tsgo.KindForInStatement, tsgo.KindForOfStatement:
		return true
	default:
		return isVarScope(node)
	}
}

func isVarScope(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindSourceFile || node.Kind == tsgo.KindModuleBlock || tsgo.IsFunction(node)
}

var tablesMade atomic.Uint32

func (f *File) bind() *scopes {
	s := &scopes{declarations: map[string]namesakes{}, all: []*tsgo.Node{nil}, serial: tablesMade.Add(1)}
	Walk(f.Root(), func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindVariableDeclaration, tsgo.KindParameter, tsgo.KindBindingElement:
			s.declare(node, variableScope(node))
		case tsgo.KindFunctionDeclaration, tsgo.KindClassDeclaration, tsgo.KindEnumDeclaration, tsgo.KindModuleDeclaration,
			tsgo.KindImportClause, tsgo.KindImportSpecifier, tsgo.KindNamespaceImport, tsgo.KindImportEqualsDeclaration:
			s.declare(node, nearest(node, isScope))
		case tsgo.KindFunctionExpression, tsgo.KindClassExpression:
			s.declare(node, node)
		case tsgo.KindBinaryExpression:
			if tsgo.IsAssignmentOperator(node.Operator()) {
				s.assign(node.Left())
			}
		case tsgo.KindPostfixUnaryExpression:
			s.assign(node.Operand())
		case tsgo.KindPrefixUnaryExpression:
			if node.Operator() == tsgo.KindPlusPlusToken || node.Operator() == tsgo.KindMinusMinusToken {
				s.assign(node.Operand())
			}
		case tsgo.KindForInStatement, tsgo.KindForOfStatement:
			s.assign(node.Initializer())
		case tsgo.KindInterfaceDeclaration, tsgo.KindTypeAliasDeclaration:
			return false
		default:
			return !tsgo.IsType(node)
		}
		return true
	})
	return s
}

func (s *scopes) declare(declaration, scope *tsgo.Node) {
	name := declaration.Name()
	if name == nil || name.Kind != tsgo.KindIdentifier {
		return
	}
	declaration.Memo.Store(uint64(len(s.all)))
	s.all = append(s.all, declaration)
	known := s.declarations[name.Text()]
	switch first := known.in(scope); {
	case first == nil, first == scope, first.Kind == tsgo.KindFunctionDeclaration && first.Body() == nil:
		s.declarations[name.Text()] = known.with(scope, declaration) // also past a function's own name, and past its overloads
	case declaration.Kind == tsgo.KindVariableDeclaration && declaration.Initializer() != nil:
		s.assign(name) // `var` again: the same variable, with a new value
	}
}

// assign records the variables in the target of an assignment, which may destructure.
func (s *scopes) assign(target *tsgo.Node) {
	switch target = Unwrap(target); target.Kind {
	case tsgo.KindIdentifier:
		s.assigned.Add(target)
	case tsgo.KindArrayLiteralExpression, tsgo.KindObjectLiteralExpression, tsgo.KindSpreadElement, tsgo.KindSpreadAssignment:
		target.ForEachChild(func(child *tsgo.Node) bool {
			s.assign(child)
			return false
		})
	case tsgo.KindShorthandPropertyAssignment:
		s.assign(target.Name())
	case tsgo.KindPropertyAssignment:
		s.assign(target.Initializer())
	default:
	}
}

func variableScope(declaration *tsgo.Node) *tsgo.Node {
	for declaration.Kind == tsgo.KindBindingElement {
		declaration = declaration.Parent.Parent
	}
	owner := declaration.Parent
	switch {
	case owner.Kind != tsgo.KindVariableDeclarationList:
		return owner // the function of a parameter, or a catch clause
	case owner.Flags&tsgo.NodeFlagsBlockScoped == 0:
		return nearest(owner, isVarScope)
	}
	return nearest(owner, isScope)
}

func nearest(node *tsgo.Node, accepts func(*tsgo.Node) bool) *tsgo.Node {
	for node = node.Parent; node != nil && !accepts(node); {
		node = node.Parent
	}
	return node
}
