package deps

import (
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"prevent/domains/security/detectors/deps/advisory"
	"prevent/engine/plumbing/yamlfile"
)

// DefaultMaxAgeDays is how old advisory data may be unless a policy says otherwise.
const DefaultMaxAgeDays = 14

type options struct {
	MaxAgeDays int          `yaml:"max_age_days"`
	Waivers    []waiver     `yaml:"waivers"`
	Audit      auditOptions `yaml:"audit"`
}

// auditOptions take advisories from the package manager in place of the index.
type auditOptions struct {
	Run        bool   `yaml:"run"`
	File       string `yaml:"file"`
	Lockfile   string `yaml:"lockfile"` // the one that File reports on; by default, one at the root
	TrustEmpty bool   `yaml:"trust_empty"`
}

func (a *auditOptions) UnmarshalYAML(node *yaml.Node) error {
	type fields auditOptions
	if err := yamlfile.Decode(node, (*fields)(a)); err != nil {
		return err
	}
	if a.Run && a.File != "" {
		return yamlfile.Errorf(node, "audit takes run or file, not both")
	}
	return nil
}

// A waiver stands in for the comment that a lockfile cannot keep.
type waiver struct {
	Advisory string `yaml:"advisory"`
	Package  string `yaml:"package"`
	Reason   string `yaml:"reason"`
	Until    string `yaml:"until"`
}

func (w *waiver) UnmarshalYAML(node *yaml.Node) error {
	type fields waiver
	if err := yamlfile.Decode(node, (*fields)(w)); err != nil {
		return err
	}
	if w.Advisory == "" || strings.TrimSpace(w.Reason) == "" {
		return yamlfile.Errorf(node, "a waiver needs an advisory and a reason")
	}
	if _, err := time.Parse(time.DateOnly, w.Until); w.Until != "" && err != nil {
		return yamlfile.Errorf(yamlfile.At(node, "until"), "until is %q, not a date such as 2027-03-01", w.Until)
	}
	return nil
}

func (w waiver) covers(name string, m advisory.Match) bool {
	return m.Named(w.Advisory) && (w.Package == "" || w.Package == name)
}
