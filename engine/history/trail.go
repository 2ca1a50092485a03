package history

import (
	"slices"
	"strings"

	"prevent/engine/source"
)

const (
	// largeFile is the size past which a file that is not code, such as a lockfile, is searched only around its new lines.
	largeFile = 64 << 10
	// around is how many lines are kept on each side of a new one: enough to hold the head of a private key.
	around = 10
)

var secretWords = []string{"secret", "pass", "key", "token", "salt", "pepper", "sign", "verify", "hmac", "cipher", "crypt", "hash", "jwt", "cookie"}

// trail is what the versions of a file so far tell the search of the next.
type trail struct {
	holds bool
	hints string
	lines map[string]bool
}

// narrow returns what must be searched of a version that follows one with no secret,
// and whether the rules that need syntax, which cost the most, are likely to find one now.
func (t *trail) narrow(file *source.File) (searched *source.File, parse bool) {
	switch {
	case file.IsCode():
		before := t.hints
		t.hints = hintsIn(file.Text)
		return file, t.hints != before
	case len(file.Text) > largeFile:
		return source.NewFile(file.Path, t.newLines(file.Text)), false
	}
	return file, false
}

// hintsIn returns each line that speaks of a secret, with the line after it.
func hintsIn(text string) string {
	text = strings.ToLower(text)
	var hints strings.Builder
	for _, word := range secretWords {
		for before, after, ok := strings.Cut(text, word); ok; before, after, ok = strings.Cut(after, word) {
			var end string
			end, after, _ = strings.Cut(after, "\n")
			next, _, _ := strings.Cut(after, "\n")
			hints.WriteString(before[strings.LastIndexByte(before, '\n')+1:] + word + end + next)
		}
	}
	return hints.String()
}

// newLines returns the lines that no earlier version had, with those around them.
func (t *trail) newLines(text string) (kept []byte) {
	lines, done := slices.Collect(strings.Lines(text)), 0
	for i, line := range lines {
		if t.lines[line] {
			continue
		}
		t.lines[strings.Clone(line)] = true
		for done = max(done, i-around); done < min(len(lines), i+around+1); done++ {
			kept = append(kept, lines[done]...)
		}
	}
	return kept
}
