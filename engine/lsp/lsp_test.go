package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"prevent/domains"
	"prevent/engine"
	"prevent/engine/plumbing/git"
)

const (
	helper = "import { exec } from \"child_process\";\nexport const size = (folder: string) => exec(\"du -s /srv/\" + folder);\n"
	route  = "import express from \"express\";\nimport { size } from \"./size\";\nexpress().get(\"/\", (req, res) => {\n  size(req.query.folder);\n});\n"
)

// editor is a client of a server in a repository of its own.
type editor struct {
	*testing.T

	root    string
	conn    *jsonrpc2.Conn
	inbox   chan published
	shown   map[string]string
	version int
}

func open(t *testing.T, trusted bool, options engine.Options) *editor {
	t.Parallel()
	e := &editor{T: t, root: filepath.Join(t.TempDir(), "my [app] é"), inbox: make(chan published, 1000), shown: map[string]string{}}
	e.save("package.json", `{"private": true}`)
	e.git("init", "-q")
	near, far := net.Pipe()
	done := make(chan error)
	go func() { done <- Serve(context.Background(), far, Config{Shipped: domains.Shipped(), Options: options}) }()
	receive := func(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
		var message published
		err := json.Unmarshal(*request.Params, &message)
		e.inbox <- message
		return nil, err
	}
	e.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(near, jsonrpc2.VSCodeObjectCodec{}), jsonrpc2.HandlerWithError(receive))
	e.call("initialize", nil, `{"rootUri": %q, "initializationOptions": {"trusted": %t}}`, uriOf(e.root), trusted)
	t.Cleanup(func() {
		e.call("shutdown", nil, "null")
		_ = e.conn.Notify(context.Background(), "exit", nil)
		e.must(<-done)
	})
	return e
}

func (e *editor) must(err error) {
	if e.Helper(); err != nil {
		e.Fatal(err)
	}
}

func (e *editor) git(args ...string) {
	_, err := git.Other(e.root).Line(append([]string{"-c", "user.name=T", "-c", "user.email=t@example.com", "-c", "core.hooksPath=none", "-c", "commit.gpgSign=false"}, args...)...)
	e.must(err)
}

func (e *editor) save(name, text string) {
	e.must(os.MkdirAll(filepath.Dir(filepath.Join(e.root, name)), 0o755))
	e.must(os.WriteFile(filepath.Join(e.root, name), []byte(text), 0o644))
}

func (e *editor) uri(name string) string { return uriOf(filepath.Join(e.root, name)) }

func (e *editor) call(method string, result any, format string, args ...any) {
	e.must(e.conn.Call(context.Background(), method, json.RawMessage(fmt.Sprintf(format, args...)), result))
}

func (e *editor) notify(method, format string, args ...any) {
	e.must(e.conn.Notify(e.Context(), "textDocument/"+method, json.RawMessage(fmt.Sprintf(format, args...))))
}

func (e *editor) types(name, text string) {
	e.version++
	e.notify("didChange", `{"textDocument": {"uri": %q, "version": %d}, "contentChanges": [{"text": %q}]}`, e.uri(name), e.version, text)
}

// sees waits until a file's diagnostics start with want, or for "" until it has none. Each reads "line:character severity code message steps".
func (e *editor) sees(name, want string) {
	e.Helper()
	for {
		if got, ok := e.shown[e.uri(name)]; ok && strings.HasPrefix(got, want) && (want != "" || got == "") {
			return
		}
		select {
		case message := <-e.inbox:
			e.shown[message.URI] = ""
			for _, d := range message.Diagnostics {
				e.shown[message.URI] += fmt.Sprintln(fmt.Sprintf("%d:%d", d.Range.Start.Line, d.Range.Start.Character), d.Severity, d.Code, d.Message, len(d.Related))
			}
		case <-time.After(time.Minute):
			e.Fatalf("%s has %q, want %q", name, e.shown[e.uri(name)], want)
		}
	}
}

