package anchor

import (
	"strings"
	"unicode"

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

	marks []mark
}

// Units is a file cut into units. The first is its top level; a file with no syntax has none.
type Units struct {
	All    []*Unit
	byNode map[*tsgo.Node]*Unit
}

// UnitsOf returns the units of a file, in source order.
func UnitsOf(file *source.File) *Units { return source.Derived(file, findUnits) }

// At returns the unit whose own node this is, or nil.
func (u *Units) At(node *tsgo.Node) *Unit { return u.byNode[node] }

// Around returns the innermost unit that holds node, or nil for no node.
func (u *Units) Around(node *tsgo.Node) *Unit {
	for ; node != nil; node = node.Parent {
		if unit := u.byNode[node]; unit != nil {
			return unit
		}
	}
	return nil
}

// Walk visits the unit's nodes as source.Walk does, without those of the units inside it.
func (u *Unit) Walk(visit func(*tsgo.Node) bool) {
	units := UnitsOf(u.File)
	source.Walk(u.Node, func(node *tsgo.Node) bool {
		return (node == u.Node || units.At(node) == nil) && !tsgo.IsType(node) && visit(node)
	})
}

func findUnits(file *source.File) *Units {
	units := &Units{byNode: map[*tsgo.Node]*Unit{}}
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		if name := units.nameOf(node); name != "" || node.Kind == tsgo.KindSourceFile {
			unit := &Unit{File: file, Name: name, Node: node}
			units.All, units.byNode[node] = append(units.All, unit), unit
		}
		return true
	})
	measure(file, units)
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
		return RouteName(node)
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
func RouteName(call *tsgo.Node) string {
	_, method, _ := source.Member(call.Expression())
	switch method {
	case "get", "post", "put", "patch", "delete", "del", "all", "head", "options":
	default:
		return ""
	}
	arguments := call.Arguments()
	if len(arguments) < 2 || source.Parent(call).Kind != tsgo.KindExpressionStatement && !wrapsFunction(call) {
		return ""
	}
	route, _ := source.StringValue(arguments[0])
	if !strings.HasPrefix(route, "/") {
		return ""
	}
	segments := strings.Split(route, "/")
	for i, segment := range segments {
		// The name is stored, and a webhook's path may be its secret.
		if len(segment) >= 16 && strings.ContainsFunc(segment, unicode.IsDigit) {
			segments[i] = "…"
		}
	}
	return method + " " + strings.Join(segments, "/")
}
