package deepassign

import (
	"slices"
	"strconv"
	"sync"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
	"prevent/rules/pattern"
)

// graph says where a value goes within one file.
type graph struct {
	*code.Unit
	words lexicon
	parts func() parts
	// isLibrary says that the file's callers are not in the tree.
	isLibrary func() bool
	steps     int
}

func newGraph(u *code.Unit, words lexicon) *graph {
	return &graph{
		Unit: u, words: words, isLibrary: sync.OnceValue(func() bool { return !u.Project.IsApplication(u.File.Path) }),
		parts: sync.OnceValue(func() parts { return findParts(u.File) }),
	}
}

// walk is the search from one read.
type walk struct {
	*graph
	assumed *assumption
	reached []*tsgo.Node
	seen    map[*tsgo.Node]bool
	// entered holds the calls through which the value came into a function, and so the ones it returns to.
	entered map[*tsgo.Node][]*tsgo.Node
	// returned holds the functions that return the value.
	returned map[*tsgo.Node]bool
	given    map[slot]bool
}

// slot is a position in the arguments of a function.
type slot struct {
	function *tsgo.Node
	position int
}

// reach returns the read, and then each expression that may hold what it gave.
func (g *graph) reach(read *tsgo.Node, assumed *assumption) []*tsgo.Node {
	w := &walk{
		graph: g, assumed: assumed, reached: []*tsgo.Node{read},
		seen: map[*tsgo.Node]bool{read: true}, entered: map[*tsgo.Node][]*tsgo.Node{}, returned: map[*tsgo.Node]bool{},
		given: map[slot]bool{},
	}
	if assumed.excludes(read) {
		return w.reached
	}
	for i := 0; i < len(w.reached) && g.steps <= maxSteps; i++ {
		w.follow(w.reached[i])
	}
	return w.reached
}

func (w *walk) add(nodes ...*tsgo.Node) {
	for _, node := range nodes {
		if w.steps++; !w.seen[node] {
			if w.seen[node] = true; !w.assumed.excludesUse(node) {
				w.reached = append(w.reached, node)
			}
		}
	}
}

func (w *walk) follow(node *tsgo.Node) {
	if assignment := assignmentTo(node); assignment != nil {
		if assignment.Operator() != tsgo.KindEqualsToken {
			w.add(assignment) // `object[key] ??= {}`
		}
		return
	}
	w.add(w.PassedTo(node)...)
	switch parent := source.Parent(node); parent.Kind {
	case tsgo.KindBinaryExpression:
		if parent.Operator() == tsgo.KindEqualsToken {
			w.add(parent)
			w.store(parent)
		}
	case tsgo.KindPropertyAssignment, tsgo.KindShorthandPropertyAssignment:
		w.pack(parent.Parent, pattern.Name(parent))
	case tsgo.KindCallExpression:
		w.pass(parent, node)
		w.bindThis(parent, node)
	case tsgo.KindArrayLiteralExpression:
		if site := source.Parent(parent); site.Kind == tsgo.KindCallExpression {
			w.pass(site, node)
		}
		w.pack(parent, strconv.Itoa(slices.Index(parent.Elements(), node)))
	case tsgo.KindReturnStatement:
		w.leave(source.EnclosingFunction(parent))
	case tsgo.KindArrowFunction:
		w.leave(parent)
	default:
	}
}

// pass follows an argument into the functions that the file defines.
func (w *walk) pass(site, argument *tsgo.Node) {
	arguments := code.ArgumentsOf(site)
	position := slices.IndexFunc(arguments, func(given *tsgo.Node) bool { return source.Unwrap(given) == argument })
	if position < 0 {
		return
	}
	if folds := w.folded(site); folds != nil && position == len(arguments)-1 {
		w.add(site)
		w.enter(folds, 0)
	}
	for _, function := range w.MayRun(code.CalleeOf(site)) {
		if w.entered[function] = append(w.entered[function], site); w.returned[function] {
			w.add(site)
		}
		w.enter(function, position)
	}
}

