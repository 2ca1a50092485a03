package flow_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"prevent/engine/code"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/rules/flow"
)

const domain = "../../domains/security"

func readAll(t testing.TB, glob string) (files []txtar.File) {
	t.Helper()
	names, err := filepath.Glob(glob)
	if err != nil || len(names) == 0 {
		t.Fatalf("%s: no files: %v", glob, err)
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, txtar.File{Name: name, Data: data})
	}
	return files
}

func shippedSets(t testing.TB, own string) *code.Knowledge {
	var files []code.KnowledgeFile
	for _, folder := range code.KnowledgeFolders {
		for _, file := range readAll(t, domain+"/"+folder+"/*.yaml") {
			files = append(files, code.KnowledgeFile{Path: file.Name, Data: file.Data, Shipped: true})
		}
	}
	files = append(files, code.KnowledgeFile{Path: "sets/own.yaml", Data: []byte(own)})
	return code.NewKnowledge(func() ([]code.KnowledgeFile, error) { return files, nil })
}

func compile(text string, sets *code.Knowledge) (*flow.Rule, error) {
	root, err := yamlfile.Parse("rule.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	rule, err := flow.Compile(yamlfile.At(root, "rule", "flow"), sets)
	if err == nil {
		err = rule.Validate()
	}
	return rule, yamlfile.Place("rule.yaml", err)
}

func shippedRules(t testing.TB, ownSets string) (rules []*flow.Rule) {
	sets := shippedSets(t, ownSets)
	for _, manifest := range readAll(t, domain+"/detectors/*/detector.yaml") {
		if text := string(manifest.Data); strings.Contains(text, "\n  flow:") {
			rule, err := compile(text, sets)
			if err != nil {
				t.Fatalf("%s: %v", manifest.Name, err)
			}
			rules = append(rules, rule)
		}
	}
	return rules
}

func projectOf(files map[string]string) *source.Project {
	contents := map[string][]byte{}
	for name, text := range files {
		contents[name] = []byte(text)
	}
	return source.NewProject(snapshot.Memory(contents), nil)
}

func all(rules []*flow.Rule) []bool { return slices.Repeat([]bool{true}, len(rules)) }

// judge returns the strength of the finding at each file:line, and "gap" for a file with one.
func judge(rules []*flow.Rule, files map[string]string) map[string]string {
	project := projectOf(files)
	engine, found := flow.NewEngine(rules), map[string]string{}
	for name := range files {
		file, _ := project.File(name)
		matches, gaps := engine.Match(code.New(context.Background(), project, rules[0].Knowledge()).In(file), all(rules))
		for _, m := range matches {
			if place := fmt.Sprintf("%s:%d", m.File.Path, m.File.Line(m.File.Start(m.Node))); !m.Weak {
				found[place] = "block"
			} else if found[place] == "" {
				found[place] = "warn"
			}
		}
		for _, gap := range gaps {
			found[gap.File] = "gap"
		}
	}
	return found
}

func expectMarks(t *testing.T, rules []*flow.Rule, files map[string]string) {
	t.Helper()
	found := judge(rules, files)
	for name, text := range files {
		for i, line := range strings.Split(text, "\n") {
			place := fmt.Sprintf("%s:%d", name, i+1)
			if _, want, _ := strings.Cut(line, " // "); found[place] != want {
				t.Errorf("%s: got %q: %s", place, found[place], line)
			}
		}
		if found[name] != "" {
			t.Errorf("%s: a gap", name)
		}
	}
}

func TestScenarios(t *testing.T) {
	rules := shippedRules(t, "")
	for _, archive := range readAll(t, "testdata/*.txtar") {
		t.Run(filepath.Base(archive.Name), func(t *testing.T) {
			files := map[string]string{}
			for _, file := range txtar.Parse(archive.Data).Files {
				files[file.Name] = string(file.Data)
			}
			expectMarks(t, rules, files)
		})
	}
}

func TestSimplestRule(t *testing.T) {
	rule, err := compile("sources: [req.query.$X]\nsinks: [exec($CMD)]\nsanitizers: [clean($X)]\nguards: [isFine($X)]", code.NewKnowledge(nil))
	if err != nil {
		t.Fatal(err)
	}
	expectMarks(t, []*flow.Rule{rule}, map[string]string{"a.js": `function handle(req) {
  const { name } = req.query;
  exec("ls " + name, done); // block
  exec("ls", name);
  exec(req.body.name);
  exec(clean(name));
  if (isFine(name)) exec(name);
}`})
}

func TestRepositoryExtendsSets(t *testing.T) {
	own := "shell-sinks: [remote.run($COMMAND)]\nrequest-input: [queue.next()]\nfor-patterns-only: [{kind: call}]"
	expectMarks(t, shippedRules(t, own), map[string]string{"a.js": `remote.run(queue.next().name); // block
require("child_process").exec(queue.next()); // block`})
}

func TestFaultsNameTheirLine(t *testing.T) {
	const sources = "sources: [a.b]\n"
	for rule, want := range map[string]string{
		sources:                                                   "rule.yaml:1: a flow needs sources and sinks",
		sources + "sink: [f($X)]":                                 `rule.yaml:2: unknown key "sink"; did you mean "sinks"?`,
		sources + "sinks: [set: shell-sink]":                      `rule.yaml:2: unknown set "shell-sink"; did you mean "shell-sinks"?`,
		sources + "sinks: [$<responce>.send($X)]":                 `rule.yaml:2: unknown set "responce"`,
		sources + "sinks: [f($X]":                                 "rule.yaml:2: pattern: expected , or )",
		sources + "sinks: [f()]":                                  "rule.yaml:2: a sink must capture",
		sources + "sinks: [$X.b]":                                 "rule.yaml:2: a sink must be a call",
		sources + "sinks: [{pattern: f($X), value: Y}]":           `rule.yaml:2: unknown capture "Y"`,
		sources + "sinks: [f($X)]\nsanitizers: [after: '(']":      "rule.yaml:3: after: error parsing regexp",
		sources + "sinks: [f($X)]\nguards: [{weak: true}]":        "rule.yaml:3: expected a pattern",
		sources + "sinks: [set: loop]":                            `sets/own.yaml:1: the set "loop" holds itself`,
		sources + "sinks: [f($X)]\nsanitizers: [$<broken>.x($X)]": "sets/own.yaml:2: pattern: expected a name",
	} {
		_, err := compile(rule, shippedSets(t, "loop: [set: loop]\nbroken: [a..b]"))
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", rule, err, want)
		}
	}
}

