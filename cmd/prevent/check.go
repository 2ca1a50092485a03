package main

import (
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/policy"
)

func init() {
	register(&cli.Command{
		Name:      "check",
		Usage:     "check the staged change, some files, a range or the whole tree",
		ArgsUsage: "[PATH...]",
		Description: `Exit 0: allowed. 1: blocked. 2: the check could not run.

Examples:
   prevent check                    the staged change, as the hook does
   prevent check src/api            files and folders in the work tree
   prevent check --all --min-severity high
   prevent check --all --format html > report.html
   prevent check --history          secrets in every commit
   prevent check --range origin/main..HEAD --policy-from origin/main`,
		Flags:  slices.Concat(fileFlags(), policyFlags(), reportFlags(), fixFlags(), []cli.Flag{historyFlag()}),
		Action: orHistory(onSnapshot(fixAndCheck)),
	})
}

func check(c *cli.Context, w *workspace, snap *snapshot.Snapshot) error {
	view, err := w.view(c)
	if err != nil {
		return err
	}
	w.options.Routes = c.String("format") == "html" || c.String("format") == "markdown" && snap.Base != nil
	judged, err := w.judge(c, snap)
	if err != nil {
		return err
	}
	if snap.Mode == snapshot.ModeRange {
		if err := w.history(nil).AddRemoved(c.Context, judged, c.String("range"), snap.Tree); err != nil {
			return err
		}
	}
	judged.View = view
	return printReport(c, judged)
}

// printReport writes a report in the format that formatFlag chose, and ends with the verdict's exit code.
func printReport(c *cli.Context, judged *report.Report) error {
	if err := formats[c.String("format")](os.Stdout, judged); err != nil {
		return err
	}
	return verdictCode(judged)
}

func verdictCode(judged *report.Report) error {
	if judged.Verdict == policy.VerdictBlock {
		return exitCode(exitBlocked)
	}
	return nil
}
