package main

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// extensionFiles is the VS Code extension, with the packages that package-lock.json does not mark as for development.
func extensionFiles(version string) ([]member, error) {
	files := []member{
		{name: "[Content_Types].xml", from: "cmd/dist/vscode/content-types.xml"},
		{name: "extension/extension.js", from: "cmd/dist/vscode/extension.js"},
		{name: "extension/README.md", from: "docs/editor.md"},
		{name: "extension/policy.schema.json", from: "policy/policy.schema.json"},
		{name: "extension/detector.schema.json", from: "engine/detector/detector.schema.json"},
	}
	for _, name := range []string{"extension.vsixmanifest", "extension/package.json"} {
		text, err := os.ReadFile("cmd/dist/vscode/" + path.Base(name))
		if err != nil {
			return nil, err
		}
		files = append(files, member{name: name, text: strings.Replace(string(text), `"0.0.0"`, `"`+version+`"`, 1)})
	}
	var lock struct {
		Packages map[string]struct{ Dev bool }
	}
	data, err := os.ReadFile("package-lock.json")
	if err == nil {
		err = json.Unmarshal(data, &lock)
	}
	for _, folder := range slices.Sorted(maps.Keys(lock.Packages)) {
		if err != nil || folder == "" || lock.Packages[folder].Dev {
			continue
		}
		err = fs.WalkDir(os.DirFS("."), folder, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.Name() == "node_modules": // each has an entry of its own
				return fs.SkipDir
			case entry.Type().IsRegular() && !strings.HasSuffix(name, ".d.ts"):
				files = append(files, member{name: "extension/" + name, from: name})
			}
			return nil
		})
	}
	return files, err
}
