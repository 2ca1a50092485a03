package engine

import (
	"path"
	"slices"

	"prevent/engine/detector"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/snapshot"
	"prevent/policy"
	"prevent/ratchet"
)

// Open loads the gate of a repository's commit, or of its work tree for "".
func Open(shipped detector.Shipped, repo *snapshot.Repo, ref string) (*Gate, error) {
	if ref == "" {
		return Load(shipped, policy.InForce(repo), repo.Root)
	}
	commit, err := repo.Commit(ref)
	if err != nil {
		return nil, err
	}
	return Load(shipped, policy.InTree(commit.Tree, ref+":"), repo.Root)
}

// Load reads the policy, detectors and ratchet of a .prevent folder, which need
// not exist. Packs are looked for on disk below root.
func Load(shipped detector.Shipped, own policy.Folder, root string) (*Gate, error) {
	p, err := policy.Load(own, root)
	if err != nil {
		return nil, err
	}
	// Compiling the Rego needs nothing that follows, so it goes on beside it. Decide waits for it.
	go func() { _, _ = p.Check() }()

	g := &Gate{Policy: p, own: own, shipped: shipped}
	if g.Catalog, err = LoadCatalog(shipped, p); err != nil {
		return nil, err
	}
	name := path.Base(ratchet.Path)
	if g.ratchetBytes, err = own.Read(name); err == nil && g.ratchetBytes != nil {
		g.Ratchet, err = ratchet.Parse(path.Join(own.Label, name), g.ratchetBytes)
	}
	return g, err
}

// LoadCatalog reads the detectors that a policy switches on.
func LoadCatalog(shipped detector.Shipped, p *policy.Policy) (*detector.Catalog, error) {
	config := &p.Config
	setup := detector.Setup{
		Origins: []*detector.Origin{shipped.Origin}, Builtins: shipped.Builtins, Domains: config.Domains,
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