func TestAFlowShowsInBothOfItsFiles(t *testing.T) {
	e := open(t, false, engine.Options{})
	e.save("size.ts", helper)
	for i := range 30 { // each cancels the one before
		e.types("route.ts", strings.Repeat("\n", 30-i)+route)
	}
	e.types("route.ts", route)
	e.sees("route.ts", "3:")
	e.sees("size.ts", "1:45 1 shell-injection")
	if got := e.shown[e.uri("route.ts")]; !strings.Contains(got, "at size.ts:2") || strings.HasSuffix(got, " 0\n") {
		t.Errorf("the route has %q, with no sink or no steps", got)
	}

	var explained hover
	e.call("textDocument/hover", &explained, `{"textDocument": {"uri": %q}, "position": {"line": 3, "character": 12}}`, e.uri("route.ts"))
	if !strings.Contains(explained.Contents.Value, "A commit would block") {
		t.Errorf("the hover is %q", explained.Contents.Value)
	}
	var actions []codeAction
	e.call("textDocument/codeAction", &actions, `{"textDocument": {"uri": %q}, "range": {"start": {"line": 3}, "end": {"line": 4}}}`, e.uri("route.ts"))
	if len(actions) != 2 || len(actions[0].Edit.Changes[e.uri("size.ts")]) == 0 {
		t.Fatalf("got %+v, want a fix in size.ts and a waiver", actions)
	}

	// The waiver, unsaved in the other file, clears both.
	e.types("size.ts", strings.Replace(helper, "export", actions[1].Edit.Changes[e.uri("size.ts")][0].NewText+"export", 1))
	e.sees("route.ts", "")
	e.sees("size.ts", "")
	e.notify("didClose", `{"textDocument": {"uri": %q}}`, e.uri("size.ts"))
	e.sees("route.ts", "3:")
}

func TestHoverListsARoutesGuards(t *testing.T) {
	e := open(t, false, engine.Options{})
	e.save("users.ts", "export const remove = (req, res) => db.users.delete(req.params.id);\n")
	e.types("app.ts", `import express from "express";
import { remove } from "./users";
const app = express();
app.get("/open", (req, res) => res.end());
app.use(function requireUser(req, res, next) { if (!req.user) return res.sendStatus(401); next(); });
app.delete("/users/:id", remove);
`)
	for line, want := range map[int]string{
		2: "",
		3: "**GET /open** (express). No guard was found.",
		5: "**DELETE /users/:id** (express). Guards, in order: requireUser (app.ts:5).",
	} {
		var got hover
		e.call("textDocument/hover", &got, `{"textDocument": {"uri": %q}, "position": {"line": %d}}`, e.uri("app.ts"), line)
		if !strings.HasSuffix(got.Contents.Value, want) || want == "" && got.Contents.Value != "" {
			t.Errorf("line %d has %q, want %q", line, got.Contents.Value, want)
		}
	}
}

func TestItFollowsThePolicyAndTheBranch(t *testing.T) {
	e := open(t, false, engine.Options{})
	e.save("size.ts", helper)
	e.save("route.ts", route)
	e.types("route.ts", route)
	e.sees("size.ts", "1:45 1")

	e.save(".prevent/policy.yaml", "version: 1\nladder: [{rung: wran, action: warn}]\n")
	e.sees(".prevent/policy.yaml", `1:0 1  unknown rung "wran"`)
	e.sees("route.ts", "0:0 2  this file was not checked")

	e.save(".prevent/policy.yaml", "ladder: [{rung: preexisting, action: allow}, {rung: warn, action: warn}]\n")
	e.sees(".prevent/policy.yaml", "")
	e.sees("size.ts", "1:45 2")
	e.git("add", "-A")
	e.git("commit", "-qm", "old now")
	e.sees("size.ts", "")

	e.types(".prevent/policy.yaml", "\n\nexclud: []\n")
	e.sees(".prevent/policy.yaml", "2:0 1")
}

func TestAnIgnoredFileMayHoldASecret(t *testing.T) {
	e := open(t, false, engine.Options{})
	e.save(".gitignore", ".env\n")
	secret := "KEY=sk_" + "live_4Zq81Qm4Lp0Vb7Ts2Kd9Hw3Rn6Yc5Fg1\n"
	e.types("settings.txt", secret)
	e.sees("settings.txt", "0:4 1 secrets")
	e.types(".env", secret)
	e.sees(".env", "")
}

func TestOutsideProgramsNeedTrust(t *testing.T) {
	for trusted, want := range map[bool]string{false: "0:0 3 outside not checked in full", true: "0:0 2 outside ran"} {
		t.Run(fmt.Sprint(trusted), func(t *testing.T) {
			e := open(t, trusted, engine.Options{})
			e.save(".prevent/domains/security/detectors/outside/detector.yaml", `{id: outside, class: S4, exec: [sh, -c,
				'echo "{\"status\": \"ok\", \"findings\": [{\"level\": \"warning\", \"message\": \"ran\", \"file\": \"a.ts\", \"line\": 1}]}"']}`)
			e.types("a.ts", "calm();\n")
			e.sees("a.ts", want)
		})
	}
}

func TestAPanicCostsOneAnswer(t *testing.T) {
	var panicked atomic.Bool
	e := open(t, false, engine.Options{Progress: func(int, int) {
		if !panicked.Swap(true) {
			panic("in a worker")
		}
	}})
	e.types("a.ts", "calm();\n")
	e.sees("a.ts", "0:0 2  this file was not checked: internal error: in a worker")
	e.types("a.ts", "calm(1);\n")
	e.sees("a.ts", "")
}
