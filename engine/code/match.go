package code

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Match is one attempt to fit an entry's term to a value.
type Match struct {
	Entry    *Entry
	Captures []capture
	// Weak says that a set on the way held the value only weakly.
	Weak bool
	// Far lets names be followed into other files.
	Far bool
	// Anywhere leaves out `follows`, which is costly, in the passes that may find too much.
	Anywhere bool
	// Renamed is a call whose method is read as RenamedTo: `indexOf(…) === 0` as startsWith.
	Renamed   *tsgo.Node
	RenamedTo string
	// choices counts the `?:` that were looked into.
	choices int
}

type capture struct {
	Name  string
	Value Ref
}

// Values are the captures that the entry is about.
func (m *Match) Values() (values []Ref) {
	for _, c := range m.Captures {
		if slices.Contains(m.Entry.Values, c.Name) {
			values = append(values, c.Value)
		}
	}
	return values
}

func (m *Match) Capture(name string) Ref {
	for _, c := range m.Captures {
		if c.Name == name {
			return c.Value
		}
	}
	return Ref{}
}

// Fits fits an entry to r itself. Only the parts of r are followed through aliases.
func (r Ref) Fits(e *Entry) (Match, bool) {
	m := Match{Entry: e}
	ok := m.Whole(e.Term, r)
	return m, ok
}

func (m *Match) Whole(t *term, r Ref) bool {
	e := m.Entry
	if t.Kind == TermCall && t.Object.isAnyMember() && !m.Far && !r.mayImport(t.start()) {
		return false // such an entry is tried at every call
	}
	return m.here(t, r) && e.Covers(r.Unit) && !e.Excepts(r) && (m.Anywhere || e.standsRight(r))
}

// mayImport is false for a term that names modules, none of which the file imports.
func (u *Unit) mayImport(t *term) bool {
	may, known := u.imported[t]
	if !known {
		may = t.Kind != termModule || slices.ContainsFunc(u.File.Imports(), func(i source.Import) bool { return t.names.Has(strings.TrimPrefix(i.Specifier, "node:")) })
		u.imported[t] = may
	}
	return may
}

func (e *Entry) standsRight(r Ref) bool {
	return (e.follows == "" || r.follows(r.Node, e.follows)) && (e.unlessFollows == "" || !r.follows(r.Node, e.unlessFollows))
}

// Value fits t to r or to anything that r stands for.
func (m *Match) Value(t *term, r Ref) bool {
	switch {
	case r.Node == nil:
		return false
	case t.Kind == termValue || t.Kind == termRest:
		return m.bind(t, r)
	case t.Kind == TermObject && len(t.parts) > 0:
		return m.object(t, r)
	}
	for alias := range r.Aliases(t.isSpelledLocally() && !m.Far) {
		if m.try(func() bool { return m.here(t, alias) }) {
			return true
		}
		if alias.Node.Kind == tsgo.KindConditionalExpression && t.isSpelledLocally() && m.choices < maxAliases {
			m.choices++
			return m.Value(t, alias.Ref(alias.Node.Then(), alias.Fields)) || m.Value(t, alias.Ref(alias.Node.Else(), alias.Fields))
		}
	}
	return false
}

// isSpelledLocally spares other files from being read to match a name.
func (t *term) isSpelledLocally() bool {
	return t.Kind == TermName || t.Kind == termModule || t.Kind == TermMember || t.Kind == TermIndex
}

// try undoes the captures of an attempt that fails.
func (m *Match) try(attempt func() bool) bool {
	captures, weak := len(m.Captures), m.Weak
	if attempt() {
		return true
	}
	m.Captures, m.Weak = m.Captures[:captures], weak
	return false
}

func (m *Match) bind(t *term, r Ref) bool {
	if constraint := m.Entry.constraints[t.capture]; constraint != nil && !constraint.Matches(r.spelling()) {
		return false
	}
	if t.set != "" {
		is := r.MemberOf(t.set)
		if is == Outside {
			return false
		}
		m.Weak = m.Weak || is == weaklyInside
	}
	if t.capture != "" {
		m.Captures = append(m.Captures, capture{t.capture, r})
	}
	return true
}

// spelling is what a constraint sees: the code as written, with any fields that destructuring took.
func (r Ref) spelling() string {
	const maxLength = 2000
	if r.IsModule || r.Fields != "" {
		return r.Text()
	}
	text := r.File.TextOf(r.Node)
	return text[:min(len(text), maxLength)]
}

