package corpus

import (
	"slices"
	"testing"

	"prevent/domains"
	"prevent/engine/taxonomy"
)

func TestShippedCellsFitTheTaxonomy(t *testing.T) {
	shipped, err := OpenShipped()
	if err != nil || len(shipped.Recorded) == 0 {
		t.Fatalf("got %+v, %v", shipped, err)
	}
	for _, cell := range shipped.Cells {
		domain, err := taxonomy.Load(domains.Files, cell.Domain)
		if err != nil {
			t.Fatal(err)
		}
		i := rankOf(cell.Class, domain.Classes)
		if i == len(domain.Classes) || len(cell.CWE) != 1 || !slices.Contains(domain.Classes[i].CWE, cell.CWE[0]) {
			t.Errorf("%s: CWE %v is not of class %s", cell.ID, cell.CWE, cell.Class)
		}
		if len(cell.FixSHA) != 40 || len(cell.VulnSHA) != 40 || cell.Repo == "" || cell.LabelledBy == "" || cell.Why == "" {
			t.Errorf("%s: a shipped cell is pinned by full ids, credited and explained", cell.ID)
		}
		delete(shipped.Recorded, cell.ID)
	}
	for id := range shipped.Recorded {
		t.Errorf("%s: recorded, but no cell has this id; run `prevent bench --corpus corpus --record`", id)
	}
}

func TestEveryTop25WeaknessHasAClass(t *testing.T) {
	security, err := taxonomy.Load(domains.Files, "security")
	if err != nil || len(security.Top25) != 25 {
		t.Fatalf("got %d weaknesses, %v", len(security.Top25), err)
	}
	for _, weakness := range security.Top25 {
		mapped := slices.ContainsFunc(security.Classes, func(c taxonomy.Class) bool { return slices.Contains(c.CWE, weakness.CWE) })
		if mapped == (weakness.Outside != "") {
			t.Errorf("CWE-%d must be in a class or outside, and not both", weakness.CWE)
		}
	}
}
