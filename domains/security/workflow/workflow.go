// Package workflow checks GitHub Actions workflows for strangers' text and code that run with the repository's rights.
package workflow

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/plumbing/yamlfile"
)

// workflow is a workflow's file, or a composite action's, which has Runs in place of Jobs.
type workflow struct {
	On   yaml.Node
	Env  variables
	Jobs map[string]job
	Runs job
}

type job struct {
	If          string
	Environment yaml.Node
	Env         variables
	Steps       []step
}

type step struct {
	If, Uses  string
	Run       yaml.Node
	Env, With variables
}

// variables is a mapping of names to text.
type variables map[string]*yaml.Node

// UnmarshalYAML takes an expression that stands for a whole mapping for an empty one.
func (v *variables) UnmarshalYAML(node *yaml.Node) error {
	*v = variables{}
	for pair := range slices.Chunk(node.Content, 2) {
		(*v)[pair[0].Value] = pair[len(pair)-1]
	}
	return nil
}

func (v variables) text(name string) string {
	if node := v[name]; node != nil {
		return node.Value
	}
	return ""
}

func (s step) action() string {
	name, _, _ := strings.Cut(s.Uses, "@")
	return strings.ToLower(name)
}

// read returns nil, after a gap, for a file that is no workflow.
func read(p *detector.Pass) *workflow {
	var w workflow
	root, err := yamlfile.Parse(p.File.Path, []byte(p.File.Text))
	if err == nil {
		err = root.Decode(&w)
	}
	if err != nil {
		p.Gap(p.File.Path, strings.TrimLeft(strings.TrimPrefix(yamlfile.Place(p.File.Path, err).Error(), p.File.Path), ": "))
		return nil
	}
	if w.Jobs == nil {
		w.Jobs = map[string]job{"": w.Runs}
	}
	return &w
}

// trigger returns the first of some events that starts the workflow, or "".
func (w *workflow) trigger(events []string) string {
	for i, event := range append(slices.Clip(w.On.Content), &w.On) {
		if slices.Contains(events, event.Value) && (w.On.Kind != yaml.MappingNode || i%2 == 0) {
			return event.Value
		}
	}
	return ""
}

// isGated reports whether a step waits for approval, or has a condition that holds one of some words.
func isGated(j job, s step, words []string) bool {
	return !j.Environment.IsZero() || holdsAny(j.If+" "+s.If, words)
}

func holdsAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// report adds a finding where some text stands at or after an offset, and returns the offset past it.
func report(p *detector.Pass, from int, text, message, doubt string) int {
	text, _, _ = strings.Cut(text, "\n")
	start, end := from, from
	if at := strings.Index(p.File.Text[from:], text); at >= 0 {
		start, end = from+at, from+at+len(text)
	}
	f := contract.Finding{File: p.File.Path, Message: message}
	f.Line, f.Column = p.File.Position(start)
	f.EndLine, f.EndColumn = p.File.Position(end)
	if doubt != "" {
		f.Doubts = []contract.Doubt{{Reason: doubt, File: f.File, Line: f.Line}}
	}
	p.Add(f)
	return end
}
