package main

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"prevent/domains"
	"prevent/engine"
	"prevent/engine/detector"
	"prevent/engine/plumbing/atomicfile"
	"prevent/engine/report"
	"prevent/policy"
	"prevent/ratchet/learn"
)

// generalize drafts a detector from each lock that has siblings to look for.
func (w *workspace) generalize(c *cli.Context, offers []offer) error {
	drafted := map[string]bool{}
	for _, o := range offers {
		if o.lesson == nil {
			continue
		}
		draft, ok := o.lesson.Generalize(o.entry.Class, fmt.Sprintf("the fix %.10s", o.entry.Fix))
		if ok && !drafted[draft.ID] {
			drafted[draft.ID] = true
			if err := w.tryDraft(c, draft); err != nil {
				return err
			}
		}
	}
	if len(drafted) == 0 {
		say("\nno detector drafted: these locks speak of one place only")
	}
	return nil
}

// tryDraft proves a draft, lists what it finds in the work tree, and writes it.
func (w *workspace) tryDraft(c *cli.Context, draft learn.Draft) error {
	files := map[string][]byte{}
	for name, content := range draft.Files {
		files[path.Join(draft.Folder(), name)] = content
	}
	gate, err := engine.Load(domains.Shipped(), policy.InTree(w.repo.WorkTree().With(files), ""), w.repo.Root)
	if err != nil {
		return err
	}
	say("\n%s: %s", draft.ID, draft.Says)
	d := gate.Catalog.Get(draft.ID)
	if d == nil {
		say("  not drafted: the policy has it switched off")
		return nil
	}
	if failures := gate.Catalog.Prove(c.Context, d, w.options.Trial(w.repo.Root)).Failures; len(failures) > 0 {
		say("  not drafted, as it fails its own cells: %s", failures[0])
		return nil
	}
	snap, err := w.repo.All()
	if err != nil {
		return err
	}
	trial := workspace{repo: w.repo, gate: gate, options: w.options}
	trial.options.Only = func(other *detector.Detector) bool { return other == d }
	evidence, err := trial.gather(c, snap)
	if err != nil {
		return err
	}
	siblings := evidence.Input.Detectors[draft.ID].Findings
	for _, finding := range siblings {
		say("  %s  %s", report.Place(finding.File, finding.Line, 0), finding.Function)
	}
	say("  broken at %s", report.Plural(len(siblings), "other place"))
	if gaps := len(evidence.Input.Gaps); gaps > 0 {
		say("  COVERAGE-INCOMPLETE: %s; see `prevent check --all`", report.Plural(gaps, "gap"))
	}
	if c.Bool("dry-run") {
		return nil
	}
	return w.writeDraft(draft.Folder(), files)
}

func (w *workspace) writeDraft(folder string, files map[string][]byte) error {
	if _, err := os.Lstat(filepath.Join(w.repo.Root, folder)); err == nil {
		say("  %s exists, and is left as it is", folder)
		return nil
	}
	// The manifest comes last, so that an interrupted draft is no detector yet.
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := atomicfile.Write(filepath.Join(w.repo.Root, name), files[name], 0o644); err != nil {
			return err
		}
	}
	say("  drafted in %s; it warns and does not block", folder)
	return nil
}
