package variant_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"prevent/engine/source"
	"prevent/engine/source/variant"
	"prevent/engine/waiver"
)

var statements = []string{
	`import { exec as run } from "node:child_process";`,
	`const fs = require('fs'); // loads`,
	`export const limit = 10, { depth } = settings;`,
	`const hidden = 1; export { hidden };`,
	`function save({ id, owner: who = id, ...rest }, [first]) { return { id, who, rest, first, [id]: 1 } }`,
	"function query(name) {\n  return `a (\n ${name /* who */}, // no comment\n`\n}",
	`const slash = /[/*(,]\/\//.test("//") ? a / b : 'it\'s';`,
	"const View = ({ Tag, label }) => <Tag title='(x)' {...label}>\n  // text, (kept) {label /* c */}\n</Tag>;",
	`class Store { constructor(private db, size) { this.size = size + db } }`,
	`function loop(outer) { outer: for (const item of outer) { if (item) continue outer } }`,
	"function asi(x) {\n  let y = x /* one\n two */ y++\n  return (\n y )\n}",
	`function guard(value: unknown): value is string { let copy: typeof value; ({ copy = 1 } = value); return !!copy }`,
	`try { risky() } catch (error) { report(error, new.target, error2) }`,
	"// " + waiver.Mark + " no-eval: trusted\neval(code)",
}

func TestVariantsMeanTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		chosen := rapid.SliceOfNDistinct(rapid.SampledFrom(statements), 1, 8, rapid.ID).Draw(t, "statements")
		file := source.NewFile("a.tsx", []byte(strings.Join(chosen, ";\n")))
		disguised := variant.Variant{Name: "a disguise", Text: variant.Disguise(file)}
		for _, v := range append(variant.Of(file), disguised) {
			changed := source.NewFile(file.Path, []byte(v.Text))
			if err := changed.SyntaxError(); err != nil {
				t.Fatalf("with %s: %v\n%s", v.Name, err, v.Text)
			}
			if changed.Normal(changed.Root()) != file.Normal(file.Root()) {
				t.Fatalf("with %s, the meaning changed:\n%s", v.Name, v.Text)
			}
		}
	})
}

func TestEachVariantChangesItsPart(t *testing.T) {
	file := source.NewFile("a.ts", []byte("export function pay({ ownerId }) {\n  send({ ownerId }); // expect: x\n}\n"))
	want := []string{"  send({ ownerId: ownerId2 }); // expect: x", "\t  send( { ownerId } ); // expect: x", "  send({ ownerId });  "}
	for i, v := range variant.Of(file) {
		if got := source.NewFile("a.ts", []byte(v.Text)).LineText(v.Line(2)); got != want[i] {
			t.Errorf("with %s, line 2 is %q, want %q", v.Name, got, want[i])
		}
	}
	if text := variant.Disguise(file); !strings.Contains(strings.Join(strings.Fields(text), ""), "send({ownerId:v0})") {
		t.Errorf("the disguise gave %s", text)
	}
}

func TestOtherTextKeepsItsLines(t *testing.T) {
	variants := variant.Of(source.NewFile(".env", []byte("A=(1)\n")))
	if len(variants) != 1 || !strings.HasPrefix(variants[0].Text, "A=(1)\n") || variants[0].Line(1) != 1 {
		t.Errorf("got %+v", variants)
	}
}