func (m *Match) here(t *term, r Ref) bool {
	r.Spend(1)
	switch t.Kind {
	case TermName:
		return r.isNamed(t.names)
	case termModule:
		return r.IsModule && r.Fields == "" && t.names.Has(r.ModuleName())
	case TermMember:
		return m.member(t, r)
	case TermIndex:
		return m.element(t, r)
	}
	node := r.Node
	if r.Fields != "" || r.IsModule {
		return false
	}
	switch t.Kind {
	case termString:
		text, ok := source.StringValue(node)
		return ok && t.names.Has(text)
	case TermObject:
		return node.Kind == tsgo.KindObjectLiteralExpression && m.object(t, r)
	case TermCall:
		return node.Kind == tsgo.KindCallExpression && m.call(t, r)
	case TermNew:
		return node.Kind == tsgo.KindNewExpression && m.call(t, r)
	case termTypeof:
		return node.Kind == tsgo.KindTypeOfExpression && m.Value(t.Object, r.Ref(node.Expression(), ""))
	case TermBinary:
		return node.Kind == tsgo.KindBinaryExpression && m.binary(t, r)
	case TermAttribute:
		return node.Kind == tsgo.KindJsxAttribute && t.parts[0].names.Has(source.NameOf(node)) &&
			t.names.Has(source.DottedName(node.Parent.Parent.TagName())) && m.Value(t.parts[0].Object, r.Ref(Bare(node.Initializer()), ""))
	default:
		return false
	}
}

// isNamed holds for a variable, a module or a module's export of one of the names.
func (r Ref) isNamed(want Globs) bool {
	before, last := r.Fields.last()
	switch {
	case r.IsModule && r.Fields == "":
		return want.Has(r.ModuleName())
	case r.Fields != "":
		return before == "" && (r.IsModule || r.IsGlobalObject()) && want.Has(last)
	}
	switch r.Node.Kind {
	case tsgo.KindIdentifier:
		return want.Has(r.Node.Text()) || want.Has(stem(r.Node.Text())) || want[0] == "globalThis" && r.IsGlobalObject()
	case tsgo.KindThisKeyword, tsgo.KindTrueKeyword, tsgo.KindFalseKeyword, tsgo.KindNullKeyword, tsgo.KindImportKeyword, tsgo.KindNumericLiteral:
		return want.Has(r.File.TextOf(r.Node))
	default:
		return false
	}
}

func (r Ref) IsGlobal() bool {
	return r.Node.Kind == tsgo.KindIdentifier && r.File.Declaration(r.Node) == nil
}

// IsGlobalObject holds for `window`, `globalThis` and their kin.
func (r Ref) IsGlobalObject() bool {
	if r.Node.Kind != tsgo.KindIdentifier {
		return false
	}
	name := r.Node.Text()
	// Old libraries take `window` as a parameter.
	return name == "window" || (name == "globalThis" || name == "global" || name == "self") && r.IsGlobal()
}

func (m *Match) member(t *term, r Ref) bool {
	before, last := r.Fields.last()
	switch {
	case r.Fields == "" && t.isAnyMember():
		return r.Node.Kind == tsgo.KindElementAccessExpression && m.Value(t.Object, r.Ref(r.Node.Expression(), ""))
	case r.Fields == "" && t.Object.Kind == TermName && t.Object.names[0] == "globalThis":
		return r.isNamed(t.names) && r.IsGlobal()
	case r.Fields == "":
		return t.Object.Kind == termRest && r.isNamed(t.names) // `$$$.name` needs no receiver
	}
	return t.names.Has(last) && m.Value(t.Object, r.With(before))
}

func (m *Match) element(t *term, r Ref) bool {
	if r.Fields != "" || r.Node.Kind != tsgo.KindElementAccessExpression {
		return false
	}
	return m.Value(t.Object, r.Ref(r.Node.Expression(), "")) && m.Value(t.parts[0], r.Ref(r.Node.Key(), ""))
}

