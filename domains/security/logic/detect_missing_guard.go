package logic

import (
	"fmt"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/source"
)

// guardLexicon is detectors/missing-guard/lexicon.yaml. The other lists add to the shared vocabulary's.
type guardLexicon struct {
	Open, Public, Authenticators, Authorizers Names
	PerRecord                                 Names `yaml:"per-record"`
}

// MissingGuard finds a route that lacks the kind of guard that its siblings have.
func MissingGuard(d *detector.Detector) (detector.Check, error) {
	lex := &guardLexicon{}
	return func(p *detector.Pass) error {
		lex.check(p)
		return nil
	}, LoadLexicon(d, lex)
}

// route is a handler with the names of its guards, where it has them.
type route struct {
	*Handler
	authenticator, authorizer string
}

// siblingsNeeded is how many guarded siblings make a rule. Reads are often open, and a file exports few methods.
func (r route) siblingsNeeded() int {
	switch {
	case !r.Mutates():
		return 3
	case r.Style == Exported:
		return 1
	}
	return 2
}

func (l *guardLexicon) check(p *detector.Pass) {
	handlers := Handlers(p.File)
	if len(handlers) < 2 {
		return
	}
	var routes []route
	for _, handler := range handlers {
		if handler.Style != Loose && handler.Method != "" {
			routes = append(routes, l.guardsOf(p, handler))
		}
	}
	for _, r := range routes {
		if r.authorizer != "" || l.isOpen(r) || r.authenticator == "" && Known().Public.Within(lastSegments(p.File.Path, 2)) {
			continue
		}
		// A route that reads is held only to the standard of others that read.
		siblings := slices.DeleteFunc(slices.Clone(routes), func(other route) bool {
			return other.Handler == r.Handler || other.Style != r.Style || other.Group != r.Group || l.isOpen(other) || !r.Mutates() && other.Mutates()
		})
		if guard, count := l.lacking(p, r, siblings); guard != "" {
			p.Report(p.File, r.Site, contract.Finding{
				Code:    source.Hash(r.Method, strings.TrimPrefix(r.Route, p.File.Path)),
				Message: fmt.Sprintf("%s has no guard such as %s, which %d of its %d siblings have", r.Title(), guard, count, len(siblings)),
			})
		}
	}
}

func (l *guardLexicon) isOpen(r route) bool {
	name := r.Route
	if r.Style == Exported {
		name = lastSegments(name, 3)
	}
	return r.Layer(&l.Open) != nil && r.Style != Procedure || Known().Public.Within(name) || l.Public.Within(name)
}

func lastSegments(path string, count int) string {
	segments := strings.Split(path, "/")
	return strings.Join(segments[max(0, len(segments)-count):], "/")
}

// lacking returns a guard that most of the siblings have and the route does not, and how many have one.
func (l *guardLexicon) lacking(p *detector.Pass, r route, siblings []route) (guard string, count int) {
	most := func(of func(route) string) (example string, count int) {
		for _, sibling := range siblings {
			if name := of(sibling); name != "" {
				if count++; example == "" {
					example = name
				}
			}
		}
		if count*3 < len(siblings)*2 || count < r.siblingsNeeded() {
			return "", 0
		}
		return example, count
	}
	if r.authenticator == "" {
		guard, count = most(func(s route) string { return s.authenticator })
	}
	if guard == "" {
		guard, count = most(func(s route) string { return s.authorizer })
	}
	creates := Known().Creates.Match(r.Route) || r.Style == Routed && r.Method == "POST" && !strings.Contains(r.Route, ":")
	if guard == "" || creates && l.PerRecord.Match(guard) || l.guardedWithin(p, r, guard) {
		return "", 0
	}
	return guard, count
}

func (l *guardLexicon) isAuthorizer(name string) bool {
	return Known().Authorizers.Match(name) || l.Authorizers.Match(name)
}

func (l *guardLexicon) isAuthenticator(name string) bool {
	known := Known()
	return known.Authenticators.Match(name) || known.Sessions.Match(name) || l.Authenticators.Match(name)
}

func (l *guardLexicon) guardsOf(p *detector.Pass, handler *Handler) route {
	r := route{Handler: handler}
	note := func(name string) {
		if r.authorizer == "" && l.isAuthorizer(name) {
			r.authorizer = name
		}
		if r.authenticator == "" && (l.isAuthenticator(name) || r.authorizer != "") {
			r.authenticator = name
		}
	}
	for _, layer := range handler.Layers {
		name := source.DottedName(layer)
		root, _, _ := strings.Cut(name, ".")
		note(name)
		note(root)
	}
	if handler.Function == nil {
		return r
	}
	for _, call := range Calls(p.File, handler.Function) {
		if access, ok := AccessOf(p.File, call); ok && access.Verb != Read {
			continue // updateRole is no guard
		}
		if l.isAuthorizer(call.Name) && Enforced(p.Project, p.File, call) || l.isAuthenticator(call.Name) {
			note(call.Name)
		}
	}
	return r
}

// guardedWithin looks for a guard of another form: a test of the caller in the handler, or a guard in what it calls.
func (l *guardLexicon) guardedWithin(p *detector.Pass, r route, guard string) bool {
	file, function := p.File, r.Function
	if function == nil {
		found, ok := Function(p.Project, file, r.Reference)
		if !ok {
			return false
		}
		file, function = found.File, found.Node
	}
	handler := &Handler{Style: r.Style, Function: function, Layers: r.Layers}
	isCaller := func(node *tsgo.Node) bool {
		return IsReference(node) && handler.Origin(file, node).Party == Server
	}
	testsCaller := Has(function, func(node *tsgo.Node) bool {
		if node.Kind != tsgo.KindIfStatement || !Refuses(node.Then()) {
			return false
		}
		return Fed(file, node.Expression(), isCaller) && !Has(node.Expression(), func(part *tsgo.Node) bool {
			call, ok := CallAt(part)
			return ok && l.isAuthorizer(call.Name) // one that is not enforced
		})
	})
	// Where siblings check in their bodies, a query that names the caller does the same job.
	inBody := !slices.ContainsFunc(Handlers(p.File), func(other *Handler) bool {
		return slices.ContainsFunc(other.Layers, func(layer *tsgo.Node) bool { return strings.HasPrefix(source.DottedName(layer), guard) })
	})
	scoped := inBody && slices.ContainsFunc(Accesses(file, function), func(access Access) bool {
		return !l.isAuthorizer(access.Name) && slices.ContainsFunc(access.Arguments, func(argument *tsgo.Node) bool { return Fed(file, argument, isCaller) })
	})
	return testsCaller || scoped || Reaches(p.Project, source.Definition{File: file, Node: function}, 2, func(code source.Definition) bool {
		return (code.Node != function || r.Function == nil) && slices.ContainsFunc(Calls(code.File, code.Node), func(call Call) bool {
			return l.isAuthorizer(call.Name) || !l.isAuthorizer(guard) && l.isAuthenticator(call.Name)
		})
	})
}
