package detector

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"prevent/engine/code"
	"prevent/engine/plumbing/glob"
	"prevent/engine/plumbing/lazy"
	"prevent/engine/plumbing/parallel"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/source"
	"prevent/rules"
)

// Origin is a place that holds domains: the binary, a pack or the repository's .prevent.
type Origin struct {
	// Files holds <Domains>/<domain>/detectors/<id>/.
	Files   fs.FS
	Domains string
	// Label is what messages put before a path in Files.
	Label string
	// Disk is where Files is on disk, or "" where it comes from a commit or the binary.
	Disk    string
	Shipped bool
}

// Shipped are the detectors that come with the program.
type Shipped struct {
	Origin   *Origin
	Builtins map[string]Builtin
}

// Setup says which detectors there are, and what the policy makes of them.
type Setup struct {
	// Origins are in rising rank: a detector replaces an earlier one with its id.
	Origins  []*Origin
	Builtins map[string]Builtin
	// Domains are the ones switched on.
	Domains []string
	// Overrides are by detector id, from the file named PolicyFile.
	Overrides  map[string]yaml.Node
	PolicyFile string
	// Exclude and NonProduction are globs.
	Exclude, NonProduction []string
}

// Catalog is the detectors that a policy switches on.
type Catalog struct {
	// Detectors are sorted by id.
	Detectors []*Detector
	// Domains are all that exist, on or off.
	Domains []string
	// Notices tell of a repository's own detectors that do not run.
	Notices []string
	// Knowledge is that of every origin, added up.
	Knowledge *code.Knowledge

	setup                  Setup
	sets                   *rules.Sets
	off                    []folder
	exclude, nonProduction glob.List
	setsHash               func() string
	secrets                func() secretRules
	fingerprints           lazy.Map[*Detector, string]
	passedOver             lazy.Map[string, bool]
	// matchers are by the ids of their detectors.
	matchers lazy.Map[string, *rules.Matcher]
}

type folder struct {
	origin      *Origin
	dir, domain string
}

// Load reads the manifests of the domains that are on. A malformed one gives a
// Broken detector; only a fault in the policy's overrides is an error.
func Load(setup Setup) (*Catalog, error) {
	c := &Catalog{setup: setup, exclude: glob.Compile(setup.Exclude), nonProduction: glob.Compile(setup.NonProduction)}
	c.Knowledge = code.NewKnowledge(c.knowledgeFiles)
	c.Knowledge.NonProduction = c.isPassedOver
	c.sets = rules.NewSets(c.Knowledge)
	c.setsHash = sync.OnceValue(c.hashSets)
	c.secrets = sync.OnceValue(c.readSecretRules)
	c.Detectors = c.readAll(c.discover())
	for _, id := range slices.Sorted(maps.Keys(setup.Overrides)) {
		node := setup.Overrides[id]
		if err := c.override(id, &node); err != nil {
			return nil, yamlfile.Place(setup.PolicyFile, err)
		}
	}
	for _, d := range c.Detectors {
		d.compileGlobs()
	}
	return c, nil
}

// discover returns the folders of the domains that are on, and keeps the rest.
func (c *Catalog) discover() (on []folder) {
	for _, origin := range c.setup.Origins {
		for _, domain := range subfolders(origin.Files, origin.Domains) {
			if !slices.Contains(c.Domains, domain) {
				c.Domains = append(c.Domains, domain)
			}
			var folders []folder
			parent := path.Join(origin.Domains, domain, "detectors")
			for _, name := range subfolders(origin.Files, parent) {
				folders = append(folders, folder{origin, path.Join(parent, name), domain})
			}
			if slices.Contains(c.setup.Domains, domain) {
				on = append(on, folders...)
				continue
			}
			c.off = append(c.off, folders...)
			if origin == c.setup.Origins[len(c.setup.Origins)-1] && !origin.Shipped && len(folders) > 0 {
				c.Notices = append(c.Notices, fmt.Sprintf("the detectors in %s are off: add %q to domains in %s",
					path.Join(origin.Label, parent), domain, c.setup.PolicyFile))
			}
		}
	}
	return on
}

func subfolders(files fs.FS, dir string) []string {
	entries, _ := fs.ReadDir(files, dir) // most origins lack most folders
	var names []string
	for _, entry := range entries {
		if info, err := fs.Stat(files, path.Join(dir, entry.Name())); err == nil && info.IsDir() && entry.Name()[0] != '.' {
			names = append(names, entry.Name())
		}
	}
	return names
}

