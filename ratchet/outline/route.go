package outline

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
	"prevent/ratchet/anchor"
)

// routeAround returns the call that registers the route which node is part of, or nil.
func routeAround(node *tsgo.Node) *tsgo.Node {
	for node != nil && (node.Kind != tsgo.KindCallExpression || anchor.RouteName(node) == "") {
		node = node.Parent
	}
	return node
}

// ownMiddleware returns what a route runs before one of its arguments: those to its left, and an `all` earlier in its chain.
func (f *Frame) ownMiddleware(route *tsgo.Node, index int) []*Test {
	tests := f.middleware(route, route.Arguments()[:index])
	for link, _, _ := source.Member(route.Expression()); link != nil && isCall(link); link, _, _ = source.Member(link.Expression()) {
		if isUse(link) {
			tests = append(tests, f.middleware(link, link.Arguments())...)
		}
	}
	return tests
}

// isUse recognises the calls that put middleware before the routes that follow.
func isUse(call *tsgo.Node) bool {
	return lastSegment(source.DottedName(call)) == "use" || strings.HasPrefix(anchor.RouteName(call), "all ")
}

// MountsIn returns, for each `use` in a file that mounts the router of this route, the middleware that comes first.
func (f *Frame) MountsIn(file *source.File) [][]*Test {
	if f.Node.Kind != tsgo.KindCallExpression {
		return nil
	}
	router, _, _ := source.Member(f.Node.Expression())
	isRouter := func(node *tsgo.Node) bool {
		if file == f.File {
			return file.TextOf(node) == file.TextOf(router)
		}
		origin, imported := file.Origin(node)
		return imported && f.project.Resolve(file.Path, origin.Module).Path == f.File.Path
	}
	var mounts [][]*Test
	for _, name := range uses(file)["use"] {
		use := source.Parent(name.Parent)
		if use == nil || use.Kind != tsgo.KindCallExpression || use.Expression() != name.Parent {
			continue
		}
		if i := slices.IndexFunc(use.Arguments(), isRouter); i >= 0 {
			holder := Read(f.project, anchor.UnitsOf(file).Around(use))
			mounts = append(mounts, append(holder.middleware(use, use.Arguments()[:i]), holder.above(use.Parent, use, false)...))
		}
	}
	return mounts
}

// decorators returns the guards that decorate the method or class of which node is a part.
func (f *Frame) decorators(node *tsgo.Node) []*Test {
	if node.Kind == tsgo.KindDecorator || node.Parent.Kind != tsgo.KindMethodDeclaration && !tsgo.IsClass(node.Parent) {
		return nil
	}
	var tests []*Test
	node.Parent.ForEachChild(func(child *tsgo.Node) bool {
		if child.Kind != tsgo.KindDecorator {
			return false
		}
		words, decorator := Words(), source.Unwrap(child.Expression())
		switch name := source.DottedName(decorator); {
		case words.Names.Carriers.Has(name) && isCall(decorator):
			tests = append(tests, f.middleware(decorator, decorator.Arguments())...)
		case words.Stems.Checks.In(name), words.Stems.Security.In(name):
			tests = append(tests, f.middleware(child, []*tsgo.Node{decorator})...)
		}
		return false
	})
	return tests
}

// misses reports whether a call of `use` is plainly for other paths than a route's.
// The paths of two routers cannot be compared, since one may be mounted in the other.
func (f *Frame) misses(use, route *tsgo.Node) bool {
	if route == nil || len(use.Arguments()) < 2 {
		return false
	}
	user, _, _ := source.Member(use.Expression())
	router, _, _ := source.Member(route.Expression())
	if user == nil || f.File.TextOf(user) != f.File.TextOf(router) {
		return false
	}
	mounts := []*tsgo.Node{f.File.Value(use.Arguments()[0])}
	if mounts[0].Kind == tsgo.KindArrayLiteralExpression {
		mounts = mounts[0].Elements()
	}
	path, known := source.StringValue(route.Arguments()[0])
	return known && !slices.ContainsFunc(mounts, func(node *tsgo.Node) bool {
		mount, isPath := source.StringValue(f.File.Value(node))
		return !isPath || mayCover(mount, path)
	})
}

func mayCover(mount, path string) bool {
	isSlash := func(r rune) bool { return r == '/' }
	segments := strings.FieldsFunc(path, isSlash)
	for i, segment := range strings.FieldsFunc(mount, isSlash) {
		switch {
		case strings.ContainsAny(segment, "*?+({"):
			return true
		case i >= len(segments), segment[0] != ':' && !strings.EqualFold(segment, segments[i]):
			return false
		}
	}
	return true
}
