// Package headers is the detector for security response headers that an
// application's configuration does not set.
package headers

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/plumbing/glob"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/source"
)

type checker struct {
	*knowledge
	wanted []header
	named  glob.List
}

// New returns the detector's check.
func New(d *detector.Detector) (detector.Check, error) {
	k, err := loadKnowledge()
	if err != nil {
		return nil, err
	}
	var options struct {
		Skip []string `yaml:"skip"`
	}
	if err := d.DecodeOptions(&options); err != nil {
		return nil, err
	}
	wanted, err := k.without(options.Skip)
	return checker{k, wanted, glob.Compile(d.ScopeGlobs)}.check, err
}

func (k *knowledge) without(skip []string) ([]header, error) {
	wanted := slices.Clone(k.Headers)
	for _, name := range skip {
		if k.canonical(name) == "" {
			var known []string
			for _, h := range k.Headers {
				known = append(known, h.Name)
			}
			return nil, errors.New("options.skip: " + yamlfile.Unknown("header", name, known))
		}
		wanted = slices.DeleteFunc(wanted, func(h header) bool { return h.Name == k.canonical(name) })
	}
	return wanted, nil
}

func (c checker) check(pass *detector.Pass) error {
	found := c.newConfig()
	if err := found.read(pass.Code); err != nil {
		// What could not be read may set any header, so none is called missing.
		pass.Gap(pass.File.Path, err.Error())
		return nil
	}
	line := max(found.line, 1)
	if len(found.missing(c.wanted)) > 0 {
		if err := c.readRest(pass, found); err != nil {
			return err
		}
	}
	for _, h := range found.missing(c.wanted) {
		symbol := "missing security response header: " + h.Name
		pass.Add(contract.Finding{
			RuleID: "S11-header-" + h.Name, File: pass.File.Path, Line: line, Symbol: symbol, Code: source.Hash(h.Name),
			Message:    symbol + ", without which " + h.Risk,
			Resolution: fmt.Sprintf("Set it, for example to \"%s\". If another file or a proxy sets it, `prevent explain headers` shows how to say so.", h.Example),
		})
	}
	return nil
}

// readRest adds the application's other named files, and what any of them imports.
func (c checker) readRest(pass *detector.Pass, found *config) error {
	paths, err := pass.Project.Tree().Paths()
	if err != nil {
		return err
	}
	app := application(pass.Project, pass.File.Path)
	for _, name := range paths {
		if name != pass.File.Path && (!c.named.Match(name) || application(pass.Project, name) != app) {
			continue
		}
		file, err := pass.Project.File(name)
		if err != nil {
			continue
		}
		// A fault in another file is reported when that file is judged. Here it can only leave a header missing.
		unit := pass.Model.In(file)
		_ = found.read(unit)
		imports, _ := unit.Dependencies()
		for _, name := range imports {
			if imported, err := pass.Project.File(name); err == nil {
				_ = found.read(pass.Model.In(imported))
			}
		}
	}
	return nil
}

// application is the folder of the file's package, or without one the file's own.
func application(project *source.Project, name string) string {
	if folder, found := project.PackageFolder(name); found {
		return folder
	}
	return path.Dir(name)
}
