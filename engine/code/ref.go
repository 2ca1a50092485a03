package code

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/source"
)

// Ref is a value: an expression or a declaration, and fields below it. Since
// the fields need no syntax, `req.query` and `const {query} = req` are one Ref.
// The zero Ref is no value.
type Ref struct {
	*Unit
	Node   *tsgo.Node
	Fields Fields
	// IsModule marks a node that is the specifier of a module, and stands for that module.
	IsModule bool
}

// maxAliases bounds the steps from a name to what it stands for.
const maxAliases = 24

func (u *Unit) Ref(node *tsgo.Node, f Fields) Ref { return Ref{Unit: u, Node: node, Fields: f} }

func (r Ref) With(f Fields) Ref {
	r.Fields = f
	return r
}

// Rooted moves the members that are written out into fields.
func (r Ref) Rooted() Ref {
	for r.Node = Bare(r.Node); r.Node != nil && IsMember(r.Node); r.Node = Bare(r.Node.Expression()) {
		name := memberField(r.File, r.Node)
		if name == AnyField {
			break
		}
		r.Fields = name.Then(r.Fields)
	}
	return r
}

// Aliases yields r and each value that it is known to stand for, nearest first.
// With local, it reads no other file.
func (r Ref) Aliases(local bool) func(func(Ref) bool) {
	return func(yield func(Ref) bool) {
		for hops := 0; hops < maxAliases; hops++ {
			if r = r.Rooted(); r.Node == nil || !yield(r) || local && r.IsModule {
				return
			}
			r.Spend(1)
			r = r.Step()
		}
	}
}

// Resolved is the last of Aliases.
func (r Ref) Resolved(local bool) (last Ref) {
	for alias := range r.Aliases(local) {
		last = alias
	}
	return last
}

// Step follows a rooted Ref to the one value that it stands for, if there is one.
func (r Ref) Step() Ref {
	if r.IsModule {
		return r.export()
	}
	if specifier, export := source.ImportOf(r.Node); specifier != nil {
		return r.module(specifier, export)
	}
	switch node := r.Node; node.Kind {
	case tsgo.KindIdentifier, tsgo.KindThisKeyword:
		return r.declared()
	case tsgo.KindVariableDeclaration, tsgo.KindPropertyDeclaration, tsgo.KindPropertyAssignment, tsgo.KindEnumMember:
		return r.Ref(node.Initializer(), r.Fields)
	case tsgo.KindBindingElement:
		return r.Ref(node.Parent.Parent, BindingField(node).Then(r.Fields))
	case tsgo.KindShorthandPropertyAssignment:
		return r.Ref(node.Name(), r.Fields)
	case tsgo.KindExportSpecifier:
		return r.Ref(r.File.Lookup(node, source.KeyOf(node)), r.Fields)
	case tsgo.KindObjectLiteralExpression, tsgo.KindJsxAttributes:
		return r.Property(node.Properties())
	case tsgo.KindClassDeclaration, tsgo.KindClassExpression:
		return r.classMember()
	case tsgo.KindFunctionDeclaration, tsgo.KindFunctionExpression:
		return r.stored(nil)
	case tsgo.KindParameter:
		return r.instanceOfType(node.Type())
	case tsgo.KindNewExpression:
		if r.Fields != "" {
			return r.Ref(node.Expression(), Prototype.Then(r.Fields))
		}
	case tsgo.KindCallExpression:
		return r.unwrapped()
	case tsgo.KindBinaryExpression:
		left, right := node.Left(), node.Right()
		switch node.Operator() {
		case tsgo.KindEqualsToken:
			return r.Ref(right, r.Fields)
		case tsgo.KindBarBarToken, tsgo.KindQuestionQuestionToken:
			return r.Ref(left, r.Fields)
		}
	}
	return Ref{}
}

// declared steps from a name or `this` to its latest value, or else to its declaration.
func (r Ref) declared() Ref {
	if supplied := r.Supplied(); len(supplied) == 1 {
		return supplied[0]
	}
	if r.Node.Kind == tsgo.KindIdentifier {
		// Most calls end here, which spares most files their index.
		switch declaration := r.File.Declaration(r.Node); {
		case declaration == nil && IsCall(r.Node.Parent):
			return Ref{}
		case declaration != nil && (isImport(declaration) || r.Fields == "" && isFixed(declaration)):
			return r.Ref(declaration, r.Fields)
		}
	}
	root, at := r.Index().Place(r.Node, false)
	if root == nil {
		return Ref{}
	}
	place := r.Ref(root, at.Then(r.Fields))
	if stored := place.stored(r.Node); stored.Node != nil || root.Kind == tsgo.KindIdentifier {
		return stored
	}
	return place
}

