package logic

import (
	"slices"
	"sort"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/source"
)

// Call is a call, a `new` or a tagged template, with its callee as a dotted name.
type Call struct {
	Node *tsgo.Node
	Name string
}

// Last returns the name of the function or method alone.
func (c Call) Last() string { return LastName(c.Name) }

// LastName returns the last member of a dotted name.
func LastName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// index is one walk of a file, shared by all the detectors.
type index struct {
	calls     []Call
	functions []*tsgo.Node
}

func indexOf(file *source.File) *index {
	return source.Derived(file, func(file *source.File) *index {
		ix := &index{}
		if hasDirective(file.Root(), "use client") {
			return ix // what runs in a browser guards nothing
		}
		source.Walk(file.Root(), func(node *tsgo.Node) bool {
			if call, ok := CallAt(node); ok {
				ix.calls = append(ix.calls, call)
			} else if tsgo.IsFunction(node) && node.Body() != nil {
				ix.functions = append(ix.functions, node)
			}
			return !tsgo.IsType(node) && node.Kind != tsgo.KindImportDeclaration &&
				node.Kind != tsgo.KindJsxElement && node.Kind != tsgo.KindJsxSelfClosingElement
		})
		return ix
	})
}

func hasDirective(block *tsgo.Node, directive string) bool {
	if block == nil || !block.CanHaveStatements() || len(block.Statements()) == 0 || block.Statements()[0].Kind != tsgo.KindExpressionStatement {
		return false
	}
	text, _ := source.StringValue(block.Statements()[0].Expression())
	return text == directive
}

// CallAt returns node as a Call, if it is one.
func CallAt(node *tsgo.Node) (Call, bool) {
	switch node.Kind {
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		return Call{node, source.DottedName(node.Expression())}, true
	case tsgo.KindTaggedTemplateExpression:
		return Call{node, source.DottedName(node.Tag())}, true
	default:
		return Call{}, false
	}
}

// Arguments returns a call's arguments, or a tagged template's text.
func (c Call) Arguments() []*tsgo.Node {
	if c.Node.Kind == tsgo.KindTaggedTemplateExpression {
		return []*tsgo.Node{c.Node.Template()}
	}
	return c.Node.Arguments()
}

// Calls returns the calls within a node, outer ones first. The caller must not change them.
func Calls(file *source.File, within *tsgo.Node) []Call {
	calls := indexOf(file).calls
	from := sort.Search(len(calls), func(i int) bool { return calls[i].Node.Pos() >= within.Pos() })
	to := sort.Search(len(calls), func(i int) bool { return calls[i].Node.Pos() >= within.End() })
	for from < to && calls[from].Node.End() > within.End() {
		from++
	}
	return calls[from:to]
}

// Functions returns the file's functions, outer ones first.
func Functions(file *source.File) []*tsgo.Node { return indexOf(file).functions }

// Inside reports whether node is outer or lies in it.
func Inside(node, outer *tsgo.Node) bool {
	return outer != nil && outer.Pos() <= node.Pos() && node.End() <= outer.End()
}

// Has reports whether accept holds for a node in root.
func Has(root *tsgo.Node, accept func(*tsgo.Node) bool) bool { return Find(root, accept) != nil }

// Find returns the first node in root, outside types, for which accept holds, or nil.
func Find(root *tsgo.Node, accept func(*tsgo.Node) bool) (found *tsgo.Node) {
	source.Walk(root, func(node *tsgo.Node) bool {
		if found == nil && accept(node) {
			found = node
		}
		return found == nil && !tsgo.IsType(node)
	})
	return found
}

// Names reports whether an identifier in root matches.
func (n *Names) Names(root *tsgo.Node) bool {
	return Has(root, func(node *tsgo.Node) bool { return node.Kind == tsgo.KindIdentifier && n.Match(node.Text()) })
}

// Bare looks through `await` as well as what source.Unwrap does.
func Bare(node *tsgo.Node) *tsgo.Node {
	for node = source.Unwrap(node); node != nil && node.Kind == tsgo.KindAwaitExpression; {
		node = source.Unwrap(node.Expression())
	}
	return node
}

