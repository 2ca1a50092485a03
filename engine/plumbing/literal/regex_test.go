package literal

import (
	"flag"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func joined(pieces []string, most int) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, most), func(chosen []string) string { return strings.Join(chosen, "") })
}

// Looking only near literals must find exactly what looking everywhere does.
func TestAllAgreesWithRegexp(t *testing.T) {
	expressions := joined([]string{
		"abc", "ab", "B", "é", "(?i:abc)", "(ab|cab)", "(c|)", "[ab]", "[^a]", `\s`, `\b`, "^", "$", `\A`, ".", "?", "+", "*", "{2}", "|", `\n`,
	}, 6)
	texts := joined([]string{"abc", "ABC", "ab", "a", "B", "c", "é", "É", " ", "\n"}, 14)
	_ = flag.Set("rapid.seed", "1")
	rapid.Check(t, func(t *rapid.T) {
		expression := expressions.Filter(func(e string) bool {
			_, err := Parse(e)
			return err == nil
		}).Draw(t, "expression")
		ours, _ := Parse(expression)
		theirs := regexp.MustCompile("(?m)" + expression)
		for _, text := range rapid.SliceOfN(texts, 10, 10).Draw(t, "texts") {
			if got, want := ours.All(NewText(text)), theirs.FindAllStringSubmatchIndex(text, -1); !reflect.DeepEqual(got, want) {
				t.Fatalf("in %q: got %v, want %v", text, got, want)
			}
			if got, want := ours.First(text), theirs.FindStringSubmatchIndex(text); !reflect.DeepEqual(got, want) {
				t.Fatalf("first in %q: got %v, want %v", text, got, want)
			}
		}
	})
}

func TestRequiredLiterals(t *testing.T) {
	for expression, want := range map[string][]string{
		`\bgh[po]_\w{36}`: {"gho_", "ghp_"},
		`(?i)a\w+TOKEN`:   {"token"},
		`key|\w+`:         nil,
	} {
		if re, _ := Parse(expression); !reflect.DeepEqual(re.Required(), want) {
			t.Errorf("%s: got %q, want %q", expression, re.Required(), want)
		}
	}
}
