package code

import (
	"maps"
	"path"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Reaches reports whether accept holds for r, or for a function that it calls within depth steps.
func (r Ref) Reaches(depth int, accept func(Ref) bool) bool {
	seen := map[*tsgo.Node]bool{r.Node: true}
	for level := []Ref{r}; r.Node != nil && len(level) > 0; depth-- {
		if slices.ContainsFunc(level, accept) {
			return true
		}
		var next []Ref
		for _, caller := range level {
			for _, call := range caller.Calls(caller.Node) {
				if depth == 0 || call.Node.Kind != tsgo.KindCallExpression || r.Known().Inert.Match(call.Name) {
					continue
				}
				if callee := caller.Runs(call); callee.Node != nil && !seen[callee.Node] {
					seen[callee.Node], next = true, append(next, callee)
				}
			}
		}
		level = next
	}
	return false
}

// Runs is Callee, also for a function inside a wrapper.
func (u *Unit) Runs(call Call) Ref {
	if IsCall(call.Node) {
		return u.Ref(CalleeOf(call.Node), "").Wrapped()
	}
	return u.Ref(call.Callee(), "").Wrapped()
}

// Wrapped is Function, also for one inside a wrapper that no set describes, such as `withRetry(fn)`.
func (r Ref) Wrapped() Ref {
	found := r.Resolved(false)
	if found.Node != nil && found.Fields == "" && found.Node.Kind == tsgo.KindCallExpression {
		if at := slices.IndexFunc(found.Node.Arguments(), tsgo.IsFunction); at >= 0 {
			return found.Ref(found.Node.Arguments()[at], "")
		}
	}
	return found.Function()
}

// TextFrom returns the values whose text the result of a pure method can hold, or nil for any other call.
// The arguments of most only choose a part of the receiver.
func TextFrom(call *tsgo.Node) []*tsgo.Node {
	switch receiver, method := MethodOf(call); {
	case receiver == nil || !isPureMethod(method):
		return nil
	case method == "concat", method == "replace", method == "join":
		return append([]*tsgo.Node{receiver}, call.Arguments()...)
	default:
		return []*tsgo.Node{receiver}
	}
}

// MayRun returns the functions of the file that a call of an expression may run. Function gives the one that it is known to run.
func (u *Unit) MayRun(callee *tsgo.Node) []*tsgo.Node {
	return Remember(u.Model, &u.runs, callee, func() (functions []*tsgo.Node) {
		u.MayBe(callee, func(value *tsgo.Node) bool {
			switch found := u.Ref(value, "").Resolved(true); {
			case found.Node == nil || found.Fields != "" || found.Unit != u || slices.Contains(functions, found.Node):
			case found.Node.Kind == tsgo.KindParameter:
				functions = append(functions, u.onlyPassedFor(found.Node)...)
			case tsgo.IsFunction(found.Node) && found.Node.Body() != nil:
				functions = append(functions, found.Node)
			}
			return false
		})
		return functions
	})
}

// onlyPassedFor returns the named function that the file passes for a parameter. A helper such as `each`, which gets several, would join all its users.
func (u *Unit) onlyPassedFor(parameter *tsgo.Node) (functions []*tsgo.Node) {
	for _, call := range u.CallsOf(parameter.Parent) {
		if given := ArgumentsFor(call, parameter); len(given) == 1 && given[0].Kind == tsgo.KindIdentifier {
			functions = append(functions, u.MayRun(given[0])...)
		}
	}
	if len(functions) > 1 {
		return nil
	}
	return functions
}

// Callers returns the calls of the function r in the project, tests aside. all is
// false where it may also be called unseen: it is handed on or served, or the search met a limit.
func (r Ref) Callers() (calls []Ref, all bool) {
	mentions, all := r.Mentions()
	for _, mention := range mentions {
		if call := CallOf(mention.Node); call != nil {
			calls = append(calls, mention.Ref(call, ""))
		} else if !IsExport(mention.Node) {
			all = false
		}
	}
	return calls, all && !r.IsServed()
}

// EveryCall reports whether a function is called, and accept holds at each call, or within depth at each call of the function that makes it.
// accept is given what is known inside the called function, and returns what that tells of the caller's code.
func EveryCall[Known any](function Ref, depth int, inside Known, accept func(call, called Ref, inside Known) (Known, bool)) bool {
	if function.Node == nil || depth == 0 || function.IsServed() { // known without the search that Callers makes
		return false
	}
	calls, all := function.Callers()
	return all && len(calls) > 0 && !slices.ContainsFunc(calls, func(call Ref) bool {
		outside, holds := accept(call, function, inside)
		return !holds && !EveryCall(call.Ref(OwningFunction(call.Node), ""), depth-1, outside, accept)
	})
}

// IsServed holds for an exported or decorated handler, which a framework calls whoever else does.
func (r Ref) IsServed() bool {
	if r.Node == nil {
		return false
	}
	route := r.RouteOf(r.Node)
	return route != nil && route.Framework != nil && route.registration.Node == nil
}

// IsExport holds for a mention that only exports a value.
func IsExport(mention *tsgo.Node) bool {
	holder := source.Parent(mention)
	for passesOn(holder) {
		holder = holder.Parent
	}
	return holder.Kind == tsgo.KindExportSpecifier || holder.Kind == tsgo.KindExportAssignment ||
		IsAssignment(holder) && strings.Contains(source.DottedName(holder.Left()), "exports")
}

// maxUsers bounds the files in which the mentions of one value are looked for.
const maxUsers = 60

// Mentions returns the expressions in the project that name r, which is a function or the value of a variable. Tests are left out.
// The caller must not change them.
func (r Ref) Mentions() (mentions []Ref, all bool) {
	found := Remember(r.Model, &r.mentions, r, func() (found mentionList) {
		found.refs, found.all = r.findMentions()
		return found
	})
	return slices.Clip(found.refs), found.all
}

type mentionList struct {
	refs []Ref
	all  bool
}

func (r Ref) findMentions() (mentions []Ref, all bool) {
	for _, mention := range r.MentionsOf(r.Node) {
		mentions = append(mentions, r.Ref(mention, ""))
	}
	exported, name := r.exportedNames(r.Node), nameOfHolder(holderOf(r.Node))
	if len(exported) == 0 && !r.IsPublic(r.Node) {
		return mentions, true
	}
	target, words := r.Resolved(true), append(slices.Clone(exported), name)
	users, all := r.users(r.File.Path)
	for i, count := 0, 0; i < len(users); i++ {
		text, _ := r.Project.Text(users[i])
		if !slices.Contains(exported, "default") && !slices.ContainsFunc(words, func(word string) bool { return word != "" && strings.Contains(text, word) }) {
			continue
		}
		if count++; count > maxUsers {
			return mentions, false
		}
		if u := r.At(users[i]); u != nil {
			mentions = append(mentions, u.mentionsOfImported(target, words, users)...)
		}
	}
	return mentions, all
}

// mentionsOfImported tries the uses of words, and of whatever the file takes from the modules on the way to target.
func (u *Unit) mentionsOfImported(target Ref, words, through []string) (mentions []Ref) {
	names := slices.Clone(words)
	source.Walk(u.File.Root(), func(node *tsgo.Node) bool {
		if isImport(node) || node.Kind == tsgo.KindVariableDeclaration && node.Initializer() != nil || node.Kind == tsgo.KindBindingElement {
			if module := u.Ref(node, "").Resolved(true); module.IsModule && (module.Fields == "" || slices.Contains(words, module.Key())) {
				found := module.resolution().Path
				if _, isOnTheWay := slices.BinarySearch(through, found); isOnTheWay || found == target.File.Path {
					names = append(names, source.NameOf(node))
				}
			}
		}
		return !tsgo.IsFunction(node)
	})
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		for _, mention := range u.Index().uses.Named(name) {
			if parent := mention.Parent; parent.Kind == tsgo.KindPropertyAccessExpression && parent.Name() == mention {
				mention = parent
			}
			if found := u.Ref(mention, "").Resolved(false); !isQualifier(mention) && (found == target || found.Function().Node == target.Node) {
				mentions = append(mentions, u.Ref(mention, ""))
			}
		}
	}
	return mentions
}

