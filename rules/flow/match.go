package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// match is one attempt to fit an entry's term to a value.
type match struct {
	entry    *entry
	captures []capture
	// weak says that a set on the way held the value only weakly.
	weak bool
	// far lets names be followed into other files.
	far bool
	// anywhere leaves out `follows`, which is costly, in the passes that may find too much.
	anywhere bool
	// renamed is a call whose method is read as renamedTo: `indexOf(…) === 0` as startsWith.
	renamed   *tsgo.Node
	renamedTo string
}

type capture struct {
	name  string
	value ref
}

// values are the captures that the entry is about.
func (m *match) values() (values []ref) {
	for _, c := range m.captures {
		if slices.Contains(m.entry.values, c.name) {
			values = append(values, c.value)
		}
	}
	return values
}

func (m *match) capture(name string) ref {
	for _, c := range m.captures {
		if c.name == name {
			return c.value
		}
	}
	return ref{}
}

// matchAt fits an entry to r itself. Only the parts of r are followed through aliases.
func (a *analysis) matchAt(e *entry, r ref) (match, bool) {
	m := match{entry: e}
	ok := m.whole(e.term, r)
	return m, ok
}

func (m *match) whole(t *term, r ref) bool {
	e := m.entry
	return m.here(t, r) && e.coversFile(r.file.Path) && (e.unless == nil || !(&match{entry: e}).here(e.unless, r)) && (m.anywhere || e.standsRight(r))
}

func (e *entry) standsRight(r ref) bool {
	return (e.follows == "" || r.follows(r.node, e.follows)) && (e.unlessFollows == "" || !r.follows(r.node, e.unlessFollows))
}

// value fits t to r or to anything that r stands for.
func (m *match) value(t *term, r ref) bool {
	switch {
	case r.node == nil:
		return false
	case t.kind == termValue || t.kind == termRest:
		return m.bind(t, r)
	case t.kind == termObject && len(t.parts) > 0:
		return m.object(t, r)
	}
	for alias := range r.aliases(t.isSpelledLocally() && !m.far) {
		if m.try(func() bool { return m.here(t, alias) }) {
			return true
		}
	}
	return false
}

// isSpelledLocally spares other files from being read to match a name.
func (t *term) isSpelledLocally() bool {
	return t.kind == termName || t.kind == termModule || t.kind == termMember || t.kind == termIndex
}

// try undoes the captures of an attempt that fails.
func (m *match) try(attempt func() bool) bool {
	captures, weak := len(m.captures), m.weak
	if attempt() {
		return true
	}
	m.captures, m.weak = m.captures[:captures], weak
	return false
}

func (m *match) bind(t *term, r ref) bool {
	if constraint := m.entry.constraints[t.capture]; constraint != nil && !constraint.matches(r.spelling()) {
		return false
	}
	if t.set != "" {
		is := r.memberOf(t.set)
		if is == outside {
			return false
		}
		m.weak = m.weak || is == weaklyInside
	}
	if t.capture != "" {
		m.captures = append(m.captures, capture{t.capture, r})
	}
	return true
}

// spelling is what a constraint sees: the code as written, with any fields that destructuring took.
func (r ref) spelling() string {
	const maxLength = 2000
	if r.isModule || r.fields != "" {
		return r.text()
	}
	text := r.file.TextOf(r.node)
	return text[:min(len(text), maxLength)]
}

func (m *match) here(t *term, r ref) bool {
	r.spend(1)
	switch t.kind {
	case termName:
		return r.isNamed(t.names)
	case termModule:
		return r.isModule && r.fields == "" && t.names.has(r.moduleName())
	case termMember:
		return m.member(t, r)
	case termIndex:
		return m.element(t, r)
	default:
	}
	node := r.node
	if r.fields != "" || r.isModule {
		return false
	}
	switch t.kind {
	case termString:
		text, ok := source.StringValue(node)
		return ok && t.names.has(text)
	case termObject:
		return node.Kind == tsgo.KindObjectLiteralExpression && m.object(t, r)
	case termCall:
		return node.Kind == tsgo.KindCallExpression && m.call(t, r)
	case termNew:
		return node.Kind == tsgo.KindNewExpression && m.call(t, r)
	case termTypeof:
		return node.Kind == tsgo.KindTypeOfExpression && m.value(t.object, r.ref(node.Expression(), ""))
	case termBinary:
		return node.Kind == tsgo.KindBinaryExpression && m.binary(t, r)
	case termAttribute:
		return node.Kind == tsgo.KindJsxAttribute && t.parts[0].names.has(source.NameOf(node)) &&
			t.names.has(source.DottedName(node.Parent.Parent.TagName())) && m.value(t.parts[0].object, r.ref(bare(node.Initializer()), ""))
	default:
		return false
	}
}

// isNamed holds for a variable, a module or a module's export of one of the names.
func (r ref) isNamed(want names) bool {
	before, last := r.fields.last()
	switch {
	case r.isModule && r.fields == "":
		return want.has(r.moduleName())
	case r.fields != "":
		return before == "" && (r.isModule || r.isGlobalObject()) && want.has(last)
	}
	switch r.node.Kind {
	case tsgo.KindIdentifier:
		return want.has(r.node.Text()) || want.has(stem(r.node.Text())) || want[0] == "globalThis" && r.isGlobalObject()
	case tsgo.KindThisKeyword, tsgo.KindTrueKeyword, tsgo.KindFalseKeyword, tsgo.KindNullKeyword, tsgo.KindImportKeyword, tsgo.KindNumericLiteral:
		return want.has(r.file.TextOf(r.node))
	default:
		return false
	}
}

