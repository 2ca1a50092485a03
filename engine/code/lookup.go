package code

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// KeysOf lists the names under which a table may hold an entry for a call, an assignment, an attribute or a condition.
func (u *Unit) KeysOf(node *tsgo.Node) []string {
	switch {
	case IsCall(node):
		keys, known := u.keys[node]
		if !known {
			keys = u.Ref(CalleeOf(node), "").LastNames(true)
			u.keys[node] = keys
		}
		return keys
	case IsAssignment(node):
		return []string{u.Ref(node.Left(), "").Rooted().Key()}
	case node.Kind == tsgo.KindJsxAttribute:
		return []string{source.NameOf(node)}
	case node.Kind == tsgo.KindBinaryExpression:
		return []string{keyOperator}
	}
	return []string{u.Ref(node, "").Rooted().Key()}
}

// LastNames lists the last names of a callee and of what it stands for.
func (r Ref) LastNames(local bool) (keys []string) {
	for alias := range r.Aliases(local) {
		key := alias.Key()
		for _, key := range []string{key, stem(key)} {
			if key != "" && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
		if alias.Fields == "" && alias.Node.Kind == tsgo.KindConditionalExpression {
			return slices.Concat(keys, []string{alias.Ref(alias.Node.Then(), "").Rooted().Key(), alias.Ref(alias.Node.Else(), "").Rooted().Key()})
		}
		if local && alias.Fields != "" && alias.Node.Kind == tsgo.KindIdentifier {
			break // a method keeps its name
		}
	}
	return keys
}

func (r Ref) Key() string {
	switch _, last := r.Fields.last(); {
	case r.Node == nil || r.Fields != "":
		return last
	case r.IsModule:
		return r.ModuleName()
	case r.Node.Kind == tsgo.KindIdentifier:
		return r.Node.Text()
	case r.Node.Kind == tsgo.KindImportKeyword:
		return "import"
	case r.Node.Kind == tsgo.KindElementAccessExpression:
		return keyIndex
	case r.Node.Kind == tsgo.KindCallExpression:
		return r.Ref(CalleeOf(r.Node), "").Rooted().Key()
	}
	return ""
}

// Candidates returns the entries under any of the keys, each once.
func (t *Table) Candidates(keys []string) []*Use {
	var uses []*Use
	for _, key := range keys {
		found := t.Lookup(key)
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

// Elsewhere returns the entries that a call may match only once its callee is followed into other files.
func (u *Unit) Elsewhere(t *Table, call *tsgo.Node) []*Use {
	callee, here := u.Ref(CalleeOf(call), ""), t.Candidates(u.KeysOf(call))
	var modules []string
	for alias := range callee.Aliases(false) {
		if alias.IsModule && alias.Unit != u {
			modules = append(modules, alias.ModuleName())
		}
	}
	return slices.DeleteFunc(slices.Clone(t.Candidates(callee.LastNames(false))), func(use *Use) bool {
		start := use.Term.start()
		if start.Kind == termModule {
			return !slices.ContainsFunc(modules, start.names.Has)
		}
		return start.Kind != TermName && slices.Contains(here, use)
	})
}

// Find returns the first match of node in a set.
func (u *Unit) Find(set string, node *tsgo.Node) (Match, bool) {
	candidates := u.Knowledge.Table(set).Candidates(u.KeysOf(node))
	if len(candidates) == 0 {
		return Match{}, false
	}
	first, known := u.found[lookup{set, node}]
	for i := 0; !known && first == nil && i < len(candidates); i++ {
		if m, ok := u.Ref(node, "").Rooted().Fits(candidates[i].Entry); ok && !u.takesNamespace(&m, node) {
			first = &m
		}
	}
	if u.found[lookup{set, node}] = first; first == nil {
		return Match{}, false
	}
	return *first, true
}

// takesNamespace holds where `$X.normalize()` has matched `path.normalize(x)`, whose receiver is no value.
func (u *Unit) takesNamespace(m *Match, call *tsgo.Node) bool {
	if call.Kind != tsgo.KindCallExpression || len(call.Arguments()) == 0 {
		return false
	}
	receiver, _ := MethodOf(call)
	return receiver != nil && slices.ContainsFunc(m.Values(), func(value Ref) bool {
		if value.Node != Bare(receiver) || value.Fields != "" {
			return false
		}
		last := value.Resolved(true)
		return last.Fields == "" && (last.IsModule || last.IsGlobal() && slices.Contains(namespaces, last.Node.Text()))
	})
}

var namespaces = []string{"Object", "Array", "Buffer", "Promise", "path", "_", "$", "jQuery"}

type lookup struct {
	set  string
	node *tsgo.Node
}

func (u *Unit) IsIn(set string, node *tsgo.Node) bool {
	_, found := u.Find(set, node)
	return found
}

// MembersIn calls found for each entry of t that matches r or a value on the way to r's fields, with the fields that are left.
func (r Ref) MembersIn(t *Table, active Mask, found func(u *Use, m *Match, at Ref, rest Fields)) {
	try := func(uses []*Use, at, rest Fields) {
		for _, u := range uses {
			term := u.Term
			if (term.Kind == TermCall || term.Kind == TermNew) != (at == "" && IsCall(r.Node)) && !term.isAnyMember() {
				continue
			}
			for term.isAnyMember() && term.Object.Kind != termValue {
				term = term.Object // req.query.$X is all that req.query holds
			}
			if m := (Match{Entry: u.Entry}); u.Rules&active != 0 && m.Whole(term, r.With(at)) {
				found(u, &m, r.With(at), rest)
			}
		}
	}
	if IsCall(r.Node) {
		try(t.Candidates(r.KeysOf(r.Node)), "", r.Fields)
	} else if r.Node.Kind == tsgo.KindIdentifier {
		try(t.lookupValue(r.Node.Text()), "", r.Fields)
	}
	for rest := r.Fields; rest != "" && rest != Deep; {
		var head Fields
		head, rest = rest.First()
		try(t.lookupValue(head.name()), r.Fields[:len(r.Fields)-len(rest)], rest)
	}
}

type Membership int

const (
	Outside Membership = iota
	weaklyInside
	inside
)

type role struct {
	value Ref
	set   string
}

// MemberOf answers `$<set>`. The first entry that fits decides, at the farthest alias where one does, since a declaration says more than a name.
func (r Ref) MemberOf(set string) Membership {
	switch {
	case set == setText && r.isText(), set == setConstant && r.isOurs(), set == setFunction && r.Wrapped().Node != nil:
		return inside
	case set == setText, set == setConstant, set == setFunction:
		return Outside
	}
	return Remember(r.Model, &r.roles, role{r.Rooted(), set}, func() (is Membership) {
		t := r.Knowledge.Table(set)
		for alias := range r.Aliases(t.holdsOnlyParameters()) { // no other file can export one
			if here := alias.DirectlyIn(t); here != Outside {
				is = here
			}
			if alias.IsModule && is != Outside {
				break
			}
		}
		return is
	})
}

func (r Ref) DirectlyIn(t *Table) Membership {
	uses := t.Lookup(r.Key())
	switch {
	case r.Fields == "" && IsCall(r.Node):
		uses = t.Candidates(r.KeysOf(r.Node))
	case r.Fields == "" && r.Node.Kind == tsgo.KindIdentifier:
		uses = t.Candidates([]string{r.Key(), stem(r.Key())})
	case r.Node.Kind == tsgo.KindParameter:
		uses = slices.Concat(t.Others, uses)
	}
	for _, u := range uses {
		m, ok := Match{}, false
		if u.Parameter == nil {
			m, ok = r.Fits(u.Entry)
		} else if rest, fits := r.Below(u.Entry); fits && rest == "" {
			m, ok = r.MatchParameter(u.Entry, r.Node)
		}
		switch {
		case ok && (m.Weak || u.Sure == 0):
			return weaklyInside
		case ok:
			return inside
		}
	}
	return Outside
}

// follows reports whether something in a set is a part of the call node, or is evaluated on the way to it within its function or those around it.
func (u *Unit) follows(node *tsgo.Node, set string) (found bool) {
	search := func(earlier *tsgo.Node) {
		source.Walk(earlier, func(part *tsgo.Node) bool {
			u.Spend(1)
			if !found && (part.Kind == tsgo.KindCallExpression || part.Kind == tsgo.KindBinaryExpression) {
				found = u.IsIn(set, part)
			}
			return !found && !tsgo.IsFunction(part) && (part.Kind != tsgo.KindBlock || !u.Leaves(part))
		})
	}
	if IsCall(node) {
		search(node)
	}
	for at := node; !found && at.Parent != nil; at = at.Parent {
		for _, statement := range StatementsBefore(at) {
			search(statement)
		}
		for _, fact := range Entering(at) {
			search(fact.Node)
		}
	}
	return found
}

// findIn returns the first entry of a table that r, a call or an object, fits.
func (r Ref) findIn(t *Table) (Match, bool) {
	uses := t.Others
	if IsCall(r.Node) {
		uses = t.Candidates(r.KeysOf(r.Node))
	}
	for _, u := range uses {
		if m, ok := r.Fits(u.Entry); ok {
			return m, true
		}
	}
	return Match{}, false
}

// isText tells a path from a middleware: it is a string, a regex or a list of them.
func (r Ref) isText() bool {
	value := r.Resolved(true)
	if value.Node != nil && value.Node.Kind == tsgo.KindArrayLiteralExpression && len(value.Node.Elements()) > 0 {
		value = value.Ref(value.Node.Elements()[0], "").Resolved(true)
	}
	if value.IsModule && r.Known().Paths.Match(value.Key()) { // no middleware's file is read for this
		value = value.Resolved(false)
	}
	node := value.Node
	return node != nil && !value.IsModule && value.Fields == "" &&
		(isText(node) || node.Kind == tsgo.KindTemplateExpression || node.Kind == tsgo.KindRegularExpressionLiteral || node.Operator() == tsgo.KindPlusToken)
}
