package detector

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/engine/detector/rewrite"
	"prevent/engine/plumbing/textfile"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/source"
	"prevent/rules"
)

// compileFix prepares the manifest's `fix`. That of a shipped detector is read when it first has a finding.
func (c *Catalog) compileFix(d *Detector) error {
	if d.Fix.IsZero() {
		return nil
	}
	d.fixes = sync.OnceValues(func() (rewrite.Templates, error) {
		return rewrite.Compile(&d.Fix, rules.WithConstraints(&d.Rule, &d.Constraints), c.sets.Patterns())
	})
	if d.Origin.Shipped {
		return nil
	}
	_, err := d.fixes()
	return err
}

// addFixes gives a detector's findings, which are sorted by file, their fixes.
func (r *run) addFixes(j *job, findings []contract.Finding) {
	// A fault costs the fixes, and not the findings. The cells show it to the detector's author.
	defer func() { _ = recover() }()
	if j.fixes == nil || len(findings) == 0 {
		return
	}
	templates, _ := j.fixes()
	var file *source.File
	var fixOf func(contract.Finding) *contract.Fix
	for i, f := range findings {
		if file == nil || file.Path != f.File {
			project := r.scratchProject()
			var err error
			if file, err = project.File(f.File); err != nil {
				file = nil
				continue
			}
			fixOf = templates.In(code.New(r.ctx, project, r.catalog.Knowledge).In(file))
		}
		if fix := fixOf(f); fix != nil && !r.catalog.quotesSecret(file, fix) {
			findings[i].Fix = fix
		}
	}
}

func (c *Catalog) quotesSecret(file *source.File, fix *contract.Fix) bool {
	return slices.ContainsFunc(c.Secrets(file), func(span [2]int) bool {
		secret := strings.Trim(file.Text[span[0]:span[1]], "\"'`")
		return slices.ContainsFunc(fix.Edits, func(e contract.Edit) bool { return strings.Contains(e.Text, secret) })
	})
}

// proveFix holds the fix to each cells/NAME_fixed.*, which is its canary with every fix applied.
func (c *Catalog) proveFix(ctx context.Context, d *Detector, cells []Cell, trial Trial) (failures []string) {
	if d.fixes == nil {
		return nil
	}
	templates, err := d.fixes()
	if err == nil {
		err = templates.Validate()
	}
	if err != nil {
		return []string{yamlfile.Place(d.manifestPath, err).Error()}
	}
	proved := false
	for _, cell := range cells {
		name := strings.Replace(cell.Name, "_vuln.", "_fixed.", 1)
		if want, err := fs.ReadFile(d.Folder, path.Join("cells", name)); err == nil && name != cell.Name {
			proved = true
			if fault := c.fixFault(ctx, d, cell, textfile.Decode(want), trial); fault != "" {
				failures = append(failures, fmt.Sprintf("cells/%s: %s", name, fault))
			}
		}
	}
	if !proved {
		return []string{"it has a fix, but no example that shows the result (cells/NAME_fixed.*)"}
	}
	return failures
}

func (c *Catalog) fixFault(ctx context.Context, d *Detector, canary Cell, want string, trial Trial) string {
	findingsIn := func(data []byte) []contract.Finding {
		return c.runOn(ctx, d, map[string][]byte{canary.Name: data}, trial).Findings
	}
	data := canary.Files[canary.Name]
	for findings := findingsIn(data); ; {
		i := slices.IndexFunc(findings, func(f contract.Finding) bool { return f.Fix != nil })
		if i < 0 {
			break
		}
		data = textfile.Edit(data, findings[i].Fix.Edits)
		left := findingsIn(data)
		if err := source.NewFile(canary.Name, data).SyntaxError(); err != nil {
			return fmt.Sprintf("after the fix at line %d: %v", findings[i].Line, err)
		} else if len(left) >= len(findings) {
			return fmt.Sprintf("the fix at line %d leaves the finding", findings[i].Line)
		}
		findings = left
	}
	got, wanted := strings.Split(textfile.Decode(data), "\n"), strings.Split(want, "\n")
	for i := range max(len(got), len(wanted)) {
		if i >= min(len(got), len(wanted)) || got[i] != wanted[i] {
			return fmt.Sprintf("at line %d the fix gives %q", i+1, strings.Join(got[min(i, len(got)):min(i+1, len(got))], ""))
		}
	}
	return ""
}
