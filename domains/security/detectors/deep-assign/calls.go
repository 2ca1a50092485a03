package deepassign

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
	"prevent/rules/pattern"
)

// calls links a file's calls and functions, by what a name refers to, and for methods by the name alone.
type calls struct {
	callees map[*tsgo.Node][]*tsgo.Node
	callers map[*tsgo.Node][]*tsgo.Node
}

func linkCalls(u *code.Unit) *calls {
	var sites []*tsgo.Node
	methods := map[string][]*tsgo.Node{}
	source.Walk(u.File.Root(), func(node *tsgo.Node) bool {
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
			c.link(site, functionsIn(u, callee))
		}
	}
	for _, site := range sites {
		c.link(site, c.passedAs(u, site))
	}
	return c
}

// namesOf returns the member names that a function may be called by.
func namesOf(function *tsgo.Node) (names []string) {
	holder := source.Parent(function)
	for ; holder.Kind == tsgo.KindBinaryExpression; holder = source.Parent(holder) {
		names = append(names, pattern.Name(holder.Left()))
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
func (c *calls) passedAs(u *code.Unit, site *tsgo.Node) (functions []*tsgo.Node) {
	callee, _ := invocation(site)
	if callee.Kind != tsgo.KindIdentifier {
		return nil
	}
	parameter := u.File.Declaration(callee)
	if parameter == nil || parameter.Kind != tsgo.KindParameter {
		return nil
	}
	position := slices.Index(parameter.Parent.Parameters(), parameter)
	for _, caller := range c.callers[parameter.Parent] {
		if _, arguments := invocation(caller); position >= 0 && position < len(arguments) && arguments[position].Kind == tsgo.KindIdentifier {
			functions = append(functions, functionsIn(u, arguments[position])...)
		}
	}
	if len(functions) > 1 {
		return nil // a helper such as `each`, which would join all its users
	}
	return functions
}

func functionsIn(u *code.Unit, node *tsgo.Node) (functions []*tsgo.Node) {
	u.MayBe(node, func(value *tsgo.Node) bool {
		if value.Kind == tsgo.KindIdentifier {
			if own := u.File.Declaration(value); own != nil && own.Kind == tsgo.KindFunctionExpression {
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

// invocation looks through `f.call(this, …)` and `f.apply(this, […])`.
func invocation(site *tsgo.Node) (callee *tsgo.Node, arguments []*tsgo.Node) {
	function, method, _ := source.Member(site.Expression())
	switch given := site.Arguments(); {
	case method == "call" && len(given) > 0:
		return function, given[1:]
	case method == "apply" && len(given) == 2 && given[1].Kind == tsgo.KindArrayLiteralExpression:
		return function, given[1].Elements()
	}
	return source.Unwrap(site.Expression()), site.Arguments()
}
