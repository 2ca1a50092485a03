package flow

import (
	"slices"
	"sync"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// lookahead is how many calls deep mayReachSink looks before it assumes that there is one.
const lookahead = 4

// reachCache remembers mayReachSink for all files. Its answers depend on the
// function alone and are charged to no file's budget, so sharing them changes no result.
type reachCache struct {
	lock    sync.RWMutex
	answers map[reachKey]bool
}

type reachKey struct {
	function *tsgo.Node
	depth    int
}

// mayReachSink tells, by the names that carry them, whether a function's parameters can get to a sink. Those of most functions cannot.
func (r ref) mayReachSink(depth int) bool {
	cache, key := &r.reach, reachKey{r.node, depth}
	cache.lock.RLock()
	reaches, known := cache.answers[key]
	cache.lock.RUnlock()
	if known {
		return reaches
	}
	a := r.newAnalysis(r.project, allRules)
	a.rough = true
	if err := a.run(func() { reaches = a.unit(r.file).looksAhead(r.node, depth) }); err != nil {
		reaches = true
	}
	cache.lock.Lock()
	defer cache.lock.Unlock()
	cache.answers[key] = reaches
	return reaches
}

func (u *unit) looksAhead(function *tsgo.Node, depth int) (reaches bool) {
	carriers := spread(function, function.Parameters())
	var calls []*tsgo.Node
	source.Walk(function, func(node *tsgo.Node) bool {
		if reaches || !carriers.within(node) {
			return false
		}
		if isSite(node) && !isElement(node) {
			reaches = u.mayBeSink(node, carriers)
			if isCall(node) && slices.ContainsFunc(argumentsOf(node), carriers.within) && u.mayBeOurs(node) {
				calls = append(calls, node)
			}
		}
		return true
	})
	return reaches || slices.ContainsFunc(calls, func(call *tsgo.Node) bool { return u.mayLeadToSink(call, depth-1) })
}

func (u *unit) mayBeSink(site *tsgo.Node, carriers *carriers) bool {
	return slices.ContainsFunc(u.sinks.candidates(u.keysOf(site)), func(sink *use) bool {
		m := match{entry: sink.entry, anywhere: true}
		return m.whole(sink.term, u.ref(site, "")) && slices.ContainsFunc(m.values(), func(value ref) bool {
			// No statement or command is spliced into `Promise.all([…])` or `cache.get({…})`.
			if kind := bare(value.node).Kind; sink.whole == 0 && !sink.deep && value.fields == "" &&
				(kind == tsgo.KindObjectLiteralExpression || kind == tsgo.KindArrayLiteralExpression) {
				return false
			}
			return !holds(site, value.node) || carriers.within(value.node)
		})
	})
}

// mayLeadToSink holds for a call that is worth following if it is handed a source.
func (u *unit) mayLeadToSink(call *tsgo.Node, depth int) bool {
	callee := u.callee(call)
	if callee.node == nil {
		return !isElement(call) && u.isSinkElsewhere(call)
	}
	// What a constructor stores may be used by any method.
	return depth == 0 || call.Kind == tsgo.KindNewExpression && hasMethods(callee.node) || callee.mayReachSink(depth)
}

// isSinkElsewhere holds for a call of a name that another file gives to a sink: `export const run = promisify(exec)`.
func (u *unit) isSinkElsewhere(call *tsgo.Node) bool {
	return slices.ContainsFunc(u.sinks.candidates(u.ref(calleeOf(call), "").lastNames(false)), func(sink *use) bool {
		m := match{entry: sink.entry, far: true, anywhere: true}
		return m.whole(sink.term, u.ref(call, ""))
	})
}

func hasMethods(constructor *tsgo.Node) bool {
	return constructor.Kind != tsgo.KindConstructor || contains(constructor.Parent, tsgo.KindMethodDeclaration) || contains(constructor.Parent, tsgo.KindArrowFunction)
}

// mayBeOurs reports, without reading another file, whether a call may run a function of the project.
func (u *unit) mayBeOurs(call *tsgo.Node) bool {
	switch target := u.ref(calleeOf(call), "").resolved(true); {
	case target.node == nil:
		return false
	case target.isModule:
		return u.project.Resolve(u.file.Path, target.node.Text()).Kind == source.FirstParty
	default:
		return tsgo.IsFunction(target.node) || tsgo.IsClass(target.node)
	}
}

func isSite(node *tsgo.Node) bool {
	return isCall(node) || node.Kind == tsgo.KindJsxAttribute || isAssignment(node)
}
