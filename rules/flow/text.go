package flow

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// unknownText stands for a value in the text that `after` and `syntax` see.
const unknownText = "${}"

// piece is a part of a string that is being built: a value, or else text.
type piece struct {
	value ref
	text  string
}

func (u *unit) pieces(node *tsgo.Node) []piece { return u.appendPieces(nil, node) }

func (u *unit) appendPieces(pieces []piece, node *tsgo.Node) []piece {
	switch node = source.Unwrap(node); {
	case operatorOf(node) == tsgo.KindPlusToken && node.Kind == tsgo.KindBinaryExpression:
		left, right := operands(node)
		return u.appendPieces(u.appendPieces(pieces, left), right)
	case node.Kind == tsgo.KindTemplateExpression:
		pieces = append(pieces, piece{text: node.Head().Text()})
		for _, span := range node.Spans() {
			pieces = append(pieces, piece{value: u.ref(span.Expression(), "")}, piece{text: span.Literal().Text()})
		}
		return pieces
	}
	return append(pieces, piece{value: u.ref(node, "")})
}

// fold returns as much of a string as is known, with unknownText for the rest.
func (r ref) fold() string { return r.foldWithin(4) }

func (r ref) foldWithin(depth int) string {
	r = r.resolved(false)
	if r.node == nil || r.fields != "" || r.isModule || depth == 0 {
		return unknownText
	}
	if text, ok := source.StringValue(r.node); ok {
		return text
	}
	var pieces []piece
	switch {
	case r.node.Kind == tsgo.KindArrayLiteralExpression:
		for _, element := range r.node.Elements() {
			pieces = append(pieces, piece{value: r.ref(element, "")}, piece{text: " "})
		}
	case r.node.Kind == tsgo.KindTemplateExpression, r.node.Kind == tsgo.KindBinaryExpression && operatorOf(r.node) == tsgo.KindPlusToken:
		pieces = r.pieces(r.node)
	default:
		return unknownText
	}
	return strings.Join(foldAll(pieces, depth-1), "")
}

func foldAll(pieces []piece, depth int) []string {
	const maxLength = 2000
	texts := make([]string, len(pieces))
	for i, p := range pieces {
		if texts[i] = p.text; p.value.node != nil {
			texts[i] = p.value.foldWithin(depth)
		}
		texts[i] = texts[i][:min(len(texts[i]), maxLength)]
	}
	return texts
}

// concatenation traces a string that is built of pieces. What stands before a value may make it harmless.
func (r ref) concatenation(pieces []piece) (ts taints) {
	var texts []string
	var spliced mask
	for i, p := range pieces {
		found := p.value.trace()
		if len(found) == 0 {
			continue
		}
		if texts == nil {
			texts = foldAll(pieces, 3)
			spliced = r.languagesOf(strings.Join(texts, ""))
		}
		r.spend(len(pieces) / 8)
		e := r.afterText(strings.Join(texts[:i], ""))
		ts = r.union(ts, r.derived(found, idOf(r.fields)).each(func(t *taint) {
			t.spliced |= spliced
			e.apply(t)
		}))
	}
	return ts
}

// languagesOf returns the rules whose syntax the text has.
func (a *analysis) languagesOf(text string) (rules mask) {
	if strings.TrimSpace(text) == unknownText {
		return 0 // `${x}` only makes a string of x
	}
	for bit, rule := range a.rules {
		if rule.syntax == nil || a.active&(1<<bit) != 0 && rule.syntax.matches(text) {
			rules |= 1 << bit
		}
	}
	return rules
}

func (a *analysis) afterText(before string) (e effect) {
	for _, u := range a.sanitizers.others {
		if u.after != nil && u.after.matches(before) {
			e.add(u, false)
		}
	}
	return e
}

func (r ref) joined(array *tsgo.Node, arguments []*tsgo.Node) taints {
	separator := piece{text: ","}
	if len(arguments) > 0 {
		separator = piece{value: r.ref(arguments[0], "")}
	}
	if array.Kind != tsgo.KindArrayLiteralExpression {
		return r.concatenation([]piece{{value: r.ref(array, "")}, separator})
	}
	var pieces []piece
	for _, element := range array.Elements() {
		pieces = append(pieces, piece{value: r.ref(element, "")}, separator)
	}
	return r.concatenation(pieces)
}

// formatted reads values[0] as a format with a place, such as %s, for each of the others.
func (r ref) formatted(values []ref) taints {
	if len(values) == 0 {
		return nil
	}
	var pieces []piece
	format := values[0].fold()
	if strings.Contains(format, unknownText) {
		pieces = []piece{{value: values[0]}}
	}
	for _, value := range values[1:] {
		before, after, _ := strings.Cut(format, "%")
		if pieces = append(pieces, piece{text: before}); after == "" || !slices.Contains([]byte("dif"), after[0]) {
			pieces = append(pieces, piece{value: value})
		}
		format = after[min(1, len(after)):]
	}
	return r.concatenation(append(pieces, piece{text: format}))
}

// replaced traces `text.replace(pattern, replacement)`.
func (r ref) replaced(text, pattern, replacement *tsgo.Node, everywhere bool) taints {
	ts := r.derived(r.part(text, ""), idOf(r.fields))
	if len(ts) > 0 {
		ts = ts.after(r.replacing(r.ref(pattern, ""), r.ref(replacement, ""), everywhere))
	}
	if function := r.ref(replacement, "").function(); function.node != nil {
		return r.union(ts, function.returned())
	}
	if len(r.part(replacement, "")) == 0 {
		return ts
	}
	return r.union(ts, r.concatenation([]piece{{text: r.ref(text, "").fold()}, {value: r.ref(replacement, "")}}))
}

// replacing clears the rules all of whose dangerous text is replaced, and casts doubt on those of which some may be.
func (a *analysis) replacing(pattern, replacement ref, everywhere bool) (e effect) {
	regex, isRegex := pattern.regex()
	literal, by := pattern.fold(), replacement.fold()
	finds := func(text string) bool { return isRegex && regex.finds(text) || !isRegex && text == literal }
	if everywhere || regex.isGlobal() {
		e = a.excluded(func(text string) bool { return finds(text) && by != text && by != "$&" })
	}
	for _, u := range a.sanitizers.others {
		if slices.ContainsFunc(u.without, func(text string) bool { return finds(text) || finds(text+"/") || !isRegex && literal == unknownText }) {
			e.doubts |= u.rules
		}
	}
	return e
}

// excluded is the effect of knowing, for some texts, that a value does not hold them.
func (a *analysis) excluded(isAbsent func(text string) bool) (e effect) {
	for _, u := range a.sanitizers.others {
		if u.without != nil && !slices.ContainsFunc(u.without, func(text string) bool { return !isAbsent(text) }) {
			e.add(u, false)
		}
	}
	return e
}

func (e effect) orDoubt() effect { return effect{clears: e.clears, doubts: allRules} }
