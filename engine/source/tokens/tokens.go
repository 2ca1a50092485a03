// Package tokens splits code into tokens without parsing it.
package tokens

import tsgo "github.com/microsoft/typescript-go/prevent"

// Reader tells regular expressions from divisions, and follows template literals, as a parser would.
type Reader struct {
	Kind, Previous tsgo.Kind
	// Depth counts the brackets that are open after this token. It is negative past one that closes nothing.
	Depth int
	// StartsValue reports whether an operand is due at this token, and not an operator.
	StartsValue bool

	scanner *tsgo.Scanner
	// templates holds the depth inside each open template literal.
	templates []int
}

// From returns a reader that stands before an offset.
func From(text string, offset int) *Reader {
	r := &Reader{scanner: tsgo.NewScanner(text)}
	r.scanner.ResetPos(offset)
	return r
}

// Next moves to the next token, and reports whether there is one.
func (r *Reader) Next() bool {
	isName := r.Previous == tsgo.KindDotToken // even a keyword
	r.StartsValue = !isName && !endsValue(r.Kind) && (r.Kind != tsgo.KindExclamationToken || r.StartsValue)
	r.Previous, r.Kind = r.Kind, r.scanner.Scan()
	if last := len(r.templates) - 1; r.Kind == tsgo.KindCloseBraceToken && last >= 0 && r.templates[last] == r.Depth {
		if r.Kind = r.scanner.ReScanTemplateToken(true); r.Kind == tsgo.KindTemplateTail {
			r.templates = r.templates[:last]
		}
	}
	switch r.Kind {
	case tsgo.KindTemplateHead:
		r.Depth++
		r.templates = append(r.templates, r.Depth)
	case tsgo.KindOpenParenToken, tsgo.KindOpenBracketToken, tsgo.KindOpenBraceToken:
		r.Depth++
	case tsgo.KindCloseParenToken, tsgo.KindCloseBracketToken, tsgo.KindCloseBraceToken, tsgo.KindTemplateTail:
		r.Depth--
	case tsgo.KindSlashToken, tsgo.KindSlashEqualsToken:
		if r.StartsValue && r.Previous != tsgo.KindLessThanToken {
			r.Kind = r.scanner.ReScanSlashToken()
		}
	default:
	}
	return r.Kind != tsgo.KindEndOfFile
}

// SkipValue takes the text from this token up to an offset for one operand.
func (r *Reader) SkipValue(end int) {
	r.scanner.ResetPos(end)
	r.Kind = tsgo.KindIdentifier
}

// Start returns the token's offset.
func (r *Reader) Start() int { return r.scanner.TokenStart() }

// End returns the offset after the token.
func (r *Reader) End() int { return r.scanner.TokenEnd() }

// StartsLine reports whether a line ends between this token and the one before.
func (r *Reader) StartsLine() bool { return r.scanner.HasPrecedingLineBreak() }

func endsValue(token tsgo.Kind) bool {
	switch token {
	case tsgo.KindIdentifier, tsgo.KindCloseParenToken, tsgo.KindCloseBracketToken, tsgo.KindCloseBraceToken, tsgo.KindThisKeyword,
		tsgo.KindNumericLiteral, tsgo.KindStringLiteral, tsgo.KindTemplateTail, tsgo.KindNoSubstitutionTemplateLiteral,
		tsgo.KindRegularExpressionLiteral, tsgo.KindPlusPlusToken, tsgo.KindMinusMinusToken:
		return true
	default: // words such as `type` and `number` are names too
		return token > tsgo.KindYieldKeyword && token != tsgo.KindAwaitKeyword && token != tsgo.KindOfKeyword
	}
}
