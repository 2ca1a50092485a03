package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"prevent/corpus/pinned"
	"prevent/domains"
	"prevent/engine"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/taxonomy"
	"prevent/policy"
	"prevent/ratchet"
	"prevent/ratchet/anchor"
	"prevent/ratchet/lock"
	"prevent/ratchet/verify"
)

// Session is one run of `prevent learn` in a repository.
type Session struct {
	Repo    *snapshot.Repo
	Gate    *engine.Gate
	Options engine.Options
	// Ref and Class label the entries.
	Ref, Class string
	DryRun     bool
	Generalize bool
	// Say shows a line.
	Say func(format string, args ...any)
	// Keep asks whether to keep the offer that was just shown. Where it is nil, all are kept.
	Keep func() (bool, error)
}

// ErrNothing is returned for a fix that gives no entry. The session has said why.
var ErrNothing = errors.New("nothing to learn")

// Learn offers what the fix that a revision or a range names has to teach, and returns how many entries it added.
func (s *Session) Learn(ctx context.Context, name string) (added int, err error) {
	vuln, fix, err := s.fixNamed(name)
	if err = cmp.Or(err, s.checkClass(), s.Gate.Catalog.Knowledge.Fault()); err != nil {
		return 0, err
	}
	snap, err := s.Repo.Between(vuln.ID, fix.ID)
	if err != nil {
		return 0, err
	}
	s.Say("%.10s %s", fix.ID, s.Gate.Catalog.Scrub(fix.Subject))
	offers, err := s.offers(ctx, snap, fix)
	if err != nil {
		return 0, err
	}
	if offers, err = s.choose(ctx, offers); err != nil {
		return 0, err
	}
	if s.DryRun {
		s.Say("\ndry run: nothing written")
	} else if added, err = s.store(offers, vuln, fix); err != nil {
		return added, err
	}
	if s.Generalize {
		err = s.generalize(ctx, offers)
	}
	return added, err
}

// offer is an entry that learning proposes.
type offer struct {
	entry ratchet.Entry
	says  string
	// bug is where it was on the vulnerable side.
	bug    pinned.Place
	weight int
	lesson *Lesson
}

func (s *Session) fixNamed(name string) (vuln, fix snapshot.Commit, err error) {
	if s.Repo.GitDir == "" {
		return vuln, fix, errors.New("not a git repository; learn reads a fix from its commit")
	}
	if strings.Contains(name, "..") {
		return s.Repo.Ends(name)
	}
	if fix, err = s.Repo.Commit(name); err != nil {
		return vuln, fix, err
	}
	if len(fix.Parents) == 0 {
		return vuln, fix, fmt.Errorf("%s: the first commit has no vulnerable side", name)
	}
	if vuln, err = s.Repo.Commit(fix.Parents[0]); errors.Is(err, snapshot.ErrNoCommit) {
		err = fmt.Errorf("%s: this clone lacks its parent; run `git fetch --deepen=1`", name)
	}
	return vuln, fix, err
}

func (s *Session) checkClass() error {
	if s.Class == "" {
		return nil
	}
	security, err := taxonomy.Load(domains.Files, "security")
	if err != nil {
		return err
	}
	var known []string
	for _, class := range security.Classes {
		known = append(known, class.ID)
	}
	for _, d := range s.Gate.Catalog.Detectors {
		if d.Class != "" && !slices.Contains(known, d.Class) {
			known = append(known, d.Class)
		}
	}
	if !slices.Contains(known, s.Class) {
		return fmt.Errorf("--class: %s", yamlfile.Unknown("class", s.Class, known))
	}
	return nil
}

// offers returns a fix's locks, and then the findings that it removed.
func (s *Session) offers(ctx context.Context, snap *snapshot.Snapshot, fix snapshot.Commit) ([]offer, error) {
	outcome := From(ctx, snap, s.Gate.Catalog.Knowledge)
	removed, err := removedBy(ctx, s.Gate, snap, s.Options)
	if err != nil {
		return nil, err
	}
	var offers []offer
	for _, lesson := range outcome.Lessons {
		lesson.Lock.Says = s.Gate.Catalog.Scrub(lesson.Lock.Says)
		entry, err := lesson.Entry()
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(removed, func(r removal) bool { return r.entry.File == entry.File }); i >= 0 {
			entry.Class = removed[i].entry.Class
		}
		entry.Class = cmp.Or(s.Class, entry.Class)
		offers = append(offers, offer{entry, lesson.Lock.Says, pinned.Place{File: lesson.VulnFile, Line: lesson.VulnLine}, lesson.Weight, &lesson})
	}
	for _, r := range removed {
		says := fmt.Sprintf("%s must not report this again: %s", r.finding.Detector, r.finding.Message)
		offers = append(offers, offer{entry: r.entry, says: says, bug: pinned.Place{File: r.finding.File, Line: max(1, r.finding.Line)}})
	}
	for i := range offers {
		offers[i].entry.Ref, offers[i].entry.Fix = s.Gate.Catalog.Scrub(s.Ref), fix.ID
	}
	for _, unread := range outcome.Unread {
		s.Say("not compared: %s", unread)
	}
	switch {
	case len(outcome.Lessons) > 0:
	case outcome.Changed == 0:
		s.Say("no lock: the commit changes no TypeScript or JavaScript that runs, beyond layout, names, messages and logging")
	default:
		s.Say("no lock: in the %s that changed, nothing tells the vulnerable side from the fixed one reliably", report.Plural(outcome.Changed, "function"))
	}
	if len(offers) == 0 {
		return nil, ErrNothing
	}
	return offers, nil
}

