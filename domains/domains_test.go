package domains_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"prevent/domains"
	"prevent/engine/detector"
)

// The gate takes the shipped detectors as admitted, on the strength of this test.
func TestShippedDetectorsAreAdmitted(t *testing.T) {
	catalog, err := detector.Load(detector.Setup{
		Origins: []*detector.Origin{domains.Shipped().Origin}, Builtins: domains.Shipped().Builtins, Domains: []string{"security"},
	})
	if err != nil {
		t.Fatal(err)
	}
	if len(catalog.Detectors) == 0 {
		t.Fatal("no detector is embedded")
	}
	for _, d := range slices.Concat(catalog.Detectors, catalog.Off()) {
		t.Run(d.ID, func(t *testing.T) {
			t.Parallel()
			proof := catalog.Prove(t.Context(), d, detector.Trial{Today: time.Now()})
			for _, failure := range proof.Failures {
				t.Error(failure)
			}
			if proof.Canaries < 3 || proof.AntiCanaries < 3 {
				t.Errorf("%d canaries and %d anti-canaries; a shipped detector has three of each", proof.Canaries, proof.AntiCanaries)
			}
			if d.Doc() == "" || d.Title == "" {
				t.Error("no README.md, or no title")
			}
			if !strings.HasSuffix(d.Dir, "/"+d.ID) {
				t.Errorf("its folder is %s", d.Dir)
			}
		})
	}
}
