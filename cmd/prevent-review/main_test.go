package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"prevent-review": main}) }

// TestScripts drives the real prevent and prevent-review against a loopback
// endpoint. Its answers are scripted, so nothing here measures a model.
//
//	exits N COMMAND...  run a program, which must end with exit code N
//	serve STEP...       start the endpoint; see endpoint.ServeHTTP for the steps
//	received            print each request so far, and then their count and the most at once
func TestScripts(t *testing.T) {
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", bin, "prevent/cmd/prevent").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin+string(filepath.ListSeparator)+env.Getenv("PATH"))
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			env.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(env.WorkDir))
			for _, who := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
				env.Setenv(who+"_NAME", "Test")
				env.Setenv(who+"_EMAIL", "test@example.com")
			}
			e := &endpoint{}
			server := httptest.NewServer(e)
			env.Defer(server.Close)
			e.url, env.Values[endpointKey{}] = server.URL+"/v1", e
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "serve": serve, "received": received},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit code %s", err, args[0])
	}
}

type endpointKey struct{}

// endpoint speaks Chat Completions. Each request takes the next step; the last one repeats.
type endpoint struct {
	url, dir string

	mu           sync.Mutex
	steps        []string
	requests     []string
	active, peak int
}

func serve(ts *testscript.TestScript, _ bool, steps []string) {
	e := ts.Value(endpointKey{}).(*endpoint)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.dir, e.steps, e.requests, e.peak = ts.Getenv("WORK"), steps, nil, 0
	ts.Setenv("OPENAI_BASE_URL", e.url)
}

func received(ts *testscript.TestScript, _ bool, _ []string) {
	e := ts.Value(endpointKey{}).(*endpoint)
	e.mu.Lock()
	defer e.mu.Unlock()
	_, err := fmt.Fprintf(ts.Stdout(), "%srequests: %d\nat once: %d\n", strings.Join(e.requests, ""), len(e.requests), e.peak)
	ts.Check(err)
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
	Refusal string `json:"refusal,omitempty"`
}

type choice struct {
	Message      message `json:"message"`
	FinishReason string  `json:"finish_reason"`
}

// ServeHTTP answers as the step says: an HTTP status, hang, refuse, filter,
// cut, html, nothing, clean, or the name of a file that holds the answer.
func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	step, err := e.take(r)
	defer e.leave()
	w.Header().Set("Content-Type", "application/json")
	if err != nil || r.URL.Path != "/v1/chat/completions" {
		http.Error(w, `{"error": {"message": "not the protocol"}}`, http.StatusBadRequest)
		return
	}
	answer := choice{Message: message{Role: "assistant", Content: `{"findings": []}`}, FinishReason: "stop"}
	switch status, _ := strconv.Atoi(step); {
	case status > 0:
		w.WriteHeader(status)
		_, _ = fmt.Fprintf(w, `{"error": {"message": "no, %s"}}`, r.Header.Get("Authorization"))
		return
	case step == "hang":
		<-r.Context().Done()
		return
	case step == "html" || step == "nothing":
		_, _ = fmt.Fprint(w, map[string]string{"html": "<html>", "nothing": "{}"}[step])
		return
	case step == "refuse":
		answer.Message.Refusal = "I can't help with that."
	case step == "filter" || step == "cut":
		answer.FinishReason = map[string]string{"filter": "content_filter", "cut": "length"}[step]
	case step != "clean":
		content, _ := os.ReadFile(filepath.Join(e.dir, step))
		answer.Message.Content = string(content)
	}
	encoded, _ := json.Marshal(answer)
	_, _ = fmt.Fprintf(w, `{"choices": [%s], "usage": {"prompt_tokens": 100, "completion_tokens": 7}}`, encoded)
}

func (e *endpoint) take(r *http.Request) (step string, err error) {
	var body struct {
		Model    string    `json:"model"`
		Stream   bool      `json:"stream"`
		Messages []message `json:"messages"`
	}
	err = json.NewDecoder(r.Body).Decode(&body)
	text := fmt.Sprintf("model=%s stream=%t authorization=%s\n", body.Model, body.Stream, r.Header.Get("Authorization"))
	for _, m := range body.Messages {
		text += fmt.Sprintf("--- %s\n%s\n", m.Role, strings.TrimSuffix(m.Content, "\n"))
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	step = e.steps[min(len(e.requests), len(e.steps)-1)]
	e.requests = append(e.requests, text)
	e.active++
	e.peak = max(e.peak, e.active)
	return step, err
}

func (e *endpoint) leave() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.active--
}
