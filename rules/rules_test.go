package rules

import (
	"context"
	"slices"
	"strings"
	"testing"

	"prevent/engine/code"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

const testSets = `
shells: [child_process.exec($X), {set: more-shells}]
more-shells: ['require("shelljs").exec($X)']
circle: [{not: {set: circle}}]
broken: ["f(("]
outer: [{set: misspelt}]
misspelt: [{patern: f()}]
`

func compile(text string) (*Rule, error) {
	node, err := yamlfile.Parse("rule.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	sets := NewSets(code.NewKnowledge(func() ([]code.KnowledgeFile, error) {
		return []code.KnowledgeFile{{Path: "sets/a.yaml", Data: []byte(testSets)}, {Path: "sets/b.yaml", Data: []byte("shells: [sh($X)]")}}, nil
	}))
	rule, err := Compile(node, sets)
	if err != nil {
		return nil, err
	}
	return rule, rule.Validate()
}

func run(t *testing.T, rule, code string) ([]Match, []Gap) {
	t.Helper()
	compiled, err := compile(rule)
	if err != nil {
		t.Fatal(err)
	}
	return NewMatcher([]*Rule{compiled}).Match(alone(source.NewFile("a.tsx", []byte(code))), []bool{true})
}

// In each piece of code, «» marks exactly what the rule must match.
var matchCases = []struct{ name, rule, code string }{
	{"call", `eval($X)`, `«eval(a)»; eval(a, b); other.eval(a); «window.eval(a)»; «(eval as any)!(a)»; «eval?.(a)»`},
	{"local alias", `eval($X)`, `const run = eval; «run(a)»`},
	{"rest", `f($$$, "x", $$$)`, "«f('x')»; «f(1, `x`, 2)»; f('y'); const x = 'x'; «f(x)»"},
	{"repeated", `$A === $A`, `«a.b === (a["b"])»; a.b === a.c; «f(1) === f( 1 )»`},
	{"either side", `$A === null`, `«null === a»; «a === null»; a == null`},
	{"module", `child_process.exec($X)`, `import {exec, exec as run} from "node:child_process"; import cp, * as all from "child_process";
		const {exec: go} = require("child_process"); «exec(a)»; «run(a)»; «cp.exec(a)»; «all.exec(a)»; «go(a)»; «require("child_process").exec(a)»; re.exec(a)`},
	{"other module", `child_process.exec($X)`, `import {exec} from "./db"; import "child_process"; exec(a)`},
	{"renamed import", `exec($X)`, `import {exec as run} from "x"; «run(a)»; re.exec(a)`},
	{"scoped module", `require("@a/b").f($X)`, `import {f} from "@a/b"; import b from "@a/b"; «f(1)»; «b.f(1)»; c.f(1)`},
	{"called module", `require("node-fetch")($X)`, `import get from "node-fetch"; «get(1)»; «require("node-fetch")(2)»; fetch(1)`},
	{"subpath", `fs.promises.readFile($X)`, `import {readFile} from "fs/promises"; import {promises as p} from "fs"; «readFile(a)»; «p.readFile(a)»`},
	{"any export", `{pattern: fs.$F($X), constraints: {F: {regex: ^read}}}`, `import fs, {readFile as r, stat} from "fs"; «r(a)»; stat(a); «fs.readdir(a)»`},
	{"member", `process.env.$K`, `«process.env.A»; «process?.env["B"]»; process.argv.C`},
	{"computed member", `$O[$K] = $V`, `«a[b] = 1»; a.b = 1`},
	{"behind a variable", `fetch($U).json()`, `const r = await fetch(u); «r.json()»; q.json()`},
	{"object", `'f({a: 1, b: $B})'`, `const b = 2, base = {a: 1}; «f({c, b, "a": 1})»; f({a: 1}); «f({...base, b: 3})»; f({a: 2, b})`},
	{"empty object", `f({})`, `«f({})»; f({a})`},
	{"property", `'secure: false'`, `x = {«secure: false», other: false}; y = {secure: true}`},
	{"any key", `{pattern: 'f({$K: $V})', constraints: {K: {words: ^api_key$}}}`, `«f({a: 1, APIKey: 2})»; «f({"api-key": 2})»; f({apiKeys: 1})`},
	{"tag", `{pattern: <img />, not: '<img alt={$_} />'}`, `[«<img src="a" />», <img alt="" />, «<img></img>», <a />]`},
	{"attributes", `<a target="_blank" href={$H} />`, `[«<a href="x" id="y" target={"_blank"}>z</a>», <a href="x" />]`},
	{"children", `<b></b>`, `[«<b> {/* none */} </b>», «<b />», <b>x</b>]`},
	{"attribute", `href={$H}`, `<a «href="x"» id="y" />`},
	{"function", `app.get($_, ($REQ, $$$) => $_)`, `function h(q) {} «app.get("/", h)»; «app.get("/", async function (a, b) {})»; app.get("/", () => 1)`},
	{"named function", `function save($$$) { $$$ }`, `«function save(a) {}»; x = {«save() {}»}; const y = {save: «() => 1»}; function load() {}`},
	{"typed parameter", `'($R: Request) => $_'`, `[«(a: express.Request<X>) => 1», (a: string) => 1, (a) => 1]`},
	{"decorator", `'@Body() $X'`, `class A { m(«@Body() a: T», @Query() b) {} }`},
	{"declaration", `const $X = f()`, `let «a = f()», b = g(); var «{c} = f()»`},
	{"statement", `if ($C) return $X`, `function f() { «if (a) { return 1 }» «if (b) return 2; else g();» if (c) g() }`},
	{"cast", `$X as any`, `«a as any»; a as string`},
	{"template", "sql`$$$`", "«sql`$$$`»; sql`b`"},
	{"any string", `f("$S")`, `«f("a")»; f(1)`},
	{"kind", `{kind: jsx_attribute, regex: ^danger}`, `<a «dangerous="1"» safe="danger" />`},
	{"inside", `{pattern: f(), inside: {kind: loop, stopBy: function}}`, `f(); for (;;) { «f()»; g(() => f()) }`},
	{"has", `{kind: catch_clause, not: {has: {kind: throw_statement}}}`, `try {} «catch { g() }» try {} catch (e) { if (a) throw e }`},
	{"follows", `{pattern: use($X), not: {follows: check($X)}}`, `«use(a)»; check(a); if (x) { use(a); «use(b)» }`},
	{"guarded_by", `{pattern: use($X), not: {guarded_by: may($X)}}`,
		`function f() { «use(a)»; if (may(a)) use(a); if (x) may(b); «use(b)»; if (!may(c)) return; use(c); «use(d)»; if (may(d)) return; «use(d)» }`},
	{"guard that passes when false", `{pattern: use(), not: {guarded_by: {pattern: banned(), passes: false}}}`,
		`function f() { banned(); «use()»; if (banned()) «use()»; if (banned()) throw e; use() }`},
	{"guard that compares", `{pattern: use(), not: {guarded_by: ['role === "a"', 'role !== "a"']}}`,
		`function f() { if (role !== "a") «use()»; if (role === "a") use(); if (role !== "a") return; use() }`},
	{"words", `{kind: identifier, words: ^(sha256_key|user_ids|oauth2)$}`, `«SHA256Key»; «sha256_key»; «userIDs»; «oauth2»; shaKey; oauth`},
	{"precedes", `{pattern: open($X), precedes: {pattern: close($X), stopBy: neighbor}}`, `«open(a)»; close(a); open(b); f(); close(b)`},
	{"late constraint", `{kind: function, has: f($X), constraints: {X: {kind: string}}}`, `«function a() { f(1); f("x") }» function b() { f(1) }`},
	{"constant", `{pattern: f($X), constraints: {X: {constant: false}}}`, "import {LIMIT, other} from 'x'; const t = {a: 'x'}, l = ['a']; let s = 'a'; s += 'b'; let u = ''; u += q; l.push(q);" +
		"f(`${s}${LIMIT}`); f(t[q]); f(q ? 'a' : 'b'); «f(other)»; «f(u)»; «f(l.join())»; «f('a' + q)»"},
	{"value", `{pattern: f($X), constraints: {X: {value: g()}}}`, `let a = 1; a = c ? g() : 2; «f(a)»; «f(g())»; f(b)`},
	{"used", `{pattern: g(), used: {inside: f($_)}}`, `const a = «g()», b = g(); f(a)`},
	{"global", `{pattern: fetch($U), global: true}`, `«fetch(a)»; function f(fetch) { fetch(a) }`},
	{"at", `{pattern: 'f($A, $B)', at: B}`, `f(1, «2»)`},
	{"set", `{set: shells, constraints: {X: {constant: false}}}`, `const s = require("shelljs"); «s.exec(a)»; s.exec("ls"); «sh(a)»; «child_process.exec(a)»`},
	{"backtracks", `{kind: [regular_expression_literal, new_expression], backtracks: exponential}`, "const word = /\\w+/; [«/(a+)+$/», /a+$/, " +
		"«new RegExp(`^(${word.source} ?)*$`)», «new RegExp(String.raw`(\\d+)+${end}`)», new RegExp('(' + other + '+,)+$')]"},
	{"path", `[{pattern: f(), path: "**/*.tsx"}, {pattern: g(), path: "test/**"}]`, `«f()»; g()`},
	{"regex beside code", `{any: [f($_)], regex: b}`, `«f(b)»; f(a); b`},
	{"text", `regex: (?i)^todo\b`, "«TODO» a\nx todo\n«todo»"},
	{"text over lines", `regex: 'begin\s+end'`, "«begin\n\nend» begin"},
	{"decoded", `{regex: '\S+', decoded: {regex: admin}}`, "«eyJyb2xlIjoiYWRtaW4ifQ» eyJyb2xlIjoidXNlciJ9"},
	{"checksum", `{regex: '\S+', checksum: crc32-base62}`, "«x_1234567893jZRME» x_1234567883jZRME x_"},
	{"text groups", `{regex: 'key=(?<V>\w+)', at: V, constraints: {V: {entropy: 2}}, not: {line: {regex: sample}}}`, "key=«abcdef» key=aaaaaa\nkey=abcdef sample"},
}

