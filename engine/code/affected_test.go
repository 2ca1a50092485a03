package code_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"prevent/engine/code"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

func affectedBy(t *testing.T, files map[string]string, name, old, replacement string) ([]string, error) {
	t.Helper()
	before := map[string][]byte{}
	for name, text := range files {
		before[name] = []byte(text)
	}
	if !strings.Contains(files[name], old) {
		t.Fatalf("%s lacks %q", name, old)
	}
	after := maps.Clone(before)
	after[name] = []byte(strings.Replace(files[name], old, replacement, 1))
	snap := &snapshot.Snapshot{Base: snapshot.Memory(before), Tree: snapshot.Memory(after), Changes: []snapshot.Change{{Path: name, Status: snapshot.Modified}}}
	return code.Affected(t.Context(), code.Change{
		Snapshot: snap, Now: source.NewProject(snap.Tree, nil), Before: source.NewProject(snap.Base, nil),
		Knowledge: code.NewKnowledge(nil), Directive: "prevent-allow",
	})
}

func TestAffected(t *testing.T) {
	files := map[string]string{
		"text.ts":    `export const clean = (s) => s.replace(/x/g, ''); export const idle = () => 1; export interface Query { id: number }`,
		"index.ts":   `export * from "./text";`,
		"idler.ts":   `import { idle } from "."; export const rest = () => idle();`,
		"store.ts":   `import { clean } from "."; export class Store { find(s) { return clean(s); } count() { return 0; } }`,
		"finder.ts":  `import { Store } from "./store"; export class Finder { constructor(private store: Store) {} one(s) { return this.store.find(s); } }`,
		"counter.ts": `import { Store } from "./store"; export class Counter { constructor(private store: Store) {} all() { return this.store.count(); } }`,
		"stats.ts":   `import { Counter } from "./counter"; export const stats = new Counter();`,
		"typed.ts":   `import type { Query } from "./text"; export const by = (q: Query) => q.id;`,
		"View.vue":   "<script setup>\nimport { by } from './typed';\n</script>\n<template><p v-html=\"by(q)\"/></template>",
		"page.tsx":   `export const Page = () => <p title="a">hello</p>;`,
		"site.tsx":   `import { Page } from "./page"; export const Site = () => <Page />;`,

		"auth.ts":    `export function auth(req, res, next) { if (!req.user) return res.sendStatus(401); next(); }`,
		"app.ts":     `import { auth } from "./auth"; import admin from "./admin"; const app = express(); app.use(auth); app.use("/admin", admin);`,
		"admin.ts":   `import { list } from "./list"; const router = Router(); router.get("/", list); router.use("/users", require("./users")); export default router;`,
		"users.js":   `const router = Router(); router.delete("/", () => {}); module.exports = router;`,
		"list.ts":    `export const list = (req, res) => res.json([]);`,
		"nobody.ts":  `export const clean = 1;`,
		"config.ts":  `export const hosts = ["a"];`,
		"setup.ts":   `import { hosts } from "./config"; hosts.push("b");`,
		"fetcher.ts": `import { hosts } from "./config"; export const may = (h) => hosts.includes(h);`,
	}
	for _, change := range []struct{ what, file, old, replacement, want string }{
		{"comments, layout and quotes", "text.ts", `(s) => s.replace(/x/g, '');`, "s => // why\n (s.replace(/x/g, \"\",))\n", ""},
		{"the text of JSX", "page.tsx", `"a">hello`, `"b">goodbye`, ""},
		{"a new member of a type", "text.ts", `id: number`, `id: number; name: string`, ""},
		{"a changed member of a type", "text.ts", `id: number`, `id: string`, "View.vue typed.ts"},
		{"a function, as far as methods pass it on", "text.ts", `/x/g`, `/x/`, "counter.ts finder.ts store.ts"},
		{"a middleware that is removed", "app.ts", `app.use(auth);`, ``, "admin.ts auth.ts list.ts users.js"},
		{"a middleware that comes too late", "app.ts", `app.use(auth); app.use("/admin", admin);`, `app.use("/admin", admin); app.use(auth);`, "admin.ts auth.ts list.ts users.js"},
		{"a middleware that is weakened", "auth.ts", `return res`, `res`, "admin.ts app.ts list.ts users.js"},
		{"a handler, but not its siblings", "list.ts", `[]`, `[1]`, "admin.ts"},
		{"a value that another file shares", "setup.ts", `"b"`, `"c"`, "config.ts fetcher.ts"},
	} {
		got, err := affectedBy(t, files, change.file, change.old, change.replacement)
		if want := strings.Fields(change.want); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v and %v, want %v", change.what, got, err, want)
		}
	}
}

func TestAffectedSaysWhenItStops(t *testing.T) {
	files := map[string]string{"a.ts": `export const a = 1;`}
	for i := range code.MaxAffected + 1 {
		files[fmt.Sprint("u", i, ".ts")] = `import { a } from "./a"; use(a);`
	}
	if got, err := affectedBy(t, files, "a.ts", "1", "2"); err == nil || len(got) != code.MaxAffected {
		t.Errorf("got %d files and %v", len(got), err)
	}
}