// stored returns what is assigned at a place: by the last write before use, or
// else by the first, unless that would overrule a variable's own first value.
func (r Ref) stored(use *tsgo.Node) (value Ref) {
	if r.Node.Kind == tsgo.KindFunctionExpression {
		root, at := r.Index().PlaceOfValue(r.Node, false)
		r = r.Ref(root, at.Then(r.Fields))
		if r.Fields == at {
			return Ref{}
		}
	}
	unset := r.Node.Kind != tsgo.KindParameter && (r.Node.Kind != tsgo.KindVariableDeclaration || r.Node.Initializer() == nil)
	writes := r.Index().Writes[r.Node]
	r.Spend(len(writes) / 16)
	var longest Fields
	for _, w := range writes {
		rest, ok := r.Fields.Under(w.Fields)
		if !ok || w.Kind != Replaces || len(w.Fields) < len(longest) || use != nil && w.Fields == "" && w.Node.Holds(use) || IsNullish(w.Value) {
			continue
		}
		if use != nil && w.Node.End() <= use.Pos() || len(w.Fields) > len(longest) || value.Node == nil && unset {
			value, longest = r.Ref(w.Value, w.From.Then(rest)), w.Fields
		}
	}
	return value
}

func isFixed(declaration *tsgo.Node) bool {
	for declaration.Kind == tsgo.KindBindingElement {
		declaration = declaration.Parent.Parent
	}
	return isImport(declaration) || declaration.Kind == tsgo.KindFunctionDeclaration || declaration.Kind == tsgo.KindVariableDeclaration && declaration.Parent.Flags&tsgo.NodeFlagsConst != 0
}

func isImport(declaration *tsgo.Node) bool {
	return declaration.Kind == tsgo.KindImportClause || declaration.Kind == tsgo.KindImportSpecifier || declaration.Kind == tsgo.KindNamespaceImport
}

func IsNullish(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindNullKeyword || IsName(node, "undefined")
}

func (r Ref) Property(properties []*tsgo.Node) Ref {
	head, rest := r.Fields.First()
	name := head.name()
	for _, property := range slices.Backward(properties) {
		if name != "" && source.NameOf(property) == name && (!tsgo.IsFunction(property) || property.Body() != nil) {
			if property.Kind == tsgo.KindPropertyDeclaration && property.Initializer() == nil {
				return r.With(rest).instanceOfType(property.Type())
			}
			return r.Ref(PropertyValue(property), rest)
		}
	}
	return Ref{}
}

func (r Ref) classMember() Ref {
	if r.Fields == "" {
		return Ref{}
	}
	member := r
	if rest, ok := r.Fields.Under(Prototype); ok {
		member.Fields = rest
	}
	if stored := r.stored(nil); stored.Node != nil && stored.Node.Kind != tsgo.KindIdentifier {
		return stored
	}
	if found := member.Property(r.Node.Members()); found.Node != nil {
		return found
	}
	if constructor := ConstructorOf(r.Node); constructor != nil {
		if found := member.Property(constructor.Parameters()); found.Node != nil {
			return found
		}
	}
	return r.Ref(r.Node.Extends(), r.Fields)
}

func ConstructorOf(class *tsgo.Node) *tsgo.Node {
	for _, member := range class.Members() {
		if member.Kind == tsgo.KindConstructor && member.Body() != nil {
			return member
		}
	}
	return nil
}

// instanceOfType takes a value that is declared to be of a class for an instance of it, which is how injected services are found.
func (r Ref) instanceOfType(annotation *tsgo.Node) Ref {
	if name := TypeName(annotation); name != nil && r.Fields != "" {
		return r.Ref(name, Prototype.Then(r.Fields))
	}
	return Ref{}
}

// TypeName returns the last identifier of a reference to a type, or nil.
func TypeName(annotation *tsgo.Node) *tsgo.Node {
	if annotation == nil || annotation.Kind != tsgo.KindTypeReference {
		return nil
	}
	return annotation.TypeName()
}

// unwrapped steps from a function that is called at once to its result, and from a wrapper such as promisify to what it wraps.
func (r Ref) unwrapped() Ref {
	if function := source.Unwrap(CalleeOf(r.Node)); tsgo.IsFunction(function) {
		if exits := ReturnsOf(function); len(exits) == 1 {
			return r.Ref(Returned(exits[0]), r.Fields)
		}
	}
	_, name := MethodOf(r.Node)
	for _, wrapper := range r.Knowledge.Table(setWrappers).Lookup(name) {
		if m, ok := r.With("").Fits(wrapper.Entry); ok && len(m.Values()) > 0 {
			wrapped := m.Values()[0]
			return wrapped.With(wrapped.Fields.Then(r.Fields))
		}
	}
	for _, injector := range r.Knowledge.Table(setInjectors).Lookup(name) {
		if m, ok := r.With("").Fits(injector.Entry); ok && r.Fields != "" && IsVariable(m.Capture("X").Node) {
			return m.Capture("X").With(Prototype.Then(r.Fields))
		}
	}
	return Ref{}
}

