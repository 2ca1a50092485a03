package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// index is what one walk of a file tells of its variables. It depends on the file alone.
type index struct {
	file *source.File
	// uses holds the identifiers that refer to a variable or a method, by name.
	uses map[string][]*tsgo.Node
	// writes holds, by the declaration or class that they change, the writes in source order.
	writes map[*tsgo.Node][]write
	// globals gives each undeclared name that is written a node to stand for it.
	globals map[string]*tsgo.Node
}

// write stores value, or its part from, at fields of a variable.
type write struct {
	node   *tsgo.Node
	fields fields
	value  *tsgo.Node
	from   fields
	kind   writeKind
}

type writeKind int

const (
	replaces writeKind = iota // x = value
	appends                   // x += value
	adds                      // x.push(value), x ||= value, x[key] = value: the old content stays
)

const prototype fields = ".prototype"

func (u *unit) index() *index {
	if u.lazyIndex == nil {
		u.lazyIndex = source.Derived(u.file, newIndex)
	}
	return u.lazyIndex
}

func newIndex(file *source.File) *index {
	x := &index{file: file, uses: map[string][]*tsgo.Node{}, writes: map[*tsgo.Node][]write{}, globals: map[string]*tsgo.Node{}}
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindIdentifier, tsgo.KindPrivateIdentifier:
			if mayNameFunction(node) {
				x.uses[node.Text()] = append(x.uses[node.Text()], node)
			}
		case tsgo.KindBinaryExpression:
			x.addAssignment(node)
		case tsgo.KindCallExpression:
			x.addMutation(node)
		case tsgo.KindVariableDeclaration:
			// `var` again: the same variable, with a new value.
			if name := node.Name(); node.Parent.Flags&tsgo.NodeFlagsBlockScoped == 0 && name.Kind == tsgo.KindIdentifier &&
				node.Initializer() != nil && file.Declaration(name) != node {
				x.add(name, write{node: node, value: node.Initializer()})
			}
		case tsgo.KindForInStatement, tsgo.KindForOfStatement:
			x.add(node.Initializer(), write{node: node.Initializer(), value: node.Expression(), from: loopFields(node), kind: adds})
		case tsgo.KindImportDeclaration:
			return false
		default:
			return !tsgo.IsType(node)
		}
		return true
	})
	return x
}

// mayNameFunction spares the index the names of fields that are only read.
func mayNameFunction(name *tsgo.Node) bool {
	parent := name.Parent
	switch parent.Kind {
	case tsgo.KindPropertyAccessExpression:
		if parent.Name() != name {
			return slices.Contains([]string{"call", "apply", "bind", "prototype"}, parent.Name().Text())
		}
		return isCall(parent.Parent) || isBind(parent.Parent)
	case tsgo.KindShorthandPropertyAssignment, tsgo.KindExportSpecifier:
		return true
	case tsgo.KindJsxClosingElement:
		return false
	default:
		return parent.Name() != name
	}
}

func loopFields(loop *tsgo.Node) fields {
	if loop.Kind == tsgo.KindForOfStatement {
		return anyField
	}
	return "" // the keys of an object are tainted where the object as a whole is
}

func (x *index) addAssignment(node *tsgo.Node) {
	w := write{node: node, value: node.Right()}
	switch node.Operator() {
	case tsgo.KindEqualsToken:
	case tsgo.KindPlusEqualsToken:
		w.kind = appends
	case tsgo.KindBarBarEqualsToken, tsgo.KindQuestionQuestionEqualsToken, tsgo.KindAmpersandAmpersandEqualsToken:
		w.kind = adds
	default:
		return
	}
	x.add(node.Left(), w)
}

func (x *index) addMutation(call *tsgo.Node) {
	receiver, at, values := mutation(call)
	if receiver == nil || receiver.Kind == tsgo.KindObjectLiteralExpression || receiver.Kind == tsgo.KindArrayLiteralExpression {
		return
	}
	for _, value := range values {
		x.add(receiver, write{node: call, fields: at, value: value, kind: adds})
	}
}

