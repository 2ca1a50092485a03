// Package logic holds the builtins that judge an application's logic, one in each detect_*.go.
//
// Logic has no fixed API to match, so these detectors judge by names. Every
// name is in YAML: in ../words, and in a lexicon.yaml in each detector's folder.
package logic

import (
	"io/fs"
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"
	"gopkg.in/yaml.v3"

	"prevent/engine/code"
	"prevent/engine/detector"
	"prevent/engine/plumbing/yamlfile"
)

// loadLexicon reads a detector's lexicon.yaml into out, and adds the options that the repository gives it.
func loadLexicon(d *detector.Detector, out any) error {
	data, err := fs.ReadFile(d.Folder, "lexicon.yaml")
	if err != nil {
		return err
	}
	if err := yamlfile.Read(d.Path()+"/lexicon.yaml", data, out); err != nil {
		return err
	}
	return d.DecodeOptions(out)
}

// texts is a list of exact strings. Decoding adds to it, as it does to code.Names.
type texts []string

func (t *texts) UnmarshalYAML(node *yaml.Node) error {
	var more []string
	err := yamlfile.Decode(node, &more)
	*t = append(*t, more...)
	return err
}

// handlers returns the routes of a file whose functions can be read, and the functions that look like handlers.
func handlers(p *detector.Pass) []*code.Route {
	return slices.DeleteFunc(slices.Clone(p.Code.Handlers()), func(route *code.Route) bool { return route.Handler().Node == nil })
}

// mentioning returns the files, tests aside, that hold one of the words. It reads the whole tree, so ask only to confirm a finding.
func mentioning(p *detector.Pass, words ...string) (files []*code.Unit) {
	paths, err := p.Project.Mentioning(words...)
	if err != nil {
		p.Gap(p.File.Path, err.Error())
	}
	for _, name := range paths {
		if u := p.Model.At(name); u != nil && !p.Model.IsTest(name) {
			files = append(files, u)
		}
	}
	return files
}

// anyLayer reports whether a layer of the route spells one of the names.
func anyLayer(route *code.Route, names *code.Names) bool {
	return slices.ContainsFunc(route.Layers(), func(layer code.Ref) bool { return names.In(layer.Node) })
}

// isWrittenOut holds for a value such as `undefined` or "string". A comparison with one proves nothing of the sender.
func isWrittenOut(node *tsgo.Node) bool {
	_, known := code.Truthiness(node)
	return known
}
