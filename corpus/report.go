package corpus

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"prevent/corpus/pinned"
	"prevent/engine/contract"
	"prevent/engine/taxonomy"
)

// A Report is a bench run, summed up. It is also the JSON that the bench prints.
type Report struct {
	Version int `json:"version"`
	// Quick is set where the files judged were chosen from the labels.
	Quick   bool       `json:"quick"`
	Classes []ClassRow `json:"classes"`
	// Labellers keeps the totals of public and model labels apart.
	Labellers    []Row       `json:"labellers"`
	Total        Row         `json:"total"`
	Uncovered    []Uncovered `json:"uncovered"`
	Regressions  []Drift     `json:"regressions"`
	Improvements []Drift     `json:"improvements"`
	Cells        []Result    `json:"cells"`
}

// A Row counts a group of cells. Found includes those that were also cleared.
type Row struct {
	Name    string `json:"name"`
	Cells   int    `json:"cells"`
	Found   int    `json:"found"`
	Cleared int    `json:"cleared"`
	Other   int    `json:"other"`
	NotRun  int    `json:"notRun"`
}

// A ClassRow is a class's row, with one for each kind in it.
type ClassRow struct {
	Row
	Title string `json:"title,omitempty"`
	// BlindSpot says why the figures prove little, if so.
	BlindSpot string `json:"blindSpot,omitempty"`
	Kinds     []Row  `json:"kinds"`
}

// Uncovered is an entry of an outside list on which the bench shows nothing found.
type Uncovered struct {
	List   string `json:"list"`
	ID     string `json:"id"`
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// enoughCells is the fewest cells that say anything of a class.
const enoughCells = 3

// Summarize counts results and compares them with the record. Classes are in the taxonomy's order.
func Summarize(results []Result, recorded map[string]Outcome, classes []taxonomy.Class) *Report {
	summary := &Report{Version: 1, Total: count("all", results), Cells: contract.List(results), Uncovered: []Uncovered{}}
	summary.Labellers = countBy(results, func(c pinned.Cell) string { return cmp.Or(c.LabelledBy, "unnamed") })
	for _, row := range countBy(results, func(c pinned.Cell) string { return c.Class }) {
		inClass := slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.Cell.Class != row.Name })
		summary.Classes = append(summary.Classes, ClassRow{Row: row, Kinds: countBy(inClass, func(c pinned.Cell) string { return c.Kind })})
	}
	summary.arrange(classes)
	regressions, improvements := drifts(results, recorded)
	summary.Regressions, summary.Improvements = contract.List(regressions), contract.List(improvements)
	return summary
}

// arrange titles the rows and orders them as classes, with unknown ones last.
func (r *Report) arrange(classes []taxonomy.Class) {
	for _, class := range classes {
		if row := r.class(class.ID); row != nil {
			row.Title = class.Name
		}
	}
	slices.SortStableFunc(r.Classes, func(a, b ClassRow) int { return rankOf(a.Name, classes) - rankOf(b.Name, classes) })
}

func rankOf(id string, classes []taxonomy.Class) int {
	if i := slices.IndexFunc(classes, func(class taxonomy.Class) bool { return class.ID == id }); i >= 0 {
		return i
	}
	return len(classes)
}

func (r *Report) class(id string) *ClassRow {
	if i := slices.IndexFunc(r.Classes, func(row ClassRow) bool { return row.Name == id }); i >= 0 {
		return &r.Classes[i]
	}
	return nil
}

// AddBlindSpots marks what a run of the whole corpus leaves unproved. detected
// holds the CWEs that some detector in force reports.
func (r *Report) AddBlindSpots(t taxonomy.Taxonomy, detected map[int]bool) {
	for _, class := range t.Classes {
		if r.class(class.ID) == nil {
			r.Classes = append(r.Classes, ClassRow{Row: Row{Name: class.ID}, Kinds: []Row{}})
		}
	}
	r.arrange(t.Classes)
	for i := range r.Classes {
		r.Classes[i].BlindSpot = blindSpot(r.Classes[i].Row)
	}
	for _, weakness := range t.Top25 {
		if reason := r.weaknessGap(weakness.CWE, detected); reason != "" && weakness.Outside == "" {
			r.Uncovered = append(r.Uncovered, Uncovered{"CWE Top 25", fmt.Sprintf("CWE-%d", weakness.CWE), weakness.Name, reason})
		}
	}
	for _, chapter := range t.ASVS {
		if reason := r.chapterGap(chapter.ID, t.Classes); reason != "" {
			r.Uncovered = append(r.Uncovered, Uncovered{"OWASP ASVS", chapter.ID, chapter.Name, reason})
		}
	}
}

func blindSpot(row Row) string {
	switch {
	case row.Cells == 0:
		return "no cells"
	case row.Found == 0:
		return "none found"
	case row.Cells-row.NotRun < enoughCells:
		return "fewer than three cells"
	}
	return ""
}

func (r *Report) weaknessGap(cwe int, detected map[int]bool) string {
	row := count("", slices.DeleteFunc(slices.Clone(r.Cells), func(result Result) bool { return !slices.Contains(result.Cell.CWE, cwe) }))
	switch {
	case row.Found > 0:
		return ""
	case !detected[cwe]:
		return "no detector"
	case row.Cells == 0:
		return "a detector, but no cell"
	}
	return "no cell found"
}

func (r *Report) chapterGap(chapter string, classes []taxonomy.Class) string {
	reason := "no class"
	for _, class := range classes {
		if !slices.Contains(class.ASVS, chapter) {
			continue
		}
		if r.class(class.ID).BlindSpot == "" {
			return ""
		}
		reason = "only blind spots"
	}
	return reason
}

// countBy returns a row for each name that key gives, sorted. It leaves out the empty name.
func countBy(results []Result, key func(pinned.Cell) string) []Row {
	groups := map[string][]Result{}
	for _, result := range results {
		name := key(result.Cell)
		groups[name] = append(groups[name], result)
	}
	delete(groups, "")
	rows := []Row{}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		rows = append(rows, count(name, groups[name]))
	}
	return rows
}

func count(name string, results []Result) Row {
	row := Row{Name: name, Cells: len(results)}
	for _, result := range results {
		row.Other += result.Other
		switch result.Outcome {
		case NotRun:
			row.NotRun++
		case Cleared:
			row.Cleared++
			row.Found++
		case Found:
			row.Found++
		case Missed:
		}
	}
	return row
}