func (r ref) isGlobal() bool {
	return r.node.Kind == tsgo.KindIdentifier && r.file.Declaration(r.node) == nil
}

func (r ref) isGlobalObject() bool {
	if r.node.Kind != tsgo.KindIdentifier {
		return false
	}
	name := r.node.Text()
	// Old libraries take `window` as a parameter.
	return name == "window" || (name == "globalThis" || name == "global" || name == "self") && r.isGlobal()
}

func (m *match) member(t *term, r ref) bool {
	before, last := r.fields.last()
	switch {
	case r.fields == "" && t.isAnyMember():
		return r.node.Kind == tsgo.KindElementAccessExpression && m.value(t.object, r.ref(r.node.Expression(), ""))
	case r.fields == "" && t.object.kind == termName && t.object.names[0] == "globalThis":
		return r.isNamed(t.names) && r.isGlobal()
	case r.fields == "":
		return t.object.kind == termRest && r.isNamed(t.names) // `$$$.name` needs no receiver
	}
	return t.names.has(last) && m.value(t.object, r.with(before))
}

func (m *match) element(t *term, r ref) bool {
	if r.fields != "" || r.node.Kind != tsgo.KindElementAccessExpression {
		return false
	}
	return m.value(t.object, r.ref(r.node.Expression(), "")) && m.value(t.parts[0], r.ref(r.node.Key(), ""))
}

func (m *match) call(t *term, r ref) bool {
	callee := r.ref(calleeOf(r.node), "")
	if r.node == m.renamed {
		callee = callee.rooted()
		receiver, _ := callee.fields.last()
		callee.fields = receiver + field(m.renamedTo)
	}
	return m.value(t.object, callee) && m.arguments(t.parts, r.unit, argumentsOf(r.node))
}

// arguments fits the first arguments. A call may have more than its pattern.
func (m *match) arguments(terms []*term, u *unit, arguments []*tsgo.Node) bool {
	switch {
	case len(terms) == 0:
		return true
	case terms[0].kind != termRest:
		return len(arguments) > 0 && m.value(terms[0], u.ref(arguments[0], "")) && m.arguments(terms[1:], u, arguments[1:])
	}
	for taken := len(arguments); taken >= 0; taken-- {
		fits := m.try(func() bool {
			return !slices.ContainsFunc(arguments[:taken], func(argument *tsgo.Node) bool { return !m.bind(terms[0], u.ref(argument, "")) }) &&
				m.arguments(terms[1:], u, arguments[taken:])
		})
		if fits {
			return true
		}
	}
	return false
}

// object fits fields. A plain capture takes the field wherever the object was built, so it always fits; `$_` asks that the field is there.
func (m *match) object(t *term, r ref) bool {
	for _, part := range t.parts {
		fits := false
		for _, name := range part.names {
			value := r.with(r.fields.then(field(name)))
			if literal := bare(r.node); r.fields == "" && literal != nil && literal.Kind == tsgo.KindObjectLiteralExpression {
				if written := r.ref(literal, field(name)).step(); written.node != nil {
					value = written
				} else if !slices.ContainsFunc(literal.Properties(), isSpread) {
					continue
				}
			}
			if part.object.isWildcard() && !value.isWritten() {
				continue
			}
			fits = m.try(func() bool { return m.value(part.object, value) }) || fits
		}
		if !fits {
			return false
		}
	}
	return true
}

func (t *term) isWildcard() bool { return t.kind == termValue && t.capture == "" && t.set == "" }

// isWritten reports whether r leads to an expression, and not only to a field that some value may have.
func (r ref) isWritten() bool {
	if r.fields == "" {
		return true
	}
	for alias := range r.aliases(false) {
		if alias.node.Kind == tsgo.KindObjectLiteralExpression && alias.step().node != nil {
			return true
		}
	}
	return false
}

func (m *match) binary(t *term, r ref) bool {
	left, right := operands(r.node)
	fits := func(left, right *tsgo.Node) bool {
		return m.try(func() bool { return m.value(t.object, r.ref(left, "")) && m.value(t.parts[0], r.ref(right, "")) })
	}
	switch t.operator {
	case "=":
		target := r.ref(left, "").rooted()
		return isAssignment(r.node) && target.node != nil && m.here(t.object, target) && m.value(t.parts[0], r.ref(right, ""))
	case "in":
		return operatorOf(r.node) == tsgo.KindInKeyword && fits(left, right)
	}
	_, isComparison := equality(r.node)
	return isComparison && (fits(left, right) || fits(right, left))
}

// equality tells `==` and `===` from their negations, and both from anything else.
func equality(node *tsgo.Node) (equal, ok bool) {
	switch operatorOf(node) {
	case tsgo.KindEqualsEqualsToken, tsgo.KindEqualsEqualsEqualsToken:
		return true, true
	case tsgo.KindExclamationEqualsToken, tsgo.KindExclamationEqualsEqualsToken:
		return false, true
	default:
		return false, false
	}
}
