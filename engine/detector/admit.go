package detector

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/engine/plumbing/atomicfile"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/engine/source/variant"
)

// Trial is the setting in which detectors are proved.
type Trial struct {
	// Root is where an outside program runs; it may be empty.
	Root string
	// Memory is the folder that remembers admissions, or "". They hold for one build of the program.
	Memory string
	NoExec bool
	Today  time.Time
}

// Proof is how a detector did on its cells.
type Proof struct {
	Canaries, AntiCanaries, Discriminators int
	// Failures is empty for an admitted detector.
	Failures []string
}

// Admitted reports whether a detector has proved itself, and if not, why. The
// test suite proves the shipped ones; any other is proved once for its content.
func (c *Catalog) Admitted(ctx context.Context, d *Detector, trial Trial) (admitted bool, why string) {
	if d.Origin.Shipped && d.Broken == nil {
		return true, ""
	}
	remembers := trial.Memory != "" && thisBuild() != ""
	mark := filepath.Join(trial.Memory, "admitted", source.Hash(thisBuild(), c.Fingerprint(d)))
	if _, err := os.Stat(mark); err == nil && remembers {
		return true, ""
	}
	if failures := c.Prove(ctx, d, trial).Failures; len(failures) > 0 {
		return false, failures[0]
	}
	if remembers {
		_ = atomicfile.Write(mark, nil, 0o644) // unremembered, it is proved again
	}
	return true, ""
}

// Fingerprint changes with anything in the policy that can change a detector's result.
func (c *Catalog) Fingerprint(d *Detector) string {
	return c.fingerprints.Get(d, func() string { return c.fingerprint(d) })
}

func (c *Catalog) fingerprint(d *Detector) string {
	parts := []string{d.ID, d.Dir, d.override, c.setsHash(), fmt.Sprintf("%q %q", c.setup.Exclude, c.setup.NonProduction)}
	if d.Origin.Shipped {
		return source.Digest(parts...)
	}
	add := func(files fs.FS, name string) {
		data, _ := fs.ReadFile(files, name)
		parts = append(parts, name, string(data))
	}
	_ = fs.WalkDir(d.Folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			add(d.Folder, name)
		}
		return nil
	})
	for _, argument := range d.Exec {
		add(d.Origin.Files, filepath.ToSlash(filepath.Clean(argument)))
	}
	return source.Digest(parts...)
}

// Prove runs a detector on its cells and on their generated discriminators.
func (c *Catalog) Prove(ctx context.Context, d *Detector, trial Trial) Proof {
	cells, err := d.Cells()
	if d.Broken != nil {
		err = d.Broken
	} else if err == nil && d.rule != nil {
		err = yamlfile.Place(d.manifestPath, d.rule.Validate())
	}
	if err != nil {
		return Proof{Failures: []string{err.Error()}}
	}
	var proof Proof
	for _, cell := range cells {
		if cell.Canary {
			proof.Canaries++
		} else {
			proof.AntiCanaries++
		}
		for i, form := range formsOf(cell, d.ID) {
			proof.Discriminators += min(i, 1)
			result := c.runOn(ctx, d, form.files, trial)
			if fault := form.fault(cell.Canary, result); fault != "" {
				proof.Failures = append(proof.Failures, fmt.Sprintf("cells/%s%s: %s", cell.Name, form.label, fault))
				if result.Status == contract.StatusError {
					return proof // it would fail, perhaps slowly, on every cell
				}
				break
			}
		}
	}
	proof.Failures = append(proof.Failures, c.proveFix(ctx, d, cells, trial)...)
	if proof.Canaries == 0 {
		proof.Failures = append(proof.Failures, "it has no example of code to flag (cells/NAME_vuln.*)")
	}
	if proof.AntiCanaries == 0 {
		proof.Failures = append(proof.Failures, "it has no example of safe code (cells/NAME_safe.*)")
	}
	return proof
}

func (c *Catalog) runOn(ctx context.Context, d *Detector, files map[string][]byte, trial Trial) contract.Result {
	var base *source.Project
	if d.program != nil {
		files, base = baseOfCell(files)
	}
	snap := snapshot.Files(snapshot.Memory(files), slices.Collect(maps.Keys(files)))
	snap.Root = trial.Root
	request := Request{Snapshot: snap, Project: source.NewProject(snap.Tree, nil), Base: base, Detail: code.Detail{FullNames: true, Sinks: true}, Trigger: PreCommit, Today: trial.Today, NoExec: trial.NoExec}
	var own contract.Result
	var unread []contract.Unresolved
	for _, result := range c.run(ctx, request, []*Detector{d}, true).Results {
		if result.Detector == d.ID {
			own = result
		} else {
			unread = result.Coverage.Unresolved
		}
	}
	own.Coverage.Unresolved = append(own.Coverage.Unresolved, unread...)
	return own
}

// form is a cell as written, or one of its discriminators.
type form struct {
	label  string
	files  map[string][]byte
	pinned []place
	// moved is set where a discriminator lost track of a pinned line.
	moved bool
}

type place struct {
	file string
	line int
}

func formsOf(cell Cell, id string) []form {
	pin := regexp.MustCompile(`expect:\s*` + regexp.QuoteMeta(id) + `(?:[^\w-]|-->|$)`)
	written := form{files: cell.Files}
	variants := map[string]map[string]variant.Variant{}
	for _, name := range slices.Sorted(maps.Keys(cell.Files)) {
		file := source.NewFile(name, cell.Files[name])
		for _, at := range pin.FindAllStringIndex(file.Text, -1) {
			written.pinned = append(written.pinned, place{name, file.Line(at[0])})
		}
		for _, v := range variant.Of(file) {
			if variants[v.Name] == nil {
				variants[v.Name] = map[string]variant.Variant{}
			}
			variants[v.Name][name] = v
		}
	}
	forms := []form{written}
	for _, kind := range slices.Sorted(maps.Keys(variants)) {
		changed := form{label: " (" + kind + ")", files: maps.Clone(cell.Files)}
		for name, v := range variants[kind] {
			changed.files[name] = []byte(v.Text)
		}
		for _, at := range written.pinned {
			if v, ok := variants[kind][at.file]; ok {
				at.line = v.Line(at.line)
			}
			changed.pinned, changed.moved = append(changed.pinned, at), changed.moved || at.line == 0
		}
		forms = append(forms, changed)
	}
	return forms
}

// fault says how a result fails the form, or "".
func (f form) fault(canary bool, result contract.Result) string {
	gaps := result.Coverage.Unresolved
	switch {
	case len(gaps) > 0 && (!canary || len(result.Findings) == 0 || result.Status == contract.StatusError):
		return "not checked: " + gaps[0].Reason
	case len(result.Coverage.Scanned)+len(result.Findings) == 0:
		return "not checked: the detector reads no such file"
	case !canary && len(result.Findings) > 0:
		return fmt.Sprintf("flagged at %s:%d, but this is an example of safe code", result.Findings[0].File, result.Findings[0].Line)
	case canary && len(result.Findings) == 0:
		return "not flagged, but this is an example of code to flag"
	case !canary || len(f.pinned) == 0 || f.moved:
		return ""
	}
	var found []place
	for _, finding := range result.Findings {
		found = append(found, place{finding.File, finding.Line})
	}
	for _, at := range f.pinned {
		if !slices.Contains(found, at) {
			return fmt.Sprintf("no finding at %s:%d, where one is expected", at.file, at.line)
		}
	}
	for _, at := range found {
		if !slices.Contains(f.pinned, at) {
			return fmt.Sprintf("a finding at %s:%d, where none is expected", at.file, at.line)
		}
	}
	return ""
}
