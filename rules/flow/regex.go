package flow

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
)

// regex is a regular expression of the scanned code. One that Go cannot read, as with lookaround, proves nothing.
type regex struct {
	flags    string
	tree     *syntax.Regexp
	compiled code.LazyRegexp
}

var jsEscapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\u([0-9a-fA-F]{4})`) })

// regex reads a literal, or a RegExp of a constant string.
func (r ref) regex() (regex, bool) {
	const maxLength = 2000
	r = r.resolved(false)
	pattern, flags, ok := r.Regex()
	if !ok {
		return regex{}, false
	}
	if len(pattern) > maxLength || strings.Contains(pattern, code.UnknownText) && r.Node.Kind != tsgo.KindRegularExpressionLiteral {
		return regex{flags: flags}, true
	}
	pattern = jsEscapes().ReplaceAllString(pattern, `\x{$1}`)
	tree, _ := syntax.Parse(pattern, syntax.Perl)
	return regex{flags, tree, code.NewRegexp(pattern)}, true
}

// regexTest recognises `regex.test(subject)`, `regex.exec(subject)` and `subject.match(regex)`.
func (r ref) regexTest(call *tsgo.Node) (found regex, subject *tsgo.Node, ok bool) {
	receiver, name := code.MethodOf(call)
	if receiver == nil || len(code.ArgumentsOf(call)) != 1 {
		return regex{}, nil, false
	}
	switch subject = code.ArgumentsOf(call)[0]; name {
	case "match":
		receiver, subject = subject, receiver
	case "test", "exec":
	default:
		return regex{}, nil, false
	}
	found, ok = r.ref(receiver, "").regex()
	return found, subject, ok
}

func (x regex) isGlobal() bool { return strings.Contains(x.flags, "g") }

func (x regex) finds(text string) bool { return x.tree != nil && x.compiled.Matches(text) }

// rejects reports whether no string that holds text can pass the regex as a whole.
func (x regex) rejects(text string) bool {
	return x.cannotHold(text) && !strings.Contains(x.flags, "m") && isAnchored(x.tree, syntax.OpBeginText) && isAnchored(x.tree, syntax.OpEndText)
}

// detects reports whether the regex finds text wherever it stands.
func (x regex) detects(text string) bool { return x.finds("a"+text+"a") && !x.finds("aa") }

// cannotHold reports whether what the regex matches never holds text.
func (x regex) cannotHold(text string) bool {
	return x.tree != nil && strings.ContainsFunc(text, func(r rune) bool { return !admits(x.tree, r) })
}

func admits(tree *syntax.Regexp, r rune) bool {
	switch tree.Op {
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return true
	case syntax.OpLiteral:
		return slices.Contains(tree.Rune, r)
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(tree.Rune, 2) {
			if bounds[0] <= r && r <= bounds[1] {
				return true
			}
		}
		return false
	default:
		return slices.ContainsFunc(tree.Sub, func(sub *syntax.Regexp) bool { return admits(sub, r) })
	}
}

func isAnchored(tree *syntax.Regexp, anchor syntax.Op) bool {
	switch tree.Op {
	case syntax.OpConcat, syntax.OpCapture:
		if anchor == syntax.OpBeginText {
			return isAnchored(tree.Sub[0], anchor)
		}
		return isAnchored(tree.Sub[len(tree.Sub)-1], anchor)
	case syntax.OpAlternate:
		return !slices.ContainsFunc(tree.Sub, func(sub *syntax.Regexp) bool { return !isAnchored(sub, anchor) })
	default:
		return tree.Op == anchor
	}
}
