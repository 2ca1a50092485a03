package flow

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// gained compares the two versions of the functions that changed, or that mention what did.
func (s *callerSearch) gained(change Changed, words []string) (helpers []helper) {
	file, err := s.project.File(change.Path)
	if err != nil || file.Root() == nil || s.base == nil {
		return nil
	}
	old, err := s.base.File(change.BasePath)
	if err != nil {
		old = source.NewFile(change.Path, nil)
	}
	for _, statement := range affected(file, old, words) {
		for _, function := range functionsOf(statement) {
			word := s.wordOf(file, function)
			if word == "" || !strings.Contains(old.Text, word) && !s.baseNames(word) {
				continue
			}
			flows := s.flows(s.project, file, function)
			if len(flows) == 0 {
				continue
			}
			if before := namesake(old, function); before != nil {
				had := s.flows(s.base, old, before)
				maps.DeleteFunc(flows, func(flow parameterFlow, _ bool) bool { return had[flow] })
			}
			if len(flows) > 0 {
				helpers = append(helpers, helper{file, function, word})
			}
		}
	}
	return helpers
}

// baseNames reports whether a changed file had a word in its text or its path.
// A function whose name none had is new, and has no caller that did not change with it.
func (s *callerSearch) baseNames(word string) bool {
	return slices.ContainsFunc(s.changed, func(change Changed) bool {
		old, err := s.base.Peek(change.BasePath)
		return err == nil && (strings.Contains(old.Path, word) || strings.Contains(old.Text, word))
	})
}

// wordOf returns the importWord of a function.
func (s *callerSearch) wordOf(file *source.File, function *tsgo.Node) (word string) {
	for _, g := range s.groups() {
		s.gaps = append(s.gaps, g.analyse(s.project, s.active, file.Path, func(a *analysis) { word = a.unit(file).importWord(function) })...)
	}
	return word
}

// affected lists the statements of file that old lacks or that hold one of words, and all that mention those.
func affected(file, old *source.File, words []string) (found []*tsgo.Node) {
	unchanged := unchangedStatements(file, old)
	words = slices.Clone(words)
	rest := slices.Clone(file.Root().Statements())
	for before := -1; before < len(found); {
		before = len(found)
		rest = slices.DeleteFunc(rest, func(statement *tsgo.Node) bool {
			text := file.TextOf(statement)
			if unchanged[statement] && !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) }) {
				return false
			}
			found, words = append(found, statement), append(words, declaredNames(statement)...)
			return true
		})
	}
	return found
}

// unchangedStatements goes by the text that the two versions start and end with, and parses old only for what lies between.
func unchangedStatements(file, old *source.File) map[*tsgo.Node]bool {
	start, tail, most := 0, 0, min(len(file.Text), len(old.Text))
	for start < most && file.Text[start] == old.Text[start] {
		start++
	}
	for start+tail < most && file.Text[len(file.Text)-1-tail] == old.Text[len(old.Text)-1-tail] {
		tail++
	}
	oldTexts := sync.OnceValue(func() map[string]bool {
		texts := map[string]bool{}
		if old.Root() != nil {
			for _, statement := range old.Root().Statements() {
				texts[old.TextOf(statement)] = true
			}
		}
		return texts
	})
	unchanged := map[*tsgo.Node]bool{}
	for _, statement := range file.Root().Statements() {
		unchanged[statement] = statement.End() < start || statement.Pos() > len(file.Text)-tail || oldTexts()[file.TextOf(statement)]
	}
	return unchanged
}

func declaredNames(statement *tsgo.Node) (declared []string) {
	source.Walk(statement, func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindFunctionDeclaration, tsgo.KindClassDeclaration, tsgo.KindVariableDeclaration, tsgo.KindBindingElement, tsgo.KindImportClause, tsgo.KindImportSpecifier:
			if name := source.NameOf(node); name != "" {
				declared = append(declared, name)
			}
		default:
		}
		return !tsgo.IsFunction(node)
	})
	return declared
}

// functionsOf lists the outermost functions in a statement that have parameters.
func functionsOf(statement *tsgo.Node) (functions []*tsgo.Node) {
	source.Walk(statement, func(node *tsgo.Node) bool {
		if tsgo.IsFunction(node) && node.Body() != nil && len(node.Parameters()) > 0 {
			functions = append(functions, node)
		}
		return !tsgo.IsFunction(node)
	})
	return functions
}

func namesake(file *source.File, function *tsgo.Node) *tsgo.Node {
	for _, other := range functionsOf(file.Root()) {
		if source.FunctionName(other.Body()) == source.FunctionName(function.Body()) {
			return other
		}
	}
	return nil
}

type parameterFlow struct {
	rule        int
	data, place string
	weak        bool
}

// flows lists the sinks that a function's parameters reach.
func (s *callerSearch) flows(project *source.Project, file *source.File, function *tsgo.Node) map[parameterFlow]bool {
	flows := map[parameterFlow]bool{}
	for _, g := range s.groups() {
		s.gaps = append(s.gaps, g.analyse(project, s.active, file.Path, func(a *analysis) {
			// A request is a source whoever passes it, so the function's own file shows its flows.
			u := a.unit(file)
			given := slices.DeleteFunc(slices.Clone(function.Parameters()), func(parameter *tsgo.Node) bool { return u.isHolder(u.ref(parameter, "")) })
			if len(given) == 0 || function.Kind != tsgo.KindConstructor && !u.ref(function, "").mayReachSink(lookahead) {
				return
			}
			for _, h := range a.search(func(a *analysis, in *inspection) {
				in.enter(a.unit(file).ref(function, ""), &frame{function: function, given: given})
			}) {
				if !slices.Contains(given, h.origin.node) {
					continue
				}
				for _, m := range g.matches([]hit{h}) {
					flows[parameterFlow{m.Rule, h.id, source.FunctionName(h.site.node), m.Weak}] = true
				}
			}
		})...)
	}
	return flows
}

// importWord is "" for a function that only its own file, or a framework, calls.
func (u *unit) importWord(function *tsgo.Node) string {
	if call := source.Parent(function); !u.isPublic(function) || isCall(call) && !u.isIn(setWrappers, call) {
		return ""
	}
	exported := u.exportedNames(function)
	if name := nameOfHolder(holderOf(function)); len(exported) == 0 && name != "" {
		return name
	}
	if len(exported) > 0 && !slices.Contains(exported, "default") {
		return exported[0]
	}
	module := strings.TrimSuffix(path.Base(u.file.Path), path.Ext(u.file.Path))
	if dir := path.Dir(u.file.Path); module == "index" && dir != "." {
		return path.Base(dir)
	}
	return module
}
