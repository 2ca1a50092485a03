package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"prevent/corpus/pinned"
	"prevent/domains"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/taxonomy"
	"prevent/policy"
	"prevent/ratchet"
	"prevent/ratchet/learn"
	"prevent/ratchet/lock"
	"prevent/ratchet/verify"
)

func init() {
	register(&cli.Command{
		Name:      "learn",
		Usage:     "turn a fix into locks, so that its bug cannot come back",
		ArgsUsage: "FIX | VULN..FIX",
		Description: `Exit 0: learned. 1: the fix gives no lock. 2: could not judge.

Examples:
   prevent learn HEAD --ref GHSA-xxxx   show the locks, and ask for each
   prevent learn main..fix-idor --yes
   prevent learn 3f2a9c1 --generalize   also look for the same bug elsewhere
   prevent learn --harvest              find the security fixes in history`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "yes", Aliases: []string{"y"}, Usage: "take every lock without asking"},
			&cli.BoolFlag{Name: "dry-run", Usage: "show the locks and write nothing"},
			refFlag(),
			&cli.StringFlag{Name: "class", Usage: "label the locks with `CLASS`, such as S2"},
			&cli.BoolFlag{Name: "generalize", Usage: "draft a detector from each lock, and list the other places that break it"},
			&cli.BoolFlag{Name: "harvest", Usage: "rank the likely security fixes in the history of HEAD, or of the argument; writes nothing"},
			&cli.IntFlag{Name: "limit", Value: 10000, Usage: "with --harvest, read the last `N` commits"},
		},
		Action: inWorkspace(learnFix),
	})
}

// offer is an entry that learning proposes.
type offer struct {
	entry ratchet.Entry
	says  string
	// bug is where it was on the vulnerable side.
	bug    pinned.Place
	weight int
	lesson *learn.Lesson
}

func learnFix(c *cli.Context, w *workspace) error {
	if c.Bool("harvest") {
		return harvest(c, w)
	}
	vuln, fix, err := w.fixNamed(c)
	if err == nil {
		err = w.checkClass(c)
	}
	if err != nil {
		return err
	}
	snap, err := w.repo.Between(vuln.ID, fix.ID)
	if err != nil {
		return err
	}
	say("%.10s %s", fix.ID, w.gate.Catalog.Scrub(fix.Subject))
	offers, err := w.offers(c, snap, fix)
	if err != nil {
		return err
	}
	if offers, err = w.choose(c, offers); err != nil {
		return err
	}
	if c.Bool("dry-run") {
		say("\ndry run: nothing written")
	} else if err := w.store(c, offers, vuln, fix); err != nil {
		return err
	}
	if c.Bool("generalize") {
		return w.generalize(c, offers)
	}
	return nil
}

func (w *workspace) fixNamed(c *cli.Context) (vuln, fix snapshot.Commit, err error) {
	name, err := oneArgument(c)
	if err != nil {
		return vuln, fix, err
	}
	if w.repo.GitDir == "" {
		return vuln, fix, errors.New("not a git repository; learn reads a fix from its commit")
	}
	if strings.Contains(name, "..") {
		return w.repo.Ends(name)
	}
	if fix, err = w.repo.Commit(name); err != nil {
		return vuln, fix, err
	}
	if len(fix.Parents) == 0 {
		return vuln, fix, fmt.Errorf("%s: the first commit has no vulnerable side", name)
	}
	if vuln, err = w.repo.Commit(fix.Parents[0]); errors.Is(err, snapshot.ErrNoCommit) {
		err = fmt.Errorf("%s: this clone lacks its parent; run `git fetch --deepen=1`", name)
	}
	return vuln, fix, err
}

