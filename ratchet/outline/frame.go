// Package outline reads a function as a lock needs it: the sites where it acts,
// the tests that come before each, and the terms that a value is made of.
//
// Nothing here depends on layout or on the name of a local. Variables are
// followed to their values and calls into their helpers, within a budget of
// steps. Locks store terms, site names and shapes, so their spelling must never change.
package outline

import (
	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
	"prevent/ratchet/anchor"
)

// maxDepth is how many calls deep helpers are followed.
const maxDepth = 3

// Frame is a unit being read, with the call that led to it. It is not safe for concurrent use.
type Frame struct {
	*anchor.Unit
	project *source.Project

	// call, in caller, reached this unit; it is a bare name where the unit is handed over as a callback.
	call   *tsgo.Node
	caller *Frame
	depth  int

	helpers map[*tsgo.Node]*Frame
	scanned map[*tsgo.Node][]*Test
	sites   []*Site
}

// Read starts reading a unit. project resolves its imports.
func Read(project *source.Project, unit *anchor.Unit) *Frame {
	return &Frame{Unit: unit, project: project, helpers: map[*tsgo.Node]*Frame{}, scanned: map[*tsgo.Node][]*Test{}}
}

func (f *Frame) enter(unit *anchor.Unit, call *tsgo.Node) *Frame {
	inner := Read(f.project, unit)
	inner.call, inner.caller, inner.depth = call, f, f.depth+1
	return inner
}

// Helper returns the first-party function that a call runs or that a name refers to, or nil.
func (f *Frame) Helper(node *tsgo.Node) *Frame {
	helper, known := f.helpers[node]
	if known || f.depth >= maxDepth {
		return helper
	}
	name := node
	if isCall(node) {
		name = source.Unwrap(node.Expression())
	}
	if unit := f.resolve(name); unit != nil && unit.Name != "" && !f.isReading(unit) {
		helper = f.enter(unit, node)
	}
	f.helpers[node] = helper
	return helper
}

func (f *Frame) isReading(unit *anchor.Unit) bool {
	return f != nil && (f.Unit == unit || f.caller.isReading(unit))
}

func (f *Frame) resolve(name *tsgo.Node) *anchor.Unit {
	object, member, isMember := source.Member(name)
	if !isMember && name.Kind != tsgo.KindIdentifier {
		return nil
	}
	if definition, ok := f.project.Definition(f.File, name); ok {
		if unit := unitOf(definition.File, definition.Node); unit != nil {
			return unit
		}
	}
	if !isMember {
		return unitOf(f.File, f.File.Declaration(name))
	}
	onThis, dotted := f.File.Value(object).Kind == tsgo.KindThisKeyword, source.DottedName(name)
	for _, unit := range anchor.UnitsOf(f.File).All {
		if unit.Name == dotted || onThis && lastSegment(unit.Name) == member {
			return unit
		}
	}
	return nil
}

// unitOf returns the unit that a declaration, or the value that it holds, stands for.
func unitOf(file *source.File, node *tsgo.Node) *anchor.Unit {
	if node == nil {
		return nil
	}
	units := anchor.UnitsOf(file)
	if unit := units.At(node); unit != nil || node.Parent == nil {
		return unit
	}
	if node.Kind == tsgo.KindParameter {
		return nil
	}
	return units.At(source.Parent(node))
}

// CallersIn returns the unit as each call in a file reaches it.
func (f *Frame) CallersIn(file *source.File) []*Frame {
	var frames []*Frame
	units := anchor.UnitsOf(file)
	for _, name := range uses(file)[lastSegment(f.Name)] {
		if name.Parent.Kind == tsgo.KindPropertyAccessExpression && name.Parent.Name() == name {
			name = name.Parent
		} else if name.Parent.Name() == name {
			continue
		}
		call := source.Parent(name)
		if !isCall(call) {
			continue
		}
		if source.Unwrap(call.Expression()) != name {
			call = name
		}
		if helper := Read(f.project, units.Around(call)).Helper(call); helper != nil && helper.Unit == f.Unit {
			frames = append(frames, helper)
		}
	}
	return frames
}

// CallerID names briefly the unit from which this one was reached.
func (f *Frame) CallerID() string { return "from-" + plainName(lastSegment(f.caller.Name)) }

// isHollow recognises a helper that was emptied: it calls, tests and compares nothing.
func (f *Frame) isHollow() bool {
	hollow := true
	f.Walk(func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindCallExpression, tsgo.KindNewExpression, tsgo.KindTaggedTemplateExpression:
			hollow = hollow && (isLogging(node) || isNext(f.File, node) || isStringifying(node))
		case tsgo.KindIfStatement, tsgo.KindConditionalExpression, tsgo.KindSwitchStatement, tsgo.KindThrowStatement,
			tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression:
			hollow = hollow && (node.Parent == f.Node || isLogging(node.Parent) || isStringifying(node.Parent))
		case tsgo.KindBinaryExpression:
			hollow = hollow && node == f.Node
		default:
		}
		return hollow
	})
	return hollow
}

// isNext recognises a middleware's call of the parameter that passes control on.
func isNext(file *source.File, call *tsgo.Node) bool {
	if !isCall(call) || len(call.Arguments()) > 0 || call.Expression().Kind != tsgo.KindIdentifier {
		return false
	}
	declaration := file.Declaration(call.Expression())
	return declaration != nil && declaration.Kind == tsgo.KindParameter
}

type identifiers map[string][]*tsgo.Node

// uses indexes a file's identifiers by their text, in source order.
func uses(file *source.File) identifiers {
	return source.Derived(file, func(file *source.File) identifiers {
		index := identifiers{}
		source.Walk(file.Root(), func(node *tsgo.Node) bool {
			if node.Kind == tsgo.KindIdentifier {
				index[node.Text()] = append(index[node.Text()], node)
			}
			return true
		})
		return index
	})
}

func isCall(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindCallExpression || node.Kind == tsgo.KindNewExpression
}

func isStringifying(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindCallExpression && Words().Names.Stringifying.Has(source.DottedName(node))
}

// isLogging leaves out a query of a table that is named like a logger, as in `db.log.findMany`.
func isLogging(node *tsgo.Node) bool {
	return isLeftOutOfShapes(node) && !Words().Stems.Queries.In(lastSegment(source.DottedName(node)))
}

// bare looks through `await` as well as what source.Unwrap does.
func bare(node *tsgo.Node) *tsgo.Node {
	for node = source.Unwrap(node); node != nil && node.Kind == tsgo.KindAwaitExpression; {
		node = source.Unwrap(node.Expression())
	}
	return node
}

func holds(outer, inner *tsgo.Node) bool {
	return outer != nil && outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}
