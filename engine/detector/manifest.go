package detector

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"

	"prevent/engine/contract"
	"prevent/engine/plumbing/yamlfile"
)

// The triggers that a detector can run on.
const (
	PreCommit = "pre-commit"
	PreEdit   = "pre-edit"
)

const (
	scopePerFile = "per-file"
	scopeRepo    = "repo"
	contextDeps  = "deps"
	outputSARIF  = "sarif"
	maxCWEs      = 3
)

// Schema is the JSON Schema of a manifest, for editors.
//
//go:embed detector.schema.json
var Schema []byte

// Manifest is a detector.yaml. docs/detectors.md describes each key.
type Manifest struct {
	ID       string `yaml:"id"`
	Title    string `yaml:"title"`
	Class    string `yaml:"class"`
	Domain   string `yaml:"domain"`
	Band     int    `yaml:"band"`
	CWE      []int  `yaml:"cwe"`
	Settings `yaml:",inline"`

	Scope  string `yaml:"scope"`
	Symbol string `yaml:"symbol"`
	// YieldsTo names the detectors whose finding at a place makes this one's needless.
	YieldsTo []string `yaml:"yields_to"`
	Secret   bool     `yaml:"secret"`

	Rule        yaml.Node `yaml:"rule"`
	Constraints yaml.Node `yaml:"constraints"`
	Fix         yaml.Node `yaml:"fix"`
	Builtin     string    `yaml:"builtin"`
	Rego        string    `yaml:"rego"`
	Exec        []string  `yaml:"exec"`
	Output      string    `yaml:"output"`
	ExitCodes   []int     `yaml:"exit_codes"`

	Schema string `yaml:"$schema"`
}

// Settings are the keys of a manifest that policy.yaml may override.
type Settings struct {
	Enabled   bool              `yaml:"enabled"`
	Level     contract.Level    `yaml:"level"`
	Severity  contract.Severity `yaml:"severity"`
	Precision string            `yaml:"precision"`
	Triggers  []string          `yaml:"triggers"`
	// ScopeGlobs is nil for every file that the check can read; empty matches nothing.
	ScopeGlobs     []string  `yaml:"scope_globs"`
	IgnoreGlobs    []string  `yaml:"ignore_globs"`
	TriggerGlobs   []string  `yaml:"trigger_globs"`
	ProductionOnly bool      `yaml:"production_only"`
	NeedsContext   string    `yaml:"needs_context"`
	Message        string    `yaml:"message"`
	Resolution     string    `yaml:"resolution"`
	Timeout        string    `yaml:"timeout"`
	Options        yaml.Node `yaml:"options"`
}

var validID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`) })

func defaultManifest(id, domain string) Manifest {
	return Manifest{
		ID: id, Domain: domain, Band: 3, Scope: scopePerFile, Output: "contract", ExitCodes: []int{0},
		Settings: Settings{
			Enabled: true, Level: contract.LevelWarning, Severity: "medium", Precision: "imprecise",
			Triggers: []string{PreCommit}, NeedsContext: "none", Timeout: "10s",
		},
	}
}

// Precise reports whether the manifest claims that every finding is real.
func (m *Manifest) Precise() bool { return m.Precision == "precise" }

// Kind returns "rule", "builtin", "rego" or "exec".
func (m *Manifest) Kind() string {
	switch {
	case m.Builtin != "":
		return "builtin"
	case m.Rego != "":
		return "rego"
	case m.Exec != nil:
		return "exec"
	}
	return "rule"
}

func (m *Manifest) decode(root *yaml.Node) error {
	domain := m.Domain
	if err := yamlfile.Decode(root, m); err != nil {
		return err
	}
	if m.Output == outputSARIF && yamlfile.Value(root, "exit_codes") == nil {
		m.ExitCodes = []int{0, 1} // linters exit 1 when they find something
	}
	checks := 0
	for _, present := range []bool{!m.Rule.IsZero(), m.Builtin != "", m.Rego != "", len(m.Exec) > 0} {
		if present {
			checks++
		}
	}
	at := func(key, format string, args ...any) error {
		return yamlfile.Errorf(yamlfile.At(root, key), format, args...)
	}
	switch {
	case yamlfile.Value(root, "id") == nil:
		return at("id", `no "id"`)
	case !validID().MatchString(m.ID):
		return at("id", "an id holds only letters, digits, dots, dashes and underscores")
	case m.Class == "":
		return at("class", `no "class"`)
	case m.Domain != domain:
		return at("domain", "the domain comes from the folder, which says %q", domain)
	case checks != 1:
		return at("rule", "a detector has exactly one of rule, rego, builtin and exec")
	case m.Kind() == "rule" && m.Message == "":
		return at("rule", `a rule needs a "message"`)
	case m.Band < 1 || m.Band > 3:
		return at("band", "band is 1, 2 or 3")
	case len(m.CWE) > maxCWEs:
		return at("cwe", "a finding has at most %d CWEs", maxCWEs)
	case m.Scope == scopeRepo && m.Rego != "":
		return at("scope", "a detector in Rego always sees the whole change, and takes no scope")
	case m.Scope == scopeRepo && m.TriggerGlobs == nil:
		return at("scope", `repo scope needs "trigger_globs"`)
	}
	return cmp.Or(
		oneOf(root, "scope", m.Scope, scopePerFile, scopeRepo),
		oneOf(root, "output", m.Output, "contract", outputSARIF),
		m.check(root),
	)
}

// check validates the settings, which were last decoded from node.
func (s *Settings) check(node *yaml.Node) error {
	if limit, err := time.ParseDuration(s.Timeout); err != nil || limit <= 0 {
		return yamlfile.Errorf(yamlfile.At(node, "timeout"), "timeout %q is not a time such as 10s", s.Timeout)
	}
	for _, trigger := range s.Triggers {
		if err := oneOf(node, "triggers", trigger, PreCommit, PreEdit); err != nil {
			return err
		}
	}
	return cmp.Or(
		oneOf(node, "level", string(s.Level), "error", "warning", "note"),
		oneOf(node, "severity", s.Severity, contract.Severities...),
		oneOf(node, "precision", s.Precision, "precise", "imprecise"),
		oneOf(node, "needs_context", s.NeedsContext, "none", contextDeps),
		checkGlobs(node, "scope_globs", s.ScopeGlobs),
		checkGlobs(node, "ignore_globs", s.IgnoreGlobs),
		checkGlobs(node, "trigger_globs", s.TriggerGlobs),
	)
}

func (s *Settings) timeLimit() time.Duration {
	limit, _ := time.ParseDuration(s.Timeout) // check has seen it
	return limit
}

func oneOf[T ~string](node *yaml.Node, key string, value T, known ...T) error {
	if slices.Contains(known, value) {
		return nil
	}
	names := make([]string, len(known))
	for i, name := range known {
		names[i] = string(name)
	}
	return yamlfile.Errorf(yamlfile.At(node, key), "%s", yamlfile.Unknown(strings.TrimSuffix(key, "s"), string(value), names))
}

func checkGlobs(node *yaml.Node, key string, globs []string) error {
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			return yamlfile.Errorf(yamlfile.At(node, key), "malformed glob %q", glob)
		}
	}
	return nil
}
