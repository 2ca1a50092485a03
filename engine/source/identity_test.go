package source

import (
	"strings"
	"testing"
)

// identityOf identifies the first call of sink in code.
func identityOf(code string) (function, hash string) {
	file := NewFile("a.ts", []byte(code))
	at := strings.Index(file.Text, "sink(")
	return file.Identify(file.NodeAt(at, at+1).Parent, 0, 0)
}

// Users' ratchets hold these values, so they may never change.
func TestIdentityIsPinned(t *testing.T) {
	file := NewFile("a.ts", []byte("import {q as run} from 'db'; const f = ({a}, b: T) => run(`x${a!}`, {b}, -1, /r/, 'y' as T);"))
	const want = `VariableStatement(VariableDeclarationList(VariableDeclaration($0 ArrowFunction(` +
		`Parameter(ObjectBindingPattern(BindingElement(a $1 ) ) ) Parameter($2 ) EqualsGreaterThanToken() ` +
		`CallExpression(q TemplateExpression("x" TemplateSpan($1 "" ) ) ObjectLiteralExpression(PropertyAssignment(b $2 ) ) MinusToken(1 ) /r/ "y" ) ) ) ) ) `
	if got := file.Normal(file.Root().Statements()[1]); got != want {
		t.Errorf("Normal = %q", got)
	}
	if got := Hash("a", "b"); got != "59b271ae1b" {
		t.Errorf("Hash = %q", got)
	}
	for code, want := range map[string]string{
		"sink(1)": "",
		"function save() { const inner = () => sink(1) }":      "save",
		"class Store { save() { items.map(() => sink(1)) } }":  "Store.save",
		"export const POST = wrap(async () => sink(1))":        "POST",
		"app.post('/users', auth, (req) => sink(1))":           "post /users",
		"(function () { function merge() { sink(1) } })()":     "merge",
		"module.exports.run = function () { sink(1) }":         "module.exports.run",
		"export default function () { sink(1) }":               "default",
		"const api = { list: procedure.query(() => sink(1)) }": "list",
	} {
		if got, _ := identityOf(code); got != want {
			t.Errorf("%s: function %q, want %q", code, got, want)
		}
	}
}

func TestIdentitySurvivesHonestWork(t *testing.T) {
	_, original := identityOf(`function f(a) { sink(a.b, "x", {a}) }`)
	if _, same := identityOf("function f(z: T) {\r\n sink( /* c */ (z as U)!.b,\n 'x', {a: z},\n); }"); same != original {
		t.Error("layout, types or a local's name changed the identity")
	}
	if _, other := identityOf(`function f(a) { sink(a.c, "x", {a}) }`); other == original {
		t.Error("another property has the same identity")
	}
}