// User returns the node that uses a value, looking outward through what Bare looks through.
func User(node *tsgo.Node) *tsgo.Node {
	user := source.Parent(node)
	for user.Kind == tsgo.KindAwaitExpression {
		user = source.Parent(user)
	}
	return user
}

// Property returns the value of a key in an object literal, or nil.
func Property(object *tsgo.Node, key string) *tsgo.Node {
	if object == nil || object.Kind != tsgo.KindObjectLiteralExpression {
		return nil
	}
	for _, property := range object.Properties() {
		if source.NameOf(property) == key {
			return ValueOf(property)
		}
	}
	return nil
}

// ValueOf returns what a member of an object literal holds.
func ValueOf(property *tsgo.Node) *tsgo.Node {
	switch property.Kind {
	case tsgo.KindPropertyAssignment:
		return source.Unwrap(property.Initializer())
	case tsgo.KindShorthandPropertyAssignment:
		return property.Name()
	case tsgo.KindSpreadAssignment:
		return source.Unwrap(property.Expression())
	default:
		return property
	}
}

// IsProperty reports whether node gives a key its value in an object literal.
func IsProperty(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindPropertyAssignment || node.Kind == tsgo.KindShorthandPropertyAssignment
}

// IsVariable reports whether node is an identifier that reads a variable.
func IsVariable(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindIdentifier && !tsgo.IsPropertyName(node) &&
		(node.Parent.Name() != node || node.Parent.Kind == tsgo.KindShorthandPropertyAssignment)
}

// Destructured climbs from a variable to the declaration or parameter that it is a part of, and returns the keys that lead down to it.
func Destructured(declaration *tsgo.Node) (whole *tsgo.Node, keys []string) {
	for ; declaration.Kind == tsgo.KindBindingElement; declaration = declaration.Parent.Parent {
		if declaration.Parent.Kind == tsgo.KindObjectBindingPattern && !declaration.IsRest() {
			keys = slices.Insert(keys, 0, source.KeyOf(declaration))
		}
	}
	return declaration, keys
}

// Values returns every expression that a variable is given, whole or by destructuring.
func Values(file *source.File, declaration *tsgo.Node) (values []*tsgo.Node) {
	if declaration == nil {
		return nil
	}
	whole, _ := Destructured(declaration)
	if whole.Kind != tsgo.KindVariableDeclaration {
		return nil
	}
	if value := whole.Initializer(); value != nil {
		values = append(values, value)
	} else if loop := whole.Parent.Parent; loop.Kind == tsgo.KindForOfStatement {
		values = append(values, loop.Expression())
	}
	for _, write := range file.Writes(declaration) {
		if write.Parent.Kind == tsgo.KindBinaryExpression {
			values = append(values, write.Parent.Right())
		}
	}
	return values
}

// Feeding visits the nodes of an expression, and of the values of the variables that it reads, once each.
// It skips the children of a node for which visit returns false.
func Feeding(file *source.File, root *tsgo.Node, visit func(*tsgo.Node) bool) {
	seen := map[*tsgo.Node]bool{}
	for queue := []*tsgo.Node{root}; len(queue) > 0; queue = queue[1:] {
		source.Walk(queue[0], func(node *tsgo.Node) bool {
			if tsgo.IsType(node) || !visit(node) {
				return false
			}
			if IsVariable(node) {
				if declaration := file.Declaration(node); declaration != nil && !seen[declaration] && source.EnclosingFunction(declaration) != nil {
					seen[declaration] = true
					queue = append(queue, Values(file, declaration)...)
				}
			}
			return true
		})
	}
}

// Fed reports whether accept holds for a node that Feeding visits.
func Fed(file *source.File, root *tsgo.Node, accept func(*tsgo.Node) bool) (found bool) {
	Feeding(file, root, func(node *tsgo.Node) bool {
		found = found || accept(node)
		return !found
	})
	return found
}

// Callee returns the expression that is called.
func (c Call) Callee() *tsgo.Node {
	if c.Node.Kind == tsgo.KindTaggedTemplateExpression {
		return c.Node.Tag()
	}
	return c.Node.Expression()
}

// Step returns a node's place for a finding's trace.
func Step(file *source.File, node *tsgo.Node, note string) contract.Step {
	line, column := file.Position(file.Start(node))
	return contract.Step{File: file.Path, Line: line, Column: column, Note: note}
}