// Function returns the function that r stands for; for a class, its constructor.
func (r Ref) Function() Ref {
	found := r.Resolved(false)
	for hops := 0; hops < maxAliases/6 && found.Node != nil; hops++ {
		if found.Node.Kind == tsgo.KindConditionalExpression {
			found = found.Ref(found.Node.Then(), found.Fields).Resolved(false)
		} else if found.Fields != "" && found.Node.Kind == tsgo.KindCallExpression { // a method of what a factory makes
			found = found.Made().With(found.Fields).Resolved(false)
		} else {
			break
		}
	}
	switch {
	case found.Node == nil || found.Fields != "":
	case tsgo.IsClass(found.Node):
		return found.Ref(ConstructorOf(found.Node), "")
	case tsgo.IsFunction(found.Node) && found.Node.Body() != nil:
		return found
	}
	return Ref{}
}

// Callee returns the function of the project that a call runs, or the zero Ref.
func (u *Unit) Callee(call *tsgo.Node) Ref {
	return Remember(u.Model, &u.callees, call, func() Ref {
		callee := CalleeOf(call)
		if callee.Kind == tsgo.KindSuperKeyword {
			if class, _ := u.Index().placeOfThis(call, false); class != nil && tsgo.IsClass(class) {
				callee = class.Extends()
			}
		}
		function := u.Ref(callee, "").Function()
		if function.Node == nil && Bare(callee).Kind == tsgo.KindCallExpression { // `make(a)(b)`
			return u.Ref(Bare(callee), "").Made().Function()
		}
		return function
	})
}

// Callees is Callee, or for a call such as `table[name](…)` each function of the table.
func (u *Unit) Callees(call *tsgo.Node) (functions []Ref) {
	const maxEntries = 100
	if callee := u.Callee(call); callee.Node != nil {
		return []Ref{callee}
	}
	entry := u.Ref(CalleeOf(call), "").Resolved(true)
	if entry.Node == nil || entry.Node.Kind != tsgo.KindElementAccessExpression {
		return nil
	}
	table := entry.Ref(entry.Node.Expression(), "").Resolved(false)
	if table.Node == nil || table.Fields != "" || table.Node.Kind != tsgo.KindObjectLiteralExpression || len(table.Node.Properties()) > maxEntries {
		return nil
	}
	for _, property := range table.Node.Properties() {
		if function := table.Ref(PropertyValue(property), entry.Fields).Function(); function.Node != nil {
			functions = append(functions, function)
		}
	}
	return functions
}

// Text is the value as a reader would write it.
func (r Ref) Text() string {
	node := r.Node
	if node.Kind == tsgo.KindParameter || node.Kind == tsgo.KindVariableDeclaration {
		if node = node.Name(); node.Kind != tsgo.KindIdentifier && IDOf(r.Fields) != "" {
			return Fields(IDOf(r.Fields)).name()
		}
	}
	return Shorten(r.File.TextOf(node) + strings.ReplaceAll(IDOf(r.Fields), "\x00", "."))
}

// ResolvedUpTo steps to the first alias of a kind, or else the last in this file.
func (r Ref) ResolvedUpTo(kind tsgo.Kind) (last Ref) {
	for alias := range r.Aliases(true) {
		if last = alias; alias.Node.Kind == kind {
			break
		}
	}
	return last
}

// MayBeOurs reports, without reading another file, whether a call may run a function of the project.
func (u *Unit) MayBeOurs(call *tsgo.Node) bool {
	switch target := u.Ref(CalleeOf(call), "").Resolved(true); {
	case target.Node == nil:
		return false
	case target.IsModule:
		return target.resolution().Kind == source.FirstParty
	case target.Node.Kind == tsgo.KindCallExpression && target.Node.End() < call.End():
		maker, _, isMethod := source.Member(target.Node.Expression())
		return (!isMethod || maker.Kind == tsgo.KindIdentifier || maker.Kind == tsgo.KindThisKeyword) && target.MayBeOurs(target.Node)
	default:
		return tsgo.IsFunction(target.Node) || tsgo.IsClass(target.Node) ||
			slices.Contains([]tsgo.Kind{tsgo.KindConditionalExpression, tsgo.KindElementAccessExpression}, target.Node.Kind)
	}
}

// Line returns the line on which r's node starts.
func (r Ref) Line() int { return r.File.Line(r.File.Start(r.Node)) }

// StepAt returns a node's place for a finding's trace.
func (u *Unit) StepAt(node *tsgo.Node, note string) contract.Step {
	line, column := u.File.Position(u.File.Start(node))
	return contract.Step{File: u.File.Path, Line: line, Column: column, Note: note}
}
