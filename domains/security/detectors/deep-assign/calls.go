package deepassign

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// calls holds, in both directions, which of a file's functions its calls may run.
type calls struct {
	callees map[*tsgo.Node][]*tsgo.Node
	callers map[*tsgo.Node][]*tsgo.Node
}

func linkCalls(u *code.Unit) *calls {
	var sites []*tsgo.Node
	c := &calls{callees: map[*tsgo.Node][]*tsgo.Node{}, callers: map[*tsgo.Node][]*tsgo.Node{}}
	source.Walk(u.File.Root(), func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindCallExpression {
			sites = append(sites, node)
			c.link(node, u.MayRun(code.CalleeOf(node)))
		}
		return true
	})
	for _, site := range sites {
		c.link(site, c.passedAs(u, site))
	}
	return c
}

func (c *calls) link(site *tsgo.Node, functions []*tsgo.Node) {
	for _, function := range functions {
		c.callees[site] = append(c.callees[site], function)
		c.callers[function] = append(c.callers[function], site)
	}
}

// passedAs returns, for a call of a parameter, the named functions that callers give for it.
func (c *calls) passedAs(u *code.Unit, site *tsgo.Node) (functions []*tsgo.Node) {
	callee := source.Unwrap(code.CalleeOf(site))
	if callee.Kind != tsgo.KindIdentifier {
		return nil
	}
	parameter := u.File.Declaration(callee)
	if parameter == nil || parameter.Kind != tsgo.KindParameter {
		return nil
	}
	position := slices.Index(parameter.Parent.Parameters(), parameter)
	for _, caller := range c.callers[parameter.Parent] {
		if arguments := code.ArgumentsOf(caller); position >= 0 && position < len(arguments) && arguments[position].Kind == tsgo.KindIdentifier {
			functions = append(functions, u.MayRun(arguments[position])...)
		}
	}
	if len(functions) > 1 {
		return nil // a helper such as `each`, which would join all its users
	}
	return functions
}
