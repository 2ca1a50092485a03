package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"prevent/engine/guard"
	"prevent/engine/guard/seal"
	"prevent/engine/report"
	"prevent/policy"
)

func init() {
	register(&cli.Command{
		Name:  "seal",
		Usage: "keep files from a coding agent until a stage of its work is done",
		Description: `Seals are defined under "seals" in .prevent/policy.yaml.

Examples:
   prevent seal arm translation --target content
   prevent seal log draft
   prevent seal release --reason abandoned`,
		Subcommands: []*cli.Command{
			{
				Name: "arm", Usage: "put a seal in force in this work tree", ArgsUsage: "SEAL", Action: withSeals(armSeal),
				Flags: []cli.Flag{
					&cli.StringFlag{Name: "target", Usage: "seal the files in `PATH`", DefaultText: "the whole work tree"},
					&cli.DurationFlag{Name: "ttl", Value: guard.DefaultTTL, Usage: "let it expire after `DURATION`, such as 30m"},
				},
			},
			{
				Name: "log", Usage: "note stages as done; the last one ends the seal", ArgsUsage: "STAGE...", Action: withSeals(logStages),
				Flags: []cli.Flag{&cli.StringFlag{Name: "seal", Usage: "only for `SEAL`, when several are armed"}},
			},
			{
				Name: "release", Usage: "end a seal, or all, when the work has landed or is abandoned", ArgsUsage: "[SEAL]", Action: withSeals(releaseSeals),
				Flags: []cli.Flag{&cli.StringFlag{Name: "reason", Usage: "note `TEXT` in the log"}},
			},
			{Name: "status", Usage: "show the armed seals, and how each ends", Action: withSeals(showSeals)},
		},
	})
}

func withSeals(action func(*cli.Context, guard.Tree, seal.Store) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		trees := guard.Trees(".")
		if len(trees) == 0 || trees[0].GitDir == "" {
			return errors.New("not a git repository; a seal's marker is kept in the git directory")
		}
		return action(c, trees[0], trees[0].Seals(time.Now()))
	}
}

func sayOfSeal(a seal.Armed, format string, args ...any) {
	fmt.Println(report.Safe(fmt.Sprintf("%s on %s: %s", a.Name, a.Target, fmt.Sprintf(format, args...))))
}

func armSeal(c *cli.Context, tree guard.Tree, store seal.Store) error {
	name, err := oneArgument(c)
	if err != nil {
		return err
	}
	if c.Duration("ttl") <= 0 {
		return errors.New("--ttl: the duration must be above zero")
	}
	root := filepath.FromSlash(tree.Root)
	target := root
	if c.IsSet("target") {
		if target, err = filepath.Abs(c.String("target")); err != nil {
			return err
		}
	}
	p, err := policy.Load(policy.InWorkTree(root), root)
	if err != nil {
		return err
	}
	armed, err := guard.Define(tree, p.Config, name, target, store.Now.Add(c.Duration("ttl")))
	if err != nil {
		return err
	}
	if err := store.Arm(armed); err != nil {
		return err
	}
	count := guard.CountSealed(tree, p.Config, armed)
	sayOfSeal(armed, "armed, %s sealed. It ends %s.", report.Plural(count, "file"), armed.Ends())
	if count == 0 {
		fmt.Println(report.Safe("note: no file there matches " + strings.Join(p.Config.Seals[name].Forbid, ", ") + " yet"))
	}
	return nil
}

func logStages(c *cli.Context, _ guard.Tree, store seal.Store) error {
	if c.NArg() == 0 {
		return fmt.Errorf("usage: %s %s", c.Command.HelpName, c.Command.ArgsUsage)
	}
	seals, err := store.Log(c.String("seal"), c.Args().Slice()...)
	if err != nil {
		return err
	}
	for _, a := range seals {
		if pending := a.Pending(); len(pending) > 0 {
			sayOfSeal(a, "still armed, waiting for %s", strings.Join(pending, ", "))
		} else {
			sayOfSeal(a, "every stage is logged, so the seal has ended")
		}
	}
	return nil
}

func releaseSeals(c *cli.Context, _ guard.Tree, store seal.Store) error {
	if c.NArg() > 1 {
		return fmt.Errorf("usage: %s %s", c.Command.HelpName, c.Command.ArgsUsage)
	}
	seals, err := store.Release(c.Args().First(), c.String("reason"))
	if err != nil {
		return err
	}
	for _, a := range seals {
		sayOfSeal(a, "released")
	}
	if len(seals) == 0 {
		fmt.Println(report.Safe(strings.TrimSpace("no seal "+c.Args().First()) + " is armed"))
	}
	return nil
}

func showSeals(_ *cli.Context, _ guard.Tree, store seal.Store) error {
	seals, err := store.Armed()
	if err != nil {
		return err
	}
	for _, a := range seals {
		logged := ""
		if len(a.Logged) > 0 {
			logged = ", logged " + strings.Join(a.Logged, ", ")
		}
		sayOfSeal(a, "armed%s. It ends %s.", logged, a.Ends())
	}
	if len(seals) == 0 {
		fmt.Println("no seal is armed")
	}
	return nil
}
