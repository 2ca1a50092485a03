package flow_test

import (
	"context"
	"slices"
	"testing"

	"prevent/engine/code"
	"prevent/rules/flow"
)

func TestNotes(t *testing.T) {
	const helper = `import { z } from "zod";
async function read(request: Request, schema) {
  let body = await request.json();
  const result = schema.safeParse(body);
  if (result.success) body = result.data;
  return { body, failed: !result.success };
}
const list = (order) => db.query("SELECT * FROM books ORDER BY " + order);
`
	const strict = `export async function POST(request: Request) { list((await read(request, z.object({ by: z.enum(["title"]) }))).body.by); }
`
	const loose = `export async function PUT(request: Request) { list((await read(request, z.object({ by: z.string() }))).body.by); }
`
	const answer = `export async function leave() {
  const response = await fetch("/api/logout", { method: "POST" });
  const data = await response.json();
  window.location.href = data.redirectTo;
}`
	rules := shippedRules(t, "")
	for name, c := range map[string]struct {
		text  string
		warns bool
	}{
		"a value that may be returned unparsed": {helper + strict, false},
		"a schema that leaves it dangerous":     {helper + loose, true},
		"a note hides no warning":               {helper + strict + loose, true},
		"an answer of the page's own server":    {answer, false},
	} {
		t.Run(name, func(t *testing.T) {
			project := projectOf(map[string]string{"route.ts": c.text, "package.json": `{"private": true}`})
			file, _ := project.File("route.ts")
			matches, _ := flow.NewEngine(rules).Match(code.New(context.Background(), project, rules[0].Knowledge()).In(file), all(rules))
			if warns := slices.ContainsFunc(matches, func(m flow.Match) bool { return !m.IsNote }); len(matches) == 0 || warns != c.warns {
				t.Errorf("%d matches, and a warning among them is %t; want %t", len(matches), warns, c.warns)
			}
		})
	}
}
