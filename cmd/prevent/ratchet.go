package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"prevent/engine/contract"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/ratchet"
	"prevent/ratchet/lock"
	"prevent/ratchet/track"
	"prevent/ratchet/verify"
)

func init() {
	register(&cli.Command{
		Name:  "ratchet",
		Usage: "keep the findings that must never come back",
		Description: `Examples:
   prevent ratchet add 9f2c41d07a --ref '#44'
   prevent ratchet verify --update
   prevent ratchet remove 'owner|referee' --file src/service.ts`,
		Subcommands: []*cli.Command{{
			Name: "add", Usage: "confirm a finding, so that it blocks from now on", ArgsUsage: "FINDING-ID",
			Flags: slices.Concat(fileFlags(), []cli.Flag{refFlag()}), Action: inWorkspace(ratchetAdd),
		}, {
			Name: "list", Usage: "show the entries",
			Flags: []cli.Flag{textOrJSONFlag()}, Action: inRepo(ratchetList),
		}, {
			Name: "remove", Usage: "drop entries; commit that alone", ArgsUsage: "ENTRY-ID|SYMBOL|FINDING-ID...",
			Flags:  []cli.Flag{&cli.StringFlag{Name: "file", Usage: "only the entries of `PATH`; with no argument, all of them"}},
			Action: inWorkspace(ratchetRemove),
		}, {
			Name: "verify", Usage: "say which entries moved, went stale or no longer hold",
			Description: "Exit 0: no lock is broken. 1: one is. 2: could not judge.",
			Flags:       []cli.Flag{&cli.BoolFlag{Name: "update", Usage: "re-anchor the entries that moved"}, textOrJSONFlag()},
			Action:      inRepo(ratchetVerify),
		}},
	})
}

func refFlag() cli.Flag {
	return &cli.StringFlag{Name: "ref", Usage: "name the ticket or advisory `REF` whenever it blocks"}
}

func textOrJSONFlag() cli.Flag {
	return &cli.StringFlag{Name: "format", Value: "text", Usage: "write `FORMAT`: text or json", Action: func(c *cli.Context, _ string) error {
		_, err := chosen(c, "format", "text", "json")
		return err
	}}
}

// inRepo makes an action of one that takes no argument and needs no gate.
func inRepo(action func(*cli.Context, *snapshot.Repo, []ratchet.Entry) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		if c.NArg() > 0 {
			return fmt.Errorf("`%s` takes no arguments", c.Command.HelpName)
		}
		repo, err := snapshot.Open(".")
		if err != nil {
			return err
		}
		defer repo.Close()
		entries, err := ratchet.Load(repo)
		if err != nil {
			return err
		}
		return action(c, repo, entries)
	}
}

// say prints a line that holds text from the repository, below a blank one if format starts so.
func say(format string, args ...any) {
	format, spaced := strings.CutPrefix(format, "\n")
	if spaced {
		fmt.Println()
	}
	fmt.Println(report.Safe(fmt.Sprintf(format, args...)))
}

const modelAdvice = "a model's finding cannot be confirmed, as the hook runs no model: fix it, commit, then run `prevent learn HEAD`"

func ratchetAdd(c *cli.Context, w *workspace) error {
	id, err := oneArgument(c)
	if err != nil {
		return err
	}
	if strings.HasPrefix(id, "review-") {
		return fmt.Errorf("%s: %s", id, modelAdvice)
	}
	evidence, finding, err := w.findFinding(c, id)
	switch {
	case errors.Is(err, errNoFinding):
		return fmt.Errorf("%w. If it is from `prevent review`: %s", err, modelAdvice)
	case err != nil:
		return err
	case finding.Band == 1 || finding.Band == 2:
		return fmt.Errorf("%s: %s", id, modelAdvice)
	}
	entry := track.Confirm(evidence.Project(), finding.Finding)
	entry.Ref = c.String("ref")
	added, err := w.confirm([]ratchet.Entry{entry})
	if err != nil {
		return err
	}
	if added == 0 {
		say("already confirmed: %s in %s", entry.Symbol, entry.File)
	} else {
		say("confirmed %s in %s; it blocks from now on. Commit %s.", entry.Symbol, entry.File, ratchet.Path)
	}
	return nil
}

