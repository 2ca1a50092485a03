package tsgo

import (
	"sync/atomic"
	"unsafe"

	"github.com/microsoft/typescript-go/internal/ast"
)

// Node is a node of the compiler's syntax tree, seen through a type of the same layout.
//
// The compiler's own type leads to its generic arenas, and Go would instantiate
// those again, for ten CPU-seconds, in each package that can see a node. This
// one leads nowhere. Its methods are not inlined, as that would bring them back.
type Node struct {
	Kind     Kind
	Flags    ast.NodeFlags
	pos, end int32
	// Memo is free for the user of a tree, since no binder or checker gives it an id.
	Memo   atomic.Uint64
	Parent *Node
	_      [2]unsafe.Pointer
}

// NodeList is a list of nodes, with its place in the text.
type NodeList struct {
	pos, _ int32
	Nodes  []*Node
}

// An upgrade that changes a layout fails to compile here.
var _ = [1]struct{}{}[(unsafe.Sizeof(Node{})^unsafe.Sizeof(ast.Node{}))|
	(unsafe.Offsetof(Node{}.Kind)^unsafe.Offsetof(ast.Node{}.Kind))|
	(unsafe.Offsetof(Node{}.Flags)^unsafe.Offsetof(ast.Node{}.Flags))|
	(unsafe.Offsetof(Node{}.pos)^unsafe.Offsetof(ast.Node{}.Loc))|
	(unsafe.Offsetof(Node{}.Parent)^unsafe.Offsetof(ast.Node{}.Parent))|
	(unsafe.Sizeof(NodeList{})^unsafe.Sizeof(ast.NodeList{}))|
	(unsafe.Offsetof(NodeList{}.Nodes)^unsafe.Offsetof(ast.NodeList{}.Nodes))]

// These are functions, since the signature of a method would show the compiler's type.

func theirs(n *Node) *ast.Node { return (*ast.Node)(unsafe.Pointer(n)) }

func ours(n *ast.Node) *Node { return (*Node)(unsafe.Pointer(n)) }

func ourNodes(nodes []*ast.Node) []*Node { return *(*[]*Node)(unsafe.Pointer(&nodes)) }

func ourList(list *ast.NodeList) *NodeList { return (*NodeList)(unsafe.Pointer(list)) }

// Pos returns the offset at which the space and comments before the node start.
func (n *Node) Pos() int { return int(n.pos) }

// End returns the offset after the node's last token.
func (n *Node) End() int { return int(n.end) }

// Pos returns the offset after the token that opens the list.
func (l *NodeList) Pos() int { return int(l.pos) }

// ForEachChild visits the children in order until visit returns true, and reports whether it did.
//
//go:noinline
func (n *Node) ForEachChild(visit func(*Node) bool) bool {
	return theirs(n).ForEachChild(*(*ast.Visitor)(unsafe.Pointer(&visit)))
}

// Name returns the name of a declaration or of a member access, or nil.
//
//go:noinline
func (n *Node) Name() *Node { return ours(theirs(n).Name()) }

// Body returns a function's body, or nil.
//
//go:noinline
func (n *Node) Body() *Node { return ours(theirs(n).Body()) }

// Expression returns the one expression that a call, an access or a statement is about.
//
//go:noinline
func (n *Node) Expression() *Node { return ours(theirs(n).Expression()) }

// Type returns the declared type, or nil.
//
//go:noinline
func (n *Node) Type() *Node { return ours(theirs(n).Type()) }

// Initializer returns the first value of a declaration or property, or the first part of a loop.
//
//go:noinline
func (n *Node) Initializer() *Node { return ours(theirs(n).Initializer()) }

// TagName returns the name of a JSX element.
//
//go:noinline
func (n *Node) TagName() *Node { return ours(theirs(n).TagName()) }

// PropertyName returns the key of a renaming binding or specifier, or nil.
//
//go:noinline
func (n *Node) PropertyName() *Node { return ours(theirs(n).PropertyName()) }

// PropertyNameOrName returns the key of a binding or specifier.
//
//go:noinline
func (n *Node) PropertyNameOrName() *Node { return ours(theirs(n).PropertyNameOrName()) }

// Attributes returns the attributes of a JSX element.
//
//go:noinline
func (n *Node) Attributes() *Node { return ours(theirs(n).Attributes()) }

// ModuleSpecifier returns the module of an import or export, or nil.
//
//go:noinline
func (n *Node) ModuleSpecifier() *Node { return ours(theirs(n).ModuleSpecifier()) }

// ImportClause returns what an import declares, or nil.
//
//go:noinline
func (n *Node) ImportClause() *Node { return ours(theirs(n).ImportClause()) }

// Statement returns the body of a loop or a label.
//
//go:noinline
func (n *Node) Statement() *Node { return ours(theirs(n).Statement()) }

// Parameters lists a function's parameters.
//
//go:noinline
func (n *Node) Parameters() []*Node { return ourNodes(theirs(n).Parameters()) }

// Decorators lists the decorators of a class, a member or a parameter.
//
//go:noinline
func (n *Node) Decorators() []*Node { return ourNodes(theirs(n).Decorators()) }

// Arguments lists the arguments of a call or of `new`.
//
//go:noinline
func (n *Node) Arguments() []*Node { return ourNodes(theirs(n).Arguments()) }

// TypeArguments lists the arguments of a generic type or call.
//
//go:noinline
func (n *Node) TypeArguments() []*Node { return ourNodes(theirs(n).TypeArguments()) }

// Members lists the members of a class, an interface, an enum or a type literal.
//
//go:noinline
func (n *Node) Members() []*Node { return ourNodes(theirs(n).Members()) }

// Statements lists the statements of a node that CanHaveStatements.
//
//go:noinline
func (n *Node) Statements() []*Node { return ourNodes(theirs(n).Statements()) }

// ModifierNodes lists the modifiers and decorators.
//
//go:noinline
func (n *Node) ModifierNodes() []*Node { return ourNodes(theirs(n).ModifierNodes()) }

// Properties lists the members of an object literal or of JSX attributes.
//
//go:noinline
func (n *Node) Properties() []*Node { return ourNodes(theirs(n).Properties()) }

// Elements lists the parts of an array literal, a binding pattern or an import list.
//
//go:noinline
func (n *Node) Elements() []*Node { return ourNodes(theirs(n).Elements()) }

// MemberList is Members with the place where they start.
//
//go:noinline
func (n *Node) MemberList() *NodeList { return ourList(theirs(n).MemberList()) }

// Children lists what a JSX element holds.
//
//go:noinline
func (n *Node) Children() *NodeList { return ourList(theirs(n).Children()) }

// Text returns the value of a name or a literal.
//
//go:noinline
func (n *Node) Text() string { return theirs(n).Text() }

// CanHaveStatements holds for a file, a block and a clause of a switch.
//
//go:noinline
func (n *Node) CanHaveStatements() bool { return theirs(n).CanHaveStatements() }

// IsTypeOnly holds for an import or export of types alone.
//
//go:noinline
func (n *Node) IsTypeOnly() bool { return theirs(n).IsTypeOnly() }

// ModifierFlags returns the modifiers as flags.
//
//go:noinline
func (n *Node) ModifierFlags() ast.ModifierFlags { return theirs(n).ModifierFlags() }

// Holds reports whether inner is the node or lies within it. Both are of one file, and n may be nil.
func (n *Node) Holds(inner *Node) bool { return n != nil && n.pos <= inner.pos && inner.end <= n.end }
