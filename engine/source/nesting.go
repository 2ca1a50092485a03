package source

import tsgo "github.com/microsoft/typescript-go/prevent"

const (
	// harmlessSize is too few bytes to exhaust the stack, however they nest.
	harmlessSize = 48 << 10
	// maxOpenTokens bounds the tokens of all unfinished constructs, and so the parser's recursion.
	maxOpenTokens = 50_000
)

// mayOverflowStack estimates the parser's recursion from tokens alone, because
// a stack overflow cannot be recovered. Brackets nest, and so do chains such as
// `!!!x` or `a => b => c`, which end only at a separator.
func mayOverflowStack(text string) bool {
	if len(text) <= harmlessSize {
		return false
	}
	type bracket struct {
		kind   tsgo.Kind
		before int
	}
	open := []bracket{{}}
	tokens, angles := 0, 0
	scanner := tsgo.NewScanner(text)
	for previous, token := tsgo.KindUnknown, scanner.Scan(); token != tsgo.KindEndOfFile; previous, token = token, scanner.Scan() {
		inner := open[len(open)-1]
		if endsConstruct(previous, token, scanner.HasPrecedingLineBreak()) {
			tokens = inner.before
		}
		tokens++
		if token == tsgo.KindCloseBraceToken && inner.kind == tsgo.KindTemplateHead {
			token = scanner.ReScanTemplateToken(true)
		}
		switch token {
		case tsgo.KindOpenParenToken, tsgo.KindOpenBracketToken, tsgo.KindOpenBraceToken, tsgo.KindTemplateHead:
			open = append(open, bracket{token, tokens})
		case tsgo.KindCloseParenToken, tsgo.KindCloseBracketToken, tsgo.KindCloseBraceToken, tsgo.KindTemplateTail:
			if len(open) > 1 {
				open, tokens = open[:len(open)-1], inner.before
			}
		case tsgo.KindLessThanToken:
			angles++ // type arguments and JSX nest across commas
		case tsgo.KindGreaterThanToken:
			angles = max(0, angles-1)
		case tsgo.KindSlashToken, tsgo.KindSlashEqualsToken:
			if !endsValue(previous) && previous != tsgo.KindLessThanToken {
				token = scanner.ReScanSlashToken()
			}
		default:
		}
		if len(open) > MaxDepth || tokens+angles > maxOpenTokens {
			return true
		}
	}
	return false
}

func endsConstruct(previous, token tsgo.Kind, newLine bool) bool {
	if token == tsgo.KindElseKeyword {
		return false
	}
	return previous == tsgo.KindSemicolonToken || previous == tsgo.KindCommaToken ||
		newLine && endsValue(previous) && previous != tsgo.KindCloseParenToken && token >= tsgo.KindIdentifier
}

func endsValue(token tsgo.Kind) bool {
	switch token {
	case tsgo.KindIdentifier, tsgo.KindCloseParenToken, tsgo.KindCloseBracketToken, tsgo.KindCloseBraceToken,
		tsgo.KindNumericLiteral, tsgo.KindStringLiteral, tsgo.KindTemplateTail, tsgo.KindNoSubstitutionTemplateLiteral:
		return true
	default:
		return false
	}
}
