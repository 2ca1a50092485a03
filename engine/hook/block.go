package hook

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// The markers are found by prefix, so that their wording may change.
const (
	beginMark = "# BEGIN prevent"
	endMark   = "# END prevent"
	beginLine = beginMark + " (`prevent hook uninstall` removes this block)"
)

// runGate is POSIX shell that is safe under `set -eu`. It prefers the version that the project pins.
func runGate(pinned string) string {
	return `prevent_bin='` + strings.ReplaceAll(pinned, `'`, `'\''`) + `'
[ -x "$prevent_bin" ] || prevent_bin=$(command -v prevent || git config ` + binaryKey + ` || true)
if [ -x "$prevent_bin" ]; then
  "$prevent_bin" check || exit $?
else
  echo "prevent: not found in node_modules/.bin or on PATH; this commit was NOT checked" >&2
fi
`
}

var gateCommand = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(?:[^#\n]*[\s/"'$;&(])?prevent(?:_bin"|@\S+)?(?: +(?:check|pre-commit)\b| *(?:$|[;&]))`)
})

// runsGate reports whether shell text calls the gate, outside a comment.
func runsGate(text string) bool {
	return slices.ContainsFunc(gateCommand().FindAllString(text, -1), func(line string) bool { return !strings.Contains(line, "echo ") })
}

// withoutBlocks returns the lines of text, each with its line ending, that lie
// outside the marked blocks for which drop is true. It is given the number of a
// block's first line.
func withoutBlocks(text string, drop func(line int) bool) ([]string, error) {
	var kept []string
	open := 0
	for i, line := range slices.Collect(strings.Lines(text)) {
		switch trimmed := strings.TrimSpace(line); {
		case open == 0 && strings.HasPrefix(trimmed, beginMark) && drop(i+1):
			open = i + 1
		case open == 0:
			kept = append(kept, line)
		case strings.HasPrefix(trimmed, endMark):
			open = 0
		}
	}
	if open != 0 {
		return nil, fmt.Errorf("line %d: %q has no %q; mend the block by hand", open, beginMark, endMark)
	}
	return kept, nil
}

func everyBlock(int) bool { return true }

// insert puts block before lines[at]. A last line with no ending gets one.
func insert(lines []string, at int, block string) string {
	before := strings.Join(lines[:at], "")
	if before != "" && !strings.HasSuffix(before, "\n") {
		before += "\n"
	}
	return before + block + strings.Join(lines[at:], "")
}

func readIfExists(path string) (string, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		return "", nil
	}
	return string(data), err
}
