package learn

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
	"gopkg.in/yaml.v3"

	"prevent/engine/code"
	"prevent/engine/source"
	"prevent/ratchet/anchor"
	"prevent/ratchet/lock"
	"prevent/ratchet/outline"
)

// Draft is a detector that asks of every site what a lock asks of one.
type Draft struct {
	ID string
	// Says is the rule as a sentence.
	Says string
	// Files are by path from the detector's folder. Its cells are written anew, and quote no code.
	Files map[string][]byte
}

// Folder returns the draft's place in a repository.
func (d Draft) Folder() string { return path.Join(".prevent/domains/security/detectors", d.ID) }

type manifest struct {
	ID             string `yaml:"id"`
	Class          string `yaml:"class"`
	Level          string `yaml:"level"`
	Precision      string `yaml:"precision"`
	ProductionOnly bool   `yaml:"production_only"`
	Message        string `yaml:"message"`
	Resolution     string `yaml:"resolution"`
	Rule           rule   `yaml:"rule"`
}

type rule struct {
	Pattern     string          `yaml:"pattern,omitempty"`
	Regex       string          `yaml:"regex,omitempty"`
	Constant    *bool           `yaml:"constant,omitempty"`
	Any         []rule          `yaml:"any,omitempty"`
	Constraints map[string]rule `yaml:"constraints,omitempty"`
	Not         *rule           `yaml:"not,omitempty"`
	Has         *rule           `yaml:"has,omitempty"`
	Follows     *rule           `yaml:"follows,omitempty"`
	Inside      *rule           `yaml:"inside,omitempty"`
	StopBy      string          `yaml:"stopBy,omitempty"`
}

// target is the sites that a draft is about.
type target struct {
	name     string
	patterns []string
	// example is such a site as code, with %s for its input.
	example string
}

// remedy is what a draft asks of them.
type remedy struct {
	name, says string
	// excuses are the ways to have it. before and input show it in code: a statement above the site, and the site's input.
	excuses       []rule
	before, input string
}

