// Package tsgo is the only importer of the TypeScript compiler's Go port.
//
// The compiler's packages are internal, so this nested module takes a path
// under the compiler's and re-exports what the project needs. It holds thin
// calls only, so that an upgrade touches this folder alone.
package tsgo

import (
	"github.com/microsoft/typescript-go/internal/ast"
	"github.com/microsoft/typescript-go/internal/core"
	"github.com/microsoft/typescript-go/internal/parser"
	"github.com/microsoft/typescript-go/internal/scanner"
)

// The compiler's types.
type (
	Kind    = ast.Kind
	Scanner = scanner.Scanner
)

// Syntax is a parsed text.
type Syntax struct {
	Root  *Node
	Nodes int
	// Identifiers holds each name that the text spells, by itself.
	Identifiers map[string]string
	Problems    []Problem
}

// Problem is a syntax error, with the compiler's number for its kind.
type Problem struct {
	Code    int32
	Pos     int
	Message string
}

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
//
//go:noinline
func Parse(text string, jsx bool) *Syntax {
	name, kind := "/source.ts", core.ScriptKindTS
	if jsx {
		name, kind = "/source.tsx", core.ScriptKindTSX
	}
	file := parser.ParseSourceFile(ast.SourceFileParseOptions{FileName: name}, text, kind)
	syntax := &Syntax{Root: ours(file.AsNode()), Nodes: file.NodeCount, Identifiers: file.Identifiers}
	for _, problem := range file.Diagnostics() {
		syntax.Problems = append(syntax.Problems, Problem{problem.Code(), problem.Pos(), problem.String()})
	}
	return syntax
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
//
//go:noinline
func IsFunction(node *Node) bool { return ast.IsFunctionLikeDeclaration(theirs(node)) }

// IsClass reports whether node is a class declaration or expression.
func IsClass(node *Node) bool {
	return node.Kind == KindClassDeclaration || node.Kind == KindClassExpression
}

// IsStatement reports whether node is a statement.
//
//go:noinline
func IsStatement(node *Node) bool { return ast.IsStatement(theirs(node)) }

// IsType reports whether node is part of a type and so never runs.
func IsType(node *Node) bool {
	return ast.IsTypeNodeKind(node.Kind) && node.Kind != KindExpressionWithTypeArguments
}

// IsAssignmentOperator reports whether kind is `=`, `+=` or the like.
func IsAssignmentOperator(kind Kind) bool { return ast.IsAssignmentOperator(kind) }

// IsPropertyName reports whether an identifier names a property and not a variable.
//
//go:noinline
func IsPropertyName(identifier *Node) bool { return ast.IsIdentifierName(theirs(identifier)) }

// Spelling returns how a keyword or an operator is written.
func Spelling(kind Kind) string { return scanner.TokenToString(kind) }
