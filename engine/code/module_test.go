package code_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	tsgo "github.com/microsoft/typescript-go/prevent"
	"github.com/rogpeppe/go-internal/txtar"

	"prevent/engine/code"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

func modelOf(t *testing.T, files map[string][]byte) *code.Model {
	knowledge := code.NewKnowledge(func() ([]code.KnowledgeFile, error) {
		return []code.KnowledgeFile{{Path: "sets/calls.yaml", Data: []byte("wrappers: [Object.freeze($X)]")}}, nil
	})
	return code.New(t.Context(), source.NewProject(snapshot.Memory(files), nil), knowledge)
}

// workspaceWith returns a page of the test workspace that holds text.
func workspaceWith(t *testing.T, text string) *code.Unit {
	t.Helper()
	archive, err := txtar.ParseFile("../source/testdata/workspace.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{"apps/web/page.ts": []byte(text)}
	for _, file := range archive.Files {
		files[file.Name] = file.Data
	}
	return modelOf(t, files).At("apps/web/page.ts")
}

func TestFunctionAcrossModules(t *testing.T) {
	for text, want := range map[string]string{
		`import { convert } from "@shop/core"; convert()`:                                                        "rates.ts:2",
		`import * as core from "@shop/core"; core.rates.convert()`:                                               "rates.ts:2",
		`const { sum: total } = await import("@shop/core"); total()`:                                             "add.ts:1",
		`import { Store } from "@shop/core"; const s = new Store(); s.close()`:                                   "store.ts:1",
		`import { Store } from "@shop/core"; class A { constructor(private s: Store) {} f() { this.s.save() } }`: "store.ts:2",
		`require("tools").first()`:                      "named.js:1",
		`import tools from "tools"; tools.inline()`:     "main.js:1",
		`const { whole } = require("tools"); whole()`:   "whole.js:1",
		`import t = require("tools"); t.whole.extra()`:  "whole.js:2",
		`import { absent } from "@shop/core"; absent()`: "",
		`import { useId } from "react"; useId()`:        "",
		`const a = b, b = a; a()`:                       "",
	} {
		unit := workspaceWith(t, text)
		var callee *tsgo.Node
		source.Walk(unit.File.Root(), func(node *tsgo.Node) bool {
			if node.Kind == tsgo.KindCallExpression && len(node.Arguments()) == 0 {
				callee = node.Expression()
			}
			return true
		})
		got := ""
		if found := unit.Ref(callee, "").Function(); found.Node != nil {
			got = fmt.Sprintf("%s:%d", path.Base(found.File.Path), found.Line())
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestDependenciesLookThroughBarrels(t *testing.T) {
	unit := workspaceWith(t, `
		import { sum, Price } from "@shop/core";
		import * as core from "@shop/core";
		import type { Gone } from "@app/types";
		import { hidden } from "@shop/core/broken";
		import "@app/gone";
		core.convert();`)
	paths, problems := unit.Dependencies()
	const core = "packages/group/core/src/"
	if want := []string{core + "broken.ts", core + "money/add.ts", core + "money/rates.ts"}; !slices.Equal(paths, want) {
		t.Errorf("got %q, want %q", paths, want)
	}
	want := []string{`unresolved import "@app/gone"`, `unresolved import "./nowhere" in ` + core + "broken.ts, on the way to hidden"}
	if !slices.Equal(problems, want) {
		t.Errorf("got %q, want %q", problems, want)
	}
}

func TestDependenciesPastTheLimitAreAProblem(t *testing.T) {
	files := map[string][]byte{}
	for i := range code.MaxDependencies + 2 {
		files[fmt.Sprintf("m%d.js", i)] = nil
		files["main.js"] = fmt.Appendf(files["main.js"], "require('./m%d');\n", i)
	}
	unit := modelOf(t, files).At("main.js")
	paths, problems := unit.Dependencies()
	if len(paths) != code.MaxDependencies || len(problems) != 1 || !strings.HasPrefix(problems[0], "2 imported files dropped") {
		t.Errorf("got %d paths and %q", len(paths), problems)
	}
}
