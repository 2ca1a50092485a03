package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"prevent/engine/detector"
	"prevent/engine/plumbing/textfile"
	"prevent/engine/report"
)

func init() {
	register(&cli.Command{
		Name:      "explain",
		Usage:     "say what a detector finds, or why a finding blocks or warns",
		ArgsUsage: "DETECTOR-ID | FINDING-ID",
		Description: `A finding is looked for in the staged change and then in the whole tree, unless a flag says where.

Examples:
   prevent explain secrets
   prevent explain 9f2c41d07a`,
		Flags:  slices.Concat(fileFlags(), policyFlags()),
		Action: inWorkspace(explain),
	})
}

func explain(c *cli.Context, w *workspace) error {
	id, err := oneArgument(c)
	if err != nil {
		return err
	}
	d, unknown := w.detectorNamed(id)
	switch {
	case unknown == nil:
		return explainDetector(c, w, d)
	case strings.Trim(id, "0123456789abcdef") != "":
		return unknown
	}
	return explainFinding(c, w, id)
}

func explainDetector(c *cli.Context, w *workspace, d *detector.Detector) error {
	doc := textfile.Decode([]byte(d.Doc()))
	if doc == "" {
		doc = fmt.Sprintf("# %s\n\n%s\n%s\n", d.ID, d.Message, d.Resolution)
	}
	for line := range strings.Lines(doc) {
		fmt.Println(report.Safe(strings.TrimSuffix(strings.ReplaceAll(line, "\t", "    "), "\n")))
	}
	s := w.standingOf(c, d)
	fmt.Println("\n" + report.Safe(fmt.Sprintf("In this repository it %s. Severity: %s. Class: %s. CWE: %s. Runs on: %s.",
		s.effect, s.Severity, s.Class, cmp.Or(strings.Trim(fmt.Sprint(d.CWE), "[]"), "none"), strings.Join(s.Triggers, " and "))))
	cells, err := d.Cells()
	fmt.Printf("\nIts examples, in %s/cells:\n", report.Safe(d.Path()))
	for _, cell := range cells {
		kind := "safe   "
		if cell.Canary {
			kind = "to flag"
		}
		fmt.Printf("  %s  %s\n", kind, report.Safe(cell.Name))
	}
	return err
}

func explainFinding(c *cli.Context, w *workspace, id string) error {
	w.options.Complete = true
	evidence, finding, err := w.findFinding(c, id)
	if err != nil {
		return err
	}
	judged, err := w.gate.Decide(c.Context, evidence)
	if err != nil {
		return err
	}
	tried, err := w.gate.Policy.Explain(c.Context, &evidence.Input, evidence.Ratchet, finding.ID)
	if err != nil {
		return err
	}
	ruled := judged.Finding(finding.ID)
	fmt.Print(report.FindingText(ruled, palette()))

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RUNG\tACTION\tAPPLIES\tDEFINED AT")
	for _, step := range tried {
		held, at := "no", report.Safe(step.At)
		if step.Held {
			held = "yes"
		}
		if step.Rung == ruled.Rung {
			at += "  <- decides"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", report.Safe(step.Rung), step.Action, held, at)
	}
	return table.Flush()
}
