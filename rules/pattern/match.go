package pattern

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// matchPart matches a part of an example. Unlike the whole, a part may stand
// behind an `await` or a variable that is set once.
func (s *search) matchPart(t *term, node *tsgo.Node, rest next) bool {
	if node.Kind == tsgo.KindJsxExpression && node.Expression() != nil {
		node = node.Expression()
	}
	const maxHops = 6
	for range maxHops {
		if s.matchHere(t, node, rest) {
			return true
		}
		if node = s.behind(source.Unwrap(node)); node == nil || t.form == one {
			break
		}
	}
	return false
}

// behind returns what an `await`, a variable or a block of one statement stands for, or nil.
func (s *search) behind(node *tsgo.Node) *tsgo.Node {
	switch {
	case node.Kind == tsgo.KindAwaitExpression:
		return node.Expression()
	case node.Kind == tsgo.KindBlock && len(node.Statements()) == 1:
		return node.Statements()[0]
	case code.IsVariable(node):
		if values, all := s.unit.Assigned(s.file.Declaration(node)); all && len(values) == 1 {
			return values[0]
		}
	}
	return nil
}

func (s *search) matchHere(t *term, node *tsgo.Node, rest next) bool {
	if !s.step() {
		return false
	}
	if node.Kind != t.kind {
		node = source.Unwrap(node)
	}
	switch t.form {
	case one, many:
		return s.bind(t.text, Value{Node: node}, rest)
	case variable, module, member:
		return s.matchName(t, node, rest)
	case block:
		return s.matchBlock(t, node, rest)
	case plain:
		return s.matchPlain(t, node, rest)
	default:
		return family(node.Kind) == t.kind && s.matchForm(t, node, rest)
	}
}

// mayFit is the part of matchHere that looks at nothing but the node.
func (t *term) mayFit(node *tsgo.Node) bool {
	if node.Kind != t.kind {
		node = source.Unwrap(node)
	}
	switch t.form {
	case binary:
		return node.Kind == t.kind && node.Operator().String() == t.text
	case call, anyString, object, property, tag, function:
		return family(node.Kind) == t.kind
	default:
		return true
	}
}

// matchForm matches a node that is known to be of the term's family.
func (s *search) matchForm(t *term, node *tsgo.Node, rest next) bool {
	switch t.form {
	case anyString:
		return s.bind(t.text, Value{Node: node}, rest)
	case call:
		return s.matchPart(t.parts[0], node.Expression(), func() bool { return s.matchList(t.parts[1:], node.Arguments(), rest) })
	case binary:
		return s.matchBinary(t, node, rest)
	case object:
		return s.matchObject(t, node, rest)
	case property:
		return s.matchProperty(t, node, rest)
	case tag:
		return s.matchTag(t, node, rest)
	case function:
		return s.matchFunction(t, node, rest)
	default:
		return s.matchDeclarator(t, node, rest)
	}
}

func (s *search) matchPlain(t *term, node *tsgo.Node, rest next) bool {
	sameKind := node.Kind == t.kind || t.kind == tsgo.KindStringLiteral && family(node.Kind) == t.kind
	return sameKind && leafText(node) == t.text && (t.typeName == "" || typeName(node.Type()) == t.typeName) &&
		s.matchList(t.parts, parts(node), rest)
}

func (s *search) matchList(terms []*term, nodes []*tsgo.Node, rest next) bool {
	if len(terms) == 0 {
		return len(nodes) == 0 && rest()
	}
	first := terms[0]
	if first.form != many {
		return len(nodes) > 0 && s.matchPart(first, nodes[0], func() bool { return s.matchList(terms[1:], nodes[1:], rest) })
	}
	if len(terms) == 1 {
		return s.bind(first.text, Value{Nodes: nodes}, rest)
	}
	for taken := 0; taken <= len(nodes) && s.step(); taken++ {
		if s.bind(first.text, Value{Nodes: nodes[:taken]}, func() bool { return s.matchList(terms[1:], nodes[taken:], rest) }) {
			return true
		}
	}
	return false
}

// matchBlock lets braces stand for a single statement, and for the body of an arrow function.
func (s *search) matchBlock(t *term, node *tsgo.Node, rest next) bool {
	if node.Kind == tsgo.KindBlock {
		return s.matchList(t.parts, node.Statements(), rest)
	}
	if parent := source.Parent(node); tsgo.IsStatement(node) || parent != nil && parent.Kind == tsgo.KindArrowFunction {
		if !tsgo.IsStatement(node) && len(t.parts) == 1 && t.parts[0].kind == tsgo.KindReturnStatement {
			t = t.parts[0]
		}
		return s.matchList(t.parts, []*tsgo.Node{node}, rest)
	}
	return false
}

func (s *search) matchBinary(t *term, node *tsgo.Node, rest next) bool {
	if node.Operator().String() != t.text {
		return false
	}
	match := func(left, right *tsgo.Node) bool {
		return s.matchPart(t.parts[0], left, func() bool { return s.matchPart(t.parts[1], right, rest) })
	}
	_, commutes := code.Equality(node)
	return match(node.Left(), node.Right()) || commutes && match(node.Right(), node.Left())
}

