package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// routeAround returns the route whose handler holds r, or nil.
func (r ref) routeAround() *code.Route {
	for function := source.EnclosingFunction(r.Node); function != nil; function = source.EnclosingFunction(function) {
		if route := r.RouteOf(function); route != nil && route.Handler().Node == function {
			return route
		}
	}
	return nil
}

// handlerAround is routeAround for a function that only looks like a handler.
func (r ref) handlerAround() *code.Route {
	for _, route := range r.Handlers() {
		if route.Framework == nil && route.Handler().Node.Holds(r.Node) {
			return route
		}
	}
	return nil
}

// admitted applies to a source, which is read at r, what its route has checked before the handler ran.
func (r ref) admitted(t taint) taints {
	if r.rough {
		return taints{t}
	}
	route := r.routeAround()
	if route == nil {
		return r.sentBy(r.handlerAround(), taints{t})
	}
	ts := r.sentBy(route, taints{t}.checked(r.middlewareChecks(route)))
	for _, schema := range r.schemasOf(route) {
		ts = ts.after(schema.validatingSome(code.Fields(t.id)))
	}
	return ts
}

// sentBy casts doubt, for the rules that trust administrators, on the input of a route that is only for them.
func (a *analysis) sentBy(route *code.Route, ts taints) taints {
	if route == nil || a.rough || a.opaque.Entry != nil || !slices.ContainsFunc(ts, func(t taint) bool { return t.live&a.trustsAdmins&a.active != 0 }) {
		return ts
	}
	if check := code.Remember(a.Model, &a.adminChecks, route, route.AdminCheck); check.Node != nil {
		return ts.after(effect{doubts: a.trustsAdmins, why: a.of(check).cause(adminsOnly)})
	}
	return ts
}

// middlewareChecks returns what holds wherever a route's middleware passes the request on.
func (a *analysis) middlewareChecks(route *code.Route) []check {
	return code.Remember(a.Model, &a.admissions, route, func() (found []check) {
		for _, layer := range route.Layers() {
			function := a.middleware(route, layer)
			if function.Node == nil {
				continue
			}
			var branches [][]check
			for _, facts := range function.Passings(code.Returns) {
				branches = append(branches, function.proved(facts))
			}
			found = append(found, slices.DeleteFunc(common(branches...), func(c check) bool { return c.subject.isParameter })...)
		}
		return found
	})
}

// middleware returns the function that a layer runs for each request, or the zero ref.
func (a *analysis) middleware(route *code.Route, layer code.Ref) ref {
	function := layer.Function()
	if made := layer.Resolved(false); function.Node == nil && made.Node != nil && made.Fields == "" && made.Node.Kind == tsgo.KindCallExpression {
		function = made.Made().Function()
		// Another function that a call is given, such as a validator, is not given the request.
		if wrapped := made.Wrapped(); wrapped.Node != nil && code.Has(wrapped.Node, wrapped.HandsOn) {
			function = wrapped
		}
	}
	if function.Node == nil || len(code.ParametersOf(function.Node)) == 0 || !route.IsRouted() {
		return ref{}
	}
	route.Adopt(function)
	return a.of(function)
}

// schemasOf lists the route's own schemas, and those that it gives to validating middleware. One that cannot be read is its layer.
func (a *analysis) schemasOf(route *code.Route) (schemas []ref) {
	for _, schema := range route.Schemas {
		schemas = append(schemas, a.of(schema))
	}
	for _, layer := range route.OwnLayers() {
		if layer.MemberOf(code.SetValidators) == code.Outside {
			continue
		}
		if call := layer.Resolved(true); code.IsCall(call.Node) && len(code.ArgumentsOf(call.Node)) > 0 {
			arguments := code.ArgumentsOf(call.Node)
			schemas = append(schemas, a.of(call.Ref(arguments[len(arguments)-1], "")))
		} else if code.LayerCode(layer).Node == nil {
			schemas = append(schemas, a.of(layer))
		}
	}
	return schemas
}

// validatingSome is validating for a schema of the whole request, or of a part such as its body.
func (r ref) validatingSome(f code.Fields) effect {
	const maxParts = 3 // ctx.request.body
	for range maxParts + 1 {
		if e, found := r.schemaAt(f, reading{}); found && f != "" {
			return r.blaming(unknownSchema, e)
		}
		_, f = f.First()
	}
	return r.doubting(unknownSchema)
}

// leftByMiddleware traces what a route's middleware stores in the fields of the parameter r, as in `res.locals.user`.
func (r ref) leftByMiddleware() (ts taints) {
	if r.probing || r.Fields == "" || r.Fields == code.Deep {
		return nil
	}
	route := r.RouteOf(r.Node.Parent)
	if route == nil || !route.IsRouted() || route.Handler().Node != r.Node.Parent {
		return nil
	}
	for _, layer := range route.OwnLayers() {
		if function := r.middleware(route, layer); function.Node != nil {
			left := function.storedIn(code.IndexOf(r.Node), r.Fields)
			ts = r.union(ts, slices.DeleteFunc(slices.Clone(left), func(t taint) bool { return t.isParameter }))
		}
	}
	return ts
}

// storedIn traces what the function r writes into the fields f of its parameter at a position.
func (r ref) storedIn(position int, f code.Fields) taints {
	parameters := code.ParametersOf(r.Node)
	if position < 0 || position >= len(parameters) {
		return nil
	}
	parameter := r.ref(parameters[position], f)
	return code.Remember(r.Model, &r.stores, parameter, func() taints {
		s := parameter.search()
		s.collect(func(w code.Write) bool { return w.Fields != "" || w.Kind == code.Lends })
		return s.found
	})
}

// validatedInput applies a route's schemas to the input of its handler, of which the parameter r asks for rest.
func (r ref) validatedInput(ts taints, rest code.Fields) taints {
	route := r.RouteOf(r.Node.Parent)
	ts = r.sentBy(route, ts)
	for _, schema := range route.Schemas {
		if e, found := r.of(schema).schemaAt(rest, reading{}); found {
			return ts.after(r.of(schema).blaming(unknownSchema, e))
		}
	}
	for _, schema := range route.Schemas {
		ts = ts.after(r.of(schema).validatingSome(r.Fields))
	}
	return ts
}

// piped is the effect of the pipes in a parameter's decorator: `@Param("id", ParseIntPipe)`.
func (r ref) piped() (e effect) {
	for _, decorator := range r.Node.Decorators() {
		source.Walk(decorator, func(node *tsgo.Node) bool {
			if node.Kind == tsgo.KindIdentifier {
				r.addSchemaNamed(&e, node.Text())
			}
			return true
		})
	}
	return e
}
