package policy

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/yamlfile"
)

// A Seal names files that an agent must not read until some stages of its work
// are done.
type Seal struct {
	// Forbid holds globs, relative to the armed target or to the repository.
	Forbid []string `yaml:"forbid" json:"forbid"`
	Stages []string `yaml:"stages" json:"stages"`
	// Instead is the legitimate way through, shown with each refusal.
	Instead string `yaml:"instead" json:"instead"`
	// Names is "hidden" if listing the files is forbidden too.
	Names string `yaml:"names" json:"names"`
	// Wrappers are further commands that run their arguments, as sudo does.
	Wrappers []string `yaml:"wrappers" json:"wrappers"`
}

// GuardConfig is the `guard` key of policy.yaml.
type GuardConfig struct {
	// Disable names the guard's rules that are switched off.
	Disable  []string `yaml:"disable" json:"disable"`
	Wrappers []string `yaml:"wrappers" json:"wrappers"`
}

// UnmarshalYAML refuses a seal that could hold nothing back, or leave no way on.
func (s *Seal) UnmarshalYAML(node *yaml.Node) error {
	type plain Seal
	if err := yamlfile.Decode(node, (*plain)(s)); err != nil {
		return err
	}
	badGlob := slices.IndexFunc(s.Forbid, func(glob string) bool { return glob == "" || !doublestar.ValidatePattern(glob) })
	switch {
	case len(s.Forbid) == 0:
		return yamlfile.Errorf(node, "a seal needs `forbid`, the globs of the files that it seals")
	case badGlob >= 0:
		return yamlfile.Errorf(yamlfile.At(node, "forbid"), "bad glob %q", s.Forbid[badGlob])
	case strings.TrimSpace(s.Instead) == "":
		return yamlfile.Errorf(node, "a seal needs `instead`, which tells the agent the legitimate way through")
	case s.Names != "" && s.Names != "hidden" && s.Names != "visible":
		return yamlfile.Errorf(yamlfile.At(node, "names"), "`names` is hidden or visible, not %q", s.Names)
	}
	return nil
}