func (c *Catalog) readAll(folders []folder) []*Detector {
	read := make([]*Detector, len(folders))
	parallel.ForEach(len(folders), func(i int) { read[i] = c.read(folders[i].origin, folders[i].dir, folders[i].domain) })

	byID := map[string]*Detector{}
	for _, d := range read {
		// A broken or doubled detector must not take a working one down with it.
		if other := byID[d.ID]; other != nil && (other.Origin == d.Origin || d.Broken != nil) {
			if d.Broken == nil {
				d.Broken = fmt.Errorf("%s:1: the id %q is taken by %s", d.manifestPath, d.ID, other.Path())
			}
			d.ID = d.Path()
		}
		byID[d.ID] = d
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b *Detector) int { return strings.Compare(a.ID, b.ID) })
}

// Off returns the detectors of the domains that are not switched on.
func (c *Catalog) Off() []*Detector {
	detectors := c.readAll(c.off)
	for _, d := range detectors {
		d.Enabled = false
		d.compileGlobs()
	}
	return detectors
}

// Get returns the detector with an id among the domains that are on, or nil.
func (c *Catalog) Get(id string) *Detector {
	i, found := slices.BinarySearchFunc(c.Detectors, id, func(d *Detector, id string) int { return strings.Compare(d.ID, id) })
	if !found {
		return nil
	}
	return c.Detectors[i]
}

// matcherOf returns the matcher for the rules of some jobs. Runs share it, with all that it has prepared.
func (c *Catalog) matcherOf(jobs []*job, theirRules []*rules.Rule) *rules.Matcher {
	var ids []string
	for _, j := range jobs {
		ids = append(ids, j.ID)
	}
	return c.matchers.Get(strings.Join(ids, " "), func() *rules.Matcher { return rules.NewMatcher(theirRules) })
}

// IDs lists every detector's id, and the folder's name for one whose domain is off.
func (c *Catalog) IDs() []string {
	var ids []string
	for _, d := range c.Detectors {
		ids = append(ids, d.ID)
	}
	for _, f := range c.off {
		ids = append(ids, path.Base(f.dir))
	}
	return ids
}

func (c *Catalog) override(id string, node *yaml.Node) error {
	if d := c.Get(id); d != nil {
		return d.applyOverride(c.setup.PolicyFile, node)
	}
	if !slices.Contains(c.IDs(), id) {
		return yamlfile.Errorf(node, "%s", yamlfile.Unknown("detector", id, c.IDs()))
	}
	return yamlfile.Decode(node, &Settings{})
}

// knowledgeFiles reads the knowledge of every domain, on or off, in the order of their origins.
func (c *Catalog) knowledgeFiles() ([]code.KnowledgeFile, error) {
	var files []code.KnowledgeFile
	for _, origin := range c.setup.Origins {
		for _, folder := range code.KnowledgeFolders {
			names, err := fs.Glob(origin.Files, path.Join(origin.Domains, "*", folder, "*.y*ml"))
			if err != nil {
				return nil, err
			}
			for _, name := range names {
				data, err := fs.ReadFile(origin.Files, name)
				if err != nil {
					return nil, err
				}
				files = append(files, code.KnowledgeFile{Path: path.Join(origin.Label, name), Data: data, Shipped: origin.Shipped})
			}
		}
	}
	return append(files, c.wordsInOptions()...), nil
}

// wordsInOptions takes the names of guards that a policy gives one detector for words that all share.
func (c *Catalog) wordsInOptions() (files []code.KnowledgeFile) {
	for _, id := range []string{"idor", "missing-guard"} {
		override := c.setup.Overrides[id]
		for _, list := range []string{"authenticators", "authorizers", "open", "public"} {
			if words := yamlfile.Value(yamlfile.At(&override, "options"), list); words != nil {
				data, _ := yaml.Marshal(map[string]*yaml.Node{list: words}) // it was just parsed
				files = append(files, code.KnowledgeFile{Path: path.Join(c.setup.PolicyFile, "words", id), Data: data})
			}
		}
	}
	return files
}

func (c *Catalog) hashSets() string {
	files, err := c.Knowledge.Files()
	parts := []string{fmt.Sprint(err)}
	for _, file := range files {
		// A file's folder and name say what it adds to. The rest of its path differs with where the policy is read from.
		parts = append(parts, path.Base(path.Dir(file.Path)), path.Base(file.Path), string(file.Data))
	}
	return source.Digest(parts...)
}
