package deepassign

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// listsKeys names the calls that list their argument's keys.
var listsKeys = []string{"Object.keys", "Object.entries"}

// isProgramsOwn reports whether a key is taken from nothing but text, lists and objects that are written in the program.
func (g *graph) isProgramsOwn(key code.Ref) bool {
	const maxValues = 400
	seen := map[*tsgo.Node]bool{}
	for queue := []code.Ref{key}; len(queue) > 0; queue = queue[1:] {
		value := queue[0]
		if value.Node = source.Unwrap(value.Node); seen[value.Node] {
			continue
		}
		seen[value.Node] = true
		from, ok := takenFrom(value)
		if g.steps++; !ok || len(seen) > maxValues {
			return false
		}
		queue = append(queue, from...)
	}
	return true
}

// takenFrom returns the values whose text a value is made of, or false if some come from out of sight.
func takenFrom(value code.Ref) (from []code.Ref, ok bool) {
	node := value.Node
	switch {
	case node.Kind == tsgo.KindIdentifier && value.File.Declaration(node) != nil:
		return givenTo(value.Ref(value.File.Declaration(node), ""))
	case code.IsMember(node):
		return refs(value.Unit, node.Expression()), true
	case node.Kind == tsgo.KindCallExpression:
		if parts := code.TextFrom(node); parts != nil {
			return refs(value.Unit, parts...), true
		}
		return refs(value.Unit, node.Arguments()...), slices.Contains(listsKeys, source.DottedName(node))
	case node.Kind == tsgo.KindObjectLiteralExpression:
		for _, property := range node.Properties() {
			if source.NameOf(property) == "" && !code.IsSpread(property) {
				return nil, false
			}
			from = append(from, value.Ref(code.PropertyValue(property), ""))
		}
		return from, len(from) > 0 // an empty one is there to be filled
	case node.Kind == tsgo.KindArrayLiteralExpression:
		return refs(value.Unit, node.Elements()...), len(node.Elements()) > 0
	}
	return nil, value.IsConstant(node)
}

// givenTo is takenFrom for a variable.
func givenTo(variable code.Ref) (from []code.Ref, ok bool) {
	if slices.ContainsFunc(variable.Index().Writes[variable.Node], func(write code.Write) bool { return write.Fields != "" || write.Kind != code.Replaces }) {
		return nil, false
	}
	whole, _ := code.Destructured(variable.Node)
	switch {
	case whole.Kind == tsgo.KindVariableDeclaration && whole.Parent.Parent.Kind == tsgo.KindForInStatement:
		return refs(variable.Unit, whole.Parent.Parent.Expression()), true
	case whole.Kind != tsgo.KindParameter:
		values := variable.Values(variable.Node)
		return refs(variable.Unit, values...), len(values) > 0
	}
	values, _ := variable.Assigned(variable.Node)
	from = refs(variable.Unit, values...)
	if source.Parent(whole.Parent).Kind == tsgo.KindCallExpression {
		list := variable.ItemsOf(whole)
		return append(from, list), list.Node != nil
	}
	// A published package has callers that are not in the tree.
	calls, all := variable.Ref(whole.Parent, "").Callers()
	all = all && !whole.IsRest() && variable.Project.IsApplication(variable.File.Path) &&
		slices.ContainsFunc(calls, func(call code.Ref) bool { return call.Unit != variable.Unit || !whole.Parent.Holds(call.Node) })
	for _, call := range calls {
		all = all && !slices.ContainsFunc(code.ArgumentsOf(call.Node), code.IsSpread)
		from = append(from, refs(call.Unit, code.ArgumentsFor(call.Node, whole)...)...)
	}
	return from, all
}

func refs(u *code.Unit, nodes ...*tsgo.Node) (values []code.Ref) {
	for _, node := range nodes {
		values = append(values, u.Ref(node, ""))
	}
	return values
}

// givenInFile returns what a variable is set from or is an element of: for a parameter, the name that its one caller passes.
func (g *graph) givenInFile(declaration *tsgo.Node) []*tsgo.Node {
	if declaration == nil {
		return nil
	}
	whole, _ := code.Destructured(declaration)
	if whole.Kind != tsgo.KindParameter {
		return g.Values(declaration)
	}
	values, _ := g.Assigned(declaration)
	if call := source.Parent(whole.Parent); call.Kind == tsgo.KindCallExpression {
		list, _ := code.MethodOf(call)
		return append(values, list)
	}
	if callers := g.CallsOf(whole.Parent); len(callers) == 1 {
		if given := code.ArgumentsFor(callers[0], whole); len(given) > 0 && given[0].Kind == tsgo.KindIdentifier {
			return append(values, given[0])
		}
	}
	return values
}
