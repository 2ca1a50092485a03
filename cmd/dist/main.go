// Dist builds the release files: an archive for each platform, one npm package
// that carries every platform's binaries, the VS Code extension, and their checksums.
//
// Run it from the top of the repository, through `make dist`. The same source,
// version and Go release give the same bytes.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"prevent/engine/plumbing/atomicfile"
)

var programs = []string{"prevent", "prevent-review"}

func main() {
	version := flag.String("version", "", "the version to release, such as 1.2.3")
	out := flag.String("out", "dist", "the folder to write to")
	flag.Parse()
	if err := release(strings.TrimPrefix(*version, "v"), *out, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func release(version, out string, platforms []string) error {
	if !regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`).MatchString(version) {
		return fmt.Errorf("version %q is not of the form 1.2.3, which npm needs; set VERSION", version)
	}
	if len(platforms) == 0 {
		return errors.New("no platform; set PLATFORMS, for example to linux/amd64")
	}
	scratch, err := os.MkdirTemp("", "prevent-dist-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	files := folder{path: out}
	npm := npmFiles(version)
	for _, name := range platforms {
		p, err := build(name, version, scratch)
		if err != nil {
			return err
		}
		if err := files.add(p.archive(version)); err != nil {
			return err
		}
		npm = append(npm, p.binaries(p.npmFolder())...)
	}
	if err := files.add(archive{"prevent-gate-" + version + ".tgz", npm}); err != nil {
		return err
	}
	extension, err := extensionFiles(version)
	if err == nil {
		err = files.add(archive{"prevent-" + version + ".vsix", extension})
	}
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(out, "SHA256SUMS"), files.checksums, 0o644)
}

// A platform is a system and processor, in Go's words, with the folder of its binaries.
type platform struct{ system, processor, built string }

func build(name, version, scratch string) (platform, error) {
	system, processor, ok := strings.Cut(name, "/")
	if !ok {
		return platform{}, fmt.Errorf("platform %q is not of the form linux/amd64", name)
	}
	p := platform{system, processor, filepath.Join(scratch, system+"-"+processor)}
	fmt.Println("building", name)
	cmd := exec.Command("go", "build", "-trimpath", "-tags", "urfave_cli_no_docs", "-ldflags", "-s -w -X main.version="+version, "-o", p.built+string(filepath.Separator))
	for _, program := range programs {
		cmd.Args = append(cmd.Args, "./cmd/"+program)
	}
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return p, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

func (p platform) binaries(prefix string) []member {
	var members []member
	for _, name := range programs {
		if p.system == "windows" {
			name += ".exe"
		}
		members = append(members, member{name: prefix + name, from: filepath.Join(p.built, name), executable: true})
	}
	return members
}

func (p platform) archive(version string) archive {
	ending := ".tar.gz"
	if p.system == "windows" {
		ending = ".zip"
	}
	name := fmt.Sprintf("prevent_%s_%s_%s%s", version, p.system, p.processor, ending)
	return archive{name, append(p.binaries(""), documents("")...)}
}

func documents(prefix string) []member {
	var members []member
	for _, name := range []string{"README.md", "LICENSE"} {
		if _, err := os.Stat(name); err == nil {
			members = append(members, member{name: prefix + name, from: name})
		}
	}
	return members
}

// A folder collects release files, and their checksums as sha256sum prints them.
type folder struct {
	path      string
	checksums []byte
}

func (f *folder) add(a archive) error {
	sum := sha256.New()
	path := filepath.Join(f.path, a.name)
	if err := atomicfile.Stream(path, 0o644, func(w io.Writer) error { return a.write(io.MultiWriter(w, sum)) }); err != nil {
		return err
	}
	f.checksums = fmt.Appendf(f.checksums, "%x  %s\n", sum.Sum(nil), a.name)
	fmt.Println("wrote", path)
	return nil
}
