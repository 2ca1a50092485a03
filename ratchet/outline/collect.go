package outline

import (
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
	"prevent/ratchet/anchor"
)

// maxSteps bounds the nodes read for one value.
const maxSteps = 5000

// collector gathers the terms of values.
type collector struct {
	// helpers reads the bodies of first-party functions too.
	helpers bool
	// near stops at the first telling name on each path, for the few terms that a lock stores.
	near bool
	// filtering leaves out what does not narrow a query.
	filtering bool
	// stop names the calls whose inputs are left out.
	stop func(callee string) bool

	terms Terms
	seen  map[visit]bool
	steps int
}

type visit struct {
	frame *Frame
	node  *tsgo.Node
}

// of starts a collector with these settings on some values.
func (c collector) of(f *Frame, values ...*tsgo.Node) *collector {
	c.terms, c.seen = Terms{}, map[visit]bool{}
	for _, value := range values {
		c.value(f, value)
	}
	return &c
}

func (c *collector) value(f *Frame, node *tsgo.Node) {
	if node = code.Bare(node); node == nil || tsgo.IsType(node) || c.seen[visit{f, node}] || c.steps > maxSteps {
		return
	}
	c.seen[visit{f, node}] = true
	c.steps++
	if c.filtering && code.IsProperty(node) && c.filterKey(f, node) {
		return
	}
	if object, name, ok := source.Member(node); ok {
		c.member(f, node, object, name)
		return
	}
	switch node.Kind {
	case tsgo.KindIdentifier:
		if !tsgo.IsPropertyName(node) {
			c.variable(f, node)
		}
		return
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		c.call(f, node)
		return
	case tsgo.KindPropertyAssignment, tsgo.KindJsxAttribute:
		c.key(f, source.NameOf(node), node.Initializer())
		return
	case tsgo.KindShorthandPropertyAssignment:
		c.key(f, source.NameOf(node), node.Name())
		return
	case tsgo.KindThrowStatement:
		return
	case tsgo.KindConditionalExpression:
		if c.stop != nil { // the condition only chooses; it does not arrive
			c.value(f, node.Then())
			c.value(f, node.Else())
			return
		}
	case tsgo.KindBinaryExpression:
		if c.stop != nil && node.Operator() == tsgo.KindAmpersandAmpersandToken {
			c.value(f, node.Right())
			return
		}
	default:
		c.token(node)
	}
	node.ForEachChild(func(child *tsgo.Node) bool {
		c.value(f, child)
		return false
	})
}

func (c *collector) token(node *tsgo.Node) {
	switch node.Kind {
	case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindTemplateHead, tsgo.KindTemplateMiddle, tsgo.KindTemplateTail:
		c.text(node.Text())
	case tsgo.KindRegularExpressionLiteral:
		c.terms[literalTerm(node.Text()[1:max(1, strings.LastIndexByte(node.Text(), '/'))])] = true
	case tsgo.KindEqualsEqualsToken, tsgo.KindEqualsEqualsEqualsToken, tsgo.KindExclamationEqualsToken, tsgo.KindExclamationEqualsEqualsToken:
		c.terms["=="] = true
	case tsgo.KindLessThanToken, tsgo.KindLessThanEqualsToken, tsgo.KindGreaterThanToken, tsgo.KindGreaterThanEqualsToken:
		c.terms["<"] = true
	case tsgo.KindTypeOfExpression, tsgo.KindInstanceOfKeyword:
		c.terms["typeof"] = true
	default:
	}
}

func (c *collector) text(text string) {
	if mayBeSQL(text) {
		for _, predicate := range sqlPredicate().FindAllStringSubmatch(text, -1) {
			c.terms[predicate[1]+":"] = true
		}
	}
	if strings.TrimSpace(text) != "" && !isProse(text) {
		c.terms[literalTerm(text)] = true
	}
}

