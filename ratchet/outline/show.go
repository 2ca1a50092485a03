package outline

import (
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

const (
	elided   = "…"
	maxShown = 90
)

// Show writes node on one short line, for a sentence that is stored. It copies
// only names, operators and the literals that cannot be a secret. With words
// set, that takes in short plain words where nothing near them speaks of secrets.
func (f *Frame) Show(node *tsgo.Node, words bool) string {
	return shorten(printer{file: f.File, secrets: &f.Words.SecretStems, words: words}.within(node).print(node, 0), maxShown)
}

// ShowCondition is Show for all that a guard asks, with the values of the variables that name its parts.
func (f *Frame) ShowCondition(condition *tsgo.Node) string {
	const maxCondition = 400
	text, _ := printer{file: f.File, secrets: &f.Words.SecretStems, words: true}.within(condition).condition(condition, 0)
	return shorten(text, maxCondition)
}

func shorten(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit]) + elided
	}
	return text
}

func (p printer) within(node *tsgo.Node) printer {
	p.words = p.words && !p.secrets.Begins(p.file.TextOf(node))
	return p
}

// condition also returns the operator that binds the text together, by which the caller knows to bracket it.
func (p printer) condition(node *tsgo.Node, expanded int) (string, tsgo.Kind) {
	const maxExpanded = 3
	if node = code.Bare(node); node.Kind == tsgo.KindIdentifier && expanded < maxExpanded {
		if value := code.Bare(p.file.Value(node)); isCall(value) || value.Operator() != tsgo.KindUnknown {
			return p.within(value).condition(value, expanded+1)
		}
	}
	by := node.Operator()
	part := func(operand *tsgo.Node) string {
		text, inner := p.condition(operand, expanded)
		isJunction := inner == tsgo.KindAmpersandAmpersandToken || inner == tsgo.KindBarBarToken
		if isJunction && inner != by || by == tsgo.KindExclamationToken && inner != by && inner != tsgo.KindUnknown {
			return "(" + text + ")"
		}
		return text
	}
	switch by {
	case tsgo.KindExclamationToken:
		return "!" + part(node.Operand()), by
	case tsgo.KindAmpersandAmpersandToken, tsgo.KindBarBarToken:
		return part(node.Left()) + " " + tsgo.Spelling(by) + " " + part(node.Right()), by
	default:
		return p.print(node, 0), by
	}
}

type printer struct {
	file    *source.File
	secrets *code.Names
	words   bool
}

func (p printer) print(node *tsgo.Node, depth int) string {
	const maxNesting = 8
	if node == nil || depth > maxNesting {
		return elided
	}
	inner := func(child *tsgo.Node) string { return p.print(child, depth+1) }
	if held := code.Bare(node); node != held && (held.Kind == tsgo.KindBinaryExpression || held.Kind == tsgo.KindConditionalExpression) {
		return "(" + p.print(held, depth) + ")"
	}
	switch node = code.Bare(node); node.Kind {
	case tsgo.KindIdentifier, tsgo.KindThisKeyword, tsgo.KindMetaProperty, tsgo.KindTrueKeyword, tsgo.KindFalseKeyword, tsgo.KindNullKeyword:
		return p.file.TextOf(node)
	case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindNumericLiteral, tsgo.KindRegularExpressionLiteral:
		return p.literal(node)
	case tsgo.KindTemplateExpression:
		return "'…" + "${" + inner(node.Spans()[0].Expression()) + "}…'"
	case tsgo.KindPropertyAccessExpression:
		return p.print(node.Expression(), depth) + "." + source.NameOf(node)
	case tsgo.KindElementAccessExpression:
		return inner(node.Expression()) + "[" + inner(node.Key()) + "]"
	case tsgo.KindCallExpression:
		return inner(node.Expression()) + "(" + p.list(node.Arguments(), depth+3) + ")"
	case tsgo.KindNewExpression:
		return "new " + inner(node.Expression()) + "(" + p.list(node.Arguments(), depth+3) + ")"
	case tsgo.KindArrayLiteralExpression:
		return "[" + p.list(node.Elements(), depth+3) + "]"
	case tsgo.KindObjectLiteralExpression:
		return "{…}"
	case tsgo.KindBinaryExpression:
		return inner(node.Left()) + " " + tsgo.Spelling(node.Operator()) + " " + inner(node.Right())
	case tsgo.KindPrefixUnaryExpression:
		return p.file.TextOf(node)[:1] + inner(node.Operand())
	case tsgo.KindTypeOfExpression:
		return "typeof " + inner(node.Expression())
	case tsgo.KindConditionalExpression:
		return inner(node.Condition()) + " ? … : …"
	default:
		return p.declaration(node, inner)
	}
}

func (p printer) declaration(node *tsgo.Node, inner func(*tsgo.Node) string) string {
	switch node.Kind {
	case tsgo.KindVariableStatement:
		return inner(node.Declarations()[0])
	case tsgo.KindVariableDeclaration, tsgo.KindBindingElement, tsgo.KindParameter, tsgo.KindJsxAttribute:
		return inner(node.Name()) + " = " + inner(node.Initializer())
	case tsgo.KindPropertyAssignment:
		return inner(node.Name()) + ": " + inner(node.Initializer())
	case tsgo.KindShorthandPropertyAssignment:
		return source.NameOf(node)
	case tsgo.KindTaggedTemplateExpression:
		return inner(node.Tag()) + "'…'"
	case tsgo.KindExpressionStatement, tsgo.KindJsxExpression:
		return inner(node.Expression())
	case tsgo.KindSpreadElement, tsgo.KindSpreadAssignment:
		return "..." + inner(node.Expression())
	case tsgo.KindReturnStatement:
		return "return " + inner(node.Expression())
	case tsgo.KindThrowStatement:
		return "throw " + inner(node.Expression())
	case tsgo.KindIfStatement:
		return "if (" + inner(node.Expression()) + ")"
	case tsgo.KindJsxOpeningElement, tsgo.KindJsxSelfClosingElement:
		return "<" + inner(node.TagName()) + " …>"
	default:
		return elided
	}
}

func (p printer) list(nodes []*tsgo.Node, depth int) string {
	parts := make([]string, len(nodes))
	for i, node := range nodes {
		parts[i] = p.print(node, depth)
	}
	return strings.Join(parts, ", ")
}

func (p printer) literal(node *tsgo.Node) string {
	const maxWord = 16
	text := node.Text()
	switch node.Kind {
	case tsgo.KindRegularExpressionLiteral:
		return "/…/"
	case tsgo.KindNumericLiteral:
		if len(text) <= 3 {
			return text
		}
		return elided
	default:
	}
	isWord := len(text) <= maxWord && strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz:/._") == "" &&
		(text == strings.ToLower(text) || text == strings.ToUpper(text))
	if isPublic(text) || p.words && isWord {
		return "'" + text + "'"
	}
	return "'…'"
}
