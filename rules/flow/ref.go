package flow

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// ref is a value: an expression or a declaration, and fields below it. Since
// the fields need no syntax, `req.query` and `const {query} = req` are one ref.
// The zero ref is no value.
type ref struct {
	*unit
	node   *tsgo.Node
	fields fields
	// isModule marks a node that is the specifier of a module, and stands for that module.
	isModule bool
}

// maxAliases bounds the steps from a name to what it stands for.
const maxAliases = 16

func (u *unit) ref(node *tsgo.Node, f fields) ref { return ref{unit: u, node: node, fields: f} }

func (r ref) with(f fields) ref {
	r.fields = f
	return r
}

// rooted moves the members that are written out into fields.
func (r ref) rooted() ref {
	for r.node = bare(r.node); r.node != nil && isMember(r.node); r.node = bare(r.node.Expression()) {
		name := memberField(r.node)
		if name == anyField {
			break
		}
		r.fields = name.then(r.fields)
	}
	return r
}

// aliases yields r and each value that it is known to stand for, nearest first.
// With local, it reads no other file.
func (r ref) aliases(local bool) func(func(ref) bool) {
	return func(yield func(ref) bool) {
		for hops := 0; hops < maxAliases; hops++ {
			if r = r.rooted(); r.node == nil || !yield(r) || local && r.isModule {
				return
			}
			r.spend(1)
			r = r.step()
		}
	}
}

// resolved is the last of aliases.
func (r ref) resolved(local bool) (last ref) {
	for alias := range r.aliases(local) {
		last = alias
	}
	return last
}

// step follows a rooted ref to the one value that it stands for, if there is one.
func (r ref) step() ref {
	if r.isModule {
		return r.export()
	}
	switch node := r.node; node.Kind {
	case tsgo.KindIdentifier, tsgo.KindThisKeyword:
		return r.declared()
	case tsgo.KindVariableDeclaration, tsgo.KindPropertyDeclaration, tsgo.KindPropertyAssignment, tsgo.KindEnumMember:
		return r.ref(node.Initializer(), r.fields)
	case tsgo.KindBindingElement:
		return r.ref(node.Parent.Parent, bindingField(node).then(r.fields))
	case tsgo.KindImportClause, tsgo.KindImportSpecifier, tsgo.KindNamespaceImport, tsgo.KindImportEqualsDeclaration:
		return r.imported()
	case tsgo.KindObjectLiteralExpression, tsgo.KindJsxAttributes:
		return r.property(node.Properties())
	case tsgo.KindClassDeclaration, tsgo.KindClassExpression:
		return r.classMember()
	case tsgo.KindFunctionDeclaration, tsgo.KindFunctionExpression:
		return r.stored(nil)
	case tsgo.KindParameter:
		return r.instanceOfType(node.Type())
	case tsgo.KindNewExpression:
		if r.fields != "" {
			return r.ref(node.Expression(), prototype.then(r.fields))
		}
	case tsgo.KindCallExpression:
		return r.unwrapped()
	case tsgo.KindBinaryExpression:
		left, right := operands(node)
		switch operatorOf(node) {
		case tsgo.KindEqualsToken:
			return r.ref(right, r.fields)
		case tsgo.KindBarBarToken, tsgo.KindQuestionQuestionToken:
			return r.ref(left, r.fields)
		default:
		}
	default:
	}
	return ref{}
}

// declared steps from a name or `this` to its latest value, or else to its declaration.
func (r ref) declared() ref {
	if r.node.Kind == tsgo.KindIdentifier {
		// Most calls end here, which spares most files their index.
		switch declaration := r.file.Declaration(r.node); {
		case declaration == nil && isCall(r.node.Parent):
			return ref{}
		case declaration != nil && (isImport(declaration) || r.fields == "" && isFixed(declaration)):
			return r.ref(declaration, r.fields)
		}
	}
	root, at := r.index().place(r.node, false)
	if root == nil {
		return ref{}
	}
	place := r.ref(root, at.then(r.fields))
	if stored := place.stored(r.node); stored.node != nil || root.Kind == tsgo.KindIdentifier {
		return stored
	}
	return place
}

