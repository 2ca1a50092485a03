package main

import (
	_ "embed"
	"strings"
)

var (
	//go:embed npm/package.json
	packageJSON string
	//go:embed npm/launch.js
	launcher string
)

// npmFiles is the npm package without its binaries.
func npmFiles(version string) []member {
	files := append(documents("package/"), member{name: "package/package.json", text: strings.Replace(packageJSON, "0.0.0", version, 1)})
	for _, program := range programs {
		files = append(files, member{name: "package/bin/" + program + ".js", text: launcher, executable: true})
	}
	return files
}

// npmFolder is where the launcher looks, by Node.js's names for the platform.
func (p platform) npmFolder() string {
	node := strings.NewReplacer("windows", "win32", "amd64", "x64")
	return "package/native/" + node.Replace(p.system+"-"+p.processor) + "/"
}
