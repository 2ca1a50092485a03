package detector

import (
	"slices"

	"prevent/engine/contract"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

// A Selection sorts a snapshot's files for a reader of production code that is not in the catalog.
type Selection struct {
	Files   []string
	Skipped []Skipped
	Gaps    []contract.Unresolved
}

// ProductionCode selects the files that a production_only detector of code would
// get. Those in named are taken even if they are not production code.
func (c *Catalog) ProductionCode(snap *snapshot.Snapshot, named []string) Selection {
	var selection Selection
	project := source.NewProject(snap.Tree, nil)
	for _, change := range snap.Changes {
		if change.Status == snapshot.Deleted {
			continue
		}
		switch reason, err := c.notProductionCode(project, change.Path, slices.Contains(named, change.Path)); {
		case err != nil:
			selection.Gaps = append(selection.Gaps, contract.Unresolved{File: change.Path, Reason: err.Error()})
		case reason != "":
			selection.Skipped = append(selection.Skipped, Skipped{File: change.Path, Reason: reason})
		default:
			selection.Files = append(selection.Files, change.Path)
		}
	}
	return selection
}

func (c *Catalog) notProductionCode(project *source.Project, name string, named bool) (reason string, err error) {
	if reason := c.leftOut(project.Tree(), name); reason != "" {
		return reason, nil
	}
	file, reason, err := open(project, name)
	switch {
	case file == nil:
		return reason, err
	case !file.IsCode():
		return "not TypeScript or JavaScript", nil
	case !named && c.nonProduction.Match(name):
		return "not production code", nil
	}
	return "", err
}