// stored returns what is assigned at a place: by the last write before use, or
// else by the first, unless that would overrule a variable's own first value.
func (r ref) stored(use *tsgo.Node) (value ref) {
	if r.node.Kind == tsgo.KindFunctionExpression {
		root, at := r.index().placeOfValue(r.node, false)
		r = r.ref(root, at.then(r.fields))
		if r.fields == at {
			return ref{}
		}
	}
	unset := r.node.Kind != tsgo.KindParameter && (r.node.Kind != tsgo.KindVariableDeclaration || r.node.Initializer() == nil)
	writes := r.index().writes[r.node]
	r.spend(len(writes) / 16)
	var longest fields
	for _, w := range writes {
		rest, ok := r.fields.under(w.fields)
		if !ok || w.kind != replaces || len(w.fields) < len(longest) || use != nil && w.fields == "" && holds(w.node, use) || isNullish(w.value) {
			continue
		}
		if use != nil && w.node.End() <= use.Pos() || len(w.fields) > len(longest) || value.node == nil && unset {
			value, longest = r.ref(w.value, w.from.then(rest)), w.fields
		}
	}
	return value
}

func isFixed(declaration *tsgo.Node) bool {
	for declaration.Kind == tsgo.KindBindingElement {
		declaration = declaration.Parent.Parent
	}
	return declaration.Kind == tsgo.KindFunctionDeclaration || declaration.Kind == tsgo.KindVariableDeclaration && declaration.Parent.Flags&tsgo.NodeFlagsConst != 0
}

func isImport(declaration *tsgo.Node) bool {
	return declaration.Kind == tsgo.KindImportClause || declaration.Kind == tsgo.KindImportSpecifier || declaration.Kind == tsgo.KindNamespaceImport
}

func isNullish(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindNullKeyword || isName(node, "undefined")
}

func (r ref) module(specifier *tsgo.Node, f fields) ref {
	if _, ok := source.StringValue(specifier); !ok {
		return ref{}
	}
	if rest, isDefault := f.under(".default"); isDefault {
		f = rest
	}
	return ref{unit: r.unit, node: source.Unwrap(specifier), fields: f, isModule: true}
}

func (r ref) moduleName() string { return strings.TrimPrefix(r.node.Text(), "node:") }

func (r ref) imported() ref {
	f, declaration := r.fields, r.node
	switch declaration.Kind {
	case tsgo.KindImportEqualsDeclaration:
		if reference := declaration.ModuleReference(); reference.Kind == tsgo.KindExternalModuleReference {
			return r.module(reference.Expression(), f)
		}
		return ref{}
	case tsgo.KindImportSpecifier:
		f = field(source.KeyOf(declaration)).then(f)
	default:
	}
	for declaration.Kind != tsgo.KindImportDeclaration {
		declaration = declaration.Parent
	}
	return r.module(declaration.ModuleSpecifier(), f)
}

// export steps from a module of the project into its file.
func (r ref) export() ref {
	found := r.project.Resolve(r.file.Path, r.node.Text())
	if found.Kind != source.FirstParty {
		return ref{}
	}
	file, err := r.project.File(found.Path)
	if err != nil {
		return ref{}
	}
	if head, rest := r.fields.first(); head != "" && head != prototype && !head.isWild() {
		if definition, ok := r.project.Export(file, head.name()); ok {
			return r.analysis.unit(definition.File).ref(definition.Node, rest)
		}
	}
	if definition, ok := r.project.Export(file, "default"); ok && definition.Node.Kind != tsgo.KindSourceFile {
		return r.analysis.unit(definition.File).ref(definition.Node, r.fields)
	}
	return ref{}
}

