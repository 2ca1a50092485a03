package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
	"gopkg.in/yaml.v3"

	"prevent/engine/code"
	"prevent/engine/plumbing/lazy"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/source"
	"prevent/rules/backtrack"
)

// backtracks compiles the key of that name, which captures the word to repeat as $PUMP.
func backtracks(node *yaml.Node) (clause, error) {
	names := []string{backtrack.Linear: "linear", backtrack.Rescan: "rescan", backtrack.Polynomial: "polynomial", backtrack.Exponential: "exponential"}
	wanted := backtrack.Growth(slices.Index(names, node.Value))
	if wanted < 0 {
		return nil, yamlfile.Errorf(node, "%s", yamlfile.Unknown("growth", node.Value, names))
	}
	return check(func(s *search, v Value, rest next) bool {
		expression, flags, ok := regexpOf(s.unit, v.Node)
		if !ok {
			return false
		}
		result, err := analyzed(s.file, expression, flags)
		if errors.Is(err, backtrack.ErrTooComplex) {
			s.skipped = fmt.Errorf("the regular expression at line %d is %w", s.file.Line(s.file.Start(v.Node)), err)
		}
		pump := strings.ReplaceAll(result.Pump, string(backtrack.Opaque), "…")
		return err == nil && result.Growth == wanted && s.push("PUMP", Value{Node: v.Node, text: strconv.QuoteToGraphic(pump)}, rest)
	}), nil
}

// analyses lets the rules that ask about one file's expressions share the work.
type analyses = lazy.Map[string, lazy.Result[backtrack.Result]]

func analyzed(file *source.File, expression, flags string) (backtrack.Result, error) {
	known := source.Derived(file, func(*source.File) *analyses { return &analyses{} })
	return known.Get(flags+"/"+expression, func() lazy.Result[backtrack.Result] {
		return lazy.Of(backtrack.Analyze(expression, flags))
	}).Split()
}

// regexpOf reads a literal, a string, a call of RegExp, or the text that `match` takes for an expression.
func regexpOf(u *code.Unit, node *tsgo.Node) (expression, flags string, ok bool) {
	switch {
	case node == nil:
		return "", "", false
	case node.Kind == tsgo.KindStringLiteral: // a piece of an expression, whose rest can fail
		return "(?:" + node.Text() + ")$", "", true
	case node.Kind == tsgo.KindCallExpression && Name(node) == "match" && len(node.Arguments()) > 0:
		expression, ok = u.Ref(node.Arguments()[0], "").Fold(), true
	default:
		expression, flags, ok = u.Ref(node, "").Regex()
	}
	opaque := string(backtrack.Opaque)
	return strings.ReplaceAll(expression, code.UnknownText, opaque), strings.ReplaceAll(flags, code.UnknownText, opaque), ok
}
