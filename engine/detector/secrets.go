package detector

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"prevent/engine/code"
	"prevent/engine/plumbing/lazy"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/rules"
)

// Redacted stands in for a secret.
const Redacted = "[redacted]"

// secretRules are those whose matches must never be shown, whether or not their detectors are on.
type secretRules struct {
	rules []*rules.Rule
	// hash is the same for two policies that take the same things for secrets.
	hash string
}

func (c *Catalog) readSecretRules() (secret secretRules) {
	off := slices.DeleteFunc(slices.Clone(c.off), func(f folder) bool { return !f.origin.Shipped || path.Base(f.dir) != "secrets" })
	for _, d := range slices.Concat(c.Detectors, c.readAll(off)) {
		if d.Secret && d.Broken == nil && d.rule != nil {
			secret.rules, secret.hash = append(secret.rules, d.rule), secret.hash+c.Fingerprint(d)
		}
	}
	return secret
}

func (c *Catalog) matchSecrets(file *source.File, parse bool) ([]rules.Match, []rules.Gap) {
	secret := c.secrets().rules
	active := make([]bool, len(secret))
	for i, rule := range secret {
		active[i] = !rule.NeedsSyntax() || parse && file.Root() != nil
	}
	return rules.NewMatcher(secret).Match(code.New(context.Background(), source.NewProject(snapshot.Memory(nil), nil), c.Knowledge).In(file), active)
}

// HoldsSecret reports whether a file has a secret, by the rules for text alone unless it may parse.
// The error says why the search stopped short.
func (c *Catalog) HoldsSecret(file *source.File, parse bool) (bool, error) {
	matches, gaps := c.matchSecrets(file, parse)
	if len(gaps) > 0 {
		return len(matches) > 0, errors.New(gaps[0].Reason)
	}
	return len(matches) > 0, nil
}

// Secrets returns the spans of a file that hold a secret, in order and apart. The caller must not change them.
func (c *Catalog) Secrets(file *source.File) [][2]int {
	known := source.Derived(file, func(*source.File) *secretSpans { return &secretSpans{} })
	return known.Get(c.secrets().hash, func() [][2]int { return c.findSecrets(file) })
}

// secretSpans stay with their file, as each finding there and each commit of a replay asks for them.
type secretSpans struct{ lazy.Map[string, [][2]int] }

func (c *Catalog) findSecrets(file *source.File) [][2]int {
	matches, _ := c.matchSecrets(file, true)
	slices.SortFunc(matches, func(a, b rules.Match) int { return a.Start - b.Start })
	var spans [][2]int
	for _, match := range matches {
		if last := len(spans) - 1; last >= 0 && match.Start <= spans[last][1] {
			spans[last][1] = max(spans[last][1], match.End)
		} else {
			spans = append(spans, [2]int{match.Start, match.End})
		}
	}
	return spans
}

// Starred puts a star for each character of the spans, so that columns still hold.
func Starred(text string, spans [][2]int) string {
	return replaceSpans(text, spans, func(secret string) string { return strings.Map(star, secret) })
}

func replaceSpans(text string, spans [][2]int, replace func(string) string) string {
	var replaced strings.Builder
	at := 0
	for _, span := range spans {
		replaced.WriteString(text[at:span[0]] + replace(text[span[0]:span[1]]))
		at = span[1]
	}
	return replaced.String() + text[at:]
}

func star(r rune) rune {
	if r == '\n' {
		return r
	}
	return '*'
}

// Scrub returns text with each secret in it replaced by Redacted.
func (c *Catalog) Scrub(text string) string {
	file := source.NewFile("text.txt", []byte(text))
	spans := c.findSecrets(file)
	if len(spans) == 0 {
		return text
	}
	return replaceSpans(file.Text, spans, func(string) string { return Redacted })
}
