package detector

import (
	"reflect"
	"testing"

	"prevent/engine/contract"
)

// Files are judged in any order, and two of them may find one flow with different doubts.
func TestFinishIgnoresOrder(t *testing.T) {
	doubtsKept := func(reasons ...string) []contract.Doubt {
		j := &job{Detector: &Detector{Manifest: Manifest{ID: "flow"}}}
		for _, reason := range reasons {
			j.add(contract.Finding{File: "a.ts", Line: 1, Doubts: []contract.Doubt{{Reason: reason}}})
		}
		return j.finish().Findings[0].Doubts
	}
	if one, other := doubtsKept("a check", "a call"), doubtsKept("a call", "a check"); !reflect.DeepEqual(one, other) {
		t.Errorf("kept %v in one order, and %v in the other", one, other)
	}
}