// confirm stores entries as of today, and returns how many are new. One that is already there takes a new ref.
func (w *workspace) confirm(entries []ratchet.Entry) (added int, err error) {
	err = ratchet.Update(w.repo, func(stored []ratchet.Entry) ([]ratchet.Entry, error) {
		for _, entry := range entries {
			entry.Ref, entry.Confirmed = w.gate.Catalog.Scrub(entry.Ref), time.Now().UTC().Format(time.DateOnly)
			i := slices.IndexFunc(stored, entry.Repeats)
			if i < 0 {
				stored, added = append(stored, entry), added+1
			} else if entry.Ref != "" {
				stored[i].Ref = entry.Ref
			}
		}
		return stored, nil
	})
	return added, err
}

func entryID(entry ratchet.Entry) string { return source.Hash(entry.File, entry.Symbol)[:8] }

func fixOf(entry ratchet.Entry) string {
	if entry.Fix == "" {
		return ""
	}
	return fmt.Sprintf(" (fix %.10s)", entry.Fix)
}

type listedEntry struct {
	ID string `json:"id"`
	ratchet.Entry
	Says string `json:"says,omitempty"`
}

func ratchetList(c *cli.Context, _ *snapshot.Repo, entries []ratchet.Entry) error {
	list := []listedEntry{}
	for _, entry := range ratchet.Join(entries) {
		item := listedEntry{ID: entryID(entry), Entry: entry}
		if entry.Lock != nil {
			l, err := lock.Of(entry)
			if item.Says = l.Says; err != nil {
				item.Says = err.Error()
			}
		}
		list = append(list, item)
	}
	if c.String("format") == "json" {
		return report.JSON(os.Stdout, list)
	}
	for _, item := range list {
		say("%s", strings.TrimSpace(strings.Join([]string{item.ID, item.Class, item.File, item.Symbol, item.Confirmed, item.Ref}, "  ")))
		if item.Says != "" {
			say("          %s%s", item.Says, fixOf(item.Entry))
		}
	}
	if len(list) == 0 {
		say("the ratchet is empty; see `prevent ratchet add` and `prevent learn`")
	}
	return nil
}

func ratchetRemove(c *cli.Context, w *workspace) error {
	chosen, err := w.entriesNamed(c)
	if err != nil {
		return err
	}
	err = ratchet.Update(w.repo, func(stored []ratchet.Entry) ([]ratchet.Entry, error) {
		return slices.DeleteFunc(stored, func(entry ratchet.Entry) bool { return slices.ContainsFunc(chosen, entry.Same) }), nil
	})
	if err != nil {
		return err
	}
	for _, entry := range chosen {
		say("removed %s in %s", entry.Symbol, entry.File)
	}
	say("Commit %s alone: until then, the last commit's entries still count.", ratchet.Path)
	return nil
}

func (w *workspace) entriesNamed(c *cli.Context) ([]ratchet.Entry, error) {
	pool := ratchet.Join(w.gate.Ratchet)
	if c.IsSet("file") {
		path, _ := w.repo.Rel(c.String("file")) // the entry's own spelling will do as well
		pool = slices.DeleteFunc(pool, func(entry ratchet.Entry) bool { return entry.File != path && entry.File != c.String("file") })
		if len(pool) == 0 {
			return nil, fmt.Errorf("%s: no entry names this file", c.String("file"))
		}
		if c.NArg() == 0 {
			return pool, nil
		}
	}
	if c.NArg() == 0 {
		return nil, fmt.Errorf("usage: %s %s", c.Command.HelpName, c.Command.ArgsUsage)
	}
	var named []ratchet.Entry
	for _, name := range c.Args().Slice() {
		matches := slices.DeleteFunc(slices.Clone(pool), func(entry ratchet.Entry) bool { return entry.Symbol != name && entryID(entry) != name })
		if len(matches) > 1 {
			return nil, fmt.Errorf("%s: %d entries have this symbol; choose one with --file, or by its id in `prevent ratchet list`", name, len(matches))
		}
		if len(matches) == 0 {
			matches = w.entriesOfFinding(c, name, pool)
		}
		if len(matches) == 0 {
			return nil, fmt.Errorf("%s: no such entry; see `prevent ratchet list`", name)
		}
		named = append(named, matches...)
	}
	return named, nil
}

