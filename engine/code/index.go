package code

import (
	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Index is what one walk of a file tells of its variables. It depends on the file alone.
type Index struct {
	file *source.File
	// uses holds the identifiers that refer to a variable or a method, by name.
	uses source.Uses
	// Writes holds, by the declaration or class that they change, the writes in source order.
	Writes map[*tsgo.Node][]Write
	// globals gives each undeclared name that is written a node to stand for it.
	globals map[string]*tsgo.Node
}

// Write stores Value, or its part From, at Fields of a variable.
type Write struct {
	Node   *tsgo.Node
	Fields Fields
	Value  *tsgo.Node
	From   Fields
	Kind   writeKind
}

type writeKind int

const (
	Replaces writeKind = iota // x = value
	Appends                   // x += value
	adds                      // x.push(value), x ||= value, x[key] = value: the old content stays
	Lends                     // fill(x): a callee may write into it
)

const Prototype Fields = ".prototype"

func (u *Unit) Index() *Index {
	if u.lazyIndex == nil {
		u.lazyIndex = source.Derived(u.File, newIndex)
	}
	return u.lazyIndex
}

func newIndex(file *source.File) *Index {
	x := &Index{file: file, Writes: map[*tsgo.Node][]Write{}, globals: map[string]*tsgo.Node{}}
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindIdentifier, tsgo.KindPrivateIdentifier:
			if isUse(node) {
				x.uses.Add(node)
			}
		case tsgo.KindBinaryExpression:
			x.addAssignment(node)
		case tsgo.KindCallExpression:
			x.addMutation(node)
			x.addLoans(node)
		case tsgo.KindVariableDeclaration:
			// `var` again: the same variable, with a new value.
			if name := node.Name(); node.Parent.Flags&tsgo.NodeFlagsBlockScoped == 0 && name.Kind == tsgo.KindIdentifier &&
				node.Initializer() != nil && file.Declaration(name) != node {
				x.add(name, Write{Node: node, Value: node.Initializer()})
			}
		case tsgo.KindForInStatement, tsgo.KindForOfStatement:
			x.add(node.Initializer(), Write{Node: node.Initializer(), Value: node.Expression(), From: LoopFields(node), Kind: adds})
		case tsgo.KindImportDeclaration:
			return false
		default:
			return !tsgo.IsType(node)
		}
		return true
	})
	return x
}

// isUse spares the index the names of fields that are only read.
func isUse(name *tsgo.Node) bool {
	parent := name.Parent
	switch parent.Kind {
	case tsgo.KindPropertyAccessExpression:
		return parent.Name() != name || IsCall(parent.Parent) || isBind(parent.Parent)
	case tsgo.KindShorthandPropertyAssignment, tsgo.KindExportSpecifier:
		return true
	case tsgo.KindBindingElement:
		return parent.Initializer() == name
	case tsgo.KindJsxClosingElement:
		return false
	default:
		return parent.Name() != name
	}
}

func LoopFields(loop *tsgo.Node) Fields {
	if loop.Kind == tsgo.KindForOfStatement {
		return AnyField
	}
	return "" // the keys of an object are tainted where the object as a whole is
}

func (x *Index) addAssignment(node *tsgo.Node) {
	w := Write{Node: node, Value: node.Right()}
	switch node.Operator() {
	case tsgo.KindEqualsToken:
	case tsgo.KindPlusEqualsToken:
		w.Kind = Appends
	case tsgo.KindBarBarEqualsToken, tsgo.KindQuestionQuestionEqualsToken, tsgo.KindAmpersandAmpersandEqualsToken:
		w.Kind = adds
	default:
		return
	}
	x.add(node.Left(), w)
}

func (x *Index) addMutation(call *tsgo.Node) {
	receiver, at, values := Mutation(call)
	if receiver == nil || receiver.Kind == tsgo.KindObjectLiteralExpression || receiver.Kind == tsgo.KindArrayLiteralExpression {
		return
	}
	for _, value := range values {
		x.add(receiver, Write{Node: call, Fields: at, Value: value, Kind: adds})
	}
}

