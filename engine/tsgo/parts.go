package tsgo

import "github.com/microsoft/typescript-go/internal/ast"

// The parts that only some kinds of node have. Asking another kind panics, unless a comment says otherwise.

// Operator returns the operator of a binary or unary expression, and KindUnknown for any other node.
//
//go:noinline
func (n *Node) Operator() Kind {
	switch n.Kind {
	case KindBinaryExpression:
		return theirs(n).AsBinaryExpression().OperatorToken.Kind
	case KindPrefixUnaryExpression:
		return theirs(n).AsPrefixUnaryExpression().Operator
	case KindPostfixUnaryExpression:
		return theirs(n).AsPostfixUnaryExpression().Operator
	default:
		return KindUnknown
	}
}

// Operand returns the value of a unary expression.
//
//go:noinline
func (n *Node) Operand() *Node {
	if n.Kind == KindPostfixUnaryExpression {
		return ours(theirs(n).AsPostfixUnaryExpression().Operand)
	}
	return ours(theirs(n).AsPrefixUnaryExpression().Operand)
}

// Condition returns the test of an if statement or of `?:`.
//
//go:noinline
func (n *Node) Condition() *Node {
	if n.Kind == KindIfStatement {
		return n.Expression()
	}
	return ours(theirs(n).AsConditionalExpression().Condition)
}

// Then returns the first branch of an if statement or of `?:`.
//
//go:noinline
func (n *Node) Then() *Node {
	if n.Kind == KindIfStatement {
		return ours(theirs(n).AsIfStatement().ThenStatement)
	}
	return ours(theirs(n).AsConditionalExpression().WhenTrue)
}

// Else returns the second branch of an if statement, which may be nil, or of `?:`.
//
//go:noinline
func (n *Node) Else() *Node {
	if n.Kind == KindIfStatement {
		return ours(theirs(n).AsIfStatement().ElseStatement)
	}
	return ours(theirs(n).AsConditionalExpression().WhenFalse)
}

// CatchBlock returns the block of a catch clause or of a try statement's, or nil where there is none.
//
//go:noinline
func (n *Node) CatchBlock() *Node {
	clause := theirs(n)
	if n.Kind == KindTryStatement {
		if clause = clause.AsTryStatement().CatchClause; clause == nil {
			return nil
		}
	}
	return ours(clause.AsCatchClause().Block)
}

// Declarations lists the variables of a variable statement or of its list.
//
//go:noinline
func (n *Node) Declarations() []*Node {
	list := theirs(n)
	if n.Kind == KindVariableStatement {
		list = list.AsVariableStatement().DeclarationList
	}
	return ourNodes(list.AsVariableDeclarationList().Declarations.Nodes)
}

// IsRest reports whether a parameter or a binding element starts with `...`.
//
//go:noinline
func (n *Node) IsRest() bool {
	if n.Kind == KindParameter {
		return theirs(n).AsParameterDeclaration().DotDotDotToken != nil
	}
	return theirs(n).AsBindingElement().DotDotDotToken != nil
}

// TypeName returns the last name of a reference to a type: the B of `A.B<C>`.
//
//go:noinline
func (n *Node) TypeName() *Node {
	name := theirs(n).AsTypeReferenceNode().TypeName
	if name.Kind == KindQualifiedName {
		name = name.AsQualifiedName().Right
	}
	return ours(name)
}

// Extends returns what a class or an interface extends first, or nil.
//
//go:noinline
func (n *Node) Extends() *Node { return ours(ast.GetExtendsHeritageClauseElement(theirs(n))) }

// Left returns the left side of a binary expression.
//
//go:noinline
func (n *Node) Left() *Node { return ours(theirs(n).AsBinaryExpression().Left) }

// Right returns the right side of a binary expression.
//
//go:noinline
func (n *Node) Right() *Node { return ours(theirs(n).AsBinaryExpression().Right) }

// Key returns what stands in the brackets of an element access.
//
//go:noinline
func (n *Node) Key() *Node { return ours(theirs(n).AsElementAccessExpression().ArgumentExpression) }

// Tag returns the function of a tagged template.
//
//go:noinline
func (n *Node) Tag() *Node { return ours(theirs(n).AsTaggedTemplateExpression().Tag) }

// Template returns the text of a tagged template.
//
//go:noinline
func (n *Node) Template() *Node { return ours(theirs(n).AsTaggedTemplateExpression().Template) }

// Head returns the text before a template's first substitution.
//
//go:noinline
func (n *Node) Head() *Node { return ours(theirs(n).AsTemplateExpression().Head) }

// Spans lists a template's substitutions.
//
//go:noinline
func (n *Node) Spans() []*Node { return ourNodes(theirs(n).AsTemplateExpression().TemplateSpans.Nodes) }

// Literal returns the text after a substitution.
//
//go:noinline
func (n *Node) Literal() *Node { return ours(theirs(n).AsTemplateSpan().Literal) }

// Clauses lists the cases of a switch.
//
//go:noinline
func (n *Node) Clauses() []*Node {
	return ourNodes(theirs(n).AsSwitchStatement().CaseBlock.AsCaseBlock().Clauses.Nodes)
}

// TryBlock returns the first block of a try statement.
//
//go:noinline
func (n *Node) TryBlock() *Node { return ours(theirs(n).AsTryStatement().TryBlock) }

// FinallyBlock returns the last block of a try statement, or nil.
//
//go:noinline
func (n *Node) FinallyBlock() *Node { return ours(theirs(n).AsTryStatement().FinallyBlock) }

// Default returns the 1 of `({a = 1} = b)`, or nil.
//
//go:noinline
func (n *Node) Default() *Node {
	return ours(theirs(n).AsShorthandPropertyAssignment().ObjectAssignmentInitializer)
}

// ModuleReference returns the right side of `import a = …`.
//
//go:noinline
func (n *Node) ModuleReference() *Node {
	return ours(theirs(n).AsImportEqualsDeclaration().ModuleReference)
}

// ExportClause returns the names of an export, or nil for `export *`.
//
//go:noinline
func (n *Node) ExportClause() *Node { return ours(theirs(n).AsExportDeclaration().ExportClause) }

// NamedBindings returns the list or the namespace of an import clause, or nil.
//
//go:noinline
func (n *Node) NamedBindings() *Node { return ours(theirs(n).AsImportClause().NamedBindings) }

// IsExportEquals tells `export =` from `export default`.
//
//go:noinline
func (n *Node) IsExportEquals() bool { return theirs(n).AsExportAssignment().IsExportEquals }

// OpeningElement returns the opening tag of a JSX element.
//
//go:noinline
func (n *Node) OpeningElement() *Node { return ours(theirs(n).AsJsxElement().OpeningElement) }

// JsxText returns the text between JSX tags.
//
//go:noinline
func (n *Node) JsxText() string { return theirs(n).AsJsxText().Text }

// ElementType returns the T of `T[]`.
//
//go:noinline
func (n *Node) ElementType() *Node { return ours(theirs(n).AsArrayTypeNode().ElementType) }

// Alternatives lists the members of a union type.
//
//go:noinline
func (n *Node) Alternatives() []*Node { return ourNodes(theirs(n).AsUnionTypeNode().Types.Nodes) }
