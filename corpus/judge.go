package corpus

import (
	"context"

	"prevent/engine"
	"prevent/engine/contract"
	"prevent/engine/snapshot"
)

// A Judge runs the gate on a snapshot. It is told nothing of the cell.
type Judge func(context.Context, *snapshot.Snapshot) (Judgement, error)

// JudgeWith returns the Judge of a gate. root is the work tree in which its
// outside detectors run.
func JudgeWith(gate *engine.Gate, root string, options engine.Options) Judge {
	return func(ctx context.Context, snap *snapshot.Snapshot) (Judgement, error) {
		snap.Root = root
		judged, err := gate.Judge(ctx, snap, options)
		if err != nil {
			return Judgement{}, err
		}
		judgement := Judgement{Findings: judged.Findings}
		for _, gap := range judged.Coverage.Gaps {
			judgement.Gaps = append(judgement.Gaps, contract.Unresolved{File: gap.File, Reason: gap.Detector + ": " + gap.Reason})
		}
		return judgement, nil
	}
}
