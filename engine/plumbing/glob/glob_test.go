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

func TestTheLastGlobThatMatchesDecides(t *testing.T) {
	list := Compile([]string{"a/**", "!a/b/**", "**/*.gen.ts"})
	for path, want := range map[string]bool{"a/x.ts": true, "a/b/x.ts": false, "a/b/x.gen.ts": true, "x.ts": false} {
		if list.Match(path) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
}

func TestQuote(t *testing.T) {
	route := Compile([]string{Quote("app/[id]/*.ts")})
	if !route.Match("app/[id]/*.ts") || route.Match("app/i/a.ts") {
		t.Error("a quoted path matches itself alone")
	}
}
