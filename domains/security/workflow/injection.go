package workflow

import (
	"regexp"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"

	"prevent/engine/detector"
)

type injection struct {
	// Untrusted are globs of the contexts whose text a stranger writes.
	Untrusted []string `yaml:"untrusted"`
	// Scripts names the input that an action runs as code.
	Scripts    map[string]string `yaml:"scripts"`
	Privileged []string          `yaml:"privileged"`
	Gates      []string          `yaml:"gates"`

	// tests are the parts of an expression that give no text, and names are its contexts.
	tests, names *regexp.Regexp
}

// Injection finds `${{ }}` that pastes a stranger's text into a script.
func Injection(d *detector.Detector) (detector.Check, error) {
	check := &injection{
		tests: regexp.MustCompile(`(?i)\b(contains|startsWith|endsWith)\([^()]*\)|[\w.*-]+ *([=!]=|&&)|[=!]= *[\w.*-]+|![\w.*-]+|'[^']*'`),
		names: regexp.MustCompile(`[\w*-]+(\.[\w*-]+|\[\d+\])+`),
	}
	return check.run, d.DecodeOptions(check)
}

func (c *injection) run(p *detector.Pass) error {
	w := read(p)
	if w == nil {
		return nil
	}
	for _, j := range w.Jobs {
		for _, s := range j.Steps {
			doubt := ""
			switch {
			case w.trigger(c.Privileged) == "":
				doubt = "no trigger here gives a stranger's run the repository's secrets"
			case isGated(j, s, c.Gates):
				doubt = "a condition or an environment may keep strangers out"
			}
			for _, script := range []*yaml.Node{&s.Run, s.With[c.Scripts[s.action()]]} {
				if script == nil {
					continue
				}
				at, _ := p.File.LineSpan(script.Line)
				for _, expression := range expressions(script.Value) {
					if name := c.untrustedIn(expression, []variables{s.Env, j.Env, w.Env}); name != "" {
						at = report(p, at, expression, "a stranger writes "+name+", and it is pasted into this script before it runs", doubt)
					}
				}
			}
		}
	}
	return nil
}

func expressions(text string) (found []string) {
	for _, rest := range strings.Split(text, "${{")[1:] {
		if inside, _, closed := strings.Cut(rest, "}}"); closed {
			found = append(found, "${{"+inside+"}}")
		}
	}
	return found
}

// untrustedIn returns a context that an expression may give and a stranger writes, or "". scopes are the variables, nearest first.
func (c *injection) untrustedIn(expression string, scopes []variables) string {
	expression = strings.NewReplacer("['", ".", "']", "").Replace(expression)
	for _, name := range c.names.FindAllString(c.tests.ReplaceAllString(expression, " "), -1) {
		for _, glob := range c.Untrusted {
			if doublestar.MatchUnvalidated(glob, strings.ToLower(name)) {
				return name
			}
		}
		variable, isVariable := strings.CutPrefix(name, "env.")
		for i, scope := range scopes {
			if !isVariable || scope[variable] == nil {
				continue
			}
			for _, inner := range expressions(scope.text(variable)) {
				if origin := c.untrustedIn(inner, scopes[i+1:]); origin != "" {
					return origin
				}
			}
			break
		}
	}
	return ""
}
