package detector

import (
	"slices"

	"prevent/engine/contract"
)

// yieldToSurer gives one bug one finding. A finding goes where a detector that its own
// yields to reports the same lines, or is sure of the same function.
func yieldToSurer(jobs []*job, results []contract.Result) {
	type spot struct {
		detector, file string
		line           int
	}
	type scope struct{ detector, file, function string }
	reported, known := map[spot]bool{}, map[scope]bool{}
	for _, result := range results {
		for _, f := range result.Findings {
			for line := f.Line; line <= max(f.Line, f.EndLine) && f.Level != contract.LevelNote; line++ {
				reported[spot{result.Detector, f.File, line}] = true
			}
			if f.Confidence != contract.ConfidenceLow && f.Function != "" {
				known[scope{result.Detector, f.File, f.Function}] = true
			}
		}
	}
	for i, j := range jobs {
		results[i].Findings = slices.DeleteFunc(results[i].Findings, func(f contract.Finding) bool {
			return slices.ContainsFunc(j.YieldsTo, func(id string) bool {
				return reported[spot{id, f.File, f.Line}] || reported[spot{id, f.File, f.EndLine}] || known[scope{id, f.File, f.Function}]
			})
		})
	}
}
