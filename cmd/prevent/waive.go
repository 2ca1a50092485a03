package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/urfave/cli/v2"

	"prevent/engine/contract"
	"prevent/engine/report"
	"prevent/engine/waiver"
)

func init() {
	register(&cli.Command{
		Name:      "waive",
		Usage:     "let a finding through, and write down why",
		ArgsUsage: "FINDING-ID --reason TEXT",
		Description: `Writes a comment above the finding, or an entry in ` + waiver.EntriesPath + ` where no comment can go.
It stages nothing.

Example:
   prevent waive 9f2c41d07a --reason "the host comes from our own list" --until 2030-06-30`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "reason", Usage: "say in `TEXT` why the finding does no harm"},
			&cli.StringFlag{Name: "until", Usage: "end the waiver after `DATE`, written as YYYY-MM-DD"},
			&cli.BoolFlag{Name: "no-exec", Usage: "run no outside detector"},
		},
		Action: inWorkspace(waive),
	})
	register(&cli.Command{
		Name:        "waivers",
		Usage:       "list the waivers, with their reasons, their ends and which are idle",
		Description: "Checks the whole work tree, to see which waivers still have a finding.",
		Flags:       append(policyFlags(), &cli.StringFlag{Name: "format", Value: "text", Usage: "write the list as `FORMAT`: text or json"}),
		Action:      inWorkspace(listWaivers),
	})
}

func waive(c *cli.Context, w *workspace) error {
	id, err := oneArgument(c)
	if err != nil {
		return err
	}
	given := contract.Waiver{Reason: strings.Join(strings.Fields(c.String("reason")), " "), Until: c.String("until")}
	switch {
	case given.Reason == "":
		return errors.New(`a waiver needs a reason: add --reason "why it is safe"`)
	case w.gate.Catalog.Scrub(given.Reason) != given.Reason:
		return errors.New("--reason: it seems to hold a secret, which would be committed with it")
	case c.IsSet("until") && !waiver.IsDate(given.Until):
		return fmt.Errorf("--until: %q is not a date written as YYYY-MM-DD", given.Until)
	case waiver.Expired(given, time.Now().UTC().Format(time.DateOnly)):
		return fmt.Errorf("--until: %s has passed", given.Until)
	}
	f, err := w.findingToWaive(c, id)
	if err != nil {
		return err
	}
	if f.Rung == "ratcheted" {
		return fmt.Errorf("%s: a bug that was fixed before is back here, and the policy lets no waiver allow that; see `prevent ratchet list`", f.ID)
	}
	if f.Waiver != nil {
		return fmt.Errorf("%s is waived already (%s); `prevent waivers` shows where", f.ID, f.Waiver.Reason)
	}
	entry := waiver.Entry{ID: f.ID, Detector: f.Detector, File: f.File, Reason: given.Reason, Until: given.Until}
	written, err := f.File, waiver.ErrNoComment
	switch {
	case f.Detector == "waivers":
		return fmt.Errorf("%s: this finding is a waiver that waives nothing; remove that comment", report.Place(f.File, f.Line, 0))
	case f.Detector == "deps":
		// A package manager drops comments, and a later advisory must not be waived unseen.
		entry.Message = f.Message
	case f.History != nil:
		entry.Commit = f.History.Commit
	default:
		err = waiver.AddComment(w.repo.Root, f.File, f.Line, f.Detector, given)
	}
	if errors.Is(err, waiver.ErrNoComment) {
		written, err = waiver.EntriesPath, waiver.AddEntry(w.repo.Root, entry)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Printf("Waived %s at %s. The waiver is in %s; stage that file to commit it.\n",
		report.Safe(f.Detector), report.Place(f.File, f.Line, 0), report.Safe(written))
	return err
}

// findingToWaive looks in the work tree, where the waiver is to go: among the staged files, and then in all. Last, it looks in history.
func (w *workspace) findingToWaive(c *cli.Context, id string) (report.Finding, error) {
	evidence, found, err := w.findAmong(c, id, w.stagedOnDisk, w.repo.All)
	if errors.Is(err, errNoFinding) && w.repo.GitDir != "" {
		if past, failed := w.searchHistory(c, ""); failed == nil {
			if i := slices.IndexFunc(past.Findings, func(f report.Finding) bool { return f.ID == id }); i >= 0 {
				return past.Findings[i], nil
			}
		}
	}
	if err != nil {
		return report.Finding{}, err
	}
	judged, err := w.gate.Decide(c.Context, evidence)
	if err != nil {
		return report.Finding{}, err
	}
	return judged.Finding(found.ID), nil
}

func listWaivers(c *cli.Context, w *workspace) error {
	format, err := chosen(c, "format", "text", "json")
	if err != nil {
		return err
	}
	if c.NArg() > 0 {
		return fmt.Errorf("%s: waivers takes no arguments", c.Args().First())
	}
	if _, err := waiver.ReadEntries(w.repo.WorkTree()); err != nil {
		return err
	}
	all, err := w.repo.All()
	if err != nil {
		return err
	}
	judged, err := w.judge(c, all)
	if err != nil {
		return err
	}
	waivers := contract.List(judged.Standing)
	if format == "json" {
		return report.JSON(os.Stdout, struct {
			Version int                     `json:"version"`
			Waivers []report.StandingWaiver `json:"waivers"`
		}{1, waivers})
	}
	if len(waivers) == 0 {
		_, err := fmt.Println("There are no waivers.")
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "STATE\tENDS\tDETECTOR\tPLACE\tREASON")
	for _, s := range waivers {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", s.State, cmp.Or(report.Safe(s.Until), "never"), report.Safe(s.Detector), report.Place(s.File, s.Line, 0), report.Prose(s.Reason))
	}
	dead := slices.DeleteFunc(slices.Clone(waivers), func(s report.StandingWaiver) bool {
		return s.State == report.WaiverActive || s.State == report.WaiverUnchecked
	})
	fmt.Fprintf(table, "%s; in need of attention: %d\n", report.Plural(len(waivers), "waiver"), len(dead))
	return table.Flush()
}
