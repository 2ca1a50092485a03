package engine_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"prevent/domains"
	"prevent/engine"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/policy"
)

// helpers are the first function of a chain, before and after a change. Each takes v.
var helpers = [][2]string{
	{`return "localhost";`, `return v;`},
	{`return Number(v);`, `return String(v);`},
	{`return 1;`, "exec(`ls ${v}`); return 1;"},
	{`if (!/^\w+$/.test(v)) throw new Error("no"); return v;`, `if (!/^.+$/.test(v)) throw new Error("no"); return v;`},
	{`if (!PLAIN.test(v)) throw new Error("no"); return v;`, `if (!PLAIN.test(v)) console.log("no"); return v;`},
	{`return STRICT.test(v) ? v : "none";`, `return STRICT.test(v) ? v : "none";`},
	{"// prevent-allow shell-injection: a gateway checks it\nexec(`ls ${v}`); return 1;", "exec(`ls ${v}`); return 1;"},
}

// link is a way to export a function and to call it from another file. BODY, FROM and ARG are filled in.
type link struct{ export, take, call string }

var links = []link{
	{`export function NAME(v) { BODY }`, `import { NAME } from "FROM";`, `NAME(ARG)`},
	{`export const NAME = (v) => { BODY };`, `import { NAME as other } from "FROM";`, `other(ARG)`},
	{`function inner(v) { BODY } export { inner as NAME };`, `import * as all from "FROM";`, `all.NAME(ARG)`},
	{`export default function (v) { BODY }`, `import any from "FROM";`, `any(ARG)`},
	{`export class NAME { idle() {} work(v) { BODY } }`, `import { NAME } from "FROM"; const one = new NAME();`, `one.work(ARG)`},
	{`export class NAME { static run(v) { return NAME.deep(v); } static deep(v) { BODY } }`, `import { NAME } from "FROM";`, `NAME.run(ARG)`},
	{`class Kind { work(v) { BODY } } export const NAME = new Kind();`, `import { NAME } from "FROM";`, `NAME.work(ARG)`},
	{`export const NAME = { idle() {}, work: (v) => { BODY } };`, `import { NAME } from "FROM";`, `NAME.work(ARG)`},
	{`exports.NAME = function (v) { BODY };`, `const { NAME } = require("FROM");`, `NAME(ARG)`},
	{`function NAME(v) { BODY } module.exports = { NAME };`, `const whole = require("FROM");`, `whole.NAME(ARG)`},
	{`module.exports = function (v) { BODY };`, ``, `require("FROM")(ARG)`},
}

// project returns two versions of a chain of modules from a route to a helper.
func project(r *rand.Rand) (versions [2]map[string][]byte) {
	versions = [2]map[string][]byte{{}, {}}
	write := func(name string, texts ...string) {
		versions[0][name], versions[1][name] = []byte(texts[0]), []byte(texts[len(texts)-1])
	}
	const shell = "import { exec } from \"node:child_process\";\n"
	const head = shell + "import { STRICT } from \"../patterns\";\nconst PLAIN = /^\\w+$/;\n"
	bodies, how := helpers[r.IntN(len(helpers))], links[r.IntN(len(links))]
	module := func(name, body string) string {
		return strings.NewReplacer("NAME", name, "BODY", "\n"+body+"\n").Replace(how.export)
	}
	write("patterns.ts", `export const STRICT = /^\w+$/;`, `export const STRICT = /^.+$/;`)
	write("tsconfig.json", `{"compilerOptions": {"paths": {"~/*": ["./src/*"]}}}`)
	write("src/m0.ts", head+module("f0", bodies[0]), head+module("f0", bodies[1]))
	write("src/loose.ts", head+module("f0", bodies[1]))
	from := "./m0"
	switch r.IntN(8) {
	case 0: // the configuration alone changes
		write("src/m0.ts", head+module("f0", bodies[0]))
		write("tsconfig.json", `{"compilerOptions": {"paths": {"~/*": ["./src/*"], "first": ["./src/m0.ts"]}}}`,
			`{"compilerOptions": {"paths": {"~/*": ["./src/*"], "first": ["./src/loose.ts"]}}}`)
		from = "first"
	case 1: // a barrel alone changes
		write("src/m0.ts", head+module("f0", bodies[0]))
		write("src/first.ts", `export * from "./m0";`, `export * from "./loose";`)
		from = "./first"
	case 2: // a file is deleted, and its import falls to another
		write("src/m0.js", head+module("f0", bodies[1]))
		delete(versions[1], "src/m0.ts")
	}
	for i, length := 0, r.IntN(3); ; i++ {
		name := fmt.Sprint("f", i)
		if barrel := fmt.Sprint("b", i); strings.Contains(how.take, "{ NAME") && r.IntN(2) == 0 {
			text := `export * from "FROM";`
			if r.IntN(2) == 0 {
				text, name = "export { "+name+" as g"+name+` } from "FROM";`, "g"+name
			}
			write("src/"+barrel+"/index.ts", strings.Replace(text, "FROM", strings.Replace(from, "./", "../", 1), 1))
			from = "./" + barrel
		}
		if r.IntN(3) == 0 {
			from = strings.Replace(from, "./", "~/", 1)
		}
		use := strings.NewReplacer("NAME", name, "FROM", from)
		take, call := use.Replace(how.take), use.Replace(how.call)
		if i == length {
			write("src/app.ts", shell+take+"\nimport express from \"express\";\nconst app = express();\n"+
				`app.get("/", (req, res) => { exec("ping " + `+strings.Replace(call, "ARG", "req.query.host", 1)+"); });\n")
			return versions
		}
		how, from = links[r.IntN(len(links))], fmt.Sprint("./m", i+1)
		write("src/"+from[2:]+".ts", take+"\n"+module(fmt.Sprint("f", i+1), "return "+strings.Replace(call, "ARG", "v", 1)+";"))
	}
}