func (w *workspace) checkClass(c *cli.Context) error {
	if !c.IsSet("class") {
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
	for _, d := range w.gate.Catalog.Detectors {
		if d.Class != "" && !slices.Contains(known, d.Class) {
			known = append(known, d.Class)
		}
	}
	if !slices.Contains(known, c.String("class")) {
		return fmt.Errorf("--class: %s", yamlfile.Unknown("class", c.String("class"), known))
	}
	return nil
}

// offers returns a fix's locks, and then the findings that it removed.
func (w *workspace) offers(c *cli.Context, snap *snapshot.Snapshot, fix snapshot.Commit) ([]offer, error) {
	outcome := learn.From(snap)
	removed, err := learn.RemovedBy(c.Context, w.gate, snap, w.options)
	if err != nil {
		return nil, err
	}
	var offers []offer
	for _, lesson := range outcome.Lessons {
		lesson.Lock.Says = w.gate.Catalog.Scrub(lesson.Lock.Says)
		entry, err := lesson.Entry()
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(removed, func(r learn.Removed) bool { return r.Entry.File == entry.File }); i >= 0 {
			entry.Class = removed[i].Entry.Class
		}
		entry.Class = cmp.Or(c.String("class"), entry.Class)
		offers = append(offers, offer{entry, lesson.Lock.Says, pinned.Place{File: lesson.VulnFile, Line: lesson.VulnLine}, lesson.Weight, &lesson})
	}
	for _, r := range removed {
		says := fmt.Sprintf("the finding of %s stays away: %s", r.Finding.Detector, r.Finding.Message)
		offers = append(offers, offer{entry: r.Entry, says: says, bug: pinned.Place{File: r.Finding.File, Line: max(1, r.Finding.Line)}})
	}
	for i := range offers {
		offers[i].entry.Ref, offers[i].entry.Fix = c.String("ref"), fix.ID
	}
	for _, unread := range outcome.Unread {
		say("not compared: %s", unread)
	}
	switch {
	case len(outcome.Lessons) > 0:
	case outcome.Changed == 0:
		say("no lock: the commit changes no TypeScript or JavaScript that runs, beyond layout, names, messages and logging")
	default:
		say("no lock: in the %s that changed, nothing tells the vulnerable side from the fixed one reliably", report.Plural(outcome.Changed, "function"))
	}
	if len(offers) == 0 {
		return nil, exitCode(exitBlocked)
	}
	return offers, nil
}

// choose shows each offer as it stands today, and returns those taken.
func (w *workspace) choose(c *cli.Context, offers []offer) ([]offer, error) {
	today, err := verify.WorkTree(w.repo)
	if err != nil {
		return nil, err
	}
	stored, err := ratchet.Load(w.repo)
	if err != nil {
		return nil, err
	}
	answers := bufio.NewScanner(os.Stdin)
	var taken []offer
	for _, o := range offers {
		line := o.bug.Line
		if o.lesson != nil {
			line = o.lesson.Line
		}
		say("\n%s  %s", report.Place(o.entry.File, line, 0), o.entry.Class)
		say("  %s", o.says)
		standing := today.Verify(o.entry)
		if note := todayNote(standing); note != "" {
			say("  %s", note)
		}
		o.entry = standing.Reanchored()
		if slices.ContainsFunc(stored, o.entry.Repeats) {
			say("  already in the ratchet")
		} else if !c.Bool("yes") && !c.Bool("dry-run") {
			fmt.Print("  Keep it? [y/N] ")
			if !answers.Scan() {
				fmt.Println()
				return nil, errors.New("no answer, so nothing was written; pass --yes to take every lock, or --dry-run")
			}
			if answer := strings.ToLower(strings.TrimSpace(answers.Text())); answer != "y" && answer != "yes" {
				continue
			}
		}
		taken = append(taken, o)
	}
	return taken, nil
}

// todayNote says what has become of an entry's code since the fix, or "" if nothing.
func todayNote(s verify.Standing) string {
	switch {
	case s.State == lock.Broken:
		return "BROKEN today, at " + report.Place(s.File, s.Line, 0) + ": the lock no longer holds"
	case s.State == lock.Stale:
		return "stale today: " + s.Why
	case s.Moved:
		return "today in " + strings.TrimSpace(s.File+" "+s.Function)
	}
	return ""
}

// store writes the entries, and the corpus cell that pins the fix.
func (w *workspace) store(c *cli.Context, offers []offer, vuln, fix snapshot.Commit) error {
	if len(offers) == 0 {
		say("\nnone kept: nothing written")
		return nil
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
	added, err := w.confirm(entries)
	if err != nil {
		return err
	}
	corpus := policy.Dir + "/corpus"
	// A cell that is there may have been corrected by hand.
	_, err = os.Stat(filepath.Join(w.repo.Root, corpus, cell.ID, pinned.FileName))
	hasCell := err == nil
	if !hasCell {
		if err := pinned.Write(filepath.Join(w.repo.Root, corpus), cell); err != nil {
			return err
		}
	}
	switch known := len(entries) - added; {
	case added == 0:
		say("\nAlready learned: %s has %s from this fix, so none was added.", ratchet.Path, report.Plural(known, "lock"))
	case known > 0:
		say("\nAdded %s to %s, which had the other %d already.", report.Plural(added, "lock"), ratchet.Path, known)
	default:
		say("\nAdded %s to %s.", report.Plural(added, "lock"), ratchet.Path)
	}
	switch {
	case !hasCell && added > 0:
		say("Wrote the cell %s/%s. Commit both.", corpus, cell.ID)
	case !hasCell:
		say("Wrote the cell %s/%s. Commit it.", corpus, cell.ID)
	case added > 0:
		say("Commit it.")
	}
	if added == 0 && c.String("ref") != "" {
		say("The ref is now %s.", w.gate.Catalog.Scrub(c.String("ref")))
	}
	return nil
}