// Generalize drafts a detector from a lesson. It reports false for a lock that speaks of one place only.
func (l Lesson) Generalize(class, origin string) (Draft, bool) {
	if l.site == nil || l.Lock.Kind == lock.Construct {
		return Draft{}, false
	}
	t, known := targetOf(l.site)
	asked := l.Lock
	if asked.Kind == lock.Sanitizer {
		asked.Needs = lock.Terms{l.change.written(asked.Needs[0])}
	}
	r, general := remedyOf(asked, l.site.IsRoute())
	if !known || !general || l.Lock.Kind == lock.Replaced && l.change.fix.Words.Weak.Spells(l.Lock.Site) {
		return Draft{}, false
	}
	slug := regexp.MustCompile(`[^a-z0-9]+`).ReplaceAllString(strings.ToLower(t.name+"-needs-"+r.name), "-")
	d := Draft{ID: strings.Trim(slug, "-"), Says: fmt.Sprintf("every %s %s", quote(t.name), r.says)}
	m := manifest{
		ID: d.ID, Class: class, Level: "warning", Precision: "imprecise", ProductionOnly: true,
		Message: fmt.Sprintf("%s; this one is an exception", strings.ReplaceAll(d.Says, "$", "")), Resolution: "Protect it as " + origin + " did, or waive it with the reason why it is safe.",
	}
	for _, pattern := range t.patterns {
		m.Rule.Any = append(m.Rule.Any, rule{Pattern: pattern})
	}
	if len(r.excuses) > 0 {
		m.Rule.Not = &rule{Any: r.excuses}
	}
	if l.Lock.Kind == lock.Sanitizer || l.Lock.Kind == lock.Replaced {
		m.Rule.Constraints = map[string]rule{"INPUT": {Constant: new(false)}}
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if encoder.Encode(m) != nil {
		return Draft{}, false
	}
	const cell = "export async function handle(context, input) {\n%s  " + "%s;%s\n}\n"
	d.Files = map[string][]byte{
		"detector.yaml":           []byte(text.String()),
		"README.md":               fmt.Appendf(nil, "# %s\n\nDrafted from %s: %s.\n\nNarrow the rule and add cells before you make it `precise`.\n", d.ID, origin, d.Says),
		"cells/bare_vuln.ts":      fmt.Appendf(nil, cell, "", fmt.Sprintf(t.example, "input"), " // expect: "+d.ID),
		"cells/protected_safe.ts": fmt.Appendf(nil, cell, r.before, fmt.Sprintf(t.example, r.input), ""),
	}
	return d, true
}

func targetOf(site *outline.Site) (target, bool) {
	name := site.Name
	switch {
	case !isPlainName(strings.TrimSuffix(name, "=")) || name == outline.Return:
		return target{}, false
	case site.Node.Kind == tsgo.KindBinaryExpression:
		name = strings.TrimSuffix(name, "=")
		return target{name, []string{"$OBJECT." + name + " = $INPUT"}, "context." + name + " = %s"}, true
	case site.Node.Kind == tsgo.KindNewExpression:
		return target{name, []string{"new " + name + "($$$INPUT)"}, "new " + name + "(%s)"}, true
	case site.Node.Kind != tsgo.KindCallExpression:
		return target{}, false
	case anchor.RouteName(site.Node) != "":
		name = code.LastName(name)
		return target{name + " route", []string{"$ROUTER." + name + "($PATH, $$$INPUT, async ($$$PARAMETERS) => { $$$BODY })"},
			"context." + name + `("/items", %s, async (request) => { reply(request); })`}, true
	}
	object, _, isMethod := source.Member(site.Node.Expression())
	if isMethod && object.Kind == tsgo.KindIdentifier && !strings.Contains(name, ".") {
		if owner := anchor.OuterName(site.Frame.File, object); owner != "" && isPlainName(object.Text()) {
			name = object.Text() + "." + name
		}
	}
	bare, member := name+"($$$INPUT)", "$OBJECT."+name+"($$$INPUT)"
	switch {
	case !isMethod:
		return target{name, []string{bare}, name + "(%s)"}, true
	case strings.Contains(name, "."):
		return target{name, []string{bare, member}, "context." + name + "(%s)"}, true
	}
	return target{name, []string{member}, "context." + name + "(%s)"}, true
}

func remedyOf(l lock.Lock, isRoute bool) (remedy, bool) {
	nearby := func(r rule) []rule { return []rule{{Follows: &r}, {Inside: &rule{Has: &r, StopBy: "function"}}} }
	switch l.Kind {
	case lock.Guard:
		return guardRemedy(l.Checks[0], isRoute, nearby)
	case lock.Argument:
		key, value, _ := strings.Cut(strings.TrimPrefix(l.Needs[0], "."), ":")
		given := rule{Regex: `\b` + regexp.QuoteMeta(key) + `\b`}
		if value == "" {
			value = "input"
		} else {
			given.Regex += `["']?\s*:\s*` + value
		}
		return remedy{name: key, says: "is given " + quote(key), excuses: []rule{given}, input: fmt.Sprintf("{ %s: %s }", key, value)},
			isPlainName(key) && !strings.HasPrefix(key, "argument")
	case lock.Sanitizer:
		name := strings.TrimSuffix(l.Needs[0], "()")
		call := callOf(name)
		return remedy{name: name, says: "gets its input through " + quote(name), excuses: []rule{{Has: &call}, {Follows: &call}}, input: name + "(input)"}, isPlainName(name)
	case lock.Step:
		name := l.Needs[0]
		return remedy{name: name, says: "goes with a call of " + quote(name), excuses: nearby(callOf(name)), before: "  " + name + "(input);\n", input: "input"}, isPlainName(name)
	default:
		return remedy{name: "constants", says: "is given nothing but constants", input: `"fixed"`}, true
	}
}

func guardRemedy(check lock.Check, isRoute bool, nearby func(rule) []rule) (remedy, bool) {
	r := remedy{name: check.Calls, input: "input"}
	if isPlainName(check.Calls) {
		r.says = "comes after " + quote(r.name)
		if isRoute {
			named := rule{Regex: `\b` + regexp.QuoteMeta(r.name) + `\b`}
			r.excuses, r.input = []rule{named, {Follows: &rule{Pattern: "$ROUTER.use($$$)", Regex: named.Regex}}}, r.name
		} else {
			r.excuses, r.before = nearby(callOf(r.name)), fmt.Sprintf("  if (!(await %s(input))) return;\n", r.name)
		}
		return r, true
	}
	i := slices.IndexFunc(check.Terms, func(term string) bool {
		return outline.IsTelling(term) && isPlainName(strings.Trim(term, ".'")) && !outline.IsKey(term)
	})
	if i < 0 || isRoute {
		return r, false
	}
	term := check.Terms[i]
	r.name = strings.Trim(term, ".'")
	r.says = "comes after a test of " + quote(r.name)
	if outline.IsLiteral(term) {
		r.excuses, r.before = nearby(rule{Pattern: term}), fmt.Sprintf("  if (input === %s) return;\n", term)
	} else {
		r.excuses, r.before = nearby(rule{Pattern: "$HOLDER" + term}), fmt.Sprintf("  if (input%s !== context.expected) return;\n", term)
	}
	return r, true
}

func callOf(name string) rule {
	return rule{Any: []rule{{Pattern: name + "($$$)"}, {Pattern: "$CALLED." + name + "($$$)"}}}
}

// isPlainName accepts names, and names joined by dots, that are safe to write into a pattern and into code.
func isPlainName(name string) bool {
	return regexp.MustCompile(`^[A-Za-z_]\w*(\.\$?[a-z_]\w*|\.[A-Z]\w*)*$`).MatchString(name)
}
