package flow

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// cut returns what is left of f below the fields that the spec is about.
func (p *parameterSpec) cut(f fields) (rest fields, ok bool) {
	if p.Fields == nil {
		return f, true
	}
	head, rest := f.first()
	return rest, head == deep || head != "" && p.Fields.has(head.name())
}

func (u *unit) matchParameter(e *entry, parameter *tsgo.Node) (match, bool) {
	u.spend(1)
	spec, function, m := e.parameter, parameter.Parent, match{entry: e}
	isNamed := func(want names) func(*tsgo.Node) bool {
		return func(parameter *tsgo.Node) bool { return want.has(stem(source.NameOf(parameter))) }
	}
	switch {
	case !tsgo.IsFunction(function),
		spec.Index != nil && *spec.Index != indexOf(parameter),
		e.term != nil && !u.mayHold(e.term.keys()),
		!slices.Contains(spec.ExportedAs, "default") && !u.mayHold(spec.ExportedAs),
		spec.Named != nil && !isNamed(spec.Named)(parameter),
		spec.Beside != nil && !slices.ContainsFunc(function.Parameters(), isNamed(spec.Beside)),
		spec.Typed != nil && !isTyped(parameter, spec.Typed),
		spec.Decorated != nil && !isDecorated(parameter, spec.Decorated),
		spec.Directive != "" && !u.isUnderDirective(function, spec.Directive),
		!e.coversFile(u.file.Path),
		spec.ExportedAs != nil && !slices.ContainsFunc(u.exportedNames(function), spec.ExportedAs.has),
		spec.Public && (u.probing || !u.isPublic(function)),
		spec.Published && u.project.IsApplication(u.file.Path):
		return m, false
	}
	ok := e.term == nil || slices.ContainsFunc(u.handovers(function), func(h handover) bool {
		return m.try(func() bool { return m.here(e.term, u.ref(h.call, "")) && m.capture("FUNCTION").node == h.argument })
	})
	return m, ok
}

func isTyped(parameter *tsgo.Node, want names) bool {
	name := typeName(parameter.Type())
	return name != nil && want.has(name.Text())
}

func isDecorated(node *tsgo.Node, want names) bool {
	return slices.ContainsFunc(node.Decorators(), func(decorator *tsgo.Node) bool {
		return want.has(source.DottedName(decorator.Expression()))
	})
}

// isUnderDirective holds for a function that begins with the directive, or is exported from a file that does.
func (u *unit) isUnderDirective(function *tsgo.Node, directive string) bool {
	begins := func(block *tsgo.Node) bool {
		if block == nil || !block.CanHaveStatements() || len(block.Statements()) == 0 || block.Statements()[0].Kind != tsgo.KindExpressionStatement {
			return false
		}
		text, _ := source.StringValue(block.Statements()[0].Expression())
		return text == directive
	}
	return begins(function.Body()) || begins(u.file.Root()) && !isCall(source.Parent(function)) && len(u.exportedNames(function)) > 0
}

// handover is a call that takes a function as, or within, an argument.
type handover struct{ call, argument *tsgo.Node }

// handovers lists the calls that a function is passed to, also by name, through wrappers and as an option.
func (u *unit) handovers(function *tsgo.Node) (found []handover) {
	for _, value := range append(u.mentions(function), function) {
		for parent := value.Parent; parent != nil; value, parent = parent, parent.Parent {
			if isCall(parent) && !isElement(parent) && slices.Contains(parent.Arguments(), value) {
				found = append(found, handover{parent, value})
			} else if !passesOn(parent) && !isBind(parent) && !isBind(value) {
				break
			}
		}
	}
	return found
}

func passesOn(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindObjectLiteralExpression, tsgo.KindPropertyAssignment, tsgo.KindShorthandPropertyAssignment, tsgo.KindArrayLiteralExpression:
		return true
	default:
		return source.Unwrap(node) != node
	}
}

// holderOf returns the declaration or the assignment that gives a function its name, looking through wrappers.
func holderOf(function *tsgo.Node) *tsgo.Node {
	switch function.Kind {
	case tsgo.KindConstructor:
		if function = function.Parent; function.Kind == tsgo.KindClassDeclaration {
			return function
		}
	case tsgo.KindFunctionExpression, tsgo.KindArrowFunction:
	default:
		return function
	}
	holder := source.Parent(function)
	for holder.Kind == tsgo.KindCallExpression {
		holder = source.Parent(holder)
	}
	return holder
}

