package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"prevent/engine/plumbing/atomicfile"
)

// block is a fenced block of a page, under its nearest heading.
type block struct{ heading, info, text string }

// blocksOf reads a page of the docs. A heading is a block with no info and no text.
func blocksOf(page string) (blocks []block) {
	heading := ""
	parts := regexp.MustCompile("(?ms)^#+ ([^\n]+)$|^```([^\n]*)\n(.*?)^```$")
	for _, part := range parts.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
		if part[1] != "" {
			heading = part[1]
		}
		blocks = append(blocks, block{heading, part[2], part[3]})
	}
	return blocks
}

func blockIn(blocks []block, heading, info string) string {
	if i := slices.IndexFunc(blocks, func(b block) bool { return b.heading == heading && b.info == info }); i >= 0 {
		return blocks[i].text
	}
	return ""
}

// TestDocs runs what the docs print. Its scripts have two more commands:
//
//	recipe HEADING  make the Rego and YAML of that section of the cookbook the repository's policy
//	tutorial        write the tutorial's files, and run its commands, which must print what it shows
func TestDocs(t *testing.T) {
	cookbook, script := blocksOf("../../docs/cookbook.md"), string(must(os.ReadFile("testdata/docs/cookbook.txtar")))
	for _, b := range cookbook {
		if b.info == "rego" && !strings.Contains(script, "recipe '"+b.heading+"'") {
			t.Errorf("no script runs the recipe %q", b.heading)
		}
	}
	params := scriptParams("testdata/docs")
	params.Cmds["recipe"] = func(ts *testscript.TestScript, _ bool, args []string) {
		for language, file := range map[string]string{"rego": ".prevent/policy/recipe.rego", "yaml": ".prevent/policy.yaml"} {
			ts.Check(atomicfile.Write(ts.MkAbs(file), []byte(blockIn(cookbook, args[0], language)), 0o644))
		}
	}
	params.Cmds["tutorial"] = func(ts *testscript.TestScript, _ bool, _ []string) {
		for _, b := range blocksOf("../../docs/tutorial.md") {
			if _, file, named := strings.Cut(b.info, " file="); named {
				ts.Check(atomicfile.Write(ts.MkAbs(file), []byte(b.text), 0o644))
			} else if b.info == "console" {
				replay(ts, b.text)
			}
		}
	}
	testscript.Run(t, params)
}

// replay runs each command of a transcript. In what it should print, … stands for any text, and alone for any lines.
func replay(ts *testscript.TestScript, transcript string) {
	for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(transcript, -1)[1:] {
		command, want, _ := strings.Cut(step, "\n")
		if dir, moves := strings.CutPrefix(command, "cd "); moves {
			ts.Check(ts.Chdir(dir))
			continue
		}
		err := ts.Exec("sh", "-c", "exec 2>&1; "+command)
		pattern := regexp.MustCompile(`(?m)^…\n`).ReplaceAllString(regexp.QuoteMeta(want), `(?:.*\n)*`)
		if !regexp.MustCompile(`\A` + strings.ReplaceAll(pattern, "…", ".*") + `\z`).MatchString(ts.ReadFile("stdout")) {
			ts.Fatalf("`%s` should print:\n%s", command, want)
		}
		if (err != nil) != strings.HasPrefix(want, "BLOCK") {
			ts.Fatalf("`%s` ended with %v", command, err)
		}
	}
}

// The README's blocked commit is the tutorial's, and so is what the program prints.
func TestDocsShowOneBlockedCommit(t *testing.T) {
	shown := blockIn(blocksOf("../../README.md"), "A blocked commit", "console")
	_, printed, _ := strings.Cut(shown, "\n")
	if printed == "" || !strings.HasSuffix(blockIn(blocksOf("../../docs/tutorial.md"), "2. Get blocked", "console"), printed) {
		t.Errorf("the tutorial does not have:\n%s", shown)
	}
}

func TestDocsLinks(t *testing.T) {
	link, punctuation := regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`), regexp.MustCompile(`[^\w -]`)
	for _, page := range append(must(filepath.Glob("../../docs/*.md")), "../../README.md") {
		for _, found := range link.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
			target := page
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			isAnchor := func(b block) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(b.heading), ""), " ", "-") == found[2]
			}
			if _, err := os.Stat(target); err != nil || found[2] != "" && !slices.ContainsFunc(blocksOf(target), isAnchor) {
				t.Errorf("%s: the link %s leads nowhere", page, found[0][1:])
			}
		}
	}
}
