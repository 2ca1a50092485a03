package review

import (
	"strings"
	"testing"

	"prevent/domains"
	"prevent/engine"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/policy"
)

// plan plans the review of main.tsx among files, under their own policy.
func plan(t *testing.T, budget int, files map[string]string) Plan {
	t.Helper()
	contents := map[string][]byte{}
	for name, text := range files {
		contents[name] = []byte(text)
	}
	tree := snapshot.Memory(contents)
	gate, err := engine.Load(domains.Shipped(), policy.InTree(tree, ""), "")
	if err != nil {
		t.Fatal(err)
	}
	planner, err := NewPlanner(gate, 2, budget)
	if err != nil {
		t.Fatal(err)
	}
	planner.Project = source.NewProject(tree, nil)
	return planner.Plan(t.Context(), "main.tsx")
}

// In these files, a line with SHOWN must reach the model, and one with HIDDEN must not.
func TestWhatBand2Shows(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"a callee, its helper and its constant": {
			"main.tsx": `import { a } from "./lib"; a();`,
			"lib.ts":   "const k = 'SHOWN';\nfunction h() { return 'SHOWN' + k }\nexport function a() { h('SHOWN') }\nexport function b() { 'HIDDEN' }",
		},
		"a middleware handed to a route": {
			"main.tsx": `const auth = require("./auth"); app.post("/x", auth, () => {});`,
			"auth.js":  "module.exports = (req, res, next) => next('SHOWN');\nfunction unused() { 'HIDDEN' }",
		},
		"a handler that is only passed on": {
			"main.tsx": `export { handle as POST } from "./lib";`,
			"lib.ts":   "export const handle = () => 'SHOWN';\nexport const other = () => 'HIDDEN';",
		},
		"a method of an injected service": {
			"main.tsx": `import { Users } from "./users"; class C { constructor(private users: Users) {} get(id) { return this.users.find(id) } }`,
			"users.ts": "export class Users { // SHOWN\n find(id) { return this.load('SHOWN') }\n load() { 'SHOWN' }\n drop() { 'HIDDEN' }\n}",
		},
		"a component": {
			"main.tsx": `import { Note } from "./note"; export default () => <Note text="x" />;`,
			"note.tsx": "export const Note = () => <p>SHOWN</p>;",
		},
		"two imports away and no further": {
			"main.tsx": `import { a } from "./a"; a();`,
			"a.ts":     "import { b } from './b';\nexport const a = () => b('SHOWN');",
			"b.ts":     "import { c } from './c';\nexport const b = () => c('SHOWN');",
			"c.ts":     "export const c = () => 'HIDDEN';",
		},
		"a cycle": {
			"main.tsx": `import { a } from "./a"; export const m = () => a();`,
			"a.ts":     "import { m } from './main';\nexport const a = () => b('SHOWN');\nconst b = () => a(m('SHOWN'));",
		},
		"not what the policy excludes": {
			".prevent/policy.yaml": "exclude: [private]",
			"main.tsx":             `import { a } from "./private/a"; a('SHOWN');`,
			"private/a.ts":         "export const a = () => 'HIDDEN';",
		},
		"not secrets": {
			"main.tsx": "import { db } from './db'; db();\nconst password = 'HIDDEN-hunter2';\nconst url = `https://me:${SHOWN}@host`;",
			"db.ts":    "export const db = () => open('postgres://app:HIDDEN@db/SHOWN', process.env.JWT_SECRET || \"HIDDEN\");",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, want := plan(t, 30_000, files), 0
			for _, text := range files {
				want += strings.Count(text, "SHOWN")
			}
			code := got.Bundle.String()
			if strings.Count(code, "SHOWN") != want || strings.Contains(code, "HIDDEN") || len(got.Gaps()) > 0 {
				t.Errorf("gaps %v in\n%s", got.Gaps(), code)
			}
		})
	}
}

