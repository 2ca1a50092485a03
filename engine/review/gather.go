package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// A role is how code uses a definition. Roles, never names, decide what is
// shown first.
type role int

const (
	called   role = iota // called, constructed, or a decorator or template tag
	handed               // a middleware, handler, schema or constant
	rendered             // a JSX component
	sibling              // a member of a class in use, though no use of it was seen
)

const (
	// maxSteps is how many imports away a definition may be. Those one step
	// away are owed, and are gaps if they do not fit; the rest fill the room.
	maxSteps = 2
	// maxWanted bounds the work for one file. No budget holds so many definitions.
	maxWanted = 5000
)

// A want is a definition that belongs in the bundle.
type want struct {
	file *source.File
	node *tsgo.Node // a statement, or a member of a class or object
	// steps counts imports from the reviewed file, and depth the helpers passed since the last.
	steps, depth int
	role         role
	order        int
}

// compareWants puts nearer definitions first. What a component or an unused
// method needs comes after all that is called.
func compareWants(a, b want) int {
	return cmp.Or(a.distance()-b.distance(), a.depth-b.depth, int(a.role-b.role), a.order-b.order)
}

func (w want) distance() int {
	if w.role >= rendered {
		return 2*w.steps + 1
	}
	return 2 * w.steps
}

type gatherer struct {
	Planner

	model  *code.Model
	bundle *Bundle
	queue  []want // sorted
	wanted int
	done   map[*tsgo.Node]bool
	unfit  []string
}

// gather adds to the bundle the first-party definitions that file reaches,
// except in files that the policy excludes.
func (p Planner) gather(file *source.File, bundle *Bundle) {
	if err := file.SyntaxError(); err != nil {
		bundle.Gaps = append(bundle.Gaps, fmt.Sprintf("its imports may not all be followed: %v", err))
	}
	if file.Root() == nil {
		return
	}
	bundle.Gaps = append(bundle.Gaps, p.Project.UnresolvedImports(file)...)
	g := &gatherer{Planner: p, model: code.New(context.Background(), p.Project, p.catalog.Knowledge), bundle: bundle, done: map[*tsgo.Node]bool{}}
	g.follow(want{file: file}, file.Root())
	for len(g.queue) > 0 {
		next := g.queue[0]
		g.queue = g.queue[1:]
		if next.file != file && !g.done[next.node] && !p.catalog.Excludes(next.file.Path) {
			g.done[next.node] = true
			g.show(next)
		}
	}
	if len(g.unfit) > 0 {
		const named = 3
		reason := "imported definitions do not fit the budget: " + strings.Join(g.unfit[:min(named, len(g.unfit))], ", ")
		if len(g.unfit) > named {
			reason += fmt.Sprintf(" and %d more", len(g.unfit)-named)
		}
		bundle.Gaps = append(bundle.Gaps, reason)
	}
}

// show adds one definition and queues what it uses. A class is shown member by
// member, so that a large one does not crowd out the rest.
func (g *gatherer) show(w want) {
	first, last := w.file.Line(w.file.Start(w.node)), w.file.Line(w.node.End())
	if tsgo.IsClass(w.node) {
		last = w.file.Line(w.node.MemberList().Pos())
	}
	if !g.bundle.add(w.file, first, last) {
		if w.steps == 1 && w.role != sibling {
			g.unfit = append(g.unfit, fmt.Sprintf("%s:%d", w.file.Path, first))
		}
		return
	}
	if holder := w.node.Parent; !tsgo.IsStatement(w.node) {
		// The line that opens the class or object says whose member this is.
		line := w.file.Line(w.file.Start(cmp.Or(holder.Name(), holder)))
		g.bundle.add(w.file, line, line)
	}
	if tsgo.IsClass(w.node) {
		g.wantMembers(w)
		return
	}
	g.follow(w, w.node)
}

// wantMembers owes what `new` runs. Methods are owed where a call names them.
func (g *gatherer) wantMembers(class want) {
	for _, member := range class.node.Members() {
		use := sibling
		if class.role == called && (member.Kind == tsgo.KindConstructor || member.Kind == tsgo.KindPropertyDeclaration) {
			use = called
		}
		g.want(class, g.model.In(class.file).Ref(member, ""), use)
	}
	if base := class.node.Extends(); base != nil {
		g.follow(class, base.Expression())
	}
}

// follow queues the definition of each name used in root.
func (g *gatherer) follow(from want, root *tsgo.Node) {
	source.Walk(root, func(node *tsgo.Node) bool {
		switch {
		case tsgo.IsType(node) || node.Kind == tsgo.KindImportDeclaration || node.Kind == tsgo.KindJsxClosingElement:
			return false
		case node.Kind == tsgo.KindExportDeclaration && node.ModuleSpecifier() != nil:
			g.followReexport(from, node)
			return false
		case startsChain(node):
			chain := longestChain(node)
			g.want(from, define(g.model.In(from.file).Ref(chain, "")), roleOf(chain))
		}
		return true
	})
}

// define returns the farthest code that a chain of names stands for: the object, where its member
// is not known. For a package's export it is the import, which tells the reader what the name is.
func define(value code.Ref) (definition code.Ref) {
	for alias := range value.Aliases(false) {
		isName := alias.Node.Kind == tsgo.KindIdentifier || alias.Node.Kind == tsgo.KindThisKeyword
		if !alias.IsModule && !isName {
			definition = alias
		}
		if alias.Node.Kind == tsgo.KindCallExpression && source.LoadedModule(alias.Node) == nil {
			break // the reader is to see the wrapper too
		}
	}
	return definition
}

// followReexport serves a route file that only exports a handler from elsewhere.
func (g *gatherer) followReexport(from want, declaration *tsgo.Node) {
	source.Walk(declaration, func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindExportSpecifier {
			g.want(from, define(g.model.In(from.file).Ref(node, "")), handed)
		}
		return true
	})
}

func (g *gatherer) want(from want, definition code.Ref, use role) {
	if definition.Node == nil {
		return
	}
	next := want{file: definition.File, node: unitOf(definition.Node), steps: from.steps, depth: from.depth + 1, role: use}
	if next.file != from.file {
		next.steps, next.depth = from.steps+1, 0
	}
	if from.role >= rendered {
		next.role = max(use, from.role)
	}
	if next.node == nil || g.done[next.node] || next.steps > maxSteps || next.steps > 1 && (next.role >= rendered || g.wanted > maxWanted) {
		return
	}
	if next.file == from.file && from.node != nil && from.node.Holds(next.node) && !tsgo.IsClass(from.node) {
		return
	}
	g.wanted++
	next.order = g.wanted
	at, _ := slices.BinarySearchFunc(g.queue, next, compareWants)
	g.queue = slices.Insert(g.queue, at, next)
}