// matchObject finds each property of the example, in any order and among others. `{}` is only an empty object.
func (s *search) matchObject(t *term, node *tsgo.Node, rest next) bool {
	if len(t.parts) == 0 {
		return len(parts(node)) == 0 && rest()
	}
	return s.matchProperties(t.parts, s.properties(node, 0), rest)
}

// properties returns those of an object, followed by those of the known objects that are spread into it.
func (s *search) properties(node *tsgo.Node, depth int) []*tsgo.Node {
	const maxSpreads = 3
	own := parts(node)
	all := own
	for _, item := range own {
		if key, value := keyAndValue(item); key == nil && depth < maxSpreads && s.step() {
			if spread := s.file.Value(value); spread.Kind == tsgo.KindObjectLiteralExpression {
				all = append(all, s.properties(spread, depth+1)...)
			}
		}
	}
	return all
}

func (s *search) matchProperties(terms []*term, nodes []*tsgo.Node, rest next) bool {
	if len(terms) == 0 {
		return rest()
	}
	others := func() bool { return s.matchProperties(terms[1:], nodes, rest) }
	if terms[0].form == many {
		return s.bind(terms[0].text, Value{Nodes: nodes}, others)
	}
	return slices.ContainsFunc(nodes, func(node *tsgo.Node) bool { return s.step() && s.matchProperty(terms[0], node, others) })
}

func (s *search) matchProperty(t *term, node *tsgo.Node, rest next) bool {
	key, value := keyAndValue(node)
	matchValue := func() bool {
		switch {
		case len(t.parts) == 1:
			return rest()
		case value == nil: // `<input disabled>` is true
			return t.parts[1].kind == tsgo.KindTrueKeyword && rest() || t.parts[1].form == one && s.matchHere(t.parts[1], node, rest)
		}
		return s.matchPart(t.parts[1], value, rest)
	}
	switch name := t.parts[0]; {
	case name == nil || key == nil:
		return name == nil && key == nil && matchValue()
	case name.form == one:
		return s.bind(name.text, Value{Node: key}, matchValue)
	case name.kind == tsgo.KindComputedPropertyName:
		return s.matchHere(name, key, matchValue)
	default:
		return keyName(key) == name.text && matchValue()
	}
}

func (s *search) matchTag(t *term, node *tsgo.Node, rest next) bool {
	opening := openingTag(node)
	return s.matchHere(t.parts[0], opening.TagName(), func() bool {
		return s.matchObject(t.parts[1], opening.Attributes(), func() bool {
			if len(t.parts) == 2 {
				return rest()
			}
			return s.matchList(t.parts[2].parts, tagChildren(node), rest)
		})
	})
}

// matchFunction treats declarations, expressions, arrows and methods alike.
func (s *search) matchFunction(t *term, node *tsgo.Node, rest next) bool {
	name, parameters, body := t.parts[0], t.parts[1].parts, t.parts[2]
	if node.Body() == nil {
		return false
	}
	signature := func() bool {
		return s.matchList(parameters, node.Parameters(), func() bool { return s.matchBody(body, node.Body(), rest) })
	}
	switch {
	case name.text == "":
		return signature()
	case name.form != one:
		return Name(node) == name.text && signature()
	}
	own := Name(node)
	return own != "" && s.bind(name.text, Value{Node: nameNode(node), text: own}, signature)
}

func (s *search) matchBody(t *term, body *tsgo.Node, rest next) bool {
	if s.matchHere(t, body, rest) {
		return true
	}
	if t.form == one || t.form == block || body.Kind != tsgo.KindBlock || len(body.Statements()) != 1 {
		return false
	}
	only := body.Statements()[0]
	return only.Kind == tsgo.KindReturnStatement && only.Expression() != nil && s.matchPart(t, only.Expression(), rest)
}

// nameNode returns the identifier that names a function, or else the function.
func nameNode(function *tsgo.Node) *tsgo.Node {
	for _, holder := range []*tsgo.Node{function, source.Parent(function)} {
		if name := holder.Name(); name != nil {
			return name
		}
	}
	return function
}

func (s *search) matchDeclarator(t *term, node *tsgo.Node, rest next) bool {
	if t.typeName != "" && typeName(node.Type()) != t.typeName {
		return false
	}
	return s.matchDecorators(t.decorators, node, func() bool {
		value := func() bool {
			if len(t.parts) == 1 {
				return rest()
			}
			return node.Initializer() != nil && s.matchPart(t.parts[1], node.Initializer(), rest)
		}
		if name := t.parts[0]; name.form == variable {
			return source.NameOf(node) == name.text && value()
		}
		return s.matchHere(t.parts[0], node.Name(), value)
	})
}

func (s *search) matchDecorators(terms []*term, node *tsgo.Node, rest next) bool {
	if len(terms) == 0 {
		return rest()
	}
	return slices.ContainsFunc(node.Decorators(), func(decorator *tsgo.Node) bool {
		return s.matchPart(terms[0], decorator.Expression(), func() bool { return s.matchDecorators(terms[1:], node, rest) })
	})
}
