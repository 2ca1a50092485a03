package code

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Below returns what is left of the fields of r, a parameter, below those that an entry is about.
func (r Ref) Below(e *Entry) (rest Fields, ok bool) {
	switch p := e.Parameter; {
	case r.Node.Kind != tsgo.KindParameter:
		return "", false
	case p.Input != nil:
		if route := r.RouteOf(r.Node.Parent); route != nil {
			return route.InputBelow(r.Node, r.Fields)
		}
		return "", false
	case p.Fields == nil:
		return r.Fields, true
	}
	head, rest := r.Fields.First()
	return rest, head == Deep || head != "" && e.Parameter.Fields.Has(head.name())
}

// handles reports whether a function is a handler or a middleware of one of the frameworks.
func (u *Unit) handles(function *tsgo.Node, frameworks Globs) bool {
	route := u.RouteOf(function)
	return route != nil && frameworks.Has(route.Framework.Name)
}

// isOfOwnType holds for a parameter whose declared type is written out in the project, and extends nothing.
func (u *Unit) isOfOwnType(parameter *tsgo.Node) bool {
	declared := u.Ref(parameter.Type(), "")
	if name := TypeName(parameter.Type()); name != nil {
		declared = u.TypeNamed(name)
	}
	switch node := declared.Node; {
	case node == nil:
		return false
	case node.Kind == tsgo.KindTypeAliasDeclaration:
		return node.Type().Kind == tsgo.KindTypeLiteral
	case node.Kind == tsgo.KindInterfaceDeclaration || tsgo.IsClass(node):
		return node.Extends() == nil
	default:
		return node.Kind == tsgo.KindStringKeyword
	}
}

// TypeNamed returns the interface, alias, enum or class that the name of a type refers to, or the zero Ref.
func (u *Unit) TypeNamed(name *tsgo.Node) Ref {
	for _, statement := range u.File.Root().Statements() {
		if (statement.Kind == tsgo.KindInterfaceDeclaration || statement.Kind == tsgo.KindTypeAliasDeclaration) && source.NameOf(statement) == name.Text() {
			return u.Ref(statement, "")
		}
	}
	if declared := u.Ref(name, "").Resolved(false); !declared.IsModule && declared.Fields == "" && declared.Node != name {
		return declared
	}
	return Ref{}
}

func (u *Unit) MatchParameter(e *Entry, parameter *tsgo.Node) (Match, bool) {
	u.Spend(1)
	spec, function, m := e.Parameter, parameter.Parent, Match{Entry: e}
	isNamed := func(want Globs) func(*tsgo.Node) bool {
		return func(parameter *tsgo.Node) bool { return want.Has(stem(source.NameOf(parameter))) }
	}
	switch {
	case !tsgo.IsFunction(function),
		spec.Index != nil && *spec.Index != IndexOf(parameter),
		e.Term != nil && !u.MayHold(e.Term.Keys()),
		!slices.Contains(spec.ExportedAs, "default") && !u.MayHold(spec.ExportedAs),
		spec.Named != nil && !isNamed(spec.Named)(parameter),
		spec.Beside != nil && !slices.ContainsFunc(function.Parameters(), isNamed(spec.Beside)),
		spec.Typed != nil && !isTyped(parameter, spec.Typed),
		spec.Decorated != nil && !isDecorated(parameter, spec.Decorated),
		spec.Input != nil && !u.RouteOf(function).takesInput(spec.Input),
		spec.Directive != "" && !u.isUnderDirective(function, spec.Directive),
		!e.Covers(u),
		spec.Handles != nil && !u.handles(function, spec.Handles),
		spec.Untyped && u.isOfOwnType(parameter),
		spec.ExportedAs != nil && !slices.ContainsFunc(u.exportedNames(function), spec.ExportedAs.Has),
		spec.Public && !u.IsPublic(function),
		spec.Published && u.Project.IsApplication(u.File.Path):
		return m, false
	}
	ok := e.Term == nil || slices.ContainsFunc(u.Handovers(function), func(h Handover) bool {
		return m.try(func() bool { return m.here(e.Term, u.Ref(h.Call, "")) && m.Capture("FUNCTION").Node == h.Argument })
	})
	return m, ok
}

func isTyped(parameter *tsgo.Node, want Globs) bool {
	name := TypeName(parameter.Type())
	return name != nil && want.Has(name.Text())
}

func isDecorated(node *tsgo.Node, want Globs) bool {
	return slices.ContainsFunc(node.Decorators(), func(decorator *tsgo.Node) bool {
		return want.Has(source.DottedName(decorator.Expression()))
	})
}

// isUnderDirective holds for a function that begins with the directive, or is exported from a file that does.
func (u *Unit) isUnderDirective(function *tsgo.Node, directive string) bool {
	return hasDirective(function.Body(), directive) || hasDirective(u.File.Root(), directive) && !IsCall(source.Parent(function)) && len(u.exportedNames(function)) > 0
}

// Handover is a call that takes a function as, or within, an argument.
type Handover struct{ Call, Argument *tsgo.Node }