func (m *Match) call(t *term, r Ref) bool {
	arguments, needed := ArgumentsOf(r.Node), 0
	for _, part := range t.parts {
		if part.Kind != termRest {
			needed++
		}
	}
	if len(arguments) < needed { // told before the callee, which may take other files to tell
		return false
	}
	callee := r.Ref(CalleeOf(r.Node), "")
	if r.Node == m.Renamed {
		callee = callee.Rooted()
		receiver, _ := callee.Fields.last()
		callee.Fields = receiver + Field(m.RenamedTo)
	}
	return m.Value(t.Object, callee) && m.arguments(t.parts, r.Unit, arguments)
}

// arguments fits the first arguments. A call may have more than its pattern.
func (m *Match) arguments(terms []*term, u *Unit, arguments []*tsgo.Node) bool {
	switch {
	case len(terms) == 0:
		return true
	case terms[0].Kind != termRest:
		return len(arguments) > 0 && m.Value(terms[0], u.Ref(arguments[0], "")) && m.arguments(terms[1:], u, arguments[1:])
	}
	for taken := len(arguments); taken >= 0; taken-- {
		fits := m.try(func() bool {
			return !slices.ContainsFunc(arguments[:taken], func(argument *tsgo.Node) bool { return !m.bind(terms[0], u.Ref(argument, "")) }) &&
				m.arguments(terms[1:], u, arguments[taken:])
		})
		if fits {
			return true
		}
	}
	return false
}

// object fits fields. A plain capture takes the field wherever the object was built, so it always fits; `$_` asks that the field is there.
func (m *Match) object(t *term, r Ref) bool {
	for _, part := range t.parts {
		fits := false
		for _, name := range part.names {
			value := r.With(r.Fields.Then(Field(name)))
			if literal := Bare(r.Node); r.Fields == "" && literal != nil && literal.Kind == tsgo.KindObjectLiteralExpression {
				if written := r.Ref(literal, Field(name)).Step(); written.Node != nil {
					value = written
				} else if !slices.ContainsFunc(literal.Properties(), IsSpread) {
					continue
				}
			}
			if (part.optional || part.Object.isWildcard()) && !value.isWritten() {
				continue
			}
			fits = m.try(func() bool { return m.Value(part.Object, value) }) || fits
		}
		if !fits && !part.optional {
			return false
		}
	}
	return true
}

func (t *term) isWildcard() bool { return t.Kind == termValue && t.capture == "" && t.set == "" }

// isWritten reports whether r leads to an expression, and not only to a field that some value may have.
func (r Ref) isWritten() bool {
	if r.Fields == "" {
		return true
	}
	for alias := range r.Aliases(false) {
		if alias.Node.Kind == tsgo.KindObjectLiteralExpression && alias.Step().Node != nil {
			return true
		}
	}
	return false
}

func (m *Match) binary(t *term, r Ref) bool {
	left, right := r.Node.Left(), r.Node.Right()
	fits := func(left, right *tsgo.Node) bool {
		return m.try(func() bool { return m.Value(t.Object, r.Ref(left, "")) && m.Value(t.parts[0], r.Ref(right, "")) })
	}
	switch t.Operator {
	case "=":
		target := r.Ref(left, "").Rooted()
		return IsAssignment(r.Node) && target.Node != nil && m.here(t.Object, target) && m.Value(t.parts[0], r.Ref(right, ""))
	case "in":
		return r.Node.Operator() == tsgo.KindInKeyword && fits(left, right)
	}
	_, isComparison := Equality(r.Node)
	return isComparison && (fits(left, right) || fits(right, left))
}

// Equality tells `==` and `===` from their negations, and both from anything else.
func Equality(node *tsgo.Node) (equal, ok bool) {
	switch node.Operator() {
	case tsgo.KindEqualsEqualsToken, tsgo.KindEqualsEqualsEqualsToken:
		return true, true
	case tsgo.KindExclamationEqualsToken, tsgo.KindExclamationEqualsEqualsToken:
		return false, true
	default:
		return false, false
	}
}

// captures returns all that a name has captured.
func (m *Match) captures(name string) (values []Ref) {
	for _, c := range m.Captures {
		if c.Name == name {
			values = append(values, c.Value)
		}
	}
	return values
}

// Excepts reports whether r fits the entry's `unless`.
func (e *Entry) Excepts(r Ref) bool {
	switch {
	case e.unless == nil:
		return false
	case e.unless.Kind == termValue:
		return r.MemberOf(e.unless.set) != Outside
	}
	return (&Match{Entry: e}).here(e.unless, r)
}
