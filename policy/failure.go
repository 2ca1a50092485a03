package policy

import (
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// The marks that open what a probed test prints: before each expression, and for each value in it.
const (
	reachedMark = "\x00reached "
	valueMark   = "\x00value "
)

// probed returns the modules with one test made to print how far it gets, and with what values.
func probed(modules Modules, test *ast.Location) Modules {
	module := modules[test.File].Copy()
	for _, rule := range module.Rules {
		if rule.Location.Row != test.Row {
			continue
		}
		var body ast.Body
		for _, expr := range rule.Body {
			say := func(terms ...*ast.Term) {
				probe := ast.NewExpr(append([]*ast.Term{ast.RefTerm(ast.VarTerm(ast.Print.Name))}, terms...)).SetLocation(expr.Location)
				probe.With = expr.Copy().With
				body.Append(probe)
			}
			say(ast.StringTerm(reachedMark + where(expr.Location) + ": `" + written(expr.Location) + "` does not hold"))
			for _, term := range operandsOf(expr) {
				if !ast.IsConstant(term.Value) && term.Location != nil {
					say(ast.StringTerm(valueMark+"`"+written(term.Location)+"` is"), term.Copy())
				}
			}
			body.Append(expr)
		}
		rule.Body = body
	}
	modules = maps.Clone(modules)
	modules[test.File] = module
	return modules
}

// operandsOf returns the terms whose values decide an expression.
func operandsOf(expr *ast.Expr) []*ast.Term {
	term, isTerm := expr.Terms.(*ast.Term)
	switch {
	case isTerm:
		return []*ast.Term{term}
	case expr.IsAssignment():
		return expr.Operands()[1:]
	case expr.IsCall():
		return expr.Operands()
	}
	return nil
}

// written returns the start of what stands at a place, up to any `with`.
func written(at *ast.Location) string {
	text, _, _ := strings.Cut(strings.Join(strings.Fields(string(at.Text)), " "), " with ")
	return text
}

// lastProbe reads what a probed test printed, and says where it stopped and what it had there.
func lastProbe(printed string) string {
	at := strings.LastIndex(printed, reachedMark)
	if at < 0 {
		return ""
	}
	lines := strings.Split(printed[at+len(reachedMark):], "\n")
	said := []string{lines[0]}
	for _, line := range lines[1:] {
		if value, ok := strings.CutPrefix(line, valueMark); ok {
			said = append(said, strings.Replace(value, "<undefined>", "undefined", 1))
		}
	}
	return strings.Join(slices.Compact(said), "; ")
}