func (c *collector) key(f *Frame, name string, value *tsgo.Node) {
	if value == nil || isUndefined(f.File.Value(value)) {
		return
	}
	name = plainName(name)
	c.terms[name+":"] = true
	switch f.File.Value(value).Kind {
	case tsgo.KindTrueKeyword:
		c.terms[name+":true"] = true
	case tsgo.KindFalseKeyword:
		c.terms[name+":false"] = true
	case tsgo.KindNullKeyword: // it is no setting, but `deletedAt: null` is a predicate
	default:
		if text := f.File.TextOf(f.File.Value(value)); text != "0" && text != `""` && text != "''" {
			c.terms[name+":…"] = true
		}
		c.value(f, value)
	}
}

func (c *collector) member(f *Frame, node, object *tsgo.Node, name string) {
	if _, imported := f.File.Origin(node); imported {
		c.imported(f, node, name)
	}
	if c.stop != nil {
		if value := f.overwritten(node); value != nil {
			c.value(f, value)
			return
		}
	}
	c.terms["."+plainName(name)] = true
	if !c.near || !IsTelling("."+name) {
		// What a helper does to fetch an object says nothing of one of its fields.
		helpers := c.helpers
		c.helpers = false
		c.value(f, object)
		c.helpers = helpers
	}
}

// overwritten returns what a statement that surely ran last put into a field, or nil.
func (f *Frame) overwritten(field *tsgo.Node) *tsgo.Node {
	root, at := f.Code.Index().Place(field, false)
	for _, write := range slices.Backward(f.Code.Index().Writes[root]) {
		if write.Fields == at && replaces(write, field) && source.EnclosingFunction(write.Node) == source.EnclosingFunction(field) {
			return write.Value
		}
	}
	return nil
}

// replaces reports whether a write is a plain assignment above a use, in a block around it.
func replaces(write code.Write, use *tsgo.Node) bool {
	statement := source.Parent(write.Node)
	return write.Node.Operator() == tsgo.KindEqualsToken && write.Node.End() <= use.Pos() &&
		statement.Kind == tsgo.KindExpressionStatement && statement.Parent.CanHaveStatements() && statement.Parent.Holds(use)
}

func (c *collector) call(f *Frame, call *tsgo.Node) {
	name := code.LastName(calleeName(f.File, call.Expression()))
	if f.isLogging(call) || c.stops(f, call, name) || c.filtering && c.filterCall(f, call, name) {
		return
	}
	object, _, _ := source.Member(call.Expression())
	names := f.Words
	if names.Comparisons.Spells(name) {
		c.terms["=="] = true
	}
	if c.near && !names.Comparisons.Spells(name) && !names.Transparent.Spells(name) && name != "RegExp" {
		if name != "" && name != Callback {
			c.terms[name+"()"] = true
		}
		for _, argument := range call.Arguments() {
			if text, ok := source.StringValue(argument); ok {
				c.text(text)
			}
		}
		return
	}
	helper := f.Helper(call)
	if !c.near && name != "" && name != Callback && (helper == nil || !helper.isEmptied()) {
		c.terms[name+"()"] = true
	}
	if _, imported := f.File.Origin(object); !imported || c.near {
		c.value(f, object)
	}
	for _, argument := range call.Arguments() {
		c.value(f, argument)
	}
	if c.helpers && helper != nil {
		c.results(helper)
	}
}

// stops reports whether a call is one to stop at, or is a helper that makes such a call on what it returns.
func (c *collector) stops(f *Frame, call *tsgo.Node, name string) bool {
	if c.stop == nil {
		return false
	}
	helper := f.Helper(call)
	if helper == nil {
		return c.stop(name)
	}
	if c.stop(name) {
		return !helper.isEmptied()
	}
	inner := collector{helpers: true}.of(f)
	for _, argument := range call.Arguments() {
		inner.seen[visit{f, code.Bare(argument)}] = true
	}
	inner.results(helper)
	return slices.ContainsFunc(inner.terms.Sorted(IsCall), func(term string) bool { return c.stop(strings.TrimSuffix(term, "()")) })
}

// results gathers what a helper returns, and the conditions on which that depends.
func (c *collector) results(helper *Frame) {
	helper.Walk(func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindReturnStatement, tsgo.KindIfStatement, tsgo.KindSwitchStatement, tsgo.KindCaseClause:
			c.value(helper, node.Expression())
		case tsgo.KindArrowFunction:
			if node.Body().Kind != tsgo.KindBlock {
				c.value(helper, node.Body())
			}
		default:
		}
		return true
	})
}

