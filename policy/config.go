package policy

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/mod/semver"
	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/yamlfile"
)

// Release is this program's version, which a policy's `requires` is held against.
const Release = "0.1.0"

// configVersion is the only format of policy.yaml so far.
const configVersion = 1

// Action is what a rung does with a finding.
type Action string

// The actions of a rung.
const (
	Block Action = "block"
	Warn  Action = "warn"
	Allow Action = "allow"
)

// Actions are the values of an Action, from the gravest.
var Actions = []Action{Block, Warn, Allow}

// Step is one rung of the ladder, with its action.
type Step struct {
	Rung   string `yaml:"rung"   json:"rung"`
	Action Action `yaml:"action" json:"action"`
}

// Config is policy.yaml. Its JSON is what Rego sees as data.policy.
type Config struct {
	Version            int      `yaml:"version"             json:"version"`
	Requires           string   `yaml:"requires"            json:"requires"`
	Ladder             []Step   `yaml:"ladder"              json:"ladder"`
	CoverageIncomplete Action   `yaml:"coverage-incomplete" json:"coverage-incomplete"`
	Domains            []string `yaml:"domains"             json:"domains"`
	Exclude            []string `yaml:"exclude"             json:"exclude"`
	NonProduction      []string `yaml:"non-production"      json:"non-production"`
	// Packs are further folders of domains and Rego, from the repository's root.
	Packs     []string             `yaml:"packs"     json:"packs"`
	Detectors map[string]yaml.Node `yaml:"detectors" json:"-"`
	Seals     map[string]Seal      `yaml:"seals"     json:"seals"`
	Guard     GuardConfig          `yaml:"guard"     json:"guard"`
	// Settings are the policy author's own values, for their Rego to read.
	Settings yaml.Node `yaml:"settings" json:"-"`

	// File is the name that errors give, and root its syntax; root is nil where the repository has no policy.yaml.
	File string `yaml:"-" json:"-"`
	root *yaml.Node
}

// readConfig lays a repository's policy.yaml, if data is not nil, over the shipped one.
func readConfig(file string, data []byte) (Config, error) {
	config := Config{File: file}
	if err := yamlfile.Read("policy.yaml", Shipped("policy.yaml"), &config); err != nil || data == nil {
		return config, err
	}
	root, err := yamlfile.Parse(file, data)
	if err != nil {
		return config, err
	}
	config.root = root
	keepDatesAsText(root)
	// A policy for a later release may hold keys that this one would only call unknown.
	if err = checkRelease(root); err == nil {
		err = yamlfile.Decode(root, &config)
	}
	if err == nil {
		err = config.check()
	}
	return config, yamlfile.Place(file, err)
}

// keepDatesAsText lets an unquoted date reach Rego as it was written, so that it compares with input.today.
func keepDatesAsText(node *yaml.Node) {
	if node.Tag == "!!timestamp" {
		node.Tag = "!!str"
	}
	for _, child := range node.Content {
		keepDatesAsText(child)
	}
}

func checkRelease(root *yaml.Node) error {
	if node := yamlfile.Value(root, "requires"); node != nil {
		wanted := strings.TrimLeft(node.Value, ">= v")
		switch {
		case !semver.IsValid("v" + wanted):
			return yamlfile.Errorf(node, "requires %q is not a version such as %s", node.Value, Release)
		case semver.Compare("v"+wanted, "v"+Release) > 0:
			return yamlfile.Errorf(node, "this policy requires prevent %s or later, and this is %s; upgrade it", wanted, Release)
		}
	}
	if node := yamlfile.Value(root, "version"); node != nil && node.Value != "1" {
		return yamlfile.Errorf(node, "this release reads version %d of policy.yaml, not %q", configVersion, node.Value)
	}
	return nil
}

func (c *Config) check() error {
	if len(c.Ladder) == 0 {
		return c.Errorf("ladder", -1, "the ladder has no rung")
	}
	for i, step := range c.Ladder {
		switch {
		case step.Rung == "":
			return c.Errorf("ladder", i, "a step needs a rung and an action, as in {rung: warn, action: warn}")
		case !step.Action.valid():
			return c.Errorf("ladder", i, "%s", yamlfile.Unknown("action", string(step.Action), []string{"block", "warn", "allow"}))
		case slices.ContainsFunc(c.Ladder[:i], func(earlier Step) bool { return earlier.Rung == step.Rung }):
			return c.Errorf("ladder", i, "the rung %q is on the ladder twice", step.Rung)
		}
	}
	if c.CoverageIncomplete != Warn && c.CoverageIncomplete != Block {
		return c.Errorf("coverage-incomplete", -1, "%s", yamlfile.Unknown("action", string(c.CoverageIncomplete), []string{"warn", "block"}))
	}
	if c.Domains == nil {
		return c.Errorf("domains", -1, "domains has no value; list some, such as [security], or write [] to run no detector")
	}
	if err := c.checkGlobs("exclude", c.Exclude); err != nil {
		return err
	}
	return c.checkGlobs("non-production", c.NonProduction)
}

func (c *Config) checkGlobs(key string, globs []string) error {
	for i, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			return c.Errorf(key, i, "malformed glob %q", glob)
		}
	}
	return nil
}

func (a Action) valid() bool { return a == Block || a == Warn || a == Allow }

// Errorf returns an error at a key of policy.yaml, or at an item of its list if index is not negative.
func (c *Config) Errorf(key string, index int, format string, args ...any) error {
	node := &yaml.Node{}
	if c.root != nil {
		node = yamlfile.At(c.root, key)
	}
	if node.Kind == yaml.SequenceNode && index >= 0 && index < len(node.Content) {
		node = node.Content[index]
	}
	return yamlfile.Place(c.File, yamlfile.Errorf(node, format, args...))
}

// HasRung reports whether a rung is on the ladder.
func (c *Config) HasRung(rung string) bool {
	return slices.ContainsFunc(c.Ladder, func(step Step) bool { return step.Rung == rung })
}
