package headers

import (
	"cmp"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// A codeReader finds the headers that code sets. It goes by syntax, so a name
// in a comment, a log message or a call that only reads a header is not one.
type codeReader struct {
	*config
	unit *code.Unit
}

func (r codeReader) read() {
	source.Walk(r.unit.File.Root(), func(node *tsgo.Node) bool {
		if r.isUnused(node) {
			return false
		}
		r.visit(node)
		return true
	})
}

// isUnused finds a list of headers that is declared and then neither used nor exported.
func (r codeReader) isUnused(node *tsgo.Node) bool {
	if node.Kind != tsgo.KindVariableDeclaration || source.NameOf(node) == "" || node.Initializer() == nil || len(r.unit.Uses(node)) > 0 {
		return false
	}
	kind := source.Unwrap(node.Initializer()).Kind
	exported := node.Parent.Parent.ModifierFlags()&tsgo.ModifierFlagsExport != 0
	return !exported && (kind == tsgo.KindArrayLiteralExpression || kind == tsgo.KindObjectLiteralExpression)
}

func (r codeReader) visit(node *tsgo.Node) {
	switch node.Kind {
	case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindTemplateHead, tsgo.KindTemplateMiddle, tsgo.KindTemplateTail:
		if node.Parent.Name() != node { // a key is read with its value, below
			r.addDirectives(node.Text())
		}
	case tsgo.KindPropertyAssignment:
		r.property(node)
	case tsgo.KindCallExpression:
		r.setter(node)
		r.middleware(node)
	case tsgo.KindArrayLiteralExpression: // an entry for `new Headers([…])`, and not a list of two names
		if pair := node.Elements(); len(pair) == 2 && r.canonical(r.text(pair[1])) == "" {
			r.pair(r.text(pair[0]), pair[1])
		}
	case tsgo.KindBinaryExpression: // headers["Name"] = value
		if target := node.Left(); target.Kind == tsgo.KindElementAccessExpression && tsgo.IsAssignmentOperator(node.Operator()) && !r.isRequest(target.Expression()) {
			r.pair(r.text(target.Key()), node.Right())
		}
	default:
	}
}

// property reads `"Name": value`, `{key: "Name", value}` and `frameAncestors: […]`.
func (r codeReader) property(node *tsgo.Node) {
	key, value := source.NameOf(node), node.Initializer()
	if name := node.Name(); name.Kind == tsgo.KindComputedPropertyName {
		key = r.text(name.Expression())
	}
	switch directive := r.directive(key); {
	case directive != "":
		r.set[directive] = r.set[directive] || !r.isOff(value) && !r.allowsAll(value)
	case slices.Contains(r.NameKeys, key):
		if given := r.option(node.Parent, "value"); given != nil {
			r.pair(r.text(value), given)
		}
	default:
		r.pair(key, value)
	}
}

func (r codeReader) setter(call *tsgo.Node) {
	callee, arguments := source.Unwrap(call.Expression()), call.Arguments()
	receiver, name, isMethod := source.Member(callee)
	if !isMethod {
		name = source.DottedName(callee)
	}
	if slices.Contains(r.Setters, name) && len(arguments) >= 2 && (!isMethod || !r.isRequest(receiver)) {
		// The name may follow an event or a response, and the value may precede options.
		for i := range min(2, len(arguments)-1) {
			r.pair(r.text(arguments[i]), arguments[i+1])
		}
	}
}

func (r codeReader) pair(name string, value *tsgo.Node) {
	if r.canonical(name) != "" && !r.isOff(value) {
		r.addHeader(name, r.unit.Ref(value, "").Line())
	}
}

func (r codeReader) isRequest(receiver *tsgo.Node) bool {
	return r.Requests.Within(source.DottedName(receiver))
}

func (r codeReader) text(node *tsgo.Node) string { return r.unit.Ref(node, "").Fold() }

// isOff reports whether a value is certain to set nothing.
func (r codeReader) isOff(node *tsgo.Node) bool {
	if node == nil {
		return false
	}
	node = r.unit.Value(node)
	text, isText := source.StringValue(node)
	return isText && strings.TrimSpace(text) == "" || node.Kind == tsgo.KindFalseKeyword || node.Kind == tsgo.KindNullKeyword
}

func (r codeReader) allowsAll(sources *tsgo.Node) bool {
	isWildcard := func(node *tsgo.Node) bool { return r.text(node) == "*" }
	sources = r.unit.Value(sources)
	return isWildcard(sources) || sources.Kind == tsgo.KindArrayLiteralExpression && slices.ContainsFunc(sources.Elements(), isWildcard)
}

// option returns the value of one of the keys in an object, or nil.
func (r codeReader) option(object *tsgo.Node, keys ...string) (value *tsgo.Node) {
	for _, key := range keys {
		value = cmp.Or(code.Property(r.unit.Value(object), key), value)
	}
	return value
}
