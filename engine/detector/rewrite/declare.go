package rewrite

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
	"prevent/rules/pattern"
)

// A loading is a statement at the top of a file that takes a module.
type loading struct {
	module string
	// whole is the name of the module itself, and list that of its members; either may be nil.
	whole, list *tsgo.Node
}

func loadingOf(statement *tsgo.Node) (l loading, ok bool) {
	var specifier, names *tsgo.Node
	switch statement.Kind {
	case tsgo.KindImportDeclaration:
		specifier = statement.ModuleSpecifier()
		if clause := statement.ImportClause(); clause != nil && !clause.IsTypeOnly() {
			l.whole, names = clause.Name(), clause.NamedBindings()
		}
	case tsgo.KindVariableStatement:
		first := statement.Declarations()[:min(1, len(statement.Declarations()))]
		if len(first) == 1 && first[0].Initializer() != nil && first[0].Initializer().Kind == tsgo.KindCallExpression &&
			source.DottedName(first[0].Initializer().Expression()) == "require" {
			specifier, names = source.LoadedModule(first[0].Initializer()), first[0].Name()
		}
	default:
	}
	switch {
	case names == nil:
	case names.Kind == tsgo.KindIdentifier:
		l.whole = names
	case names.Kind == tsgo.KindNamespaceImport:
		l.whole = names.Name()
	case len(names.Elements()) > 0 && names.Kind != tsgo.KindArrayBindingPattern:
		l.list = names
	}
	l.module, ok = source.StringValue(specifier)
	return l, ok
}

// addImports finds a spelling for each imported name, and imports those that the file lacks.
// It is false where the file uses such a name for something else.
func (d *draft) addImports(t *template) bool {
	at := d.captures[wholeMatch].Node
	if len(t.Imports) == 0 || at == nil {
		return len(t.Imports) == 0
	}
	missing := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(t.Imports)) {
		module := t.Imports[name]
		if d.words[name] = d.imported(at, module, name); d.words[name] != "" {
			continue
		}
		if d.file.Lookup(at, name) != nil {
			return false
		}
		d.words[name], missing[module] = name, append(missing[module], name)
	}
	for _, module := range slices.Sorted(maps.Keys(missing)) {
		d.importNames(t, module, strings.Join(missing[module], ", "))
	}
	return true
}

// loadings lists where the file takes a module, before the match.
func (d *draft) loadings(module string) (all []loading) {
	for _, statement := range d.file.Root().Statements() {
		l, ok := loadingOf(statement)
		if ok && strings.TrimPrefix(l.module, "node:") == strings.TrimPrefix(module, "node:") && statement.End() <= d.captures[wholeMatch].Node.Pos() {
			all = append(all, l)
		}
	}
	return all
}

// imported returns how a module's member can be written at a node already, or "".
func (d *draft) imported(at *tsgo.Node, module, name string) string {
	visible := func(local *tsgo.Node) bool {
		return local != nil && local.Kind == tsgo.KindIdentifier && d.file.Lookup(at, local.Text()) == local.Parent
	}
	for _, l := range d.loadings(module) {
		if visible(l.whole) {
			return l.whole.Text() + "." + name
		}
		if l.list == nil {
			continue
		}
		for _, element := range l.list.Elements() {
			if source.KeyOf(element) == name && !element.IsTypeOnly() && visible(element.Name()) {
				return element.Name().Text()
			}
		}
	}
	return ""
}

func (d *draft) importNames(t *template, module, names string) {
	for _, l := range d.loadings(module) {
		if l.list == nil {
			continue
		}
		// An import whose last use is being replaced gives up its place.
		if _, replaced := t.Replace["CALLEE"]; replaced {
			callee := d.captures["CALLEE"].Node
			if callee != nil && callee.Kind == tsgo.KindIdentifier {
				if old := d.file.Declaration(callee); old != nil && old.Parent == l.list && d.mentions(callee.Text()) == 2 {
					d.splices = append(d.splices, splice{d.file.Start(old), old.End(), names})
					return
				}
			}
		}
		first := d.file.Start(l.list.Elements()[0])
		d.splices = append(d.splices, splice{first, first, names + ", "})
		return
	}
	line := fmt.Sprintf("import { %s } from %s;", names, strconv.Quote(module))
	if d.isCommonJS() {
		line = fmt.Sprintf("const { %s } = require(%s);", names, strconv.Quote(module))
	}
	at := d.afterImports()
	d.splices = append(d.splices, splice{at, at, line + "\n"})
}

