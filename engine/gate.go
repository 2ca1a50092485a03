// Package engine is the gate. It takes a snapshot through the steps that its sub-packages provide:
//
//	snapshot → select and detect → contract → OPA → report
//
// Gather runs the detectors and adds what a policy may ask of their findings:
// an id, whether the change introduced them, their waivers and the ratchet.
// Decide hands that to Rego and words the answer. Nothing here decides to block.
package engine

import (
	"context"

	"prevent/engine/detector"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/policy"
	"prevent/ratchet"
)

// Gate is a policy with its detectors and its ratchet. It can judge many snapshots, also at once.
type Gate struct {
	Policy  *policy.Policy
	Catalog *detector.Catalog
	Ratchet []ratchet.Entry

	shipped      detector.Shipped
	own          policy.Folder
	ratchetBytes []byte
}

// Judge gathers the evidence on a snapshot and decides it.
func (g *Gate) Judge(ctx context.Context, snap *snapshot.Snapshot, options Options) (*report.Report, error) {
	evidence, err := g.Gather(ctx, snap, options)
	if err != nil {
		return nil, err
	}
	return g.Decide(ctx, evidence)
}

// Gather takes a snapshot through every step before the policy speaks.
func (g *Gate) Gather(ctx context.Context, snap *snapshot.Snapshot, options Options) (*Evidence, error) {
	options = options.withDefaults()
	if snap.Base != nil && options.Cache == nil {
		options.Cache = &source.Cache{}
	}

	// 1. Take the ratchet's entries, with those that the change removes.
	entries, ratchetRemarks := g.ratchetFor(snap, options)
	e := g.newEvidence(snap, entries, options)

	// 2. Run the detectors on the changed files, and on those that the change bears on.
	// Each finding gets an id, and loses any secret that it quotes.
	g.detect(ctx, e, options)
	g.addOwn(ctx, e, ratchetRemarks)

	// 3. Look for each finding in the base, to tell which of them the change introduced.
	g.addOwn(ctx, e, g.markIntroduced(ctx, e, options))

	// 4. Give findings their waivers, and report the waivers that waive nothing.
	g.addOwn(ctx, e, g.applyWaivers(e))

	// 5. Name each finding's owners, and the change's branch and author.
	g.namePeople(e, options)

	// 6. Point the ratchet's entries at where their findings are now.
	g.addOwn(ctx, e, e.confirm(entries, options.Complete || g.Policy.Reads("data.ratchet")))

	// 7. Of what was found beyond the change itself, keep only what is new.
	e.keepWhatIsNew()
	return e, context.Cause(ctx)
}
