//go:build integration

package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"
)

// TestIntegrationTools runs the program with real package managers and linters, which the scripts install from npm.
func TestIntegrationTools(t *testing.T) { testscript.Run(t, toolParams(t, "testdata/tools")) }

// TestIntegrationInstall installs what is committed in each documented way, and needs make, pre-commit and actionlint.
// Its scripts run without the test's own prevent on PATH.
func TestIntegrationInstall(t *testing.T) {
	// Without paths in the build, the checkout and both clones share one compilation.
	t.Setenv("GOFLAGS", goEnv(t, "GOFLAGS")+" -trimpath")
	t.Setenv("GOWORK", "off")
	built := t.TempDir()
	dist := exec.Command("make", "dist", "VERSION=1.2.3", "PLATFORMS="+goEnv(t, "GOOS")+"/"+goEnv(t, "GOARCH"), "DIST="+built)
	dist.Dir = "../.."
	if output, err := dist.CombinedOutput(); err != nil {
		t.Fatalf("make dist: %v\n%s", err, output)
	}
	var path []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if _, err := os.Stat(filepath.Join(dir, "prevent")); err != nil {
			path = append(path, dir)
		}
	}
	params := toolParams(t, "testdata/install", "DIST="+built, "PATH="+strings.Join(path, string(filepath.ListSeparator)),
		"ARCHIVE=prevent_1.2.3_"+goEnv(t, "GOOS")+"_"+goEnv(t, "GOARCH")+".tar.gz")
	params.Cmds["workflow"] = workflowCommand
	testscript.Run(t, params)
}

// workflowCommand is `workflow HEADING NAME`. It writes that recipe of docs/ci.md to NAME.yml,
// and its shell steps to NAME.sh, but for those that call OSV or GitHub.
func workflowCommand(ts *testscript.TestScript, _ bool, args []string) {
	text := []byte(blockIn(blocksOf("../../docs/ci.md"), args[0], "yaml"))
	var recipe struct {
		Jobs    map[string]struct{ Steps []struct{ Run string } }
		Prevent struct{ Script []string }
	}
	ts.Check(yaml.Unmarshal(text, &recipe))
	steps := recipe.Prevent.Script
	for _, job := range recipe.Jobs {
		for _, step := range job.Steps {
			steps = append(steps, step.Run)
		}
	}
	steps = slices.DeleteFunc(steps, regexp.MustCompile(`advisories update|gh api`).MatchString)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]+".yml"), text, 0o644))
	ts.Check(os.WriteFile(ts.MkAbs(args[1]+".sh"), []byte(strings.Join(steps, "\n")), 0o644))
}

func goEnv(t *testing.T, name string) string {
	value, err := exec.Command("go", "env", name).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(value))
}

// toolParams keeps this machine's registries, certificates and caches, sets $SOURCE and $SHARED, and adds:
//
//	validsarif   the last stdout is valid against the official schema
//	registry     serve one made-up advisory on left < 1.2.6 at $REGISTRY, on loopback
func toolParams(t *testing.T, dir string, more ...string) testscript.Params {
	source, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	home, _ := os.UserHomeDir()
	shared := filepath.Join(source, "..", "shared")
	vars := []string{"SOURCE=" + source, "SHARED=" + shared, "npm_config_cache=" + filepath.Join(home, ".npm"), "npm_config_userconfig=" + filepath.Join(home, ".npmrc"),
		"npm_config_audit=false", "npm_config_fund=false", "npm_config_update_notifier=false", "DO_NOT_TRACK=1", "YARN_ENABLE_TELEMETRY=0"}
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GONOSUMDB", "GOSUMDB", "GOFLAGS", "CGO_ENABLED"} {
		vars = append(vars, name+"="+goEnv(t, name))
	}
	for _, name := range []string{"NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR", "HTTPS_PROXY", "NO_PROXY"} {
		if value, ok := os.LookupEnv(name); ok {
			vars = append(vars, name+"="+value)
		}
	}
	params := scriptParams(dir)
	setup := params.Setup
	params.Setup = func(env *testscript.Env) error {
		env.Vars = append(append(env.Vars, vars...), more...)
		return setup(env)
	}
	params.Cmds["validsarif"] = func(ts *testscript.TestScript, _ bool, _ []string) {
		schema, err := jsonschema.NewCompiler().Compile(filepath.Join(shared, "sarif-schema-2.1.0.json"))
		ts.Check(err)
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(ts.ReadFile("stdout")))
		ts.Check(err)
		ts.Check(schema.Validate(log))
	}
	params.Cmds["registry"] = func(ts *testscript.TestScript, _ bool, _ []string) {
		server := httptest.NewServer(http.HandlerFunc(serveAdvisories))
		ts.Defer(server.Close)
		ts.Setenv("REGISTRY", server.URL)
	}
	return params
}

// serveAdvisories is npm's bulk advisory endpoint. Any other path is not found.
func serveAdvisories(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/-/npm/v1/security/advisories/bulk" {
		http.NotFound(w, r)
		return
	}
	var body io.Reader = r.Body
	if r.Header.Get("Content-Encoding") == "gzip" {
		body, _ = gzip.NewReader(r.Body)
	}
	var asked map[string][]string
	_ = json.NewDecoder(body).Decode(&asked)
	answer := `{}`
	if fmt.Sprint(asked["left"]) == "[1.2.5]" {
		answer = `{"left": [{"id": 1, "url": "https://github.com/advisories/GHSA-aaaa-bbbb-cccc", "title": "Made up", "severity": "high",
			"vulnerable_versions": "<1.2.6", "cwe": ["CWE-1321"], "cvss": {"score": 7.5}}]}`
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, answer)
}
