package engine

import (
	"cmp"
	"context"
	"time"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/source"
)

// Options say how to judge. The zero value is a pre-commit check today.
type Options struct {
	Trigger string
	Today   time.Time
	NoExec  bool
	// StateDir is where admissions and results are remembered, or "".
	StateDir string
	// Complete gathers every fact of the input, also the costly ones that the policy does not read.
	Complete bool
	// Routes puts the touched routes in the report, with all their facts.
	Routes bool
	// IgnoreBaseRatchet judges as if the policy's ratchet had already landed.
	IgnoreBaseRatchet bool
	// Only, if set, narrows the detectors to run.
	Only func(*detector.Detector) bool
	// Results, if not nil, are judged in place of running any detector.
	Results []contract.Result
	// Cache, if set, shares parsed files between snapshots.
	Cache *source.Cache
	// Run, if set, is called in place of Catalog.Run.
	Run func(context.Context, *detector.Catalog, detector.Request) detector.Outcome
	// Progress, if set, is called from any goroutine as files are done.
	Progress func(done, total int)
}

// Trial returns the setting in which detectors are proved for a work tree at root.
func (o Options) Trial(root string) detector.Trial {
	return detector.Trial{Root: root, Memory: o.StateDir, NoExec: o.NoExec, Today: o.withDefaults().Today}
}

func (o Options) withDefaults() Options {
	o.Trigger = cmp.Or(o.Trigger, detector.PreCommit)
	if o.Today.IsZero() {
		o.Today = time.Now().UTC()
	}
	return o
}

func (o Options) run(ctx context.Context, catalog *detector.Catalog, request detector.Request) detector.Outcome {
	if o.Run != nil {
		return o.Run(ctx, catalog, request)
	}
	return catalog.Run(ctx, request)
}
