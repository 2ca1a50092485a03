package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// maxExample keeps the parser's recursion, and the matcher's, shallow.
const maxExample = 2000

// form is how a term matches.
type form int

const (
	plain      form = iota // the same kind, text and parts
	one                    // $X
	many                   // $$$X
	anyString              // "$X"
	variable               // a name
	module                 // require("name")
	member                 // parts: object, name
	call                   // parts: callee, arguments
	binary                 // parts: left, right
	object                 // parts: properties, in any order
	property               // parts: key, and the value if one is given
	tag                    // parts: name, attributes, and children if it has a closing tag
	function               // parts: name, parameters, body
	declarator             // parts: name, and the initializer if one is given
	block                  // parts: statements
)

// term is example code without what matching ignores.
type term struct {
	form  form
	kind  tsgo.Kind
	text  string // a name, a literal's value, an operator, or a metavariable without its `$`
	parts []*term
	// typeName and decorators are required only if the example has them.
	typeName   string
	decorators []*term
}

func parseTerm(example string) (*term, error) {
	if example = strings.TrimSpace(example); len(example) > maxExample {
		return nil, fmt.Errorf("a pattern is at most %d bytes", maxExample)
	}
	node, err := parseExample(example)
	if err != nil {
		return nil, fmt.Errorf("pattern %q: %w", example, err)
	}
	t := newTerm(node)
	if t.form == many {
		return nil, fmt.Errorf("pattern %q: $$$ stands only in a list; $_ is any one node", example)
	}
	return t, nil
}

// parseExample reads an expression, a statement, or a piece that is neither: a property, an attribute or a decorated parameter.
func parseExample(example string) (*tsgo.Node, error) {
	rest := strings.TrimLeftFunc(example, func(r rune) bool { return isWordRune(r) || r == '-' })
	var piece *tsgo.Node
	switch {
	case strings.HasPrefix(example, "@"):
		piece = parseWithin("class C { m(", example, ") {} }", tsgo.KindParameter)
	case rest != example && (strings.HasPrefix(rest, "={") || strings.HasPrefix(rest, `="`)):
		piece = parseWithin("<a ", example, " />", tsgo.KindJsxAttribute)
	case strings.HasPrefix(example, "{"), strings.HasPrefix(example, "function"), strings.HasPrefix(example, "async function"):
		piece = parseWithin("", "("+example+")", "", tsgo.KindParenthesizedExpression)
	default:
		if strings.Contains(example, ":") {
			piece = parseWithin("({", example, "})", tsgo.KindPropertyAssignment)
		}
	}
	if piece != nil {
		return piece, nil
	}
	return parseStatement(example)
}

// parseWithin returns the node of a kind that example is when it stands between before and after, or nil.
func parseWithin(before, example, after string, kind tsgo.Kind) (found *tsgo.Node) {
	file := source.NewFile("pattern.tsx", []byte(before+example+after))
	if file.SyntaxError() != nil {
		return nil
	}
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		if node.Kind == kind && file.Start(node) == len(before) && node.End() == len(before)+len(example) {
			found = node
		}
		return found == nil
	})
	return found
}

func parseStatement(example string) (*tsgo.Node, error) {
	file := source.NewFile("pattern.tsx", []byte(example))
	if err := file.SyntaxError(); err != nil {
		return nil, errors.New(strings.Replace(err.Error(), " at line 1:", ":", 1))
	}
	statements := file.Root().Statements()
	if len(statements) != 1 {
		return nil, errors.New("expected one expression or statement; join several with follows")
	}
	switch statement := statements[0]; statement.Kind {
	case tsgo.KindExpressionStatement:
		return statement.Expression(), nil
	case tsgo.KindVariableStatement:
		if declarations := statement.Declarations(); len(declarations) == 1 {
			return declarations[0], nil
		}
	}
	return statements[0], nil
}

func newTerm(node *tsgo.Node) *term {
	for node.Kind == tsgo.KindParenthesizedExpression || node.Kind == tsgo.KindJsxExpression && node.Expression() != nil {
		node = node.Expression()
	}
	t := &term{kind: family(node.Kind)}
	switch t.kind {
	case tsgo.KindIdentifier:
		return nameTerm(node)
	case tsgo.KindStringLiteral:
		if t.text = node.Text(); metavariable(t.text) != nil && metavariable(t.text).form == one {
			t.form, t.text = anyString, metavariable(t.text).text
		}
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		if name, ok := source.StringValue(source.LoadedModule(node)); ok && metavariable(name) == nil && node.Expression().Kind == tsgo.KindIdentifier {
			return &term{form: module, kind: tsgo.KindIdentifier, text: strings.TrimPrefix(name, "node:")}
		}
		t.form, t.parts = call, newTerms(append([]*tsgo.Node{node.Expression()}, node.Arguments()...))
	case tsgo.KindBinaryExpression:
		t.form, t.text, t.parts = binary, node.Operator().String(), []*term{newTerm(node.Left()), newTerm(node.Right())}
	case tsgo.KindObjectLiteralExpression, tsgo.KindObjectBindingPattern:
		return objectTerm(node)
	case tsgo.KindPropertyAssignment, tsgo.KindJsxAttribute:
		return propertyTerm(node)
	case tsgo.KindJsxElement:
		return tagTerm(node)
	case tsgo.KindFunctionExpression:
		return functionTerm(node)
	case tsgo.KindParameter, tsgo.KindVariableDeclaration:
		return declaratorTerm(node)
	case tsgo.KindBlock:
		t.form, t.parts = block, newTerms(node.Statements())
	default:
		return plainTerm(node)
	}
	return t
}

