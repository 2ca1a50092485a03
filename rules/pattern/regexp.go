package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	tsgo "github.com/microsoft/typescript-go/prevent"
	"gopkg.in/yaml.v3"

	"prevent/engine/code"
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
			s.skipped = fmt.Errorf("the regular expression at line %d is %w", s.unit.File.Line(s.unit.File.Start(v.Node)), err)
		}
		pump := strings.ReplaceAll(result.Pump, string(backtrack.Opaque), "…")
		return err == nil && result.Growth == wanted && s.push("PUMP", Value{Node: v.Node, text: strconv.QuoteToGraphic(pump)}, rest)
	}), nil
}

// analyses lets the rules that ask about one file's expressions share the work.
type analyses struct{ sync.Map }

func analyzed(file *source.File, expression, flags string) (backtrack.Result, error) {
	known := source.Derived(file, func(*source.File) *analyses { return &analyses{} })
	once, _ := known.LoadOrStore(flags+"/"+expression, sync.OnceValues(func() (backtrack.Result, error) {
		return backtrack.Analyze(expression, flags)
	}))
	return once.(func() (backtrack.Result, error))()
}

// regexpOf reads a literal, a string, a call of RegExp, or the text that `match` takes for an expression.
func regexpOf(u *code.Unit, node *tsgo.Node) (expression, flags string, ok bool) {
	switch {
	case node == nil:
		return "", "", false
	case node.Kind == tsgo.KindStringLiteral: // a piece of an expression, whose rest can fail
		return "(?:" + node.Text() + ")$", "", true
	case node.Kind == tsgo.KindRegularExpressionLiteral:
		end := strings.LastIndexByte(node.Text(), '/')
		return node.Text()[1:max(end, 1)], node.Text()[end+1:], end > 0
	case node.Kind != tsgo.KindNewExpression && node.Kind != tsgo.KindCallExpression, len(node.Arguments()) == 0,
		Name(node) != "RegExp" && Name(node) != "match":
		return "", "", false
	}
	arguments := node.Arguments()
	if u.File.Value(arguments[0]).Kind == tsgo.KindRegularExpressionLiteral {
		return "", "", false // judged where it is written
	}
	if len(arguments) > 1 {
		flags = spell(u, arguments[1])
	}
	return spell(u, arguments[0]), flags, true
}

// speller builds a string from its constant parts, with backtrack.Opaque for each other part.
type speller struct {
	unit  *code.Unit
	out   strings.Builder
	steps int
}

func spell(u *code.Unit, node *tsgo.Node) string {
	s := &speller{unit: u}
	s.write(node)
	return s.out.String()
}

func (s *speller) write(node *tsgo.Node) {
	const maxParts, maxLength = 2000, 1 << 16
	if s.steps++; s.steps > maxParts || s.out.Len() > maxLength || !s.writeKnown(s.unit.File.Value(node)) {
		s.out.WriteRune(backtrack.Opaque)
	}
}

func (s *speller) writeKnown(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindNumericLiteral,
		tsgo.KindTemplateHead, tsgo.KindTemplateMiddle, tsgo.KindTemplateTail:
		s.out.WriteString(s.piece(node))
	case tsgo.KindTaggedTemplateExpression:
		return Name(node) == "raw" && s.writeKnown(node.Template())
	case tsgo.KindTemplateExpression, tsgo.KindTemplateSpan:
		for _, part := range parts(node) {
			s.write(part)
		}
	case tsgo.KindBinaryExpression:
		if node.Operator() != tsgo.KindPlusToken {
			return false
		}
		s.write(node.Left())
		s.write(node.Right())
	case tsgo.KindCallExpression:
		return s.writeJoin(node) || s.writeConcat(node)
	case tsgo.KindConditionalExpression:
		s.write(node.Then())
	case tsgo.KindIdentifier:
		return s.writeAppended(node)
	case tsgo.KindPropertyAccessExpression:
		return s.writeMember(node)
	default:
		return false
	}
	return true
}

// piece returns a literal's value, or under String.raw its text.
func (s *speller) piece(node *tsgo.Node) string {
	holder := node.Parent
	for holder.Kind == tsgo.KindTemplateSpan || holder.Kind == tsgo.KindTemplateExpression {
		holder = holder.Parent
	}
	if holder.Kind != tsgo.KindTaggedTemplateExpression || node.Kind == tsgo.KindStringLiteral || node.Kind == tsgo.KindNumericLiteral {
		return node.Text()
	}
	written := s.unit.File.TextOf(node)
	return strings.TrimSuffix(strings.TrimSuffix(written[min(1, len(written)):], "`"), "${")
}

func (s *speller) writeMember(member *tsgo.Node) bool {
	if value := s.unit.MemberValue(member); value != nil {
		s.write(value)
		return true
	}
	switch other := s.unit.File.Value(member.Expression()); {
	case Name(member) != "source":
		return false
	case other.Kind == tsgo.KindRegularExpressionLiteral:
		expression, _, _ := regexpOf(s.unit, other)
		s.out.WriteString(expression)
	case other.Kind == tsgo.KindNewExpression && len(other.Arguments()) > 0:
		s.write(other.Arguments()[0])
	default:
		return false
	}
	return true
}

func (s *speller) writeConcat(call *tsgo.Node) bool {
	start, method, _ := source.Member(call.Expression())
	if method != "concat" {
		return false
	}
	for _, part := range append([]*tsgo.Node{start}, call.Arguments()...) {
		s.write(part)
	}
	return true
}

// writeAppended spells a variable that is built with `+=` before its use.
func (s *speller) writeAppended(use *tsgo.Node) bool {
	declaration := s.unit.File.Declaration(use)
	if declaration == nil || declaration.Kind != tsgo.KindVariableDeclaration || declaration.Initializer() == nil {
		return false
	}
	pieces := []*tsgo.Node{declaration.Initializer()}
	for _, write := range s.unit.File.Writes(declaration) {
		if write.Parent.Kind != tsgo.KindBinaryExpression || write.Parent.Operator() != tsgo.KindPlusEqualsToken {
			return false
		}
		if write.Parent.End() <= use.Pos() {
			pieces = append(pieces, write.Parent.Right())
		}
	}
	for _, piece := range pieces {
		s.write(piece)
	}
	return true
}

func (s *speller) writeJoin(call *tsgo.Node) bool {
	list, method, _ := source.Member(call.Expression())
	if method != "join" || len(call.Arguments()) != 1 || s.unit.File.Value(list).Kind != tsgo.KindArrayLiteralExpression {
		return false
	}
	for i, item := range s.unit.File.Value(list).Elements() {
		if i > 0 {
			s.write(call.Arguments()[0])
		}
		s.write(item)
	}
	return true
}
