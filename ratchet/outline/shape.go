package outline

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
	"prevent/ratchet/anchor"
)

// Shape returns a hash of node that is blind to layout, braces, types, the
// names of locals, logging, the wording of messages and the units inside it.
// It is "" for a node that is nothing but those.
func Shape(file *source.File, node *tsgo.Node) string {
	shapes := source.Derived(file, func(file *source.File) *shaper { return &shaper{file: file, known: map[*tsgo.Node]string{}} })
	shapes.Lock()
	defer shapes.Unlock()
	return shapes.of(node)
}

// Differ reports whether two units differ in their shapes, or in a query that shapes take for logging.
func Differ(a, b *Frame) bool {
	queries := func(unit *Frame) (shapes []string) {
		unit.Walk(func(node *tsgo.Node) bool {
			if isLeftOutOfShapes(node) && !unit.isLogging(node) {
				for _, argument := range node.Arguments() {
					shapes = append(shapes, Shape(unit.File, argument))
				}
			}
			return true
		})
		return shapes
	}
	return Shape(a.File, a.Node) != Shape(b.File, b.Node) || !slices.Equal(queries(a), queries(b))
}

type shaper struct {
	sync.Mutex
	file  *source.File
	known map[*tsgo.Node]string
}

func (s *shaper) of(node *tsgo.Node) string {
	node = source.Unwrap(node)
	shape, known := s.known[node]
	if !known {
		shape = s.compute(node)
		s.known[node] = shape
	}
	return shape
}

func (s *shaper) compute(node *tsgo.Node) string {
	if isInert(node) {
		return ""
	}
	kind := strings.TrimPrefix(node.Kind.String(), "Kind")
	switch node.Kind {
	case tsgo.KindIdentifier:
		return source.Hash(s.name(node))
	case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindTemplateHead, tsgo.KindTemplateMiddle, tsgo.KindTemplateTail:
		if isProse(node.Text()) && isMessage(node) {
			return source.Hash("message")
		}
		return source.Hash("string", node.Text())
	case tsgo.KindNumericLiteral, tsgo.KindBigIntLiteral, tsgo.KindRegularExpressionLiteral, tsgo.KindPrivateIdentifier:
		return source.Hash(kind, node.Text())
	case tsgo.KindShorthandPropertyAssignment:
		return source.Hash("PropertyAssignment", source.Hash(source.NameOf(node)), s.of(node.Name()))
	case tsgo.KindPrefixUnaryExpression:
		kind = node.Operator().String()
	case tsgo.KindArrowFunction, tsgo.KindFunctionExpression, tsgo.KindFunctionDeclaration:
		kind = "Function"
	default:
	}
	parts := []string{kind}
	units := anchor.UnitsOf(s.file)
	node.ForEachChild(func(child *tsgo.Node) bool {
		if units.At(source.Unwrap(child)) == nil && !isOwnName(node, child) {
			if shape := s.of(child); shape != "" {
				parts = append(parts, shape)
			}
		}
		return false
	})
	if isGrouping(node) && len(parts) <= 2 {
		return strings.Join(parts[1:], "")
	}
	return source.Hash(parts...)
}

func isInert(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindImportDeclaration, tsgo.KindInterfaceDeclaration, tsgo.KindTypeAliasDeclaration, tsgo.KindTypeParameter,
		tsgo.KindEmptyStatement, tsgo.KindEqualsGreaterThanToken, tsgo.KindJsxText, tsgo.KindEndOfFile, tsgo.KindExportKeyword,
		tsgo.KindJsxClosingElement:
		return true
	case tsgo.KindQuestionToken:
		return node.Parent.Kind != tsgo.KindConditionalExpression
	case tsgo.KindJsxAttribute:
		return slices.Contains([]string{"className", "style"}, source.NameOf(node))
	default:
		return tsgo.IsType(node) || isLeftOutOfShapes(node)
	}
}

// isGrouping recognises the nodes that add nothing to a single child.
func isGrouping(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindBlock, tsgo.KindExpressionStatement, tsgo.KindVariableStatement, tsgo.KindVariableDeclarationList, tsgo.KindJsxExpression:
		return true
	default:
		return false
	}
}