func newTerms(nodes []*tsgo.Node) []*term {
	terms := make([]*term, len(nodes))
	for i, node := range nodes {
		terms[i] = newTerm(node)
	}
	return terms
}

func plainTerm(node *tsgo.Node) *term {
	t := &term{kind: node.Kind, text: leafText(node), parts: newTerms(parts(node))}
	switch node.Kind {
	case tsgo.KindJsxText:
		if meta := metavariable(t.text); meta != nil {
			return meta
		}
	case tsgo.KindExpressionStatement, tsgo.KindBindingElement:
		if len(t.parts) == 1 && (t.parts[0].form == one || t.parts[0].form == many) {
			return t.parts[0]
		}
	case tsgo.KindIfStatement:
		t.parts = append(t.parts, &term{form: many}) // an `else` may follow
	case tsgo.KindAsExpression, tsgo.KindSatisfiesExpression:
		t.typeName = typeName(node.Type())
	}
	return t
}

// metavariable returns the term of $X, $_, $$$X or $$$, and nil for any other name.
func metavariable(text string) *term {
	t := &term{form: many}
	name, ok := strings.CutPrefix(text, "$$$")
	if !ok {
		if name, ok = strings.CutPrefix(text, "$"); !ok || name == "" {
			return nil
		}
		t.form = one
	}
	for i, r := range name {
		if r != '_' && (r < 'A' || r > 'Z') && (i == 0 || !unicode.IsDigit(r)) {
			return nil
		}
	}
	if !strings.HasPrefix(name, "_") {
		t.text = name
	}
	return t
}

func nameTerm(node *tsgo.Node) *term {
	if node.Kind == tsgo.KindIdentifier {
		if meta := metavariable(node.Text()); meta != nil {
			return meta
		}
		return &term{form: variable, kind: tsgo.KindIdentifier, text: node.Text()}
	}
	if _, name, ok := source.Member(node); ok {
		return &term{form: member, kind: tsgo.KindIdentifier, parts: []*term{newTerm(node.Expression()), keyTerm(name)}}
	}
	return plainTerm(node)
}

// keyTerm is the name of a member, property, attribute or function.
func keyTerm(name string) *term {
	if meta := metavariable(name); meta != nil {
		meta.form = one
		return meta
	}
	return &term{text: name}
}

func objectTerm(node *tsgo.Node) *term {
	t := &term{form: object, kind: node.Kind}
	for _, item := range parts(node) {
		t.parts = append(t.parts, propertyTerm(item))
	}
	return t
}

func propertyTerm(node *tsgo.Node) *term {
	key, value := keyAndValue(node)
	t := &term{form: property, kind: family(node.Kind)}
	if key == nil {
		t.parts = []*term{nil, newTerm(value)} // a spread
		return t
	}
	name := keyName(key)
	if meta := metavariable(name); meta != nil && meta.form == many {
		return meta
	}
	t.parts = []*term{keyTerm(name)}
	if key.Kind == tsgo.KindComputedPropertyName && name == "" {
		t.parts[0] = plainTerm(key)
	}
	if value != nil && value != key {
		t.parts = append(t.parts, newTerm(value))
	}
	return t
}

func tagTerm(node *tsgo.Node) *term {
	opening := openingTag(node)
	attributes := objectTerm(opening.Attributes())
	attributes.parts = append(attributes.parts, &term{form: many})
	t := &term{form: tag, kind: tsgo.KindJsxElement, parts: []*term{newTerm(opening.TagName()), attributes}}
	if opening != node {
		t.parts = append(t.parts, &term{parts: newTerms(tagChildren(node))})
	}
	return t
}

func functionTerm(node *tsgo.Node) *term {
	name, body := &term{form: one}, &term{form: one}
	if own := source.NameOf(node); own != "" && node.Kind != tsgo.KindMethodDeclaration {
		name = keyTerm(own)
	}
	if node.Body() != nil {
		body = newTerm(node.Body())
	}
	if body.form == many {
		body.form = one
	}
	return &term{form: function, kind: tsgo.KindFunctionExpression, parts: []*term{name, {parts: newTerms(node.Parameters())}, body}}
}

func declaratorTerm(node *tsgo.Node) *term {
	t := &term{form: declarator, kind: node.Kind, parts: []*term{newTerm(node.Name())}, typeName: typeName(node.Type())}
	if t.parts[0].form == many {
		return t.parts[0]
	}
	if value := node.Initializer(); value != nil {
		t.parts = append(t.parts, newTerm(value))
	}
	for _, decorator := range node.Decorators() {
		t.decorators = append(t.decorators, newTerm(decorator.Expression()))
	}
	return t
}

// interchangeable are the words of an example that matching code need not hold.
var interchangeable = []string{"function", "const", "let", "var", "async", "return", "require", "node", "default", "export", "true"}

// requiredWords returns the words that a file must hold to match an example, without parsing it.
func requiredWords(example string) []string {
	return slices.DeleteFunc(splitWords(example), func(word string) bool {
		return len(word) < 3 || metavariable(word) != nil || unicode.IsDigit(rune(word[0])) ||
			slices.Contains(interchangeable, word) || strings.Contains(example, `\`+word)
	})
}

func splitWords(example string) []string {
	return strings.FieldsFunc(example, func(r rune) bool { return !isWordRune(r) })
}

func isWordRune(r rune) bool {
	return r == '$' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
}