func (w *workspace) entriesOfFinding(c *cli.Context, id string, pool []ratchet.Entry) []ratchet.Entry {
	if strings.Trim(id, "0123456789abcdef") != "" {
		return nil
	}
	evidence, finding, err := w.findFinding(c, id)
	if err != nil {
		return nil
	}
	snap, err := w.repo.Staged()
	if err != nil {
		snap = snapshot.Files(evidence.Project().Tree, nil) // without git there is no base to follow entries from
	}
	return slices.DeleteFunc(slices.Clone(pool), func(entry ratchet.Entry) bool {
		return len(track.InForce([]ratchet.Entry{entry}, snap, evidence.Project(), []contract.Finding{finding.Finding})) == 0
	})
}

func ratchetVerify(c *cli.Context, repo *snapshot.Repo, entries []ratchet.Entry) error {
	tree, err := verify.WorkTree(repo)
	if err != nil {
		return err
	}
	standings := []verify.Standing{}
	counts := map[string]int{}
	for _, entry := range ratchet.Join(entries) {
		standing := tree.Verify(entry)
		standings = append(standings, standing)
		if counts[string(standing.State)]++; standing.Moved && standing.State != lock.Stale {
			counts["moved"]++
		}
	}
	if c.Bool("update") && counts["moved"] > 0 {
		if err := reanchor(repo, standings); err != nil {
			return err
		}
	}
	if c.String("format") == "json" {
		err = report.JSON(os.Stdout, standings)
	} else {
		printStandings(standings, counts, c.Bool("update"))
	}
	if err == nil && counts[string(lock.Broken)] > 0 {
		return exitCode(exitBlocked)
	}
	return err
}

func reanchor(repo *snapshot.Repo, standings []verify.Standing) error {
	return ratchet.Update(repo, func(stored []ratchet.Entry) ([]ratchet.Entry, error) {
		for _, standing := range standings {
			if i := slices.IndexFunc(stored, standing.Entry.Same); i >= 0 && standing.Moved {
				stored[i] = standing.Reanchored()
			}
		}
		return stored, nil
	})
}

func printStandings(standings []verify.Standing, counts map[string]int, updated bool) {
	for _, s := range standings {
		what := cmp.Or(s.Says, s.Entry.Symbol)
		switch {
		case s.State == lock.Broken:
			say("BROKEN  %s  %s: %s%s", entryID(s.Entry), report.Place(s.File, s.Line, 0), what, fixOf(s.Entry))
		case s.State == lock.Stale:
			say("STALE   %s  %s: %s; %s", entryID(s.Entry), s.Entry.File, what, s.Why)
		case s.Moved:
			say("MOVED   %s  %s: %s; now %s", entryID(s.Entry), s.Entry.File, what, strings.TrimSpace(s.File+" "+s.Function))
		}
	}
	summary := fmt.Sprintf("%d of %d in force", counts[string(lock.Holds)], len(standings))
	for _, state := range []string{"moved", string(lock.Stale), string(lock.Broken)} {
		if counts[state] > 0 {
			summary += fmt.Sprintf(", %d %s", counts[state], state)
		}
	}
	say("%s", summary)
	switch {
	case counts["moved"] > 0 && updated:
		say("Re-anchored what moved. Commit %s.", ratchet.Path)
	case counts["moved"] > 0:
		say("Run `prevent ratchet verify --update` to re-anchor what moved.")
	}
	if counts[string(lock.Stale)] > 0 {
		say("A stale entry blocks nothing. Check its code, then `prevent ratchet remove ID`.")
	}
}