// Handovers lists the calls that a function is passed to, also by name, through wrappers and as an option.
func (u *Unit) Handovers(function *tsgo.Node) (found []Handover) {
	for _, value := range append(u.MentionsOf(function), function) {
		for parent := value.Parent; parent != nil; value, parent = parent, parent.Parent {
			if IsCall(parent) && !IsElement(parent) && slices.Contains(parent.Arguments(), value) {
				found = append(found, Handover{parent, value})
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
	case tsgo.KindFunctionExpression, tsgo.KindArrowFunction, tsgo.KindCallExpression, tsgo.KindNewExpression, tsgo.KindObjectLiteralExpression:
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
	if IsAssignment(holder) {
		holder = holder.Left()
		if holder.Kind == tsgo.KindIdentifier {
			return holder.Text()
		}
	}
	return source.NameOf(holder)
}

// MentionsOf lists the expressions in the file that name a function.
func (u *Unit) MentionsOf(function *tsgo.Node) (found []*tsgo.Node) {
	holder := holderOf(function)
	found, known := u.mentioned[function]
	if known || nameOfHolder(holder) == "" {
		return found
	}
	defer func() { u.mentioned[function] = slices.Clip(found) }()
	for _, mention := range u.Index().uses.Named(nameOfHolder(holder)) {
		if parent := mention.Parent; parent.Kind == tsgo.KindPropertyAccessExpression && parent.Name() == mention {
			mention = parent
		} else if holder.Kind == tsgo.KindFunctionDeclaration && !holder.Parent.Holds(mention) {
			continue // out of its scope
		}
		for alias := range u.Ref(mention, "").Aliases(true) {
			if alias.Fields == "" && !isQualifier(mention) && (alias.Node == function || alias.Node == holder) {
				found = append(found, mention)
				break
			}
		}
	}
	return found
}

// exportedNames lists the names under which the file exports a function, wrapped or not.
func (u *Unit) exportedNames(function *tsgo.Node) (exported []string) {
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
		case IsAssignment(holder):
			if target := strings.TrimPrefix(source.DottedName(holder.Left()), "module."); target == "exports" {
				exported = append(exported, "default")
			} else if name, ok := strings.CutPrefix(target, "exports."); ok {
				exported = append(exported, name)
			}
		}
	}
	add(holderOf(function))
	for _, mention := range u.MentionsOf(function) {
		if parent := source.Parent(mention); !IsCall(parent) || CalleeOf(parent) != mention {
			add(parent)
		}
	}
	return exported
}

// IsPublic reports whether code outside the file can call a function: it is exported, returned, or a method.
func (u *Unit) IsPublic(function *tsgo.Node) bool {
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
	return escapes(function) || slices.ContainsFunc(u.MentionsOf(function), escapes)
}

// escapes reports whether a value is put where other code finds it. An option of a call is for that call alone.
func escapes(value *tsgo.Node) bool {
	parent, inObject := value.Parent, false
	for ; passesOn(parent); parent = parent.Parent {
		inObject = inObject || parent.Kind == tsgo.KindObjectLiteralExpression
	}
	switch {
	case IsAssignment(parent):
		left := parent.Left()
		isHandler := strings.HasPrefix(source.NameOf(left), "on")
		return !left.Holds(value) && (inObject || IsMember(left) && !isHandler || escapes(parent))
	case IsCall(parent):
		_, name := MethodOf(parent)
		return inObject && slices.Contains([]string{"assign", "extend", "create", "mixin", "freeze"}, name)
	case parent.Kind == tsgo.KindVariableDeclaration:
		return inObject
	}
	return parent.Kind == tsgo.KindReturnStatement || parent.Kind == tsgo.KindExportAssignment || parent.Kind == tsgo.KindPropertyDeclaration
}

// ItemsOf returns the list whose elements a callback's parameter takes in turn, or the zero Ref.
func (u *Unit) ItemsOf(parameter *tsgo.Node) Ref {
	call := source.Parent(parameter.Parent)
	if call.Kind != tsgo.KindCallExpression {
		return Ref{}
	}
	m, _ := u.Find(SetCallbacks, call)
	if source.Unwrap(m.Capture("FUNCTION").Node) != parameter.Parent || IndexOf(parameter) != len(m.captures("TOTAL")) {
		return Ref{}
	}
	return m.Capture("ITEMS")
}

// CallsOf lists the file's calls of a function, or of a parameter that holds one.
func (u *Unit) CallsOf(function *tsgo.Node) (calls []*tsgo.Node) {
	mentions := u.MentionsOf
	if function.Kind == tsgo.KindParameter {
		mentions = u.Uses
	}
	for _, mention := range mentions(function) {
		if call := CallOf(mention); call != nil {
			calls = append(calls, call)
		}
	}
	return calls
}

// CallOf returns the call that runs callee, or nil.
func CallOf(callee *tsgo.Node) *tsgo.Node {
	call := source.Parent(callee)
	if call.Kind == tsgo.KindPropertyAccessExpression {
		call = call.Parent // f.call(…)
	}
	if IsCall(call) && source.Unwrap(CalleeOf(call)) == callee {
		return call
	}
	return nil
}

// MayHold reports whether the file spells one of the names, if there are any.
func (u *Unit) MayHold(names Globs) bool {
	return names == nil || slices.ContainsFunc(names, func(name string) bool { return IsGlob(name) || u.File.Spells(name) })
}

// isQualifier holds for the f of `f.name`, which is no mention of f as a whole.
func isQualifier(node *tsgo.Node) bool {
	parent := node.Parent
	return parent.Kind == tsgo.KindPropertyAccessExpression && parent.Expression() == node &&
		!slices.Contains([]string{"call", "apply", "bind", "prototype"}, parent.Name().Text())
}
