package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"prevent": main})
}

// TestScripts drives the real program and real git through testdata/*.txtar.
func TestScripts(t *testing.T) { testscript.Run(t, scriptParams("testdata")) }

// scriptParams gives each script a home and a git identity of its own, and these commands:
//
//	repo [ARG...]       git init in the current folder, with the branch main
//	blocker             add the detector "bad", which blocks a call of runLegacyScript
//	commit MESSAGE      stage everything and commit it past any hook
//	exits N COMMAND...  run a program, which must end with exit code N
//	capture VAR REGEXP  set VAR to the first group of the match in the last stdout
//	json PATH VALUE     the last stdout is JSON with VALUE at PATH, as in findings.0.file or findings.length
//	fill FILE N TEXT    append TEXT, with Go's escapes, N times
func scriptParams(dir string) testscript.Params {
	return testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, "..", filepath.Base(env.WorkDir)+"-home")
			env.Defer(func() { _ = os.RemoveAll(home) })
			for name, value := range map[string]string{
				"HOME": home, "XDG_CACHE_HOME": filepath.Join(home, "cache"), "TMPDIR": filepath.Join(home, "tmp"),
				"GIT_CONFIG_NOSYSTEM": "1", "GIT_CEILING_DIRECTORIES": filepath.Dir(env.WorkDir),
				"GIT_AUTHOR_NAME": "Test", "GIT_AUTHOR_EMAIL": "test@example.com",
				"GIT_COMMITTER_NAME": "Test", "GIT_COMMITTER_EMAIL": "test@example.com",
			} {
				env.Setenv(name, value)
			}
			return os.MkdirAll(filepath.Join(home, "tmp"), 0o755)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"repo": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(ts.Exec("git", append([]string{"init", "-q", "-b", "main"}, args...)...))
			},
			"commit": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(ts.Exec("git", "add", "-A"))
				ts.Check(ts.Exec("git", "commit", "-q", "--no-verify", "--allow-empty", "-m", strings.Join(args, " ")))
			},
			"blocker": blockerCommand, "exits": exitsCommand, "capture": captureCommand, "json": jsonCommand, "fill": fillCommand,
		},
	}
}

func blockerCommand(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(ts.Exec("prevent", "detectors", "new", "bad"))
	manifest := ts.MkAbs(".prevent/domains/security/detectors/bad/detector.yaml")
	blocking := strings.NewReplacer("level: warning", "level: error", "precision: imprecise", "precision: precise")
	ts.Check(os.WriteFile(manifest, []byte(blocking.Replace(ts.ReadFile(manifest))), 0o644))
}

func exitsCommand(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func captureCommand(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile("(?m)" + args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no match for %s in stdout", args[1])
	}
	ts.Setenv(args[0], match[1])
}

func jsonCommand(ts *testscript.TestScript, neg bool, args []string) {
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	for key := range strings.SplitSeq(args[0], ".") {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[key]
		case []any:
			value = len(parent)
			if i, err := strconv.Atoi(key); err == nil && i < len(parent) {
				value = parent[i]
			} else if key != "length" && key != "#" {
				ts.Fatalf("%s: no item %s among %d", args[0], key, len(parent))
			}
		default:
			ts.Fatalf("%s: nothing at %s", args[0], key)
		}
	}
	if got := fmt.Sprint(value); (got == args[1]) == neg {
		ts.Fatalf("%s is %q", args[0], got)
	}
}

func fillCommand(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[1])
	ts.Check(err)
	text, err := strconv.Unquote(`"` + strings.ReplaceAll(args[2], `"`, `\"`) + `"`)
	ts.Check(err)
	file, err := os.OpenFile(ts.MkAbs(args[0]), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	ts.Check(err)
	_, err = file.WriteString(strings.Repeat(text, count))
	ts.Check(errors.Join(err, file.Close()))
}
