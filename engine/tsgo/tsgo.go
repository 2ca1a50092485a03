// Package tsgo is the only importer of the TypeScript compiler's Go port.
//
// The compiler's packages are internal, so this nested module takes a path
// under the compiler's and re-exports what the project needs. It holds aliases
// and thin calls only, so that an upgrade touches this folder alone.
package tsgo

import (
	"github.com/microsoft/typescript-go/internal/ast"
	"github.com/microsoft/typescript-go/internal/core"
	"github.com/microsoft/typescript-go/internal/parser"
	"github.com/microsoft/typescript-go/internal/scanner"
)

// The compiler's types.
type (
	Node       = ast.Node
	NodeList   = ast.NodeList
	Kind       = ast.Kind
	SourceFile = ast.SourceFile
	Scanner    = scanner.Scanner
)

// Flags of nodes and of their modifiers.
const (
	NodeFlagsConst       = ast.NodeFlagsConst
	NodeFlagsBlockScoped = ast.NodeFlagsBlockScoped

	ModifierFlagsExport   = ast.ModifierFlagsExport
	ModifierFlagsDefault  = ast.ModifierFlagsDefault
	ModifierFlagsAsync    = ast.ModifierFlagsAsync
	ModifierFlagsStatic   = ast.ModifierFlagsStatic
	ModifierFlagsPrivate  = ast.ModifierFlagsPrivate
	ModifierFlagsReadonly = ast.ModifierFlagsReadonly
)

// Parse reads text as TypeScript, with JSX if asked. JavaScript is read this
// way too: the compiler's JavaScript mode turns JSDoc comments into syntax, and
// a comment must not change what a detector sees.
func Parse(text string, jsx bool) *SourceFile {
	if jsx {
		return parser.ParseSourceFile(ast.SourceFileParseOptions{FileName: "/source.tsx"}, text, core.ScriptKindTSX)
	}
	return parser.ParseSourceFile(ast.SourceFileParseOptions{FileName: "/source.ts"}, text, core.ScriptKindTS)
}

// NewScanner returns a scanner at the start of text that skips trivia.
func NewScanner(text string) *Scanner {
	s := scanner.NewScanner()
	s.SetText(text)
	return s
}

// SkipTrivia returns the first offset from pos that is not space or comment.
func SkipTrivia(text string, pos int) int { return scanner.SkipTrivia(text, pos) }

// IsFunction reports whether node is a function of any form that can have a body.
func IsFunction(node *Node) bool { return ast.IsFunctionLikeDeclaration(node) }

// IsClass reports whether node is a class declaration or expression.
func IsClass(node *Node) bool { return ast.IsClassLike(node) }

// IsStatement reports whether node is a statement.
func IsStatement(node *Node) bool { return ast.IsStatement(node) }

// IsType reports whether node is part of a type and so never runs.
func IsType(node *Node) bool {
	return ast.IsTypeNode(node) && node.Kind != KindExpressionWithTypeArguments
}

// IsAssignmentOperator reports whether kind is `=`, `+=` or the like.
func IsAssignmentOperator(kind Kind) bool { return ast.IsAssignmentOperator(kind) }

// IsPropertyName reports whether an identifier names a property and not a variable.
func IsPropertyName(identifier *Node) bool { return ast.IsIdentifierName(identifier) }
