package detector

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

//go:embed scaffold
var scaffold embed.FS

// ScaffoldKinds name the folders of scaffold/. The first is the default.
var ScaffoldKinds = []string{"pattern", "flow", "rego", "exec"}

// Scaffold writes a detector of a kind that passes its cells below home, the folder
// that holds domains/, and returns its path from there. The folder appears whole or not at all.
func Scaffold(home, domain, id, kind string) (string, error) {
	if !validID().MatchString(id) || !validID().MatchString(domain) {
		return "", errors.New("an id and a domain hold only letters, digits, dots, dashes and underscores")
	}
	folder := path.Join("domains", domain, "detectors", id)
	target := filepath.Join(home, folder)
	if _, err := os.Lstat(target); err == nil {
		return "", fmt.Errorf("%s: exists", target)
	}
	// Discovery passes over a folder whose name starts with a dot.
	draft := filepath.Join(filepath.Dir(target), fmt.Sprintf(".%s.%d", id, os.Getpid()))
	defer func() { _ = os.RemoveAll(draft) }()
	write := func(name string, entry fs.DirEntry, err error) error {
		to := filepath.Join(draft, strings.TrimPrefix(strings.TrimPrefix(name, "scaffold/"), kind))
		if err != nil || entry.IsDir() {
			return errors.Join(err, os.MkdirAll(to, 0o755))
		}
		template, err := scaffold.ReadFile(name)
		return errors.Join(err, os.WriteFile(to, []byte(strings.ReplaceAll(string(template), "DETECTOR_ID", id)), 0o644))
	}
	for _, top := range []string{kind, "README.md"} {
		if err := fs.WalkDir(scaffold, "scaffold/"+top, write); err != nil {
			return "", err
		}
	}
	return folder, os.Rename(draft, target)
}