// choose shows each offer as it stands today, and returns those taken.
func (s *Session) choose(ctx context.Context, offers []offer) ([]offer, error) {
	today, err := verify.WorkTree(ctx, s.Repo, s.Gate.Catalog.Knowledge)
	if err != nil {
		return nil, err
	}
	stored, err := ratchet.Load(s.Repo)
	if err != nil {
		return nil, err
	}
	var taken []offer
	for _, o := range offers {
		line := o.bug.Line
		if o.lesson != nil {
			line = o.lesson.Line
		}
		s.Say("\n%s  %s", report.Place(o.entry.File, line, 0), o.entry.Class)
		s.Say("  %s", o.says)
		standing := today.Verify(o.entry)
		if note := standing.Today(); note != "" {
			s.Say("  %s", note)
		}
		o.entry = standing.Reanchored()
		if i := slices.IndexFunc(stored, o.isReworded); i >= 0 {
			o.entry.Symbol = stored[i].Symbol
		}
		if slices.ContainsFunc(stored, o.entry.Repeats) {
			s.Say("  already in the ratchet")
		} else if s.Keep != nil && !s.DryRun {
			keep, err := s.Keep()
			if err != nil {
				return nil, err
			}
			if !keep {
				continue
			}
		}
		taken = append(taken, o)
	}
	return taken, nil
}

// isReworded recognises the offer's lock as another version of the program has stored it.
func (o offer) isReworded(stored ratchet.Entry) bool {
	if o.lesson == nil || stored.Fix != o.entry.Fix || stored.File != o.entry.File {
		return false
	}
	l, err := lock.Of(stored)
	a, _ := anchor.Decode(stored.Anchor)
	return err == nil && l.Repeats(o.lesson.Lock) && a.Function == o.lesson.Anchor.Function
}

// store writes the entries, and the corpus cell that pins the fix.
func (s *Session) store(offers []offer, vuln, fix snapshot.Commit) (int, error) {
	if len(offers) == 0 {
		s.Say("\nnone kept: nothing written")
		return 0, nil
	}
	main := slices.MaxFunc(offers, func(a, b offer) int { return a.weight - b.weight })
	cell := pinned.Cell{
		ID: "fix-" + fix.ID[:10], Domain: "security", Class: main.entry.Class, VulnSHA: vuln.ID, FixSHA: fix.ID,
		File: main.bug.File, Line: main.bug.Line, LabelledBy: "learn", Why: main.says,
	}
	var entries []ratchet.Entry
	for _, o := range offers {
		if entries = append(entries, o.entry); !slices.Contains(cell.Places(), o.bug) {
			cell.Also = append(cell.Also, o.bug)
		}
	}
	added, err := ratchet.Add(s.Repo, entries)
	if err != nil {
		return added, err
	}
	corpus := policy.Dir + "/corpus"
	// A cell that is there may have been corrected by hand.
	_, err = os.Stat(filepath.Join(s.Repo.Root, corpus, cell.ID, pinned.FileName))
	hasCell := err == nil
	if !hasCell {
		if err := pinned.Write(filepath.Join(s.Repo.Root, corpus), cell); err != nil {
			return added, err
		}
	}
	switch known := len(entries) - added; {
	case added == 0:
		s.Say("\nAlready learned: %s has %s from this fix, so none was added.", ratchet.Path, report.Plural(known, "lock"))
	case known > 0:
		s.Say("\nAdded %s to %s, which had the other %d already.", report.Plural(added, "lock"), ratchet.Path, known)
	default:
		s.Say("\nAdded %s to %s.", report.Plural(added, "lock"), ratchet.Path)
	}
	switch {
	case !hasCell && added > 0:
		s.Say("Saved the bug as a test case in %s/%s, for `prevent bench`. Commit both.", corpus, cell.ID)
	case !hasCell:
		s.Say("Recorded the bug in %s/%s, for `prevent bench`. Commit it.", corpus, cell.ID)
	case added > 0:
		s.Say("Commit it.")
	}
	if added == 0 && s.Ref != "" {
		s.Say("The ref is now %s.", s.Gate.Catalog.Scrub(s.Ref))
	}
	return added, nil
}
