package glob

import (
	"flag"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"pgregory.net/rapid"
)

func TestTheShortcutChangesNoAnswer(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	joined := func(parts ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 3), func(s []string) string { return strings.Join(s, "/") })
	}
	rapid.Check(t, func(t *rapid.T) {
		pattern := joined("**", "*", "a", "*.ts", "{a,b}", "b.?s").Draw(t, "pattern")
		for _, path := range rapid.SliceOfN(joined("a", "b", "b.ts"), 20, 20).Draw(t, "paths") {
			if got, want := Compile([]string{pattern}).Match(path), doublestar.MatchUnvalidated(pattern, path); got != want {
				t.Fatalf("%s on %s: %v", pattern, path, got)
			}
		}
	})
}

func TestQuote(t *testing.T) {
	route := Compile([]string{Quote("app/[id]/*.ts")})
	if !route.Match("app/[id]/*.ts") || route.Match("app/i/a.ts") {
		t.Error("a quoted path matches itself alone")
	}
}
