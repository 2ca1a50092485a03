package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// keysOf lists the names under which a table may hold an entry for a call, an assignment, an attribute or a condition.
func (u *unit) keysOf(node *tsgo.Node) []string {
	switch {
	case isCall(node):
		keys, known := u.keys[node]
		if !known {
			keys = u.ref(calleeOf(node), "").lastNames(true)
			u.keys[node] = keys
		}
		return keys
	case isAssignment(node):
		left, _ := operands(node)
		return []string{u.ref(left, "").rooted().key()}
	case node.Kind == tsgo.KindJsxAttribute:
		return []string{source.NameOf(node)}
	case node.Kind == tsgo.KindBinaryExpression:
		return []string{keyOperator}
	}
	return []string{u.ref(node, "").rooted().key()}
}

// lastNames lists the last names of a callee and of what it stands for.
func (r ref) lastNames(local bool) (keys []string) {
	for alias := range r.aliases(local) {
		key := alias.key()
		for _, key := range []string{key, stem(key)} {
			if key != "" && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
		if local && alias.fields != "" && alias.node.Kind == tsgo.KindIdentifier {
			break // a method keeps its name
		}
	}
	return keys
}

func (r ref) key() string {
	switch _, last := r.fields.last(); {
	case r.node == nil || r.fields != "":
		return last
	case r.isModule:
		return r.moduleName()
	case r.node.Kind == tsgo.KindIdentifier:
		return r.node.Text()
	case r.node.Kind == tsgo.KindImportKeyword:
		return "import"
	case r.node.Kind == tsgo.KindElementAccessExpression:
		return keyIndex
	case r.node.Kind == tsgo.KindCallExpression:
		return r.ref(calleeOf(r.node), "").rooted().key()
	}
	return ""
}

// candidates returns the entries under any of the keys, each once.
func (t *table) candidates(keys []string) []*use {
	var uses []*use
	for _, key := range keys {
		found := t.lookup(key)
		if uses == nil {
			uses = slices.Clip(found)
			continue
		}
		for _, u := range found {
			if !slices.Contains(uses, u) {
				uses = append(uses, u)
			}
		}
	}
	return uses
}

// find returns the first match of node in a set.
func (u *unit) find(set string, node *tsgo.Node) (match, bool) {
	candidates := u.sets.table(set).candidates(u.keysOf(node))
	if len(candidates) == 0 {
		return match{}, false
	}
	first, known := u.found[lookup{set, node}]
	for i := 0; !known && first == nil && i < len(candidates); i++ {
		if m, ok := u.matchAt(candidates[i].entry, u.ref(node, "").rooted()); ok && !u.takesNamespace(&m, node) {
			first = &m
		}
	}
	if u.found[lookup{set, node}] = first; first == nil {
		return match{}, false
	}
	return *first, true
}

// takesNamespace holds where `$X.normalize()` has matched `path.normalize(x)`, whose receiver is no value.
func (u *unit) takesNamespace(m *match, call *tsgo.Node) bool {
	if call.Kind != tsgo.KindCallExpression || len(call.Arguments()) == 0 {
		return false
	}
	receiver, _ := methodOf(call)
	return receiver != nil && slices.ContainsFunc(m.values(), func(value ref) bool {
		if value.node != bare(receiver) || value.fields != "" {
			return false
		}
		last := value.resolved(true)
		return last.fields == "" && (last.isModule || last.isGlobal() && slices.Contains(namespaces, last.node.Text()))
	})
}

var namespaces = []string{"Object", "Array", "Buffer", "Promise", "path", "_", "$", "jQuery"}

type lookup struct {
	set  string
	node *tsgo.Node
}

func (u *unit) isIn(set string, node *tsgo.Node) bool {
	_, found := u.find(set, node)
	return found
}

// membersIn calls found for each entry of t that matches r or a value on the way to r's fields, with the fields that are left.
func (r ref) membersIn(t *table, found func(u *use, m *match, at ref, rest fields)) {
	try := func(uses []*use, at, rest fields) {
		for _, u := range uses {
			term := u.term
			if (term.kind == termCall || term.kind == termNew) != (at == "" && isCall(r.node)) && !term.isAnyMember() {
				continue
			}
			for term.isAnyMember() && term.object.kind != termValue {
				term = term.object // req.query.$X is all that req.query holds
			}
			if m := (match{entry: u.entry}); u.rules&r.active != 0 && m.whole(term, r.with(at)) {
				found(u, &m, r.with(at), rest)
			}
		}
	}
	if isCall(r.node) {
		try(t.candidates(r.keysOf(r.node)), "", r.fields)
	} else if r.node.Kind == tsgo.KindIdentifier {
		try(t.lookupValue(r.node.Text()), "", r.fields)
	}
	for rest := r.fields; rest != "" && rest != deep; {
		var head fields
		head, rest = rest.first()
		try(t.lookupValue(head.name()), r.fields[:len(r.fields)-len(rest)], rest)
	}
}

type membership int

const (
	outside membership = iota
	weaklyInside
	inside
)

type role struct {
	value ref
	set   string
}

// memberOf answers `$<set>`. The first entry that fits decides, at the farthest alias where one does, since a declaration says more than a name.
func (r ref) memberOf(set string) membership {
	if set == setConstant {
		if r.isConstant() {
			return inside
		}
		return outside
	}
	return remember(r.analysis, &r.roles, role{r.rooted(), set}, func() (is membership) {
		t := r.sets.table(set)
		for alias := range r.aliases(false) {
			if here := alias.directlyIn(t); here != outside {
				is = here
			}
			if alias.isModule && is != outside {
				break
			}
		}
		return is
	})
}

func (r ref) directlyIn(t *table) membership {
	uses := t.lookup(r.key())
	switch {
	case r.fields == "" && isCall(r.node):
		uses = t.candidates(r.keysOf(r.node))
	case r.fields == "" && r.node.Kind == tsgo.KindIdentifier:
		uses = t.candidates([]string{r.key(), stem(r.key())})
	case r.node.Kind == tsgo.KindParameter:
		uses = slices.Concat(t.others, uses)
	}
	for _, u := range uses {
		m, ok := match{}, false
		if u.parameter == nil {
			m, ok = r.matchAt(u.entry, r)
		} else if rest, fits := u.parameter.cut(r.fields); fits && rest == "" {
			m, ok = r.matchParameter(u.entry, r.node)
		}
		switch {
		case ok && (m.weak || u.sure == 0):
			return weaklyInside
		case ok:
			return inside
		}
	}
	return outside
}

// isConstant holds for a literal, a member of an enum, and a name in capitals.
func (r ref) isConstant() bool {
	for alias := range r.aliases(true) {
		switch alias.node.Kind {
		case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindNumericLiteral,
			tsgo.KindNullKeyword, tsgo.KindTrueKeyword, tsgo.KindFalseKeyword, tsgo.KindEnumDeclaration:
			return true // an import's specifier too: what a module exports is not request data
		case tsgo.KindIdentifier:
			if name := alias.node.Text(); name == "undefined" || name == "process" {
				return true
			}
		default:
		}
	}
	return false
}

// follows reports whether something in a set is evaluated before node, on the way to it within its function or those around it.
func (u *unit) follows(node *tsgo.Node, set string) (found bool) {
	search := func(earlier *tsgo.Node) {
		source.Walk(earlier, func(part *tsgo.Node) bool {
			u.spend(1)
			if !found && (part.Kind == tsgo.KindCallExpression || part.Kind == tsgo.KindBinaryExpression) {
				found = u.isIn(set, part)
			}
			return !found && !tsgo.IsFunction(part) && (part.Kind != tsgo.KindBlock || !u.exits(part))
		})
	}
	if isCall(node) {
		search(calleeOf(node))
	}
	for at := node; !found && at.Parent != nil; at = at.Parent {
		for _, statement := range statementsBefore(at) {
			search(statement)
		}
	}
	return found
}
