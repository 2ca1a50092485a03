// Package outline reads a function as a lock needs it: the sites where it acts,
// the tests that come before each, and the terms that a value is made of.
//
// Nothing here depends on layout or on the name of a local. Variables are
// followed to their values and calls into their helpers, within a budget of
// steps. Locks store terms, site names and shapes, so their spelling must never change.
package outline

import (
	"cmp"
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
	"prevent/ratchet/anchor"
)

// maxDepth is how many calls deep helpers are followed.
const maxDepth = 3

// Frame is a unit being read, with the call that led to it. It is not safe for concurrent use.
type Frame struct {
	*anchor.Unit
	// Code answers what the unit's file means.
	Code  *code.Unit
	Words *Lexicon

	// call, in caller, reached this unit; it is a bare name where the unit is handed over as a callback.
	call   *tsgo.Node
	caller *Frame
	depth  int

	helpers map[*tsgo.Node]*Frame
	scanned map[*tsgo.Node][]*Test
	sites   []*Site
}

// Read starts reading a unit of a model's project.
func Read(model *code.Model, unit *anchor.Unit) *Frame {
	return &Frame{Unit: unit, Code: model.In(unit.File), Words: WordsOf(model.Knowledge), helpers: map[*tsgo.Node]*Frame{}, scanned: map[*tsgo.Node][]*Test{}}
}

func (f *Frame) enter(unit *anchor.Unit, call *tsgo.Node) *Frame {
	inner := Read(f.Code.Model, unit)
	inner.call, inner.caller, inner.depth = call, f, f.depth+1
	return inner
}

// Helper returns the first-party function that a call runs or that a name refers to, or nil.
// It stops short of Unit.Callee: a stored lock knows a factory's method by name, and counts no site inside it.
func (f *Frame) Helper(node *tsgo.Node) *Frame {
	helper, known := f.helpers[node]
	if known || f.depth >= maxDepth {
		return helper
	}
	name := node
	if isCall(node) {
		name = source.Unwrap(node.Expression())
	}
	if unit := unitOf(f.Code.Ref(name, "").Resolved(false)); unit != nil && !f.isReading(unit) {
		helper = f.enter(unit, node)
	}
	f.helpers[node] = helper
	return helper
}

// isConstant takes the frame's call into account.
func (f *Frame) isConstant(node *tsgo.Node) bool {
	return f.Code.IsConstantGiven(node, func(parameter *tsgo.Node) bool {
		arguments, known := f.passedFor(parameter)
		return known && !slices.ContainsFunc(arguments, func(argument *tsgo.Node) bool { return !f.caller.isConstant(argument) })
	})
}

// passedFor returns what the frame's call passes for a parameter, if that is one of the function which it calls.
func (f *Frame) passedFor(parameter *tsgo.Node) (arguments []*tsgo.Node, known bool) {
	function := parameter.Parent
	if f.call == nil || !isCall(f.call) || function != f.Node && source.Parent(function) != f.Node {
		return nil, false
	}
	return code.ArgumentsFor(f.call, parameter), true
}

func (f *Frame) isReading(unit *anchor.Unit) bool {
	return f != nil && (f.Unit == unit || f.caller.isReading(unit))
}

// unitOf returns the named unit that is a value: a function, or a call that wraps one.
func unitOf(value code.Ref) *anchor.Unit {
	if value.Node == nil || value.Fields != "" || value.IsModule || !tsgo.IsFunction(value.Node) && !isCall(value.Node) {
		return nil
	}
	units := anchor.UnitsOf(value.File)
	if unit := cmp.Or(units.At(value.Node), units.At(source.Parent(value.Node))); unit != nil && unit.Name != "" && !unit.IsRoute() {
		return unit
	}
	return nil
}