// addLoans records the objects of this file that a call, made for its effect alone, is given.
func (x *Index) addLoans(call *tsgo.Node) {
	if User(call).Kind != tsgo.KindExpressionStatement {
		return
	}
	for _, argument := range call.Arguments() {
		if argument.Kind != tsgo.KindIdentifier {
			continue
		}
		if kind := x.file.Value(argument).Kind; kind == tsgo.KindObjectLiteralExpression || kind == tsgo.KindArrayLiteralExpression {
			x.add(argument, Write{Node: call, Value: argument, Kind: Lends})
		}
	}
}

// Mutation recognises the calls that store values in receiver, which is nil for any other call.
func Mutation(call *tsgo.Node) (receiver *tsgo.Node, at Fields, values []*tsgo.Node) {
	receiver, method, ok := source.Member(call.Expression())
	switch arguments := call.Arguments(); {
	case !ok || len(arguments) == 0:
	case method == "push" || method == "unshift" || method == "add":
		return receiver, AnyField, arguments
	case method == "splice" && len(arguments) > 2:
		return receiver, AnyField, arguments[2:]
	case (method == "set" || method == "append") && len(arguments) == 2:
		if key, isLiteral := source.StringValue(arguments[0]); isLiteral {
			return receiver, Field(key), arguments[1:]
		}
		return receiver, AnyField, arguments[1:]
	case method == "assign" && IsName(receiver, "Object"):
		return arguments[0], "", arguments[1:]
	}
	return nil, "", nil
}

// add records a write to target, which may destructure.
func (x *Index) add(target *tsgo.Node, w Write) {
	part := func(target *tsgo.Node, from Fields) {
		inner := w
		inner.From = w.From.Then(from)
		x.add(target, inner)
	}
	switch target = source.Unwrap(target); target.Kind {
	case tsgo.KindArrayLiteralExpression:
		for i, element := range target.Elements() {
			part(element, Position(i))
		}
	case tsgo.KindObjectLiteralExpression:
		for _, property := range target.Properties() {
			part(PropertyValue(property), Field(source.NameOf(property)))
		}
	default:
		root, at := x.Place(target, true)
		if root == nil {
			return
		}
		if w.Fields = at.Then(w.Fields); w.Kind == Replaces && IDOf(w.Fields) != string(w.Fields) {
			w.Kind = adds
		}
		x.Writes[root] = append(x.Writes[root], w)
	}
}

// Place names the storage that an expression refers to: a declaration, and the
// fields below it. The fields of all instances of a class are below its prototype.
func (x *Index) Place(node *tsgo.Node, create bool) (root *tsgo.Node, at Fields) {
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
		root, at = x.Place(node.Expression(), create)
		return root, at.Then(memberField(x.file, node))
	default:
		return nil, ""
	}
}

func (x *Index) placeOfThis(node *tsgo.Node, create bool) (*tsgo.Node, Fields) {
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
		return parent, Prototype
	case parent.Kind == tsgo.KindObjectLiteralExpression && x.file.Options().State != nil:
		return x.file.Options().State, "" // Vue binds all its options, and its template, to one instance
	case parent.Kind == tsgo.KindObjectLiteralExpression:
		return x.PlaceOfValue(parent, create)
	}
	root, at := x.PlaceOfValue(node, create)
	if object, name := at.last(); name != "" && !isUpper(name[0]) && name != "exports" {
		return root, object // a method that is assigned to its object
	}
	return root, at.Then(Prototype)
}

// PlaceOfValue returns where a function or an object literal is stored, or else the value itself.
func (x *Index) PlaceOfValue(value *tsgo.Node, create bool) (*tsgo.Node, Fields) {
	holder := source.Parent(value)
	for IsAssignment(holder) {
		holder = source.Parent(holder)
	}
	switch parent := source.Parent(value); {
	case holder.Kind == tsgo.KindVariableDeclaration:
		return holder, "" // also past `var Store = module.exports = …`
	case IsAssignment(parent) && parent.Left().End() <= value.Pos():
		if root, at := x.Place(parent.Left(), create); root != nil {
			return root, at
		}
	case parent.Kind == tsgo.KindCallExpression && len(parent.Arguments()) > 1 && parent.Arguments()[0].End() <= value.Pos():
		// Object.assign(Store.prototype, {…}) and its kin.
		if root, at := x.Place(parent.Arguments()[0], create); root != nil && at == Prototype {
			return root, at
		}
	}
	return value, ""
}
