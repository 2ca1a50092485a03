// Package git runs git, so that no variable of the user's changes what it answers.
package git

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Runner runs git in one folder.
type Runner struct {
	dir string
	env []string
}

// misleading are the starts of variables that change how paths are matched, what history is, or what git prints.
var misleading = []string{
	"GIT_LITERAL_PATHSPECS=", "GIT_GLOB_PATHSPECS=", "GIT_NOGLOB_PATHSPECS=", "GIT_ICASE_PATHSPECS=",
	"GIT_DIFF_OPTS=", "GIT_EXTERNAL_DIFF=", "GIT_GRAFT_FILE=", "GIT_FLUSH=", "GIT_REDIRECT_", "GIT_TRACE",
}

// locating are the variables with which git tells a hook where its repository is.
var locating = []string{"GIT_DIR=", "GIT_WORK_TREE=", "GIT_INDEX_FILE=", "GIT_COMMON_DIR=", "GIT_OBJECT_DIRECTORY=", "GIT_PREFIX="}

// In returns a runner for the repository of this process, which honours the variables that git gives a hook.
func In(dir string) Runner {
	// Git is to write no index, and to ask for no password. Its messages are read, so they must not be translated.
	return Runner{dir, append(without(os.Environ(), misleading), "GIT_NO_REPLACE_OBJECTS=1", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "LANGUAGE=C")}
}

// Other returns a runner for another repository, of which only the objects at hand are read.
func Other(dir string) Runner {
	return Runner{dir, append(without(In(dir).env, locating), "GIT_NO_LAZY_FETCH=1")}
}

func without(env, starts []string) []string {
	return slices.DeleteFunc(env, func(variable string) bool {
		return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(variable, start) })
	})
}

// Command returns a git process that has not started.
func (r Runner) Command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Env = r.dir, r.env
	return cmd
}

// Run returns what git prints. stdin may be nil. Where git fails without a word, the error is an [*exec.ExitError].
func (r Runner) Run(ctx context.Context, stdin io.Reader, args ...string) ([]byte, error) {
	out, _, err := r.RunWarned(ctx, stdin, args...)
	return out, err
}

// RunWarned is Run for a command that can succeed with warnings.
func (r Runner) RunWarned(ctx context.Context, stdin io.Reader, args ...string) (out []byte, warnings string, err error) {
	cmd := r.Command(ctx, args...)
	var stderr strings.Builder
	cmd.Stdin, cmd.Stderr = stdin, &stderr
	if out, err = cmd.Output(); err == nil {
		return out, stderr.String(), nil
	}
	message, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
	if message == "" {
		return nil, "", fmt.Errorf("git %s: %w", args[0], err)
	}
	if strings.Contains(stderr.String(), "safe.directory") {
		return nil, "", fmt.Errorf("git refuses this repository, as another user owns it; if you trust it, run `git config --global --add safe.directory %s`", r.dir)
	}
	return nil, "", fmt.Errorf("git %s: %s", args[0], strings.TrimPrefix(message, "fatal: "))
}

// Line returns what git prints, without its last line end.
func (r Runner) Line(args ...string) (string, error) {
	out, err := r.Run(context.Background(), nil, args...)
	return strings.TrimSuffix(string(out), "\n"), err
}
