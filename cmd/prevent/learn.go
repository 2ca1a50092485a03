package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"prevent/ratchet/learn"
)

func init() {
	register(&cli.Command{
		Name:      "learn",
		Usage:     "turn a fix into locks, so that its bug cannot come back",
		ArgsUsage: "FIX | VULN..FIX",
		Description: `Exit 0: learned. 1: the fix gives no lock. 2: it could not run.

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

func learnFix(c *cli.Context, w *workspace) error {
	session := learn.Session{
		Repo: w.repo, Gate: w.gate, Options: w.options, Say: say,
		Ref: c.String("ref"), Class: c.String("class"), DryRun: c.Bool("dry-run"), Generalize: c.Bool("generalize"),
	}
	if c.Bool("harvest") {
		return harvest(c, &session)
	}
	name, err := oneArgument(c)
	if err != nil {
		return err
	}
	if !c.Bool("yes") {
		session.Keep = askToKeep(bufio.NewScanner(os.Stdin))
	}
	added, err := session.Learn(c.Context, name)
	if errors.Is(err, learn.ErrNothing) {
		return exitCode(exitBlocked)
	}
	if added > 0 {
		installMergeDriver(w.repo)
	}
	return err
}

func askToKeep(answers *bufio.Scanner) func() (bool, error) {
	return func() (bool, error) {
		fmt.Print("  Keep it? [y/N] ")
		if !answers.Scan() {
			fmt.Println()
			return false, errors.New("no answer, so nothing was written; pass --yes to take every lock, or --dry-run")
		}
		answer := strings.ToLower(strings.TrimSpace(answers.Text()))
		return answer == "y" || answer == "yes", nil
	}
}

func harvest(c *cli.Context, session *learn.Session) error {
	for _, flag := range []string{"yes", "generalize", "ref", "class"} {
		if err := atMostOne(c, "harvest", flag); err != nil {
			return err
		}
	}
	if c.NArg() > 1 || c.Int("limit") < 1 {
		return errors.New("usage: prevent learn --harvest [--limit N] [REVISION | A..B]")
	}
	progress := newProgress("commits")
	crop, err := session.Harvest(c.Context, cmp.Or(c.Args().First(), "HEAD"), c.Int("limit"), progress.update)
	progress.clear()
	if err != nil {
		return err
	}
	return session.Show(c.Context, crop)
}
