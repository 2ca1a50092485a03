package source

import (
	"maps"
	"path"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// exportTable is what a file exports, by ES or CommonJS syntax.
type exportTable struct {
	// names holds a declaration, an export specifier or an expression for each name.
	names map[string]*tsgo.Node
	// whole is the value of `module.exports =` or `export =`.
	whole *tsgo.Node
	// stars are the specifiers of the modules that are passed on entire.
	stars []string
	// assigned holds the values of top-level statements such as `Store.prototype.save = …`, by their left side.
	assigned map[string]*tsgo.Node
}

func (f *File) exports() *exportTable {
	return Derived(f, func(f *File) *exportTable {
		table := &exportTable{names: map[string]*tsgo.Node{}, assigned: map[string]*tsgo.Node{}}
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
		t.whole = statement.Expression()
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
		if earlier := t.names[name]; earlier == nil || statement.Kind == tsgo.KindFunctionDeclaration || isTypeDeclaration(earlier) {
			t.names[name] = statement
		}
	}
}

func isTypeDeclaration(node *tsgo.Node) bool {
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
		t.whole = value
	case isExport:
		t.names[name] = value
	default:
		t.assigned[target] = value
	}
	return value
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

// starSearch is the outcome of looking for a name behind a barrel's `export *`.
type starSearch struct {
	// path is the file that exports the name, or "".
	path string
	// unresolved is an `export *` on the way that led nowhere, and so may hide the name.
	unresolved importEdge
}

type importEdge struct{ from, specifier string }

// searchStars finds the file behind a barrel that exports a name. An answer that
// rests on the barrel's folder alone serves every commit that has that folder.
func (p *Project) searchStars(barrel *File, name string) starSearch {
	return p.imports.exporters.Get([2]string{barrel.Path, name}, func() starSearch {
		if exporter := p.indexedExporter(barrel, name); exporter != "" {
			return starSearch{path: exporter}
		}
		dir := path.Dir(barrel.Path)
		folder, _ := p.Tree.Entry(dir)
		key, isShared := [3]string{folder.ID, barrel.Path, name}, p.cache != nil && folder.ID != ""
		if isShared {
			if known, ok := p.cache.exporters.Load(key); ok {
				return known.(starSearch)
			}
		}
		seen := map[string]bool{barrel.Path: true}
		result := p.readStars(barrel, name, seen)
		for other := range seen {
			isShared = isShared && strings.HasPrefix(other, dir+"/")
		}
		if isShared && result.unresolved == (importEdge{}) {
			p.cache.exporters.Store(key, result)
		}
		return result
	})
}

// readStars reads the likeliest files first and parses only those that spell the name or pass modules on.
func (p *Project) readStars(barrel *File, name string, seen map[string]bool) (result starSearch) {
	var queues [3][]string // files named like the name, further barrels, the rest
	folded := foldName(name)
	enqueue := func(file *File) {
		for _, star := range p.stars(file) {
			if star.Kind == Unresolved {
				result.unresolved = importEdge{file.Path, star.specifier}
			} else if star.Kind == FirstParty && !seen[star.Path] {
				seen[star.Path] = true
				rank := star.rank(folded)
				queues[rank] = append(queues[rank], star.Path)
			}
		}
	}
	enqueue(barrel)
	for {
		rank := slices.IndexFunc(queues[:], func(queue []string) bool { return len(queue) > 0 })
		if rank < 0 {
			return result
		}
		file, err := p.Peek(queues[rank][0])
		queues[rank] = queues[rank][1:]
		switch {
		case err != nil:
		case strings.Contains(file.Text, name) && (file.declaresExport(name) || file.exports().names[name] != nil || file.exports().whole != nil):
			return starSearch{path: file.Path}
		case file.mayPassOn():
			enqueue(file)
		}
	}
}

// star is a resolved `export *`.
type star struct {
	Resolution
	specifier, folded string
}

func (p *Project) stars(file *File) []star {
	return p.imports.stars.Get(file.Path, func() (stars []star) {
		for _, specifier := range file.exports().stars {
			stem, _, _ := strings.Cut(path.Base(specifier), ".")
			stars = append(stars, star{p.Resolve(file.Path, specifier), specifier, foldName(stem)})
		}
		return stars
	})
}

func (s star) rank(folded string) int {
	switch {
	case strings.Contains(folded, s.folded) || strings.Contains(s.folded, folded):
		return 0
	case strings.Contains(s.Path, "/index."):
		return 1
	}
	return 2
}

// foldName makes `useMediaQuery` and `use-media-query` alike.
func foldName(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", ""))
}
