package lsp

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"prevent/engine/contract"
	"prevent/engine/fix"
	"prevent/engine/report"
	"prevent/engine/waiver"
)

// placeholderReason is for the user to write over.
const placeholderReason = "TODO: say why this is safe"

// hover explains the findings at a place, and the routes of its line. It is nil where there is nothing to say.
func (s *server) hover(ctx context.Context, path string, at position) *hover {
	var parts []string
	for _, m := range s.marksAt(ctx, path, span{at, at}) {
		parts = append(parts, explanation(m.finding, m.doc))
	}
	if parts = append(parts, s.routesAt(ctx, path, at.Line+1)...); len(parts) == 0 {
		return nil
	}
	h := &hover{}
	h.Contents.Kind, h.Contents.Value = "markdown", strings.Join(parts, "\n\n---\n\n")
	return h
}

// routesAt describes the routes that a line registers or starts to handle. A failure is left to the diagnostics.
func (s *server) routesAt(ctx context.Context, path string, line int) (parts []string) {
	v, err := s.viewOf(path)
	if err != nil {
		return nil
	}
	defer v.repo.Close()
	gate, err := s.gateOf(v.repo)
	if err != nil {
		return nil
	}
	listing, _ := gate.Catalog.Routes(ctx, v.project, []string{v.name})
	for i, route := range listing.Routes {
		if listing.Lines[i] == line || route.File == v.name && route.Line == line {
			parts = append(parts, fmt.Sprintf("**%s %s** (%s). %s", literal(cmp.Or(route.Method, route.Kind)), literal(route.Path), literal(route.Framework), literal(report.Guards(route))))
		}
	}
	return parts
}

func explanation(f *report.Finding, doc string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "**%s** (%s severity, %s confidence): %s\n\n", literal(f.Detector), f.Severity, f.Confidence, literal(f.Message))
	for i, step := range f.Trace {
		fmt.Fprintf(&text, "%d. %s %s\n", i+1, literal(report.Place(step.File, step.Line, 0)), literal(step.Note))
	}
	for _, doubt := range f.Doubts {
		fmt.Fprintf(&text, "\nIn doubt: %s\n", literal(doubt.Reason))
	}
	if f.Resolution != "" {
		fmt.Fprintf(&text, "\nFix: %s\n", literal(f.Resolution))
	}
	fmt.Fprintf(&text, "\nA commit would %s: %s (rung %s).\n\n", f.Action, literal(f.Reason), literal(f.Rung))
	// A repository's own page is as untrusted as its code, and an image in it would be fetched.
	return text.String() + strings.NewReplacer("\n#", "\n###", "![", `!\[`).Replace("\n"+doc)
}

// literal keeps scanned text from becoming Markdown.
func literal(text string) string {
	var escaped strings.Builder
	for _, r := range report.Prose(text) {
		if strings.ContainsRune("\\`*_[]<>&!#~|$", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// codeActions offers, for each finding in a span, its fix if the gate agrees that it works, and a waiver.
func (s *server) codeActions(ctx context.Context, path string, at span) ([]codeAction, error) {
	fixes, waivers := []codeAction{}, []codeAction{}
	marks := s.marksAt(ctx, path, at)
	if len(marks) == 0 {
		return fixes, nil
	}
	v, err := s.viewOf(path)
	if err != nil {
		return nil, err
	}
	defer v.repo.Close()
	gate, err := s.gateOf(v.repo)
	if err != nil {
		return nil, err
	}
	fixer := &fix.Fixer{Gate: gate, Options: v.options, Tree: v.tree, Root: v.repo.Root}
	for _, m := range marks {
		f, file := m.finding, v.file(m.finding.File)
		action := func(title string, preferred bool, edits ...contract.Edit) codeAction {
			a := codeAction{Title: title, Kind: "quickfix", Diagnostics: []diagnostic{m.diagnostic}, IsPreferred: preferred}
			a.Edit.Changes = map[string][]textEdit{uriOf(v.path(f.File)): textEdits(file, edits)}
			return a
		}
		if f.Fix != nil {
			if works, err := fixer.Works(ctx, *f); err != nil {
				return nil, err
			} else if works {
				fixes = append(fixes, action(f.Fix.Title, true, f.Fix.Edits...))
			}
		}
		comment, err := waiver.CommentAbove(file, f.Line, f.Detector, contract.Waiver{Reason: placeholderReason})
		if err == nil && f.Rung != "ratcheted" && gate.Catalog.Get(f.Detector) != nil {
			above := contract.Edit{Line: f.Line, Column: 1, EndLine: f.Line, EndColumn: 1, Text: comment + "\n"}
			waivers = append(waivers, action("Waive "+f.Detector+" here", false, above))
		}
	}
	return append(fixes, waivers...), nil
}
