package logic

import (
	"fmt"
	"slices"
	"strings"

	"prevent/engine/code"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/source"
)

// csrfLexicon is detectors/csrf/lexicon.yaml, which describes each list.
type csrfLexicon struct {
	Sessions, Defences, Setters texts
	Protections, Cookies, Hooks code.Names
	Tokens                      code.Names
}

// CSRF finds routes that change state on the strength of a cookie alone.
func CSRF(d *detector.Detector) (detector.Check, error) {
	lex := &csrfLexicon{}
	return func(p *detector.Pass) error {
		lex.check(p)
		return nil
	}, loadLexicon(d, lex)
}

func (l *csrfLexicon) check(p *detector.Pass) {
	var open []*code.Route
	protection := ""
	for _, h := range p.Code.Routes() {
		if !h.IsRouted() {
			continue
		}
		if h.Method == "GET" && changesByName(h) && !h.IsOpen() && h.Authenticated() && l.hasCookies(p, h) {
			reportForgeable(p, h, h.Title()+" changes state, and a link on any site sends a GET with the session cookie")
		}
		layers := h.OwnLayers()
		if at := slices.IndexFunc(layers, func(layer code.Ref) bool { return l.Protections.In(layer.Node) }); at >= 0 {
			protection = code.LayerName(layers[at])
		} else if h.Mutates() && !l.Hooks.Within(h.Path) && !l.checksItself(h) {
			open = append(open, h)
		}
	}
	if protection != "" {
		for _, h := range open {
			if l.usesCookie(h) {
				reportForgeable(p, h, fmt.Sprintf("%s changes state for the session's user without %s, which other routes here have", h.Title(), protection))
			}
		}
		return
	}
	if len(open) == 0 || !l.hasSessions(p) || l.isDefended(p) {
		return
	}
	// One defence serves a whole router, so its first route stands for the others.
	if at := slices.IndexFunc(open, func(h *code.Route) bool { return !h.IsOpen() && l.usesCookie(h) }); at >= 0 {
		reportForgeable(p, open[at], open[at].Title()+" changes state for whoever has the session cookie, and the application has no defence against forged requests")
	}
}

// changesByName holds where a route's path says that it changes or deletes, and its handler does, with no token to ask for.
func changesByName(h *code.Route) bool {
	handler, known := h.Handler(), h.Site.Known()
	return handler.Node != nil && (known.Deletes.Within(h.Path) || known.Updates.Within(h.Path)) && !known.Credentials.In(handler.Node) &&
		slices.ContainsFunc(handler.Accesses(handler.Node), func(access code.Access) bool { return access.Verb >= code.Update })
}

func (l *csrfLexicon) hasCookies(p *detector.Pass, h *code.Route) bool {
	return l.hasSessions(p) || l.usesCookie(h) || len(mentioning(p, l.Setters...)) > 0
}

func reportForgeable(p *detector.Pass, h *code.Route, message string) {
	p.Report(p.File, h.Site.Node, contract.Finding{Code: source.Hash(h.Method, h.Path), Message: message})
}

func (l *csrfLexicon) hasSessions(p *detector.Pass) bool {
	return slices.ContainsFunc(l.Sessions, func(name string) bool { return p.Project.DependsOn(p.File.Path, name) }) ||
		slices.ContainsFunc(p.File.Imports(), func(i source.Import) bool { return slices.Contains(l.Sessions, i.Specifier) })
}

// checksItself reports whether the handler heeds a test of a token or of the Origin header.
func (l *csrfLexicon) checksItself(h *code.Route) bool {
	handler := h.Handler()
	return handler.Heeds(func(value, _ *tsgo.Node) bool {
		text := handler.File.TextOf(value)
		return l.Tokens.Begins(text) || slices.Contains(code.SplitWords(text), "origin")
	}, func(call code.Call) bool { return l.Protections.Within(call.Name) })
}

// isDefended looks for a defence outside this file's handlers, whose own checks have been judged.
func (l *csrfLexicon) isDefended(p *detector.Pass) bool {
	return slices.ContainsFunc(mentioning(p, l.Defences...), func(file *code.Unit) bool {
		return code.Has(file.File.Root(), func(node *tsgo.Node) bool {
			if node.Kind != tsgo.KindIdentifier && node.Kind != tsgo.KindStringLiteral ||
				!slices.ContainsFunc(l.Defences, func(word string) bool { return strings.Contains(node.Text(), word) }) {
				return false
			}
			if node.Parent.Kind == tsgo.KindPropertyAssignment && node.Text() == "sameSite" {
				value, _ := source.StringValue(node.Parent.Initializer())
				return !strings.EqualFold(value, "none") && node.Parent.Initializer().Kind != tsgo.KindFalseKeyword
			}
			return file != p.Code || !slices.ContainsFunc(file.Routes(), func(h *code.Route) bool { return h.Handler().Unit == file && h.Handler().Node.Holds(node) })
		})
	})
}

// usesCookie reports whether the handler, or middleware before it, takes the caller from a cookie.
func (l *csrfLexicon) usesCookie(h *code.Route) bool {
	reads := func(body code.Ref) bool {
		return code.Has(body.Node, func(node *tsgo.Node) bool {
			return node.Kind == tsgo.KindPropertyAccessExpression && l.Cookies.Match(source.NameOf(node)) &&
				body.Known().Requests.Match(source.DottedName(node.Expression()))
		})
	}
	return reads(h.Handler()) || h.LayerReaches(1, reads)
}