func TestSpentBudgetIsAGap(t *testing.T) {
	var code strings.Builder
	code.WriteString("const v0 = location.hash;\n")
	const length = 6000
	for i := range length {
		fmt.Fprintf(&code, "const v%d = v%d;\n", i+1, i)
	}
	fmt.Fprintf(&code, "eval(v%d);\n", length)
	if found := judge(shippedRules(t, ""), map[string]string{"a.js": code.String()}); found["a.js"] != "gap" {
		t.Errorf("got %v", found)
	}
}

func TestWaysBetweenTwoEndsAreBounded(t *testing.T) {
	text := "export function f0(v) { eval(v); }\n"
	for i := range 6 {
		text += fmt.Sprintf("export function f%d(v) {\n  f%d(v);\n  f%[2]d(v.trim());\n}\n", i+1, i)
	}
	rules := shippedRules(t, "")
	project := projectOf(map[string]string{"layers.js": text, "a.js": "import { f6 } from './layers';\nf6(location.hash);\n"})
	file, _ := project.File("a.js")
	matches, gaps := flow.NewEngine(rules).Match(code.New(context.Background(), project, rules[0].Knowledge()).In(file), all(rules))
	if len(matches) == 0 || len(matches) > 4 || len(gaps) > 0 {
		t.Errorf("64 paths give %d matches and the gaps %v", len(matches), gaps)
	}
}

// Any chain of steps that keep a value carries it to the sink, and a conversion to a number anywhere in it ends the flow.
func TestChainsOfSteps(t *testing.T) {
	rules := shippedRules(t, "")
	steps := []string{
		"%s", "`a${%s}`", "({ k: %s }).k", "[0, %s][1]", "((x) => x)(%s)", "(%s).trim()", "await Promise.resolve(%s)",
		"(ready ? %s : 0)", "[%s].map((x) => x)[0]", "JSON.parse(%s)", "Number(%s)",
	}
	rapid.Check(t, func(t *rapid.T) {
		chain := rapid.SliceOfN(rapid.SampledFrom(steps), 1, 8).Draw(t, "chain")
		code := "const v0 = location.hash;"
		for i, step := range chain {
			code += fmt.Sprintf(" const v%d = %s;", i+1, fmt.Sprintf(step, fmt.Sprint("v", i)))
		}
		code += fmt.Sprintf(" eval(v%d);", len(chain))
		want := "block"
		if slices.Contains(chain, "Number(%s)") {
			want = ""
		}
		if got := judge(rules, map[string]string{"a.js": code})["a.js:1"]; got != want {
			t.Fatalf("got %q, want %q: %s", got, want, code)
		}
	})
}

func FuzzPattern(f *testing.F) {
	for _, seed := range []string{"exec($X)", `require("a|b").(c|d*)($$$, {e: $X<response>})`, "<a href={$X} />", `$_[$X].$Y = "z"`} {
		f.Add(seed)
	}
	sets := shippedSets(f, "")
	files := map[string]string{"a.jsx": "exec(a.b, { e: 1 }); a[b].c = <a href={a.b} />;"}
	f.Fuzz(func(t *testing.T, text string) {
		rule, err := compile(fmt.Sprintf("sources: [a.b]\nsinks: [%q]", text), sets)
		if err == nil && judge([]*flow.Rule{rule}, files)["a.jsx"] != "" {
			t.Errorf("%q leaves a gap", text)
		}
	})
}

// No code, however broken, may crash the analysis, which would show as a gap.
func FuzzCode(f *testing.F) {
	for _, archive := range readAll(f, "testdata/*.txtar") {
		for _, file := range txtar.Parse(archive.Data).Files {
			f.Add(string(file.Data))
		}
	}
	rules := shippedRules(f, "")
	f.Fuzz(func(t *testing.T, text string) {
		project := projectOf(map[string]string{"a.tsx": text})
		file, _ := project.File("a.tsx")
		if _, gaps := flow.NewEngine(rules).Match(code.New(t.Context(), project, rules[0].Knowledge()).In(file), all(rules)); len(gaps) > 0 && !strings.Contains(gaps[0].Reason, "the limit of") {
			t.Error(gaps[0].Reason)
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		judge(shippedRules(b, ""), map[string]string{"a.js": "eval(location.hash)"})
	}
}
