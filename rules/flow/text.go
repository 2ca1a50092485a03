package flow

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
)

// concatenation traces a string that is built of pieces. What stands before a value may make it harmless.
func (r ref) concatenation(pieces []code.Piece) (ts taints) {
	var texts []string
	var spliced code.Mask
	for i, p := range pieces {
		found := r.of(p.Value).trace()
		if len(found) == 0 {
			continue
		}
		if texts == nil {
			texts = code.FoldAll(pieces)
			spliced = r.languagesOf(strings.Join(texts, ""))
		}
		r.Spend(len(pieces) / 8)
		at := &splice{p.Value, strings.Join(texts[:i], "")}
		e := r.blaming(unknownText, r.between(at.before, texts[i+1:]))
		ts = r.union(ts, r.derived(found, code.IDOf(r.Fields)).each(func(t *taint) {
			t.spliced |= spliced
			if e.apply(t); at.before != "" {
				t.putAfter(at)
			}
		}))
	}
	return ts
}

// languagesOf returns the rules whose syntax the text has.
func (a *analysis) languagesOf(text string) (rules code.Mask) {
	if strings.TrimSpace(text) == code.UnknownText {
		return 0 // `${x}` only makes a string of x
	}
	for bit, rule := range a.rules {
		if rule.syntax == nil || a.active&(1<<bit) != 0 && rule.syntax.Matches(text) {
			rules |= 1 << bit
		}
	}
	return rules
}

// between is the effect on a value of the text around it.
func (r ref) between(before string, following []string) (e effect) {
	for _, u := range r.sanitizers.Others {
		if u.After != nil && u.After.Matches(before) && (u.Then == nil || u.Then.Matches(strings.Join(following, ""))) && u.Covers(r.Unit) {
			e.add(u, false)
		}
	}
	return e
}

func (r ref) joined(array *tsgo.Node, arguments []*tsgo.Node) taints {
	separator := code.Piece{Text: ","}
	if len(arguments) > 0 {
		separator = code.Piece{Value: r.Unit.Ref(arguments[0], "")}
	}
	if array.Kind != tsgo.KindArrayLiteralExpression {
		return r.concatenation([]code.Piece{{Value: r.Unit.Ref(array, "")}, separator})
	}
	return r.concatenation(append(r.Joined(array.Elements(), separator), separator))
}

// formatted reads values[0] as a format with a place, such as %s, for each of the others.
func (r ref) formatted(values []ref) taints {
	if len(values) == 0 {
		return nil
	}
	var pieces []code.Piece
	format := values[0].Fold()
	if strings.Contains(format, code.UnknownText) {
		pieces = []code.Piece{{Value: values[0].Ref}}
	}
	for _, value := range values[1:] {
		before, after, _ := strings.Cut(format, "%")
		if pieces = append(pieces, code.Piece{Text: before}); after == "" || !slices.Contains([]byte("dif"), after[0]) {
			pieces = append(pieces, code.Piece{Value: value.Ref})
		}
		format = after[min(1, len(after)):]
	}
	return r.concatenation(append(pieces, code.Piece{Text: format}))
}

// replaced traces `text.replace(pattern, replacement)`.
func (r ref) replaced(text, pattern, replacement *tsgo.Node, everywhere bool) taints {
	ts := r.derived(r.part(text, ""), code.IDOf(r.Fields))
	if len(ts) > 0 {
		ts = ts.after(r.blaming(unknownCall, r.replacing(r.ref(pattern, ""), r.ref(replacement, ""), everywhere)))
	}
	if function := r.of(r.ref(replacement, "").Function()); function.Node != nil {
		return r.union(ts, function.returned())
	}
	if len(r.part(replacement, "")) == 0 {
		return ts
	}
	return r.union(ts, r.concatenation([]code.Piece{{Text: r.ref(text, "").Fold()}, {Value: r.Unit.Ref(replacement, "")}}))
}

// replacing clears the rules all of whose dangerous text is replaced, and casts doubt on those of which some may be.
func (a *analysis) replacing(pattern, replacement ref, everywhere bool) (e effect) {
	regex, isRegex := pattern.regex()
	literal, by := pattern.Fold(), replacement.Fold()
	finds := func(text string) bool { return isRegex && regex.finds(text) || !isRegex && text == literal }
	if everywhere || regex.isGlobal() {
		e = a.excluded(func(text string) bool { return finds(text) && by != text && by != "$&" })
	}
	for _, u := range a.sanitizers.Others {
		if slices.ContainsFunc(u.Without, func(text string) bool {
			return finds(text) || finds(text+"/") || !isRegex && literal == code.UnknownText
		}) {
			e.doubts |= u.Rules
		}
	}
	return e
}

// excluded is the effect of knowing, for some texts, that a value does not hold them.
func (a *analysis) excluded(isAbsent func(text string) bool) (e effect) {
	for _, u := range a.sanitizers.Others {
		if u.Without != nil && !slices.ContainsFunc(u.Without, func(text string) bool { return !isAbsent(text) }) {
			e.add(u, false)
		}
	}
	return e
}

func (e effect) orDoubt() effect { return effect{clears: e.anywhere().clears, doubts: code.AllRules} }

// splice is a value's place in a longer string.
type splice struct {
	at     code.Ref
	before string
}

// putAfter settles the sanitizers that count only at some places. One that does not fit leaves a doubt.
func (t *taint) putAfter(s *splice) {
	for _, u := range t.escapes {
		if u.FitsAfter(s.before) {
			t.live &^= u.Sure
		}
		t.doubt(u.Rules, &cause{reason: wrongPlace, at: s.at})
	}
	t.escapes = nil
	if t.splice == nil || !t.splice.isPhrase() && s.isPhrase() {
		t.splice = s
	}
}

// clearWhereFit settles only the sanitizers that count at the value's present place. The others may count in a longer text.
func (t *taint) clearWhereFit(escapes []*code.Use) {
	for _, u := range escapes {
		if u.FitsAfter(t.splice.before) {
			t.live &^= u.Sure
		}
	}
}

// isPhrase tells a statement or a command from a path or a pattern, which is only a value in one.
func (s *splice) isPhrase() bool { return strings.ContainsAny(s.before, " \n") }

func (s *splice) isInPath() bool {
	return !s.isPhrase() && (strings.HasSuffix(s.before, "/") || strings.HasSuffix(s.before, ":"))
}

// anywhere takes the sanitizers that count only at some places as if they fitted, where places cannot be told.
func (e effect) anywhere() effect {
	for _, u := range e.escapes {
		e.clears |= u.Sure
	}
	e.escapes = nil
	return e
}
