package logic

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/engine/source"
)

// option is a parameter, or a field of one, that is unsafe when left out. It holds no syntax.
type option struct {
	name string
	// position and keys lead to it from the arguments of a call.
	position int
	keys     []string
	safe     bool
	// explicit tells a written default from the falsehood of `undefined`.
	explicit bool
	at       contract.Step
}

// safeSide says which value of an option is the safe one, for a name that bears on security.
func (l *defaultLexicon) safeSide(name string) (safe, ok bool) {
	switch {
	case l.Protections.Match(name) || l.Enforcing.Match(name) && l.Subjects.Match(name):
		return true, true
	case l.Hazards.Match(name) || l.Relaxing.Match(name) && l.Subjects.Match(name):
		return false, true
	}
	return false, false
}

func (l *defaultLexicon) optionsOf(function code.Ref) (options []option) {
	fallbacks := fallbacksIn(function.Unit, function.Node)
	for _, f := range fallbacks {
		safe, ok := l.safeSide(f.name)
		isOther := func(other fallback) bool { return other.name == f.name && other.value != nil }
		if !ok || f.value == nil && slices.ContainsFunc(fallbacks, isOther) || slices.ContainsFunc(options, func(o option) bool { return o.name == f.name }) {
			continue
		}
		if truth, isLiteral := code.Truthiness(function.Value(f.value)); isLiteral && truth != safe {
			options = append(options, option{f.name, f.position, f.keys, safe, f.value != nil, function.StepAt(f.at, "its default")})
		}
	}
	return options
}

// givenIn returns what a call passes for the option. known is false where a spread or a variable may hide it.
func (o option) givenIn(file *code.Unit, call *tsgo.Node) (given *tsgo.Node, known bool) {
	arguments := code.ArgumentsOf(call)
	if slices.ContainsFunc(arguments, code.IsSpread) {
		return nil, false
	}
	if o.position >= len(arguments) {
		return nil, true
	}
	given = arguments[o.position]
	for _, key := range o.keys {
		object := file.Value(given)
		if object.Kind != tsgo.KindObjectLiteralExpression {
			return nil, false
		}
		if given = code.Property(object, key); given == nil {
			return nil, !slices.ContainsFunc(object.Properties(), code.IsSpread)
		}
	}
	return given, true
}

// fallback is a place where a function decides what an omitted option means. value is nil where it only tests the option.
type fallback struct {
	name      string
	position  int
	keys      []string
	at, value *tsgo.Node
}

func fallbacksIn(file *code.Unit, function *tsgo.Node) (found []fallback) {
	add := func(reference, at, value *tsgo.Node) {
		if held := file.Ref(reference, "").ResolvedUpTo(tsgo.KindParameter); held.Node != nil && held.Node.Kind == tsgo.KindParameter && held.Node.Parent == function && code.IndexOf(held.Node) >= 0 {
			parameter, keys := held.Node, held.Fields.Names()
			name := source.NameOf(parameter)
			if len(keys) > 0 {
				name = keys[len(keys)-1]
			}
			found = append(found, fallback{name, code.IndexOf(parameter), keys, at, value})
		}
	}
	source.Walk(function, func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindParameter, tsgo.KindBindingElement:
			if node.Initializer() != nil && node.Name() != nil && node.Name().Kind == tsgo.KindIdentifier {
				add(node.Name(), node, node.Initializer())
			}
		case tsgo.KindBinaryExpression:
			_, isLiteral := code.Truthiness(node.Right())
			switch operator := node.Operator(); {
			case operator == tsgo.KindQuestionQuestionToken || operator == tsgo.KindBarBarToken && (isLiteral || source.Parent(node).Kind != tsgo.KindIfStatement):
				add(node.Left(), node, node.Right())
			case operator == tsgo.KindAmpersandAmpersandToken:
				add(node.Left(), node, nil)
			}
		case tsgo.KindIfStatement:
			add(node.Expression(), node.Expression(), nil)
		default:
		}
		return !tsgo.IsType(node)
	})
	return found
}