// isOwnName recognises the name that a declaration gives, and a destructured key, which its uses carry.
func isOwnName(node, child *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindBindingElement:
		return child == node.PropertyName() || child == node.Name() && child.Kind == tsgo.KindIdentifier
	case tsgo.KindVariableDeclaration, tsgo.KindParameter, tsgo.KindFunctionDeclaration, tsgo.KindFunctionExpression, tsgo.KindMethodDeclaration:
		return child == node.Name() && child.Kind == tsgo.KindIdentifier
	default:
		return false
	}
}

// isMessage tells a sentence from a command with spaces in it: it starts with a capital, or is given to an error.
func isMessage(text *tsgo.Node) bool {
	if first := text.Text()[0]; 'A' <= first && first <= 'Z' {
		return true
	}
	for node := text.Parent; node != nil && !tsgo.IsStatement(node); node = node.Parent {
		if node.Kind == tsgo.KindNewExpression && strings.HasSuffix(source.DottedName(node.Expression()), "Error") {
			return true
		}
	}
	return false
}

// name stands for a local by where its value comes from.
func (s *shaper) name(identifier *tsgo.Node) string {
	if tsgo.IsPropertyName(identifier) {
		return identifier.Text()
	}
	if name := anchor.OuterName(s.file, identifier); name != "" {
		return name
	}
	declaration := s.file.Declaration(identifier)
	switch {
	case anchor.UnitsOf(s.file).At(declaration) != nil:
		return identifier.Text()
	case declaration.Kind == tsgo.KindParameter:
		return "#" + strconv.Itoa(slices.Index(declaration.Parent.Parameters(), declaration))
	case declaration.Kind == tsgo.KindBindingElement && declaration.Parent.Kind == tsgo.KindObjectBindingPattern &&
		!declaration.IsRest():
		return "$." + source.KeyOf(declaration)
	case declaration.Kind == tsgo.KindVariableDeclaration && declaration.Initializer() != nil:
		value := source.Unwrap(declaration.Initializer())
		for value.Kind == tsgo.KindAwaitExpression { // and no more, since shapes are stored
			value = source.Unwrap(value.Expression())
		}
		if isCall(value) {
			return "$" + code.LastName(calleeName(s.file, value.Expression()))
		}
		if _, name, ok := source.Member(value); ok {
			return "$." + name
		}
	}
	return "$"
}

// Construct is a piece of code that a lock can forbid.
type Construct struct {
	Shape string
	Node  *tsgo.Node
	// Next, where set, makes the construct the statement Node with nothing between it and Next.
	// Next is Node's own block where Node is the last statement.
	Next *tsgo.Node
}

// Constructs returns the pieces of a unit. Those of the top level include the whole file's.
func Constructs(unit *anchor.Unit) []Construct {
	var constructs []Construct
	visit := func(node *tsgo.Node) bool {
		if isInert(node) {
			return false
		}
		if source.Unwrap(node) == node && !isGrouping(node) && node.Kind != tsgo.KindIdentifier {
			constructs = append(constructs, Construct{Shape: Shape(unit.File, node), Node: node})
		}
		switch node.Kind {
		case tsgo.KindBlock, tsgo.KindSourceFile, tsgo.KindCaseClause, tsgo.KindDefaultClause:
			constructs = append(constructs, neighbours(unit.File, node)...)
		default:
		}
		return true
	}
	if unit.Name == "" {
		source.Walk(unit.Node, visit)
	} else {
		unit.Walk(visit)
	}
	return constructs
}

func neighbours(file *source.File, block *tsgo.Node) []Construct {
	var pairs []Construct
	next, nextShape := block, "end"
	for _, statement := range slices.Backward(block.Statements()) {
		if shape := Shape(file, statement); shape != "" && anchor.UnitsOf(file).At(statement) == nil {
			pairs = append(pairs, Construct{Shape: source.Hash(shape, "then", nextShape), Node: statement, Next: next})
			next, nextShape = statement, shape
		}
	}
	return pairs
}
