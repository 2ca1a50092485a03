package source

import (
	"fmt"
	"maps"
	"testing"

	"prevent/engine/snapshot"
)

// An answer is carried past a change that it has not read, and never past one that it has.
func TestReuse(t *testing.T) {
	first := map[string]string{
		"package.json": `{"private": true, "dependencies": {"koa": "2"}}`, "nuxt.config.ts": "", "utils/tidy.ts": "export const tidy = 1",
		"a.ts": `import {b} from "./lib"`, "lib/index.ts": `export * from "./b"`, "lib/b.ts": "export const b = 1",
	}
	text := func(p *Project) any { return fmt.Sprint(p.Text("lib/b.ts")) }
	for name, trial := range map[string]struct {
		read       func(*Project) any
		file, text string
	}{
		"text":        {text, "lib/b.ts", "export const b = 2"},
		"file":        {func(p *Project) any { _, err := p.File("c.ts"); return err == nil }, "c.ts", ""},
		"kind":        {func(p *Project) any { return fmt.Sprint(p.Kind("c")) }, "c/d.ts", ""},
		"folder":      {func(p *Project) any { return fmt.Sprint(p.FilesIn("lib")) }, "lib/c.ts", ""},
		"import":      {func(p *Project) any { return p.Resolve("a.ts", "./lib") }, "lib.ts", ""},
		"barrel":      {func(p *Project) any { return fmt.Sprint(p.Exporter("lib/index.ts", "b")) }, "lib/index.ts", "export const b = 1"},
		"importers":   {func(p *Project) any { return fmt.Sprint(p.Importers("lib/b.ts")) }, "c.ts", `import "./lib/b"`},
		"words":       {func(p *Project) any { return fmt.Sprint(p.Mentioning("helmet")) }, "c.ts", "helmet()"},
		"package":     {func(p *Project) any { return fmt.Sprint(p.PackageFolder("lib/b.ts")) }, "lib/package.json", "{}"},
		"application": {func(p *Project) any { return p.IsApplication("a.ts") }, "package.json", `{"main": "a.js"}`},
		"dependency":  {func(p *Project) any { return p.DependsOn("a.ts", "koa") }, "package.json", "{}"},
		"auto-import": {func(p *Project) any { return fmt.Sprint(p.AutoImport(NewFile("a.ts", nil), "tidy")) }, "utils/tidy.ts", ""},
		"nested":      {func(p *Project) any { return Reuse(p, "inner", text) }, "lib/b.ts", "export const b = 2"},
	} {
		t.Run(name, func(t *testing.T) {
			cache, runs := &Cache{Answers: &Answers{}}, 0
			ask := func(file, text string) any {
				files := maps.Clone(first)
				files[file] = text
				return Reuse(NewProject(treeOf(files), cache), "outer", func(p *Project) any { runs++; return trial.read(p) })
			}
			before := ask("README.md", "one")
			if again := ask("README.md", "two"); again != before || runs != 1 {
				t.Errorf("past an unread change: got %v after %d runs, want %v after 1", again, runs, before)
			}
			if after := ask(trial.file, trial.text); after == before {
				t.Errorf("%v was carried past a change of %s", before, trial.file)
			}
		})
	}
}

func TestReuseCarriesNothingThatWentPastTheView(t *testing.T) {
	cache := &Cache{Answers: &Answers{}}
	for _, files := range []map[string]string{{"a.ts": ""}, {"b.ts": ""}} {
		_, want := files["a.ts"]
		inner := func(p *Project) bool { return p.Tree().IsFile("a.ts") }
		if got := Reuse(NewProject(treeOf(files), cache), 1, func(p *Project) bool { return Reuse(p, 2, inner) }); got != want {
			t.Errorf("in %v: got %v", files, got)
		}
	}
}

func treeOf(texts map[string]string) *snapshot.Tree {
	files := map[string][]byte{}
	for name, text := range texts {
		files[name] = []byte(text)
	}
	return snapshot.Memory(files)
}