func (c *collector) variable(f *Frame, use *tsgo.Node) {
	if name := anchor.OuterName(f.File, use); name != "" {
		if name != "undefined" {
			c.terms["."+name] = true
			c.imported(f, use, name)
		}
		return
	}
	declaration := f.File.Declaration(use)
	if anchor.UnitsOf(f.File).At(declaration) != nil {
		c.function(f, use, use.Text())
		return
	}
	if overwritten := c.changes(f, use, declaration); !overwritten {
		c.declared(f, declaration)
	}
}

// imported gathers the value of a first-party constant or function in another file.
func (c *collector) imported(f *Frame, node *tsgo.Node, name string) {
	if !c.helpers || c.function(f, node, name) || f.depth >= maxDepth {
		return
	}
	if value := f.Code.Ref(node, "").Resolved(false); value.Node != nil && value.File != f.File && !value.IsModule && !tsgo.IsClass(value.Node) && !c.seen[visit{nil, value.Node}] {
		c.seen[visit{nil, value.Node}] = true
		c.value(f.enter(anchor.UnitsOf(value.File).Around(value.Node), nil), value.Node)
	}
}

func (c *collector) function(f *Frame, node *tsgo.Node, name string) bool {
	helper := f.Helper(node)
	if helper == nil || helper.isEmptied() {
		return false
	}
	c.terms[name+"()"] = true
	if c.helpers {
		c.results(helper)
	}
	return true
}

// changes gathers what was put into a variable before a use, back to the last
// assignment that surely ran. It reports whether there is such an assignment.
func (c *collector) changes(f *Frame, use, declaration *tsgo.Node) bool {
	for _, write := range slices.Backward(f.Code.Index().Writes[declaration]) {
		switch {
		case write.Node.End() > use.Pos():
		case isCall(write.Node):
			for _, argument := range write.Node.Arguments() {
				c.value(f, argument)
			}
		case code.IsAssignment(write.Node) && source.Unwrap(write.Node.Left()).Kind == tsgo.KindPropertyAccessExpression:
			c.key(f, source.NameOf(source.Unwrap(write.Node.Left())), write.Value)
		default:
			if c.value(f, write.Value); write.Fields == "" && replaces(write, use) {
				return true
			}
		}
	}
	return false
}

func (c *collector) declared(f *Frame, declaration *tsgo.Node) {
	switch declaration.Kind {
	case tsgo.KindBindingElement:
		c.value(f, declaration.Initializer())
		if declaration.Parent.Kind == tsgo.KindObjectBindingPattern && !declaration.IsRest() {
			term := "." + plainName(source.KeyOf(declaration))
			if c.terms[term] = true; c.near && IsTelling(term) {
				return
			}
		}
		helpers := c.helpers
		c.helpers = helpers && declaration.Parent.Parent.Kind == tsgo.KindParameter
		c.declared(f, declaration.Parent.Parent)
		c.helpers = helpers
	case tsgo.KindVariableDeclaration:
		if loop := declaration.Parent.Parent; loop.Kind == tsgo.KindForOfStatement || loop.Kind == tsgo.KindForInStatement {
			c.value(f, loop.Expression())
		}
		c.value(f, declaration.Initializer())
	case tsgo.KindParameter:
		c.parameter(f, declaration)
	default:
	}
}

func (c *collector) parameter(f *Frame, parameter *tsgo.Node) {
	function := parameter.Parent
	index := slices.Index(function.Parameters(), parameter)
	c.value(f, parameter.Initializer())
	holder := source.Parent(function)
	if arguments, known := f.passedFor(parameter); known {
		for _, argument := range arguments {
			c.value(f.caller, argument)
		}
		return
	}
	if holder.Kind == tsgo.KindCallExpression && anchor.UnitsOf(f.File).At(holder) == nil {
		// The parameter of a callback comes from what the method is called on.
		if object, method, ok := source.Member(holder.Expression()); ok && (f.Words.Pure.Spells(method) || f.Words.Comparisons.Spells(method)) {
			c.value(f, object)
			return
		}
	}
	c.terms["#"+strconv.Itoa(index+1)] = true
}
