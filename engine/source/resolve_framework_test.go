package source

import (
	"fmt"
	"strings"
	"testing"

	"prevent/engine/snapshot"
)

// projectOf makes a project of paths, each followed by its text if it has any.
func projectOf(files ...string) *Project {
	contents := map[string][]byte{}
	for _, file := range files {
		name, text, _ := strings.Cut(file, " ")
		contents[name] = []byte(text)
	}
	return NewProject(snapshot.Memory(contents), nil)
}

func TestResolveByFramework(t *testing.T) {
	project := projectOf(
		"ts/a.js", "ts/a.ts", "ts/b.ts", "ts/b.mts", "ts/state.svelte.ts", "ts/View.svelte", "ts/Page.vue",
		`ts/tsconfig.json {"files": [], "references": [{"path": "./config/web.json"}, {"path": "config/node"}]}`,
		`ts/config/web.json {"include": ["../src/web/**/*"], "compilerOptions": {"paths": {"=/*": ["../src/web/*"]}}}`,
		`ts/config/node/tsconfig.json {"include": ["../../src"], "compilerOptions": {"paths": {"=/*": ["../../src/node/*"]}}}`,
		"ts/src/web/log.ts", "ts/src/node/log.ts",
		"kit/package.json {}", "kit/src/lib/index.ts", "kit/src/parts/a.ts", `kit/svelte.config.js export default {kit: {alias: {$parts: "src/parts"}}}`,
		"nuxt/package.json {}", "nuxt/nuxt.config.ts", "nuxt/app/types.ts", "nuxt/types.ts", "nuxt/shared/a.ts",
		`deno/deno.jsonc {"imports": {"db": "./lib/db.ts", "@/": "./lib/", "oak": "jsr:@oak/oak"}, "workspace": ["./add"]}`, "deno/lib/db.ts",
		`deno/add/deno.json {"name": "@our/add", "exports": "./mod.ts"}`, "deno/add/mod.ts",
	)
	for _, c := range [][3]string{
		{"ts/x.ts", "./a.js", "ts/a.ts"},
		{"ts/x.ts", "./b.mjs", "ts/b.mts"},
		{"ts/x.ts", "./state.svelte", "ts/state.svelte.ts"},
		{"ts/x.ts", "./View.svelte", "ts/View.svelte"},
		{"ts/x.ts", "./Page", "ts/Page.vue"},
		{"ts/src/web/x.ts", "=/log", "ts/src/web/log.ts"},
		{"ts/src/node/x.ts", "=/log", "ts/src/node/log.ts"},
		{"kit/src/x.ts", "$lib", "kit/src/lib/index.ts"},
		{"kit/src/x.ts", "~/parts/a", "kit/src/parts/a.ts"},
		{"kit/src/x.ts", "src/parts/a", "kit/src/parts/a.ts"},
		{"kit/src/x.ts", "src", ""},
		{"kit/src/x.ts", "#shared/a", ""},
		{"kit/src/x.ts", "$parts/a", "kit/src/parts/a.ts"},
		{"nuxt/app/x.vue", "~/types", "nuxt/app/types.ts"},
		{"nuxt/app/x.vue", "~~/types", "nuxt/types.ts"},
		{"nuxt/app/x.vue", "#shared/a", "nuxt/shared/a.ts"},
		{"nuxt/app/x.vue", "#imports", ""},
		{"deno/x.ts", "db", "deno/lib/db.ts"},
		{"deno/add/x.ts", "@/db.ts", "deno/lib/db.ts"},
		{"deno/x.ts", "@our/add", "deno/add/mod.ts"},
		{"deno/x.ts", "oak", ""},
	} {
		if got := project.Resolve(c[0], c[1]); got.Path != c[2] || got.Kind == Unresolved {
			t.Errorf("%s in %s: got %v, want %s", c[1], c[0], got, c[2])
		}
	}
}

func TestAutoImport(t *testing.T) {
	project := projectOf("package.json {}", "nuxt.config.ts", "server/utils/db/run.ts export function run() {}", "app/utils/run.ts export const run = 1",
		"app/composables/use-user.ts export default () => {}", "app/components/status/StatusCard.vue", "app/components/base/Link.client.vue",
		"other/package.json {}", "other/utils/run.ts export const run = 1")
	for _, c := range [][3]string{
		{"server/api/a.ts", "run", "{server/utils/db/run.ts run}"},
		{"server/api/a.ts", "useUser", "{ }"},
		{"app/pages/a.vue", "run", "{app/utils/run.ts run}"},
		{"app/pages/a.vue", "useUser", "{app/composables/use-user.ts default}"},
		{"app/pages/a.vue", "StatusCard", "{app/components/status/StatusCard.vue default}"},
		{"app/pages/a.vue", "BaseLink", "{app/components/base/Link.client.vue default}"},
		{"other/a.ts", "run", "{ }"},
	} {
		if got, _ := project.AutoImport(NewFile(c[0], nil), c[1]); fmt.Sprint(got) != c[2] {
			t.Errorf("%s in %s: got %v, want %s", c[1], c[0], got, c[2])
		}
	}
}

func TestLargeBarrel(t *testing.T) {
	const modules = 300
	files := []string{"index.ts "}
	for i := range modules {
		files[0] += fmt.Sprintf("export * from './m%d';\n", i)
		files = append(files, fmt.Sprintf("m%d.ts export const f%[1]d = 1", i))
	}
	project := projectOf(files...)
	for i := range modules {
		if got, _ := project.Exporter("index.ts", fmt.Sprint("f", i)); got != fmt.Sprintf("m%d.ts", i) {
			t.Fatalf("f%d is in %s", i, got)
		}
	}
}
