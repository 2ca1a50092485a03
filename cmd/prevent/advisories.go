package main

import (
	"fmt"
	"os"
	"time"

	"github.com/urfave/cli/v2"

	"prevent/domains/security/detectors/deps"
	"prevent/domains/security/detectors/deps/advisory"
	"prevent/engine/report"
)

func init() {
	register(&cli.Command{
		Name:  "advisories",
		Usage: "keep the advisory data that lockfiles are matched against",
		Subcommands: []*cli.Command{{
			Name:  "update",
			Usage: "fetch OSV's npm advisories and index them for offline checks",
			Description: `The index goes in your cache folder, or in $PREVENT_ADVISORIES_DIR.
An update that fails or is interrupted leaves the old one whole.

Examples:
   prevent advisories update
   prevent advisories update --from https://mirror.example.com/npm/all.zip
   prevent advisories update --from ./osv-records`,
			Flags:  []cli.Flag{&cli.StringFlag{Name: "from", Value: advisory.DefaultSource, Usage: "read OSV records from `URL|ZIP|DIR`"}},
			Action: onIndexPath(updateAdvisories),
		}, {
			Name:        "status",
			Usage:       "show the date and source of the data, and verify it",
			Description: fmt.Sprintf("Exit 1: the data is missing, damaged or more than %d days old.", deps.DefaultMaxAgeDays),
			Flags:       []cli.Flag{&cli.StringFlag{Name: "format", Value: "text", Usage: "write the status as `FORMAT`: text or json"}},
			Action:      onIndexPath(advisoriesStatus),
		}},
	})
}

func onIndexPath(action func(c *cli.Context, path string) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		if c.NArg() > 0 {
			return fmt.Errorf("unexpected argument %q; see `%s --help`", c.Args().First(), c.Command.HelpName)
		}
		path, err := advisory.IndexPath()
		if err != nil {
			return err
		}
		return action(c, path)
	}
}

func updateAdvisories(c *cli.Context, path string) error {
	downloading, reading := newProgress("MB downloaded"), newProgress("records read")
	_, err := advisory.Update(c.Context, path, c.String("from"), func(step advisory.Step, done, total int64) {
		if step == advisory.Downloading {
			downloading.update(int(done>>20), int(max(done, total)>>20))
			return
		}
		if done == 1 {
			downloading.clear()
		}
		reading.update(int(done), int(total))
	})
	downloading.clear()
	reading.clear()
	if err != nil {
		return fmt.Errorf("%w\nthe advisory data is unchanged", err)
	}
	inspectAdvisories(path).print()
	return nil
}

func advisoriesStatus(c *cli.Context, path string) error {
	format, err := chosen(c, "format", "text", "json")
	if err != nil {
		return err
	}
	status := inspectAdvisories(path)
	if format == "text" {
		status.print()
	} else if err := report.JSON(os.Stdout, status); err != nil {
		return err
	}
	if status.Problem != "" {
		return exitCode(exitBlocked)
	}
	return nil
}

// advisoryStatus is the JSON of `advisories status`. Info is nil without readable data.
type advisoryStatus struct {
	Version int    `json:"version"`
	Path    string `json:"path"`
	*advisory.Info
	Problem string `json:"problem,omitempty"`
}

func inspectAdvisories(path string) advisoryStatus {
	status := advisoryStatus{Version: 1, Path: path}
	index, err := advisory.Open(path)
	if err == nil {
		defer index.Close()
		status.Info = &index.Info
		if err = index.Verify(); err == nil {
			err = index.CheckAge(time.Now(), deps.DefaultMaxAgeDays)
		}
	}
	if err != nil {
		status.Problem = err.Error()
	}
	return status
}

func (s advisoryStatus) print() {
	if s.Info != nil {
		fmt.Printf("advisory data of %s: %s on %s\n", s.Date.Format(time.DateOnly), report.Plural(s.Records, "record"), report.Plural(s.Packages, "npm package"))
		fmt.Printf("  source:        %s\n", report.Safe(s.Source))
		fmt.Printf("  newest record: %s\n", s.Newest.Format(time.DateOnly))
		fmt.Printf("  index:         %s\n", report.Safe(s.Path))
	}
	if s.Problem != "" {
		fmt.Printf("%s; run `prevent advisories update`\n", report.Safe(s.Problem))
	}
}
