// Package detector finds detectors by convention, selects those that a change
// concerns, runs them, and proves them on their cells.
//
// Rules and builtins run in process, file by file on all cores, so that each
// file is read and parsed once for all of them. Outside programs run beside
// them. Whatever goes wrong in one detector becomes a gap in its own result
// and never stops another.
package detector

import (
	"io/fs"
	"path"
	"sync"

	"gopkg.in/yaml.v3"

	"prevent/engine/code"
	"prevent/engine/detector/rewrite"
	"prevent/engine/plumbing/glob"
	"prevent/engine/plumbing/yamlfile"
	"prevent/policy"
	"prevent/rules"
)

// Detector is one check, from one folder.
type Detector struct {
	Manifest
	Origin *Origin
	// Dir is the detector's folder within its origin, and Folder holds its files.
	Dir    string
	Folder fs.FS
	// Broken says why the detector cannot run; every check then reports it as a gap.
	Broken    error
	Knowledge *code.Knowledge

	manifestPath         string
	options              []optionLayer
	override             string // policy.yaml's keys for it, as text
	scope, ignore, watch glob.List
	rule                 *rules.Rule
	program              func() (*policy.Program, error)
	check                func() (Check, error)
	fixes                func() (rewrite.Templates, error)
}

type optionLayer struct {
	file string
	node yaml.Node
}

// Builtin makes the Check of a detector written in Go. It is called once, when the detector is first needed.
type Builtin func(d *Detector) (Check, error)

// Check is a builtin's work: called concurrently, once for each file, or once in all for repo scope.
type Check func(p *Pass) error

// Path returns the detector's folder as a user knows it.
func (d *Detector) Path() string { return path.Join(d.Origin.Label, d.Dir) }

// Doc returns the README.md of the detector's folder, or "".
func (d *Detector) Doc() string {
	doc, _ := fs.ReadFile(d.Folder, "README.md")
	return string(doc)
}

// DecodeOptions decodes the manifest's options into out, then policy.yaml's over them.
func (d *Detector) DecodeOptions(out any) error {
	for _, layer := range d.options {
		if err := yamlfile.Decode(&layer.node, out); err != nil {
			return yamlfile.Place(layer.file, err)
		}
	}
	return nil
}

// readsSyntax reports whether the check reads code and not just text.
func (d *Detector) readsSyntax() bool {
	return d.rule != nil && d.rule.NeedsSyntax() || d.Builtin != "" && d.ScopeGlobs == nil || d.program != nil && d.Origin.Shipped
}

func (c *Catalog) read(origin *Origin, dir, domain string) *Detector {
	d := &Detector{Manifest: defaultManifest(path.Base(dir), domain), Origin: origin, Dir: dir, Knowledge: c.Knowledge}
	d.Folder, d.Broken = fs.Sub(origin.Files, dir)
	if d.Broken == nil {
		err := c.compile(d)
		d.Broken = yamlfile.Place(d.manifestPath, err)
	}
	if !validID().MatchString(d.ID) {
		d.ID = path.Base(dir)
	}
	return d
}

func (c *Catalog) compile(d *Detector) error {
	name := manifestName(d.Folder)
	d.manifestPath = path.Join(d.Path(), name)
	data, err := fs.ReadFile(d.Folder, name)
	if err != nil {
		return &yamlfile.Error{Line: 1, Message: "the folder has no manifest that can be read"}
	}
	root, err := yamlfile.Parse(d.manifestPath, data)
	if err != nil {
		return err
	}
	if err := d.decode(root); err != nil {
		return err
	}
	if err := c.compileFix(d); err != nil {
		return err
	}
	if !d.Options.IsZero() {
		d.options = append(d.options, optionLayer{d.manifestPath, d.Options})
	}
	switch d.Kind() {
	case "builtin":
		builtin := c.setup.Builtins[d.Builtin]
		if builtin == nil {
			return yamlfile.Errorf(yamlfile.At(root, "builtin"), "unknown builtin %q", d.Builtin)
		}
		d.check = sync.OnceValues(func() (Check, error) { return builtin(d) })
	case "rego":
		return d.compileRego(root)
	case "rule":
		rule := &d.Rule
		if !d.Constraints.IsZero() {
			rule = rules.WithConstraints(rule, &d.Constraints)
		}
		if d.rule, err = rules.Compile(rule, c.sets); err != nil || d.Origin.Shipped {
			return err // the test suite validates the shipped rules
		}
		return d.rule.Validate()
	}
	return nil
}

func manifestName(folder fs.FS) string {
	for _, name := range []string{"detector.yaml", "detector.yml", "detector.json"} {
		if _, err := fs.Stat(folder, name); err == nil {
			return name
		}
	}
	return "detector.yaml"
}

// applyOverride lays policy.yaml's keys over the manifest's.
func (d *Detector) applyOverride(file string, node *yaml.Node) error {
	if err := yamlfile.Decode(node, &d.Settings); err != nil {
		return err
	}
	if options := yamlfile.Value(node, "options"); options != nil {
		d.options = append(d.options, optionLayer{file, *options})
	}
	text, err := yaml.Marshal(node)
	if d.override = string(text); err != nil || d.Broken != nil {
		return err
	}
	return d.Settings.check(node)
}

func (d *Detector) compileGlobs() {
	d.scope, d.ignore, d.watch = glob.Compile(d.ScopeGlobs), glob.Compile(d.IgnoreGlobs), glob.Compile(d.TriggerGlobs)
}

// FindsAcrossFiles reports whether checking one file can give a finding in another.
func (d *Detector) FindsAcrossFiles() bool {
	return d.rule != nil && d.rule.IsFlow() || d.program != nil
}
