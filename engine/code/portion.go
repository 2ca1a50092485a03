package code

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// The names that stand for no single export.
const (
	// wholeModule is what a namespace import, a `require` or an `export *` takes.
	wholeModule = "*"
	// commonExports is the object that a CommonJS module exports, as a variable and as an export.
	commonExports = "exports"
)

// portion is the unit in which a change is followed: a top-level statement, one method of a class
// or of an object there, one member of a type, or one name of an import.
type portion struct {
	// declares are the top-level names whose meaning rests on it, and exports the names by which other files take it.
	declares, exports []string
	// member is its key, if it is only a member of what it declares.
	member string
	// specifier is set for an import or a re-export, and imported is the name that it takes.
	specifier, imported string
	isType, isStatement bool

	// calls and handed are the names that it calls, and those that it hands to a call as a router or a handler is.
	calls  []string
	handed []handover
	// loads are the specifiers of its `require` and `import()` calls.
	loads []string

	// node is kept for a changed file alone. inner are the nodes in it that are portions of their own.
	node  *tsgo.Node
	inner map[*tsgo.Node]bool
}

func (p *portion) isStar() bool {
	return p.imported == wholeModule && len(p.declares)+len(p.exports) == 0
}

// handover is a name or a loaded module that a portion gives to other code.
type handover struct {
	name, specifier string
	// mounts is set where it is an argument of a call that is made for its effect, or when the module loads.
	mounts bool
}

// portionUse is a mention of a word in a portion.
type portionUse struct {
	*portion
	// leaks is false where the portion cannot give the value itself to another, as in `service.find(id)`.
	leaks bool
}

// portions is a file, cut up.
type portions struct {
	all []*portion
	// uses are by variable, and by "." and a key for a member that is read.
	uses map[string][]portionUse
}

func (ps *portions) withoutSyntax() *portions {
	for _, p := range ps.all {
		p.node, p.inner = nil, nil
	}
	return ps
}

func cutIntoPortions(file *source.File) *portions {
	ps := &portions{uses: map[string][]portionUse{}}
	if root := file.Root(); root != nil {
		for _, statement := range root.Statements() {
			ps.addStatement(statement)
		}
	}
	return ps
}

func (ps *portions) addStatement(statement *tsgo.Node) {
	exported := func(names ...string) []string {
		switch flags := statement.ModifierFlags(); {
		case flags&tsgo.ModifierFlagsDefault != 0:
			return []string{"default"}
		case flags&tsgo.ModifierFlagsExport != 0:
			return names
		}
		return nil
	}
	switch statement.Kind {
	case tsgo.KindImportDeclaration, tsgo.KindExportDeclaration:
		ps.addImports(statement)
	case tsgo.KindVariableStatement:
		for _, declaration := range statement.Declarations() {
			if names := boundNames(declaration); !ps.addRequired(declaration) {
				ps.addValue(declaration, declaration.Initializer(), portion{declares: names, exports: exported(names...)})
			}
		}
	case tsgo.KindExportAssignment:
		name := "default"
		if statement.IsExportEquals() {
			name = commonExports
		}
		ps.addValue(statement, statement.Expression(), portion{declares: []string{name}, exports: []string{name}})
	case tsgo.KindExpressionStatement:
		ps.addEffect(statement)
	case tsgo.KindTypeAliasDeclaration, tsgo.KindInterfaceDeclaration:
		name, members := source.NameOf(statement), statement
		if statement.Kind == tsgo.KindTypeAliasDeclaration {
			members = statement.Type()
		}
		ps.addValue(statement, members, portion{declares: []string{name}, exports: exported(name), isType: true})
	case tsgo.KindFunctionDeclaration, tsgo.KindClassDeclaration, tsgo.KindEnumDeclaration, tsgo.KindModuleDeclaration, tsgo.KindImportEqualsDeclaration:
		name := cmp.Or(source.NameOf(statement), "default")
		ps.addValue(statement, statement, portion{declares: []string{name}, exports: exported(name)})
	default:
		ps.add(statement, portion{isStatement: true})
	}
}

func boundNames(declaration *tsgo.Node) (names []string) {
	switch name := declaration.Name(); {
	case name == nil:
	case name.Kind == tsgo.KindIdentifier:
		return []string{name.Text()}
	default:
		for _, element := range name.Elements() {
			names = append(names, boundNames(element)...)
		}
	}
	return names
}

func (ps *portions) addImports(statement *tsgo.Node) {
	specifier, _ := source.StringValue(statement.ModuleSpecifier())
	isExport := statement.Kind == tsgo.KindExportDeclaration
	if isExport && statement.ExportClause() == nil {
		ps.all = append(ps.all, &portion{specifier: specifier, imported: wholeModule})
	}
	source.Walk(statement, func(node *tsgo.Node) bool {
		p := &portion{specifier: specifier}
		module, export := source.ImportOf(node)
		if p.imported = cmp.Or(export, wholeModule); module == nil && node.Kind != tsgo.KindExportSpecifier {
			return true
		}
		switch name := source.NameOf(node); {
		case name == "":
			return true
		case !isExport:
			p.declares = []string{name}
		default:
			p.exports = []string{name}
		}
		if ps.all = append(ps.all, p); specifier == "" {
			ps.uses[p.imported] = append(ps.uses[p.imported], portionUse{p, true})
		}
		return true
	})
}