func (d *draft) mentions(name string) (count int) {
	source.Walk(d.file.Root(), func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindIdentifier && node.Text() == name {
			count++
		}
		return true
	})
	return count
}

// afterImports returns the start of the line that follows a file's opening comments, directives and imports.
func (d *draft) afterImports() int {
	for i, statement := range d.file.Root().Statements() {
		_, loads := loadingOf(statement)
		if loads || statement.Kind == tsgo.KindExpressionStatement && statement.Expression().Kind == tsgo.KindStringLiteral {
			continue
		}
		before := d.file.Text[statement.Pos():d.file.Start(statement)]
		if end := strings.Index(before, "\n"); i > 0 && end >= 0 && !strings.Contains(before[:end], "/*") {
			return statement.Pos() + end + 1
		}
		// A comment that no blank line parts from the statement is the statement's.
		if blank := strings.LastIndex(before, "\n\n"); blank >= 0 {
			return statement.Pos() + blank + 2
		}
		return d.file.Start(statement)
	}
	return len(d.file.Text)
}

func isScript(name string) bool {
	extension := strings.TrimSuffix(path.Ext(name), "x")
	return extension == "" || strings.HasSuffix(extension, "js") || strings.HasSuffix(extension, "ts")
}

func (d *draft) isTypeScript() bool { return strings.Contains(path.Ext(d.file.Path), "ts") }

func (d *draft) isCommonJS() bool {
	isModule := slices.ContainsFunc(d.file.Root().Statements(), func(s *tsgo.Node) bool {
		return s.Kind == tsgo.KindImportDeclaration || s.Kind == tsgo.KindExportDeclaration || s.Kind == tsgo.KindExportAssignment ||
			s.ModifierFlags()&tsgo.ModifierFlagsExport != 0
	})
	return !isModule && !strings.HasPrefix(path.Ext(d.file.Path), ".m") && (!d.isTypeScript() || d.file.Spells("require"))
}

// define adds a function at the end of the file, unless it is there. It is false where its name is taken.
func (d *draft) define(code string) bool {
	if code == "" {
		return true
	}
	helper := source.NewFile("helper.ts", []byte(d.fill(code)))
	at := d.captures[wholeMatch].Node
	if helper.SyntaxError() != nil || at == nil || len(helper.Root().Statements()) != 1 {
		return false
	}
	function := helper.Root().Statements()[0]
	if own := d.file.Lookup(at, source.NameOf(function)); own != nil {
		return own.Kind == function.Kind && pattern.SameCode(own.Body(), function.Body())
	}
	text := helper.Text
	if !d.isTypeScript() {
		text = withoutTypes(helper)
	}
	if !strings.HasSuffix(d.file.Text, "\n") {
		text = "\n" + text
	}
	d.splices = append(d.splices, splice{len(d.file.Text), len(d.file.Text), "\n" + text + "\n"})
	return true
}

// withoutTypes drops the types of parameters and results.
func withoutTypes(file *source.File) string {
	var types []*tsgo.Node
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		if (node.Kind == tsgo.KindParameter || tsgo.IsFunction(node)) && node.Type() != nil {
			types = append(types, node.Type())
		}
		return true
	})
	slices.SortFunc(types, func(a, b *tsgo.Node) int { return b.Pos() - a.Pos() })
	text := file.Text
	for _, annotation := range types {
		text = text[:annotation.Pos()-len(":")] + text[annotation.End():]
	}
	return text
}
