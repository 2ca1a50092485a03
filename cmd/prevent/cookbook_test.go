package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestCookbook runs the recipes as the docs print them. The script command
// `recipe HEADING` makes that section's Rego and YAML the repository's policy.
func TestCookbook(t *testing.T) {
	page, err := os.ReadFile("../../docs/cookbook.md")
	if err != nil {
		t.Fatal(err)
	}
	script, err := os.ReadFile("testdata/cookbook/recipes.txtar")
	if err != nil {
		t.Fatal(err)
	}
	sections := map[string]string{}
	for _, section := range strings.Split(string(page), "\n## ")[1:] {
		heading, body, _ := strings.Cut(section, "\n")
		sections[heading] = body
		if !strings.Contains(string(script), "recipe '"+heading+"'") {
			t.Errorf("no script runs the recipe %q", heading)
		}
	}
	params := scriptParams("testdata/cookbook")
	params.Cmds["recipe"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.MkdirAll(ts.MkAbs(".prevent/policy"), 0o755))
		for language, file := range map[string]string{"rego": ".prevent/policy/recipe.rego", "yaml": ".prevent/policy.yaml"} {
			text := ""
			if block := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(sections[args[0]]); block != nil {
				text = block[1]
			}
			ts.Check(os.WriteFile(ts.MkAbs(file), []byte(text), 0o644))
		}
	}
	testscript.Run(t, params)
}
