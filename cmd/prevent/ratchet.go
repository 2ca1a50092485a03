package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"prevent/engine/contract"
	"prevent/engine/report"
	"prevent/engine/snapshot"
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
			Action:      inWorkspace(ratchetVerify),
		}, {
			Name: "merge", Usage: "resolve a merge conflict in the ratchet", ArgsUsage: "[ANCESTOR OURS THEIRS]",
			Description: "Keeps what either side added, drops what either removed, and stages the result. Given three files, it is git's merge driver.",
			Action:      ratchetMerge,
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

func noArguments(c *cli.Context) error {
	if c.NArg() > 0 {
		return fmt.Errorf("`%s` takes no arguments", c.Command.HelpName)
	}
	return nil
}

// inRepo makes an action of one that takes no argument and needs no gate.
func inRepo(action func(*cli.Context, *snapshot.Repo) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		if err := noArguments(c); err != nil {
			return err
		}
		repo, err := snapshot.Open(".")
		if err != nil {
			return err
		}
		defer repo.Close()
		return action(c, repo)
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
	entry.Ref = w.gate.Catalog.Scrub(c.String("ref"))
	added, err := ratchet.Add(w.repo, []ratchet.Entry{entry})
	if err != nil {
		return err
	}
	if added == 0 {
		say("already confirmed: %s in %s", entry.Symbol, entry.File)
	} else {
		say("confirmed %s in %s; it blocks from now on. Commit %s.", entry.Symbol, entry.File, ratchet.Path)
		installMergeDriver(w.repo)
	}
	return nil
}

// installMergeDriver only says so where it fails, since the entries are stored and `ratchet merge` does the same by hand.
func installMergeDriver(repo *snapshot.Repo) {
	program, err := os.Executable()
	isNew := false
	if err == nil {
		isNew, err = ratchet.InstallDriver(repo, program)
	}
	if err != nil {
		say("note: git was not told how to merge %s: %v", ratchet.Path, err)
	} else if isNew {
		say("In this clone, git now merges %s entry by entry (the merge driver `prevent`).", ratchet.Path)
	}
}

func ratchetList(c *cli.Context, repo *snapshot.Repo) error {
	entries, err := ratchet.Load(repo)
	if err != nil {
		return err
	}
	list := verify.List(entries)
	if c.String("format") == "json" {
		return report.JSON(os.Stdout, list)
	}
	for _, item := range list {
		item.Show(say)
	}
	if len(list) == 0 {
		say("the ratchet is empty; see `prevent ratchet add` and `prevent learn`")
	}
	return nil
}

func ratchetMerge(c *cli.Context) error {
	if files := c.Args().Slice(); len(files) == 3 {
		return ratchet.MergeFiles(files[0], files[1], files[2])
	}
	return inRepo(func(_ *cli.Context, repo *snapshot.Repo) error {
		merged, err := ratchet.Resolve(repo)
		if err == nil {
			say("Merged and staged %s. Entries: %d.", ratchet.Path, len(merged))
		}
		return err
	})(c)
}

func ratchetRemove(c *cli.Context, w *workspace) error {
	chosen, err := w.entriesNamed(c)
	if err != nil {
		return err
	}
	if err := ratchet.Remove(w.repo, chosen); err != nil {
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
		matches, err := verify.Named(pool, name)
		if err != nil {
			return nil, err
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
	return slices.DeleteFunc(slices.Clone(pool), func(entry ratchet.Entry) bool {
		return !slices.ContainsFunc(evidence.Confirms(entry), func(f contract.Finding) bool { return f.File == finding.File && f.Symbol == finding.Symbol })
	})
}

func ratchetVerify(c *cli.Context, w *workspace) error {
	if err := noArguments(c); err != nil {
		return err
	}
	standings, err := verify.All(c.Context, w.repo, w.gate, w.options)
	if err == nil && c.Bool("update") {
		err = standings.Reanchor(w.repo)
	}
	if err != nil {
		return err
	}
	if c.String("format") == "json" {
		err = report.JSON(os.Stdout, standings)
	} else {
		standings.Show(say, c.Bool("update"))
	}
	if err == nil && standings.Count(lock.Broken) > 0 {
		return exitCode(exitBlocked)
	}
	return err
}