func nameOfHolder(holder *tsgo.Node) string {
	if isAssignment(holder) {
		holder, _ = operands(holder)
		if holder.Kind == tsgo.KindIdentifier {
			return holder.Text()
		}
	}
	return source.NameOf(holder)
}

// mentions lists the expressions in the file that name a function.
func (u *unit) mentions(function *tsgo.Node) (found []*tsgo.Node) {
	holder := holderOf(function)
	found, known := u.mentioned[function]
	if known || nameOfHolder(holder) == "" {
		return found
	}
	defer func() { u.mentioned[function] = slices.Clip(found) }()
	for _, mention := range u.index().uses[nameOfHolder(holder)] {
		if parent := mention.Parent; parent.Kind == tsgo.KindPropertyAccessExpression && parent.Name() == mention {
			mention = parent
		} else if holder.Kind == tsgo.KindFunctionDeclaration && !holds(holder.Parent, mention) {
			continue // out of its scope
		}
		for alias := range u.ref(mention, "").aliases(true) {
			if alias.fields == "" && (alias.node == function || alias.node == holder) {
				found = append(found, mention)
				break
			}
		}
	}
	return found
}

// exportedNames lists the names under which the file exports a function, wrapped or not.
func (u *unit) exportedNames(function *tsgo.Node) (exported []string) {
	add := func(holder *tsgo.Node) {
		for holder.Kind == tsgo.KindCallExpression {
			holder = source.Parent(holder)
		}
		statement := holder
		if holder.Kind == tsgo.KindVariableDeclaration {
			statement = holder.Parent.Parent
		}
		switch flags := statement.ModifierFlags(); {
		case holder.Kind == tsgo.KindExportAssignment || flags&tsgo.ModifierFlagsDefault != 0:
			exported = append(exported, "default")
		case holder.Kind == tsgo.KindExportSpecifier || flags&tsgo.ModifierFlagsExport != 0:
			exported = append(exported, source.NameOf(holder))
		case isAssignment(holder):
			left, _ := operands(holder)
			if target := strings.TrimPrefix(source.DottedName(left), "module."); target == "exports" {
				exported = append(exported, "default")
			} else if name, ok := strings.CutPrefix(target, "exports."); ok {
				exported = append(exported, name)
			}
		}
	}
	add(holderOf(function))
	for _, mention := range u.mentions(function) {
		if parent := source.Parent(mention); !isCall(parent) || calleeOf(parent) != mention {
			add(parent)
		}
	}
	return exported
}

// isPublic reports whether code outside the file can call a function: it is exported, returned, or a method.
func (u *unit) isPublic(function *tsgo.Node) bool {
	holder := holderOf(function)
	if name := nameOfHolder(holder); holder.ModifierFlags()&tsgo.ModifierFlagsPrivate != 0 || strings.HasPrefix(name, "_") || strings.HasPrefix(name, "#") {
		return false
	}
	if len(u.exportedNames(function)) > 0 {
		return true
	}
	if function.Kind == tsgo.KindMethodDeclaration || function.Kind == tsgo.KindSetAccessor {
		return tsgo.IsClass(function.Parent) || escapes(function)
	}
	if function.Kind == tsgo.KindConstructor && escapes(function.Parent) {
		return true
	}
	return escapes(function) || slices.ContainsFunc(u.mentions(function), escapes)
}

// escapes reports whether a value is put where other code finds it. An option of a call is for that call alone.
func escapes(value *tsgo.Node) bool {
	parent, inObject := value.Parent, false
	for ; passesOn(parent); parent = parent.Parent {
		inObject = inObject || parent.Kind == tsgo.KindObjectLiteralExpression
	}
	switch {
	case isAssignment(parent):
		left, _ := operands(parent)
		isHandler := strings.HasPrefix(source.NameOf(left), "on")
		return !holds(left, value) && (inObject || isMember(left) && !isHandler || escapes(parent))
	case isCall(parent):
		_, name := methodOf(parent)
		return inObject && slices.Contains([]string{"assign", "extend", "create", "mixin", "freeze"}, name)
	case parent.Kind == tsgo.KindVariableDeclaration:
		return inObject
	}
	return parent.Kind == tsgo.KindReturnStatement || parent.Kind == tsgo.KindExportAssignment || parent.Kind == tsgo.KindPropertyDeclaration
}
