package source

import (
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source/tokens"
)

const (
	// harmlessSize is too few bytes to exhaust the stack, however they nest.
	harmlessSize = 48 << 10
	// maxOpenTokens bounds the tokens of all unfinished constructs, and so the parser's recursion.
	maxOpenTokens = 50_000
	// maxOpenAsync bounds `async (` within `async (`. Each may start a function or a call, and doubles the parser's work.
	maxOpenAsync = 10
)

// nesting estimates the parser's recursion and backtracking from tokens alone,
// because a stack overflow cannot be recovered and a parser cannot be stopped. Brackets
// and JSX nest, and so do chains such as `!!!x` or `a => b => c`, which end only at a separator.
type nesting struct {
	*tokens.Reader
	open []bracket
	// elements holds the value of pending at the start of each open JSX element.
	elements []int
	// pending counts the tokens of unfinished constructs, and angles the `<` that no `>` has closed.
	pending, angles int
	afterAsync      bool
}

// bracket holds the counts inside an open bracket.
type bracket struct{ pending, elements, async int }

func checkNesting(text string) error {
	if len(text) <= harmlessSize && strings.Count(text, "async")-strings.Count(text, "async function") <= maxOpenAsync {
		return nil
	}
	for n := (nesting{Reader: tokens.From(text, 0), open: []bracket{{}}}); n.Next(); {
		if n.endsConstruct() {
			n.pending = n.inner().pending
		}
		if !n.continuesChain() {
			n.pending++
		}
		n.countBrackets()
		n.countAngles()
		if n.Previous == tsgo.KindAsyncKeyword || n.Kind == tsgo.KindAsyncKeyword {
			n.afterAsync = n.Kind == tsgo.KindAsyncKeyword || n.Kind == tsgo.KindLessThanToken
		}
		switch {
		case n.inner().async > maxOpenAsync:
			return errBacktracks
		case len(n.open) > maxTreeDepth || n.pending+n.angles+len(n.elements) > maxOpenTokens:
			return errTooDeep
		}
	}
	return nil
}

func (n *nesting) inner() bracket { return n.open[len(n.open)-1] }

func (n *nesting) endsConstruct() bool {
	if n.Kind == tsgo.KindElseKeyword {
		return false
	}
	return n.Previous == tsgo.KindSemicolonToken || n.Previous == tsgo.KindCommaToken ||
		n.StartsLine() && !n.StartsValue && n.Previous != tsgo.KindCloseParenToken && n.Kind >= tsgo.KindIdentifier
}

// continuesChain holds for the tokens that the parser reads in a loop, as in `"a" | "b"` or `a.b + c`.
func (n *nesting) continuesChain() bool {
	switch n.Kind {
	case tsgo.KindIdentifier, tsgo.KindStringLiteral, tsgo.KindNumericLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindDotToken,
		tsgo.KindGreaterThanToken, tsgo.KindCloseParenToken, tsgo.KindCloseBracketToken, tsgo.KindCloseBraceToken:
		return true
	case tsgo.KindBarToken, tsgo.KindAmpersandToken, tsgo.KindBarBarToken, tsgo.KindAmpersandAmpersandToken, tsgo.KindPlusToken, tsgo.KindMinusToken:
		return !n.StartsValue
	default:
		return false
	}
}

func (n *nesting) countBrackets() {
	switch inner := n.inner(); n.Kind {
	case tsgo.KindOpenParenToken, tsgo.KindOpenBracketToken, tsgo.KindOpenBraceToken, tsgo.KindTemplateHead:
		if n.afterAsync && n.Kind == tsgo.KindOpenParenToken {
			inner.async, n.afterAsync = inner.async+1, false
		}
		n.open = append(n.open, bracket{n.pending, len(n.elements), inner.async})
	case tsgo.KindCloseParenToken, tsgo.KindCloseBracketToken, tsgo.KindCloseBraceToken, tsgo.KindTemplateTail:
		if len(n.open) > 1 {
			n.open, n.pending, n.elements = n.open[:len(n.open)-1], inner.pending-1, n.elements[:inner.elements]
		}
	default:
	}
}

func (n *nesting) countAngles() {
	closes := 0
	switch {
	case n.Kind == tsgo.KindLessThanToken:
		if n.angles++; n.StartsValue || len(n.elements) > n.inner().elements { // type arguments nest across commas
			n.elements = append(n.elements, n.pending-1)
		}
	case n.Kind == tsgo.KindSlashToken && n.Previous == tsgo.KindLessThanToken:
		closes = 2 // the end tag, and its element
	case n.Kind == tsgo.KindGreaterThanToken:
		if n.angles = max(0, n.angles-1); n.Previous == tsgo.KindSlashToken {
			closes = 1
		}
	}
	if kept := len(n.elements) - closes; closes > 0 && kept >= n.inner().elements {
		n.pending, n.elements = n.elements[kept], n.elements[:kept]
	}
}

// checkDepth bounds the tree. The links of a flat chain, such as `a + b + c` or `else if`, have a limit of their own.
func checkDepth(node *tsgo.Node, depth, links int) (err error) {
	switch {
	case depth > maxTreeDepth:
		return errTooDeep
	case links > maxChain:
		return errLongChain
	}
	node.ForEachChild(func(child *tsgo.Node) bool {
		if child.Pos() == node.Pos() || node.Kind == tsgo.KindIfStatement && child.Kind == tsgo.KindIfStatement {
			err = checkDepth(child, depth, links+1)
		} else {
			err = checkDepth(child, depth+1, links)
		}
		return err != nil
	})
	return err
}