// mutation recognises the calls that store values in receiver, which is nil for any other call.
func mutation(call *tsgo.Node) (receiver *tsgo.Node, at fields, values []*tsgo.Node) {
	receiver, method, ok := source.Member(call.Expression())
	switch arguments := call.Arguments(); {
	case !ok || len(arguments) == 0:
	case method == "push" || method == "unshift" || method == "add":
		return receiver, anyField, arguments
	case (method == "set" || method == "append") && len(arguments) == 2:
		if key, isLiteral := source.StringValue(arguments[0]); isLiteral {
			return receiver, field(key), arguments[1:]
		}
		return receiver, anyField, arguments[1:]
	case method == "assign" && isName(receiver, "Object"):
		return arguments[0], "", arguments[1:]
	}
	return nil, "", nil
}

// add records a write to target, which may destructure.
func (x *index) add(target *tsgo.Node, w write) {
	part := func(target *tsgo.Node, from fields) {
		inner := w
		inner.from = w.from.then(from)
		x.add(target, inner)
	}
	switch target = source.Unwrap(target); target.Kind {
	case tsgo.KindArrayLiteralExpression:
		for i, element := range target.Elements() {
			part(element, position(i))
		}
	case tsgo.KindObjectLiteralExpression:
		for _, property := range target.Properties() {
			part(propertyValue(property), field(source.NameOf(property)))
		}
	default:
		root, at := x.place(target, true)
		if root == nil {
			return
		}
		if w.fields = at.then(w.fields); w.kind == replaces && idOf(w.fields) != string(w.fields) {
			w.kind = adds
		}
		x.writes[root] = append(x.writes[root], w)
	}
}

// place names the storage that an expression refers to: a declaration, and the
// fields below it. The fields of all instances of a class are below its prototype.
func (x *index) place(node *tsgo.Node, create bool) (root *tsgo.Node, at fields) {
	switch node = source.Unwrap(node); node.Kind {
	case tsgo.KindIdentifier:
		declaration := x.file.Declaration(node)
		switch {
		case declaration == nil:
			if create && x.globals[node.Text()] == nil {
				x.globals[node.Text()] = node
			}
			return x.globals[node.Text()], ""
		case declaration.Kind == tsgo.KindVariableDeclaration && declaration.Initializer() != nil &&
			source.Unwrap(declaration.Initializer()).Kind == tsgo.KindThisKeyword:
			return x.placeOfThis(declaration, create)
		}
		return declaration, ""
	case tsgo.KindThisKeyword:
		return x.placeOfThis(node, create)
	case tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression:
		root, at = x.place(node.Expression(), create)
		return root, at.then(memberField(node))
	default:
		return nil, ""
	}
}

func (x *index) placeOfThis(node *tsgo.Node, create bool) (*tsgo.Node, fields) {
	for node != nil && node.Kind != tsgo.KindPropertyDeclaration && (!tsgo.IsFunction(node) || node.Kind == tsgo.KindArrowFunction) {
		node = node.Parent
	}
	if node == nil {
		return nil, ""
	}
	parent := source.Parent(node)
	if parent.Kind == tsgo.KindPropertyAssignment {
		parent = parent.Parent
	}
	switch {
	case tsgo.IsClass(parent) && node.ModifierFlags()&tsgo.ModifierFlagsStatic != 0:
		return parent, ""
	case tsgo.IsClass(parent):
		return parent, prototype
	case parent.Kind == tsgo.KindObjectLiteralExpression:
		return x.placeOfValue(parent, create)
	}
	root, at := x.placeOfValue(node, create)
	if object, name := at.last(); name != "" && (name[0] < 'A' || name[0] > 'Z') && name != "exports" {
		return root, object // a method that is assigned to its object
	}
	return root, at.then(prototype)
}

// placeOfValue returns where a function or an object literal is stored, or else the value itself.
func (x *index) placeOfValue(value *tsgo.Node, create bool) (*tsgo.Node, fields) {
	holder := source.Parent(value)
	for isAssignment(holder) {
		holder = source.Parent(holder)
	}
	switch parent := source.Parent(value); {
	case holder.Kind == tsgo.KindVariableDeclaration:
		return holder, "" // also past `var Store = module.exports = …`
	case isAssignment(parent) && parent.Left().End() <= value.Pos():
		if root, at := x.place(parent.Left(), create); root != nil {
			return root, at
		}
	case parent.Kind == tsgo.KindCallExpression && len(parent.Arguments()) > 1 && parent.Arguments()[0].End() <= value.Pos():
		// Object.assign(Store.prototype, {…}) and its kin.
		if root, at := x.place(parent.Arguments()[0], create); root != nil && at == prototype {
			return root, at
		}
	}
	return value, ""
}
