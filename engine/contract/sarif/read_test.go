package sarif

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"prevent/engine/contract"
)

func logOf(run string) []byte { return []byte(`{"version": "2.1.0", "runs": [{` + run + `}]}`) }

func located(artifact string) string {
	return `"locations": [{"physicalLocation": {"artifactLocation": ` + artifact + `, "region": {"startLine": 3, "startColumn": 5}}}]`
}

var described = logOf(`
	"tool": {"driver": {"rules": [{"id": "sql", "helpUri": "https://example.com/sql", "defaultConfiguration": {"level": "error"},
		"messageStrings": {"m": {"text": "{0} reaches {{the}} query"}},
		"properties": {"tags": ["security", "external/cwe/cwe-089", "CWE-20: Input"], "security-severity": 8.8}}]}},
	"results": [{"ruleIndex": 0, "message": {"id": "m", "arguments": ["name"]}, "properties": {"nested": {"a": [1]}}, ` + located(`{"uri": "a.py"}`) + `,
		"codeFlows": [{"threadFlows": [{"locations": [
			{"location": {"message": {"text": "source"}, "physicalLocation": {"artifactLocation": {"uri": "b.py"}, "region": {"startLine": 1}}}}]}]}]}]`)

func TestAResultTakesWhatItLacksFromItsRule(t *testing.T) {
	got, err := Read(described, ".")
	want := []contract.Finding{{
		RuleID: "sql", Level: contract.LevelError, CWE: []int{89, 20}, Doubts: []contract.Doubt{}, Message: "name reaches {the} query", File: "a.py", Line: 3, Column: 5,
		Resolution: "See https://example.com/sql", Trace: []contract.Step{{File: "b.py", Line: 1, Note: "source"}},
	}}
	if err != nil || got.Status != contract.StatusOK || !reflect.DeepEqual(got.Findings, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestFileNames(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "as%20written.ts"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	const context = `"artifacts": [{"location": {"uri": "indexed.ts"}}],
		"originalUriBaseIds": {"TOP": {"uri": "file:///my%20repo/"}, "SRC": {"uri": "src/", "uriBaseId": "TOP"}, "LOOP": {"uriBaseId": "LOOP"}},`
	for artifact, want := range map[string]string{
		`{"uri": "./src/%5Bid%5D%23.ts"}`:           "src/[id]#.ts",
		`{"uri": "src/a b/[id]#100%.ts"}`:           "src/a b/[id]#100%.ts",
		`{"uri": "as%20written.ts"}`:                "as%20written.ts",
		`{"uri": "file:///repo/caf%C3%A9.ts"}`:      "/repo/café.ts",
		`{"uri": "file:/repo/a.ts"}`:                "/repo/a.ts",
		`{"uri": "a.ts", "uriBaseId": "SRC"}`:       "/my repo/src/a.ts",
		`{"uri": "a.ts", "uriBaseId": "%SRCROOT%"}`: "a.ts",
		`{"uri": "a.ts", "uriBaseId": "LOOP"}`:      "a.ts",
		`{"index": 0}`:                              "indexed.ts",
		`{"index": 7}`:                              "",
	} {
		got, err := Read(logOf(context+`"results": [{`+located(artifact)+`}]`), dir)
		if err != nil || got.Findings[0].File != want {
			t.Errorf("%s: got %+v, %v; want %s", artifact, got.Findings, err, want)
		}
	}
}

func TestLevelsAndResultsThatDoNotStand(t *testing.T) {
	for result, want := range map[string]string{
		`{}`:                          "[warning]",
		`{"level": "none"}`:           "[note]",
		`{"kind": "review"}`:          "[note]",
		`{"kind": "pass"}`:            "[]",
		`{"baselineState": "absent"}`: "[]",
		`{"suppressions": [{"kind": "inSource"}]}`:   "[]",
		`{"suppressions": [{"status": "rejected"}]}`: "[warning]",
	} {
		got, err := Read(logOf(`"results": [`+result+`]`), ".")
		var levels []contract.Level
		for _, finding := range got.Findings {
			levels = append(levels, finding.Level)
		}
		if err != nil || fmt.Sprint(levels) != want {
			t.Errorf("%s: got %v, %v; want %s", result, levels, err, want)
		}
	}
}

func TestARunThatWentWrongIsNotClean(t *testing.T) {
	notified := func(notification string) string {
		return `"results": [], "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": [` + notification + `]}]`
	}
	for run, want := range map[string]string{
		`"tool": {}`: "[{ the tool reports that its run failed false}]",
		`"results": [], "invocations": [{"executionSuccessful": false}]`:                   "[{ the tool reports that its run failed false}]",
		notified(`{"level": "error", "message": {"text": "out of memory"}}`):               "[{ out of memory false}]",
		notified(`{"message": {"text": "timed out"}, ` + located(`{"uri": "a.py"}`) + `}`): "[{a.py timed out false}]",
		notified(`{"message": {"text": "a newer version exists"}}`):                        "[]",
	} {
		if got, err := Read(logOf(run), "."); err != nil || fmt.Sprint(got.Coverage.Unresolved) != want {
			t.Errorf("%s: got %v, %v; want %s", run, got.Coverage.Unresolved, err, want)
		}
	}
}

func TestWhatIsNotSARIF(t *testing.T) {
	for output, want := range map[string]string{
		" \n":                                            "printed nothing",
		"No files found.\nTry again.":                    `printed "No files found.", not SARIF`,
		`{"version": "2.1.0", "runs": [`:                 "not SARIF: ",
		`{"version": "2.1.0", "runs": []}`:               "not a SARIF 2.1.0 log with a run",
		`{"status": "ok"}`:                               "not a SARIF 2.1.0 log with a run",
		string(logOf(`"results": [{"level": "fatal"}]`)): `result 1: level is "fatal"`,
	} {
		if _, err := Read([]byte(output), "."); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", output, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(described)
	f.Fuzz(func(t *testing.T, data []byte) {
		result, _ := Read(data, ".")
		for _, finding := range result.Findings {
			if !finding.Level.Valid() || finding.Message == "" || finding.Line < 0 {
				t.Errorf("outside the contract: %+v", finding)
			}
		}
	})
}