func changeOf(before, after map[string][]byte) *snapshot.Snapshot {
	snap := &snapshot.Snapshot{Mode: snapshot.ModeStaged, Base: snapshot.Memory(before), Tree: snapshot.Memory(after)}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))))) {
		switch {
		case after[name] == nil:
			snap.Changes = append(snap.Changes, snapshot.Change{Path: name, Status: snapshot.Deleted})
		case before[name] == nil:
			snap.Changes = append(snap.Changes, snapshot.Change{Path: name, Status: snapshot.Added})
		case !slices.Equal(before[name], after[name]):
			snap.Changes = append(snap.Changes, snapshot.Change{Path: name, Status: snapshot.Modified})
		}
	}
	return snap
}

func TestAChangeReportsAllThatTheWholeTreeNewlyDoes(t *testing.T) {
	gate, err := engine.Load(domains.Shipped(), policy.InTree(snapshot.Memory(nil), ""), "")
	if err != nil {
		t.Fatal(err)
	}
	judge := func(snap *snapshot.Snapshot) map[string]report.Finding {
		judged, err := gate.Judge(t.Context(), snap, engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		found := map[string]report.Finding{}
		for _, f := range judged.Findings {
			found[fmt.Sprint(f.Detector, " ", f.File, " ", f.ID, " ", f.Level, " ", f.Action)] = f
		}
		return found
	}
	whole := func(files map[string][]byte) map[string]report.Finding {
		snap := snapshot.Files(snapshot.Memory(files), slices.Collect(maps.Keys(files)))
		snap.Mode = snapshot.ModeAll
		return judge(snap)
	}
	const projects = 300
	elsewhere := 0
	for seed := range uint64(projects) {
		versions := project(rand.New(rand.NewPCG(seed, 1)))
		change := changeOf(versions[0], versions[1])
		before, after, staged := whole(versions[0]), whole(versions[1]), judge(change)
		for key, f := range after {
			_, isOld := before[key]
			_, isReported := staged[key]
			switch isElsewhere := !change.Touches(f.File); {
			case !isOld && !isReported && f.Class != "waiver":
				t.Fatalf("seed %d: the change misses %s\nbefore: %s\nafter: %s", seed, key, versions[0], versions[1])
			case isOld && isReported && isElsewhere:
				t.Fatalf("seed %d: the change reports the old %s\nbefore: %s\nafter: %s", seed, key, versions[0], versions[1])
			case isReported && isElsewhere:
				elsewhere++
			}
		}
	}
	if elsewhere < projects/4 {
		t.Errorf("only %d new findings were in unchanged files, so the projects prove little", elsewhere)
	}
}
