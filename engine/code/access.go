package code

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Verb is what a call does to a store.
type Verb uint8

// The verbs of an Access.
const (
	Read Verb = iota + 1
	Create
	Update
	Delete
)

// Access is a call, or a whole chain of builders, that seems to reach stored records.
type Access struct {
	Call
	Verb Verb
	// Subject is the callee's name followed by the tables that it names, dotted.
	Subject string
	// Arguments are those of all the calls in the chain, and Filters those parts of them that choose records.
	Arguments, Filters []*tsgo.Node
	// SQL is the statement in lower case, for one that is written out.
	SQL string
}

// AccessOf recognises `prisma.post.update(…)`, `db.insert(posts).values(…)`, `deletePost(…)` and SQL.
func (u *Unit) AccessOf(call Call) (Access, bool) {
	known, access := u.Known(), Access{Call: call, Subject: call.Name}
	if call.Node.Kind == tsgo.KindNewExpression || call.InChain() || known.Tools.Match(call.Name) {
		return Access{}, false
	}
	receiver := ""
	for link, ok := call, true; ok; link, ok = link.previous() {
		name, arguments := link.Last(), link.Arguments()
		receiver = strings.TrimSuffix(strings.TrimSuffix(link.Name, name), ".")
		if name == "then" || name == "catch" || name == "finally" {
			continue
		}
		access.Verb = max(access.Verb, u.verbOf(name))
		access.Arguments = append(access.Arguments, arguments...)
		if known.Filters.Match(name) {
			access.Filters = append(access.Filters, arguments...)
		}
		if len(arguments) > 0 {
			access.readFirstArgument(u, name, source.Unwrap(arguments[0]))
		}
	}
	if access.Verb == 0 || known.Collections.Match(receiver) && access.SQL == "" {
		return Access{}, false
	}
	return access, true
}

func (u *Unit) verbOf(name string) Verb {
	switch known := u.Known(); {
	case known.Deletes.Match(name):
		return Delete
	case known.Updates.Match(name):
		return Update
	case known.Creates.Match(name):
		return Create
	case known.Reads.Match(name):
		return Read
	}
	return 0
}

func (a *Access) readFirstArgument(u *Unit, callee string, first *tsgo.Node) {
	known := u.Known()
	switch first.Kind {
	case tsgo.KindObjectLiteralExpression:
		for _, property := range first.Properties() {
			if table := tableName(source.Unwrap(PropertyValue(property))); source.NameOf(property) == "model" && table != "" {
				a.Subject += "." + table
			} else if source.NameOf(property) == "where" {
				a.Filters = append(a.Filters, source.Unwrap(PropertyValue(property)))
			}
		}
		return
	case tsgo.KindTaggedTemplateExpression:
		first = first.Template()
		fallthrough
	case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindTemplateExpression:
		if a.readSQL(u.File.TextOf(first)) {
			return
		}
	}
	if table := tableName(first); table != "" && known.Tables.Match(callee) && !IsID(table) {
		a.Subject += "." + table
	}
}

func tableName(node *tsgo.Node) string {
	if text, ok := source.StringValue(node); ok {
		return text
	}
	if node.Kind == tsgo.KindCallExpression {
		return ""
	}
	return LastName(source.DottedName(node))
}

func (a *Access) readSQL(quoted string) bool {
	text := strings.TrimSpace(quoted[min(1, len(quoted)):])
	kind := slices.IndexFunc([]string{"select", "insert", "update", "delete"}, func(verb string) bool {
		return len(text) > len(verb) && strings.EqualFold(text[:len(verb)], verb) && text[len(verb)] <= ' '
	})
	if kind < 0 {
		return false
	}
	words := strings.Fields(strings.ToLower(text))
	at := slices.IndexFunc(words, func(word string) bool { return word == "from" || word == "into" || word == "update" })
	if at < 0 || at+1 == len(words) || words[0] == "update" && !slices.Contains(words, "set") {
		return false
	}
	table, _, _ := strings.Cut(words[at+1], "(")
	a.Verb, a.SQL, a.Subject = Read+Verb(kind), strings.Join(words, " "), a.Subject+"."+table
	return true
}

// Awaited reports whether the code treats a call's result as a promise, as it would not that of a Map or an array.
func (a Access) Awaited() bool {
	if a.SQL != "" || a.Last() == "then" || a.Last() == "catch" || a.Last() == "exec" {
		return true
	}
	if count := len(a.Arguments); count > 1 && tsgo.IsFunction(a.Arguments[count-1]) {
		return true
	}
	for node := source.Parent(a.Node); ; node = source.Parent(node) {
		switch node.Kind {
		case tsgo.KindAwaitExpression, tsgo.KindYieldExpression, tsgo.KindReturnStatement, tsgo.KindArrowFunction:
			return true
		case tsgo.KindArrayLiteralExpression, tsgo.KindBinaryExpression, tsgo.KindConditionalExpression:
		case tsgo.KindCallExpression:
			if name := source.DottedName(node); !strings.HasPrefix(name, "Promise.") && !strings.HasSuffix(name, "transaction") {
				return false
			}
		default:
			return false
		}
	}
}

// Accesses returns the awaited accesses within a node, in source order.
func (u *Unit) Accesses(within *tsgo.Node) (accesses []Access) {
	for _, call := range u.Calls(within) {
		if access, ok := u.AccessOf(call); ok && access.Awaited() {
			accesses = append(accesses, access)
		}
	}
	return accesses
}

// Changes returns the file's accesses that create, update or delete.
func (u *Unit) Changes() (found []Access) {
	for _, call := range u.callIndex().calls {
		if call.Node.Kind == tsgo.KindCallExpression && !u.mayChange(call.Name) {
			continue
		}
		if access, ok := u.AccessOf(call); ok && access.Verb != Read {
			found = append(found, access)
		}
	}
	return found
}

func (u *Unit) mayChange(name string) bool {
	known := u.Known()
	for member := range strings.SplitSeq(name, ".") {
		if MatchAny(member, &known.Updates, &known.Creates, &known.Deletes, &known.Statements) {
			return true
		}
	}
	return false
}
