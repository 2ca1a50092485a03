package learn

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"prevent/domains"
	"prevent/engine"
	"prevent/engine/detector"
	"prevent/engine/plumbing/atomicfile"
	"prevent/engine/report"
	"prevent/policy"
)

// generalize drafts a detector from each lock that has siblings to look for.
func (s *Session) generalize(ctx context.Context, offers []offer) error {
	drafted := map[string]bool{}
	for _, o := range offers {
		if o.lesson == nil {
			continue
		}
		draft, ok := o.lesson.Generalize(o.entry.Class, fmt.Sprintf("the fix %.10s", o.entry.Fix))
		if ok && !drafted[draft.ID] {
			drafted[draft.ID] = true
			if err := s.tryDraft(ctx, draft); err != nil {
				return err
			}
		}
	}
	if len(drafted) == 0 {
		s.Say("\nno detector drafted: these locks speak of one place only")
	}
	return nil
}

// tryDraft proves a draft, lists what it finds in the work tree, and writes it.
func (s *Session) tryDraft(ctx context.Context, draft Draft) error {
	files := map[string][]byte{}
	for name, content := range draft.Files {
		files[path.Join(draft.Folder(), name)] = content
	}
	gate, err := engine.Load(domains.Shipped(), policy.InTree(s.Repo.WorkTree().With(files), ""), s.Repo.Root)
	if err != nil {
		return err
	}
	s.Say("\n%s: %s", draft.ID, draft.Says)
	d := gate.Catalog.Get(draft.ID)
	if d == nil {
		s.Say("  not drafted: the policy has it switched off")
		return nil
	}
	if failures := gate.Catalog.Prove(ctx, d, s.Options.Trial(s.Repo.Root)).Failures; len(failures) > 0 {
		s.Say("  not drafted, as it fails its own cells: %s", failures[0])
		return nil
	}
	snap, err := s.Repo.All()
	if err != nil {
		return err
	}
	options := s.Options
	options.Only = func(other *detector.Detector) bool { return other == d }
	evidence, err := gate.Gather(ctx, snap, options)
	if err != nil {
		return err
	}
	siblings := evidence.Input.Detectors[draft.ID].Findings
	for _, finding := range siblings {
		s.Say("  %s  %s", report.Place(finding.File, finding.Line, 0), finding.Function)
	}
	s.Say("  broken at %s", report.Plural(len(siblings), "other place"))
	if gaps := len(evidence.Input.Gaps); gaps > 0 {
		s.Say("  COVERAGE-INCOMPLETE: %s; see `prevent check --all`", report.Plural(gaps, "gap"))
	}
	if s.DryRun {
		return nil
	}
	return s.writeDraft(draft.Folder(), files)
}

func (s *Session) writeDraft(folder string, files map[string][]byte) error {
	if _, err := os.Lstat(filepath.Join(s.Repo.Root, folder)); err == nil {
		s.Say("  %s exists, and is left as it is", folder)
		return nil
	}
	// The manifest comes last, so that an interrupted draft is no detector yet.
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := atomicfile.Write(filepath.Join(s.Repo.Root, name), files[name], 0o644); err != nil {
			return err
		}
	}
	s.Say("  drafted in %s; it warns and does not block", folder)
	return nil
}