func (r ref) property(properties []*tsgo.Node) ref {
	head, rest := r.fields.first()
	name := head.name()
	for _, property := range slices.Backward(properties) {
		if name != "" && source.NameOf(property) == name && (!tsgo.IsFunction(property) || property.Body() != nil) {
			if property.Kind == tsgo.KindPropertyDeclaration && property.Initializer() == nil {
				return r.with(rest).instanceOfType(property.Type())
			}
			return r.ref(propertyValue(property), rest)
		}
	}
	return ref{}
}

func (r ref) classMember() ref {
	if r.fields == "" {
		return ref{}
	}
	member := r
	if rest, ok := r.fields.under(prototype); ok {
		member.fields = rest
	}
	if stored := r.stored(nil); stored.node != nil && stored.node.Kind != tsgo.KindIdentifier {
		return stored
	}
	if found := member.property(r.node.Members()); found.node != nil {
		return found
	}
	if constructor := constructorOf(r.node); constructor != nil {
		if found := member.property(constructor.Parameters()); found.node != nil {
			return found
		}
	}
	return r.ref(r.node.Extends(), r.fields)
}

func constructorOf(class *tsgo.Node) *tsgo.Node {
	for _, member := range class.Members() {
		if member.Kind == tsgo.KindConstructor && member.Body() != nil {
			return member
		}
	}
	return nil
}

// instanceOfType takes a value that is declared to be of a class for an instance of it, which is how injected services are found.
func (r ref) instanceOfType(annotation *tsgo.Node) ref {
	if name := typeName(annotation); name != nil && r.fields != "" {
		return r.ref(name, prototype.then(r.fields))
	}
	return ref{}
}

// typeName returns the last identifier of a reference to a type, or nil.
func typeName(annotation *tsgo.Node) *tsgo.Node {
	if annotation == nil || annotation.Kind != tsgo.KindTypeReference {
		return nil
	}
	return annotation.TypeName()
}

// unwrapped steps from `require(…)` to its module, from a function that is called at once to its result, and from a wrapper such as promisify to what it wraps.
func (r ref) unwrapped() ref {
	if specifier := source.LoadedModule(r.node); specifier != nil {
		return r.module(specifier, r.fields)
	}
	if function := source.Unwrap(calleeOf(r.node)); tsgo.IsFunction(function) {
		if exits := returnsOf(function); len(exits) == 1 {
			return r.ref(returned(exits[0]), r.fields)
		}
	}
	_, name := methodOf(r.node)
	for _, wrapper := range r.sets.table(setWrappers).lookup(name) {
		if m, ok := r.matchAt(wrapper.entry, r.with("")); ok && len(m.values()) > 0 {
			wrapped := m.values()[0]
			return wrapped.with(wrapped.fields.then(r.fields))
		}
	}
	return ref{}
}

// function returns the function that r stands for; for a class, its constructor.
func (r ref) function() ref {
	found := r.resolved(false)
	switch {
	case found.node == nil || found.fields != "":
	case tsgo.IsClass(found.node):
		return found.ref(constructorOf(found.node), "")
	case tsgo.IsFunction(found.node) && found.node.Body() != nil:
		return found
	}
	return ref{}
}

// callee returns the function of the project that a call runs, or the zero ref.
func (u *unit) callee(call *tsgo.Node) ref {
	return remember(u.analysis, &u.callees, call, func() ref {
		callee := calleeOf(call)
		if callee.Kind == tsgo.KindSuperKeyword {
			if class, _ := u.index().placeOfThis(call, false); class != nil && tsgo.IsClass(class) {
				callee = class.Extends()
			}
		}
		return u.ref(callee, "").function()
	})
}

// text is the value as a reader would write it.
func (r ref) text() string {
	node := r.node
	if node.Kind == tsgo.KindParameter || node.Kind == tsgo.KindVariableDeclaration {
		if node = node.Name(); node.Kind != tsgo.KindIdentifier && idOf(r.fields) != "" {
			return fields(idOf(r.fields)).name()
		}
	}
	return shorten(r.file.TextOf(node) + strings.ReplaceAll(idOf(r.fields), "\x00", "."))
}
