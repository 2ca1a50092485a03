package review

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"prevent/engine/detector"
	"prevent/engine/source"
)

// likelySecrets mask more than the gate's detectors dare to report: a wrong
// guess here costs the model one literal, and a miss sends a secret away.
// The first group of each is the secret.
var likelySecrets = sync.OnceValue(func() []*regexp.Regexp {
	const name = `(?i)(?:secret|pass(?:word|wd|phrase)|token|(?:api|access|secret|private|signing|encryption)[_-]?key)["'\]]{0,2}`
	const typed = `(?:\s*:\s*string)?`
	return []*regexp.Regexp{
		regexp.MustCompile(name + typed + `\s*(?::|[=!]?={1,2}|\|\||\?\?)\s*["'\x60]([^\s"'\x60]{6,})["'\x60]`),
		regexp.MustCompile(`://[^\s/:@]*:([^\s/@"'\x60]+)@`),
		regexp.MustCompile(`\b(?:Bearer|Basic) ([\w.~+/=-]{20,})`),
		regexp.MustCompile(`\b(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})`),
		regexp.MustCompile(`PRIVATE KEY(?: BLOCK)?-----([\s\w+/=\\"'\x60,]{40,})-----END`),
	}
})

// scrubberOf masks what the catalog's secret detectors find, and what is likely a secret.
func scrubberOf(catalog *detector.Catalog) Scrubber {
	return func(file *source.File) string {
		spans := catalog.Secrets(file)
		for _, pattern := range likelySecrets() {
			for _, match := range pattern.FindAllStringSubmatchIndex(file.Text, -1) {
				// A substitution is code, and often the very thing to review.
				if !strings.Contains(file.Text[match[2]:match[3]], "${") {
					spans = append(spans, [2]int{match[2], match[3]})
				}
			}
		}
		return mask(file.Text, spans)
	}
}

// mask replaces the spans, which may overlap, and keeps their line breaks.
func mask(text string, spans [][2]int) string {
	slices.SortFunc(spans, func(a, b [2]int) int { return a[0] - b[0] })
	var out strings.Builder
	at := 0
	for _, span := range spans {
		if span[0] >= at {
			out.WriteString(text[at:span[0]] + detector.Redacted)
		}
		from := max(at, span[0])
		at = max(at, span[1])
		out.WriteString(strings.Repeat("\n", strings.Count(text[from:at], "\n")))
	}
	return out.String() + text[at:]
}