// addRequired reads `const a = require("…")` and `const {a} = require("…")` as imports.
func (ps *portions) addRequired(declaration *tsgo.Node) bool {
	value := source.Unwrap(declaration.Initializer())
	if value == nil || value.Kind != tsgo.KindCallExpression || declaration.Parent.Parent.ModifierFlags()&tsgo.ModifierFlagsExport != 0 {
		return false
	}
	specifier, ok := source.StringValue(source.LoadedModule(value))
	switch {
	case !ok:
	case declaration.Name().Kind == tsgo.KindObjectBindingPattern:
		for _, element := range declaration.Name().Elements() {
			ps.all = append(ps.all, &portion{specifier: specifier, imported: source.KeyOf(element), declares: boundNames(element)})
		}
	default:
		ps.all = append(ps.all, &portion{specifier: specifier, imported: wholeModule, declares: boundNames(declaration)})
	}
	return ok
}

// addEffect adds an assignment or a call, which bears on the name that it starts with.
func (ps *portions) addEffect(statement *tsgo.Node) {
	p, subject, value := portion{isStatement: true}, source.Unwrap(statement.Expression()), (*tsgo.Node)(nil)
	if IsAssignment(subject) {
		subject, value = subject.Left(), source.Unwrap(subject.Right())
	}
	names := strings.Split(strings.TrimPrefix(source.DottedName(subject), "module."), ".")
	last := names[len(names)-1]
	switch {
	case value == nil && (len(names) == 1 || isHTTPMethod(last)): // one more route changes no other
	case value != nil && len(names) > 1 && (tsgo.IsFunction(value) || names[0] == commonExports):
		p.declares, p.member, value = names[:1], last, nil
		if names[0] == commonExports {
			p.member = names[1]
		}
	default:
		p.declares = names[:1]
	}
	if names[0] == commonExports {
		p.exports = names[:1]
	}
	ps.addValue(statement, value, p)
}

func isHTTPMethod(name string) bool {
	return slices.Contains([]string{"get", "head", "post", "put", "patch", "delete", "options"}, name)
}

// addValue adds a node that holds a value, with a portion for each member of the value that is used by its key.
func (ps *portions) addValue(node, value *tsgo.Node, p portion) {
	var members []*tsgo.Node
	switch value = source.Unwrap(value); {
	case value == nil:
	case value.Kind == tsgo.KindObjectLiteralExpression:
		members = value.Properties()
	case tsgo.IsClass(value) || value.Kind == tsgo.KindInterfaceDeclaration || value.Kind == tsgo.KindTypeLiteral:
		members = value.Members()
	}
	inner := map[*tsgo.Node]bool{}
	for _, member := range members {
		p := p
		isMethod := tsgo.IsFunction(member) ||
			(member.Kind == tsgo.KindPropertyAssignment || member.Kind == tsgo.KindPropertyDeclaration) && member.Initializer() != nil && tsgo.IsFunction(member.Initializer())
		if p.member = source.NameOf(member); p.member != "" && (isMethod || p.isType || slices.Contains(p.exports, commonExports)) {
			inner[member] = true
			ps.add(member, p)
		}
	}
	p.inner = inner
	ps.add(node, p)
}

func (ps *portions) add(node *tsgo.Node, template portion) {
	p := &template
	p.node = node
	ps.all = append(ps.all, p)
	use := func(word string, leaks bool) {
		if uses := ps.uses[word]; len(uses) > 0 && uses[len(uses)-1].portion == p {
			uses[len(uses)-1].leaks = uses[len(uses)-1].leaks || leaks
		} else {
			ps.uses[word] = append(uses, portionUse{p, leaks})
		}
	}
	source.Walk(node, func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindTypeQuery: // no analysis works out the type of a value
			return false
		case tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression:
			_, key, _ := source.Member(node)
			use("."+key, true)
		case tsgo.KindBindingElement:
			use("."+source.KeyOf(node), true)
		case tsgo.KindCallExpression, tsgo.KindExternalModuleReference:
			p.addLoad(node)
		case tsgo.KindIdentifier:
			if !tsgo.IsPropertyName(node) && (node.Parent.Name() != node || node.Parent.Kind == tsgo.KindShorthandPropertyAssignment) {
				use(node.Text(), mayLeak(node))
				p.addHandover(node, handover{name: node.Text()})
			}
		}
		return !p.inner[node]
	})
}

