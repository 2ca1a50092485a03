package code

import (
	"sort"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Call is a call, a `new` or a tagged template, with its callee as a dotted name.
type Call struct {
	Node *tsgo.Node
	Name string
}

// Last returns the name of the function or method alone.
func (c Call) Last() string { return LastName(c.Name) }

// Arguments returns a call's arguments, or a tagged template's text.
func (c Call) Arguments() []*tsgo.Node {
	if c.Node.Kind == tsgo.KindTaggedTemplateExpression {
		return []*tsgo.Node{c.Node.Template()}
	}
	return c.Node.Arguments()
}

// Callee returns the expression that is called.
func (c Call) Callee() *tsgo.Node {
	if c.Node.Kind == tsgo.KindTaggedTemplateExpression {
		return c.Node.Tag()
	}
	return c.Node.Expression()
}

// CallAt returns node as a Call, if it is one.
func CallAt(node *tsgo.Node) (Call, bool) {
	switch node.Kind {
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		return Call{node, source.DottedName(node.Expression())}, true
	case tsgo.KindTaggedTemplateExpression:
		return Call{node, source.DottedName(node.Tag())}, true
	default:
		return Call{}, false
	}
}

// callIndex is one walk of a file's server code.
type callIndex struct {
	calls     []Call
	functions []*tsgo.Node
}

func (u *Unit) callIndex() *callIndex {
	return source.Derived(u.File, func(file *source.File) *callIndex {
		ix := &callIndex{}
		if hasDirective(file.Root(), "use client") {
			return ix // what runs in a browser guards nothing
		}
		source.Walk(file.Root(), func(node *tsgo.Node) bool {
			if call, ok := CallAt(node); ok {
				ix.calls = append(ix.calls, call)
			} else if tsgo.IsFunction(node) && node.Body() != nil {
				ix.functions = append(ix.functions, node)
			}
			return !tsgo.IsType(node) && node.Kind != tsgo.KindImportDeclaration &&
				node.Kind != tsgo.KindJsxElement && node.Kind != tsgo.KindJsxSelfClosingElement
		})
		return ix
	})
}

func hasDirective(block *tsgo.Node, directive string) bool {
	if block == nil || !block.CanHaveStatements() || len(block.Statements()) == 0 || block.Statements()[0].Kind != tsgo.KindExpressionStatement {
		return false
	}
	text, _ := source.StringValue(block.Statements()[0].Expression())
	return text == directive
}

// Calls returns the calls within a node, outer ones first, without those of markup and of files marked "use client". The caller must not change them.
func (u *Unit) Calls(within *tsgo.Node) []Call {
	calls := u.callIndex().calls
	from := sort.Search(len(calls), func(i int) bool { return calls[i].Node.Pos() >= within.Pos() })
	to := sort.Search(len(calls), func(i int) bool { return calls[i].Node.Pos() >= within.End() })
	for from < to && calls[from].Node.End() > within.End() {
		from++
	}
	return calls[from:to]
}

// Functions returns the file's functions, outer ones first.
func (u *Unit) Functions() []*tsgo.Node { return u.callIndex().functions }

// InChain reports whether a call is a link of a chain of calls, and not its last.
func (c Call) InChain() bool {
	member := source.Parent(c.Node)
	if member.Kind != tsgo.KindPropertyAccessExpression {
		return false
	}
	next := source.Parent(member)
	return next.Kind == tsgo.KindCallExpression && source.Unwrap(next.Expression()) == member
}

// previous returns the call on whose result this one is made.
func (c Call) previous() (Call, bool) {
	if c.Node.Kind == tsgo.KindCallExpression {
		if object, _, ok := source.Member(c.Node.Expression()); ok {
			return CallAt(object)
		}
	}
	return Call{}, false
}