func (w *walk) enter(function *tsgo.Node, position int) {
	if w.given[slot{function, position}] {
		return
	}
	w.given[slot{function, position}] = true
	parameters := code.ParametersOf(function)
	if position < len(parameters) && !parameters[position].IsRest() {
		w.add(w.Uses(parameters[position])...)
		return
	}
	// The argument has no name of its own: it is in the rest, or in `arguments`.
	if last := len(parameters) - 1; last >= 0 && parameters[last].IsRest() {
		for _, list := range w.Uses(parameters[last]) {
			w.elements(list, 0)
		}
		return
	}
	w.eachOwn(function, func(node *tsgo.Node) {
		if node.Kind == tsgo.KindIdentifier && node.Text() == "arguments" {
			w.elements(node, 0)
		}
	})
}

// eachOwn visits the nodes that share a function's `this` and `arguments`.
func (w *walk) eachOwn(function *tsgo.Node, visit func(*tsgo.Node)) {
	source.Walk(function.Body(), func(node *tsgo.Node) bool {
		w.steps++
		visit(node)
		return !tsgo.IsFunction(node) || node.Kind == tsgo.KindArrowFunction
	})
}

// elements follows a list that holds the value, through its copies, to where an element is taken out.
func (w *walk) elements(list *tsgo.Node, copies int) {
	const maxCopies = 2
	w.MayBecome(list, func(use *tsgo.Node) bool {
		user := source.Parent(use)
		if user.Kind == tsgo.KindPropertyAccessExpression {
			user = source.Parent(user)
		}
		switch name := pattern.Name(user); {
		case user.Kind == tsgo.KindElementAccessExpression, name == "shift":
			w.add(user)
		case user.Kind == tsgo.KindVariableDeclaration && user.Name().Kind == tsgo.KindArrayBindingPattern && len(user.Name().Elements()) > 0:
			w.add(w.Uses(user.Name().Elements()[0])...)
		case w.folded(user) != nil && len(user.Arguments()) == 1:
			w.enter(w.folded(user), 0)
		case user.Kind == tsgo.KindCallExpression && copies < maxCopies && slices.Contains([]string{"slice", "call", "from"}, name):
			w.elements(user, copies+1)
		}
		return false
	})
}

// bindThis follows a value that a call gives as `this`: `f.call(value)`, or `each(list, f, value)`.
func (w *walk) bindThis(site, argument *tsgo.Node) {
	position := slices.IndexFunc(site.Arguments(), func(given *tsgo.Node) bool { return source.Unwrap(given) == argument })
	var functions []*tsgo.Node
	if position > 0 {
		functions = w.MayRun(site.Arguments()[position-1])
	} else if function, name := source.Unwrap(site.Expression()), pattern.Name(site); position == 0 && code.IsMember(function) && (name == "call" || name == "apply") {
		functions = w.MayRun(function.Expression())
	}
	for _, function := range functions {
		w.eachOwn(function, func(node *tsgo.Node) {
			if node.Kind == tsgo.KindThisKeyword {
				w.add(node)
			}
		})
	}
}

// folded returns the callback of a call of reduce, or nil.
func (w *walk) folded(site *tsgo.Node) *tsgo.Node {
	if site.Kind != tsgo.KindCallExpression || pattern.Name(site) != "reduce" {
		return nil
	}
	for _, argument := range site.Arguments() {
		if functions := w.MayRun(argument); len(functions) > 0 {
			return functions[0]
		}
	}
	return nil
}

// leave follows a returned value: to the calls that passed it in, or to all of them if the function read it.
func (w *walk) leave(function *tsgo.Node) {
	if function == nil || w.returned[function] {
		return
	}
	w.returned[function] = true
	folds := []*tsgo.Node{source.Parent(function)}
	if function.Kind == tsgo.KindFunctionDeclaration {
		for _, reference := range w.Uses(function) {
			folds = append(folds, source.Parent(reference))
		}
	}
	for _, site := range folds {
		if w.folded(site) == function {
			w.add(site)
			w.enter(function, 0)
		}
	}
	if function.Holds(w.reached[0]) {
		w.assumed.results = append(w.assumed.results, w.CallsOf(function)...)
		w.add(w.CallsOf(function)...)
	}
	w.add(w.entered[function]...)
}
