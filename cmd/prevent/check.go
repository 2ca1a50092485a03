package main

import (
	"io"
	"maps"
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
		Usage:     "judge the staged change, some files, a range or the whole tree",
		ArgsUsage: "[PATH...]",
		Description: `Exit 0: allowed. 1: blocked. 2: could not judge.

Examples:
   prevent check                    the staged change, as the hook does
   prevent check src/api            files and folders in the work tree
   prevent check --all --format json
   prevent check --range origin/main..HEAD --policy-from origin/main`,
		Flags:  slices.Concat(fileFlags(), policyFlags(), fixFlags(), []cli.Flag{formatFlag()}),
		Action: onSnapshot(orFix(check)),
	})
}

// formats are the ways to write a report, by name.
var formats = map[string]func(io.Writer, *report.Report) error{
	"text": func(w io.Writer, r *report.Report) error { return report.Text(w, r, palette()) },
	"json": func(w io.Writer, r *report.Report) error { return report.JSON(w, r) },
}

func formatFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "format", Value: "text", Usage: "write the report as `FORMAT`: text, json, sarif or github",
		Action: func(c *cli.Context, _ string) error {
			_, err := chosen(c, "format", slices.Sorted(maps.Keys(formats))...)
			return err
		},
	}
}

func check(c *cli.Context, w *workspace, snap *snapshot.Snapshot) error {
	evidence, err := w.gather(c, snap)
	if err != nil {
		return err
	}
	judged, err := w.gate.Decide(c.Context, evidence)
	if err != nil {
		return err
	}
	if drift := w.gate.Drift(snap); drift != "" {
		judged.Notices = append(judged.Notices, drift)
	}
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
