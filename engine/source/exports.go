package source

import (
	"maps"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// exportTable is what a file exports, by ES or CommonJS syntax.
type exportTable struct {
	file *File
	// names holds a declaration, an export specifier or an expression for each name.
	names map[string]*tsgo.Node
	// whole is the value of `module.exports =` or `export =`.
	whole *tsgo.Node
	// stars are the specifiers of the modules that are passed on entire.
	stars []string
}

func (f *File) exports() *exportTable {
	return Derived(f, func(f *File) *exportTable {
		table := &exportTable{file: f, names: map[string]*tsgo.Node{}}
		if root := f.Root(); root != nil {
			for _, statement := range root.Statements() {
				table.addStatement(statement)
			}
		}
		return table
	})
}

// Exported returns the declaration, export specifier or expression that the file itself exports under a name, or nil.
func (f *File) Exported(name string) *tsgo.Node {
	if table := f.exports(); name != "default" || table.whole == nil {
		return table.names[name]
	}
	return f.exports().whole
}

// ExportedNames lists, sorted, the names that Exported knows.
func (f *File) ExportedNames() []string { return slices.Sorted(maps.Keys(f.exports().names)) }

func (t *exportTable) addStatement(statement *tsgo.Node) {
	flags := statement.ModifierFlags()
	exported := flags&tsgo.ModifierFlagsExport != 0
	switch {
	case statement.Kind == tsgo.KindExportDeclaration:
		t.addExportDeclaration(statement)
	case statement.Kind == tsgo.KindExportAssignment && statement.IsExportEquals():
		t.setWhole(statement.Expression())
	case statement.Kind == tsgo.KindExportAssignment:
		t.names["default"] = statement.Expression()
	case statement.Kind == tsgo.KindExpressionStatement:
		t.addCommonJS(statement.Expression())
	case statement.Kind == tsgo.KindVariableStatement:
		for _, declaration := range statement.Declarations() {
			if exported {
				t.addVariable(declaration)
			} else if value := declaration.Initializer(); value != nil && value.Kind == tsgo.KindBinaryExpression {
				t.addCommonJS(value) // var api = module.exports = {}
			}
		}
	case exported:
		name := NameOf(statement)
		if flags&tsgo.ModifierFlagsDefault != 0 {
			name = "default"
		}
		if earlier := t.names[name]; earlier == nil || statement.Kind == tsgo.KindFunctionDeclaration || IsTypeDeclaration(earlier) {
			t.names[name] = statement
		}
	}
}

// IsTypeDeclaration holds for an interface and for the alias of a type.
func IsTypeDeclaration(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindInterfaceDeclaration || node.Kind == tsgo.KindTypeAliasDeclaration
}

func (t *exportTable) addVariable(declaration *tsgo.Node) {
	switch name := declaration.Name(); {
	case name == nil:
	case name.Kind == tsgo.KindIdentifier:
		t.names[name.Text()] = declaration
	default:
		for _, element := range name.Elements() {
			t.addVariable(element)
		}
	}
}

func (t *exportTable) addExportDeclaration(statement *tsgo.Node) {
	switch clause := statement.ExportClause(); {
	case clause == nil:
		t.addStar(statement.ModuleSpecifier())
	case clause.Kind == tsgo.KindNamespaceExport:
		t.names[NameOf(clause)] = clause
	default:
		for _, specifier := range clause.Elements() {
			t.names[NameOf(specifier)] = specifier
		}
	}
}

func (t *exportTable) addStar(specifier *tsgo.Node) {
	if module, ok := StringValue(specifier); ok {
		t.stars = append(t.stars, module)
	}
}

// addCommonJS records assignments to the exports, and returns the value that a chain of them assigns.
func (t *exportTable) addCommonJS(expression *tsgo.Node) *tsgo.Node {
	expression = Unwrap(expression)
	if expression.Kind == tsgo.KindCallExpression {
		t.addCopies(expression)
	}
	if expression.Kind != tsgo.KindBinaryExpression || expression.Operator() != tsgo.KindEqualsToken {
		return expression
	}
	value := t.addCommonJS(expression.Right())
	target := strings.TrimPrefix(DottedName(expression.Left()), "module.")
	switch name, isExport := strings.CutPrefix(target, "exports."); {
	case target == "exports":
		t.setWhole(value)
	case isExport:
		t.names[name] = value
	}
	return value
}

// setWhole also takes `{...require("./a")}` for a module that is passed on entire.
func (t *exportTable) setWhole(value *tsgo.Node) {
	if t.whole = value; value.Kind != tsgo.KindObjectLiteralExpression {
		return
	}
	for _, property := range value.Properties() {
		if property.Kind != tsgo.KindSpreadAssignment {
			continue
		}
		if spread := t.file.Value(property.Expression()); spread.Kind == tsgo.KindCallExpression {
			t.addStar(LoadedModule(spread))
		}
	}
}

// addCopies reads `Object.assign(exports, …)` and the compiler's `__exportStar(require("…"), exports)`.
func (t *exportTable) addCopies(call *tsgo.Node) {
	isExports := func(node *tsgo.Node) bool { return strings.TrimPrefix(DottedName(node), "module.") == "exports" }
	callee := DottedName(call.Expression())
	if callee != "Object.assign" && !strings.HasSuffix(callee, "__exportStar") || !slices.ContainsFunc(call.Arguments(), isExports) {
		return
	}
	for _, argument := range call.Arguments() {
		switch argument.Kind {
		case tsgo.KindCallExpression:
			t.addStar(LoadedModule(argument))
		case tsgo.KindObjectLiteralExpression:
			for _, property := range argument.Properties() {
				t.names[NameOf(property)] = property
			}
		default:
		}
	}
}
