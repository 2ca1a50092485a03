package deepassign

import (
	"slices"
	"sync"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
	"prevent/rules/pattern"
)

// graph says where a value goes within one file.
type graph struct {
	file  *source.File
	words lexicon
	calls func() *calls
	steps int
}

// calls links a file's calls and functions, by what a name refers to, and for methods by the name alone.
type calls struct {
	callees map[*tsgo.Node][]*tsgo.Node
	callers map[*tsgo.Node][]*tsgo.Node
}

func newGraph(file *source.File, words lexicon) *graph {
	return &graph{file: file, words: words, calls: sync.OnceValue(func() *calls { return linkCalls(file) })}
}

func linkCalls(file *source.File) *calls {
	var sites []*tsgo.Node
	methods := map[string][]*tsgo.Node{}
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindCallExpression {
			sites = append(sites, node)
		} else if tsgo.IsFunction(node) && node.Body() != nil && source.Parent(node).Kind != tsgo.KindCallExpression {
			for _, name := range namesOf(node) {
				methods[name] = append(methods[name], node)
			}
		}
		return true
	})
	c := &calls{callees: map[*tsgo.Node][]*tsgo.Node{}, callers: map[*tsgo.Node][]*tsgo.Node{}}
	for _, site := range sites {
		callee, _ := invocation(site)
		if _, name, isMember := source.Member(callee); isMember {
			c.link(site, methods[name])
		} else {
			c.link(site, functionsIn(file, callee))
		}
	}
	for _, site := range sites {
		c.link(site, c.passedAs(file, site))
	}
	return c
}

// namesOf returns the member names that a function may be called by.
func namesOf(function *tsgo.Node) (names []string) {
	holder := source.Parent(function)
	for ; holder.Kind == tsgo.KindBinaryExpression; holder = source.Parent(holder) {
		names = append(names, pattern.Name(holder.AsBinaryExpression().Left))
	}
	if function.Kind == tsgo.KindMethodDeclaration || holder.Kind == tsgo.KindPropertyAssignment || holder.Kind == tsgo.KindPropertyDeclaration {
		names = append(names, pattern.Name(function))
	}
	return names
}

func (c *calls) link(site *tsgo.Node, functions []*tsgo.Node) {
	for _, function := range functions {
		c.callees[site] = append(c.callees[site], function)
		c.callers[function] = append(c.callers[function], site)
	}
}

// passedAs returns, for a call of a parameter, the named functions that callers give for it.
func (c *calls) passedAs(file *source.File, site *tsgo.Node) (functions []*tsgo.Node) {
	callee, _ := invocation(site)
	if callee.Kind != tsgo.KindIdentifier {
		return nil
	}
	parameter := file.Declaration(callee)
	if parameter == nil || parameter.Kind != tsgo.KindParameter {
		return nil
	}
	position := slices.Index(parameter.Parent.Parameters(), parameter)
	for _, caller := range c.callers[parameter.Parent] {
		if _, arguments := invocation(caller); position >= 0 && position < len(arguments) && arguments[position].Kind == tsgo.KindIdentifier {
			functions = append(functions, functionsIn(file, arguments[position])...)
		}
	}
	if len(functions) > 1 {
		return nil // a helper such as `each`, which would join all its users
	}
	return functions
}

func functionsIn(file *source.File, node *tsgo.Node) (functions []*tsgo.Node) {
	pattern.Values(file, node, func(value *tsgo.Node) bool {
		if value.Kind == tsgo.KindIdentifier {
			if own := file.Declaration(value); own != nil && own.Kind == tsgo.KindFunctionExpression {
				value = own
			}
		}
		if tsgo.IsFunction(value) && value.Body() != nil {
			functions = append(functions, value)
		}
		return false
	})
	return functions
}

