package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// lookahead is how many calls deep mayReachSink looks before it assumes that there is one.
const lookahead = 4

// reach asks whether a function can lead to a sink of some rules within depth calls.
type reach struct {
	rules *group
	depth int
}

// mayReachSink tells, by the names that carry them, whether a function's parameters can get to a sink. Those of most functions cannot.
func (r ref) mayReachSink(depth int) bool {
	reaches, err := code.Shared(r.Ref, reach{r.group, depth}, func(function code.Ref) bool {
		return r.newAnalysis(function.Model, code.AllRules).of(function).looksAhead(depth)
	})
	return reaches || err != nil
}

func (r ref) looksAhead(depth int) (reaches bool) {
	carriers := spread(r.Node, r.Node.Parameters())
	var calls []*tsgo.Node
	source.Walk(r.Node, func(node *tsgo.Node) bool {
		if reaches || !carriers.within(node) {
			return false
		}
		if r.isTextSink(node) {
			reaches = true
		} else if isSite(node) && !code.IsElement(node) {
			reaches = r.mayBeSink(node, carriers)
			if code.IsCall(node) && slices.ContainsFunc(code.ArgumentsOf(node), carriers.within) && r.MayBeOurs(node) {
				calls = append(calls, node)
			}
		}
		return true
	})
	return reaches || slices.ContainsFunc(calls, func(call *tsgo.Node) bool { return r.mayLeadToSink(call, depth-1) })
}

func (r ref) mayBeSink(site *tsgo.Node, carriers carriers) bool {
	return slices.ContainsFunc(r.sinksAt(site), func(sink *code.Use) bool {
		m := code.Match{Entry: sink.Entry, Anywhere: true}
		return m.Whole(sink.Term, r.Unit.Ref(site, "")) && slices.ContainsFunc(r.matched(&m), func(value ref) bool {
			// No statement or command is spliced into `Promise.all([…])` or `cache.get({…})`.
			if kind := code.Bare(value.Node).Kind; sink.Whole == 0 && !sink.Deep && value.Fields == "" &&
				(kind == tsgo.KindObjectLiteralExpression || kind == tsgo.KindArrayLiteralExpression) {
				return false
			}
			return !site.Holds(value.Node) || carriers.within(value.Node)
		})
	})
}

// mayLeadToSink holds for a call that is worth following if it is handed a source.
func (r ref) mayLeadToSink(call *tsgo.Node, depth int) bool {
	callees := r.Callees(call)
	if callees == nil {
		return !code.IsElement(call) && r.isSinkElsewhere(call)
	}
	// What a constructor stores may be used by any method.
	return depth == 0 || slices.ContainsFunc(callees, func(callee code.Ref) bool {
		return call.Kind == tsgo.KindNewExpression && hasMethods(callee.Node) || r.of(callee).mayReachSink(depth)
	})
}

// isSinkElsewhere holds for a call of a name that another file gives to a sink: `export const run = promisify(exec)`.
func (r ref) isSinkElsewhere(call *tsgo.Node) bool {
	return slices.ContainsFunc(r.Elsewhere(&r.sinks, call), func(sink *code.Use) bool {
		m := code.Match{Entry: sink.Entry, Far: true, Anywhere: true}
		return m.Whole(sink.Term, r.Unit.Ref(call, ""))
	})
}

// sinksAt returns the sinks that may match at a site or a string.
func (r ref) sinksAt(node *tsgo.Node) []*code.Use {
	if isSite(node) {
		return r.sinks.Candidates(r.KeysOf(node))
	}
	return r.sinks.Others
}

func hasMethods(constructor *tsgo.Node) bool {
	return constructor.Kind != tsgo.KindConstructor || code.HasKind(constructor.Parent, tsgo.KindMethodDeclaration) || code.HasKind(constructor.Parent, tsgo.KindArrowFunction)
}

func isSite(node *tsgo.Node) bool {
	return code.IsCall(node) || node.Kind == tsgo.KindJsxAttribute || code.IsAssignment(node)
}
