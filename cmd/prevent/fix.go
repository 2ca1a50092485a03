package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"prevent/engine/fix"
	"prevent/engine/report"
	"prevent/engine/snapshot"
)

func fixFlags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Name: "fix", Usage: "apply the findings' fixes to the work tree, and report what is left"},
		&cli.BoolFlag{Name: "dry-run", Usage: "with --fix, print the diff and write nothing"},
	}
}

// fixAndCheck puts the work of fixFlags before a check.
func fixAndCheck(c *cli.Context, w *workspace, snap *snapshot.Snapshot) error {
	switch {
	case !c.Bool("fix") && c.Bool("dry-run"):
		return errors.New("--dry-run goes with --fix")
	case !c.Bool("fix"):
		return check(c, w, snap)
	case snap.Mode == snapshot.ModeRange || snap.Mode == snapshot.ModeEdit:
		return errors.New("--fix writes the work tree; give it the staged change, paths or --all")
	}
	judged, err := w.gate.Judge(c.Context, snap, w.options)
	if err != nil {
		return err
	}
	fixer := &fix.Fixer{Gate: w.gate, Options: w.options, Tree: w.repo.WorkTree(), Root: w.repo.Root}
	if err := fixer.All(c.Context, judged.Findings); err != nil {
		return err
	}
	if c.Bool("dry-run") {
		for line := range strings.Lines(fixer.Diff()) {
			fmt.Println(report.Safe(strings.TrimSuffix(line, "\n")))
		}
		printAttempts(fixer.Attempts, "would fix")
		return verdictCode(judged)
	}
	if err := fixer.Write(); err != nil {
		return err
	}
	if printAttempts(fixer.Attempts, "fixed") > 0 && snap.Mode == snapshot.ModeStaged {
		fmt.Fprintln(os.Stderr, "prevent: the fixes are in the work tree, and not staged; read them, then `git add` them")
		return verdictCode(judged)
	}
	if snap, err = w.named(c, c.Args().Slice()); err != nil {
		return err
	}
	return check(c, w, snap)
}

func printAttempts(attempts []fix.Attempt, verb string) (kept int) {
	for _, a := range attempts {
		line := fmt.Sprintf("not fixed: %s [%s]: %s", a.File, a.Detector, a.Dropped)
		if a.Dropped == "" {
			line, kept = fmt.Sprintf("%s %s [%s]: %s", verb, report.Place(a.File, a.Line, 0), a.Detector, a.Fix.Title), kept+1
		}
		fmt.Fprintln(os.Stderr, report.Safe(line))
	}
	fmt.Fprintf(os.Stderr, "prevent: %s %s\n", verb, report.Plural(kept, "finding"))
	return kept
}
