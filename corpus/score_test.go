package corpus

import (
	"testing"

	"prevent/corpus/pinned"
	"prevent/engine/contract"
	"prevent/engine/report"
	"prevent/engine/snapshot"
)

var labelled = pinned.Cell{ID: "c", Class: "S4", CWE: []int{78}, File: "a.js", Line: 10, Also: []pinned.Place{{File: "b.js", Line: 5}}}

func at(file string, line int, symbol string, cwe ...int) report.Finding {
	return report.Finding{Finding: contract.Finding{File: file, Line: line, Symbol: symbol, CWE: cwe, Class: "S4", Level: contract.LevelWarning}}
}

func TestWhatCountsAsFound(t *testing.T) {
	note := at("a.js", 10, "", 78)
	note.Level = contract.LevelNote
	for name, test := range map[string]struct {
		finding report.Finding
		want    Outcome
		other   int
	}{
		"a line above":     {at("a.js", 9, "", 78), Found, 0},
		"a line below":     {at("a.js", 11, "", 77, 78, 88), Found, 0},
		"a further label":  {at("b.js", 5, "", 78), Found, 0},
		"two lines off":    {at("a.js", 12, "", 78), Missed, 1},
		"another file":     {at("b.js", 10, "", 78), Missed, 1},
		"another weakness": {at("a.js", 10, "", 79), Missed, 1},
		"four weaknesses":  {at("a.js", 10, "", 78, 79, 89, 94), Missed, 1},
		"a note":           {note, Missed, 0},
	} {
		got := scoreVulnerable(labelled, Judgement{Findings: []report.Finding{test.finding}})
		if got.Outcome != test.want || got.Other != test.other {
			t.Errorf("%s: got %s with %d others", name, got.Outcome, got.Other)
		}
	}
}

func TestWhatCountsAsCleared(t *testing.T) {
	vuln := Judgement{Findings: []report.Finding{at("a.js", 10, "bug", 78), at("a.js", 40, "neighbour", 78)}}
	fix := &snapshot.Snapshot{Changes: []snapshot.Change{
		{Path: "helper.js", Status: snapshot.Added},
		{Path: "moved.js", Status: snapshot.Renamed, From: "a.js"},
	}}
	for name, test := range map[string]struct {
		fixed Judgement
		want  Outcome
	}{
		"gone":                   {Judgement{}, Cleared},
		"the neighbour stays":    {Judgement{Findings: []report.Finding{at("moved.js", 10, "neighbour", 78)}}, Cleared},
		"another kind":           {Judgement{Findings: []report.Finding{at("moved.js", 10, "new", 79)}}, Cleared},
		"pushed down":            {Judgement{Findings: []report.Finding{at("moved.js", 25, "bug", 78)}}, Found},
		"rewritten":              {Judgement{Findings: []report.Finding{at("moved.js", 25, "new", 78)}}, Found},
		"moved to a new helper":  {Judgement{Findings: []report.Finding{at("helper.js", 2, "new", 78)}}, Found},
		"the fix cannot be read": {Judgement{Gaps: []contract.Unresolved{{File: "moved.js", Reason: "too large"}}}, Found},
	} {
		result := scoreVulnerable(labelled, vuln)
		if result.scoreFix(vuln, test.fixed, fix); result.Outcome != test.want {
			t.Errorf("%s: got %s, want %s", name, result.Outcome, test.want)
		}
	}
}
