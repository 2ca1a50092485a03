package source

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"prevent/engine/snapshot"
)

const importer = "apps/web/page.ts"

// workspaceWith returns the test workspace with importer holding code, and every file as save leaves it.
func workspaceWith(t testing.TB, code string, save func(string) string) (*Project, *File) {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/workspace.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{importer: []byte(code)}
	for _, file := range archive.Files {
		files[file.Name] = []byte(save(string(file.Data)))
	}
	project := NewProject(snapshot.Memory(files), nil)
	file, err := project.File(importer)
	if err != nil {
		t.Fatal(err)
	}
	return project, file
}

func savedOnWindows(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }

func TestResolve(t *testing.T) {
	for _, save := range []func(string) string{strings.Clone, savedOnWindows} {
		project, _ := workspaceWith(t, "", save)
		for specifier, want := range map[string]Resolution{
			"./lib":                  {FirstParty, "apps/web/lib/index.tsx"},
			"./lib/date.util":        {FirstParty, "apps/web/lib/date.util.ts"},
			"./db/client.js":         {FirstParty, "apps/web/db/client.ts"},
			"db/client":              {FirstParty, "apps/web/db/client.ts"},
			"~/db/client":            {FirstParty, "apps/web/db/client.ts"},
			"#db/client":             {FirstParty, "apps/web/db/client.ts"},
			"@app/date.util":         {FirstParty, "apps/web/lib/date.util.ts"},
			"@app/special/one":       {FirstParty, "apps/web/special/one.ts"},
			"@shop/core":             {FirstParty, "packages/group/core/src/index.ts"},
			"@shop/core/money/rates": {FirstParty, "packages/group/core/src/money/rates.ts"},
			"tools":                  {FirstParty, "tools/main.js"},
			"../../tools":            {FirstParty, "tools/main.js"},
			"react":                  {Kind: ThirdParty},
			"node:fs":                {Kind: ThirdParty},
			"#fetch":                 {Kind: ThirdParty},
			"@app/sdk":               {Kind: ThirdParty},
			"retired":                {Kind: ThirdParty},
			"./node_modules/x":       {Kind: ThirdParty},
			"./lib/data":             {Kind: Asset},
			"./logo.svg?react":       {Kind: Asset},
			"./generated/client":     {Kind: Generated},
			"./+types/page":          {Kind: Generated},
			"./lib/gone":             {Kind: Unresolved},
			"../../../outside":       {Kind: Unresolved},
			"@app/gone":              {Kind: Unresolved},
			"@shop/gone":             {Kind: Unresolved},
			"@shop/core/gone":        {Kind: Unresolved},
			"unmapped":               {Kind: Unresolved},
			"#gone":                  {Kind: Unresolved},
		} {
			if got := project.Resolve(importer, specifier); got != want {
				t.Errorf("%s: got %v, want %v", specifier, got, want)
			}
		}
	}
}

func TestBrokenConfigurationIsAProblem(t *testing.T) {
	for _, name := range []string{"tsconfig.json", "package.json"} {
		project := NewProject(snapshot.Memory(map[string][]byte{name: []byte(`{"paths": `), "src/a.ts": []byte(`import "@app/b"`)}), nil)
		file, _ := project.File("src/a.ts")
		if got, want := project.UnresolvedImports(file), "imports may have been missed: "+name+" is not valid JSON"; !slices.Equal(got, []string{want}) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// FuzzResolve holds that no configuration makes the resolver fail, or name a file that the tree lacks.
func FuzzResolve(f *testing.F) {
	f.Add(`{"name":"a","exports":{"./*":"./dist/*.js"},"workspaces":["**"]}`, `{"extends":"a","compilerOptions":{"paths":{"*":["../*"]}}}`, "a/x")
	f.Add(`{"name":"a","main":".","imports":{"#x":"a"}}`, `{"references":[{"path":"."}],}`, "#x")
	f.Fuzz(func(t *testing.T, manifest, config, specifier string) {
		tree := snapshot.Memory(map[string][]byte{"package.json": []byte(manifest), "tsconfig.json": []byte(config), "src/x.ts": nil})
		if found := NewProject(tree, nil).Resolve("src/y.ts", specifier); found.Kind == FirstParty && !tree.IsFile(found.Path) {
			t.Errorf("resolved to %q, which is no file", found.Path)
		}
	})
}