func (p *portion) addLoad(node *tsgo.Node) {
	module := node.Expression()
	if node.Kind == tsgo.KindCallExpression {
		module = source.LoadedModule(node)
	}
	if specifier, ok := source.StringValue(module); ok {
		p.loads = append(p.loads, specifier)
		p.addHandover(node, handover{specifier: specifier})
	}
}

// addHandover records a value that is called, or that ends up in the arguments of a call or in an export.
func (p *portion) addHandover(value *tsgo.Node, h handover) {
	direct, called := true, false
	for at, parent := value, value.Parent; parent != nil; at, parent = parent, parent.Parent {
		switch parent.Kind {
		case tsgo.KindCallExpression, tsgo.KindNewExpression:
			isStatement := source.Parent(parent).Kind == tsgo.KindExpressionStatement
			if parent.Expression() == at && !called && len(parent.Arguments()) > 0 {
				called, p.calls = true, append(p.calls, h.name)
			}
			// In `addRoutes(app)` it is the callee that gets the router.
			isSetup := isStatement && len(parent.Arguments()) > 0 && parent.Arguments()[0].Kind == tsgo.KindIdentifier && source.Unwrap(parent.Expression()) == value
			if parent.Expression() != at || isSetup {
				h.mounts = direct && (isStatement || source.EnclosingFunction(parent) == nil)
				p.handed = append(p.handed, h)
				return
			}
		case tsgo.KindJsxOpeningElement, tsgo.KindJsxSelfClosingElement:
			p.calls = append(p.calls, h.name)
			return
		case tsgo.KindPropertyAssignment, tsgo.KindShorthandPropertyAssignment:
			direct = false
		case tsgo.KindPropertyAccessExpression, tsgo.KindObjectLiteralExpression, tsgo.KindArrayLiteralExpression, tsgo.KindSpreadElement, tsgo.KindSpreadAssignment,
			tsgo.KindAwaitExpression, tsgo.KindParenthesizedExpression, tsgo.KindAsExpression, tsgo.KindSatisfiesExpression, tsgo.KindNonNullExpression:
		case tsgo.KindVariableDeclaration, tsgo.KindExportAssignment, tsgo.KindBinaryExpression:
			if !called && source.EnclosingFunction(parent) == nil {
				p.handed = append(p.handed, h)
			}
			return
		default:
			return
		}
	}
}

// mayLeak reports whether a mention can make the value reachable through what its portion declares.
func mayLeak(mention *tsgo.Node) bool {
	function, parent := source.EnclosingFunction(mention), source.Parent(mention)
	inMethod := function != nil && function.Kind != tsgo.KindConstructor
	switch parent.Kind {
	case tsgo.KindPropertyAccessExpression:
		return !inMethod
	case tsgo.KindTypeReference:
		holder := parent.Parent
		return holder.ModifierFlags()&tsgo.ModifierFlagsPrivate == 0 && (!inMethod || holder == function)
	default:
		return true
	}
}

// label is what a portion is called and takes. Two portions are the same if their labels and their code are.
func (p *portion) label() string {
	return strings.Join(slices.Concat(p.declares, []string{"|", p.member, p.specifier, p.imported, "|"}, p.exports), " ")
}

// meaning returns a portion's code without comments, layout, quotes and the fixed text of JSX, none of which bears on another file.
func (p *portion) meaning(file *source.File) string {
	var out strings.Builder
	out.WriteString(p.label())
	tokens := func(from, to int) {
		for at := tsgo.SkipTrivia(file.Text, from); at < to; at = tsgo.SkipTrivia(file.Text, at+1) {
			if c := file.Text[at]; !strings.ContainsRune(",;()", rune(c)) {
				out.WriteByte(c)
			}
		}
	}
	var write func(*tsgo.Node)
	write = func(node *tsgo.Node) {
		switch node.Kind {
		case tsgo.KindParenthesizedExpression:
			write(node.Expression())
			return
		case tsgo.KindJsxText:
			return
		case tsgo.KindIdentifier, tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindRegularExpressionLiteral,
			tsgo.KindTemplateHead, tsgo.KindTemplateMiddle, tsgo.KindTemplateTail:
			if node.Kind == tsgo.KindIdentifier || node.Parent.Kind != tsgo.KindJsxAttribute {
				out.WriteString(string(rune(node.Kind)) + strconv.Quote(node.Text()))
			}
			return
		}
		out.WriteString("(" + string(rune(node.Kind)))
		at := node.Pos()
		node.ForEachChild(func(child *tsgo.Node) bool {
			if tokens(at, child.Pos()); !p.inner[child] {
				write(child)
			}
			at = child.End()
			return false
		})
		tokens(at, node.End())
		out.WriteByte(')')
	}
	if p.node != nil {
		if p.node.Kind == tsgo.KindVariableDeclaration { // const or let
			tokens(p.node.Parent.Pos(), p.node.Parent.Declarations()[0].Pos())
		}
		write(p.node)
	}
	return out.String()
}
