package anchor

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Unit is a named function with its callbacks and the calls that wrap it, or
// else what is left of a file without its named functions.
type Unit struct {
	File *source.File
	// Name is "save", "Store.save" or "post /users", and empty for the top level.
	Name string
	Node *tsgo.Node

	// isInline is set for a route in a chain, as in `router.route("/x").post(…)`. Stored shapes
	// and locks count its code to the unit around it, so it is a part of that unit as well.
	isInline bool
	marks    []mark
}

// Units is a file cut into units. The first is its top level; a file with no syntax has none.
type Units struct {
	All    []*Unit
	byNode map[*tsgo.Node]*Unit
	byName map[string][]*Unit
	byMark func() map[mark][]*Unit
}

// UnitsOf returns the units of a file, in source order.
func UnitsOf(file *source.File) *Units { return source.Derived(file, findUnits) }

// At returns the unit that is cut out at node, or nil.
func (u *Units) At(node *tsgo.Node) *Unit {
	if unit := u.byNode[node]; unit != nil && !unit.isInline {
		return unit
	}
	return nil
}

// Around returns the innermost unit that is cut out around node, or nil for no node.
func (u *Units) Around(node *tsgo.Node) *Unit {
	for ; node != nil; node = node.Parent {
		if unit := u.At(node); unit != nil {
			return unit
		}
	}
	return nil
}

// Owner is Around, or the route of a chain that holds node. New locks are anchored there.
func (u *Units) Owner(node *tsgo.Node) *Unit {
	for inner := node; node != nil; inner, node = node, node.Parent {
		if unit := u.byNode[node]; unit != nil && !unit.leavesOut(inner) {
			return unit
		}
	}
	return nil
}

// leavesOut recognises the earlier links of a route's chain.
func (u *Unit) leavesOut(node *tsgo.Node) bool { return u.isInline && node == u.Node.Expression() }

// IsRoute reports whether the unit registers a route.
func (u *Unit) IsRoute() bool { return strings.Contains(u.Name, " /") }

// Walk visits the unit's nodes as source.Walk does, without those of the units inside it.
func (u *Unit) Walk(visit func(*tsgo.Node) bool) {
	units := UnitsOf(u.File)
	source.Walk(u.Node, func(node *tsgo.Node) bool {
		return (node == u.Node || units.At(node) == nil) && !tsgo.IsType(node) && !u.leavesOut(node) && visit(node)
	})
}

func findUnits(file *source.File) *Units {
	units := &Units{byNode: map[*tsgo.Node]*Unit{}, byName: map[string][]*Unit{}}
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		name, isInline := units.nameOf(node), false
		if name == "" && node.Kind == tsgo.KindCallExpression {
			name, isInline = chainedRouteName(node), true
		}
		if name != "" || node.Kind == tsgo.KindSourceFile {
			unit := &Unit{File: file, Name: name, Node: node, isInline: isInline}
			units.All, units.byNode[node], units.byName[name] = append(units.All, unit), unit, append(units.byName[name], unit)
		}
		return true
	})
	measure(file, units)
	units.byMark = sync.OnceValue(func() map[mark][]*Unit {
		index := map[mark][]*Unit{}
		for _, unit := range units.All {
			for _, m := range unit.marks {
				index[m] = append(index[m], unit)
			}
		}
		return index
	})
	return units
}

// nameOf returns the name of the unit that starts at node, or "".
func (u *Units) nameOf(node *tsgo.Node) string {
	switch node.Kind {
	case tsgo.KindFunctionDeclaration, tsgo.KindMethodDeclaration, tsgo.KindConstructor, tsgo.KindGetAccessor, tsgo.KindSetAccessor:
		if node.Body() != nil && (node.Parent.Kind != tsgo.KindObjectLiteralExpression || u.atTop(node)) {
			return source.OwnName(node)
		}
	case tsgo.KindVariableDeclaration, tsgo.KindPropertyDeclaration, tsgo.KindPropertyAssignment:
		if u.holdsFunction(node, node.Initializer()) && (node.Kind != tsgo.KindPropertyAssignment || u.atTop(node)) {
			if class := node.Parent; tsgo.IsClass(class) && source.NameOf(class) != "" {
				return source.NameOf(class) + "." + source.NameOf(node)
			}
			return source.NameOf(node)
		}
	case tsgo.KindExportAssignment:
		if u.holdsFunction(node, node.Expression()) {
			return "default"
		}
	case tsgo.KindBinaryExpression:
		if node.Operator() == tsgo.KindEqualsToken && u.holdsFunction(node, node.Right()) {
			return source.DottedName(node.Left())
		}
	case tsgo.KindCallExpression:
		return plainRouteName(node)
	default:
	}
	return ""
}

func (u *Units) atTop(node *tsgo.Node) bool { return u.Around(node).Name == "" }

// holdsFunction reports whether value is a function or, outside any function, a call that wraps one.
func (u *Units) holdsFunction(holder, value *tsgo.Node) bool {
	if value = source.Unwrap(value); value == nil {
		return false
	}
	return tsgo.IsFunction(value) || wrapsFunction(value) && source.EnclosingFunction(holder) == nil
}

func wrapsFunction(node *tsgo.Node) bool {
	if node.Kind != tsgo.KindCallExpression {
		return false
	}
	for _, argument := range node.Arguments() {
		if argument = source.Unwrap(argument); tsgo.IsFunction(argument) || wrapsFunction(argument) {
			return true
		}
	}
	return false
}

// RouteName returns "post /users" for the call that registers that route, and "" for any other.
// Anchors store it, so it goes by spelling alone and takes no knowledge of frameworks.
func RouteName(call *tsgo.Node) string { return cmp.Or(plainRouteName(call), chainedRouteName(call)) }

func plainRouteName(call *tsgo.Node) string {
	if len(call.Arguments()) < 2 || source.Parent(call).Kind != tsgo.KindExpressionStatement && !wrapsFunction(call) {
		return ""
	}
	return routeName(call, call)
}

func chainedRouteName(call *tsgo.Node) string {
	for link := call; len(call.Arguments()) > 0 && isVerb(link); {
		if link, _, _ = source.Member(link.Expression()); link.Kind != tsgo.KindCallExpression {
			break
		}
		if _, method, _ := source.Member(link.Expression()); method == "route" && len(link.Arguments()) == 1 {
			return routeName(call, link)
		}
	}
	return ""
}

func routeName(call, withPath *tsgo.Node) string {
	route, _ := source.StringValue(withPath.Arguments()[0])
	if !isVerb(call) || !strings.HasPrefix(route, "/") {
		return ""
	}
	_, method, _ := source.Member(call.Expression())
	return method + " " + source.HideSecretSegments(route)
}

func isVerb(call *tsgo.Node) bool {
	_, method, _ := source.Member(call.Expression())
	return slices.Contains([]string{"get", "post", "put", "patch", "delete", "del", "all", "head", "options"}, method)
}