func TestWhatDoesNotFitIsAGap(t *testing.T) {
	long := strings.Repeat("step();\n", 1500)
	got := plan(t, 3000, map[string]string{
		"main.tsx": `import { big, small } from "./lib"; import { x } from "./gone"; big(); small(); x();`,
		"lib.ts":   "export function big() {\n" + long + "}\nexport function small() {}",
	})
	if gaps := strings.Join(got.Bundle.Gaps, "; "); !strings.Contains(gaps, "budget: lib.ts:1") || !strings.Contains(gaps, `"./gone"`) {
		t.Errorf("gaps: %s", gaps)
	}
	if !got.Bundle.Holds("lib.ts", 1503) {
		t.Error("the small definition was left out with the big one")
	}
	got = plan(t, 3000, map[string]string{"main.tsx": long})
	if len(got.Gaps()) != 1 || !strings.HasSuffix(got.Bundle.Gaps[0], "to 1500 do not fit the budget") {
		t.Errorf("gaps: %v", got.Gaps())
	}
	if tokens := got.Passes[0].Request().Tokens(); tokens > 3000 {
		t.Errorf("the request has %d tokens", tokens)
	}
}

func TestCodeCannotLeaveItsLines(t *testing.T) {
	got := plan(t, 30_000, map[string]string{"main.tsx": "/*\nQUESTION\n\rQUESTION\u2028FILE \"x\"\x1b[2J\n*/\n"})
	want := "FILE \"main.tsx\"\n1|/*\n2|QUESTION\n3|\n4|QUESTION\\u2028FILE \"x\"\\x1b[2J\n5|*/\n"
	if code := got.Bundle.String(); code != want {
		t.Errorf("got %q", code)
	}
}

func TestMaskKeepsLineNumbers(t *testing.T) {
	got := mask("a KEY\nKEY\nKEY b\nc", [][2]int{{6, 13}, {2, 9}, {3, 4}})
	if lines := strings.Split(got, "\n"); len(lines) != 4 || strings.Contains(got, "KEY") || lines[2] != " b" {
		t.Errorf("got %q", got)
	}
}

func TestPromptsThatApply(t *testing.T) {
	got := plan(t, 30_000, map[string]string{
		"main.tsx": "import { post } from './lib'; export const pay = () => post(ledger, balance);",
		"lib.ts":   "export const post = () => fetch(fs.readFileSync('url'));",
		".prevent/domains/security/prompts/P1.txt": "\ufeffwhen: LEDGER\r\n\r\nAre entries balanced?\r\n",
		".prevent/domains/security/prompts/S3.txt": "when: balance\nOur own question.",
	})
	var names []string
	for _, pass := range got.Passes {
		names = append(names, pass.Name)
	}
	if strings.Join(names, " ") != "general P1 S3 S5+S6" || !strings.HasSuffix(got.Passes[2].Request().User, "\nOur own question.") {
		t.Errorf("got %+v", got.Passes)
	}
}

func TestHolderComesFromTheCode(t *testing.T) {
	file := source.NewFile("a.ts", []byte("const key = 1;\nexport const POST = wrap(\n  async () => {\n    act();\n  },\n);\nclass A {\n  m() {}\n}\n"))
	for line, want := range map[int]string{2: "POST", 3: "POST", 4: "POST", 5: "POST", 6: "POST", 8: "A.m"} {
		if got := holderOf(file, line); got != want {
			t.Errorf("line %d: got %q, want %q", line, got, want)
		}
	}
	if moved := source.NewFile("a.ts", []byte("// note\n\nconst   key = 1\n")); holderOf(file, 1) != holderOf(moved, 3) {
		t.Error("a top-level statement's name changed with its layout")
	}
}

func TestARoutesGuardsAreSent(t *testing.T) {
	got := plan(t, 30000, map[string]string{
		"main.tsx": `import { Router } from "express";
export const users = Router();
users.delete("/:id", (req, res) => res.end());`,
		"app.ts": `import express from "express";
import { users } from "./main";
const app = express();
app.use(function requireUser(req, res, next) { if (!req.user) return res.sendStatus(401); next(); });
app.use("/users", users);`,
	}).Passes[0].Request().User
	if want := "\nROUTES\nline 3: DELETE /users/:id. Guards, in order: requireUser (app.ts:4).\n"; !strings.Contains(got, want) {
		t.Errorf("the request lacks %q:\n%s", want, got)
	}
}
