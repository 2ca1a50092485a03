package source

import (
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

const (
	// harmlessSize is too few bytes to exhaust the stack, however they nest.
	harmlessSize = 48 << 10
	// maxOpenTokens bounds the tokens of all unfinished constructs, and so the parser's recursion.
	maxOpenTokens = 50_000
	// maxOpenAsync bounds `async (` within `async (`. Each may start a function or a call, and doubles the parser's work.
	maxOpenAsync = 10
)

// checkNesting estimates the parser's recursion and backtracking from tokens alone,
// because a stack overflow cannot be recovered and a parser cannot be stopped. Brackets
// nest, and so do chains such as `!!!x` or `a => b => c`, which end only at a separator.
func checkNesting(text string) error {
	if len(text) <= harmlessSize && strings.Count(text, "async")-strings.Count(text, "async function") <= maxOpenAsync {
		return nil
	}
	type bracket struct {
		kind          tsgo.Kind
		before, async int
	}
	open := []bracket{{}}
	tokens, angles, afterAsync := 0, 0, false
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
			if afterAsync && token == tsgo.KindOpenParenToken {
				inner.async, afterAsync = inner.async+1, false
			}
			if open = append(open, bracket{token, tokens, inner.async}); inner.async > maxOpenAsync {
				return errBacktracks
			}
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
		if previous == tsgo.KindAsyncKeyword || token == tsgo.KindAsyncKeyword {
			afterAsync = token == tsgo.KindAsyncKeyword || token == tsgo.KindLessThanToken
		}
		if len(open) > MaxDepth || tokens+angles > maxOpenTokens {
			return errTooDeep
		}
	}
	return nil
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