// function returns the unit's function or the call that wraps it, or else the unit's own node.
func (f *Frame) function() *tsgo.Node {
	switch f.Node.Kind {
	case tsgo.KindVariableDeclaration, tsgo.KindPropertyDeclaration, tsgo.KindPropertyAssignment:
		return source.Unwrap(f.Node.Initializer())
	case tsgo.KindExportAssignment:
		return source.Unwrap(f.Node.Expression())
	case tsgo.KindBinaryExpression:
		return source.Unwrap(f.Node.Right())
	default:
		return f.Node
	}
}

// Callers returns the unit as each call in the project reaches it, tests aside. It searches the
// tree. There are none where some cannot be read, or where a framework calls it too.
func (f *Frame) Callers() (frames []*Frame) {
	if f.Name == "" || f.IsRoute() {
		return nil
	}
	function := f.Code.Ref(f.function(), "")
	if function.Wrapped().IsServed() {
		return nil
	}
	mentions, all := function.Mentions()
	for _, mention := range mentions {
		call := code.CallOf(mention.Node)
		switch {
		case code.IsExport(mention.Node):
			continue
		case !all, call == nil && !isCall(source.Parent(mention.Node)):
			return nil
		case call == nil:
			call = mention.Node // it is handed over
		}
		frames = append(frames, Read(f.Code.Model, anchor.UnitsOf(mention.File).Around(call)).enter(f.Unit, call))
	}
	// A stored lock may not know what its callers in demos and docs had checked, so those alone prove nothing.
	if !slices.ContainsFunc(frames, func(called *Frame) bool { return !IsNoise(f.Code.Model, called.caller.File.Path) }) {
		return nil
	}
	return frames
}

// SpeaksOfSecurity reports whether the text of a node has a word of security.
func (f *Frame) SpeaksOfSecurity(node *tsgo.Node) bool {
	return f.Words.SecurityStems.Begins(f.File.TextOf(node))
}

// Cleans reports whether a function that the unit calls is a sanitizer, by its name or by the sets.
func (f *Frame) Cleans(name string) bool {
	return f.Words.SanitizerStems.Begins(name) || !f.Words.Narrowing.Spells(name) && !f.Words.Pure.Spells(name) && slices.ContainsFunc(f.Sites(), func(site *Site) bool {
		return code.LastName(site.Name) == name && (f.Code.IsIn("html-safe", site.Node) || f.Code.IsIn("path-safe", site.Node))
	})
}

// CallerID names briefly the unit from which this one was reached.
func (f *Frame) CallerID() string { return "from-" + plainName(code.LastName(f.caller.Name)) }

// isEmptied recognises a helper that was emptied: it calls, tests and compares nothing.
func (f *Frame) isEmptied() bool {
	hollow := true
	f.Walk(func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindCallExpression, tsgo.KindNewExpression, tsgo.KindTaggedTemplateExpression:
			hollow = hollow && (f.isLogging(node) || f.isNext(node) || f.isStringifying(node))
		case tsgo.KindIfStatement, tsgo.KindConditionalExpression, tsgo.KindSwitchStatement, tsgo.KindThrowStatement,
			tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression:
			hollow = hollow && (node.Parent == f.Node || f.isLogging(node.Parent) || f.isStringifying(node.Parent))
		case tsgo.KindBinaryExpression:
			hollow = hollow && node == f.Node
		default:
		}
		return hollow
	})
	return hollow
}

// isNext holds for a middleware's plain call of the parameter that passes control on.
func (f *Frame) isNext(call *tsgo.Node) bool {
	return isCall(call) && len(call.Arguments()) == 0 && f.Code.Ref(f.File.Root(), "").HandsOn(call)
}

func isCall(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindCallExpression || node.Kind == tsgo.KindNewExpression
}

func (f *Frame) isStringifying(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindCallExpression && f.Words.Stringifying.Spells(source.DottedName(node))
}

// isLogging leaves out a query of a table that is named like a logger, as in `db.log.findMany`.
func (f *Frame) isLogging(node *tsgo.Node) bool {
	return isLeftOutOfShapes(node) && !f.Words.QueryStems.Begins(code.LastName(source.DottedName(node)))
}
