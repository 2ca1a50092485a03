// Package engine is the gate. It takes a snapshot through the steps that its sub-packages provide:
//
//	snapshot → select and detect → contract → OPA → report
//
// Gather runs the detectors and adds what a policy may ask of their findings:
// an id, whether the change introduced them, their waivers and the ratchet.
// Decide hands that to Rego and words the answer. Nothing here decides to block.
package engine

import (
	"cmp"
	"context"
	"path"
	"slices"
	"time"

	"prevent/domains"
	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/plumbing/yamlfile"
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

	own          policy.Folder
	ratchetBytes []byte
}

// Options say how to judge. The zero value is a pre-commit check today.
type Options struct {
	Trigger string
	Today   time.Time
	NoExec  bool
	// StateDir is where admissions are remembered, or ""; they hold for one Build of the program.
	StateDir, Build string
	// Complete gathers every fact of the input, also the costly ones that the policy does not read.
	Complete bool
	// IgnoreBaseRatchet judges as if the policy's ratchet had already landed.
	IgnoreBaseRatchet bool
	// Only, if set, narrows the detectors to run.
	Only func(*detector.Detector) bool
	// Results, if not nil, are judged in place of running any detector.
	Results []contract.Result
	// Cache, if set, shares parsed files between snapshots.
	Cache *source.Cache
	// Memo, if set, shares detectors' results between gates that judge one snapshot.
	Memo *Memo
	// Progress, if set, is called from any goroutine as files are done.
	Progress func(done, total int)
}

// Load reads the policy, detectors and ratchet of a .prevent folder, which need
// not exist. Packs are looked for on disk below root.
func Load(own policy.Folder, root string) (*Gate, error) {
	p, err := policy.Load(own, root)
	if err != nil {
		return nil, err
	}
	// Compiling the Rego needs nothing that follows, so it goes on beside it. Decide waits for it.
	go func() { _, _ = p.Check() }()

	g := &Gate{Policy: p, own: own}
	if g.Catalog, err = loadCatalog(p); err != nil {
		return nil, err
	}
	name := path.Base(ratchet.Path)
	if g.ratchetBytes, err = own.Read(name); err == nil && g.ratchetBytes != nil {
		g.Ratchet, err = ratchet.Parse(path.Join(own.Label, name), g.ratchetBytes)
	}
	return g, err
}

func loadCatalog(p *policy.Policy) (*detector.Catalog, error) {
	config := &p.Config
	setup := detector.Setup{
		Origins: []*detector.Origin{domains.Origin()}, Builtins: domains.Builtins(), Domains: config.Domains,
		Overrides: config.Detectors, PolicyFile: config.File, Exclude: config.Exclude, NonProduction: config.NonProduction,
	}
	for _, folder := range p.Folders {
		setup.Origins = append(setup.Origins, &detector.Origin{Files: folder.Files, Domains: "domains", Label: folder.Label, Disk: folder.Disk})
	}
	catalog, err := detector.Load(setup)
	if err != nil {
		return nil, err
	}
	for i, domain := range config.Domains {
		if !slices.Contains(catalog.Domains, domain) {
			return nil, config.Errorf("domains", i, "%s", yamlfile.Unknown("domain", domain, catalog.Domains))
		}
	}
	return catalog, nil
}

// Judge gathers the evidence on a snapshot and decides it.
func (g *Gate) Judge(ctx context.Context, snap *snapshot.Snapshot, options Options) (*report.Report, error) {
	evidence, err := g.Gather(ctx, snap, options)
	if err != nil {
		return nil, err
	}
	return g.Decide(ctx, evidence)
}

// Trial returns the setting in which detectors are proved for a work tree at root.
func (o Options) Trial(root string) detector.Trial {
	return detector.Trial{Root: root, Memory: o.StateDir, Release: o.Build, NoExec: o.NoExec, Today: o.withDefaults().Today}
}

func (o Options) withDefaults() Options {
	o.Trigger = cmp.Or(o.Trigger, detector.PreCommit)
	if o.Today.IsZero() {
		o.Today = time.Now().UTC()
	}
	return o
}

// Confirmed returns the whole ratchet as Rego sees it in a tree.
func (g *Gate) Confirmed(tree *snapshot.Tree) []policy.Confirmed {
	list := make([]policy.Confirmed, len(g.Ratchet))
	for i, entry := range g.Ratchet {
		list[i] = policy.Confirmed{Entry: entry, Exact: tree.IsFile(entry.File)}
	}
	return list
}
