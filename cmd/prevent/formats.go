package main

import (
	"io"

	"prevent/engine/report"
)

// The formats for CI.
func init() {
	formats["github"] = report.GitHub
	formats["sarif"] = func(w io.Writer, r *report.Report) error { return report.SARIF(w, r, version) }
}
