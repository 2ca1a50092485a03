package snapshot

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
)

// Version is the content that a commit gave a path.
type Version struct {
	Path string
	*Stamp

	blob string
}

// Stamp names a commit. Order counts from the oldest that was listed.
type Stamp struct {
	Commit, Date string
	Order        int
}

// Versions lists each version that the files took in the commits that `git log` selects for revisions, oldest first.
// A version that comes back is listed once, and a merge counts only for what none of its parents had.
func (r *Repo) Versions(ctx context.Context, revisions ...string) ([]Version, error) {
	if r.GitDir == "" {
		return nil, ErrNoGit
	}
	args := append([]string{"-c", "log.showRoot=true", "-c", "log.showSignature=false"},
		rawDiff("log", "--no-renames", "-c", "--reverse", "--date-order", "--format=%H %cs")...)
	log := r.git.Command(ctx, append(append(args, revisions...), "--")...)
	var stderr strings.Builder
	log.Stderr = &stderr
	out, err := log.StdoutPipe()
	if err == nil {
		err = log.Start()
	}
	if err != nil {
		return nil, err
	}
	versions := readVersions(bufio.NewReader(out))
	if err := log.Wait(); err != nil {
		return nil, fmt.Errorf("git log: %w: %s", err, strings.TrimSpace(stderr.String()))
	}
	return versions, nil
}

// readVersions reads commits, each followed by records of ":modes ids STATUS" and a path, with one colon for each parent.
func readVersions(log *bufio.Reader) (versions []Version) {
	next := func() (string, bool) {
		field, err := log.ReadString(0)
		return strings.TrimSuffix(field, "\x00"), err == nil
	}
	seen, stamp := map[[2]string]bool{}, &Stamp{}
	for field, ok := next(); ok; field, ok = next() {
		words := strings.Fields(field)
		if len(words) == 2 {
			stamp = &Stamp{Commit: words[0], Date: words[1], Order: stamp.Order + 1}
		}
		if len(words) <= 2 {
			continue
		}
		mode, blob := words[strings.Count(words[0], ":")], strings.Clone(words[len(words)-2])
		name, _ := next()
		if key := [2]string{name, blob}; strings.HasPrefix(mode, "100") && !seen[key] {
			seen[key], versions = true, append(versions, Version{name, stamp, blob})
		}
	}
	return versions
}

// IsIn reports whether a tree of git has this version at its path.
func (v Version) IsIn(tree *Tree) bool {
	entry, err := tree.Entry(v.Path)
	return err == nil && entry.ID == v.blob
}

// Content returns a version's bytes, as Tree.ReadFile would.
func (r *Repo) Content(v Version) ([]byte, error) {
	blob, err := r.objects.read(v.blob)
	return blob.data, err
}

// Spelled returns those of the texts, each of one line, that some file of a commit holds.
func (r *Repo) Spelled(commit string, texts []string) (map[string]bool, error) {
	spelled := map[string]bool{}
	if len(texts) == 0 {
		return spelled, nil
	}
	patterns := strings.NewReader(strings.Join(texts, "\n") + "\n")
	out, err := r.Git(patterns, "grep", "-h", "--only-matching", "--fixed-strings", "--text", "--no-color", "--no-recurse-submodules", "-f", "-", commit, "--")
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) && exit.ExitCode() == 1 {
		err = nil
	}
	for _, text := range texts {
		spelled[text] = bytes.Contains(out, []byte(text))
	}
	return spelled, err
}

// IsShallow reports whether the clone lacks the start of its history.
func (r *Repo) IsShallow() bool {
	answer, _ := r.git.Line("rev-parse", "--is-shallow-repository")
	return answer == "true"
}
