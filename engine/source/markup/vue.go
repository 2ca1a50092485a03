package markup

import (
	"slices"
	"strings"
	"unicode"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source/tokens"
)

func isSlot(name string) bool {
	return strings.HasPrefix(name, "#") || strings.HasPrefix(name, "v-slot") || name == "slot-scope"
}

// vueControls opens an element's condition and loop, and returns what closes them.
func (w *writer) vueControls(t *tag) (closer string) {
	condition, loop := t.find(w.text, "v-if", "v-else-if", "v-else"), t.find(w.text, "v-for")
	if loop == nil {
		return w.vueCondition(condition)
	}
	names, list, _ := cut(w.text, loop.value.trimmed(w.text), "in", "of")
	if list.isEmpty() {
		w.fail(loop.start, "v-for names no list")
	}
	if written := names.in(w.text); strings.HasPrefix(written, "(") && strings.HasSuffix(written, ")") {
		names = span{names.start + 1, names.end - 1}
	}
	// Vue 3 tests before it loops. Vue 2 tests each item, which shows in a condition that names one.
	if condition != nil && slices.ContainsFunc(variablesIn(names.in(w.text)), func(name string) bool {
		return slices.Contains(variablesIn(condition.value.in(w.text)), name)
	}) {
		w.loop(list, names)
		return w.vueCondition(condition) + endOfLoop
	}
	closer = w.vueCondition(condition)
	w.loop(list, names)
	return endOfLoop + closer
}

func variablesIn(code string) (names []string) {
	const enough = 32
	for t := tokens.From(code, 0); t.Next() && len(names) < enough; {
		if t.Kind == tsgo.KindIdentifier && t.Previous != tsgo.KindDotToken {
			names = append(names, code[t.Start():t.End()])
		}
	}
	return names
}

func (w *writer) vueCondition(a *attribute) (closer string) {
	if a == nil {
		return ""
	}
	name := a.name.in(w.text)
	if name != "v-if" && w.afterIf == w.Len() {
		w.glue("else ")
	}
	if name == "v-else" {
		w.glue("{")
		return "}"
	}
	w.put("if (", span{a.start, a.value.start})
	w.value(a.value)
	w.glue(") {")
	return endOfIf
}

func (w *writer) vueAttribute(t *tag, a attribute) {
	written := a.name.in(w.text)
	directive, name := "", written
	for _, form := range [][2]string{{":", "bind"}, {".", "bind"}, {"v-bind:", "bind"}, {"@", "on"}, {"v-on:", "on"}, {"v-", "other"}} {
		if rest, ok := strings.CutPrefix(written, form[0]); ok && directive == "" {
			directive = form[1]
			name, _, _ = strings.Cut(rest, ".") // modifiers
		}
	}
	switch {
	case directive == "on":
		name = camelCase("on-" + name)
	case directive == "other":
		name = "v-" + name
	case w.isComponent(t):
		name = camelCase(name)
	}
	switch {
	case isSlot(written) || slices.Contains([]string{"v-if", "v-else-if", "v-else", "v-for"}, name):
	case name == "v-bind":
		w.put("{...", span{a.start, a.value.start})
		w.value(a.value)
		w.put("}", span{a.value.end, a.end})
	case directive == "bind" && a.written.isEmpty(): // :href is :href="href"
		w.attributeName(name, span{a.start, a.start + 1})
		w.glue("={")
		w.put(strings.ReplaceAll(identifier(camelCase(name)), "-", "_"), span{a.start + 1, a.end})
		w.glue("}")
	case directive == "" || a.value.isEmpty():
		w.attributeName(name, a.name)
		w.plainValue(a)
	case directive == "on" && !isHandler(a.value.trimmed(w.text).in(w.text)):
		w.attributeName(name, a.name)
		w.boundValue(a, func() { w.code("($event) => {", a.value, "}") })
	default:
		w.attributeName(name, a.name)
		w.boundValue(a, func() { w.value(a.value) })
	}
}

