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

// csrfLexicon is detectors/csrf/lexicon.yaml, which describes each list.
type csrfLexicon struct {
	Sessions, Defences   []string
	Protections, Cookies Names
}

// CSRF finds routes that change state on the strength of a cookie alone.
func CSRF(d *detector.Detector) (detector.Check, error) {
	lex := &csrfLexicon{}
	return func(p *detector.Pass) error {
		lex.check(p)
		return nil
	}, LoadLexicon(d, lex)
}

func (l *csrfLexicon) check(p *detector.Pass) {
	var open []*Handler
	protection := ""
	for _, h := range Handlers(p.File) {
		if h.Style != Routed {
			continue
		}
		if at := slices.IndexFunc(h.Layers, l.Protections.Names); at >= 0 {
			protection = source.DottedName(h.Layers[at])
		} else if h.Mutates() && !strings.Contains(h.Route, "hook") && !l.checksItself(p, h) {
			open = append(open, h)
		}
	}
	if protection != "" {
		for _, h := range open {
			if l.usesCookie(p, h) {
				reportForgeable(p, h, fmt.Sprintf("%s changes state for the session's user without %s, which other routes here have", h.Title(), protection))
			}
		}
		return
	}
	if len(open) == 0 || !l.hasSessions(p) {
		return
	}
	// One defence serves a whole router, so its first route stands for the others.
	at := slices.IndexFunc(open, func(h *Handler) bool { return l.usesCookie(p, h) && !Known().Public.Within(h.Route) })
	if at >= 0 && !l.isDefended(p) {
		reportForgeable(p, open[at], open[at].Title()+" changes state for whoever has the session cookie, and the application has no defence against forged requests")
	}
}

func reportForgeable(p *detector.Pass, h *Handler, message string) {
	p.Report(p.File, h.Site, contract.Finding{Code: source.Hash(h.Method, h.Route), Message: message})
}

func (l *csrfLexicon) hasSessions(p *detector.Pass) bool {
	return PackageHas(p.Project, p.File, l.Sessions) ||
		slices.ContainsFunc(p.File.Imports(), func(i source.Import) bool { return slices.Contains(l.Sessions, i.Specifier) })
}

// checksItself reports whether the handler heeds a test of a token or of the Origin header.
func (l *csrfLexicon) checksItself(p *detector.Pass, h *Handler) bool {
	return Has(h.Function, func(node *tsgo.Node) bool {
		if _, _, equal, ok := Comparison(node); ok {
			text := strings.ToLower(p.File.TextOf(node))
			return (strings.Contains(text, "srf") || strings.Contains(text, "origin")) && Heeded(p.File, node, equal)
		}
		call, ok := CallAt(node)
		return ok && l.Protections.Within(call.Name) && Enforced(p.Project, p.File, call)
	})
}

// isDefended looks for a defence outside this file's handlers, whose own checks have been judged.
func (l *csrfLexicon) isDefended(p *detector.Pass) bool {
	return slices.ContainsFunc(Mentioning(p, l.Defences...), func(file *source.File) bool {
		return Has(file.Root(), func(node *tsgo.Node) bool {
			if node.Kind != tsgo.KindIdentifier && node.Kind != tsgo.KindStringLiteral ||
				!slices.ContainsFunc(l.Defences, func(word string) bool { return strings.Contains(node.Text(), word) }) {
				return false
			}
			if node.Parent.Kind == tsgo.KindPropertyAssignment && node.Text() == "sameSite" {
				value, _ := source.StringValue(node.Parent.Initializer())
				return !strings.EqualFold(value, "none") && node.Parent.Initializer().Kind != tsgo.KindFalseKeyword
			}
			return file != p.File || !slices.ContainsFunc(Handlers(file), func(h *Handler) bool { return Inside(node, h.Function) })
		})
	})
}

// usesCookie reports whether the handler, or middleware before it, takes the caller from a cookie.
func (l *csrfLexicon) usesCookie(p *detector.Pass, h *Handler) bool {
	reads := func(code source.Definition) bool {
		return Has(code.Node, func(node *tsgo.Node) bool {
			return node.Kind == tsgo.KindPropertyAccessExpression && l.Cookies.Match(source.NameOf(node)) &&
				Known().Requests.Match(source.DottedName(node.Expression()))
		})
	}
	code, ok := source.Definition{File: p.File, Node: h.Function}, h.Function != nil
	if !ok {
		code, ok = Function(p.Project, p.File, h.Reference)
	}
	return ok && reads(code) || h.LayerReaches(p.Project, p.File, 1, reads)
}
