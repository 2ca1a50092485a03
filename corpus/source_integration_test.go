//go:build integration

package corpus

import (
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"prevent/corpus/pinned"
)

// TestCellsKeepTheirLabels holds the shipped cells to the tables that they came
// from, so that no label can drift towards a finding.
func TestCellsKeepTheirLabels(t *testing.T) {
	for _, name := range []string{"fixes.tsv", "modern.tsv"} {
		t.Run(name, func(t *testing.T) { compareWithTable(t, name) })
	}
}

func compareWithTable(t *testing.T, name string) {
	table, err := os.Open("../../shared/cases/" + name)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = table.Close() }()
	reader := csv.NewReader(table)
	reader.Comma, reader.LazyQuotes = '\t', true
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	cells, err := Shipped()
	if err != nil {
		t.Fatal(err)
	}
	want := map[string][]string{}
	for _, row := range rows[1:] {
		row[5] = short(row[5])
		want[row[0]] = append(want[row[0]], strings.Join(row[1:9], " "))
	}
	for id, labels := range want {
		i := slices.IndexFunc(cells, func(c pinned.Cell) bool { return c.ID == id })
		if i < 0 {
			t.Errorf("%s: no cell", id)
		} else if got := labelsOf(cells[i]); !slices.Equal(got, labels) {
			t.Errorf("%s: got %q, want %q", id, got, labels)
		}
	}
}

// short allows for a table that abbreviates a commit.
func short(sha string) string { return sha[:12] }

func labelsOf(c pinned.Cell) []string {
	var labels []string
	for _, place := range c.Places() {
		labels = append(labels, fmt.Sprintf("%s CWE-%d %s %s %s %s %d %s",
			c.Kind, c.CWE[0], c.Repo, c.VulnSHA, short(c.FixSHA), place.File, place.Line, c.LabelledBy))
	}
	return labels
}
