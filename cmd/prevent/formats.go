package main

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"prevent/engine/contract"
	"prevent/engine/report"
)

var started = time.Now()

// formats are the ways to write a report, by name.
var formats = map[string]func(io.Writer, *report.Report) error{
	"text":     func(w io.Writer, r *report.Report) error { return report.Text(w, r, palette()) },
	"json":     func(w io.Writer, r *report.Report) error { return report.JSON(w, r) },
	"sarif":    func(w io.Writer, r *report.Report) error { return report.SARIF(w, r, version) },
	"gitlab":   func(w io.Writer, r *report.Report) error { return report.GitLab(w, r, version, started, time.Now()) },
	"github":   report.GitHub,
	"markdown": report.Markdown,
	"html":     report.HTML,
}

func formatFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "format", Value: "text", Usage: "write the report as `FORMAT`: text, json, html, markdown, sarif, github or gitlab",
		Action: func(c *cli.Context, _ string) error {
			_, err := chosen(c, "format", slices.Sorted(maps.Keys(formats))...)
			return err
		},
	}
}

// reportFlags choose the format, and what is printed in it.
func reportFlags() []cli.Flag {
	return []cli.Flag{
		formatFlag(),
		&cli.StringSliceFlag{Name: "detector", Usage: "print only the findings of the detector `ID`"},
		&cli.StringFlag{Name: "min-severity", Usage: "print only findings of at least `SEVERITY`: low, medium, high or critical"},
		&cli.StringFlag{Name: "min-confidence", Usage: "print only findings of at least `CONFIDENCE`: low, medium or high"},
		&cli.BoolFlag{Name: "verbose", Usage: "print every warning in full, old ones too, and name the files that were left out"},
	}
}

// view returns what reportFlags ask for.
func (w *workspace) view(c *cli.Context) (report.View, error) {
	view := report.View{Detectors: c.StringSlice("detector"), Verbose: c.Bool("verbose")}
	var severityErr, confidenceErr error
	view.MinSeverity, severityErr = chosenIfSet(c, "min-severity", contract.Severities)
	view.MinConfidence, confidenceErr = chosenIfSet(c, "min-confidence", contract.Confidences)
	for _, id := range view.Detectors {
		// The gate itself reports waivers that waive nothing.
		if _, err := w.detectorNamed(id); err != nil && id != "waivers" {
			return view, err
		}
	}
	return view, cmp.Or(severityErr, confidenceErr)
}

func chosenIfSet[T ~string](c *cli.Context, flag string, known []T) (T, error) {
	if !c.IsSet(flag) {
		return "", nil
	}
	names := make([]string, len(known))
	for i, name := range known {
		names[i] = string(name)
	}
	value, err := chosen(c, flag, names...)
	return T(value), err
}