// users lists, sorted, the files that import a file, directly or through barrels. Tests are left out.
// The caller must not change them.
func (m *Model) users(name string) (users []string, all bool) {
	type usersOf string
	found, _ := SharedBy(m, usersOf(name), func(m *Model) userList { return m.findUsers(name) }) // it spends no steps
	return found.paths, found.all
}

type userList struct {
	paths []string
	all   bool
}

func (m *Model) findUsers(name string) userList {
	users, all := map[string]bool{}, true
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		importers, err := m.Project.Importers(queue[0])
		all = all && err == nil
		for _, user := range importers {
			if user.Path == name || users[user.Path] || m.IsTest(user.Path) {
				continue
			}
			if users[user.Path] = true; m.mayPassOn(user) {
				queue = append(queue, user.Path)
			}
		}
	}
	return userList{slices.Sorted(maps.Keys(users)), all}
}

// IsTest reports whether the policy takes a path for a test or for tooling, whose calls say nothing of production.
func (m *Model) IsTest(name string) bool {
	return m.Knowledge.NonProduction != nil && m.Knowledge.NonProduction(name)
}

// mayPassOn tells from its text whether an importer exports the module again.
func (m *Model) mayPassOn(user source.Importer) bool {
	text, _ := m.Project.Text(user.Path)
	before, _, _ := strings.Cut(text, user.Specifier)
	return strings.LastIndex(before, "export") > strings.LastIndex(before, "import") || strings.HasPrefix(path.Base(user.Path), "index.")
}
