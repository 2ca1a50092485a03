package snapshot

import (
	"bytes"
	"errors"
	"os/exec"
	"path"
	"slices"
	"strings"
)

// Containing lists, sorted, the files with one of the extensions (".ts") that
// hold one of the words. It reads the whole tree, so call it once for all words.
func (t *Tree) Containing(words, extensions []string) ([]string, error) {
	if len(words) == 0 {
		return nil, nil
	}
	holds := func(name string) bool {
		if !slices.Contains(extensions, path.Ext(name)) {
			return false
		}
		data, _ := t.ReadFile(name)
		return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(data, []byte(word)) })
	}
	switch s := t.storage.(type) {
	case commitTree:
		return s.grep(words, extensions)
	case *overlay:
		if s.under != nil {
			below, err := s.under.Containing(words, extensions)
			return s.merge(below, holds), err
		}
	}
	paths, err := t.Paths()
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return !holds(name) }), err
}

func (c commitTree) grep(words, extensions []string) ([]string, error) {
	args := []string{"grep", "-l", "-z", "--fixed-strings", "--text", "--no-color", "--no-recurse-submodules", "-f", "-", c.id, "--"}
	for _, extension := range extensions {
		args = append(args, "*"+extension)
	}
	out, err := c.repo.Git(strings.NewReader(strings.Join(words, "\n")+"\n"), args...)
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) && exit.ExitCode() == 1 {
		return nil, nil
	}
	paths := splitZ(out)
	for i, name := range paths {
		paths[i] = strings.TrimPrefix(name, c.id+":")
	}
	slices.Sort(paths)
	return paths, err
}