func TestMatch(t *testing.T) {
	for _, c := range matchCases {
		t.Run(c.name, func(t *testing.T) {
			code := strings.NewReplacer("«", "", "»", "").Replace(c.code)
			matches, gaps := run(t, c.rule, code)
			slices.SortFunc(matches, func(a, b Match) int { return b.Start - a.Start })
			for _, m := range matches {
				code = code[:m.Start] + "«" + code[m.Start:m.End] + "»" + code[m.End:]
			}
			if code != c.code || gaps != nil {
				t.Errorf("got  %s\nwant %s\ngaps %v", code, c.code, gaps)
			}
		})
	}
}

func TestCaptures(t *testing.T) {
	matches, _ := run(t, `{pattern: 'f($A, $$$REST)', label: a URL, constraints: {A: {regex: '^(?<SCHEME>\w+):'}}}`, `f("ftp://x", 1,  2)`)
	if len(matches) != 1 {
		t.Fatalf("got %d matches", len(matches))
	}
	for name, want := range map[string]string{"A": `"ftp://x"`, "REST": "1,  2", "SCHEME": "ftp", "LABEL": "a URL"} {
		if got := matches[0].Captures[name]; got != want {
			t.Errorf("$%s is %q, want %q", name, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for rule, want := range map[string]string{
		"patern: f()":                    `line 1: unknown key "patern"; did you mean "pattern"?`,
		"any: [f(a, b)]":                 "in quotes",
		"any:\n- f()\n- 'f(('":           `line 3: pattern "f((": syntax error`,
		"pattern: a(); b()":              "join several with follows",
		"pattern: {a: 1}":                "put it in quotes",
		"pattern: $$$":                   "stands only in a list",
		"regex: (?<=a)b":                 "line 1: error parsing regexp",
		"kind: call":                     `unknown kind "call"`,
		"{}":                             "an empty rule",
		"set: shell":                     `did you mean "shells"?`,
		"set: circle":                    "holds itself",
		"set: outer":                     "a.yaml:7: unknown key",
		"set: broken":                    "a.yaml:5: ",
		"pattern: f()\nconstant: maybe":  "line 2: expected true or false",
		"pattern: f()\npattern: g()":     "line 2: pattern is given twice",
		"has: {kind: loop, stopBy: far}": "stopBy is neighbor",
		"{pattern: f($XY), constraints: {X: {regex: a}}}": "nothing in this rule captures $X",
	} {
		if _, err := compile(rule); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", rule, err, want)
		}
	}
}

func TestARunawayPatternIsAGap(t *testing.T) {
	matches, gaps := run(t, `f($$$, $_, $$$, $_, $$$, $_, $$$, $_, $$$, 0)`, "f("+strings.Repeat("1,", 300)+"1)")
	if len(matches) != 0 || len(gaps) != 1 || !strings.Contains(gaps[0].Reason, "limit") {
		t.Errorf("got %v and %v, want one gap", matches, gaps)
	}
}

func FuzzRule(f *testing.F) {
	for _, c := range matchCases {
		f.Add(c.rule, strings.NewReplacer("«", "", "»", "").Replace(c.code))
	}
	f.Fuzz(func(t *testing.T, text, code string) {
		rule, err := compile(text)
		if err != nil {
			return
		}
		file := source.NewFile("a.tsx", []byte(code))
		matches, _ := NewMatcher([]*Rule{rule}).Match(alone(file), []bool{true})
		for _, m := range matches {
			if m.Start < 0 || m.Start > m.End || m.End > len(file.Text) {
				t.Errorf("a match from %d to %d in %d bytes", m.Start, m.End, len(file.Text))
			}
		}
	})
}

// Every key must cope with every kind of node, also in code that does not parse.
func TestEveryKeyAtEveryNode(t *testing.T) {
	var code strings.Builder
	for _, c := range matchCases {
		code.WriteString(strings.NewReplacer("«", "", "»", "").Replace(c.code) + ";\n")
	}
	code.WriteString("new A; for (const [, a] of b) a[c] ??= <>{}</>; switch (a) { case 1: ({[k]: x, ...r} = y) } x.; f(, <a b=")
	for _, rule := range []string{
		"name: .", "words: .", "constant: true", "global: true", "value: $_", "used: $X", "backtracks: linear", "line: {regex: .}",
		"follows: {kind: string, stopBy: neighbor}", "precedes: f()", "not: {guarded_by: f()}", "has: {name: ., stopBy: neighbor}", "inside: {name: ., stopBy: neighbor}",
	} {
		if matches, gaps := run(t, rule, code.String()); len(matches) == 0 || gaps != nil {
			t.Errorf("%s: got %d matches and the gaps %v", rule, len(matches), gaps)
		}
	}
}

func alone(file *source.File) *code.Unit {
	return code.New(context.Background(), source.NewProject(snapshot.Memory(nil), nil), code.NewKnowledge(nil)).In(file)
}