// invocation looks through `f.call(this, …)`.
func invocation(site *tsgo.Node) (callee *tsgo.Node, arguments []*tsgo.Node) {
	if function, method, _ := source.Member(site.Expression()); method == "call" && len(site.Arguments()) > 0 {
		return function, site.Arguments()[1:]
	}
	return source.Unwrap(site.Expression()), site.Arguments()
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
}

// reach returns the read, and then each expression that may hold what it gave.
func (g *graph) reach(read *tsgo.Node, assumed *assumption) []*tsgo.Node {
	w := &walk{
		graph: g, assumed: assumed, reached: []*tsgo.Node{read},
		seen: map[*tsgo.Node]bool{read: true}, entered: map[*tsgo.Node][]*tsgo.Node{}, returned: map[*tsgo.Node]bool{},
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
		if operatorOf(assignment) != tsgo.KindEqualsToken {
			w.add(assignment) // `object[key] ??= {}`
		}
		return
	}
	w.add(pattern.PassedTo(w.file, node)...)
	switch parent := source.Parent(node); parent.Kind {
	case tsgo.KindBinaryExpression:
		if operatorOf(parent) == tsgo.KindEqualsToken {
			w.add(parent)
		}
	case tsgo.KindCallExpression:
		w.pass(parent, node)
	case tsgo.KindReturnStatement:
		w.leave(source.EnclosingFunction(parent))
	case tsgo.KindArrowFunction:
		w.leave(parent)
	default:
	}
}

// pass follows an argument into the functions that the file defines.
func (w *walk) pass(site, argument *tsgo.Node) {
	_, arguments := invocation(site)
	position := slices.IndexFunc(arguments, func(given *tsgo.Node) bool { return source.Unwrap(given) == argument })
	if position < 0 {
		return
	}
	if folds := w.folded(site); folds != nil && position == len(arguments)-1 {
		w.add(site)
		w.enter(folds, 0)
	}
	for _, function := range w.calls().callees[site] {
		if w.entered[function] = append(w.entered[function], site); w.returned[function] {
			w.add(site)
		}
		w.enter(function, position)
	}
}

func (w *walk) enter(function *tsgo.Node, position int) {
	parameters := slices.DeleteFunc(slices.Clone(function.Parameters()), func(parameter *tsgo.Node) bool { return source.NameOf(parameter) == "this" })
	if position < len(parameters) && parameters[position].AsParameterDeclaration().DotDotDotToken == nil {
		w.add(pattern.References(w.file, parameters[position])...)
		return
	}
	// The argument has no name of its own: any element of `arguments` or of the rest may be it.
	source.Walk(function.Body(), func(node *tsgo.Node) bool {
		if w.steps++; node.Kind == tsgo.KindIdentifier && source.Parent(node).Kind != tsgo.KindSpreadElement {
			declaration := w.file.Declaration(node)
			isRest := declaration != nil && slices.Contains(parameters, declaration) && declaration.AsParameterDeclaration().DotDotDotToken != nil
			if user := source.Parent(node); isRest || node.Text() == "arguments" {
				if user.Kind == tsgo.KindElementAccessExpression {
					w.add(user)
				} else if pattern.Name(user) == "shift" {
					w.add(source.Parent(user))
				}
			}
		}
		return true
	})
}

// folded returns the callback of a call of reduce, or nil.
func (w *walk) folded(site *tsgo.Node) *tsgo.Node {
	if site.Kind != tsgo.KindCallExpression || pattern.Name(site) != "reduce" {
		return nil
	}
	for _, argument := range site.Arguments() {
		if functions := functionsIn(w.file, argument); len(functions) > 0 {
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
		for _, reference := range pattern.References(w.file, function) {
			folds = append(folds, source.Parent(reference))
		}
	}
	for _, site := range folds {
		if w.folded(site) == function {
			w.add(site)
			w.enter(function, 0)
		}
	}
	if function.Contains(w.reached[0]) {
		w.assumed.results = append(w.assumed.results, w.calls().callers[function]...)
		w.add(w.calls().callers[function]...)
	}
	w.add(w.entered[function]...)
}
