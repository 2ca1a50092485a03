package flow

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Changed is a changed file, and its path in the base. Either side may lack it.
type Changed struct{ Path, BasePath string }

// Callers returns the files, outside the changed ones, that call a function
// which now lets a parameter reach a sink and did not in base. Their own
// callers follow if they pass a parameter on. Only then is the tree searched.
func (e *Engine) Callers(base *source.Project, changed []Changed, active []bool) (callers []string, gaps []Gap) {
	s := callerSearch{Engine: e, base: base, changed: changed, active: active}
	known := map[string]bool{}
	var helpers []helper
	for _, change := range changed {
		known[change.Path] = true
		helpers = append(helpers, s.gained(change, nil)...)
	}
	for len(helpers) > 0 {
		var words []string
		for _, h := range helpers {
			words = append(words, h.word)
		}
		paths, err := e.project.Tree.Containing(words, source.Extensions)
		if err != nil {
			s.fail(helpers[0].file.Path, "callers not searched: "+err.Error())
		}
		var next []helper
		for _, name := range paths {
			if !known[name] && s.calls(name, helpers) {
				known[name], callers = true, append(callers, name)
				next = append(next, s.gained(Changed{name, name}, words)...)
			}
		}
		helpers = next
	}
	slices.Sort(callers)
	return callers, s.gaps
}

type callerSearch struct {
	*Engine
	base    *source.Project
	changed []Changed
	active  []bool
	gaps    []Gap
}

// helper is a function that gained a flow, and a word that each file which imports it must hold.
type helper struct {
	file     *source.File
	function *tsgo.Node
	word     string
}

func (h helper) isCalledIn(text string) bool {
	return slices.ContainsFunc([]string{"(", "<", "?.", " ("}, func(after string) bool { return strings.Contains(text, h.word+after) })
}

func (s *callerSearch) fail(file, reason string) {
	for _, g := range s.groups() {
		for _, index := range g.indexes {
			if s.active[index] {
				s.gaps = append(s.gaps, Gap{index, file, reason})
			}
		}
	}
}

// calls reports whether a file uses one of the helpers.
func (s *callerSearch) calls(name string, helpers []helper) (found bool) {
	file, err := s.project.File(name)
	if err != nil {
		return false
	}
	helpers = slices.DeleteFunc(slices.Clone(helpers), func(h helper) bool { return !strings.Contains(file.Text, h.word) })
	onlyMethods := !slices.ContainsFunc(helpers, func(h helper) bool { return h.function.Kind != tsgo.KindMethodDeclaration })
	// A method is called by its own name, which spares following every other call.
	mayCall := func(call *tsgo.Node) bool {
		_, name := methodOf(call)
		return !onlyMethods || slices.ContainsFunc(helpers, func(h helper) bool { return h.word == name })
	}
	if onlyMethods && !slices.ContainsFunc(helpers, func(h helper) bool { return h.isCalledIn(file.Text) }) || file.Root() == nil {
		return false
	}
	for _, g := range s.groups() {
		s.gaps = append(s.gaps, g.analyse(s.project, s.active, name, func(a *analysis) {
			source.Walk(file.Root(), func(node *tsgo.Node) bool {
				if !found && isCall(node) && mayCall(node) {
					callee := a.unit(file).callee(node).node
					found = slices.ContainsFunc(helpers, func(h helper) bool { return h.function == callee })
				}
				return !found
			})
		})...)
	}
	return found
}
