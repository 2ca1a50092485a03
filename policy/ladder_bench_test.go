package policy

import (
	"fmt"
	"testing"

	"prevent/engine/contract"
	"prevent/engine/snapshot"
	"prevent/ratchet"
)

// BenchmarkLadder shows how the cost grows: every finding has the same symbol, which is the worst case for the ratchet's index.
func BenchmarkLadder(b *testing.B) {
	p, err := Load(InTree(snapshot.Memory(nil), ""), "")
	if err != nil {
		b.Fatal(err)
	}
	for _, findings := range []int{1000, 10_000} {
		input := &Input{Detectors: map[string]Detector{"d": {Admitted: true, Manifest: Manifest{Precision: "precise"}}}, Gaps: []Gap{}}
		var entries []Confirmed
		for i := range findings {
			finding := contract.Finding{Level: contract.LevelWarning, File: fmt.Sprintf("src/%d/a.ts", i), Symbol: "owner|referee"}
			input.Findings = append(input.Findings, Finding{ID: fmt.Sprint("id", i), Detector: "d", Finding: finding})
			if i%10 == 0 {
				entries = append(entries, Confirmed{Entry: ratchet.Entry{File: finding.File, Symbol: finding.Symbol}})
			}
		}
		b.Run(fmt.Sprintf("%d findings against %d entries", findings, len(entries)), func(b *testing.B) {
			for b.Loop() {
				if decision, err := p.Decide(b.Context(), input, entries); err != nil || decision.Findings["id10"].Rung != "ratcheted" {
					b.Fatal(decision.Findings["id10"], err)
				}
			}
		})
	}
}