// isHandler tells a function, or the name of one, from statements.
func isHandler(code string) bool {
	isName := true
	for t := tokens.From(code, 0); t.Next(); {
		switch {
		case t.Kind == tsgo.KindFunctionKeyword && t.Depth == 0, t.Kind == tsgo.KindEqualsGreaterThanToken && t.Depth == 0:
			return !strings.HasSuffix(code, ";")
		case t.Kind != tsgo.KindIdentifier && t.Kind != tsgo.KindDotToken, t.StartsLine():
			isName = false
		}
	}
	return isName
}

// vueGlobals are the names that a template takes from the language and not from its component.
var vueGlobals = strings.Fields(`undefined NaN Infinity Math Number Date Array Object Boolean String RegExp Map Set JSON Intl BigInt Symbol
	Error console isNaN isFinite parseInt parseFloat decodeURI decodeURIComponent encodeURI encodeURIComponent require arguments`)

// instanceNames spells out what a template takes from its component: `this.name`
// with the options API, and `defineProps().name` for a prop of <script setup>.
func instanceNames(template *part, scripts []*part, hasSetup bool) (edits []edit) {
	declared, isProp := topLevelNames(scripts), propsOf(scripts)
	for _, name := range freeNames(template.Root) {
		owner := "this."
		switch text := name.Text(); {
		case slices.Contains(vueGlobals, text), hasSetup && declared[text]:
			continue
		case !hasSetup, text[0] == '$':
		case isProp(name):
			owner = "defineProps()."
		default:
			continue
		}
		if name.Parent.Kind == tsgo.KindShorthandPropertyAssignment {
			owner = name.Text() + ":" + owner
		}
		start := tsgo.SkipTrivia(template.code(), name.Pos())
		edits = append(edits, edit{span{start, start}, owner})
	}
	return edits
}

// propsOf reads the names that defineProps is given. Where their type is declared elsewhere, any plain variable may be one.
func propsOf(scripts []*part) func(name *tsgo.Node) bool {
	var (
		declaration *tsgo.Node
		types       = map[string]*tsgo.Node{}
	)
	for _, p := range scripts {
		walk(p.Root, func(node *tsgo.Node) {
			switch {
			case node.Kind == tsgo.KindInterfaceDeclaration && node.Extends() == nil:
				types[node.Name().Text()] = node
			case node.Kind == tsgo.KindTypeAliasDeclaration:
				types[node.Name().Text()] = node.Type()
			case node.Kind == tsgo.KindCallExpression && isNamed(node.Expression(), "defineProps"):
				if given := slices.Concat(node.TypeArguments(), node.Arguments()); given != nil {
					declaration = given[0]
				}
			}
		})
	}
	if declaration == nil {
		return func(*tsgo.Node) bool { return false }
	}
	if declaration.Kind == tsgo.KindTypeReference && types[declaration.TypeName().Text()] != nil {
		declaration = types[declaration.TypeName().Text()]
	}
	if !slices.Contains([]tsgo.Kind{tsgo.KindTypeLiteral, tsgo.KindInterfaceDeclaration, tsgo.KindObjectLiteralExpression, tsgo.KindArrayLiteralExpression}, declaration.Kind) {
		return func(name *tsgo.Node) bool {
			return unicode.IsLower(rune(name.Text()[0])) && (name.Parent.Kind != tsgo.KindCallExpression || name.Parent.Expression() != name)
		}
	}
	props := map[string]bool{}
	declaration.ForEachChild(func(member *tsgo.Node) bool {
		if name := member.Name(); name != nil {
			member = name
		}
		if member.Kind == tsgo.KindIdentifier || member.Kind == tsgo.KindStringLiteral {
			props[camelCase(member.Text())] = true
		}
		return false
	})
	return func(name *tsgo.Node) bool { return props[name.Text()] }
}
