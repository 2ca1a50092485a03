package corpus

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"gopkg.in/yaml.v3"

	"prevent/corpus/pinned"
	"prevent/engine/plumbing/atomicfile"
	"prevent/engine/plumbing/yamlfile"
)

const (
	recordName    = "results.json"
	recordVersion = 1
)

// A record is the outcome that each cell is known to reach.
type record struct {
	Version int                `json:"version" yaml:"version"`
	Cells   map[string]Outcome `json:"cells" yaml:"cells"`
}

// readRecord reads dir's record, which may be absent. JSON is YAML, and the
// YAML reader names the line of a fault.
func readRecord(fsys fs.FS, dir string) (map[string]Outcome, error) {
	name := path.Join(dir, recordName)
	data, err := fs.ReadFile(fsys, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var stored record
	if err := yamlfile.Read(name, data, &stored); err != nil {
		return nil, err
	}
	if stored.Version != recordVersion {
		return nil, fmt.Errorf("%s:1: version is %d; this prevent reads version %d", name, stored.Version, recordVersion)
	}
	return stored.Cells, nil
}

// UnmarshalYAML refuses a misspelt outcome, which no result could fall short of.
func (o *Outcome) UnmarshalYAML(node *yaml.Node) error {
	if *o = Outcome(node.Value); !o.atLeast(Missed) {
		return yamlfile.Errorf(node, "%s", yamlfile.Unknown("outcome", node.Value, []string{string(Missed), string(Found), string(Cleared)}))
	}
	return nil
}

// Record stores the outcomes in the corpus's folder and returns the file's name.
// Cells that were not run keep what was recorded, and cells that are gone lose it.
func (c *Corpus) Record(results []Result) (string, error) {
	merged := map[string]Outcome{}
	maps.Copy(merged, c.Recorded)
	for _, result := range results {
		if result.Outcome != NotRun {
			merged[result.Cell.ID] = result.Outcome
		}
	}
	maps.DeleteFunc(merged, func(id string, _ Outcome) bool {
		return !slices.ContainsFunc(c.Cells, func(cell pinned.Cell) bool { return cell.ID == id })
	})
	data, err := json.MarshalIndent(record{Version: recordVersion, Cells: merged}, "", "  ")
	if err != nil {
		return "", err
	}
	name := filepath.Join(c.Dir, recordName)
	return name, atomicfile.Write(name, append(data, '\n'), 0o644)
}

// A Drift is a cell whose outcome is not the recorded one.
type Drift struct {
	ID  string  `json:"id"`
	Was Outcome `json:"was"`
	Now Outcome `json:"now"`
}

// drifts compares the cells that ran with the record.
func drifts(results []Result, recorded map[string]Outcome) (regressions, improvements []Drift) {
	for _, result := range results {
		was, known := recorded[result.Cell.ID]
		drift := Drift{ID: result.Cell.ID, Was: was, Now: result.Outcome}
		switch {
		case !known || drift.Now == NotRun || drift.Now == was:
		case was.atLeast(drift.Now):
			regressions = append(regressions, drift)
		default:
			improvements = append(improvements, drift)
		}
	}
	return regressions, improvements
}
